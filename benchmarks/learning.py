"""The time and memory of `sortal learn`, as whole processes on two cores. About 8 minutes."""

import sys
import tempfile
from collections import Counter
from pathlib import Path

import numpy as np

import sortal
from benchmarks.common import SORTAL, cost_of, parser, report, timed
from benchmarks.stimuli import ARTICLES, CONCEPTS, gold_of, spool_of
from sortal.evidence.tags import Tag
from sortal.evidence.term import Term
from sortal.pipeline.reading import spooled
from sortal.readers.options import DEFAULT_OPTIONS
from sortal.settings import LearnSettings
from sortal.text.gather import gather_evidence
from sortal.workers import workers


def learn(corpus, terms, out, *options):
    return cost_of([*SORTAL, "learn", corpus, "--terms", terms, "--out", out, *options])


def beside_word2vec(data, terms, folder):
    peer = Path(__file__).with_name("category_peers.py")
    theirs = cost_of([sys.executable, peer, data / CONCEPTS, terms]).seconds
    for what, options, most in (("Categories", ("--only", "categories"), 0.5), ("All", (), 1)):
        ours = learn(data / CONCEPTS, terms, folder / "wiki.sortal", *options).seconds
        figure = f"{ours:.1f} s, {ours / theirs:.2f} of word2vec's {theirs:.1f} s"
        report(what, figure, f"<= {most}", ours <= most * theirs)


def papers_method(data, terms, folder):
    options = ("--method", "bcf", "--categories", 40, "--only", "categories")
    learn(data / CONCEPTS, terms, folder / "bcf.sortal", *options)
    gold = data / "categories/fountain-lapata.tsv"
    scores = sortal.evaluate(sortal.load(folder / "bcf.sortal"), gold=gold)
    met = scores["f1"] >= 0.47 and scores["v"] >= 0.59
    report("--method bcf", f"F1 {scores['f1']:.3f}, V {scores['v']:.3f}", ".47 and .59", met)


def two_workers(data, terms, folder):
    listed, settings = list(map(Term, terms.read_text().splitlines())), LearnSettings()

    def read_and_count(jobs):
        with workers(None, jobs) as pool:
            corpus = spooled(data / ARTICLES, None, DEFAULT_OPTIONS, settings, pool)
            with corpus as (spool, _):
                gather_evidence(spool, listed, settings.text, 0, pool)

    two, one = (timed(lambda jobs=jobs: read_and_count(jobs))[1] for jobs in (2, 1))
    figure = f"{one / two:.2f} times one worker ({two:.1f} and {one:.1f} s)"
    report("Reading and counting on two workers", figure, ">= 1.8", one / two >= 1.8)


def memory(data, terms, folder):
    cost = learn(data / ARTICLES, terms, folder / "articles.sortal")
    figure = f"{cost.peak_gb:.2f} GB with its workers, {cost.seconds:.0f} s"
    report("wikipedia-articles", figure, "< 1.5 GB", cost.peak_gb < 1.5)


def many_terms(data, terms, folder):
    nouns, listed = Counter(), folder / "nouns.txt"
    with spool_of(data / ARTICLES) as spool:
        for sentences in (shard.load().sentences for shard in spool.shards):
            lemmas, uses = np.unique(
                sentences.lemmas[sentences.tags == Tag.NOUN], return_counts=True
            )
            spellings = (sentences.words.spellings[lemma] for lemma in lemmas)
            nouns.update(dict(zip(spellings, uses.tolist(), strict=True)))
    common = [noun for noun, _ in nouns.most_common() if noun.isalpha()]
    listed.write_text("\n".join(common[:20_000]))
    cost = learn(data / ARTICLES, listed, folder / "nouns.sortal")
    figure = f"{cost.peak_gb:.2f} GB with its workers, {cost.seconds:.0f} s"
    report("20,000 terms", figure, "< 4 GB", cost.peak_gb < 4)


ROWS = {
    row.__name__: row for row in (beside_word2vec, papers_method, two_workers, memory, many_terms)
}

if __name__ == "__main__":
    options = parser(__doc__)
    options.add_argument("--rows", nargs="+", choices=ROWS, default=ROWS)
    options.add_argument("--keep", type=Path, help="a folder in which to keep the models")
    arguments = options.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        folder = arguments.keep or Path(scratch)
        (folder / "terms.txt").write_text("\n".join(gold_of(arguments.data, "fountain-lapata")))
        for row in arguments.rows:
            ROWS[row](arguments.data, folder / "terms.txt", folder)
