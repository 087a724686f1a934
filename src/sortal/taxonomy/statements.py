"""What the text says that things are: "birds such as the owl", "the owl is a bird"."""

import re
from dataclasses import dataclass

import numpy as np

from sortal.evidence.arrays import Bools, Ints, Ragged
from sortal.evidence.mentions import MentionSample
from sortal.evidence.tags import Tag, is_one_of
from sortal.evidence.vocabulary import encode, keep_used
from sortal.languages import language_named
from sortal.languages.english import ENGLISH
from sortal.languages.language import KindCues
from sortal.text.lists import PATTERNS, Broader, broader_nouns, noun_lists
from sortal.text.phrases import NOMINAL, Phrases, skip

_PLURAL = re.compile(r"(?:[^siu]s|men|eria)$")
_SUCH_AS, _AND_OTHER, _IS_A = map(PATTERNS.index, ("such as", "and other", "is a"))


@dataclass(frozen=True, eq=False)
class Statements:
    """A row for each time that a noun or term is said to be a kind of another."""

    names: list[str]
    narrower: Ints
    broader: Ints
    patterns: Ints  # positions in `PATTERNS`
    sentences: Ints  # rows of the sample's sentences
    is_plain: Bools  # whether the sentence can hardly be read in another way

    def plain(self) -> "Statements":
        """One link needs plain statements. In a whole category's votes, the misreadings cancel."""
        columns = (self.narrower, self.broader, self.patterns, self.sentences)
        narrower, broader, patterns, sentences = (column[self.is_plain] for column in columns)
        return Statements(
            self.names, narrower, broader, patterns, sentences, self.is_plain[self.is_plain]
        )

    def kinds(self) -> dict[str, dict[str, int]]:
        """For each name, what it is called and how often."""
        pairs, counts = np.unique([self.narrower, self.broader], axis=1, return_counts=True)
        kinds: dict[str, dict[str, int]] = {}
        for narrower, broader, count in zip(*pairs.tolist(), counts.tolist(), strict=True):
            kinds.setdefault(self.names[narrower], {})[self.names[broader]] = count
        return kinds


def statements_in(sample: MentionSample, language: str) -> Statements:
    phrases = Phrases.of(sample.sentences, sample.mentions, sample.terms)
    lists = noun_lists(phrases)
    if cues := language_named(language).kind_cues:
        found = _by_cues(phrases, lists, cues)
        is_plain = ~np.isin(found.broader, _listed(lists))
    else:
        found = broader_nouns(phrases, lists)
        found = _keep(found, _names_a_kind(phrases, found))
        is_plain = _is_clear_narrower(phrases, found) & _is_clear_broader(phrases, lists, found)
    differ = phrases.name_of[found.narrower] != phrases.name_of[found.broader]
    found = _keep(found, differ)
    used, positions = keep_used(phrases.names, phrases.name_of[np.append(*found[:2])])
    names, order = encode(used)
    narrower, broader = np.split(order[positions], 2)
    rows = sample.sentences.sentence_of_token[found.narrower]
    return Statements(names, narrower, broader, found.patterns, rows, is_plain[differ])


def _keep(found: Broader, keep: Bools) -> Broader:
    return Broader(*(column[keep] for column in found))


def _names_a_kind(phrases: Phrases, found: Broader) -> Bools:
    """Not "it is right", "it is a sign of spring", or "signs of diabetes, such as thirst"."""
    has, heads = phrases.sentences.has_lemma, found.broader
    before = phrases.before_phrase(heads)
    is_counted = has({"a", "an"})[before + 1] | has({"of"})[before] | _is_plural(phrases, heads)
    is_relation = (heads > found.narrower) & has({"of", "'s", "'", "-"})[heads + 1]
    is_relation |= (heads < found.narrower) & _follows_noun(phrases, before)
    return ~is_relation & (is_counted | (found.patterns != _IS_A))


def _is_clear_narrower(phrases: Phrases, found: Broader) -> Bools:
    """Not the end of a longer phrase, nor the plum of "the stone of a plum is a seed"."""
    tags, has, heads = phrases.tags, phrases.sentences.has_lemma, found.narrower
    start = heads.copy()
    while (inside := phrases.inside_term[start - 1]).any():
        start -= inside
    is_part = (
        is_one_of(tags[start - 1], *NOMINAL, Tag.ADJECTIVE) | has({"of", "'s", "'", "-"})[heads + 1]
    )
    before = phrases.before_phrase(heads)
    is_subject = is_one_of(tags[before], Tag.END, Tag.OTHER) | has({"that", "-"})[before]
    unclear = (found.patterns == _IS_A) & ~is_subject
    unclear |= (found.patterns == _AND_OTHER) & _follows_noun(phrases, before)
    return ~(is_part | unclear)


def _is_clear_broader(phrases: Phrases, lists: Ragged, found: Broader) -> Bools:
    """Not the skin of "it harms the skin, such as acid", nor one noun of several."""
    heads = found.broader
    unclear = (heads < found.narrower) & ~_is_plural(phrases, heads)
    unclear |= np.isin(heads, _listed(lists)) & (found.patterns != _AND_OTHER)
    return ~unclear


def _follows_noun(phrases: Phrases, positions: Ints) -> Bools:
    """Whether there is a preposition after a noun, other than the "of" of "kinds of"."""
    tags, is_generic = phrases.tags, phrases.sentences.has_lemma(ENGLISH.kind_nouns)
    after_noun = is_one_of(tags[positions - 1], *NOMINAL) & ~is_generic[positions - 1]
    return (tags[positions] == Tag.PREPOSITION) & after_noun


def _listed(lists: Ragged) -> Ints:
    return lists.values[lists.lengths[lists.row_of_value()] > 1]


def _is_plural(phrases: Phrases, nouns: Ints) -> Bools:
    sentences = phrases.sentences
    return sentences.spellings_where(lambda word: bool(_PLURAL.search(word)))[
        sentences.forms[nouns]
    ]


def _by_cues(phrases: Phrases, lists: Ragged, cues: KindCues) -> Broader:
    """The same patterns for a language whose function words have no classes."""
    tags, sentences = phrases.tags, phrases.sentences
    such_as, other, copula, indefinite = (
        sentences.spellings_where(words.__contains__)[sentences.forms] for words in cues
    )
    first, last = lists.values[lists.offsets[:-1]], lists.values[lists.offsets[1:] - 1]
    before = phrases.before_phrase(first)
    cue = before - ((tags[before] == Tag.OTHER) & ~such_as[before])
    is_plural = (tags == Tag.NOUN) & (sentences.forms != sentences.lemmas)
    after = (last + 2) % len(tags)
    is_subject = tags[skip(tags, before, -1, Tag.OTHER)] == Tag.END
    is_subject &= tags[before - 1] != Tag.OTHER
    defined = phrases.head_from(after + indefinite[after])
    defines = is_subject & copula[last + 1] & (indefinite[after] | is_plural[defined])
    and_other = (tags[last + 1] == Tag.CONJUNCTION) & other[after]
    candidates = np.full((len(PATTERNS), len(lists)), -1)
    candidates[_SUCH_AS] = np.where(such_as[cue] & is_plural[cue - 1], cue - 1, -1)
    candidates[_AND_OTHER] = np.where(and_other, phrases.head_from(after + and_other), -1)
    candidates[_IS_A] = np.where(defines, defined, -1)
    for_items = candidates[:, lists.row_of_value()]
    patterns, items = np.nonzero(for_items >= 0)
    return Broader(lists.values[items], for_items[patterns, items], patterns)
