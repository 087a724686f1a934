"""What the ranker knows of each candidate. No measure names a word or a language.

A phrase has its head at one end, and "the end" is the other, so that French reads like English.
"""

import numpy as np

from sortal.evidence.arrays import Bools, Floats, Ints, offsets_of
from sortal.evidence.tags import Tag, is_one_of
from sortal.terms.candidates import LONGEST, Candidates
from sortal.terms.lexicon import CONTENT, Lexicon
from sortal.terms.word_measures import Measures, is_near, word_measures

# Of these, a phrase has also the least, the most and the mean of its words'.
_POOLED = ("general", "keyness", "count", "capital", "near", "family", "part", "topic")
_CLAUSE, _PASSAGE = 12, 150  # tokens each side
_FUNCTIONS = ("break", "mark", "joiner", "article", "preposition", "conjunction", "number", "other")


def measures_of(candidates: Candidates, definitions: Ints) -> Measures:
    lexicon, phrases = candidates.lexicon, _Phrases(candidates)
    measures = phrases.shape() | _neighbours(candidates) | _uses(candidates)
    words = word_measures(lexicon)
    measures |= _surroundings(candidates, words)
    heads, ends = lexicon.base_of[phrases.heads], lexicon.base_of[phrases.ends]
    for name, values in words.items():
        measures[f"head {name}"], measures[f"end {name}"] = values[heads], values[ends]
    bases, sizes = lexicon.base_of[phrases.tokens[phrases.is_word]], phrases.is_word.sum(axis=1)
    firsts = offsets_of(sizes)[:-1]
    for name in _POOLED:
        values = words[name][bases]
        measures[f"least {name}"] = np.minimum.reduceat(values, firsts)
        measures[f"most {name}"] = np.maximum.reduceat(values, firsts)
        measures[f"mean {name}"] = np.add.reduceat(values, firsts) / sizes
    for name, defined in zip(("short form", "long form"), definitions.T, strict=True):
        measures[name] = np.bincount(defined, minlength=len(candidates)) > 0
    return measures | phrases.nesting()


class _Phrases:
    """The tokens of each candidate in its commonest form: a row for each, padded with its last."""

    def __init__(self, candidates: Candidates) -> None:
        self._candidates, self._lexicon, uses = candidates, candidates.lexicon, candidates.typical
        self._starts, self._stops = candidates.starts[uses], candidates.stops[uses]
        self.heads, self.ends = candidates.heads[uses], _ends(candidates)[uses]
        tokens = self._starts[:, None] + np.arange(LONGEST)
        self.tokens = np.minimum(tokens, self._stops[:, None] - 1)
        self._is_inside = tokens < self._stops[:, None]
        self.is_word = self._is_inside & self._lexicon.is_content[self.tokens]

    def shape(self) -> Measures:
        lexicon = self._lexicon
        words, tags = self.is_word.sum(axis=1), lexicon.tags[self.tokens]
        links = self._is_inside & ~self.is_word
        joiners = lexicon.is_joiner[self.tokens] & links
        is_inflected = np.array(list(map(str.__ne__, lexicon.words, lexicon.bases)))
        measures: Measures = {f"{count} words": words == count for count in (1, 2, 3)}
        measures |= {
            "words": words,
            "links": links.sum(axis=1),
            "joiners": joiners.sum(axis=1),
            "articles": (lexicon.is_article[self.tokens] & links).sum(axis=1),
            "prepositions": ((tags == Tag.PREPOSITION) & links & ~joiners).sum(axis=1),
            "ends in label": ~lexicon.is_content[self._stops - 1],
            "end inflected": is_inflected[lexicon.word_of[self.ends]] & (words > 1),
        }
        for tag in (*CONTENT, Tag.NUMBER, Tag.POSSESSIVE, Tag.CONJUNCTION):
            measures[f"{tag.name.lower()}s"] = ((tags == tag) & self._is_inside).sum(axis=1)
        return measures

    def nesting(self) -> Measures:
        """How much of its parts' uses a phrase has, and how much of its own its wholes have."""
        lexicon, counts = self._lexicon, self._candidates.counts
        total, words = max(lexicon.is_content.sum(), 1), self.is_word.sum(axis=1)
        shares = np.log(lexicon.base_counts / total)[lexicon.base_of[self.tokens]]
        above_chance = np.log(counts / total) - shares.sum(axis=1, where=self.is_word)
        measures = {"cohesion": above_chance * (words > 1) / (words - 1).clip(min=1)}

        def greatest(ids: Ints, values: Floats) -> Floats:
            found = np.zeros(len(counts))
            np.maximum.at(found, ids, values)
            return found

        for name, part_of in zip(("head part", "end part"), self._parts(), strict=True):
            wholes = np.flatnonzero(part_of >= 0)
            parts = part_of[wholes]
            shares = (counts[wholes] / counts[parts]).clip(max=1)
            measures |= {
                f"share of {name}": greatest(wholes, shares),
                f"count of {name}": greatest(wholes, np.log1p(counts[parts])),
                f"bound as {name}": greatest(parts, shares) * (1 - 1 / counts),
                f"wholes as {name}": np.log1p(np.bincount(parts, minlength=len(counts))),
            }
        return measures

    def _parts(self) -> tuple[Ints, Ints]:
        """The candidate that is left when a word is taken from the end, and from the head."""
        places, starts, stops = np.arange(LONGEST), self._starts, self._stops
        second = np.where(self.is_word & (places > 0), places, LONGEST).min(axis=1)
        is_earlier = self.is_word & (self.tokens < stops[:, None] - 1)
        last_but_one = np.where(is_earlier, places, -1).max(axis=1)
        front = self._candidates.at(starts, starts + last_but_one + 1)
        back = self._candidates.at(np.minimum(starts + second, stops), stops)
        return (front, back) if self._lexicon.language.head_first else (back, front)


