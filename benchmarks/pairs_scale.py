"""A planted tree of 100,000 objects by 10,000 predicates, beside KL-NMF; and a million questions.

It needs no data. It takes about 8 minutes, most of them the peer's. Stopping the peer early with
--peer-rounds gives a lower bound on the ratio.
"""

import argparse
import subprocess
import sys
import tempfile
import warnings
from pathlib import Path

import numpy as np
import pandas as pd
from scipy.sparse import coo_array
from sklearn.decomposition import NMF
from sklearn.exceptions import ConvergenceWarning

from benchmarks.common import SORTAL, cost_of, report, timed
from sortal.evaluation.m_constraint_paper.scores import f_measure
from sortal.predicability.trees import Tree, ancestors

OBJECTS, PREDICATES, NODES = 100_000, 10_000, 100
TRUTH_RATE, NOISE, EVENTS = 0.3, 0.01, 11_000_000
QUESTIONS = 1_000_000


def plant(rng: np.random.Generator) -> tuple[Tree, coo_array]:
    """A random recursive tree, and counts drawn from it with log-normal popularities."""
    parents = np.array([-1, *(rng.integers(node) for node in range(1, NODES))])
    tree = Tree(parents, rng.integers(NODES, size=OBJECTS), rng.integers(NODES, size=PREDICATES))
    of_object, of_predicate = rng.lognormal(size=OBJECTS), rng.lognormal(size=PREDICATES)
    spanned = ancestors(parents)[tree.object_nodes].T
    total = (spanned @ of_object)[tree.predicate_nodes] @ of_predicate
    cells = [rng.integers((OBJECTS, PREDICATES), size=(int(NOISE * EVENTS), 2))]
    for predicate, node in enumerate(tree.predicate_nodes):
        span = np.flatnonzero(spanned[node])
        true = span[rng.random(len(span)) < TRUTH_RATE]
        rates = of_object[true] * of_predicate[predicate] * EVENTS / total / TRUTH_RATE
        objects = np.repeat(true, rng.poisson(rates))
        cells.append(np.column_stack([objects, np.full(len(objects), predicate)]))
    events = np.concatenate(cells)
    counts = coo_array((np.ones(len(events), int), events.T), (OBJECTS, PREDICATES))
    counts.sum_duplicates()
    return tree, counts


def write_pairs(path: Path, objects: np.ndarray, predicates: np.ndarray, **more) -> None:
    names = {"object": np.char.add("o", objects.astype(str))}
    names["predicate"] = np.char.add("p", predicates.astype(str))
    pd.DataFrame(names | more).to_csv(path, sep="\t", index=False)


def nmf_seconds(counts: coo_array, rounds: int) -> tuple[int, float]:
    """The peer gets the matrix in memory, and stops by its own rule or after so many rounds."""
    peer = NMF(64, beta_loss="kullback-leibler", solver="mu", max_iter=rounds, random_state=0)
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
        _, seconds = timed(lambda: peer.fit(counts.T.tocsr().astype(np.float32)))
    return peer.n_iter_, seconds


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--peer-rounds", type=int, default=NMF().max_iter, help="at most so many")
    arguments, rng = parser.parse_args(), np.random.default_rng(0)
    tree, counts = plant(rng)
    asked = rng.integers(OBJECTS, size=QUESTIONS), rng.integers(PREDICATES, size=QUESTIONS)
    with tempfile.TemporaryDirectory() as folder:
        table, model, questions, answers = (
            Path(folder, name) for name in ("counts.tsv", "m.sortal", "ask.tsv", "answers.tsv")
        )
        write_pairs(table, *counts.coords, count=counts.data)
        write_pairs(questions, *asked)
        learning = cost_of([*SORTAL, "learn-pairs", table, "--out", model])
        ask = ["ask", model, "--pairs", questions, "--out", answers]
        traced = [sys.executable, "-X", "importtime", "-m", "sortal", *ask]
        run, seconds = timed(lambda: subprocess.run(traced, capture_output=True, check=True))
        sensible = pd.read_csv(answers, sep="\t")["verdict"].to_numpy() == "sensible"

    score, numba = f_measure(sensible, tree.spans(*asked)), b" numba" in run.stderr
    report("non-zero cells", f"{counts.nnz:,}")
    report("F of `sensible` on a million random cells", f"{score:.4f}", ">= .99", score >= 0.99)
    report("peak memory", f"{learning.peak_gb:.2f} GB", "< 3", learning.peak_gb < 3)
    report("learn-pairs, from the file", f"{learning.seconds:.1f} s")
    report("a million questions", f"{seconds:.1f} s, Numba imported: {numba}", "none", not numba)
    rounds, peer = nmf_seconds(counts, arguments.peer_rounds)
    ratio = peer / learning.seconds
    report(f"KL-NMF of rank 64, {rounds} rounds", f"{peer:.1f} s")
    report("times as fast", f"{ratio:.1f}", ">= 2", ratio >= 2)


if __name__ == "__main__":
    main()
