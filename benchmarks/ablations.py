"""What each view and the main constants of the default method buy, and how firmly it holds.

3 minutes.
"""

from dataclasses import replace
from itertools import pairwise
from unittest.mock import patch

import numpy as np
from sklearn.metrics import adjusted_mutual_info_score

from benchmarks.common import mean_and_spread, parser, report
from benchmarks.stimuli import (
    DEFAULTS,
    FEW_MENTIONS,
    GOLD_CATEGORIES,
    evidence_for,
    labelled_evidence,
    with_few_mentions,
)
from sortal.categories.alignment import best_matches, overlaps
from sortal.categories.consensus import embedding
from sortal.categories.consensus.ensemble import Ensemble
from sortal.categories.consensus.views import gather_views
from sortal.evidence.mentions import MentionSample
from sortal.pipeline.reading import spooled
from sortal.readers.options import DEFAULT_OPTIONS

FRAME, FRAMED = "my {} is right there", 15
CHANGES = {
    "equal weights": ("_correlation", lambda first, second: 1.0),
    "an equal say for rare terms": ("_HALF_RELIABLE", 1e-6),
    "no leaning on heads": ("FEWEST_MENTIONS", 0),
    "32 dimensions": ("_DIMENSIONS", 32),
}


def categories_of(views, n_categories, seeds, without=None):
    pool = embedding.pools_of(views)[0]
    pool = replace(pool, views={name: view for name, view in pool.views.items() if name != without})
    vectors = pool.vectors()
    for seed in seeds:
        yield Ensemble.of(vectors, pool.reliability, n_categories, seed).categories(
            n_categories, seed
        )


def ablate(name, evidence, truth, n_categories, seeds):
    views = gather_views(evidence, DEFAULTS)

    def show(what, views, without=None):
        found = categories_of(views, n_categories, range(seeds), without)
        report(
            f"{name}, {what}",
            mean_and_spread([adjusted_mutual_info_score(truth, f) for f in found]),
        )

    show("as it is", views)
    for view in views.whole.by_name:
        show(f"without {view}", views, view)
    for what, change in CHANGES.items():
        with patch.object(embedding, *change):
            show(what, views)
    sample = replace(
        evidence.sample, sentences=replace(evidence.sample.sentences, surroundings=None)
    )
    show("without neighbouring sentences", gather_views(replace(evidence, sample=sample), DEFAULTS))
    return views


def share_moved(before, after):
    return np.mean(best_matches(overlaps(before, after))[after] != before)


def add_frame(name, evidence, views, seeds):
    """The share of the terms that change category when a few sentences of one frame are added."""
    terms, moved = evidence.terms, []
    plain = list(categories_of(views, GOLD_CATEGORIES[name], range(seeds)))
    for seed, before in enumerate(plain):
        chosen = np.random.default_rng(seed).choice(terms, FRAMED, replace=False)
        text = "\n".join(map(FRAME.format, chosen))
        with spooled(None, [text], DEFAULT_OPTIONS, DEFAULTS, None) as (spool, _):
            added = evidence_for(spool, terms).sample.of_terms(terms)
        sample = MentionSample.join([evidence.sample, added]).thinned(DEFAULTS.text.max_mentions, 0)
        framed = gather_views(replace(evidence, sample=sample), DEFAULTS)
        (after,) = categories_of(framed, GOLD_CATEGORIES[name], [seed])
        moved.append(share_moved(before, after))
    by_seed = [share_moved(*pair) for pair in pairwise(plain)]
    report(f"{name}, terms moved by another seed", mean_and_spread(by_seed))
    report(f"{name}, terms moved by {FRAMED} sentences of one frame", mean_and_spread(moved))


def main():
    options = parser(__doc__)
    options.add_argument("--seeds", type=int, default=3)
    arguments = options.parse_args()
    for name, evidence, truth in labelled_evidence(arguments.data):
        scoring = truth, GOLD_CATEGORIES[name], arguments.seeds
        views = ablate(name, evidence, *scoring)
        ablate(f"{name} with {FEW_MENTIONS} mentions", with_few_mentions(evidence), *scoring)
        add_frame(name, evidence, views, arguments.seeds)


if __name__ == "__main__":
    main()
