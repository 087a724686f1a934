"""Learning from a planted tree at two sizes, beside KL-NMF; and a million questions.

The data are simulated, so the data folder is not read. It takes about a minute and a half.
"""

import tempfile
import warnings
from pathlib import Path

import numpy as np
import pandas as pd
from scipy.sparse import coo_array
from sklearn.decomposition import NMF
from sklearn.exceptions import ConvergenceWarning

from benchmarks.common import SORTAL, cost_of, parser, report, timed
from sortal.evaluation.m_constraint_paper.scores import f_measure
from sortal.predicability.trees import Tree, ancestors

NODES, OBJECTS_A_PREDICATE, EVENTS_AN_OBJECT = 100, 10, 110
TRUTH_RATE, NOISE = 0.3, 0.01
QUESTIONS, PEER_ROUNDS = 1_000_000, 8


def plant(objects: int, rng: np.random.Generator) -> tuple[Tree, coo_array]:
    """A random recursive tree, and counts drawn from it with log-normal popularities."""
    predicates, events = objects // OBJECTS_A_PREDICATE, objects * EVENTS_AN_OBJECT
    parents = np.array([-1, *(rng.integers(node) for node in range(1, NODES))])
    tree = Tree(parents, rng.integers(NODES, size=objects), rng.integers(NODES, size=predicates))
    of_object, of_predicate = rng.lognormal(size=objects), rng.lognormal(size=predicates)
    spanned = ancestors(parents)[tree.object_nodes].T
    total = (spanned @ of_object)[tree.predicate_nodes] @ of_predicate
    cells = [rng.integers((objects, predicates), size=(int(NOISE * events), 2))]
    for predicate, node in enumerate(tree.predicate_nodes):
        span = np.flatnonzero(spanned[node])
        true = span[rng.random(len(span)) < TRUTH_RATE]
        rates = of_object[true] * of_predicate[predicate] * events / total / TRUTH_RATE
        users = np.repeat(true, rng.poisson(rates))
        cells.append(np.column_stack([users, np.full(len(users), predicate)]))
    seen = np.concatenate(cells)
    counts = coo_array((np.ones(len(seen), int), seen.T), (objects, predicates))
    counts.sum_duplicates()
    return tree, counts


def write_pairs(path: Path, objects: np.ndarray, predicates: np.ndarray, **more) -> None:
    names = {"object": np.char.add("o", objects.astype(str))}
    names["predicate"] = np.char.add("p", predicates.astype(str))
    pd.DataFrame(names | more).to_csv(path, sep="\t", index=False)


def nmf_round_seconds(counts: coo_array) -> float:
    """The peer gets the matrix in memory, and a random start, which costs next to nothing."""
    peer = NMF(64, init="random", beta_loss="kullback-leibler", solver="mu", max_iter=PEER_ROUNDS)
    table = counts.T.tocsr().astype(np.float32)
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
        return timed(lambda: peer.fit(table))[1] / peer.n_iter_


def main() -> None:
    options = parser(__doc__)
    options.add_argument("--objects", type=int, default=50_000, help="in the larger table")
    objects, rng, seconds = options.parse_args().objects, np.random.default_rng(0), []
    with tempfile.TemporaryDirectory() as folder:
        table, model, questions, answers = (
            Path(folder, name) for name in ("counts.tsv", "m.sortal", "ask.tsv", "answers.tsv")
        )
        for size in (objects // 10, objects):
            tree, counts = plant(size, rng)
            write_pairs(table, *counts.coords, count=counts.data)
            learning = cost_of([*SORTAL, "learn-pairs", table, "--out", model])
            what = "learn-pairs, {:,} objects by {:,} predicates".format(*counts.shape)
            cost = f"{learning.seconds:.1f} s, {learning.peak_gb:.2f} GB"
            report(f"{what}, {counts.nnz:,} pairs", cost)
            seconds.append(learning.seconds)
        asked = [rng.integers(names, size=QUESTIONS) for names in counts.shape]
        write_pairs(questions, *asked)
        asking = cost_of([*SORTAL, "ask", model, "--pairs", questions, "--out", answers])
        sensible = pd.read_csv(answers, sep="\t")["verdict"].to_numpy() == "sensible"

    growth, score = seconds[1] / seconds[0], f_measure(sensible, tree.spans(*asked))
    report("ten times the names and events", f"{growth:.1f} times the time", "<= 11", growth <= 11)
    report("a million questions", f"{asking.seconds:.1f} s")
    report("F of `sensible` on them", f"{score:.4f}", ">= .99", score >= 0.99)
    peer = nmf_round_seconds(counts)
    figure = f"{peer:.2f} s, so learn-pairs takes as long as {seconds[1] / peer:.0f} rounds"
    report(f"a round of KL-NMF of rank 64, which runs up to {NMF().max_iter} by default", figure)


if __name__ == "__main__":
    main()
