"""The time and memory of `sortal learn` on two cores, and of the questions to a large model."""

import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path

import numpy as np
import pandas as pd

from benchmarks.common import SORTAL, cost_of, parser, report, timed
from benchmarks.stimuli import ARTICLES, CONCEPTS, gold_of, spool_of
from sortal.evidence.tags import Tag

QUESTIONS = (["show"], ["show", "water"], ["ask", "water", "blue"], ["guess", "water"])
WHOLE_MODEL = (
    "export glossary --out out.tsv",
    "export features --out out.tsv",
    "export neighbours --out out.tsv",
    "export skos --out out.ttl",
    "report --out out.html",
)


def learn(corpus, terms, out, *options):
    return cost_of([*SORTAL, "learn", corpus, "--terms", terms, "--out", out, *options])


def beside_word2vec(data, folder):
    """Sortal's time is the median of three runs."""
    terms = folder / "terms.txt"
    terms.write_text("\n".join(gold_of(data, "fountain-lapata")))
    learn(data / CONCEPTS, terms, folder / "wiki.sortal")  # Numba may have something to compile
    peer = [sys.executable, "-m", "benchmarks.category_peers", data / CONCEPTS, terms]
    theirs = cost_of(peer).seconds
    for what, options, least in (("Categories", ("--only", "categories"), 4), ("All", (), 2)):
        runs = (learn(data / CONCEPTS, terms, folder / "wiki.sortal", *options) for _ in range(3))
        least_time, ours, most_time = sorted(run.seconds for run in runs)
        result = f"{ours:.1f} s ({least_time:.1f} to {most_time:.1f}), "
        result += f"{theirs / ours:.2f} times as fast as word2vec's {theirs:.1f} s"
        report(what, result, f">= {least}", theirs >= least * ours)


def commonest_nouns(corpus):
    nouns = Counter()
    with spool_of(corpus) as spool:
        for sentences in (shard.load().sentences for shard in spool.shards):
            is_noun = sentences.tags == Tag.NOUN
            lemmas, uses = np.unique(sentences.lemmas[is_noun], return_counts=True)
            spellings = (sentences.words.spellings[lemma] for lemma in lemmas)
            nouns.update(dict(zip(spellings, uses.tolist(), strict=True)))
    return [noun for noun, _ in nouns.most_common() if noun.isalpha()]


def many_terms(data, folder):
    """wikipedia-articles, with its 2,000 and 20,000 commonest nouns as the terms."""
    nouns, seconds = commonest_nouns(data / ARTICLES), {}
    for size in (2_000, 20_000):
        listed, model = folder / "nouns.txt", folder / "nouns.sortal"
        listed.write_text("\n".join(nouns[:size]))
        cost = learn(data / ARTICLES, listed, model)
        report(f"{size:,} terms", f"{cost.seconds:.0f} s, {cost.peak_gb:.2f} GB with its workers")
        seconds[size] = {"learn": cost.seconds}
        for job in WHOLE_MODEL:
            command, *given, out = job.split()
            seconds[size][job] = cost_of([*SORTAL, command, model, *given, folder / out]).seconds
    table = pd.DataFrame(seconds)
    print(table.round(1).to_string())
    growth = (table[20_000] / table[2_000]).max()
    report("Ten times the terms, at worst", f"{growth:.1f} times as long", "<= 11", growth <= 11)
    questions(model)


def questions(model):
    """Each the best of seven, beside importing pandas."""

    def best(command):
        def run():
            subprocess.run(command, check=True, stdout=subprocess.DEVNULL)

        return min(timed(run)[1] for _ in range(7))

    pandas = best([sys.executable, "-c", "import pandas"])
    for command, *given in QUESTIONS:
        ratio = best([*SORTAL, command, model, *given]) / pandas
        result = f"{ratio:.2f} times import pandas ({pandas:.2f} s)"
        report(" ".join([command, *given]), result, "<= 1.5", ratio <= 1.5)


if __name__ == "__main__":
    options = parser(__doc__)
    options.add_argument("--keep", type=Path, help="a folder in which to keep the models")
    arguments = options.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        beside_word2vec(arguments.data, arguments.keep or Path(scratch))
        many_terms(arguments.data, arguments.keep or Path(scratch))
