"""Every command and its Python call, on a small and a large input: time and peak memory.

A command is timed as a whole process, and a call inside a process that has made it once already.
Cold is the first run after an install, with Numba's cache empty. About 10 minutes.
"""

import contextlib
import json
import lzma
import os
import subprocess
import tempfile
from pathlib import Path

import numpy as np
import pandas as pd

import sortal
from benchmarks.common import SORTAL, cost_of, parser, report, timed
from benchmarks.stimuli import ARTICLES, gold_of, read_tsv
from sortal import plot
from sortal.outputs.rdf import Iris
from sortal.outputs.skos import skos_graph

SIZES = {"small": 1, "large": 10}


def write_inputs(data: Path, folder: Path, size: int) -> None:
    """Text that no default was tuned on, triples and questions, in proportion to `size`."""
    with lzma.open(data / ARTICLES, "rt") as lines:
        articles = lines.readlines()[::3]
    (folder / "text.jsonl").write_text("".join(articles[:: 10 // size]))
    with lzma.open(data / "corpora/state-of-the-union.jsonl.xz", "rt") as lines:
        speeches = lines.readlines()[-3 * size :]
    (folder / "more.jsonl").write_text("".join(speeches))
    gold = pd.Series(gold_of(data, "things"), name="category").rename_axis("term")
    gold.to_csv(folder / "gold.csv")
    triples = read_tsv(data / "pairs/dbpedia-triples.tsv.xz")
    triples = triples.sort_values("head").iloc[: len(triples) * size // 10]
    triples.to_csv(folder / "triples.csv", index=False)
    rng = np.random.default_rng(0)
    asked = {
        name: rng.choice(triples[column].to_numpy(object), 100_000 * size)
        for name, column in (("object", "head"), ("predicate", "relation"))
    }
    pd.DataFrame(asked).to_csv(folder / "pairs.csv", index=False)
    sentences = [line for article in articles for line in json.loads(article)["text"].split(". ")]
    lines = (" ".join(sentence.split()) for sentence in sentences[: 1000 * size])
    (folder / "texts.txt").write_text("\n".join(lines))


def text():
    return sortal.load("text.sortal")


def graph():
    return sortal.load("graph.sortal")


JOBS = {
    "learn text.jsonl --terms gold.csv --out text.sortal": lambda: sortal.learn(
        "text.jsonl", terms="gold.csv"
    ),
    "terms text.jsonl": lambda: sortal.find_terms("text.jsonl"),
    "update text.sortal more.jsonl --out new.sortal": lambda: sortal.update(text(), "more.jsonl"),
    "learn-pairs triples.csv --out graph.sortal": lambda: sortal.learn_pairs("triples.csv"),
    "show text.sortal": lambda: text()._repr_html_(),
    "ask text.sortal water blue": lambda: text().ask("water", "blue"),
    "ask graph.sortal --pairs pairs.csv": lambda: graph().ask_pairs("pairs.csv"),
    "guess text.sortal water": lambda: text().guess("water"),
    "guess text.sortal --texts texts.txt": lambda: text().guess_texts(
        Path("texts.txt").read_text().splitlines()
    ),
    "audit graph.sortal triples.csv": lambda: graph().audit("triples.csv"),
    "export text.sortal categories": lambda: text().categories,
    "export text.sortal skos": lambda: skos_graph(text(), Iris()).serialize(),
    "report text.sortal --out page.html": lambda: text().report("page.html"),
    "plot text.sortal graph --out graph.png": lambda: plot.graph(text()).figure.savefig("g.png"),
    "compare text.sortal new.sortal": lambda: sortal.compare("text.sortal", "new.sortal"),
    "evaluate text.sortal --gold gold.csv": lambda: sortal.evaluate(text(), gold="gold.csv"),
    "study make text.sortal --out sheet.csv": lambda: sortal.make_study({"text": text()}),
}


def demo_cold_and_warm(folder: Path) -> None:
    os.environ["NUMBA_CACHE_DIR"] = str(folder / "empty")
    cold, warm = (cost_of([*SORTAL, "demo", "--out", folder / "demo.sortal"]) for _ in range(2))
    del os.environ["NUMBA_CACHE_DIR"]
    report("demo", f"cold {cold.seconds:.1f} s, warm {warm.seconds:.1f} s")


def time_jobs(data: Path, folder: Path) -> pd.DataFrame:
    figures = {}
    for name, size in SIZES.items():
        write_inputs(data, folder, size)
        with contextlib.chdir(folder):
            for command, call in JOBS.items():
                cost = cost_of([*SORTAL, *command.split()])
                if size == 1:
                    call()
                figures.setdefault(command, {}).update(
                    {
                        f"{name}: s": cost.seconds,
                        f"{name}: GB": cost.peak_gb,
                        f"{name}: call s": timed(call)[1],
                    }
                )
    return pd.DataFrame(figures).T


def questions(model: Path) -> None:
    """Each the best of five, beside importing pandas."""

    def best(command):
        return min(timed(lambda: run_quietly(command))[1] for _ in range(5))

    pandas = best([SORTAL[0], "-c", "import pandas"])
    for command, *given in (
        ["show"],
        ["show", "water"],
        ["ask", "water", "blue"],
        ["guess", "water"],
    ):
        ratio = best([*SORTAL, command, model, *given]) / pandas
        figure = f"{ratio:.2f} times import pandas ({pandas:.2f} s)"
        report(" ".join([command, *given]), figure, "<= 2", ratio <= 2)


def run_quietly(command) -> None:
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)


if __name__ == "__main__":
    options = parser(__doc__)
    options.add_argument(
        "--largest", type=Path, help="a model for the questions, such as nouns.sortal"
    )
    arguments = options.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        demo_cold_and_warm(Path(scratch))
        table = time_jobs(arguments.data.resolve(), Path(scratch))
        print(table.round(2).to_string())
        growth = (table["large: s"] / table["small: s"]).max()
        report(
            "Ten times the input, at worst", f"{growth:.1f} times as long", "<= 12", growth <= 12
        )
        questions(arguments.largest or Path(scratch, "text.sortal"))
