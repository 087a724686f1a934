"""How well unseen pairs are judged, on real tables, beside two peers at their best.

The peers are the lift of predicates that occur together, and KL-NMF. Sortal's figures are means
over seeds. It takes about 4 minutes, most of them KL-NMF's.
"""

import warnings
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

import numpy as np
import pandas as pd
from scipy.sparse import csr_array
from scipy.stats import spearmanr
from sklearn.decomposition import NMF
from sklearn.exceptions import ConvergenceWarning
from sklearn.metrics import roc_auc_score

import sortal
from benchmarks.common import parser, report
from sortal.evaluation.m_constraint_paper.scores import f_measure
from sortal.evidence.vocabulary import positions_in
from sortal.model.predicability import Predicability
from sortal.pipeline.pairs import PairSettings, learn_predicability
from sortal.pipeline.predicability import predicate_meanings
from sortal.predicability.selection import fit_predicability
from sortal.queries.suggestions import sketches

JUDGEMENTS = {"vecchi": 0.35, "sp10k-adjectives": 0.62, "sp10k-objects": 0.54}  # the targets
RANKS, ROUNDS = (16, 32, 64), 100
EXPONENTS = (0, 0.25, 0.5, 1)
PSEUDOCOUNTS = (0.03, 0.3)
SUGGESTED_OBJECTS, SUGGESTIONS = 1000, 5
ENCODER = "sentence-transformers/all-MiniLM-L6-v2"

Peers = dict[str, Callable[[sortal.PairCounts, pd.DataFrame], Iterator[np.ndarray]]]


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


def together_scores(counts: sortal.PairCounts, pairs: pd.DataFrame) -> Iterator[np.ndarray]:
    """A predicate's mean lift beside each of the object's own, times a power of its popularity."""
    table = csr_array(counts.matrix() > 0, dtype=np.float32)
    objects, predicates = positions(counts, pairs)
    together, own = (table.T @ table).toarray(), table[objects].tocoo()
    np.fill_diagonal(together, 0)
    totals, asked = together.sum(axis=1), predicates[own.row]
    chance = totals[asked] * totals[own.col] / totals.sum()
    margins = table.sum(axis=1)[objects] * table.sum(axis=0)[predicates]
    for prior in PSEUDOCOUNTS:
        lifts = (together[asked, own.col] + prior) / (chance + prior)
        means = np.bincount(own.row, lifts) / np.bincount(own.row)
        yield from (means * margins**exponent for exponent in EXPONENTS)


def spread(values: Sequence[float], form: str = ".3f") -> str:
    return f"{np.mean(values):{form}} ({min(values):{form}} to {max(values):{form}})"


def suggestions(part: Predicability, types: pd.DataFrame, seed: int) -> dict[str, float]:
    """The share of suggested predicates that another entity of the type has. Types are not learnt.

    The same for as many predicates drawn by their frequency.
    """
    counts, rng = part.counts, np.random.default_rng(seed)
    type_of = types.groupby("entity")["type"].first().reindex(counts.objects).factorize()[0]
    had = np.zeros((type_of.max() + 2, len(counts.predicates)), bool)  # the last row: no type
    had[type_of[counts.seen.row_of_value()], counts.seen.values] = True
    items = rng.choice(np.flatnonzero(type_of >= 0), SUGGESTED_OBJECTS, replace=False)
    lists = [own.likeliest for own in sketches(part, items, SUGGESTIONS)]
    kinds = np.repeat(type_of[items], list(map(len, lists)))
    drawn = rng.choice(counts.seen.values, len(kinds))
    return {
        "suggested": had[kinds, np.concatenate(lists)].mean(),
        "drawn": had[kinds, drawn].mean(),
    }


def dbpedia(data: Path, seeds: range, peers: Peers) -> None:
    test, found = read(data / "pairs/dbpedia-test.tsv"), []
    nonsense, true = read(data / "pairs/dbpedia-nonsense.tsv"), test["sensible"] == 1
    types = read(data / "pairs/dbpedia-entity-types.tsv.xz")
    for seed in seeds:
        whole = sortal.learn_pairs(data / "pairs/dbpedia-triples.tsv.xz", seed=seed, jobs=1)
        model = sortal.learn_pairs(data / "pairs/dbpedia-train.tsv", seed=seed, jobs=1)
        answers, part = model.ask_pairs(test), whole.part(Predicability)
        judging = fit_predicability(part.counts, PairSettings("tree", seed), None)
        verdicts = answers["verdict"]
        found.append(
            {
                "auc": roc_auc_score(true, answers["plausibility"]),
                "kept": (verdicts[true] == "sensible").mean(),
                "rejected": (verdicts[true] == "nonsense").mean(),
                "caught": (verdicts[~true] == "nonsense").mean(),
                "passed": (whole.ask_pairs(nonsense)["verdict"] == "sensible").mean(),
                "trees": judging.choices.tree_auc,
                "chain": part.choices.tree_auc,
                "flat": part.choices.flat_auc,
                **suggestions(part, types, seed),
            }
        )
    figures = pd.DataFrame(found)
    auc, kept, rejected, caught, passed, trees, chain, flat, suggested, drawn = (
        figures[name] for name in figures
    )
    report("DBpedia, AUC", spread(auc, ".4f"), ">= .99", auc.mean() >= 0.99)
    for name, peer in peers.items():
        scores = peer(model.part(Predicability).counts, test)
        report(f"  {name}", f"{max(roc_auc_score(true, own) for own in scores):.4f}")
    report("DBpedia, true pairs sensible", spread(kept, ".1%"), ">= 93%", kept.mean() >= 0.93)
    report("DBpedia, true pairs nonsense", spread(rejected, ".1%"))
    report("DBpedia, other pairs nonsense", spread(caught, ".1%"))
    report("DBpedia, nonsense sensible", spread(passed, ".2%"), "<= 0.4%", passed.mean() <= 0.004)
    report("DBpedia, held-out AUC, --structure tree (four chains)", spread(trees))
    report("  the default's one chain", spread(chain))
    report("  the flat model", spread(flat))
    report("DBpedia, suggestions that another entity of the type has", spread(suggested, ".1%"))
    report("  predicates drawn by their frequency", spread(drawn, ".1%"))


