"""One spelling for text that looks the same."""

import html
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
_BLOCKS, _INLINES = "p|br|div|li|ul|ol|h[1-6]|table|tr|td|th", "a|b|i|u|em|strong|span|sub|sup|img"
_ENDING_TAG = re.compile(rf"<(?:/(?:{_BLOCKS}|{_INLINES})|br ?/?)>")
_BLOCK_TAG, _INLINE_TAG = (
    re.compile(rf"</?(?:{names})(?: [^<>]*+)?/?>") for names in (_BLOCKS, _INLINES)
)


def normalise(text: str) -> str:
    """Composed accents, straight quotes, single plain spaces, and nothing invisible."""
    text = _replaced(text, _ASCII)
    if not text.isascii():
        text = unicodedata.normalize("NFC", encodable(_replaced(text, _OTHERS)))
    return _SPACES.sub(" ", text) if "  " in text else text


def label_key(label: str) -> str:
    """Equal for labels that differ only in how they were typed: case, width, a last full stop."""
    return " ".join(unicodedata.normalize("NFKC", normalise(label)).casefold().split()).rstrip(".")


def encodable(text: str) -> str:
    """Half of a surrogate pair, which JSON can hold, could never be written out again."""
    try:
        text.encode()
    except UnicodeEncodeError:
        return text.encode(errors="replace").decode()
    return text


def without_tags(text: str) -> str:
    """Remove the HTML that scraping leaves in text. Any other "<" is the author's."""
    if "<" not in text or not _ENDING_TAG.search(text):
        return text
    return html.unescape(_INLINE_TAG.sub("", _BLOCK_TAG.sub("\n\n", text)))


def _replaced(text: str, replacements: dict[str, str]) -> str:
    # A search for each character runs many times faster than `translate` or one pattern.
    for old, new in replacements.items():
        if old[0] in text:
            text = text.replace(old, new)
    return text
