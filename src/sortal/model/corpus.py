"""The parts that say what text was read, and that keep its evidence for later updates."""

from bisect import bisect_left
from dataclasses import dataclass, field
from typing import Annotated

from sortal.evidence.arrays import Axes, Hashes, Ints
from sortal.evidence.term import Term
from sortal.evidence.text import TextEvidence
from sortal.evidence.vectors import TermVectors
from sortal.model.categories import FeatureTypes
from sortal.model.parts import Part
from sortal.settings import LearnSettings

_NOT_FROM_TEXT = "This model was learnt from a table, not from text."


@dataclass(frozen=True, eq=False)
class Reading(Part):
    """What was read, what was dropped, and with which settings."""

    NAME = "reading"
    ABSENT = _NOT_FROM_TEXT

    settings: LearnSettings
    documents: int
    sentences: int  # that counted
    words: int
    duplicates: int
    skipped: list[tuple[str, str]] = field(default_factory=list)  # a file, and why
    discovered: bool = False  # whether the terms were found in the text, and not listed
    templates: int = 0  # sentences that were dropped because they differ only in a slot
    template_examples: list[tuple[str, int]] = field(default_factory=list)  # and how many like it

    def check(self) -> None:
        if self.sentences < 1 or min(self.duplicates, self.templates) < 0:
            raise ValueError("the counts of what was read are impossible")


@dataclass(frozen=True, eq=False)
class Corpus(Part):
    """The evidence. It holds sentences of the corpus, and the hash of every sentence seen."""

    NAME = "corpus"
    ABSENT = _NOT_FROM_TEXT

    variants: Annotated[list[tuple[str, ...]], Axes("listed_terms")]
    evidence: TextEvidence
    seen: Annotated[Hashes, Axes("seen")]
    # Of each sentence with its place, so that reading a file again adds to no term's frequency
    seen_places: Annotated[Hashes | None, Axes("seen_places")] = None
    vectors: TermVectors | None = None  # from `--vectors`

    @property
    def terms(self) -> list[Term]:
        return list(map(Term, self.evidence.sample.terms, self.variants))


@dataclass(frozen=True, eq=False)
class WordForms(Part):
    """Sorted forms in lower case, with their commonest lemmas, so that no tagger is needed."""

    NAME = "word_forms"
    ABSENT = _NOT_FROM_TEXT

    forms: Annotated[list[str], Axes("forms")]
    lemmas: Annotated[list[str], Axes("forms")]

    def lemma_of(self, form: str) -> str:
        word = form.lower()
        place = bisect_left(self.forms, word)
        return self.lemmas[place] if self.forms[place : place + 1] == [word] else word


@dataclass(frozen=True, eq=False)
class MentionTypes(Part):
    """The chain's last state: the feature type of each mention in the evidence."""

    NAME = "mention_types"
    ABSENT = FeatureTypes.ABSENT

    types: Annotated[Ints, Axes("mentions", into="feature_types")]
