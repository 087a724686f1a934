"""How well the audit finds wrong rows planted in DBpedia, and the blanks that are missing.

It takes about ten minutes, or a third of that with `--seeds 1`. `--sheet FILE` instead writes the
top rows of the real graph, mixed with a baseline's, to be labelled blind; `--labels FILE` scores
those labels.
"""

import warnings
from collections.abc import Callable
from pathlib import Path

import numpy as np
import pandas as pd
import pyshacl
from common import parser, report
from planting import ends_of, planted, read_tsv
from rdflib import RDF, SH, Graph
from scipy.sparse import coo_array, csr_array
from sklearn.decomposition import NMF
from sklearn.metrics import roc_auc_score

import sortal
from sortal.outputs.rdf import Iris
from sortal.outputs.shacl import shacl_graph

TRIPLE = ["head", "relation", "tail"]
NMF_RANK, FOLDS, TOP = 32, 5, 40

# What is planted, the rows that its entity has already, whether types are given, and the target.
TRIALS = {
    "Foreign rows, no types": ("foreign", 1, False, 0.48),
    "Foreign rows, entities with two other rows": ("foreign", 2, False, 0.70),
    "Swapped rows, with types": ("swapped", 1, True, 0.70),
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


def _has_others(triples: pd.DataFrame, objects: pd.Series, fewest_rows: int) -> np.ndarray:
    rows_of = ends_of(triples)["object"].value_counts()
    return (objects.map(rows_of) > fewest_rows).to_numpy() | (fewest_rows == 1)


def audit_ranking(model: sortal.Model, triples: pd.DataFrame, fewest_rows: int = 1) -> np.ndarray:
    findings = model.audit(triples[TRIPLE])
    return findings["line"][_has_others(triples, findings["object"], fewest_rows)].to_numpy() - 1


def shacl_scores(model: sortal.Model, graph: pd.DataFrame) -> tuple[float, float]:
    """Precision and recall of pySHACL's focus nodes, for the entities with a planted row."""
    iris, data = Iris(), Graph()
    for head, relation, tail in graph[TRIPLE].to_numpy():
        data.add((iris.of("entity", head), iris.of("property", relation), iris.of("entity", tail)))
    _, results, _ = pyshacl.validate(data, shacl_graph=shacl_graph(model, iris), inplace=True)
    violations = results.subjects(RDF.type, SH.ValidationResult)
    flagged = {results.value(violation, SH.focusNode) for violation in violations}
    spoilt = {iris.of("entity", name) for name in graph["planted_on"].dropna()}
    return len(flagged & spoilt) / max(len(flagged), 1), len(flagged & spoilt) / len(spoilt)


def measure_planted(triples: pd.DataFrame, types: pd.DataFrame, seeds: int) -> None:
    for name, (how, fewest_rows, is_typed, target) in TRIALS.items():
        given, figures = types if is_typed else None, []
        for seed in range(seeds):
            graph = planted(triples, types, how, seed, fewest_rows)
            model = sortal.learn_pairs(graph[TRIPLE], types=given, seed=seed)
            rankings = {"Sortal": audit_ranking(model, graph, fewest_rows)} | {
                peer: baseline_ranking(baseline, graph, given, fewest_rows)
                for peer, baseline in BASELINES.items()
            }
            wrong = graph["planted_on"].notna().to_numpy()
            figures.append(
                {who: wrong[rows[: wrong.sum()]].mean() for who, rows in rankings.items()}
            )
            if (how, fewest_rows) == ("foreign", 1):
                figures[-1]["precision"], figures[-1]["recall"] = shacl_scores(model, graph)
        means = pd.DataFrame(figures).mean()
        report(name, f"{means['Sortal']:.3f}", f">= {target}", means["Sortal"] >= target)
        for peer in BASELINES:
            report(f"  {peer}", f"{means[peer]:.3f}", "behind", means[peer] < means["Sortal"])
        if "recall" in means:
            figure = f"precision {means['precision']:.3f}, recall {means['recall']:.3f}"
            met = means["precision"] >= 0.8 and means["recall"] >= 0.3
            report("  pySHACL with the shapes", figure, ">= .80 at >= .30", met)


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
        blanks = sortal.learn_pairs(sheet, layout="wide", seed=seed).blanks(sheet, layout="wide")
        scores = np.zeros(applies.shape)  # a blank that is not listed ranks last
        cells = blanks["line"] - 1, by_type.columns.get_indexer(blanks["predicate"])
        scores[cells] = blanks["plausibility"]
        aucs.append(roc_auc_score(applies[~filled], scores[~filled]))
    report("Blanks, AUC", f"{np.mean(aucs):.4f}", ">= .99", bool(np.mean(aucs) >= 0.99))


def write_sheet(triples: pd.DataFrame, path: Path) -> None:
    tops = {
        "Sortal": audit_ranking(sortal.learn_pairs(triples), triples)[:TOP],
        "co-occurrence": baseline_ranking(co_occurrence, triples, None)[:TOP],
    }
    mixed = np.random.default_rng(0).permutation(np.union1d(*tops.values()))
    triples.iloc[mixed].assign(error="").to_csv(path, sep="\t", index_label="row", quoting=3)
    pd.DataFrame(tops).to_csv(path.with_suffix(".key.tsv"), sep="\t", index=False)
    print(f"Put 1 in the column `error` of {path} for each real error, and give it to --labels.")


def score_labels(path: Path) -> None:
    labels = read_tsv(path)
    errors = read_tsv(path.with_suffix(".key.tsv")).isin(set(labels["row"][labels["error"] == "1"]))
    own, peer = errors.sum()
    report(f"Real errors in the top {TOP}", str(own), ">= 16", own >= 16)
    report("  co-occurrence", str(peer))


def main() -> None:
    arguments = parser(__doc__)
    arguments.add_argument("--seeds", type=int, default=3)
    arguments.add_argument("--only", choices=["planted", "blanks"])
    arguments.add_argument("--sheet", type=Path, help="write the rows to label here")
    arguments.add_argument("--labels", type=Path, help="score the labelled rows")
    options = arguments.parse_args()
    triples = read_tsv(options.data / "pairs/dbpedia-triples.tsv.xz")
    if options.sheet:
        return write_sheet(triples, options.sheet)
    if options.labels:
        return score_labels(options.labels)
    if options.only != "blanks":
        types = read_tsv(options.data / "pairs/dbpedia-entity-types.tsv.xz")[["entity", "type"]]
        measure_planted(triples, types, options.seeds)
    if options.only != "planted":
        measure_blanks(options.data, options.seeds)
    return None


if __name__ == "__main__":
    main()
