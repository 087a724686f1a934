"""The default's categories beside its peers', on two sets of human categories. About 6 minutes."""

from collections import defaultdict

import numpy as np
import pandas as pd
from category_peers import (
    average_linkage,
    k_means,
    k_means_consensus,
    ppmi_svd,
    prompted,
    word2vec,
)
from common import parser, report
from scipy.stats import spearmanr
from sklearn.metrics import adjusted_mutual_info_score
from sklearn.preprocessing import normalize
from stimuli import CONCEPTS, GOLD_CATEGORIES, evidence_for, gold_of, read_tsv, spool_of

from sortal.categories.consensus.method import settle
from sortal.categories.consensus.views import encoder_view, gather_views
from sortal.categories.summaries import word_counts
from sortal.evaluation.category_scores import category_scores
from sortal.settings import LearnSettings
from sortal.text.encoder import encode_terms, load_encoder

ENCODER = "sentence-transformers/all-mpnet-base-v2"


def centroid_cosines(vectors, categories):
    centres = normalize(pd.DataFrame(vectors).groupby(categories).transform("mean"))
    return (vectors * centres).sum(axis=1)


def one_seed(evidence, seed, gold, n_categories, embedded, encoded, ratings):
    """Each figure of one run, by name; and the categories."""
    terms, figures = evidence.terms, {}
    truth = np.array([gold[term] for term in terms])
    views = gather_views(evidence, LearnSettings(seed=seed))
    found, placed = settle(views, n_categories, seed)
    figures |= category_scores(truth, found)._asdict()
    figures["largest share"] = np.bincount(found).max() / len(found)
    chosen, _ = settle(views, None, seed)
    figures["own K"], figures["ami at own K"] = chosen.max() + 1, category_scores(truth, chosen).ami

    halves = np.array_split(np.argsort(placed.confidence), 2)
    unsure, sure = (category_scores(truth[half], found[half]).purity for half in halves)
    figures["purity gap"] = sure - unsure

    stimuli = evidence.stimuli
    counted = ppmi_svd(word_counts(stimuli, stimuli.term_of_stimulus, len(terms)), seed)
    for name, vectors in (("PPMI-SVD", counted), ("word2vec", [embedded[t] for t in terms])):
        for step in (k_means, average_linkage):
            peer = step(np.array(vectors), n_categories, seed)
            figures[f"peer: {name}, {step.__name__}"] = adjusted_mutual_info_score(truth, peer)

    rated = np.array([ratings.get((term, gold[term]), np.nan) for term in terms])
    if not np.isnan(rated).all():
        for name, typicality in (
            ("typicality", placed.typicality),
            ("centroid, own", centroid_cosines(counted, k_means(counted, n_categories, seed))),
            ("centroid, gold", centroid_cosines(counted, truth)),
        ):
            figures[name] = spearmanr(rated, typicality, nan_policy="omit").statistic

    if encoded:
        ours, theirs = (vectors.loc[terms].to_numpy() for vectors in encoded)
        views.by_name["encoder"] = encoder_view(ours)
        both, _ = settle(views, n_categories, seed)
        figures["with encoder"] = adjusted_mutual_info_score(truth, both)
        for step in (k_means, average_linkage, k_means_consensus):
            peer = step(theirs, n_categories, seed)
            figures[f"encoder alone: {step.__name__}"] = adjusted_mutual_info_score(truth, peer)
    return figures, found


def report_targets(means):
    for ours, peers, margin in (("ami", "peer:", 0.05), ("with encoder", "encoder alone:", 0.03)):
        if ours in means.index:
            leads = means.loc[ours] - means[means.index.str.startswith(peers)].max()
            met = leads.min() > 0 and leads.mean() >= margin
            report(f"Lead of '{ours}'", str(leads.round(3).to_dict()), f"mean >= {margin}", met)
    paper = means["fountain-lapata"]
    loss = (means.loc["ami"] - means.loc["ami at own K"]).max()
    best_centroid = paper[["centroid, own", "centroid, gold"]].max()
    for what, figure, least in (
        ("Purity", paper["purity"], 0.61),
        ("F1", paper["f1"], 0.60),
        ("V", paper["v"], 0.68),
        ("AMI between seeds", means.loc["between seeds"].min(), 0.85),
        ("Purity gap between halves", means.loc["purity gap"].min(), 0.15),
        ("AMI gained by K from the data", -loss, -0.03),
        ("Typicality's lead", paper["typicality"] - best_centroid, 0),
    ):
        report(what, f"{figure:.3f}", f">= {least}", figure >= least)


def main():
    options = parser(__doc__)
    options.add_argument("--seeds", type=int, default=5)
    options.add_argument("--encoder", action="store_true", help=f"also with {ENCODER}")
    arguments = options.parse_args()
    data = arguments.data
    golds = {name: gold_of(data, name) for name in GOLD_CATEGORIES}
    terms = sorted({term for gold in golds.values() for term in gold})
    rated = read_tsv(data / "categories/fountain-lapata-typicality.tsv")
    ratings = {"fountain-lapata": rated.set_index(["term", "category"])["typicality"].to_dict()}
    embedded, runs = word2vec(data / CONCEPTS, terms), defaultdict(list)
    encoder = load_encoder(ENCODER) if arguments.encoder else None
    with spool_of(data / CONCEPTS) as spool:
        for name, gold in golds.items():
            listed, first = sorted(gold), None
            encoded = encoder and [
                pd.DataFrame(vectors, listed)
                for vectors in (encode_terms(encoder, listed, "en"), prompted(encoder, listed))
            ]
            for seed in range(arguments.seeds):
                evidence = evidence_for(spool, listed, LearnSettings(seed=seed))
                given = (gold, GOLD_CATEGORIES[name], embedded, encoded, ratings.get(name, {}))
                figures, found = one_seed(evidence, seed, *given)
                if first is None:
                    first = found
                else:
                    figures["between seeds"] = adjusted_mutual_info_score(first, found)
                runs[name].append(figures)
    means = pd.DataFrame({name: pd.DataFrame(rows).mean() for name, rows in runs.items()})
    print(means.round(3).to_string())
    report_targets(means)


if __name__ == "__main__":
    main()
