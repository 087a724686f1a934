"""Whether the first five suggestions for 60 DBpedia objects make sense, by blind labels.

`make SHEET` writes the suggestions, shuffled among as many random pairings, and beside the sheet
a key that the labeller must not see. Fill in `sensible` with yes or no: could the phrase be said
of such a thing, whether or not it is true? Then `score SHEET` reads both files.
"""

from pathlib import Path

import numpy as np
import pandas as pd

import sortal
from benchmarks.common import parser, report
from benchmarks.pairs import read
from sortal.model.predicability import Predicability
from sortal.queries.phrasing import Phrasing
from sortal.queries.suggestions import sketches

OBJECTS, FIRST = 60, 5


def make(data: Path, sheet: Path, key: Path) -> None:
    model = sortal.learn_pairs(data / "pairs/dbpedia-triples.tsv.xz", jobs=1)
    part, say, rng = model.part(Predicability), Phrasing.of(model), np.random.default_rng(0)
    items = rng.choice(len(part.counts.objects), OBJECTS, replace=False)
    found = [
        (item, predicate, "suggested")
        for item, own in zip(items, sketches(part, items, FIRST), strict=True)
        for predicate in own.likeliest
    ]
    drawn = rng.choice(part.counts.seen.values, len(found))
    found += [(item, other, "random") for (item, *_), other in zip(found, drawn, strict=True)]
    rows = pd.DataFrame(
        [
            (part.counts.objects[item], say(part.counts.predicates[said]), by)
            for item, said, by in found
        ],
        columns=["object", "phrase", "source"],
    ).sample(frac=1, random_state=0)
    rows.to_csv(key, sep="\t", index=False, quoting=3)
    types = read(data / "pairs/dbpedia-entity-types.tsv.xz")
    blind = rows[["object", "phrase"]].drop_duplicates().sort_values("object", kind="stable")
    blind.insert(1, "type", blind["object"].map(types.groupby(types.columns[0])["type"].first()))
    blind.assign(sensible="").to_csv(sheet, sep="\t", index=False, quoting=3)


def score(sheet: Path, key: Path) -> None:
    rows = read(key).merge(read(sheet), on=["object", "phrase"])
    labels = rows["sensible"].str.strip().str.lower()
    if len(rows) < len(read(key)) or not labels.isin(["yes", "no"]).all():
        raise SystemExit("Every row of the sheet needs yes or no under sensible.")
    shares = (labels == "yes").groupby(rows["source"]).mean()
    suggested = (rows["source"] == "suggested").sum()
    what = f"Suggestions that make sense, of {suggested} (at most {OBJECTS * FIRST})"
    report(what, f"{shares['suggested']:.1%}", ">= 90%", shares["suggested"] >= 0.9)
    report("  predicates drawn by their frequency", f"{shares['random']:.1%}")


def main() -> None:
    arguments = parser(__doc__)
    arguments.add_argument("step", choices=["make", "score"])
    arguments.add_argument("sheet", type=Path)
    given = arguments.parse_args()
    key = given.sheet.with_suffix(".key.tsv")
    if given.step == "make":
        make(given.data, given.sheet, key)
    else:
        score(given.sheet, key)


if __name__ == "__main__":
    main()
