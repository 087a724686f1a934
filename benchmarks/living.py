"""Updates, pins and comparisons, on wikipedia-concepts. It takes about five minutes."""

import lzma
import re
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pandas as pd

import sortal
from benchmarks.common import SORTAL, cost_of, parser, report
from benchmarks.stimuli import CONCEPTS, gold_of

SWAPPED = 20


class Bench:
    """The corpus's documents in a random order, and a folder for parts of it."""

    def __init__(self, data: Path, folder: Path, jobs: int | None) -> None:
        with lzma.open(data / CONCEPTS, "rt", encoding="utf-8") as stream:
            self.lines = stream.readlines()
        self.rng, self.folder, self.jobs = np.random.default_rng(0), folder, jobs
        self.rng.shuffle(self.lines)
        self.gold = pd.Series(gold_of(data, "fountain-lapata"))
        self.terms = self.write("terms.txt", [f"{term}\n" for term in self.gold.index])
        eleventh = len(self.lines) // 11
        self.most = self.write("most.jsonl", self.lines[eleventh:])
        self.tenth = self.write("tenth.jsonl", self.lines[:eleventh])

    def write(self, name: str, lines: list[str]) -> Path:
        (self.folder / name).write_text("".join(lines), encoding="utf-8")
        return self.folder / name

    def learn(self, corpus: Path, **options: object) -> sortal.Model:
        return sortal.learn(corpus, terms=self.terms, only="categories", jobs=self.jobs, **options)

    def run(self, name: str, *arguments: object) -> tuple[sortal.Model, float]:
        out, jobs = self.folder / name, ["--jobs", self.jobs] * bool(self.jobs)
        seconds = cost_of([*SORTAL, *arguments, *jobs, "--out", out]).seconds
        return sortal.load(out), seconds


def column(model: sortal.Model, name: str) -> pd.Series:
    return model.categories.dropna(subset="category").set_index("term")[name]


def a_tenth_more(bench: Bench) -> None:
    old, _ = bench.run("old.sortal", "learn", bench.most, "--terms", bench.terms)
    new, updating = bench.run("new.sortal", "update", bench.folder / "old.sortal", bench.tenth)
    _, learning = bench.run(
        "whole.sortal", "learn", bench.most, bench.tenth, "--terms", bench.terms
    )
    ratio, before = learning / updating, column(old, "category")
    times = f"{ratio:.1f} times as fast ({updating:.1f} s against {learning:.1f} s)"
    report("A tenth more text, beside learning it all", times, "3 times", ratio >= 3)
    kept = (column(new, "category")[before.index] == before).mean()
    report("Terms that keep their category id", f"{kept:.1%}", "90%", kept >= 0.9)


def pins(bench: Bench) -> None:
    pinned = bench.gold.sample(frac=1, random_state=bench.rng).groupby(bench.gold).head(2)
    model = sortal.update(
        bench.learn(bench.most, pins=pinned.to_dict()), bench.tenth, jobs=bench.jobs
    )
    labels = column(model, "label")
    pinned = pinned[pinned.index.isin(labels.index)]
    held = int((labels[pinned.index] == pinned).sum())
    report("Pins that hold after an update", f"{held} of {len(pinned)}", "all", held == len(pinned))


def halves(bench: Bench) -> None:
    first = bench.learn(bench.write("first.jsonl", bench.lines[::2]))
    second = bench.learn(bench.write("second.jsonl", bench.lines[1::2]), seed=1)
    terms = sortal.compare(first, second).terms
    share = terms["flagged"].mean()
    figure = f"{share:.1%} ({terms['flagged'].sum()} of {len(terms)})"
    report("Terms flagged between two random halves", figure, "1%", share <= 0.01)

    chosen = bench.rng.choice(sorted(terms["term"]), SWAPPED, replace=False).tolist()
    other = dict(zip(chosen, reversed(chosen), strict=True))
    pattern = re.compile(rf"\b({'|'.join(map(re.escape, chosen))})(s?)\b", re.IGNORECASE)

    def swap(found: re.Match[str]) -> str:
        word = other.get(found[1].lower(), found[1])
        return (word.capitalize() if found[1].istitle() else word) + found[2]

    swapped = bench.write("swapped.jsonl", [pattern.sub(swap, line) for line in bench.lines[1::2]])
    flagged = set(sortal.compare(first, bench.learn(swapped)).changed["term"])
    hits = len(flagged & set(chosen))
    figure = f"{hits} of {SWAPPED}, and {len(flagged) - hits} others"
    report("Terms flagged whose contexts were swapped", figure, "16", hits >= 16)


def main() -> None:
    options = parser(__doc__)
    options.add_argument("--jobs", type=int, help="worker processes; by default, one a core")
    arguments = options.parse_args()
    with TemporaryDirectory() as folder:
        bench = Bench(arguments.data, Path(folder), arguments.jobs)
        a_tenth_more(bench)
        pins(bench)
        halves(bench)


if __name__ == "__main__":
    main()
