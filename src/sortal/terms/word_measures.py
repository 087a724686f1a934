"""What the ranker knows of each word, with all its inflections taken together."""

import numpy as np

from sortal.evidence.arrays import Bools, Floats, Ints
from sortal.evidence.vocabulary import factorize
from sortal.languages.frequencies import RARE, general_frequency
from sortal.terms.lexicon import CONTENT, Lexicon
from sortal.text.languages import dictionary_lemma

Measures = dict[str, np.ndarray]  # flags, counts and shares

_NEAR, _BESIDE = 200, 3  # tokens
_STEM, _ENDING, _SHORTEST_PART = 6, 3, 4  # letters
_UNCOMMON = 3e-6  # in general text
_PLAINLY_KEY = 6  # the log of how many times as common as in general text


def is_near(lexicon: Lexicon, ids: Ints, tokens: Ints) -> Bools:
    """Which uses soon follow another of the same, in one document. They are sorted by both."""
    documents = lexicon.sentences.document_of[lexicon.sentences.sentence_of_token[tokens]]
    is_same = (np.diff(ids, prepend=-1) == 0) & (np.diff(documents, prepend=-1) == 0)
    return is_same & (np.diff(tokens, prepend=0) < _NEAR)


def word_measures(lexicon: Lexicon) -> Measures:
    """An entry for each of the lexicon's distinct bases."""
    language, base_of = lexicon.language, lexicon.base_of
    bases, base_of_word = factorize(lexicon.bases)
    in_general = np.array([general_frequency(word, language.code) for word in lexicon.words])
    counts, general = np.bincount(base_of), np.bincount(base_of_word, in_general)
    shares = counts / len(base_of)
    keyness = np.log(shares / general)
    telling = np.where(counts > 2, keyness.clip(0, _PLAINLY_KEY), 0)
    stems = factorize(base[:_STEM] for base in bases)[1]
    endings = factorize(base[-_ENDING:] for base in bases)[1]
    rarity, alike = np.log(general / RARE), np.bincount(endings)[endings]
    in_use = _in_use(lexicon, telling)
    is_long = np.array([len(base) >= _STEM and base.isalpha() for base in bases])
    return in_use | {
        "learned": is_long & (general < _UNCOMMON) & (in_use["capital"] < 0.75),
        "general": rarity,
        "unknown": np.bincount(base_of_word, in_general > RARE) == 0,
        "keyness": keyness,
        "count": np.log1p(counts),
        "family": np.log(np.bincount(stems, shares) / np.bincount(stems, general))[stems],
        "family count": np.log1p(np.bincount(stems, counts))[stems],
        # How common the other words with its ending are.
        "ending": (np.bincount(endings, rarity)[endings] - rarity + 2 * rarity.mean())
        / (alike + 1),
        "ending count": np.log1p(alike),
        "part": _compounding(bases, telling),
        "short": np.array([len(base) < 3 for base in bases]) & language.spaces_words,
        "in dictionary": np.array([bool(dictionary_lemma(base, language.code)) for base in bases]),
        "digit": np.array([not base.isalpha() and any(map(str.isdigit, base)) for base in bases]),
        "hyphen": np.array(["-" in base for base in bases]),
        "generic": np.array([base in language.generic_nouns for base in bases]),
        "empty": np.array([base in language.empty_modifiers for base in bases]),
    }


def _in_use(lexicon: Lexicon, keyness: Floats) -> Measures:
    """How each is written, and what company it keeps."""
    language, tags, base_of = lexicon.language, lexicon.tags, lexicon.base_of
    counts, sentence_of = np.bincount(base_of), lexicon.sentences.sentence_of_token
    lengths = np.bincount(sentence_of)[sentence_of]

    def mean(values: Floats | Bools) -> Floats:
        return np.bincount(base_of, values) / counts

    def in_sentences(values: Floats | Bools) -> Floats:
        return mean((np.bincount(sentence_of, values)[sentence_of] - values) / lengths)

    topical = keyness[base_of] * lexicon.is_content
    beside = np.convolve(topical, np.ones(2 * _BESIDE + 1))[_BESIDE:-_BESIDE] - topical
    inside, order = lexicon.is_content & ~lexicon.opens_sentence, np.argsort(base_of, kind="stable")
    capitals = np.bincount(base_of, lexicon.is_capitalised & inside)
    near = np.bincount(base_of[order], is_near(lexicon, base_of[order], order)) / counts
    return {
        **{tag.name.lower(): mean(tags == tag) for tag in CONTENT},
        # A word that only ever opens sentences is as likely a name as not.
        "capital": (capitals + 0.1 * mean(lexicon.is_capitalised))
        / (np.bincount(base_of, inside) + 0.2),
        "inner capital": mean(lexicon.spelt(lambda text: text[1:] != text[1:].lower())),
        "near": near + np.expm1(-_NEAR * counts / len(base_of)),  # less what chance gives
        "after article": mean(np.roll(lexicon.among(language.articles), 1)),
        "before joiner": mean(np.roll(lexicon.among(language.joiners), -1)),
        "company": mean(beside) * counts / (counts + 1),
        "topic": in_sentences(topical),
        "prose": in_sentences(lexicon.is_function),
    }


def _compounding(bases: list[str], keyness: Floats) -> Floats:
    """The keyness of the most telling word that each word begins or ends with."""
    known = {base: key for base, key in zip(bases, keyness.tolist(), strict=True) if key}

    def most(base: str) -> float:
        sizes = range(_SHORTEST_PART, len(base) - 2)
        parts = [part for size in sizes for part in (base[:size], base[-size:]) if part in known]
        return max(map(known.__getitem__, parts), default=0.0)

    return np.array(list(map(most, bases)))
