"""Learning in parts, pins and comparisons, on wikipedia-concepts. 3 minutes."""

import logging
import lzma
import re
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from sklearn.metrics import adjusted_mutual_info_score

import sortal
from benchmarks.common import cpu_timed, mean_and_spread, parser, report
from benchmarks.stimuli import CONCEPTS, evidence_for, gold_of, part_of, spool_of
from sortal.categories.consensus.method import settle
from sortal.categories.consensus.views import gather_views
from sortal.categories.fit import EarlierFit, PinnedIds
from sortal.evidence.vocabulary import positions_in
from sortal.settings import LearnSettings

SWAPPED = 20


def in_parts(evidence, views, seed):
    """Learn from a third of the documents, and update twice, as `sortal update` does."""
    turn = np.random.default_rng(seed).integers(3, size=len(evidence.sample.sentences.sources))
    old = ids = None
    for last in range(3):
        part, earlier, next_id = part_of(evidence, turn <= last), None, 0
        if old:
            places, next_id = positions_in(old.terms, part.terms), ids.max() + 1
            shares = np.append(old.mentions, 0)[places] / part.mentions
            earlier = EarlierFit(np.append(ids, -1)[places], shares, None, None)
        pins = PinnedIds.none(len(part.terms))._replace(next_id=next_id)
        own = views if last == 2 else gather_views(part, LearnSettings(seed=seed))
        old, (ids, _) = part, settle(own, None, seed, pins, earlier)
    return ids


def pins_of(ids):
    return PinnedIds(ids, tuple(np.unique(ids[ids >= 0])), ids.max() + 1)


def with_pins(views, truth, free, seed):
    """AMI on the other terms, without and with two pins for each human category."""
    rng, ids = np.random.default_rng(seed), np.full(len(truth), -1)
    for kind, name in enumerate(np.unique(truth)):
        ids[rng.permutation(np.flatnonzero(truth == name))[:2]] = kind
    pinned, _ = settle(views, None, seed, pins_of(ids))
    return [adjusted_mutual_info_score(truth[ids < 0], found[ids < 0]) for found in (free, pinned)]


def followers(views, seed):
    """How many terms join four random ones that are pinned together."""
    ids = np.full(len(views.terms), -1)
    ids[np.random.default_rng(seed).choice(len(ids), 4, replace=False)] = 0
    return (settle(views, None, seed, pins_of(ids))[0] == 0).sum() - 4


def measure(name, evidence, gold, seeds, pins=False):
    truth, rows = np.array([gold[term] for term in evidence.terms]), []
    views = gather_views(evidence, LearnSettings())
    for seed in range(seeds):
        free, _ = settle(views, None, seed)
        rows.append(
            {
                "at once": adjusted_mutual_info_score(truth, free),
                "in three parts": adjusted_mutual_info_score(
                    truth, in_parts(evidence, views, seed)
                ),
            }
        )
        if pins:
            rows[-1]["other terms, no pins"], rows[-1]["with pins"] = with_pins(
                views, truth, free, seed
            )
            rows[-1]["followers of four random pins"] = followers(views, seed)
    for what in rows[0]:
        report(f"{name}, {what}", mean_and_spread([row[what] for row in rows]))


class Files:
    """The corpus's documents in a random order, and a folder for parts of it."""

    def __init__(self, data: Path, folder: Path) -> None:
        with lzma.open(data / CONCEPTS, "rt", encoding="utf-8") as stream:
            self.lines = stream.readlines()
        self.rng, self.folder = np.random.default_rng(0), folder
        self.rng.shuffle(self.lines)
        self.terms = list(gold_of(data, "fountain-lapata"))
        eleventh = len(self.lines) // 11
        self.most = self.write("most.jsonl", self.lines[eleventh:])
        self.tenth = self.write("tenth.jsonl", self.lines[:eleventh])

    def write(self, name: str, lines: list[str]) -> Path:
        (self.folder / name).write_text("".join(lines), encoding="utf-8")
        return self.folder / name

    def learn(self, corpus: Path | list[Path], **options: object) -> sortal.Model:
        return sortal.learn(corpus, terms=self.terms, only="categories", jobs=1, **options)


def a_tenth_more(files):
    old = files.learn(files.most)
    new, updating = cpu_timed(sortal.update, old, files.tenth, jobs=1)
    _, learning = cpu_timed(files.learn, [files.most, files.tenth])
    times = f"{updating:.1f} s of CPU against {learning:.1f} s"
    report("A tenth more text, beside learning it all", times)
    before, after = (
        model.categories.set_index("term")["category"].dropna() for model in (old, new)
    )
    kept = (after[before.index] == before).mean()
    report("Terms that keep their category id", f"{kept:.1%}", "90%", kept >= 0.9)


def halves(files):
    first = files.learn(files.write("first.jsonl", files.lines[::2]))
    second = files.learn(files.write("second.jsonl", files.lines[1::2]), seed=1)
    terms = sortal.compare(first, second).terms
    share = terms["flagged"].mean()
    figure = f"{share:.1%} ({terms['flagged'].sum()} of {len(terms)})"
    report("Terms flagged between two random halves", figure, "1%", share <= 0.01)

    chosen = files.rng.choice(sorted(terms["term"]), SWAPPED, replace=False).tolist()
    other = dict(zip(chosen, reversed(chosen), strict=True))
    pattern = re.compile(rf"\b({'|'.join(map(re.escape, chosen))})(s?)\b", re.IGNORECASE)

    def swap(found: re.Match[str]) -> str:
        word = other.get(found[1].lower(), found[1])
        return (word.capitalize() if found[1].istitle() else word) + found[2]

    swapped = files.write("swapped.jsonl", [pattern.sub(swap, line) for line in files.lines[1::2]])
    flagged = set(sortal.compare(first, files.learn(swapped)).changed["term"])
    hits = len(flagged & set(chosen))
    figure = f"{hits} of {SWAPPED}, and {len(flagged) - hits} others"
    report("Terms flagged whose contexts were swapped", figure, "16", hits >= 16)


def main():
    options = parser(__doc__)
    options.add_argument("--seeds", type=int, default=3)
    arguments = options.parse_args()
    short, long = (gold_of(arguments.data, name) for name in ("fountain-lapata", "things"))
    some = np.random.default_rng(0).choice(sorted(short), 200, replace=False).tolist()
    with spool_of(arguments.data / CONCEPTS) as spool:
        measure(
            "200 of Fountain-Lapata", evidence_for(spool, some), short, arguments.seeds, pins=True
        )
        measure("THINGS", evidence_for(spool, list(long)), long, arguments.seeds)
    logging.disable(logging.WARNING)
    with TemporaryDirectory() as folder:
        files = Files(arguments.data, Path(folder))
        a_tenth_more(files)
        halves(files)


if __name__ == "__main__":
    main()
