"""Finding terms: scores on ACTER and on medical text, and sheets to label blind.

The job `sheets` writes terms.tsv, categories.tsv and key.tsv: put 1 or 0 in the `keep` columns
without opening the key, and run `score`. ACTER 1.5 is by Rigouts Terryn, Hoste and Lefever.
"""

import json
import lzma
import random
import tarfile
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

import numpy as np
import pandas as pd

import sortal
from benchmarks.common import parser, report
from benchmarks.term_ranker import (
    FIELDS,
    LANGUAGES,
    candidates_of,
    corpus_of,
    examples_of,
    fitted,
    gold_of,
    plain,
)
from sortal.evidence.tags import Tag, is_one_of
from sortal.terms import ranker
from sortal.terms.candidates import Candidates
from sortal.terms.naming import Namer

CORPORA = [(field, language) for field in FIELDS for language in LANGUAGES]
PEER_CUTS = (500, 1_000, 2_000, 3_000, 5_000, 10_000)
SAMPLE, MEMBERS_SHOWN = 50, 12


def scores_of(terms: list[str], gold: set[str], language: str) -> tuple[float, float]:
    """F1, and the precision of the first hundred."""
    found = [plain(term, language) for term in terms]
    f1 = 2 * len(gold & set(found)) / (len(gold) + len(set(found)))
    return f1, float(np.mean([term in gold for term in found[:100]]))


def by_c_value(candidates: Candidates, top: int) -> list[str]:
    """Frantzi, Ananiadou and Mima's measure, on those of our candidates that are noun phrases.

    Its log2(length) is log2(1 + length) here, so that single words count.
    """
    lexicon, typical = candidates.lexicon, candidates.typical
    starts, stops = candidates.starts[typical].tolist(), candidates.stops[typical].tolist()
    is_verbal = np.cumsum(np.append(0, is_one_of(lexicon.tags, Tag.VERB, Tag.ADVERB)))
    is_phrase = is_one_of(candidates.classes, Tag.NOUN, Tag.NAME)
    is_phrase &= is_verbal[stops] == is_verbal[starts]
    bases = np.array(lexicon.bases, object)[lexicon.word_of].tolist()
    phrases = {one: tuple(bases[starts[one] : stops[one]]) for one in np.flatnonzero(is_phrase)}
    longer = defaultdict(list)
    for one, words in phrases.items():
        for part in {words[i:j] for j in range(len(words) + 1) for i in range(j)} - {words}:
            longer[part].append(int(candidates.counts[one]))
    values = {
        one: np.log2(1 + len(words))
        * (candidates.counts[one] - sum(longer[words]) / max(len(longer[words]), 1))
        for one, words in phrases.items()
    }
    best = sorted(values, key=values.__getitem__, reverse=True)[:top]
    return [term.name for term in Namer(candidates).terms(np.array(best))]


def by_yake(corpus: Path, language: str, top: int) -> list[str]:
    import yake

    with lzma.open(corpus) as lines:
        text = "\n".join(json.loads(line)["text"] for line in lines)
    extractor = yake.KeywordExtractor(lan=language, n=3, top=top, dedup_lim=1)
    return [keyword for keyword, _ in extractor.extract_keywords(text)]


def held_out(data: Path, language_too: bool) -> Iterator[tuple[float, float]]:
    """`terms --all` on each corpus, with a ranker that never saw its field."""
    rankers = {}
    for field, language in CORPORA:
        seen = tuple(
            (other, code)
            for other, code in CORPORA
            if other != field and not (language_too and code == language)
        )
        if seen not in rankers:
            rankers[seen] = fitted(examples_of(data, *corpus) for corpus in seen)
        with patch.object(ranker, "shipped", return_value=rankers[seen]):
            corpus = corpus_of(data, field, language)
            found = sortal.find_terms(corpus, all=True, language=language, jobs=1)
        yield scores_of(list(found["term"]), gold_of(data, field, language), language)


def report_scores(what: str, scores: list[tuple[float, float]]) -> None:
    f1, precision = np.array(scores).T
    table = f1.reshape(len(FIELDS), len(LANGUAGES))
    parts = [*zip(LANGUAGES, table.mean(0), strict=True), *zip(FIELDS, table.mean(1), strict=True)]
    apart = ", ".join(f"{name} {mean:.3f}" for name, mean in parts)
    report(what, f"F1 {f1.mean():.3f} ({apart}), P@100 {precision.mean():.3f}")


