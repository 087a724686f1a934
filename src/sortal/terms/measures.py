"""What the ranker knows of each candidate. No measure names a word or a language."""

from collections import Counter
from functools import cached_property

import numpy as np

from sortal.evidence.arrays import Floats, Ints
from sortal.evidence.tags import Tag, is_one_of
from sortal.evidence.vocabulary import factorize
from sortal.languages.frequencies import RARE, general_frequency
from sortal.terms.candidates import LONGEST, Candidates
from sortal.terms.lexicon import CONTENT, Lexicon
from sortal.text.languages import _look_up as dictionary_lemma

Measures = dict[str, Floats]

_NEAR = 200  # tokens
_SHORTEST_PART, _STEM = 4, 6  # letters
_POOLED = ("general", "keyness", "count", "letters", "capital", "near", "family", "part", "topic")
_NEIGHBOURS = ("break", "mark", "article", "joiner", "preposition", "conjunction", "number")
_NEIGHBOURS += ("function", *(tag.name.lower() for tag in CONTENT))


class Measurer:
    def __init__(self, candidates: Candidates, definitions: Ints) -> None:
        self._candidates, self._lexicon = candidates, candidates.lexicon
        self._definitions = definitions
        typical = candidates.typical
        self._starts, self._stops = candidates.starts[typical], candidates.stops[typical]
        self._heads = candidates.heads[typical]
        # The end that is further from the head.
        self._ends = np.where(self._heads == self._starts, self._stops - 1, self._starts)
        tokens = self._starts[:, None] + np.arange(LONGEST)
        self._tokens = np.minimum(tokens, self._stops[:, None] - 1)
        self._is_inside = tokens < self._stops[:, None]
        self._is_word = self._is_inside & self._lexicon.is_content[self._tokens]
        self._bases, base_of_word = factorize(self._lexicon.bases)
        self._base_of = base_of_word[self._lexicon.word_of]

    def own(self) -> Measures:
        """Of each candidate's words, shape and uses."""
        words = _word_measures(self._lexicon, self._bases, self._base_of)
        measures = self._shape() | self._uses() | self._nesting(words["count"])
        for name, values in words.items():
            measures[f"head {name}"] = values[self._base_of[self._heads]]
            measures[f"end {name}"] = values[self._base_of[self._ends]]
        bases = self._base_of[self._tokens]
        for name in _POOLED:
            measures |= self._pooled(name, words[name][bases])
        return measures

    def of_relatives(self, odds: Floats) -> Measures:
        """Given first estimates as log odds: those of the candidates that each is related to."""
        candidates, chances = self._candidates, 1 / (1 + np.exp(-odds))
        padded = np.append(chances, 0)
        measures = {"odds": odds, "chance": chances}
        alone = padded[candidates.at(self._tokens, self._tokens + 1)]
        measures |= self._pooled("word chance", alone)
        for name, tokens in (("head", self._heads), ("end", self._ends)):
            measures[f"{name} chance"] = padded[candidates.at(tokens, tokens + 1)]
            bases = self._base_of[tokens]
            others = np.bincount(bases, chances)[bases] - chances
            measures[f"{name} kin"] = np.log1p(others)
            measures[f"{name} kin chance"] = others / np.bincount(bases)[bases]
        for name, (parts, wholes) in self._parts.items():
            measures[f"{name} chance"] = _greatest(wholes, chances[parts], len(chances))
            measures[f"with {name} chance"] = _greatest(parts, chances[wholes], len(chances))
            measures[f"with {name} sum"] = np.log1p(np.bincount(parts, chances[wholes], len(odds)))
        return measures | self._rivals(chances)

    def _rivals(self, chances: Floats) -> Measures:
        """Of the runs that hold a use, cross its edges or share its sentence."""
        candidates, size = self._candidates, len(self._lexicon.tags)
        starts, stops, own = candidates.starts, candidates.stops, chances[candidates.ids]
        across = np.zeros(size)  # the best run that goes on from the token before
        for place in range(1, LONGEST):
            long = starts + place < stops
            np.maximum.at(across, starts[long] + place, own[long])
        sentence_of = self._lexicon.sentences.sentence_of_token
        around = np.bincount(sentence_of[starts], own)[sentence_of[starts]] - own
        around /= np.bincount(sentence_of)[sentence_of[starts]]
        beyond_head, beyond_end = self._sides(across[starts], across[stops])
        return {
            "rival at head": candidates.mean(beyond_head),
            "rival at end": candidates.mean(beyond_end),
            "least rival": np.minimum.reduceat(
                np.maximum(beyond_head, beyond_end), candidates.firsts
            ),
            "sentence chance": candidates.mean(around),
        }

    def _shape(self) -> Measures:
        lexicon, language = self._lexicon, self._lexicon.language
        words, tags = self._is_word.sum(axis=1), lexicon.tags[self._tokens]
        links = self._is_inside & ~self._is_word
        joiners = lexicon.among(language.joiners)[self._tokens] & links
        articles = lexicon.among(language.articles)[self._tokens] & links
        measures = {f"{count} words": words == count for count in (1, 2, 3)}
        measures |= {
            "words": words,
            "joiners": joiners.sum(axis=1),
            "articles": articles.sum(axis=1),
            "prepositions": ((tags == Tag.PREPOSITION) & links & ~joiners).sum(axis=1),
            "links": links.sum(axis=1),
            "ends in label": ~lexicon.is_content[self._stops - 1],
        }
        for tag in (*CONTENT, Tag.NUMBER, Tag.POSSESSIVE, Tag.CONJUNCTION):
            measures[f"{tag.name.lower()}s"] = ((tags == tag) & self._is_inside).sum(axis=1)
        is_inflected = np.array(lexicon.words) != np.array(lexicon.bases)
        measures["end inflected"] = is_inflected[lexicon.word_of[self._ends]] & (words > 1)
        for column, name in enumerate(("short form", "long form")):
            measures[name] = np.bincount(self._definitions[:, column], minlength=len(words)) > 0
        return {name: values.astype(np.float32) for name, values in measures.items()}

    def _uses(self) -> Measures:
        candidates, lexicon = self._candidates, self._lexicon
        starts, stops, counts = candidates.starts, candidates.stops, candidates.counts
        measures = {"count": np.log(counts), "once": 1 / counts}
        kinds = _neighbour_kinds(lexicon)
        before, after = (
            candidates.shares(kinds[tokens], len(_NEIGHBOURS)).T for tokens in (starts - 1, stops)
        )
        for row, kind in enumerate(_NEIGHBOURS):
            if row < len(_NEIGHBOURS) - len(CONTENT):
                measures[f"after {kind}"], measures[f"before {kind}"] = before[row], after[row]
            else:
                sides = self._sides(before[row], after[row])
                measures[f"{kind} at head"], measures[f"{kind} at end"] = sides
        ends = np.where(candidates.heads == starts, stops - 1, starts)
        for name, tokens in (("head", candidates.heads), ("end", ends)):
            shares = candidates.shares(lexicon.tags[tokens], len(Tag))
            measures |= {f"{name} is {tag.name.lower()}": shares[:, tag] for tag in CONTENT}
        is_nominal = is_one_of(lexicon.tags, Tag.NOUN, Tag.NAME, Tag.ADJECTIVE)
        is_whole = ~is_nominal[starts - 1] & ~is_nominal[stops]
        is_mark = is_one_of(lexicon.tags, Tag.END, Tag.PUNCTUATION, Tag.CONJUNCTION)
        capital, named = lexicon.is_capitalised, lexicon.is_capitalised & ~lexicon.opens_sentence
        named &= ~((lexicon.tags == Tag.NOUN) & lexicon.language.capitalises_nouns)
        is_name = capital[starts] & capital[stops - 1] & (named[starts] | named[stops - 1])
        for name, flags in {
            "whole": is_whole,
            "set apart": is_mark[starts - 1] & is_mark[stops],
            "name": is_name,
            "whole name": is_name & ~named[starts - 1] & ~capital[stops],
            "half name": named[starts] & ~capital[stops - 1] | ~capital[starts] & named[stops - 1],
            "near": _is_near(lexicon, candidates.ids, starts),
        }.items():
            measures[name] = candidates.mean(flags)
            measures[f"{name} count"] = np.log1p(measures[name] * counts)
        for name, tokens in (("before", starts - 1), ("after", stops)):
            pairs = np.unique(candidates.ids * len(self._bases) + self._base_of[tokens])
            measures[f"variety {name}"] = np.log(np.bincount(pairs // len(self._bases)))
        return measures

    def _nesting(self, word_counts: Floats) -> Measures:
        """How much of its parts' uses a phrase has, and how much of its own its wholes have."""
        counts = self._candidates.counts
        size, logs = len(counts), np.log(counts)
        words = np.where(self._is_word, word_counts[self._base_of[self._tokens]], 0)
        is_phrase, total = self._is_word.sum(axis=1) > 1, np.log(self._lexicon.is_content.sum())
        chance = words.sum(axis=1) - (self._is_word.sum(axis=1) - 1) * total
        measures = {"cohesion": (logs - chance) / (self._is_word.sum(axis=1) - 1).clip(min=1)}
        measures["cohesion"] *= is_phrase
        for name, (parts, wholes) in self._parts.items():
            shares = (counts[wholes] / counts[parts]).clip(max=1)
            measures[f"share of {name}"] = _greatest(wholes, shares, size)
            measures[f"count of {name}"] = _greatest(wholes, logs[parts], size)
            measures[f"bound as {name}"] = _greatest(parts, shares, size) * (1 - 1 / counts)
            measures[f"wholes as {name}"] = np.log1p(np.bincount(parts, minlength=size))
        return measures

    @cached_property
    def _parts(self) -> dict[str, tuple[Ints, Ints]]:
        """Pairs of a part and its whole, where the whole has one more word at an end."""
        places = np.arange(LONGEST)
        second = np.where(self._is_word & (places > 0), places, LONGEST).min(axis=1)
        is_earlier = self._is_word & (self._tokens < self._stops[:, None] - 1)
        last_but_one = np.where(is_earlier, places, -1).max(axis=1)
        at, starts, stops = self._candidates.at, self._starts, self._stops
        front, back = (
            at(starts, starts + last_but_one + 1),
            at(np.minimum(starts + second, stops), stops),
        )
        return {
            name: (parts[parts >= 0], np.flatnonzero(parts >= 0))
            for name, parts in zip(("head part", "end part"), self._sides(front, back), strict=True)
        }

    def _sides(self, left: np.ndarray, right: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """What lies on the head's side, and on the other, so that French reads like English."""
        return (left, right) if self._lexicon.language.head_first else (right, left)

    def _pooled(self, name: str, values: Floats) -> Measures:
        is_word = self._is_word
        return {
            f"least {name}": values.min(axis=1, where=is_word, initial=np.inf),
            f"most {name}": values.max(axis=1, where=is_word, initial=-np.inf),
            f"mean {name}": values.mean(axis=1, where=is_word),
        }


def _word_measures(lexicon: Lexicon, bases: list[str], base_of: Ints) -> Measures:
    """An entry for each base."""
    language, sentences, tags = lexicon.language, lexicon.sentences, lexicon.tags
    counts = np.bincount(base_of)
    base_of_word = factorize(lexicon.bases)[1]
    in_general = np.array([general_frequency(word, language.code) for word in lexicon.words])
    general = np.bincount(base_of_word, in_general)
    shares = counts / len(base_of)
    keyness = np.log(shares / general)

    def share(flags: np.ndarray) -> Floats:
        return np.bincount(base_of, flags) / counts

    inside = lexicon.is_content & ~lexicon.opens_sentence
    named = lexicon.is_capitalised & ~((tags == Tag.NOUN) & language.capitalises_nouns)
    is_upper = sentences.spellings_where(lambda word: word[1:] != word[1:].lower())[sentences.forms]
    order = np.argsort(base_of, kind="stable")
    near = np.bincount(base_of[order], _is_near(lexicon, base_of[order], order)) / counts
    stems = factorize(base[:_STEM] for base in bases)[1]
    lemmas = [dictionary_lemma(base, language.code) for base in bases]
    sentence_of = sentences.sentence_of_token
    lengths = np.bincount(sentence_of)

    def in_sentences(values: np.ndarray) -> Floats:
        return share(
            (np.bincount(sentence_of, values)[sentence_of] - values) / lengths[sentence_of]
        )

    topical = np.where(counts > 2, keyness.clip(0, 6), 0)[base_of] * lexicon.is_content
    measures = {
        "general": np.log(general),
        "unknown": in_general[np.unique(base_of_word, return_index=True)[1]] <= RARE,
        "keyness": keyness,
        "count": np.log(counts),
        "letters": np.log([max(len(base), 1) for base in bases]),
        "in dictionary": np.array([lemma is not None for lemma in lemmas]),
        "digit": np.array([not base.isalpha() and any(map(str.isdigit, base)) for base in bases]),
        "hyphen": np.array(["-" in base for base in bases]),
        "generic": np.array([base in language.generic_nouns for base in bases]),
        "empty": np.array([base in language.empty_modifiers for base in bases]),
        "capital": (np.bincount(base_of, named & inside) + 0.1 * share(named))
        / (np.bincount(base_of, inside) + 0.2),
        "inner capital": share(is_upper),
        "near": near + np.expm1(-_NEAR * shares),
        "after article": share(np.roll(lexicon.among(language.articles), 1)),
        "before joiner": share(np.roll(lexicon.among(language.joiners), -1)),
        "family": np.log(np.bincount(stems, shares) / np.bincount(stems, general))[stems],
        "family count": np.log(np.bincount(stems, counts))[stems],
        "part": _compounding(bases, np.where(counts > 2, keyness.clip(min=0), 0)),
        "topic": in_sentences(topical),
        "prose": in_sentences(
            ~lexicon.is_content & ~is_one_of(tags, Tag.PUNCTUATION, Tag.NUMBER, Tag.END)
        ),
    }
    return measures | {tag.name.lower(): share(tags == tag) for tag in CONTENT[:4]}


def _compounding(bases: list[str], keyness: Floats) -> Floats:
    """The keyness of the most telling word that each word begins or ends with."""
    known = Counter({base: key for base, key in zip(bases, keyness.tolist(), strict=True) if key})
    get = known.get
    return np.array(
        [
            max(
                (
                    max(get(base[:size], 0), get(base[-size:], 0))
                    for size in range(_SHORTEST_PART, len(base) - 2)
                ),
                default=0,
            )
            for base in bases
        ],
        float,
    )


def _neighbour_kinds(lexicon: Lexicon) -> Ints:
    """Each token's position in `_NEIGHBOURS`."""
    tags, language = lexicon.tags, lexicon.language
    tests = {
        **{tag.name.lower(): tags == tag for tag in CONTENT},
        "break": (tags == Tag.END) | lexicon.among(frozenset(".,;:?!")),
        "mark": tags == Tag.PUNCTUATION,
        "joiner": lexicon.among(language.joiners),
        "article": lexicon.among(language.articles) | (tags == Tag.DETERMINER),
        "preposition": tags == Tag.PREPOSITION,
        "conjunction": tags == Tag.CONJUNCTION,
        "number": tags == Tag.NUMBER,
    }
    kinds = list(map(_NEIGHBOURS.index, tests))
    return np.select(list(tests.values()), kinds, _NEIGHBOURS.index("function"))


def _is_near(lexicon: Lexicon, ids: Ints, tokens: Ints) -> np.ndarray:
    """Which uses soon follow another of the same, in one document. They are sorted by both."""
    documents = lexicon.sentences.document_of[lexicon.sentences.sentence_of_token[tokens]]
    is_same = (np.diff(ids, prepend=-1) == 0) & (np.diff(documents, prepend=-1) == 0)
    return is_same & (np.diff(tokens, prepend=0) < _NEAR)


def _greatest(groups: Ints, values: Floats, size: int) -> Floats:
    greatest = np.zeros(size)
    np.maximum.at(greatest, groups, values)
    return greatest
