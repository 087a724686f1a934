"""The keywords that several public functions take, and what each means."""

from collections.abc import Sequence
from typing import TypedDict

from sortal.files import PathLike


class FileKeywords(TypedDict, total=False):
    sheet: str | int | None
    encoding: str | None


class TextKeywords(FileKeywords, total=False):
    where: str | Sequence[str] | None
    speakers: str | Sequence[str] | None
    text_column: str | None
    skip: Sequence[PathLike] | None


class TextAndTermKeywords(TextKeywords, total=False):
    term_column: str | None


class PairKeywords(FileKeywords, total=False):
    object_column: str | None
    predicate_column: str | None


class TableKeywords(PairKeywords, total=False):
    layout: str | None
    count_column: str | None
    head_column: str | None
    relation_column: str | None
    tail_column: str | None


# Docstrings and the commands' help both take their lines from here.
MEANINGS = {
    "model": "A model, or its file.",
    "corpus": "A file, a folder, a list of those, or a data frame.",
    "language": "The language of the text, such as de.",
    "tagger": "fast, lemmas, spacy or spacy:PIPELINE. By default, fast for English, else lemmas.",
    "seed": "The same input and seed give the same result.",
    "jobs": "How many local processes do the work. By default, one for each core.",
    "executor": "Any `concurrent.futures.Executor`, to do the work in place of local processes.",
    "where": "Read only the documents whose fields meet these conditions, such as 'year>=1945'.",
    "speakers": "Whose speech to read in a transcript: codes or roles such as MOT,Father, or all. "
    "By default, everyone but the target child.",
    "text_column": "The column or JSON field that holds the text.",
    "term_column": "The column that holds the terms.",
    "skip": "Files in the corpus's folders that are not to be read.",
    "layout": "pairs, triples or wide, for a table that could be read in several ways.",
    "object_column": "The column of objects, in pairs or a wide sheet.",
    "predicate_column": "The column of predicates, in pairs.",
    "count_column": "The column of counts.",
    "head_column": "The column of heads, in triples.",
    "relation_column": "The column of relations, in triples.",
    "tail_column": "The column of tails, in triples.",
    "sheet": "A workbook's sheet, by name or number.",
    "encoding": "The files' encoding, if it is neither Unicode nor Windows-1252.",
}
