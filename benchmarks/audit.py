"""How well the audit finds wrong rows planted in DBpedia, and the blanks that are missing.

The audit uses only the flat model, so no trees are learnt. It takes under three minutes.
"""

import warnings
from collections.abc import Callable
from pathlib import Path

import numpy as np
import pandas as pd
import pyshacl
from rdflib import RDF, SH, Graph, Literal
from scipy.sparse import coo_array, csr_array
from sklearn.decomposition import NMF
from sklearn.metrics import roc_auc_score

import sortal
from benchmarks.common import parser, report
from benchmarks.planting import ends_of, planted, read_tsv
from sortal.outputs.rdf import Iris
from sortal.outputs.shacl import shacl_graph

TRIPLE = ["head", "relation", "tail"]
NMF_RANK, FOLDS = 32, 5
SHAPE_SEEDS = 3

# What is planted, the rows that its entity has already, and whether types are given.
TRIALS = {
    "Foreign rows, no types": ("foreign", 1, False),
    "Foreign rows, entities with two other rows": ("foreign", 2, False),
    "Swapped rows, with types": ("swapped", 1, True),
}

Baseline = Callable[[csr_array, np.ndarray, np.ndarray], np.ndarray]


def co_occurrence(seen: csr_array, objects: np.ndarray, predicates: np.ndarray) -> np.ndarray:
    """The mean lift of a cell's predicate with its entity's others, the entity left out."""
    together, users = (seen.T @ seen).toarray() - 1, seen.sum(axis=0) - 1
    lifts = (np.maximum(together, 0) + 0.1) / (np.outer(users, users) / seen.shape[0] + 0.1)
    np.fill_diagonal(lifts, 0)
    others = seen.sum(axis=1)[objects] - 1
    return np.where(others, (seen @ lifts)[objects, predicates] / np.maximum(others, 1), np.inf)


def kl_nmf(seen: csr_array, objects: np.ndarray, predicates: np.ndarray) -> np.ndarray:
    """Each cell's rate over its margins, from a fit to the other folds."""
    folds = np.random.default_rng(0).integers(FOLDS, size=len(objects))
    lifts = np.empty(len(objects))
    for fold in range(FOLDS):
        held = folds == fold
        rest = coo_array((seen.data[~held], (predicates[~held], objects[~held])), seen.T.shape)
        nmf = NMF(NMF_RANK, solver="mu", beta_loss="kullback-leibler", max_iter=30, random_state=0)
        with warnings.catch_warnings(action="ignore"):  # it has not converged, by its own test
            left = nmf.fit_transform(rest)
        rates = np.einsum("ik,ki->i", left[predicates[held]], nmf.components_[:, objects[held]])
        margins = rest.sum(axis=1)[predicates[held]] * rest.sum(axis=0)[objects[held]]
        lifts[held] = np.where(margins, rates / np.maximum(margins, 1), np.inf)
    return lifts


BASELINES: dict[str, Baseline] = {"co-occurrence": co_occurrence, "KL-NMF": kl_nmf}


def baseline_ranking(
    baseline: Baseline, triples: pd.DataFrame, types: pd.DataFrame | None, fewest_rows: int = 1
) -> np.ndarray:
    """The triples, worst end first. Types are more predicates; a repeated cell is not suspected."""
    ends = ends_of(triples)
    cells = ends.value_counts().rename("rows").reset_index()
    if types is not None:
        typings = {"object": types["entity"], "predicate": "type " + types["type"], "rows": 1}
        cells = pd.concat([cells, pd.DataFrame(typings)], ignore_index=True)
    objects, predicates = (pd.factorize(cells[name])[0] for name in ("object", "predicate"))
    seen = coo_array((np.ones(len(cells)), (objects, predicates))).tocsr()
    cells["score"] = np.where(cells["rows"] > 1, np.inf, baseline(seen, objects, predicates))
    scores = ends.merge(cells, how="left")["score"].to_numpy()
    scores = np.where(_has_others(triples, ends["object"], fewest_rows), scores, np.inf)
    return np.argsort(scores.reshape(2, -1).min(axis=0), kind="stable")


def type_count_ranking(triples: pd.DataFrame, types: pd.DataFrame) -> np.ndarray:
    """By the lift of each end's predicate in its entity's type, the row left out."""
    ends = ends_of(triples)
    ends["type"] = ends["object"].map(types.groupby("entity")["type"].first()).fillna("")

    def others(*keys: str) -> np.ndarray:
        return ends.groupby(list(keys))["object"].transform("size").to_numpy() - 1

    lifts = (others("type", "predicate") + 0.1) / (
        others("type") / len(ends) * others("predicate") + 0.1
    )
    lifts[others("object", "predicate") > 0] = np.inf
    return np.argsort(lifts.reshape(2, -1).min(axis=0), kind="stable")


def _has_others(triples: pd.DataFrame, objects: pd.Series, fewest_rows: int) -> np.ndarray:
    rows_of = ends_of(triples)["object"].value_counts()
    return (objects.map(rows_of) > fewest_rows).to_numpy() | (fewest_rows == 1)


def audit_ranking(model: sortal.Model, triples: pd.DataFrame, fewest_rows: int = 1) -> np.ndarray:
    findings = model.audit(triples[TRIPLE])
    findings.loc[findings["check"] == "missing", "line"] = 0  # it is no row, and counts as a miss
    return findings["line"][_has_others(triples, findings["object"], fewest_rows)].to_numpy() - 1


