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
_COLOUR_CODE = re.compile(r"\x1b\[[\d;]*[mK]")
_SPACES = re.compile("  +")
_BLOCKS, _INLINES = "p|br|div|li|ul|ol|h[1-6]|table|tr|td|th", "a|b|i|u|em|strong|span|sub|sup|img"
_ENDING_TAG = re.compile(rf"<(?:/(?:{_BLOCKS}|{_INLINES})|br ?/?)>")
_BLOCK_TAG, _INLINE_TAG = (
    re.compile(rf"</?(?:{names})(?: [^<>]*+)?/?>") for names in (_BLOCKS, _INLINES)
)
_SUPERSCRIPT_TAG = re.compile(r"<sup\b[^<>]*+>(.{0,200}?)</sup>")
_SUPERSCRIPTS = "⁰¹²³⁴⁵⁶⁷⁸⁹"
_RAISE = str.maketrans("0123456789-–−", _SUPERSCRIPTS + "⁻⁻⁻", " ")
_RAISED_NUMBERS = re.compile(r"[\d\s,–−-]*\d\s*")
_RAISED_MARK = re.compile(r"\[.*\]|\(\w\)|[*†‡§¶]+|[a-z]")
# After a word or a clause it points to a note. After a unit or a number it is a power.
_REST_OF_NOTE_NUMBER = (
    rf"""(?:(?<=[^\W\d_{_SUPERSCRIPTS}]{{3}}.)|(?<=[.,;:!?")].))(?:[,⁻]?[{_SUPERSCRIPTS}])*"""
)
_ASCII_BYTES = bytes(range(128))


def normalise(text: str, *, keep_note_numbers: bool = True) -> str:
    """Composed accents, straight quotes, single plain spaces, and nothing invisible."""
    if "\x1b" in text:
        text = _COLOUR_CODE.sub("", text)
    text = _replaced(text, _ASCII, text)
    if not text.isascii():
        # The other characters alone, which in Latin script are far quicker to search.
        others = text.encode(errors="surrogatepass").translate(None, _ASCII_BYTES)
        present = others.decode(errors="replace")
        text = _replaced(encodable(text) if "\ufffd" in present else text, _OTHERS, present)
        text = unicodedata.normalize("NFC", text)
        for digit in "" if keep_note_numbers else filter(present.__contains__, _SUPERSCRIPTS):
            text = re.sub(digit + _REST_OF_NOTE_NUMBER, "", text)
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
    text = _SUPERSCRIPT_TAG.sub(lambda found: raised(_INLINE_TAG.sub("", found[1])), text)
    return html.unescape(_INLINE_TAG.sub("", _BLOCK_TAG.sub("\n\n", text)))


def raised(text: str) -> str:
    """Plain text for a superscript: raised digits, nothing for a note's mark, or else itself."""
    if _RAISED_NUMBERS.fullmatch(text):
        return text.translate(_RAISE)
    return "" if _RAISED_MARK.fullmatch(text.strip()) else text


def _replaced(text: str, replacements: dict[str, str], present: str) -> str:
    # A search for each character runs many times faster than `translate` or one pattern.
    for old, new in replacements.items():
        if old[0] in present:
            text = text.replace(old, new)
    return text
