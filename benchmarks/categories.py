"""The default's categories beside its peers', on three sets of human categories. 5 minutes.

Each method's view of the terms is made once, and the seed changes the clustering.
"""

from dataclasses import replace

import numpy as np
import pandas as pd
from scipy.stats import spearmanr
from sklearn.metrics import adjusted_mutual_info_score
from sklearn.preprocessing import normalize

from benchmarks.category_peers import LAST_STEPS, ppmi_svd, reduced, window_and_positions, word2vec
from benchmarks.common import mean_and_spread, parser, report
from benchmarks.stimuli import (
    CORPUS_OF,
    DEFAULTS,
    GOLD_CATEGORIES,
    evidence_for,
    gold_of,
    read_tsv,
    spool_of,
)
from sortal import Consensus
from sortal.categories.consensus.views import gather_views
from sortal.categories.summaries import word_counts
from sortal.evaluation.category_scores import category_scores
from sortal.text.encoder import encode_terms, load_encoder

ENCODER = "sentence-transformers/all-mpnet-base-v2"
FEW_MENTIONS = 20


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

    def on(self, how_much, evidence, encoded):
        """Sortal beside the peers that count, on the same mentions."""
        views, stimuli = gather_views(evidence, DEFAULTS), evidence.stimuli
        fits = self.ours(f"{how_much}, Sortal", views)
        if encoded is not None:
            self.ours(f"{how_much}, with encoder", replace(views, given={ENCODER: encoded}))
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


def measure(name, arguments):
    gold, corpus = gold_of(arguments.data, name), arguments.data / CORPUS_OF[name]
    with spool_of(corpus) as spool:
        evidence = evidence_for(spool, list(gold))
    terms = evidence.terms
    bench = Bench(name, np.array([gold[term] for term in terms]), arguments.seeds)
    encoded = encode_terms(load_encoder(ENCODER), terms, "en") if arguments.encoder else None
    views, fits, counted = bench.on("all mentions", evidence, encoded)
    scores = pd.DataFrame(category_scores(bench.truth, fit.labels_) for fit in fits)
    for what in "purity", "f1", "v":
        bench.show(what, scores[what])
    bench.show("own K", [fit.labels_.max() + 1 for fit in bench.ours("at own K", views, True)])
    few = replace(evidence, sample=evidence.sample.thinned(FEW_MENTIONS, 0))
    bench.on(f"{FEW_MENTIONS} mentions", few, encoded)
    if encoded is not None:
        bench.peer("encoder alone", reduced(encoded, 0))
    if arguments.word2vec:
        trained = word2vec(corpus, terms)
        bench.peer("word2vec", reduced(np.array([trained[term] for term in terms]), 0))
    if name == "fountain-lapata":
        rated = read_tsv(arguments.data / "categories/fountain-lapata-typicality.tsv")
        bench.typicality(fits, counted, rated.set_index(["term", "category"])["typicality"])


def main():
    options = parser(__doc__)
    options.add_argument("--seeds", type=int, default=5)
    options.add_argument("--encoder", action="store_true", help=f"also with {ENCODER}")
    options.add_argument("--word2vec", action="store_true", help="also beside word2vec")
    for name in CORPUS_OF:
        measure(name, options.parse_args())


if __name__ == "__main__":
    main()
