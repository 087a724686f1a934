"""The default's categories beside its peers', on three sets of human categories. 8 minutes."""

from dataclasses import replace

import numpy as np
import pandas as pd
from category_peers import LAST_STEPS, ppmi_svd, reduced, window_and_positions, word2vec
from common import mean_and_spread, parser, report
from scipy.stats import spearmanr
from sklearn.metrics import adjusted_mutual_info_score
from sklearn.preprocessing import normalize
from stimuli import CORPUS_OF, GOLD_CATEGORIES, evidence_for, gold_of, read_tsv, spool_of

from sortal import Consensus
from sortal.categories.consensus.views import gather_views
from sortal.categories.summaries import word_counts
from sortal.evaluation.category_scores import category_scores
from sortal.settings import LearnSettings
from sortal.text.encoder import encode_terms, load_encoder

ENCODER = "sentence-transformers/all-mpnet-base-v2"
FEW_MENTIONS = 20


def peer_figures(name, vectors, truth, n_categories, seed):
    return {
        f"{name}, {step}": adjusted_mutual_info_score(truth, cluster(vectors, n_categories, seed))
        for step, cluster in LAST_STEPS.items()
    }


def beside_counting(evidence, truth, n_categories, seed):
    """Sortal's fit, its views, and its AMI beside that of peers on the same mentions."""
    views, stimuli = gather_views(evidence, LearnSettings(seed=seed)), evidence.stimuli
    ours = Consensus(n_categories, random_state=seed).fit(views)
    counted = ppmi_svd(word_counts(stimuli, stimuli.term_of_stimulus, len(truth)), seed)
    figures = {"Sortal": adjusted_mutual_info_score(truth, ours.labels_)}
    figures |= peer_figures("PPMI-SVD", counted, truth, n_categories, seed)
    summed = window_and_positions(evidence, seed)
    figures |= peer_figures("window and positions", summed, truth, n_categories, seed)
    return ours, views, counted, figures


def typicality_figures(ours, counted, truth, ratings):
    rated = np.array([ratings.get(pair, np.nan) for pair in zip(ours.terms_, truth, strict=True)])
    centres = normalize(pd.DataFrame(counted).groupby(truth).transform("mean"))
    scores = {
        "typicality": ours.typicality_,
        "typicality without frequency": ours.typicality_without_frequency_,
        "cosine to the human category's centroid": (counted * centres).sum(axis=1),
    }
    return {
        name: spearmanr(rated, own, nan_policy="omit").statistic for name, own in scores.items()
    }


def one_seed(evidence, truth, n_categories, seed, trained, encoded, ratings):
    ours, views, counted, figures = beside_counting(evidence, truth, n_categories, seed)
    figures |= category_scores(truth, ours.labels_)._asdict()
    chosen = Consensus(random_state=seed).fit(views).labels_
    figures["own K"] = chosen.max() + 1
    figures["Sortal, own K"] = adjusted_mutual_info_score(truth, chosen)
    figures |= peer_figures("word2vec", trained, truth, n_categories, seed)
    if ratings:
        figures |= typicality_figures(ours, counted, truth, ratings)
    few = replace(evidence, sample=evidence.sample.thinned(FEW_MENTIONS, seed))
    _, few_views, _, few_figures = beside_counting(few, truth, n_categories, seed)
    if encoded is not None:
        figures |= peer_figures("encoder alone", reduced(encoded, seed), truth, n_categories, seed)
        for own, scores in (views, figures), (few_views, few_figures):
            both = Consensus(n_categories, random_state=seed).fit(
                replace(own, given={ENCODER: encoded})
            )
            scores["with encoder"] = adjusted_mutual_info_score(truth, both.labels_)
    return figures | {f"{FEW_MENTIONS} mentions: {name}": x for name, x in few_figures.items()}


def main():
    options = parser(__doc__)
    options.add_argument("--seeds", type=int, default=5)
    options.add_argument("--encoder", action="store_true", help=f"also with {ENCODER}")
    arguments = options.parse_args()
    data = arguments.data
    rated = read_tsv(data / "categories/fountain-lapata-typicality.tsv")
    ratings = {"fountain-lapata": rated.set_index(["term", "category"])["typicality"].to_dict()}
    for corpus in dict.fromkeys(CORPUS_OF.values()):
        golds = {name: gold_of(data, name) for name in CORPUS_OF if CORPUS_OF[name] == corpus}
        embedded = word2vec(data / corpus, sorted({t for gold in golds.values() for t in gold}))
        with spool_of(data / corpus) as spool:
            for name, gold in golds.items():
                evidence = evidence_for(spool, list(gold))
                terms = evidence.terms
                truth = np.array([gold[term] for term in terms])
                trained = reduced(np.array([embedded[term] for term in terms]), 0)
                encoded = (
                    encode_terms(load_encoder(ENCODER), terms, "en") if arguments.encoder else None
                )
                given = trained, encoded, ratings.get(name)
                runs = pd.DataFrame(
                    one_seed(evidence, truth, GOLD_CATEGORIES[name], seed, *given)
                    for seed in range(arguments.seeds)
                )
                for figure in runs:
                    report(f"{name}: {figure}", mean_and_spread(runs[figure]))


if __name__ == "__main__":
    main()
