"""How well the audit and the exported shapes catch mistakes planted in Mondial and in pc-parts.

The audit uses only the flat model, so no trees are learnt. It takes about three minutes.
"""

import lzma
import tempfile
from collections import defaultdict
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd
import pyshacl
from pyoxigraph import RdfFormat, Triple, parse, serialize
from rdflib import RDF, SH, Graph, URIRef

import sortal
from benchmarks.common import parser, report
from benchmarks.planting import read_tsv
from benchmarks.schema_mistakes import KINDS, Mistake, Planter, skolemised, split, with_mistakes

PLANTED, PLANTED_IN_SHEET, TOP = 50, 20, 100
FAILING = ("nonsense", "unknown")
SPLITS = {"as heads": False, "as heads or tails": True}
SHEET_SEEDS = 3

learn = partial(sortal.learn_pairs, structure="flat", jobs=1)


def mondial(data: Path) -> list[Triple]:
    with lzma.open(data / "graphs/mondial-europe.ttl.xz") as file:
        return skolemised(list(parse(file, RdfFormat.TURTLE, lenient=True)))


def written(triples: list[Triple], path: Path) -> Path:
    serialize(triples, path, RdfFormat.N_TRIPLES)
    return path


def failures(model: sortal.Model, triples: list[Triple], folder: Path) -> pd.DataFrame:
    findings = model.audit(written(triples, folder / "batch.nt"))
    return findings[findings["verdict"].isin(FAILING)]


def shares_caught(
    model: sortal.Model, held_out: list[Triple], planted: dict[str, list[Mistake]], folder: Path
) -> tuple[pd.Series, pd.DataFrame]:
    """A mistake is caught if its entity gets a failing finding that it did not have before."""
    before, keys = failures(model, held_out, folder), ["head", "relation", "tail"]
    shares = {}
    for kind, mistakes in planted.items():
        after = failures(model, with_mistakes(held_out, mistakes), folder)
        new = {
            row[0]
            for row in set(map(tuple, after[keys].values)) - set(map(tuple, before[keys].values))
        }
        shares[kind] = np.mean([mistake.entity.value in new for mistake in mistakes])
    return pd.Series(shares), before


def measure_graph(triples: list[Triple], seeds: int, folder: Path, with_shapes: bool) -> None:
    for name, by_tail in SPLITS.items():
        runs, alarms, rows = [], 0, 0
        for seed in range(seeds):
            learnt, held_out = split(triples, seed, by_tail)
            model = learn(written(learnt, folder / "learnt.nt"), seed=seed)
            planter = Planter(triples, seed)
            planted = {kind: planter.plant(kind, held_out, PLANTED) for kind in KINDS}
            shares, untouched = shares_caught(model, held_out, planted, folder)
            runs.append(shares)
            alarms, rows = alarms + len(untouched), rows + len(held_out)
            if with_shapes and by_tail and not seed:
                measure_shapes(model, learnt, held_out, planted, folder)
        print(f"The rows of a tenth of the entities held out {name}")
        table = pd.DataFrame(runs)
        for kind, own in table.items():
            report(
                f"  {kind}", f"{own.mean():.2f}, least {own.min():.2f}", ">= .90", own.mean() >= 0.9
            )
        report(
            "  on average", f"{table.mean(axis=None):.3f}", ">= .95", table.mean(axis=None) >= 0.95
        )
        report(
            "  untouched rows that fail", f"{alarms} of {rows:,}", "< 0.1%", alarms < rows / 1000
        )


def measure_own_gate(data: Path) -> None:
    graph = data / "graphs/mondial-europe.ttl.xz"
    verdicts = learn(graph).audit(graph)["verdict"]
    failing, unsure = verdicts.isin(FAILING).sum(), (verdicts == "unsure").sum()
    report("Mondial by its own model", f"{failing} fail, {unsure} unsure", "0 fail", not failing)


def sprawling_graphs(data: Path) -> dict[str, pd.DataFrame]:
    types = read_tsv(data / "pairs/dbpedia-entity-types.tsv.xz")
    typings = pd.DataFrame({"head": types["entity"], "relation": "rdf:type", "tail": types["type"]})
    dbpedia = read_tsv(data / "pairs/dbpedia-triples.tsv.xz")
    is_named = typings["head"].isin(dbpedia["head"]) | typings["head"].isin(dbpedia["tail"])
    return {
        "DBpedia with its types": pd.concat([dbpedia, typings[is_named]]),
        "CoDEx-S": read_tsv(data / "graphs/codex-s-train.tsv.xz"),
    }


