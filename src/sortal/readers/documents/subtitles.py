"""Subtitles (SRT and WebVTT): what is said, without times, speakers' names and sounds."""

import html
import re
from collections.abc import Iterator

from sortal.readers.documents.document import Document
from sortal.readers.documents.plain import clean_paragraphs
from sortal.readers.sources import Source, UnreadableError

_TIMES = re.compile(r"[\d:.,]+ *--> *\d")
_NOT_SPOKEN = re.compile(r"<rt>[^<]*|<[^<>]*>|\{[^{}]*\}|\[[^\[\]]*\]|^\([^()]*\)|[♪♫]")
_NEW_SPEAKER = re.compile(r"(?:[-–—]|>>+) *(?:[A-Z][A-Z .]+: )?|[A-Z][A-Z .]+: ")
_SENTENCE_END = re.compile(r"""[.!?。！？]["'”’)]?$""")
_ELLIPSIS = re.compile(r"(?:\.\.\.|…)\n(?:\.\.\.|…) ?")  # marks a sentence that goes on
_LONGEST_SENTENCE = 10  # cues; with fewer full stops than that, the captions have no punctuation


def read_subtitles(source: Source) -> Iterator[Document]:
    cues = list(_cues(source))
    if not cues and source.head.strip():
        raise UnreadableError(source.name, "it has no subtitles' times, as in 00:01 --> 00:04")
    ends = sum(bool(_SENTENCE_END.search(line)) for cue in cues for line in cue)
    is_punctuated = _LONGEST_SENTENCE * ends >= len(cues)
    paragraphs = (_ELLIPSIS.sub("\n", "\n".join(turn)) for turn in _turns(cues, is_punctuated))
    for text in clean_paragraphs(paragraphs, source.options.language):
        yield Document(text, source.name, source.stem)


def _cues(source: Source) -> Iterator[list[str]]:
    """The lines between each pair of times and the next blank line."""
    cue: list[str] | None = None
    for line in [*source.lines(), ""]:
        has_times = _TIMES.match(line.strip())
        # Automatic captions start with a line of one space, which does not end the cue.
        if cue is not None and (has_times or not line or (cue and line.isspace())):
            yield cue[:-1] if has_times and cue and cue[-1].isdecimal() else cue
            cue = None
        if has_times:
            cue = []
        elif cue is not None and (spoken := html.unescape(_NOT_SPOKEN.sub("", line)).strip()):
            cue.append(spoken)


def _turns(cues: list[list[str]], is_punctuated: bool) -> Iterator[list[str]]:
    """Runs of lines that no sentence crosses."""
    turn: list[str] = []
    last = ""
    for cue in cues:
        # Rolling captions show the last line again, above the new one.
        for number, line in enumerate(cue[1:] if cue[:1] == [last] else cue):
            speaker = _NEW_SPEAKER.match(line)
            is_open = not _SENTENCE_END.search(last) or last.endswith("...")
            if speaker or (number == 0 and not (is_punctuated and is_open)):
                yield turn
                turn = []
            turn.append(line[speaker.end() :] if speaker else line)
            last = line
    yield turn
