"""CoNLL-U and CoNLL-U Plus, which bring their own sentences, lemmas, tags and dependencies."""

import re
from collections.abc import Callable, Iterator
from functools import cache
from itertools import chain
from operator import itemgetter

from sortal.errors import InputError
from sortal.readers.cleaning import normalise
from sortal.readers.documents.document import Document, ParsedToken
from sortal.readers.sources import Source

_MOST_SENTENCES = 2_000  # in one Document
_NEW_DOCUMENT = re.compile(r"#\s*newdoc\b(?:\s+id\s*=\s*(.*))?")
_COLUMNS = re.compile(r"#\s*global\.columns\s*=(.*)")  # CoNLL-U Plus names its own
_STANDARD: tuple[str, ...]
_STANDARD = ("ID", "FORM", "LEMMA", "UPOS", "XPOS", "FEATS", "HEAD", "DEPREL", "DEPS", "MISC")
_Sentence = tuple[ParsedToken, ...]


def read_conllu(source: Source) -> Iterator[Document]:
    sentences: list[_Sentence] = []
    rows: list[tuple[int, str]] = []
    title, start, columns = source.stem, 1, _STANDARD
    for number, line in enumerate(chain(map(str.strip, source.lines()), ["", "# newdoc"]), 1):
        if line and not line.startswith("#"):
            rows.append((number, line))
            continue
        if rows and not line:
            sentences.append(_sentence(rows, columns, source.name))
            rows = []
        if declared := _COLUMNS.match(line):
            columns = tuple(declared[1].split())
            if "FORM" not in columns:
                raise InputError(f"{source.name}, line {number}: there is no FORM column.")
        new = _NEW_DOCUMENT.match(line)
        if sentences and (new or len(sentences) >= _MOST_SENTENCES):
            text = "\n".join(map(ParsedToken.text_of, sentences))
            yield Document(text, f"{source.name}:{start}", title, {}, tuple(sentences))
            sentences = []
        if new:
            title, start = new[1] or source.stem, number


@cache
def _cells_used(columns: tuple[str, ...]) -> Callable[[list[str]], tuple[str, ...]]:
    """A column that the file lacks is taken from a last, blank cell."""
    used = (name for name in _STANDARD if name not in ("XPOS", "DEPS"))
    return itemgetter(*(columns.index(name) if name in columns else -1 for name in used))


def _sentence(rows: list[tuple[int, str]], columns: tuple[str, ...], name: str) -> _Sentence:
    used = _cells_used(columns)
    tokens: list[ParsedToken] = []
    contraction_end, contraction, space_after_contraction = 0, "", True
    for number, line in rows:
        cells = line.split("\t")
        if len(cells) != len(columns):
            raise InputError(
                f"{name}, line {number}: CoNLL-U has {len(columns)} columns, not {len(cells)}."
            )
        position, form, lemma, upos, features, head, relation, other = used([*cells, "_"])
        if "ID" not in columns:
            position = str(len(tokens) + 1)
        space_after = "SpaceAfter=No" not in other
        if span := re.fullmatch(r"\d+-(\d{1,9})", position):  # "don't", before "do" and "n't"
            contraction_end, contraction, space_after_contraction = int(span[1]), form, space_after
            continue
        if "." in position:  # a word that is only implied
            continue
        if position != str(len(tokens) + 1):
            raise InputError(f"{name}, line {number}: expected word number {len(tokens) + 1}.")
        if head != "_" and not (head.isdecimal() and len(head) < 10 and int(head) <= len(rows)):
            raise InputError(f"{name}, line {number}: the head '{head}' is no word's number.")
        if len(tokens) + 1 == contraction_end:
            space_after = space_after_contraction
        elif len(tokens) < contraction_end:  # but "zum" is written out as "zu dem"
            space_after = not (contraction.startswith(form) and "'" in normalise(contraction))
        if not line.isascii():
            form, lemma = (normalise(text).replace("\n", " ") or "_" for text in (form, lemma))
        governor = 0 if head == "_" else int(head)
        tokens.append(ParsedToken(form, lemma, upos, governor, relation, space_after, features))
    if not tokens or max(token.head for token in tokens) > len(tokens):
        raise InputError(
            f"{name}, line {rows[0][0]}: this sentence lacks a word that it refers to."
        )
    return tuple(tokens)