def split_table(triples: pd.DataFrame) -> tuple[pd.DataFrame, pd.DataFrame]:
    """The rows that a tenth of the entities head are held out."""
    is_held = triples["head"].isin(
        triples["head"].drop_duplicates().sample(frac=0.1, random_state=0)
    )
    return triples[~is_held], triples[is_held]


def measure_false_alarms(data: Path) -> None:
    """These graphs have real errors, so some of the alarms are true."""
    for name, triples in sprawling_graphs(data).items():
        learnt, held_out = split_table(triples)
        verdicts = learn(learnt).audit(held_out)["verdict"].value_counts()
        nonsense, unknown = (verdicts.get(verdict, 0) for verdict in FAILING)
        figure = f"{nonsense} nonsense and {unknown} unknown of {len(held_out):,}"
        report(
            f"{name}, untouched rows", figure, "< 0.1% nonsense", nonsense < len(held_out) / 1000
        )


def shexer_shapes(path: Path) -> Graph:
    """Mended in two ways, in sheXer's favour.

    pySHACL gives up on its recursive sh:node, which becomes sh:class. A validator ignores its
    misspelt sh:dataType, which is corrected wherever a path has only one.
    """
    from shexer.consts import NT, SHACL_TURTLE
    from shexer.shaper import Shaper

    shaper = Shaper(graph_file_input=str(path), input_format=NT, all_classes_mode=True)
    shapes = Graph().parse(data=shaper.shex_graph(string_output=True, output_format=SHACL_TURTLE))
    for rule, shape in list(shapes.subject_objects(SH.node)):
        shapes.remove((rule, SH.node, shape))
        shapes.add((rule, SH["class"], shapes.value(shape, SH.targetClass)))
    datatypes = defaultdict(list)
    for rule, datatype in shapes.subject_objects(URIRef(f"{SH}dataType")):
        place = shapes.value(None, SH.property, rule), shapes.value(rule, SH.path)
        datatypes[place].append((rule, SH.datatype, datatype))
    for first, *others in datatypes.values():
        if not others:
            shapes.add(first)
    return shapes


def _graph(triples: list[Triple]) -> Graph:
    return Graph().parse(data=serialize(triples, format=RdfFormat.N_TRIPLES), format="nt")


def violations(data: Graph, shapes: Graph, entities: list[URIRef] | None = None) -> list[tuple]:
    """To save time, only of some entities. pySHACL's own focus_nodes would also skip sh:or."""
    if entities is not None:
        shapes = shapes + Graph()
        for shape, kind in list(shapes.subject_objects(SH.targetClass)):
            shapes.remove((shape, SH.targetClass, kind))
            for entity in (each for each in entities if (each, RDF.type, kind) in data):
                shapes.add((shape, SH.targetNode, entity))
    _, results, _ = pyshacl.validate(data, shacl_graph=shapes, inplace=True)
    keys = SH.focusNode, SH.resultPath, SH.sourceConstraintComponent, SH.value
    found = results.objects(results.value(None, RDF.type, SH.ValidationReport), SH.result)
    return [tuple(results.value(each, key) for key in keys) for each in found]


def measure_shapes(
    model: sortal.Model,
    learnt: list[Triple],
    held_out: list[Triple],
    planted: dict[str, list[Mistake]],
    folder: Path,
) -> None:
    """A mistake is caught if, in the whole graph, its entity gets a violation that is new."""
    model.export("shacl", folder / "shapes.ttl")
    peers = {
        "Sortal": Graph().parse(folder / "shapes.ttl"),
        "sheXer": shexer_shapes(folder / "learnt.nt"),
    }
    data = _graph(learnt)
    for who, shapes in peers.items():
        report(
            f"  {who}'s shapes, violations in the learnt graph",
            f"{len(violations(data, shapes)):,}",
        )
    data += _graph(held_out)
    entities = sorted({URIRef(each.entity.value) for own in planted.values() for each in own})
    before = {who: set(violations(data, shapes, entities)) for who, shapes in peers.items()}
    shares: dict[str, dict[str, float]] = {who: {} for who in peers}
    for kind, mistakes in planted.items():
        removed, added = (_graph([t for m in mistakes for t in m[field]]) for field in (1, 2))
        added -= data
        data -= removed
        data += added
        entities = [URIRef(mistake.entity.value) for mistake in mistakes]
        for who, shapes in peers.items():
            new = {found[0] for found in set(violations(data, shapes, entities)) - before[who]}
            shares[who][kind] = len(new) / len(entities)
        data -= added
        data += removed
    table = pd.DataFrame(shares)
    print(table.round(2).to_string())
    own, peer = table.mean()
    report("  caught by the shapes, on average", f"{own:.3f}", f"> sheXer's {peer:.3f}", own > peer)