def shacl_scores(model: sortal.Model, graph: pd.DataFrame) -> tuple[float, float]:
    """Precision and recall of pySHACL's focus nodes, for the entities with a planted row."""
    iris, data = Iris(), Graph()
    for head, relation, tail in graph[TRIPLE].to_numpy():
        data.add((iris.of("entity", head), iris.of("property", relation), iris.of("entity", tail)))
    shapes = shacl_graph(model, iris)
    # To save time, without the exclusions that nothing in this very graph breaks.
    for rule in list(shapes.subjects(iris.of("measure", "exceptions"), Literal(0))):
        if (rule, SH.maxCount, Literal(0)) in shapes:
            shapes.remove((None, SH.property, rule))
            shapes.remove((rule, None, None))
    _, results, _ = pyshacl.validate(data, shacl_graph=shapes, inplace=True)
    violations = results.subjects(RDF.type, SH.ValidationResult)
    flagged = {results.value(violation, SH.focusNode) for violation in violations}
    spoilt = {iris.of("entity", name) for name in graph["planted_on"].dropna()}
    return len(flagged & spoilt) / max(len(flagged), 1), len(flagged & spoilt) / len(spoilt)


def measure_planted(triples: pd.DataFrame, types: pd.DataFrame, seeds: int) -> None:
    for name, (how, fewest_rows, is_typed) in TRIALS.items():
        given, figures = types if is_typed else None, []
        for seed in range(seeds):
            graph = planted(triples, types, how, seed, fewest_rows)
            model = sortal.learn_pairs(
                graph[TRIPLE], types=given, structure="flat", seed=seed, jobs=1
            )
            rankings = {"Sortal": audit_ranking(model, graph, fewest_rows)} | {
                peer: baseline_ranking(baseline, graph, given, fewest_rows)
                for peer, baseline in BASELINES.items()
            }
            if is_typed:
                rankings["counts of type by relation"] = type_count_ranking(graph, types)
            wrong = graph["planted_on"].notna().to_numpy()
            figures.append(
                {
                    who: np.append(wrong, False)[rows[: wrong.sum()]].mean()
                    for who, rows in rankings.items()
                }
            )
        means = pd.DataFrame(figures).mean()
        report(name, f"{means['Sortal']:.3f}")
        for peer in rankings.keys() - {"Sortal"}:
            report(f"  {peer}", f"{means[peer]:.3f}", "behind", means[peer] < means["Sortal"])


def measure_shapes(triples: pd.DataFrame, types: pd.DataFrame) -> None:
    scores = []
    for seed in range(SHAPE_SEEDS):
        graph = planted(triples, types, "foreign", seed)
        model = sortal.learn_pairs(graph[TRIPLE], structure="flat", seed=seed, jobs=1)
        scores.append(shacl_scores(model, graph))
    precision, recall = np.mean(scores, axis=0)
    report(
        f"pySHACL with the shapes, no types, {SHAPE_SEEDS} seeds",
        f"precision {precision:.3f}, recall {recall:.3f}",
        ">= .80 at >= .30",
        precision >= 0.8 and recall >= 0.3,
    )


def measure_blanks(data: Path, seeds: int, things: int = 3_000, filled_share: float = 0.3) -> None:
    """Each thing is of a random type, and has each property of that type with one chance."""
    pairs = read_tsv(data / "pairs/schemaorg-applicable.tsv")
    by_type, aucs = pd.crosstab(pairs["object"], pairs["predicate"]) > 0, []
    for seed in range(seeds):
        rng = np.random.default_rng(seed)
        applies = by_type.to_numpy()[rng.integers(len(by_type), size=things)]
        filled = applies & (rng.random(applies.shape) < filled_share)
        sheet = pd.DataFrame(np.where(filled, "x", ""), columns=by_type.columns)
        sheet.insert(0, "thing id", [f"thing {number}" for number in range(things)])
        blanks = sortal.learn_pairs(
            sheet, layout="wide", structure="flat", seed=seed, jobs=1
        ).blanks(sheet, layout="wide")
        scores = np.zeros(applies.shape)  # a blank that is not listed ranks last
        cells = blanks["line"] - 1, by_type.columns.get_indexer(blanks["predicate"])
        scores[cells] = blanks["plausibility"]
        together = filled.T.astype(np.float32) @ filled
        lifts = np.log((together + 0.1) / (np.outer(*[filled.sum(axis=0)] * 2) / things + 0.1))
        shares = together / (filled.sum(axis=0)[:, None] + 1)
        ranked = {
            "Sortal": scores,
            "the mean share among things with one of its other columns": filled
            @ shares
            / (filled.sum(axis=1, keepdims=True) + 1),
            "the sum of log lifts": filled @ lifts,
        }
        aucs.append(
            {who: roc_auc_score(applies[~filled], own[~filled]) for who, own in ranked.items()}
        )
    for who, auc in pd.DataFrame(aucs).mean().items():
        report(f"Blanks, AUC of {who}", f"{auc:.4f}")


def main() -> None:
    arguments = parser(__doc__)
    arguments.add_argument("--seeds", type=int, default=1)
    arguments.add_argument("--only", choices=["planted", "shapes", "blanks"])
    options = arguments.parse_args()
    triples = read_tsv(options.data / "pairs/dbpedia-triples.tsv.xz")
    types = read_tsv(options.data / "pairs/dbpedia-entity-types.tsv.xz")[["entity", "type"]]
    if options.only in (None, "planted"):
        measure_planted(triples, types, options.seeds)
    if options.only in (None, "shapes"):
        measure_shapes(triples, types)
    if options.only in (None, "blanks"):
        measure_blanks(options.data, options.seeds)


if __name__ == "__main__":
    main()
