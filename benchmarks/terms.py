"""Finding terms: titles among the top terms, the time that it adds, and sheets to label blind.

`measure` takes about three minutes. `sheets` takes two, and writes sheet.tsv and key.tsv: put 1
or 0 in the sheet's `right` column without opening the key, and run `score`.
"""

import json
import lzma
import math
import random
import re
from collections import Counter, defaultdict
from pathlib import Path
from tempfile import TemporaryDirectory

import pandas as pd
from common import SORTAL, cost_of, parser, report

import sortal
from sortal.model.corpus import Corpus
from sortal.pipeline.reading import spooled
from sortal.readers.options import ReadOptions
from sortal.settings import LearnSettings
from sortal.taxonomy.statements import statements_in
from sortal.terms.survey import survey
from sortal.text.taggers.english_lexicon import noun_singular
from sortal.text.templates import drop_templates

TOP, SAMPLE, BASELINE_SAMPLE, MEMBERS_SHOWN = 1_500, 100, 50, 12
TARGETS = {"terms": 0.8, "broader": 0.85, "labels": 0.8}


def plain(name: str) -> str:
    """Case, hyphens, possessives and the plural do not matter, for any method."""
    *first, last = re.sub(r"'s\b", "", name.lower()).replace("-", " ").split() or [""]
    return " ".join([*first, noun_singular(last)])


def baselines(corpus: Path) -> dict[str, list[str]]:
    """The same noun phrases by raw frequency and by C-value, with templates and without."""
    rankings = {}
    with spooled(corpus, None, ReadOptions(), LearnSettings(), None) as (spool, _):
        for note, some in (("", spool), (", templates dropped", drop_templates(spool, None)[0])):
            found, whole, uses = survey(some, "en", None), Counter[str](), Counter[str]()
            for form, count in sorted(found.uses.items()):
                whole[plain(form.text)] += found.whole[form]
                uses[plain(form.text)] += count
            for name, scores in (("raw frequency", whole), ("C-value", c_values(uses))):
                rankings[name + note] = sorted(scores, key=scores.__getitem__, reverse=True)[:TOP]
    return rankings


def c_values(uses: Counter[str]) -> dict[str, float]:
    """Frantzi, Ananiadou and Mima's measure, with log2(1 + length) so that single words count."""
    longer = defaultdict(list)
    for phrase, count in uses.items():
        words = phrase.split()
        inner = {" ".join(words[i:j]) for j in range(len(words) + 1) for i in range(j)} - {phrase}
        for part in inner:
            longer[part].append(count)
    return {
        phrase: math.log2(1 + len(phrase.split()))
        * (count - sum(longer[phrase]) / max(len(longer[phrase]), 1))
        for phrase, count in uses.items()
    }


def measure_titles(corpus: Path) -> None:
    with lzma.open(corpus) as lines:
        records = [json.loads(line) for line in lines]
    titles = {plain(record["title"]) for record in records}
    found = sortal.find_terms(texts=[record["text"] for record in records], top=TOP, jobs=1)
    rankings = {"Sortal": list(found["term"]), **baselines(corpus)}
    hits = {name: len(titles & set(map(plain, terms))) for name, terms in rankings.items()}
    for name, count in hits.items():
        report(f"Titles among the top {TOP:,}, {name}", str(count))
    ratio = hits.pop("Sortal") / max(hits.values())
    report("Beside the best baseline", f"{ratio:.2f} times", "1.5", ratio >= 1.5)


def measure_time(corpus: Path) -> None:
    with TemporaryDirectory() as folder:
        terms, learn = Path(folder, "terms.tsv"), [*SORTAL, "learn", corpus]
        learn += ["--out", Path(folder, "model.sortal")]
        cost_of([*SORTAL, "terms", corpus, "--out", terms])
        found, given = cost_of(learn).seconds, cost_of([*learn, "--terms", terms]).seconds
    figure = f"{found:.1f} s beside {given:.1f} s, {found / given:.2f} times"
    report("Time with discovery", figure, "at most 1.5", found <= 1.5 * given)


