"""Definitions against people's labels, and a blind sheet of those in a manual. Ten seconds.

With --sheet FOLDER it writes sheet.tsv and key.tsv there. A labeller who sees only the sheet puts
yes or no in `right`: does the sentence say what the term is, in the sense that the Kubernetes
documentation mostly uses it? Then --score FOLDER gives the figures.
"""

import re
import tarfile
from pathlib import Path
from tempfile import TemporaryDirectory

import pandas as pd

import sortal
from benchmarks.common import parser, report

COMMONEST = 50


def by_copula(model):
    """The peer: a term's first sentence of the form "X is a", with any aside in between."""
    mentions = model.mentions
    opens = mentions["before"].str.fullmatch(r"(?i)(in [^,]+, )?((an?|the) )?")
    defines = mentions["after"].str.match(r"( ?\(.*?\)| ?,.*?,)? (is|are|was|were) (an?|the) ")
    found = mentions[opens & defines].drop_duplicates("term")
    return dict(
        zip(found["term"], found["before"] + found["mention"] + found["after"], strict=True)
    )


def definitions_in(model):
    glossary = model.glossary.query("definition != ''")
    ours = dict(zip(glossary["term"], glossary["definition"], strict=True))
    return {"Sortal": ours, "the first 'X is a'": by_copula(model)}


def letters_of(text):
    return re.sub(r"\W", "", text)


def against_people(data):
    path = data / "definitions/definitions.jsonl.xz"
    rows = pd.read_json(path, lines=True, dtype={"term": str})
    model = sortal.learn(path, terms=sorted(set(rows["term"])), only="categories", jobs=1)
    gold = rows[rows["definition"]].groupby("term")["text"].agg(list).to_dict()
    for method, found in definitions_in(model).items():
        right = sum(
            any(letters_of(sentence) in letters_of(text) for text in gold.get(term, ()))
            for term, sentence in found.items()
        )
        f1 = 2 * right / (len(found) + len(gold))
        figure = f"{right / len(found):.3f}, {right / len(gold):.3f}, {f1:.3f}"
        target = (">= 0.85", f1 >= 0.85) if method == "Sortal" else ()
        report(f"{method}: precision, recall, F1", figure, *target)


def write_sheet(data, folder):
    with TemporaryDirectory() as pages:
        with tarfile.open(data / "corpora/kubernetes-docs.tar.xz") as archive:
            archive.extractall(pages, filter="data")
        model = sortal.learn(pages, only="categories", jobs=1)
    commonest = set(model.categories.nlargest(COMMONEST, "mentions")["term"])
    rows = [
        (method, term, sentence)
        for method, found in definitions_in(model).items()
        for term, sentence in found.items()
        if term in commonest
    ]
    key = pd.DataFrame(rows, columns=["method", "term", "sentence"])
    sheet = key[["term", "sentence"]].drop_duplicates().sample(frac=1, random_state=0)
    folder.mkdir(parents=True, exist_ok=True)
    key.to_csv(folder / "key.tsv", sep="\t", index=False)
    sheet.assign(right="").to_csv(folder / "sheet.tsv", sep="\t", index=False)


def score_sheet(folder):
    key, sheet = (pd.read_csv(folder / name, sep="\t") for name in ("key.tsv", "sheet.tsv"))
    table = key.merge(sheet, how="left")
    if not table["right"].isin(["yes", "no"]).all():
        raise SystemExit("Every row of the sheet needs yes or no in its column 'right'.")
    for method, rows in table.groupby("method"):
        share = (rows["right"] == "yes").mean()
        target = (">= 20, 85%", len(rows) >= 20 and share >= 0.85) if method == "Sortal" else ()
        report(method, f"{len(rows)} of {COMMONEST} are defined, {share:.0%} rightly", *target)


if __name__ == "__main__":
    arguments = parser(__doc__)
    arguments.add_argument("--sheet", type=Path, metavar="FOLDER")
    arguments.add_argument("--score", type=Path, metavar="FOLDER")
    given = arguments.parse_args()
    if given.sheet:
        write_sheet(given.data, given.sheet)
    elif given.score:
        score_sheet(given.score)
    else:
        against_people(given.data)