def spoilt_sheet(sheet: pd.DataFrame, seed: int) -> tuple[pd.DataFrame, dict[str, list[tuple]]]:
    """Each mistake is on a product of its own, and comes with its SKU and its column."""
    rng, spoilt = np.random.default_rng(seed), sheet.copy()
    columns = sheet.columns.drop(["sku", "name", "category"])
    shares = (sheet[columns] != "").groupby(sheet["category"]).mean()

    def value_of(column: str) -> str:
        return rng.choice(sheet[column][sheet[column] != ""])

    def foreign(row: pd.Series) -> tuple[str, str]:
        column = rng.choice(columns[shares.loc[row["category"]] == 0])
        return column, value_of(column)

    def miscategorised(row: pd.Series) -> tuple[str, str]:
        return "category", rng.choice(shares.index.drop(row["category"]))

    def emptied(row: pd.Series) -> tuple[str, str]:
        return rng.choice(columns[shares.loc[row["category"]] == 1]), ""

    def borrowed(row: pd.Series) -> tuple[str, str]:
        column = rng.choice(columns[row[columns] != ""])
        while (value := value_of(rng.choice(columns.drop(column)))) in sheet[column].to_numpy():
            pass
        return column, value

    kinds = {
        "a value in a foreign column": foreign,
        "a wrong category": miscategorised,
        "an emptied cell that is always filled": emptied,
        "a value from another column": borrowed,
    }
    can_be_emptied = sheet["category"].map((shares == 1).any(axis=1))
    places = iter(rng.permutation(sheet.index[can_be_emptied]))
    planted: dict[str, list[tuple]] = {kind: [] for kind in kinds}
    for kind, spoil in kinds.items():
        for _ in range(PLANTED_IN_SHEET):
            column, value = spoil(row := sheet.loc[place := next(places)])
            spoilt.loc[place, column] = value
            planted[kind].append((row["sku"], column))
    return spoilt, planted


def measure_sheet(sheet: pd.DataFrame, seeds: int) -> None:
    """The model is learnt from the spoilt sheet itself, as by a user who has no clean one."""
    found = []
    for seed in range(seeds):
        spoilt, planted = spoilt_sheet(sheet, seed)
        findings = learn(spoilt, seed=seed).audit(spoilt).head(TOP)
        listed = set(zip(findings["head"], findings["relation"], strict=True))
        found.append({kind: len(listed & set(cells)) for kind, cells in planted.items()})
    for kind, counts in pd.DataFrame(found).items():
        figure = f"{counts.mean():.1f} of {PLANTED_IN_SHEET} ({counts.min()} to {counts.max()})"
        report(f"pc-parts, {kind}", figure, ">= 18", counts.mean() >= 18)


def main() -> None:
    arguments = parser(__doc__)
    arguments.add_argument("--seeds", type=int, default=1, help="for Mondial")
    arguments.add_argument("--only", choices=["graph", "alarms", "sheet"])
    arguments.add_argument("--no-shapes", action="store_true", help="leave out pySHACL and sheXer")
    options = arguments.parse_args()
    if options.only in (None, "graph"):
        triples = mondial(options.data)
        with tempfile.TemporaryDirectory() as folder:
            measure_graph(triples, options.seeds, Path(folder), not options.no_shapes)
    if options.only in (None, "alarms"):
        measure_own_gate(options.data)
        measure_false_alarms(options.data)
    if options.only in (None, "sheet"):
        sheet = pd.read_csv(
            options.data / "graphs/pc-parts.csv.xz", dtype=str, keep_default_na=False
        )
        measure_sheet(sheet, SHEET_SEEDS)


if __name__ == "__main__":
    main()
