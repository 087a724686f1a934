"""Text that a spreadsheet would run as a formula is written behind an apostrophe.

So is text that already looks escaped, which makes the escape exactly reversible.
"""

import re

_FORMULA = r"'*[=+\-@\t\r]"
LOOKS_LIKE_FORMULA = re.compile(_FORMULA)
_ESCAPED = re.compile("'" + _FORMULA)


def escape(text: str) -> str:
    return "'" + text if LOOKS_LIKE_FORMULA.match(text) else text


def unescape(text: str) -> str:
    return text[1:] if _ESCAPED.match(text) else text
