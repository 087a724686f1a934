"""Whether cross-cutting trees are found where they are planted, and only there.

It also gives the trees' held-out AUC on medquad. It takes about a minute.
"""

import numpy as np

import sortal
from benchmarks.common import parser, report
from sortal.evaluation.m_constraint_paper.scores import f_measure
from sortal.model.predicability import Predicability
from sortal.predicability.paper.simulation import GENERATORS, paper_tree
from sortal.predicability.selection import PairSettings, fit_predicability

SEEDS = range(5)
TRUTH_RATE, EVENTS_A_CELL = 0.5, 3


def planted() -> None:
    """Two copies of the paper's tree, with the objects shuffled in the second."""
    one, found = paper_tree(objects_per_node=12).predicability(), []
    for seed in SEEDS:
        actual = np.hstack([one, np.random.default_rng(seed).permutation(one)])
        data = GENERATORS["clean"].draw(actual, TRUTH_RATE, EVENTS_A_CELL * actual.sum(), seed)
        fits = [
            sortal.SampledTree(random_state=seed, max_trees=most).fit(data.counts)
            for most in (8, 1)
        ]
        found.append(
            [len(fits[0].trees_), *(f_measure(fit.predicability_, actual) for fit in fits)]
        )
    trees, several, single = np.transpose(found)
    figure = (
        f"trees found {trees.astype(int)}, F {several.mean():.3f}; one tree {single.mean():.3f}"
    )
    is_met = (trees == 2).all() and several.mean() >= 0.95
    report(f"Two planted trees, {len(one)} objects", figure, "2, F >= .95", is_met)


def table_one() -> None:
    actual, sizes = paper_tree().predicability(), []
    for generator in GENERATORS.values():
        for truth_rate in (0.3, 0.5, 0.7, 0.9):
            for events in (1000, 10_000, 100_000):
                counts = generator.draw(actual, truth_rate, events, len(sizes)).counts
                sizes.append(sortal.learn_pairs(counts, jobs=1).tree["tree"].nunique())
    report(
        "Table 1's data sets with one tree",
        f"{sizes.count(1)} of {len(sizes)}",
        "all",
        max(sizes) == 1,
    )


def main() -> None:
    corpus = parser(__doc__).parse_args().data / "corpora/medquad.jsonl.xz"
    planted()
    table_one()
    part = sortal.learn(corpus, only="predicability", jobs=1).part(Predicability)
    for what, wanted in {
        "medquad, held-out AUC, --structure tree (four chains)": PairSettings("tree"),
        "  and --max-trees 1": PairSettings("tree", max_trees=1),
    }.items():
        report(what, f"{fit_predicability(part.counts, wanted, None).choices.tree_auc:.3f}")
    report("  the default's one chain", f"{part.choices.tree_auc:.3f}")
    report("  the flat model", f"{part.choices.flat_auc:.3f}")


if __name__ == "__main__":
    main()
