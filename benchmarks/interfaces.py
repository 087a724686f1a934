"""Every command and its Python call, on a small input and on one ten times as large.

A command is timed as a whole process, and a call inside a process that has made it once already.
Cold is the first run after an install, with Numba's cache empty.
"""

import contextlib
import json
import logging
import lzma
import os
import tempfile
from pathlib import Path

import numpy as np
import pandas as pd

import sortal
from benchmarks.common import SORTAL, cost_of, parser, report, timed
from benchmarks.stimuli import ARTICLES, gold_of, read_tsv
from sortal import plot

SIZES = {"small": 1, "large": 10}
TEXT_EXPORTS = {
    "categories": "tsv",
    "broader": "tsv",
    "glossary": "xlsx",
    "mentions": "tsv",
    "features": "tsv",
    "senses": "tsv",
    "neighbours": "tsv",
    "vectors": "tsv",
    "skos": "ttl",
    "tbx": "tbx",
}
GRAPH_EXPORTS = {"schema": "tsv", "owl": "ttl", "shacl": "ttl"}


def write_inputs(data: Path, size: int) -> None:
    """Text that no default was tuned on, triples and questions, in proportion to `size`."""
    with lzma.open(data / ARTICLES, "rt") as lines:
        articles = lines.readlines()[::3]
    Path("text.jsonl").write_text("".join(articles[:: 10 // size]))
    with lzma.open(data / "corpora/state-of-the-union.jsonl.xz", "rt") as lines:
        speeches = lines.readlines()[-3 * size :]
    Path("more.jsonl").write_text("".join(speeches))
    gold = pd.Series(gold_of(data, "things"), name="category").rename_axis("term")
    gold.to_csv("gold.csv")
    triples = read_tsv(data / "pairs/dbpedia-triples.tsv.xz")
    triples = triples.sort_values("head").iloc[: len(triples) * size // 10]
    triples.to_csv("triples.csv", index=False)
    rng = np.random.default_rng(0)
    asked = {
        name: rng.choice(triples[column].to_numpy(object), 100_000 * size)
        for name, column in (("object", "head"), ("predicate", "relation"))
    }
    pd.DataFrame(asked).to_csv("pairs.csv", index=False)
    sentences = [line for article in articles for line in json.loads(article)["text"].split(". ")]
    lines = (" ".join(sentence.split()) for sentence in sentences[: 1000 * size])
    Path("texts.txt").write_text("\n".join(lines))
    Path("pins.csv").write_text("term,label\nhorse,pets\ndog,pets\n")


def text():
    return sortal.load("text.sortal")


def graph():
    return sortal.load("graph.sortal")


def exports(model, formats):
    return {
        f"export {model.__name__}.sortal {what} --out out.{kind}": (
            lambda what=what, kind=kind: model().export(what, f"out.{kind}")
        )
        for what, kind in formats.items()
    }


JOBS = {
    "learn text.jsonl --terms gold.csv --out text.sortal": lambda: sortal.learn(
        "text.jsonl", terms="gold.csv"
    ),
    "learn text.jsonl --out found.sortal": lambda: sortal.learn("text.jsonl"),
    "terms text.jsonl": lambda: sortal.find_terms("text.jsonl"),
    "update text.sortal more.jsonl --out new.sortal": lambda: sortal.update(text(), "more.jsonl"),
    "update text.sortal --pins pins.csv --out pinned.sortal": lambda: sortal.update(
        text(), pins="pins.csv"
    ),
    "develop text.jsonl --by id --terms gold.csv --steps 3 --seeds 1": lambda: sortal.develop(
        "text.jsonl", by="id", terms="gold.csv", steps=3, seeds=1
    ),
    "learn-pairs triples.csv --out graph.sortal": lambda: sortal.learn_pairs("triples.csv"),
    "show text.sortal": lambda: text()._repr_html_(),
    "ask text.sortal water blue": lambda: text().ask("water", "blue"),
    "ask graph.sortal --pairs pairs.csv": lambda: graph().ask_pairs("pairs.csv"),
    "guess text.sortal water": lambda: text().guess("water"),
    "guess text.sortal --texts texts.txt": lambda: text().guess_texts(
        Path("texts.txt").read_text().splitlines()
    ),
    "audit graph.sortal triples.csv": lambda: graph().audit("triples.csv"),
    "audit graph.sortal triples.csv --facts": lambda: graph().audit("triples.csv", facts=True),
    "audit graph.sortal triples.csv --blanks": lambda: graph().blanks("triples.csv"),
    **exports(text, TEXT_EXPORTS),
    **exports(graph, GRAPH_EXPORTS),
    "report text.sortal --out page.html": lambda: text().report("page.html"),
    "plot text.sortal graph --out graph.png": lambda: plot.graph(text()).figure.savefig("g.png"),
    "compare text.sortal new.sortal": lambda: sortal.compare("text.sortal", "new.sortal"),
    "evaluate text.sortal --gold gold.csv": lambda: sortal.evaluate(text(), gold="gold.csv"),
    "study make text.sortal --out sheet.csv": lambda: sortal.make_study({"text": text()}),
}


def demo_cold_and_warm() -> None:
    os.environ["NUMBA_CACHE_DIR"] = str(Path("empty").resolve())
    cold, warm = (cost_of([*SORTAL, "demo", "--out", "demo.sortal"]) for _ in range(2))
    del os.environ["NUMBA_CACHE_DIR"]
    report("demo", f"cold {cold.seconds:.1f} s, warm {warm.seconds:.1f} s")


def time_jobs(data: Path) -> pd.DataFrame:
    rows: dict[str, dict[str, float]] = {command: {} for command in JOBS}
    for name, size in SIZES.items():
        write_inputs(data, size)
        for command, call in JOBS.items():
            if size == 1 and command.startswith(("learn", "update", "develop")):
                cost_of([*SORTAL, *command.split()])  # Numba may have something to compile
            cost = cost_of([*SORTAL, *command.split()])
            if size == 1:
                call()
            rows[command] |= {
                f"{name} s": cost.seconds,
                f"{name} GB": cost.peak_gb,
                f"{name} call s": timed(call)[1],
            }
    return pd.DataFrame(rows).T


if __name__ == "__main__":
    folder = parser(__doc__).parse_args().data.resolve()
    logging.disable(logging.WARNING)
    with tempfile.TemporaryDirectory() as scratch, contextlib.chdir(scratch):
        demo_cold_and_warm()
        table = time_jobs(folder)
    print(table.round(2).to_string())
    for interface, column in (("command", "s"), ("call", "call s")):
        growth = table[f"large {column}"] / table[f"small {column}"]
        worst = f"{growth.max():.1f} times as long, for {growth.idxmax()}"
        report(f"Ten times the input, by {interface}", worst, "<= 11", growth.max() <= 11)
