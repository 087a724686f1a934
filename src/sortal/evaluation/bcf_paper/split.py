"""The paper's stimuli, split by sentence into training, development and test sets."""

from dataclasses import dataclass, replace

import numpy as np

from sortal.errors import InputError
from sortal.evidence.arrays import Ints
from sortal.evidence.mentions import MentionSample
from sortal.evidence.stimuli import Stimuli
from sortal.evidence.text import TextEvidence
from sortal.evidence.vocabulary import keep_used, positions_in
from sortal.settings import TextSettings
from sortal.text.contexts import stimuli_of
from sortal.text.pairs import count_pairs, links_by_pattern
from sortal.text.phrases import Phrases
from sortal.wording import counted

# Whether the term's repeats stay in a test context. A spreadsheet would take the paper's name for
# the second condition, "-tgt", for a formula.
CONDITIONS = {"full": True, "no-tgt": False}
_SHARES = (0.6, 0.2, 0.2)
_TESTS = 2000


@dataclass(frozen=True, eq=False)
class Split:
    """The held-out stimuli are by condition, and have the terms that training mentions."""

    training: TextEvidence
    development: dict[str, Stimuli]
    test: dict[str, Stimuli]
    size: int  # of the whole sample


def split_sample(sample: MentionSample, settings: TextSettings, stimuli: int, seed: int) -> Split:
    """Cut the sample down to about `stimuli` mentions, and deal out its sentences."""
    sample = sample.thinned(_most_a_term(sample, stimuli), seed)
    rng = np.random.default_rng(seed)
    part_of = rng.choice(3, len(sample.sentences), p=_SHARES)[sample.sentence_of_mention]
    training = sample.take(part_of == 0)
    terms, _ = keep_used(sample.terms, training.mentions.term_ids)
    development, test = (
        _held_out(sample, np.flatnonzero(part_of == part), terms, settings, rng) for part in (1, 2)
    )
    return Split(_evidence(training, settings), development, test, len(part_of))


def _most_a_term(sample: MentionSample, stimuli: int) -> int:
    """The lowest cap on a term's mentions that leaves as many as are wanted, or all."""
    terms_with = np.bincount(np.bincount(sample.mentions.term_ids), minlength=1)
    totals = np.cumsum(terms_with.sum() - np.cumsum(terms_with))
    return int(np.searchsorted(totals, stimuli)) + 1


def _evidence(sample: MentionSample, settings: TextSettings) -> TextEvidence:
    """The pairs are counted anew, since those of the whole corpus have seen the test sentences."""
    phrases = Phrases.of(sample.sentences, sample.mentions, sample.terms)
    pairs = count_pairs(phrases, links_by_pattern(phrases), settings.language)
    counts = np.bincount(sample.mentions.term_ids, minlength=len(sample.terms))
    return TextEvidence(sample, counts, pairs)


def _held_out(
    sample: MentionSample,
    rows: Ints,
    terms: list[str],
    settings: TextSettings,
    rng: np.random.Generator,
) -> dict[str, Stimuli]:
    """The same stimuli under each condition: those of a known term with a word besides it."""
    term_ids = positions_in(terms, sample.terms)[sample.mentions.term_ids]
    cut = {
        condition: stimuli_of(
            sample, replace(settings.contexts, keep_repeats=repeats), settings.language
        )
        for condition, repeats in CONDITIONS.items()
    }
    usable = rows[(term_ids[rows] >= 0) & (cut["no-tgt"].contexts.lengths[rows] > 0)]
    if len(usable) < 2:
        raise InputError(
            "The sample is too small to hold out test sentences: it has "
            f"{counted(len(sample.mentions), 'mention')} of the gold terms. The corpus, and "
            "--stimuli, should give about 20 for each term."
        )
    chosen = rng.permutation(usable)[:_TESTS]
    return {
        condition: replace(stimuli, terms=terms, term_of_stimulus=term_ids).take(chosen)
        for condition, stimuli in cut.items()
    }
