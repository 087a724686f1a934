"""The default method: the consensus of many clusterings of several views of the terms."""

from sortal.categories.consensus.method import learn

__all__ = ["learn"]
