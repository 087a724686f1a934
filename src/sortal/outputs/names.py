"""Names as a page or figure shows them."""

from collections import Counter
from collections.abc import Sequence

from sortal.wording import local_name


def short_names(names: Sequence[str]) -> list[str]:
    """An IRI is cut to its last part, unless two names would then look the same."""
    short = list(map(local_name, names))
    uses = Counter(short)
    return [own if uses[own] == 1 else name for name, own in zip(names, short, strict=True)]
