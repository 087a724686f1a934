"""Sentences that bring their own tags and dependencies, from CoNLL-U or from spaCy."""

from collections.abc import Iterator, Sequence

import numpy as np

from sortal.evidence.sentences import Words
from sortal.evidence.tags import Tag
from sortal.evidence.vocabulary import factorize
from sortal.readers.documents.document import Document, ParsedToken
from sortal.text.taggers.tagged import Links, Relation, Tagged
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
# Universal Dependencies' names, then those of spaCy's English and German pipelines.
_ADJECTIVE_OF_HEAD = {"amod", "nk"}
_ARGUMENTS = {
    **dict.fromkeys(("obj", "nsubj:pass", "dobj", "nsubjpass", "oa"), Relation.OBJ),
    **dict.fromkeys(("nsubj", "sb"), Relation.NSUBJ),
}


def tag_parsed(documents: Sequence[Document]) -> Tagged:
    words: list[tuple[str, str, Tag, bool]] = []
    links: list[tuple[int, int, int]] = []
    for document in documents:
        for sentence in document.parsed or ():
            first = len(words)
            links += [(first + noun, first + said, how) for noun, said, how in _links(sentence)]
            spaced = [True, *(token.space_after for token in sentence)]
            words += map(_word, sentence, spaced)
            words.append((END_FORM, END_FORM, Tag.END, True))
    distinct, tokens = factorize(words)
    table = Words.spelt(
        [word[0] for word in distinct],
        [word[1] for word in distinct],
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
    lemma = token.form.lower() if token.lemma in ("", "_") else token.lemma
    return token.form, lemma, tag, spaced


def _links(sentence: Sequence[ParsedToken]) -> Iterator[tuple[int, int, Relation]]:
    for position, token in enumerate(sentence):
        if not 0 < token.head <= len(sentence):
            continue
        head = token.head - 1
        if token.relation in _ADJECTIVE_OF_HEAD and token.upos == "ADJ":
            yield head, position, Relation.AMOD
        elif token.relation in _ARGUMENTS and sentence[head].upos == "VERB":
            yield position, head, _ARGUMENTS[token.relation]
        elif token.relation == "nsubj" and sentence[head].upos == "ADJ":  # the pear is ripe
            yield position, head, Relation.AMOD