def measure_acter(data: Path) -> None:
    """Each peer is cut where its mean F1 is highest, which only the gold can tell."""
    report_scores("Sortal, the field left out", list(held_out(data, False)))
    report_scores("Sortal, the language left out too", list(held_out(data, True)))
    top = max(PEER_CUTS)
    peers = {
        "C-value": [by_c_value(examples_of(data, *corpus).candidates, top) for corpus in CORPORA],
        "YAKE": [by_yake(corpus_of(data, *corpus), corpus[1], top) for corpus in CORPORA],
    }
    for name, rankings in peers.items():
        scores = {
            cut: [
                scores_of(terms[:cut], gold_of(data, *corpus), corpus[1])
                for corpus, terms in zip(CORPORA, rankings, strict=True)
            ]
            for cut in PEER_CUTS
        }
        best = max(scores, key=lambda cut: sum(f1 for f1, _ in scores[cut]))
        report_scores(f"{name}, the top {best:,}", scores[best])


def measure_dense_field(data: Path) -> None:
    """The medical list is no complete gold standard, so it can show only what is missed."""
    listed = (data / "taxonomy/medical-terms.txt").read_text("utf-8").splitlines()
    wanted = {plain(term, "en") for term in listed}
    found = sortal.find_terms(data / "corpora/medquad.jsonl.xz", jobs=1)
    spellings = (found["term"] + "; " + found["variants"]).str.split("; ").explode()
    share = len(wanted & {plain(text, "en") for text in spellings}) / len(wanted)
    report("The default list on medquad", f"{len(found):,} terms, {share:.0%} of the medical list")


def write_sheets(data: Path, folder: Path, seed: int) -> None:
    """The baseline is a list as long by C-value, and the categories that are learnt of it."""
    with (
        TemporaryDirectory() as corpus,
        tarfile.open(data / "corpora/kubernetes-docs.tar.xz") as tar,
    ):
        tar.extractall(corpus, filter="data")
        lists = {"Sortal": sortal.find_terms(corpus, jobs=1)}
        candidates = candidates_of(Path(corpus), "en")
        lists["C-value"] = pd.DataFrame({"term": by_c_value(candidates, len(lists["Sortal"]))})
        models = {
            method: sortal.learn(corpus, terms=terms, only="categories", jobs=1)
            for method, terms in lists.items()
        }
    rng, items = random.Random(seed), []
    for method, terms in lists.items():
        items += [("terms", method, term) for term in rng.sample(list(terms["term"]), SAMPLE)]
        for _, members in models[method].categories.query("mentions > 0").groupby("label")["term"]:
            shown = rng.sample(list(members), min(len(members), MEMBERS_SHOWN))
            items.append(("categories", method, ", ".join(shown)))
    rng.shuffle(items)
    table = pd.DataFrame(items, columns=["sheet", "method", "item"]).rename_axis("id")
    folder.mkdir(parents=True, exist_ok=True)
    for name, sheet in table.groupby("sheet"):
        sheet[["item"]].assign(keep="").to_csv(folder / f"{name}.tsv", sep="\t")
    table[["method"]].to_csv(folder / "key.tsv", sep="\t")


def score_sheets(folder: Path) -> None:
    key = pd.read_csv(folder / "key.tsv", sep="\t")
    for name in ("terms", "categories"):
        sheet = pd.read_csv(folder / f"{name}.tsv", sep="\t")
        if not sheet["keep"].isin([0, 1]).all():
            raise SystemExit(f"Put 1 or 0 in every row of the column 'keep' of {name}.tsv.")
        for method, keep in sheet.merge(key).groupby("method")["keep"]:
            target = "80%" if method == "Sortal" else None
            figure = f"{keep.sum()} of {len(keep)}"
            report(f"{name.title()} to keep, {method}", figure, target, keep.mean() >= 0.8)


def main() -> None:
    arguments = parser(__doc__)
    arguments.add_argument(
        "job", nargs="?", default="measure", choices=["measure", "sheets", "score"]
    )
    arguments.add_argument("--folder", type=Path, default=Path("sheets"), help="of sheets and key")
    arguments.add_argument("--seed", type=int, default=0, help="of the sheets' samples")
    given = arguments.parse_args()
    if given.job == "sheets":
        write_sheets(given.data, given.folder, given.seed)
    elif given.job == "score":
        score_sheets(given.folder)
    else:
        measure_acter(given.data)
        measure_dense_field(given.data)


if __name__ == "__main__":
    main()