def wikipedia(data: Path, seeds: range, peers: Peers, encoder: str | None) -> None:
    models = [
        sortal.learn_pairs(data / "pairs/wikipedia-counts.tsv.xz", seed=seed, jobs=1)
        for seed in seeds
    ]
    counts = models[0].part(Predicability).counts
    sets = [read(data / f"judgements/{name}.tsv").assign(source=name) for name in JUDGEMENTS]
    rated = pd.concat(sets, ignore_index=True)
    rated = rated[np.min(positions(counts, rated), axis=0) >= 0]
    rated = rated[counts.matrix()[positions(counts, rated)] == 0]
    answers = [model.ask_pairs(rated) for model in models]
    ours = [own["plausibility"].to_numpy() for own in answers]
    others = {name: list(peer(counts, rated)) for name, peer in peers.items()}
    if encoder:
        meanings = predicate_meanings(counts, encoder)
        model = sortal.Model(learn_predicability(counts, PairSettings(), None, None, meanings), {})
        others["Sortal with the encoder"] = [model.ask_pairs(rated)["plausibility"].to_numpy()]
    for name, target in JUDGEMENTS.items():
        rows = (rated["source"] == name).to_numpy()
        ratings = rated["rating"][rows]
        own = [spearmanr(scores[rows], ratings).statistic for scores in ours]
        what = f"Wikipedia, Spearman on {rows.sum():,} unseen pairs of {name}"
        report(what, spread(own), f">= {target}", np.mean(own) >= target)
        for other, tried in others.items():
            report(f"  {other}", f"{max(spearmanr(s[rows], ratings).statistic for s in tried):.3f}")
    on_sp10k = rated["source"].str.startswith("sp10k").to_numpy()
    is_good = rated["rating"].to_numpy()[on_sp10k] >= 5
    for which, rows in (("5 or more", is_good), ("under 5", ~is_good)):
        for verdict in ("sensible", "nonsense"):
            shares = [
                (own["verdict"].to_numpy()[on_sp10k][rows] == verdict).mean() for own in answers
            ]
            report(
                f"SP-10K, {rows.sum()} unseen pairs rated {which}, {verdict}", spread(shares, ".1%")
            )


def schema(data: Path, seed: int) -> tuple[float, ...]:
    """F over the whole table of Sortal and the two baselines. An unsampled name is a miss."""
    true = read(data / "pairs/schemaorg-applicable.tsv")
    sample = true.sample(frac=0.3, random_state=seed)
    actual = pd.crosstab(true["object"], true["predicate"]) > 0
    cells = pd.MultiIndex.from_product(actual.axes).to_frame(index=False)
    verdicts = sortal.learn_pairs(sample, seed=seed, jobs=1).ask_pairs(cells)["verdict"]
    found = [(verdicts == "sensible").to_numpy().reshape(actual.shape)]
    seen = pd.crosstab(sample["object"], sample["predicate"])
    baselines = [sortal.ClusteringBaseline(), sortal.ClusteringBaseline("average", "cosine")]
    for baseline in [*baselines, sortal.ThresholdBaseline()]:
        marked = pd.DataFrame(baseline.fit(seen).predicability_, *seen.axes)
        found.append(marked.reindex_like(actual).eq(True).to_numpy())
    return tuple(f_measure(marked, actual.to_numpy()) for marked in found)


def main() -> None:
    arguments = parser(__doc__)
    arguments.add_argument("--no-nmf", action="store_true", help="leave out KL-NMF, which is slow")
    arguments.add_argument("--seeds", type=int, default=3)
    arguments.add_argument("--encoder", default=ENCODER, help="for Wikipedia; '' for none")
    given = arguments.parse_args()
    seeds, peers = range(given.seeds), {"predicates that occur together": together_scores}
    peers |= {} if given.no_nmf else {"KL-NMF": nmf_scores}
    scores = np.array([schema(given.data, seed) for seed in seeds])
    ours, *clustering, threshold = scores.mean(axis=0)
    figure = f"{ours:.4f} (each: {scores[:, 0].round(4)})"
    report("schema.org from 30%, mean F", figure, ">= .96", ours >= 0.96)
    figure = f"clustering {max(clustering):.3f}, threshold {threshold:.3f}"
    report("  baselines", figure, "below Sortal", ours > max(*clustering, threshold))
    dbpedia(given.data, seeds, peers)
    wikipedia(given.data, seeds, peers, given.encoder)


if __name__ == "__main__":
    main()
