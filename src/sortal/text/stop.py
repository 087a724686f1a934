"""Words that the user wants ignored lose their class, and so are neither terms nor features."""

import re
from collections.abc import Sequence
from dataclasses import replace
from fnmatch import translate

import numpy as np

from sortal.evidence.arrays import Bools, Ragged, ranges
from sortal.evidence.sentences import Sentences, Words
from sortal.evidence.tags import Tag, is_one_of
from sortal.evidence.vocabulary import renumber
from sortal.languages import language_named
from sortal.readers.stop import expression_in
from sortal.text.taggers.tagged import Links, Tagged
from sortal.text.tokens import split_words


def without_stopped(tagged: Tagged, entries: Sequence[str], language: str) -> Tagged:
    if not entries:
        return tagged
    sentences, words, links = tagged.sentences, tagged.sentences.words, tagged.links
    stopped = _stopped(sentences, entries, language)
    stopped &= ~is_one_of(sentences.tags, Tag.END, Tag.PUNCTUATION)
    used, tokens = renumber(2 * sentences.tokens.values + stopped, 2 * len(words.tags))
    rows, is_stopped = np.divmod(used, 2)
    tags = np.where(is_stopped, Tag.OTHER, words.tags[rows]).astype(np.uint8)
    words = Words(words.spellings, words.forms[rows], words.lemmas[rows], tags, words.spaced[rows])
    if links is not None:
        keep = ~stopped[links.nouns] & ~stopped[links.predicates]
        links = Links(links.nouns[keep], links.predicates[keep], links.relations[keep])
    rows_of_tokens = Ragged(sentences.tokens.offsets, tokens)
    return Tagged(replace(sentences, words=words, tokens=rows_of_tokens), links)


def _stopped(sentences: Sentences, entries: Sequence[str], language: str) -> Bools:
    """The tokens that an entry covers, by their forms or lemmas, in any letter case."""
    lower = language_named(language).lower
    spellings = np.array(list(map(lower, sentences.words.spellings)), object)
    patterns, singles, phrases = [], set(), []
    for entry in entries:
        if expression := expression_in(entry):
            patterns.append(re.compile(expression, re.IGNORECASE))
        elif " " not in entry and {"*", "?"} & set(entry):
            patterns.append(re.compile(translate(lower(entry))))
        elif len(words := split_words(lower(entry), language)) > 1:
            phrases.append(words)
        else:
            singles.update(words)
    is_stopped = np.array(
        [word in singles or any(p.fullmatch(word) for p in patterns) for word in spellings], bool
    )
    stopped = is_stopped[sentences.forms] | is_stopped[sentences.lemmas]
    for first, *rest in phrases:
        is_word = spellings == first
        starts = np.flatnonzero(is_word[sentences.forms] | is_word[sentences.lemmas])
        for place, word in enumerate(rest, 1):
            forms, lemmas = sentences.forms[starts + place], sentences.lemmas[starts + place]
            starts = starts[(spellings[forms] == word) | (spellings[lemmas] == word)]
        stopped[ranges(starts, starts + 1 + len(rest))] = True
    return stopped
