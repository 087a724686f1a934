"""Whether confidence and guesses are as sure as they are right. No label is used. 3 minutes.

It also fits the weights in sortal/categories/consensus/confidence.py, and prints them.
"""

from dataclasses import replace

import numpy as np
from sklearn.linear_model import LogisticRegression

from benchmarks.common import mean_and_spread, parser, report
from benchmarks.stimuli import CORPUS_OF, GOLD_CATEGORIES, evidence_for, gold_of, part_of, spool_of
from sortal.categories.consensus.confidence import Halves
from sortal.categories.consensus.embedding import pools_of
from sortal.categories.consensus.ensemble import Ensemble
from sortal.categories.consensus.predictor import neighbour_predictor
from sortal.categories.consensus.views import gather_views
from sortal.categories.prediction import probabilities_of, text_scores
from sortal.evaluation.prediction import known_contexts
from sortal.evidence.vocabulary import positions_in
from sortal.settings import LearnSettings
from sortal.terms.discovery import discover

UNLABELLED = ("corpora/medquad.jsonl.xz", "corpora/state-of-the-union.jsonl.xz")
UNLABELLED_CATEGORIES, MOST_TERMS, TESTS = 30, 1500, 3000


def mean_gap(probabilities, outcomes):
    """Between the mean probability and the rate, in ten bins, each weighed by its size."""
    bins = np.minimum(10 * probabilities, 9).astype(int)
    return np.abs(np.bincount(bins, probabilities - outcomes)).sum() / len(bins)


def keeps_fellows(ours, theirs):
    together = np.zeros((ours.max() + 1, theirs.max() + 1))
    np.add.at(together, (ours, theirs), 1)
    return 2 * (together[ours, theirs] - 1) >= np.maximum(together.sum(axis=1)[ours] - 1, 1)


def learnt(pools, n_categories, seed):
    """Each term's category, confidence, and the signs behind that."""
    whole = Ensemble.of(pools[0].vectors(), pools[0].reliability, n_categories, seed)
    categories = whole.categories(n_categories, seed)
    halves = Halves.of(pools[1:], categories.max() + 1, seed)
    return categories, halves.confidence(whole, categories), halves.signs(whole, categories)


def against_each_other(sides, pools, n_categories, seed):
    """The confidence, signs and outcome of each term that both sides mention, on each side."""
    shared = sorted(set(sides[0].terms) & set(sides[1].terms))
    first, second = (
        [column[positions_in(side.terms, shared)] for column in learnt(own, n_categories, seed)]
        for side, own in zip(sides, pools, strict=True)
    )
    kept = np.append(keeps_fellows(first[0], second[0]), keeps_fellows(second[0], first[0]))
    return np.append(first[1], second[1]), np.vstack([first[2], second[2]]), kept


def guess_gaps(known, vectors, unseen, rng):
    """With the calibration, and without."""
    places = known.places[known.sample.sentence_of_mention]
    predictor = neighbour_predictor(*known.whole_sentences(), places, vectors)
    stimuli = unseen.whole_sentences()[0]
    truth = positions_in(known.terms, unseen.terms)[stimuli.term_of_stimulus]
    texts = known_contexts(predictor, stimuli)
    rows = rng.permutation(np.flatnonzero((truth >= 0) & (texts.lengths > 0)))[:TESTS]
    for own in predictor, replace(predictor, calibration=None):
        found = probabilities_of(text_scores(own, texts.take(rows)))
        yield mean_gap(found.max(axis=1), found.argmax(axis=1) == truth[rows])


def measure(name, evidence, n_categories, seeds):
    figures, examples = {}, []
    for seed in range(seeds):
        rng = np.random.default_rng(seed)
        side = rng.permutation(len(evidence.sample.sentences.sources)) % 2
        sides = [part_of(evidence, side == each) for each in (0, 1)]
        pools = [pools_of(gather_views(own, LearnSettings(seed=seed))) for own in sides]
        for how, number in ("K given", n_categories), ("own K", None):
            confidence, signs, kept = against_each_other(sides, pools, number, seed)
            figures.setdefault(f"confidence's gap, {how}", []).append(mean_gap(confidence, kept))
            examples.append((signs, kept))
        gaps = guess_gaps(sides[0], pools[0][0].vectors(), sides[1], rng)
        for what, gap in zip(("guess's gap", "uncalibrated"), gaps, strict=True):
            figures.setdefault(what, []).append(gap)
    for what, values in figures.items():
        report(f"{name}: {what}", mean_and_spread(values))
    return examples


def report_weights(examples):
    """Each split counts alike, however many terms it has."""
    signs, kept = map(np.concatenate, zip(*examples, strict=True))
    weights = np.concatenate([np.full(len(own), 500 / len(own)) for _, own in examples])
    fitted = LogisticRegression(C=100).fit(signs, kept, weights)
    report("Intercept and weights", str(np.append(fitted.intercept_, fitted.coef_).round(2)))


def main():
    options = parser(__doc__)
    options.add_argument("--seeds", type=int, default=3)
    arguments, examples = options.parse_args(), []
    for name in "fountain-lapata", "child-probes":
        with spool_of(arguments.data / CORPUS_OF[name]) as spool:
            evidence = evidence_for(spool, list(gold_of(arguments.data, name)))
        examples += measure(name, evidence, GOLD_CATEGORIES[name], arguments.seeds)
    for corpus in UNLABELLED:
        with spool_of(arguments.data / corpus) as spool:
            evidence = evidence_for(
                spool, [term.name for term in discover(spool, "en", None)][:MOST_TERMS]
            )
        examples += measure(corpus, evidence, UNLABELLED_CATEGORIES, arguments.seeds)
    report_weights(examples)


if __name__ == "__main__":
    main()