def label_items(model: sortal.Model, name: str) -> list[tuple[str, str, str]]:
    """The baseline calls a category by the noun that its members are most often called."""
    kinds = statements_in(model.part(Corpus).evidence.sample, "en").kinds()
    items = []
    for label, members in model.categories.query("mentions > 0").groupby("label")["term"]:
        shown = ", ".join(members.sample(min(len(members), MEMBERS_SHOWN), random_state=0))
        called = sum((Counter(kinds.get(term, {})) for term in members), Counter[str]())
        commonest = max(called, key=called.__getitem__, default=members.iloc[0])
        for method, text in (("Sortal", label), ("commonest noun", commonest)):
            items.append((f"labels, {name}", method, f"{text} <= {shown}"))
    return items


def link_items(model: sortal.Model, rng: random.Random) -> list[tuple[str, str, str]]:
    """The baseline takes every pair of terms that a pattern matches, plainly or not."""
    sample = model.part(Corpus).evidence.sample
    terms, kinds = set(sample.terms), statements_in(sample, "en").kinds()
    stated = [
        (term, kind) for term in sample.terms for kind in kinds.get(term, {}) if kind in terms
    ]
    ours = list(zip(model.broader["term"], model.broader["broader"], strict=True))
    return [
        ("broader", method, f"{term} < {broader}")
        for method, links, size in (("Sortal", ours, SAMPLE), ("patterns", stated, BASELINE_SAMPLE))
        for term, broader in rng.sample(links, size)
    ]


def write_sheets(data: Path, folder: Path, seed: int) -> None:
    rng, corpus = random.Random(seed), data / "corpora/medquad.jsonl.xz"
    health = sortal.learn(corpus, only="categories")
    concepts = sortal.learn(
        data / "corpora/wikipedia-concepts.jsonl.xz",
        terms=data / "categories/fountain-lapata.tsv",
        only="categories",
    )
    rankings = (
        ("Sortal", sorted(health.categories["term"]), SAMPLE),
        ("raw frequency", baselines(corpus)["raw frequency, templates dropped"], BASELINE_SAMPLE),
    )
    items = [
        ("terms", method, term.lower())
        for method, terms, size in rankings
        for term in rng.sample(terms, size)
    ]
    items += link_items(health, rng)
    items += label_items(health, "medquad") + label_items(concepts, "wikipedia-concepts")
    rng.shuffle(items)
    table = pd.DataFrame(items, columns=["task", "method", "item"])
    table = table.sort_values("task", kind="stable", ignore_index=True).rename_axis("id")
    folder.mkdir(exist_ok=True)
    table[["task", "item"]].assign(right="").to_csv(folder / "sheet.tsv", sep="\t")
    table[["method"]].to_csv(folder / "key.tsv", sep="\t")


def score_sheets(folder: Path) -> None:
    sheet, key = (pd.read_csv(folder / name, sep="\t") for name in ("sheet.tsv", "key.tsv"))
    if not sheet["right"].isin([0, 1]).all():
        raise SystemExit("Put 1 or 0 in every row of the sheet's column 'right'.")
    for (task, method), right in sheet.merge(key).groupby(["task", "method"])["right"]:
        target = TARGETS[str(task).partition(",")[0]]
        figure = f"{right.sum()} of {len(right)}, {right.mean():.0%}"
        stated = f"{target:.0%}" if method == "Sortal" else None
        report(f"{task}, {method}", figure, stated, right.mean() >= target)


def main() -> None:
    arguments = parser(__doc__)
    arguments.add_argument(
        "job", nargs="?", default="measure", choices=["measure", "sheets", "score"]
    )
    arguments.add_argument("--folder", type=Path, default=Path("sheets"), help="of sheet and key")
    arguments.add_argument("--seed", type=int, default=0, help="of the sheet's samples")
    given = arguments.parse_args()
    if given.job == "sheets":
        write_sheets(given.data, given.folder, given.seed)
    elif given.job == "score":
        score_sheets(given.folder)
    else:
        measure_titles(given.data / "corpora/medquad.jsonl.xz")
        measure_time(given.data / "corpora/medquad.jsonl.xz")


if __name__ == "__main__":
    main()
