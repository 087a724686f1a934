"""Documents to sentences and tokens."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import chain, compress
from operator import ne

import numpy as np
from sentencex import segment

from sortal.evidence.arrays import Bools, Ints, Ragged
from sortal.evidence.sentences import Sentences, Words
from sortal.evidence.tags import Tag
from sortal.evidence.vocabulary import distinct_names, renumber
from sortal.languages import language_named
from sortal.readers.documents.document import Document
from sortal.text.chunks import chunks_of

END_FORM = ""
# In characters. A longer sentence is cut at a space, so that no context grows with the input.
LONGEST_SENTENCE = 1500

_END_CHUNK = "\0"
_PIECE_OF_SENTENCE = re.compile(
    rf"\S.{{0,{LONGEST_SENTENCE - 1}}}(?!\S)|\S{{{LONGEST_SENTENCE}}}", re.DOTALL
)
# \w leaves out the combining marks that Hebrew, Arabic and the Indic scripts spell with.
_LETTER = r"[\w\u0300-\u036f\u0591-\u05c7\u064b-\u065f\u0900-\u0963\u0966-\u0dff]"
_CLITIC = r"'(?:s|re|ve|ll|d|m)\b"
_UPPER = r"(?-i:[A-Z][A-Z\d]*)"
# A full stop inside a word, as in Node.js and v1.2, and not one that lacks its space, as in end.The
_INNER_STOP = r"(?-i:\.[a-z]{2}|(?<=[A-Z])\.[A-Z](?![a-z]))|(?<=\d)\.\d"
_TOKEN = rf"""
    \n | (?-i:[a-zA-Z]{{2,}}+)(?=\.?\n|[,;:)"]) | [,;:()"] | \.(?=\n)  # the commonest, for speed
    | \w{{1,6}}(?=n't\b) | n't\b | {_CLITIC}
    | (?:[cdjlmnst]|(?:lors|jus|puis)?qu|un|(?:de|da|ne|su|a)ll)(?!{_CLITIC})'(?=\w)  # elision
    | (?:[^\W\d]\.){{2,}}                                      # e.g., U.S.
    | \d+(?:[.,]\d+)+
    | {_UPPER}(?:[/&](?:{_UPPER}|\d+))+(?![\w+\#])             # TCP/IP, R&D
    | (?:(?<![^\s("])\.(?=[a-z]{{2}})|°)?                      # .NET, °C
      {_LETTER}+(?:(?:(?!{_CLITIC})JOINER|(?={_INNER_STOP})\.){_LETTER}+)*
      (?:(?:(?<=[a-z])|(?<=[a-z]\d))(?:\+\+\d*|[+\#])(?![\w+\#]))?  # C++, C#, CD4+
    | \S"""
_MAY_BE_CUT = re.compile(r"\.[A-Z]").search
_CUT_WORD = re.compile(r"[\s(]?\.\n[A-Z]|[A-Z]\.\n[A-Z]{2}").match


@dataclass(frozen=True, eq=False)
class Tokens:
    """The tokens of a batch, as positions among its distinct forms."""

    forms: list[str]
    form_of: Ints
    spaced: Bools
    sentence_counts: list[int]  # of each document

    def tagged(
        self, tags: Ints, lemmatize: Callable[[str, int], str], documents: Sequence[Document]
    ) -> Sentences:
        """Sentences, given a tag for each token. Each distinct word is lemmatised once."""
        shape = (len(self.forms), len(Tag), 2)
        keys = (self.form_of * len(Tag) + tags) * 2 + self.spaced
        used, tokens = renumber(keys, int(np.prod(shape)))
        form_ids, word_tags, spaced = np.unravel_index(used, shape)
        forms = list(map(self.forms.__getitem__, form_ids.tolist()))
        lemmas = list(map(lemmatize, forms, word_tags.tolist()))
        changed = np.fromiter(map(ne, forms, lemmas), bool, len(forms))
        spellings, positions = distinct_names([*self.forms, *compress(lemmas, changed.tolist())])
        lemma_ids = form_ids.astype(np.int32)
        lemma_ids[changed] = positions[len(self.forms) :]
        columns = (form_ids.astype(np.int32), lemma_ids, word_tags.astype(np.uint8), spaced == 1)
        words = Words(spellings, *columns)
        return sentences_of(documents, words, tokens, self.sentence_counts)


def sentences_of(
    documents: Sequence[Document], words: Words, tokens: Ints, sentence_counts: list[int]
) -> Sentences:
    document_of = np.repeat(np.arange(len(documents), dtype=np.int32), sentence_counts)
    sources = [document.source for document in documents]
    titles = [document.title for document in documents]
    return Sentences.of_tokens(words, tokens, document_of, sources, titles)


def split_sentences(text: str, language: str) -> Iterator[str]:
    # Lines first: a stray quote or bracket would otherwise swallow the sentences after it.
    for line in text.replace(_END_CHUNK, " ").split("\n"):
        sentences = segment(language, line)
        for sentence in _with_whole_words(sentences) if _MAY_BE_CUT(line) else sentences:
            if len(sentence) > LONGEST_SENTENCE:
                yield from _PIECE_OF_SENTENCE.findall(sentence)
            elif sentence.strip():
                yield sentence


def _with_whole_words(sentences: list[str]) -> list[str]:
    """The splitter ends a sentence inside .NET and ASP.NET."""
    joined: list[list[str]] = []
    for sentence in sentences:
        ending = joined[-1][-1][-2:] if joined else ""
        if ending[-1:] == "." and _CUT_WORD(f"{ending}\n{sentence[:2]}"):
            joined[-1].append(sentence)
        else:
            joined.append([sentence])
    return list(map("".join, joined))


def tokenize(documents: Sequence[Document], language: str) -> Tokens:
    """Split at white space, then look at each distinct chunk only once."""
    sentences = [list(split_sentences(document.text, language)) for document in documents]
    text = f" {_END_CHUNK} ".join([*chain.from_iterable(sentences), ""])
    chunks, chunk_ids, is_spaced = chunks_of(text)
    is_word = np.fromiter(map(str.isalpha, chunks), bool, len(chunks))
    words, others = (list(compress(chunks, some.tolist())) for some in (is_word, ~is_word))
    forms, forms_of_chunk = _split_chunks(words, others, language)
    rows = np.where(is_word, np.cumsum(is_word), len(words) + np.cumsum(~is_word)) - 1
    tokens = forms_of_chunk.take(rows.take(chunk_ids))
    spaced = np.zeros(len(tokens.values), bool)
    spaced[tokens.offsets[:-1]] = is_spaced
    return Tokens(forms, tokens.values, spaced, [len(document) for document in sentences])


def split_words(text: str, language: str = "en") -> list[str]:
    return _token_pattern(language).findall(" ".join(text.split()))


@cache
def _token_pattern(language: str) -> re.Pattern[str]:
    if language_named(language).apostrophe_suffixes:
        pattern = rf"(?<=\w)'{_LETTER}+ |" + _TOKEN.replace("JOINER", "-")
    else:
        pattern = _TOKEN.replace("JOINER", "[-']")
    return re.compile(pattern, re.VERBOSE | re.IGNORECASE)


def _split_chunks(words: list[str], others: list[str], language: str) -> tuple[list[str], Ragged]:
    """The forms of each word, which is one, and then of each other chunk.

    One call of the pattern serves all of those: a newline before each comes back as form 0.
    """
    pieces = _token_pattern(language).findall("\n".join(["", *others]))
    forms, form_ids = distinct_names(["\n", *words, *pieces])
    form_ids = form_ids[1:]
    starts = np.concatenate([np.arange(len(words)), np.flatnonzero(form_ids == 0), [len(form_ids)]])
    if words or others:
        forms[forms.index(_END_CHUNK)] = END_FORM
    return forms[1:], Ragged(starts, form_ids - 1).where(form_ids > 0)
