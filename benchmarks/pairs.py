"""How well unseen pairs are judged, on real tables, beside KL-NMF at its best.

It takes about 2 minutes, most of them the peer's.
"""

import warnings
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import pandas as pd
from common import parser, report
from scipy.sparse import csr_array
from scipy.stats import spearmanr
from sklearn.decomposition import NMF
from sklearn.exceptions import ConvergenceWarning
from sklearn.metrics import roc_auc_score

import sortal
from sortal.evaluation.m_constraint_paper.scores import f_measure
from sortal.evidence.vocabulary import positions_in
from sortal.model.predicability import Predicability

JUDGEMENTS = {"vecchi": 0.29, "sp10k-adjectives": 0.46, "sp10k-objects": 0.54}  # GPT-2's Spearman
RANKS, ROUNDS = (16, 32, 64), 100
EXPONENTS = (0, 0.25, 0.5, 1)
SCHEMA_SAMPLES = 3


def read(path: Path) -> pd.DataFrame:
    return pd.read_csv(path, sep="\t", keep_default_na=False, quoting=3)


def positions(counts: sortal.PairCounts, pairs: pd.DataFrame) -> tuple[np.ndarray, np.ndarray]:
    objects = positions_in(counts.objects, pairs["object"])
    return objects, positions_in(counts.predicates, pairs["predicate"])


def nmf_scores(counts: sortal.PairCounts, pairs: pd.DataFrame) -> Iterator[np.ndarray]:
    """The peer's scores at each rank and power of popularity. The test picks its best."""
    table = csr_array(counts.matrix().T > 0, dtype=np.float32)  # predicates as rows suit it better
    objects, predicates = positions(counts, pairs)
    margins = table.sum(axis=0)[objects] * table.sum(axis=1)[predicates]
    for rank in RANKS:
        peer = NMF(rank, beta_loss="kullback-leibler", solver="mu", max_iter=ROUNDS, random_state=0)
        with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
            loadings = peer.fit_transform(table)
        rates = np.einsum("ij,ji->i", loadings[predicates], peer.components_[:, objects])
        yield from (rates / margins ** (1 - exponent) for exponent in EXPONENTS)


def dbpedia(data: Path, with_peer: bool) -> None:
    model = sortal.learn_pairs(data / "pairs/dbpedia-train.tsv")
    test = read(data / "pairs/dbpedia-test.tsv")
    answers, true = model.ask_pairs(test), test["sensible"] == 1
    auc, verdicts = roc_auc_score(true, answers["plausibility"]), answers["verdict"]
    rejected, caught = ((verdicts[rows] == "nonsense").mean() for rows in (true, ~true))
    unsure = (verdicts == "unsure").mean()
    report("DBpedia, AUC", f"{auc:.4f}", ">= .98", auc >= 0.98)
    report("DBpedia, true pairs rejected", f"{rejected:.1%}", "<= 3.5%", rejected <= 0.035)
    report("DBpedia, nonsense caught", f"{caught:.1%}", ">= 80%", caught >= 0.8)
    report("DBpedia, unsure", f"{unsure:.1%}", "<= 15%", unsure <= 0.15)
    if with_peer:
        scores = nmf_scores(model.part(Predicability).counts, test)
        report("DBpedia, AUC of KL-NMF", f"{max(roc_auc_score(true, s) for s in scores):.4f}")


def wikipedia(data: Path, with_peer: bool) -> None:
    model = sortal.learn_pairs(data / "pairs/wikipedia-counts.tsv.xz")
    counts = model.part(Predicability).counts
    sets = [read(data / f"judgements/{name}.tsv").assign(source=name) for name in JUDGEMENTS]
    rated = pd.concat(sets, ignore_index=True)
    answers = model.ask_pairs(rated)
    unseen = (np.min(positions(counts, rated), axis=0) >= 0) & (answers["seen"] == 0)
    rated, own = rated[unseen], answers["plausibility"][unseen].to_numpy()
    peer, leads = list(nmf_scores(counts, rated)) if with_peer else [], []
    for name, gpt2 in JUDGEMENTS.items():
        rows = (rated["source"] == name).to_numpy()
        ours, *theirs = (spearmanr(s[rows], rated["rating"][rows]).statistic for s in [own, *peer])
        what = f"Wikipedia, Spearman on {rows.sum():,} unseen pairs of {name}"
        report(what, f"{ours:.3f}", f"aim past GPT-2's {gpt2}", ours > gpt2)
        if with_peer:
            leads.append(ours - max(theirs))
            report("  KL-NMF", f"{max(theirs):.3f}", "below Sortal", leads[-1] > 0)
    if with_peer:
        report("Wikipedia, mean lead", f"{np.mean(leads):.3f}", ">= .04", np.mean(leads) >= 0.04)


def schema(data: Path, seed: int) -> tuple[float, ...]:
    """F over the whole table of Sortal and the two baselines. An unsampled name is a miss."""
    true = read(data / "pairs/schemaorg-applicable.tsv")
    sample = true.sample(frac=0.3, random_state=seed)
    actual = pd.crosstab(true["object"], true["predicate"]) > 0
    cells = pd.MultiIndex.from_product(actual.axes).to_frame(index=False)
    verdicts = sortal.learn_pairs(sample, seed=seed).ask_pairs(cells)["verdict"]
    found = [(verdicts == "sensible").to_numpy().reshape(actual.shape)]
    seen = pd.crosstab(sample["object"], sample["predicate"])
    baselines = [sortal.ClusteringBaseline(), sortal.ClusteringBaseline("average", "cosine")]
    for baseline in [*baselines, sortal.ThresholdBaseline()]:
        marked = pd.DataFrame(baseline.fit(seen).predicability_, *seen.axes)
        found.append(marked.reindex_like(actual).eq(True).to_numpy())
    return tuple(f_measure(marked, actual.to_numpy()) for marked in found)


def main() -> None:
    arguments = parser(__doc__)
    arguments.add_argument("--no-peer", action="store_true", help="leave out KL-NMF, which is slow")
    given = arguments.parse_args()
    scores = np.array([schema(given.data, seed) for seed in range(SCHEMA_SAMPLES)])
    ours, *clustering, threshold = scores.mean(axis=0)
    figure = f"{ours:.4f} (each: {scores[:, 0].round(4)})"
    report("schema.org from 30%, mean F", figure, ">= .96", ours >= 0.96)
    figure = f"clustering {max(clustering):.3f}, threshold {threshold:.3f}"
    report("  baselines", figure, "below Sortal", ours > max(*clustering, threshold))
    dbpedia(given.data, not given.no_peer)
    wikipedia(given.data, not given.no_peer)


if __name__ == "__main__":
    main()