def _neighbours(candidates: Candidates) -> Measures:
    """What stands before and after each candidate's uses."""
    lexicon, size = candidates.lexicon, len(_FUNCTIONS) + len(CONTENT)
    kinds, sides = _kinds(lexicon), (candidates.starts - 1, candidates.stops)
    before, after = (candidates.shares(kinds[tokens], size).T for tokens in sides)
    at_head, at_end = (before, after) if lexicon.language.head_first else (after, before)
    measures = {}
    for row, tag in enumerate(CONTENT):
        measures[f"{tag.name.lower()} at head"] = at_head[row]
        measures[f"{tag.name.lower()} at end"] = at_end[row]
    for row, kind in enumerate(_FUNCTIONS, len(CONTENT)):
        measures[f"after {kind}"], measures[f"before {kind}"] = before[row], after[row]
    for name, bases in zip(("variety before", "variety after"), candidates.beside, strict=True):
        measures[name] = np.log1p(candidates.distinct(bases))
    return measures


def _surroundings(candidates: Candidates, words: Measures) -> Measures:
    """A rare word is likelier a term in learned prose than in a formula or a list of references."""
    lexicon, starts, stops = candidates.lexicon, candidates.starts, candidates.stops

    def around(flags: Bools, reach: int) -> Floats:
        # A byte holds the count in any reach, so the running sums may overflow.
        sums = np.cumsum(np.pad(flags, (reach + 1, reach)), dtype=np.uint8)
        ahead = sums[reach:] - sums[:-reach]
        found = np.add(ahead[starts], ahead[reach:][stops], dtype=np.int16)
        return 5 * candidates.mean(found) / reach  # in ten tokens

    is_odd = (words["short"] > 0) | (words["unknown"] > words["in dictionary"])
    is_learned = (words["learned"] * words["in dictionary"] > 0)[lexicon.base_of]
    return {
        "odd words around": around(is_odd[lexicon.base_of] & lexicon.is_content, _CLAUSE),
        "function words around": around(lexicon.is_function, _CLAUSE),
        "numbers around": around(lexicon.tags == Tag.NUMBER, _CLAUSE),
        "capitals around": around(lexicon.is_capitalised, _CLAUSE),
        "learned words around": around(is_learned, _CLAUSE),
        "learned words in passage": around(is_learned, _PASSAGE),
    }


def _kinds(lexicon: Lexicon) -> Ints:
    """Each token's position among the content classes and then `_FUNCTIONS`."""
    tags = lexicon.tags
    tests = [
        *(tags == tag for tag in CONTENT),
        (tags == Tag.END) | lexicon.among(".,;:?!"),
        tags == Tag.PUNCTUATION,
        lexicon.is_joiner,
        lexicon.is_article | (tags == Tag.DETERMINER),
        *(tags == tag for tag in (Tag.PREPOSITION, Tag.CONJUNCTION, Tag.NUMBER)),
    ]
    return np.select(tests, list(np.arange(len(tests), dtype=np.uint8)), np.uint8(len(tests)))


def _uses(candidates: Candidates) -> Measures:
    """How often each is used, in which classes, and whether on its own or as a name."""
    lexicon, starts, stops = candidates.lexicon, candidates.starts, candidates.stops
    tags, counts = lexicon.tags, candidates.counts
    measures = {"count": np.log1p(counts), "once": 1 / counts}
    end_tags = candidates.shares(tags[_ends(candidates)], len(Tag))
    for name, shares in (("head", candidates.head_tags), ("end", end_tags)):
        measures |= {f"{name} is {tag.name.lower()}": shares[:, tag] for tag in CONTENT}
    is_nominal = is_one_of(tags, Tag.NOUN, Tag.NAME, Tag.ADJECTIVE)
    is_mark = is_one_of(tags, Tag.END, Tag.PUNCTUATION, Tag.CONJUNCTION)
    capital = lexicon.is_capitalised
    named = capital & ~lexicon.opens_sentence
    before, last = starts - 1, stops - 1
    opens_capital, opens_named, ends_capital, ends_named = (
        flags[tokens] for tokens in (starts, last) for flags in (capital, named)
    )
    is_name = opens_capital & ends_capital & (opens_named | ends_named)
    manners: dict[str, Bools] = {
        "whole": ~is_nominal[before] & ~is_nominal[stops],
        "set apart": is_mark[before] & is_mark[stops],
        "name": is_name,
        "whole name": is_name & ~named[before] & ~capital[stops],
        "half name": opens_named & ~ends_capital | ~opens_capital & ends_named,
        "near": is_near(lexicon, candidates.ids, starts),
    }
    for name, flags in manners.items():
        measures[name] = candidates.mean(flags)
        measures[f"{name} count"] = np.log1p(measures[name] * counts)
    return measures


def _ends(candidates: Candidates) -> Ints:
    return np.where(candidates.heads == candidates.starts, candidates.stops - 1, candidates.starts)
