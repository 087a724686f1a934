"""Documents to sentences and tokens."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain

import numpy as np
from sentencex import segment

from sortal.evidence.arrays import Bools, Ints, Ragged
from sortal.evidence.sentences import Sentences, Words
from sortal.evidence.tags import Tag
from sortal.evidence.vocabulary import factorize, renumber
from sortal.readers.document import Document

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
_TOKEN = re.compile(
    rf"""\w{{1,6}}(?=n't\b) | n't\b | {_CLITIC}
    | (?:[cdjlmnst]|qu|un|dell|dall|nell|sull|all)'(?=\w\w\w)  # French and Italian elision
    | (?:[^\W\d]\.){{2,}}                                      # e.g., U.S.
    | \d+(?:[.,]\d+)+
    | {_LETTER}+(?:(?!{_CLITIC})[-']{_LETTER}+)*
    | \S""",
    re.VERBOSE | re.IGNORECASE,
)

split_words: Callable[[str], list[str]] = _TOKEN.findall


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
        forms = [self.forms[form] for form in form_ids.tolist()]
        lemmas = list(map(lemmatize, forms, word_tags.tolist()))
        words = Words.spelt(forms, lemmas, word_tags, spaced.astype(bool))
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
        for sentence in segment(language, line):
            if len(sentence) > LONGEST_SENTENCE:
                yield from _PIECE_OF_SENTENCE.findall(sentence)
            elif sentence.strip():
                yield sentence


def tokenize(documents: Sequence[Document], language: str) -> Tokens:
    """Split at white space, then look at each distinct chunk only once."""
    sentences = [list(split_sentences(document.text, language)) for document in documents]
    text = f" {_END_CHUNK} ".join([*chain.from_iterable(sentences), ""])
    chunks, chunk_ids = factorize(text.split())
    pieces = [[chunk] if chunk.isalpha() else _split_chunk(chunk) for chunk in chunks]
    forms, form_ids = factorize(chain.from_iterable(pieces))
    lengths = np.fromiter(map(len, pieces), np.int64, len(pieces))
    tokens = Ragged.of_lengths(lengths, form_ids).take(chunk_ids)
    spaced = np.zeros(len(tokens.values), bool)
    spaced[tokens.offsets[:-1]] = True
    return Tokens(forms, tokens.values, spaced, [len(document) for document in sentences])


def _split_chunk(chunk: str) -> list[str]:
    return [END_FORM] if chunk == _END_CHUNK else split_words(chunk)
