"""One spelling for text that looks the same."""

import re
import unicodedata

_ASCII = {"\r\n": "\n", "\r": "\n", "\f": "\n", "\v": "\n", "\t": " ", "\0": " ", "\x1a": ""}
_OTHERS = {
    **dict.fromkeys("‘’‚‛ʼ", "'"),
    **dict.fromkeys("“”„‟", '"'),
    **dict.fromkeys("\xa0\u2002\u2003\u2009\u202f", " "),
    **dict.fromkeys("\x85\u2028\u2029", "\n"),
    **dict.fromkeys("\u2010\u2011", "-"),
    **dict.fromkeys(["\xad\n", "\xad", "\u200b", "\u2060", "\ufeff"], ""),
    **{ligature: unicodedata.normalize("NFKC", ligature) for ligature in "ﬀﬁﬂﬃﬄ…"},
}
_SPACES = re.compile("  +")


def normalise(text: str) -> str:
    """Composed accents, straight quotes, single plain spaces, and nothing invisible."""
    text = _replaced(text, _ASCII)
    if not text.isascii():
        text = unicodedata.normalize("NFC", encodable(_replaced(text, _OTHERS)))
    return _SPACES.sub(" ", text) if "  " in text else text


def encodable(text: str) -> str:
    """Half of a surrogate pair, which JSON can hold, could never be written out again."""
    return text.encode(errors="replace").decode()


def _replaced(text: str, replacements: dict[str, str]) -> str:
    # A search for each character runs many times faster than `translate` or one pattern.
    for old, new in replacements.items():
        if old[0] in text:
            text = text.replace(old, new)
    return text
