"""The default's categories beside its peers', on three sets of human categories. 2 minutes.

Each method's view of the terms is made once, and the seed changes the clustering. With
--encoder it prints only the rows that need the encoder.
"""

from dataclasses import replace

import numpy as np
import pandas as pd
from scipy.stats import spearmanr
from sklearn.metrics import adjusted_mutual_info_score
from sklearn.preprocessing import normalize

from benchmarks.category_peers import LAST_STEPS, ppmi_svd, reduced, window_and_positions
from benchmarks.common import mean_and_spread, parser, report
from benchmarks.stimuli import (
    DEFAULTS,
    FEW_MENTIONS,
    GOLD_CATEGORIES,
    labelled_evidence,
    read_tsv,
    with_few_mentions,
)
from sortal import Consensus
from sortal.categories.consensus.views import gather_views
from sortal.categories.summaries import word_counts
from sortal.evaluation.category_scores import category_scores
from sortal.evidence.term import Term
from sortal.pipeline.vectors import vectors_of
from sortal.readers.options import ReadOptions
from sortal.readers.vectors import read_vectors
from sortal.text.encoder import encode_terms, load_encoder

ENCODER = "sentence-transformers/all-mpnet-base-v2"


class Bench:
    def __init__(self, name, truth, seeds):
        self.name, self.truth, self.seeds = name, truth, range(seeds)
        self.n_categories = GOLD_CATEGORIES[name]

    def show(self, what, values):
        report(f"{self.name}: {what}", mean_and_spread(values))

    def show_ami(self, what, found):
        self.show(what, [adjusted_mutual_info_score(self.truth, each) for each in found])

    def ours(self, what, views, own_number=False):
        number = None if own_number else self.n_categories
        fits = [Consensus(number, random_state=seed).fit(views) for seed in self.seeds]
        self.show_ami(what, [fit.labels_ for fit in fits])
        return fits

    def peer(self, what, vectors):
        for step, cluster in LAST_STEPS.items():
            found = [cluster(vectors, self.n_categories, seed) for seed in self.seeds]
            self.show_ami(f"{what}, {step}", found)

    def on(self, how_much, evidence):
        """Sortal beside the peers that count, on the same mentions."""
        views, stimuli = gather_views(evidence, DEFAULTS), evidence.stimuli
        fits = self.ours(f"{how_much}, Sortal", views)
        counted = ppmi_svd(word_counts(stimuli, stimuli.term_of_stimulus, len(self.truth)), 0)
        self.peer(f"{how_much}, PPMI-SVD", counted)
        self.peer(f"{how_much}, window and positions", window_and_positions(evidence, 0))
        return views, fits, counted

    def typicality(self, fits, counted, ratings):
        pairs = zip(fits[0].terms_, self.truth, strict=True)
        rated = np.array([ratings.get(pair, np.nan) for pair in pairs])
        centres = normalize(pd.DataFrame(counted).groupby(self.truth).transform("mean"))
        for what, scores in {
            "typicality": [fit.typicality_ for fit in fits],
            "the same without frequency": [fit.typicality_without_frequency_ for fit in fits],
            "cosine to the human category's centroid": [(counted * centres).sum(axis=1)],
        }.items():
            self.show(what, [spearmanr(rated, s, nan_policy="omit").statistic for s in scores])


def from_text(bench, evidence, data):
    views, fits, counted = bench.on("all mentions", evidence)
    scores = pd.DataFrame(category_scores(bench.truth, fit.labels_) for fit in fits)
    for what in "purity", "f1", "v":
        bench.show(what, scores[what])
    bench.show("own K", [fit.labels_.max() + 1 for fit in bench.ours("at own K", views, True)])
    bench.on(f"{FEW_MENTIONS} mentions", with_few_mentions(evidence))
    if bench.name == "fountain-lapata":
        rated = read_tsv(data / "categories/fountain-lapata-typicality.tsv")
        bench.typicality(fits, counted, rated.set_index(["term", "category"])["typicality"])
        with_norms(bench, views, read_tsv(data / "norms/mcrae.tsv"))


def with_norms(bench, views, norms):
    """McRae's production frequencies as --vectors, less the features that name a category."""
    norms = norms[norms["type"] != "taxonomic"]
    table = norms.pivot_table("frequency", "concept", "feature", "sum", fill_value=0)
    noise = pd.DataFrame(np.random.default_rng(0).normal(size=(len(table), 50)), table.index)
    for what, own in {"the norms": table, "half of the norms": table[::2], "noise": noise}.items():
        found = vectors_of(read_vectors(own, ReadOptions()), list(map(Term, views.terms)), "en")
        given = {"vectors": found.view_of(views.terms)}
        bench.ours(f"with {what} as --vectors", replace(views, given=given))
    bench.peer("the norms alone", normalize(table.reindex(views.terms, fill_value=0)))


def with_encoder(bench, evidence, data):
    encoded = encode_terms(load_encoder(ENCODER), evidence.terms, "en")
    for how_much, some in ("all", evidence), (FEW_MENTIONS, with_few_mentions(evidence)):
        views = replace(gather_views(some, DEFAULTS), given={"encoder": encoded})
        bench.ours(f"{how_much} mentions, with the encoder", views)
    bench.peer("the encoder alone", reduced(encoded, 0))


def main():
    options = parser(__doc__)
    options.add_argument("--seeds", type=int, default=5)
    options.add_argument("--encoder", action="store_true", help=f"with {ENCODER}")
    arguments = options.parse_args()
    measure = with_encoder if arguments.encoder else from_text
    for name, evidence, truth in labelled_evidence(arguments.data):
        measure(Bench(name, truth, arguments.seeds), evidence, arguments.data)


if __name__ == "__main__":
    main()
