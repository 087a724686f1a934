"""Undoing hard wrapping, while headings, list items and one-sentence lines stay apart."""

import re
from collections import Counter
from collections.abc import Iterator
from functools import cached_property
from itertools import pairwise
from statistics import median

HEADING_END = "\0"  # after a typeset line whose size or place sets it apart from the next

_NARROWEST, _WIDEST = 20, 200  # of the columns that text is wrapped at
_WIDER_THAN_A_HEADING = 45
_FULL = 0.8  # of the width: type is proportional, and some wrappers balance their lines
_NEARBY = (-1, 1, -2, 2, -3, 3)
_LIST_ITEM = r"(?:[-*+•◦▪–]|\d{1,2}[.)]|\(\w\)) "
# A line end in the middle of a sentence. The newline comes first, which makes the search fast.
_OPEN_END = re.compile(
    rf"""\n(?:(?<![.!?:\n。]\n)(?<![.!?]["')\]»]\n)|(?<=\b(?:Mr|Ms|Dr|St)\.\n)|(?<=Mrs\.\n))"""
    rf"(?!\n|{_LIST_ITEM})"
)
_STARTS_ITEM = re.compile(_LIST_ITEM).match
_BLANK_LINES = re.compile("\n\n+")
_WORD = re.compile(r"[^\W_]+(?:-[^\W_]+)*")
_BROKEN_WORD = re.compile(r"(?<![^\W_])([^\W_]++)-\r([^\W_]+)")
_CONJUNCTIONS = frozenset(["and", "or", "und", "oder"])  # as in "pre- and post-war"


def unwrap(text: str, language: str) -> str:
    """Of normalised text's newlines, keep only those that no sentence crosses."""
    text = text.strip()
    if "\n" not in text:
        return text
    lines = list(map(str.strip, text.split("\n")))
    text = "\n".join(lines)
    open_ends = [found.start() for found in _OPEN_END.finditer(text)]
    if open_ends:
        text = _with_soft_breaks_marked(text, open_ends)
    text = join_soft_breaks(text, language)
    return text if all(lines) else _BLANK_LINES.sub("\n", text)


def typeset_paragraphs(lines: list[str]) -> Iterator[str]:
    """Group the lines of pages. Their width changes with the columns, so it is judged nearby."""
    pairs = list(pairwise(lines))
    # The length of each line that plainly stops in mid-sentence, and 0 for the rest.
    widths = [len(line) * _runs_on(line, following) for line, following in pairs]
    # A script without small letters has no such lines.
    usual = median(
        list(filter(None, widths))
        or [len(line) for line, rest in pairs if len(line) > _NARROWEST and _is_open(line, rest)]
        or [_WIDEST]
    )
    start = 0
    for number, (line, following) in enumerate(pairs):
        if widths[number]:
            continue
        nearby = (widths[n] for step in _NEARBY if 0 <= (n := number + step) < len(widths))
        width = next(filter(None, nearby), usual)
        is_full = _is_full(line, following, width) and len(line) <= width / _FULL
        # After a finished sentence, a line that does not run on may be a heading.
        goes_on = _is_open(line, following) or any(widths[number + 1 : number + 2])
        if not (is_full and goes_on) or line.endswith(HEADING_END) or _is_new_item(line, following):
            yield "\n".join(lines[start : number + 1])
            start = number + 1
    yield "\n".join(lines[start:])


def _runs_on(line: str, following: str) -> bool:
    is_long = 2 * len(line) >= max(len(following), _NARROWEST)
    return is_long and following[0].islower() and line[-1] not in ".!?:"


def join_soft_breaks(text: str, language: str) -> str:
    """Join lines that end in a carriage return, which normalised text has no other use for."""
    if "\r" not in text:
        return text
    if "-\r" in text:
        text = _BROKEN_WORD.sub(_Speller(text, language).mend, text)
    return re.sub(r"(?<=\S[-—])\r(?=\w)", "", text).replace("\r", " ")


def _with_soft_breaks_marked(text: str, open_ends: list[int]) -> str:
    lengths = [end - text.rfind("\n", 0, end) - 1 for end in open_ends]
    plausible = sorted(length for length in lengths if _NARROWEST <= length <= _WIDEST)
    if not plausible or (10 * sum(plausible) < len(text) and "\n\n" not in text):
        return text  # a paragraph or a sentence a line, with the odd heading
    width = plausible[len(plausible) * 9 // 10]
    continues = any(text[end + 1].islower() for end in open_ends)
    if not continues and width < _WIDER_THAN_A_HEADING:
        return text
    if sum(map(text.count, ".!?。")) * 1000 < len(text):
        return text  # a transcript: one utterance a line, and no full stops
    lines = text.split("\n")
    pairs = list(zip(lines, [*lines[1:], ""], strict=True))
    is_wrapped = _is_wrapped(pairs, width)
    return "".join(
        line + ("\r" if _is_soft(line, following, width, is_wrapped) else "\n")
        for line, following in pairs
    )[:-1]


def _is_wrapped(pairs: list[tuple[str, str]], width: int) -> bool:
    """Whether most of the text is in lines that stop mid-sentence for lack of room."""
    votes = 0.0
    for line, following in pairs:
        if len(line) > width / _FULL and " " in line:
            votes -= len(line)
        elif following and _is_full(line, following, width):
            votes += len(line) if _is_open(line, following) else -len(line) / 2
    return votes > 0


def _is_soft(line: str, following: str, width: int, is_wrapped: bool) -> bool:
    if not line or not following or (len(line) > _WIDEST and " " in line):
        return False
    if is_wrapped and _is_full(line, following, width):
        return not _is_new_item(line, following)
    is_long = len(line) >= (width / 2 if is_wrapped else _WIDER_THAN_A_HEADING)
    return is_long and following[0].islower() and _is_open(line, following)


def _is_new_item(line: str, following: str) -> bool:
    """A dash or a year's end may start a line by chance, but not after a finished sentence."""
    return bool(_STARTS_ITEM(following) and (line[-1] in ".:;!?" or _STARTS_ITEM(line)))


def _is_open(line: str, following: str) -> bool:
    ending = line[-4:]
    return bool(_OPEN_END.match(f"{ending}\n{following[:4]}", len(ending)))


def _is_full(line: str, following: str, width: float) -> bool:
    return len(line) + 1 + len(following.partition(" ")[0]) > _FULL * width


class _Speller:
    """Tells "migra-tory" from "well-known": by the text's own spelling, then by a dictionary."""

    def __init__(self, text: str, language: str) -> None:
        self._text, self._language = text, language

    @cached_property
    def _uses(self) -> Counter[str]:
        return Counter(_WORD.findall(self._text.lower()))

    def mend(self, broken: re.Match[str]) -> str:
        start, end = broken.groups()
        return start + self._joint(start, end) + end

    def _joint(self, start: str, end: str) -> str:
        if end in _CONJUNCTIONS and not self._is_word(start + end):
            return "- "
        if not (start + end).isalpha() or (end[0].isupper() and not start.isupper()):
            return "-"
        closed, hyphenated = self._uses[(start + end).lower()], self._uses[f"{start}-{end}".lower()]
        if closed or hyphenated:
            return "" if closed >= hyphenated else "-"
        if self._is_word(f"{start}-{end}"):
            return "-"
        if self._is_word(start + end):
            return ""
        return "-" if self._is_word(start) and self._is_word(end) else ""

    def _is_word(self, text: str) -> bool:
        from simplemma import is_known

        try:
            return is_known(text, self._language)
        except ValueError:  # a language with no dictionary
            return False
