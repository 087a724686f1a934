"""What the ranker knows of each word, with all its inflections taken together."""

from itertools import repeat
from operator import itemgetter

import numpy as np

from sortal.evidence.arrays import Bools, Floats, Ints
from sortal.evidence.vocabulary import factorize
from sortal.languages.frequencies import RARE
from sortal.terms.candidates import sorted_within
from sortal.terms.lexicon import CONTENT, Lexicon, passing
from sortal.text.languages import dictionary_lemma

Measures = dict[str, np.ndarray]  # flags, counts and shares

_NEAR, _BESIDE = 200, 3  # tokens
_STEM, _ENDING, _SHORTEST_PART = 6, 3, 4  # letters
_UNCOMMON = 3e-6  # in general text
_PLAINLY_KEY = 6  # the log of how many times as common as in general text


def is_near(lexicon: Lexicon, ids: Ints, tokens: Ints) -> Bools:
    """Which uses soon follow another of the same, in one document. They are sorted by both."""
    documents = lexicon.document_of[tokens]
    is_same = (ids[1:] == ids[:-1]) & (documents[1:] == documents[:-1])
    return np.append(np.zeros(len(ids[:1]), bool), is_same & (np.diff(tokens) < _NEAR))


def word_measures(lexicon: Lexicon) -> Measures:
    """An entry for each of the lexicon's distinct bases."""
    language, (bases, base_of_word) = lexicon.language, lexicon.distinct_bases
    counts, general = lexicon.base_counts, np.bincount(base_of_word, lexicon.in_general)
    shares, lengths = counts / counts.sum(), np.fromiter(map(len, bases), int)
    keyness = np.log(shares / general)
    telling = np.where(counts > 2, keyness.clip(0, _PLAINLY_KEY), 0)
    stems = factorize(base[:_STEM] for base in bases)[1]
    endings = factorize(base[-_ENDING:] for base in bases)[1]
    rarity, alike = np.log(general / RARE), np.bincount(endings)[endings]
    in_use = _in_use(lexicon, telling)
    is_long = (lengths >= _STEM) & passing(str.isalpha, bases)
    return in_use | {
        "learned": is_long & (general < _UNCOMMON) & (in_use["capital"] < 0.75),
        "general": rarity,
        "unknown": np.bincount(base_of_word, lexicon.in_general > RARE) == 0,
        "keyness": keyness,
        "count": np.log1p(counts),
        "family": np.log(np.bincount(stems, shares) / np.bincount(stems, general))[stems],
        "family count": np.log1p(np.bincount(stems, counts))[stems],
        # How common the other words with its ending are.
        "ending": (np.bincount(endings, rarity)[endings] - rarity + 2 * rarity.mean())
        / (alike + 1),
        "ending count": np.log1p(alike),
        "part": _compounding(bases, telling),
        "short": (lengths < 3) & language.spaces_words,
        "in dictionary": passing(lambda base: dictionary_lemma(base, language.code), bases),
        "digit": passing(lambda base: not base.isalpha() and any(map(str.isdigit, base)), bases),
        "hyphen": passing(lambda base: "-" in base, bases),
        "generic": passing(language.generic_nouns.__contains__, bases),
        "empty": passing(language.empty_modifiers.__contains__, bases),
    }


def _in_use(lexicon: Lexicon, keyness: Floats) -> Measures:
    """How each is written, and what company it keeps."""
    base_of, counts, rows = lexicon.base_of, lexicon.base_counts, lexicon.sentences.tokens

    def count(flags: Bools) -> Ints:
        return np.bincount(base_of[np.flatnonzero(flags)], minlength=len(counts))

    def in_sentences(values: Floats | Bools) -> Floats:
        others = np.repeat(np.add.reduceat(values, rows.offsets[:-1], dtype=float), rows.lengths)
        others -= values
        others /= np.repeat(rows.lengths, rows.lengths)
        return np.bincount(base_of, others) / counts

    topical = keyness[base_of] * lexicon.is_content
    beside = np.convolve(topical, np.ones(2 * _BESIDE + 1))[_BESIDE:-_BESIDE] - topical
    inside, capital = lexicon.is_content & ~lexicon.opens_sentence, lexicon.is_capitalised
    ids = np.repeat(np.arange(len(counts)), counts)
    near = is_near(lexicon, ids, sorted_within(base_of, np.arange(len(base_of))))
    by_chance = -np.expm1(-_NEAR * counts / len(base_of))
    return {
        **{tag.name.lower(): count(lexicon.tags == tag) / counts for tag in CONTENT},
        # A word that only ever opens sentences is as likely a name as not.
        "capital": (count(capital & inside) + 0.1 * count(capital) / counts)
        / (count(inside) + 0.2),
        "inner capital": count(lexicon.spelt(lambda text: text[1:] != text[1:].lower())) / counts,
        "near": np.bincount(ids[near], minlength=len(counts)) / counts - by_chance,
        "after article": count(np.roll(lexicon.is_article, 1)) / counts,
        "before joiner": count(np.roll(lexicon.is_joiner, -1)) / counts,
        "company": np.bincount(base_of, beside) / (counts + 1),
        "topic": in_sentences(topical),
        "prose": in_sentences(lexicon.is_function),
    }


def _compounding(bases: list[str], keyness: Floats) -> Floats:
    """The keyness of the most telling word that each word begins or ends with."""
    known = {base: key for base, key in zip(bases, keyness.tolist(), strict=True) if key}

    most, longer = np.zeros(len(bases)), np.arange(len(bases))
    lengths = np.fromiter(map(len, bases), int)
    for size in range(_SHORTEST_PART, lengths.max() - 2):
        longer = longer[lengths[longer] > size + 2]
        words = list(map(bases.__getitem__, longer.tolist()))
        for part in (slice(size), slice(-size, None)):
            found = map(known.get, map(itemgetter(part), words), repeat(0.0))
            most[longer] = np.maximum(most[longer], np.fromiter(found, float))
    return most
