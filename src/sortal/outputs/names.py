"""Names as a page or figure shows them."""

import re
from collections import Counter
from collections.abc import Sequence

_IRI_START = re.compile(r"^\w+://.*[/#](?=[^^])")


def short_names(names: Sequence[str]) -> list[str]:
    """An IRI is cut to its last part, unless two names would then look the same."""
    short = [_IRI_START.sub("", name) for name in names]
    uses = Counter(short)
    return [own if uses[own] == 1 else name for name, own in zip(names, short, strict=True)]
