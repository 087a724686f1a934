"""Sentences that bring their own tags and dependencies, from CoNLL-U or from spaCy."""

from collections.abc import Sequence

import numpy as np

from sortal.evidence.sentences import Words
from sortal.evidence.tags import Tag
from sortal.evidence.vocabulary import factorize
from sortal.languages import language_named
from sortal.readers.documents.document import Document, ParsedToken
from sortal.text.taggers.dependencies import links_in
from sortal.text.taggers.english_lexicon import lemma_of
from sortal.text.taggers.lemmas import lexicon_of
from sortal.text.taggers.tagged import Links, Tagged
from sortal.text.tokens import END_FORM, sentences_of

TAG_OF_UNIVERSAL = {
    "NOUN": Tag.NOUN,
    "PROPN": Tag.NAME,
    "VERB": Tag.VERB,
    "ADJ": Tag.ADJECTIVE,
    "ADV": Tag.ADVERB,
    "AUX": Tag.AUXILIARY,
    "DET": Tag.DETERMINER,
    "PRON": Tag.PRONOUN,
    "ADP": Tag.PREPOSITION,
    "CCONJ": Tag.CONJUNCTION,
    "NUM": Tag.NUMBER,
    "PUNCT": Tag.PUNCTUATION,
    **dict.fromkeys(("SCONJ", "PART", "INTJ", "SYM", "X"), Tag.OTHER),
}


def tag_parsed(documents: Sequence[Document], language: str) -> Tagged:
    words: list[tuple[str, str, Tag, bool]] = []
    links: list[tuple[int, int, int]] = []
    negations = language_named(language).negations
    for document in documents:
        for sentence in document.parsed or ():
            first = len(words)
            own = links_in(sentence, negations)
            links += [(first + noun, first + said, how) for noun, said, how in own]
            spaced = [True, *(token.space_after for token in sentence)]
            words += map(_word, sentence, spaced)
            words.append((END_FORM, END_FORM, Tag.END, True))
    distinct, tokens = factorize(words)
    table = Words.spelt(
        [word[0] for word in distinct],
        [_lemma(form, lemma, tag, language) for form, lemma, tag, _ in distinct],
        np.array([word[2] for word in distinct], np.uint8),
        np.array([word[3] for word in distinct], bool),
    )
    counts = [len(document.parsed or ()) for document in documents]
    sentences = sentences_of(documents, table, tokens, counts)
    return Tagged(sentences, Links(*np.array(links, np.int64).reshape(-1, 3).T) if links else None)


def _word(token: ParsedToken, spaced: bool) -> tuple[str, str, Tag, bool]:
    tag = TAG_OF_UNIVERSAL.get(token.upos, Tag.WORD if token.form.isalpha() else Tag.OTHER)
    if token.relation in ("nmod:poss", "poss") and tag == Tag.PRONOUN:
        tag = Tag.DETERMINER
    elif token.upos == "PART" and token.form.startswith("'"):
        tag = Tag.POSSESSIVE
    return token.form, token.lemma, tag, spaced


def _lemma(form: str, given: str, tag: Tag, language: str) -> str:
    """The parser's lemma or, if it gave none, that of the language's own tagger."""
    if given not in ("", "_") or not form:
        return language_named(language).bare_lemma(given, tag in (Tag.NOUN, Tag.NAME))
    return lemma_of(form, tag) if language == "en" else lexicon_of(language).lemma(form, tag)
