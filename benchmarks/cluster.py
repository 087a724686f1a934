"""`learn` and `update` on 1 GB of text, on a Dask cluster that loses a worker. About 8 minutes.

The text is wikipedia-articles, again and again, with other articles, prepositions and names, and
now and then another word. So its sentences are distinct, and its words and pairs keep growing,
though more slowly than those of real text. It needs 5 GB of disk and 8 GB of memory.
"""

import json
import logging
import os
import subprocess
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from typing import NamedTuple

import numpy as np
import psutil
from distributed import LocalCluster

import sortal
from benchmarks.common import SORTAL, parser, report
from benchmarks.stimuli import ARTICLES, gold_of
from sortal.evidence.arrays import Ragged
from sortal.evidence.vocabulary import factorize
from sortal.readers.documents.corpus import read_documents

WORKERS = 8
WIKIPEDIA_WORDS = 5e9
ALIKE = ("the a its their every another", "of in on at for with from into under near")
REPLACED = 0.05  # the share of other words that give way to one about as common
RARE_USES = 2
ENVIRONMENT = dict(os.environ)  # before Dask adds what is meant for its workers


def varied_lines(corpus: Path, most_bytes: float) -> Iterator[bytes]:
    """Documents as JSON Lines, without end. Only the corpus's first `most_bytes` are used."""
    lengths = []

    def all_words() -> Iterator[str]:
        size = 0
        for document in read_documents(corpus):
            words = json.dumps(document.text, ensure_ascii=False)[1:-1].split(" ")
            lengths.append(len(words))
            yield from words
            if (size := size + document.size) > most_bytes:
                return

    distinct, ids = factorize(all_words())
    documents, words = Ragged.of_lengths(np.array(lengths), ids), np.array(distinct, object)
    uses = np.bincount(ids)
    alike = [np.array([distinct.index(word) for word in some.split()]) for some in ALIKE]
    by_use = np.argsort(-uses, kind="stable")
    plain = by_use[[word.isalpha() and word.islower() for word in words[by_use]]]
    names = np.flatnonzero((uses <= RARE_USES) & [word[:1].isupper() for word in distinct])
    rank = np.full(len(words), -1, np.int32)
    rank[plain] = np.arange(len(plain))
    random = np.random.default_rng(0)
    for copy in count():
        spelt, own = words.copy(), ids.copy()
        spelt[names] = [name[0] + chr(ord("a") + copy % 26) + name[1:] for name in words[names]]
        at = np.flatnonzero((random.random(len(ids), np.float32) < REPLACED) & (rank[ids] >= 0))
        own[at] = plain.take(rank[ids[at]] + random.integers(1, 50, len(at)), mode="wrap")
        for some in alike:
            at = np.flatnonzero(np.isin(ids, some))
            own[at] = random.choice(some, len(at))
        for row in range(len(documents)):
            yield f'{{"text": "{" ".join(spelt[own[documents.span(row)]])}"}}\n'.encode()


def write_text(path: Path, lines: Iterator[bytes], size: float) -> None:
    with path.open("wb") as file:
        while file.tell() < size:
            file.write(next(lines))


class Seconds(NamedTuple):
    """Processor time."""

    main: float
    cluster: float  # the workers and the scheduler

    def since(self, earlier: "Seconds") -> "Seconds":
        return Seconds(self.main - earlier.main, self.cluster - earlier.cluster)

    @property
    def main_share(self) -> float:
        return self.main / sum(self)


NO_TIME = Seconds(0, 0)


@dataclass
class Run:
    wall: float = 0
    whole: Seconds = NO_TIME
    reading: Seconds = NO_TIME  # for as long as the spool is there
    peak_gb: float = 0  # of the main process
    spool_gb: float = 0

    def __str__(self) -> str:
        return (
            f"{self.wall:.0f} s; processor time {self.whole.main:.1f} s in the main process and "
            f"{self.whole.cluster:.0f} s in the cluster, of which reading {self.reading.main:.2f} "
            f"and {self.reading.cluster:.0f} s; the main process's peak {self.peak_gb:.2f} GB; "
            f"the spool's {self.spool_gb:.2f} GB"
        )


class Cluster:
    """The scheduler runs in the other threads of this process."""

    def __init__(self, local: LocalCluster, spools: Path) -> None:
        self._local, self._spools, self._used = local, spools, dict[int, float]()

    def run(self, *arguments: object, kill_at_bytes: float | None = None) -> Run:
        """Run a command, and perhaps kill a worker once the spool has reached a size."""
        command = [*SORTAL, *map(str, arguments), "--scheduler", self._local.scheduler_address]
        environment = ENVIRONMENT | {"TMPDIR": str(self._spools)}
        run, start, idle, before = Run(), time.perf_counter(), self._seconds(), None
        process = psutil.Popen(command, env=environment, stdout=subprocess.DEVNULL)
        for look in count():
            has_ended = process.status() == psutil.STATUS_ZOMBIE
            run.whole = Seconds(sum(process.cpu_times()[:2]), self._seconds() - idle)
            if has_ended:
                break
            run.peak_gb = max(run.peak_gb, process.memory_info().rss / 1e9)
            if any(self._spools.glob("sortal-*")):
                before = before or run.whole
                run.reading = run.whole.since(before)
            if look % (10 if kill_at_bytes else 50) == 0:
                run.spool_gb = max(run.spool_gb, self._spool_bytes() / 1e9)
            if kill_at_bytes and run.spool_gb * 1e9 > kill_at_bytes:
                psutil.Process(self._local.workers[0].pid).kill()
                kill_at_bytes = None
            time.sleep(0.05)
        if status := process.wait():
            raise subprocess.CalledProcessError(status, command)
        if kill_at_bytes:
            raise RuntimeError("The run ended before a worker was killed.")
        run.wall = time.perf_counter() - start
        return run

    def _seconds(self) -> float:
        for pid in filter(None, (nanny.pid for nanny in self._local.workers.values())):
            with suppress(psutil.NoSuchProcess):
                self._used[pid] = sum(psutil.Process(pid).cpu_times()[:2])
        return sum(self._used.values()) + time.process_time() - time.thread_time()

    def _spool_bytes(self) -> int:
        size = 0
        for path in self._spools.glob("sortal-*/*"):
            with suppress(FileNotFoundError):
                size += path.stat().st_size
        return size


@contextmanager
def fresh_cluster(spools: Path) -> Iterator[Cluster]:
    with LocalCluster(
        n_workers=WORKERS,
        threads_per_worker=1,
        host="127.0.0.1",
        dashboard_address=None,
        memory_limit=0,
        silence_logs=logging.CRITICAL,
    ) as local:
        yield Cluster(local, spools)


def report_growth(tenth: Run, whole: Run, words: list[int]) -> None:
    read, all_told = whole.reading.since(tenth.reading), whole.whole.since(tenth.whole)
    for stage, share in (("reading", read.main_share), ("all of learn", all_told.main_share)):
        what = f"The main process's share of the time that grows with the text, in {stage}"
        report(what, f"{share:.1%}", "<= 2%", share <= 0.02)
    steps = (WIKIPEDIA_WORDS - words[1]) / (words[1] - words[0])
    reading = np.add(whole.reading, np.multiply(read, steps))
    early, late = (np.array(run.whole.since(run.reading)) for run in (tenth, whole))
    powers = np.log(late / early).clip(min=0) / np.log(words[1] / words[0])
    main, cluster = reading + late * (WIKIPEDIA_WORDS / words[1]) ** powers
    times = [f"{(main + cluster / cores) / 60:.0f} minutes on {cores}" for cores in (1, 8, 64)]
    report("All of English Wikipedia, estimated", f"{', '.join(times)} cores")
    print(
        f"That assumes {WIKIPEDIA_WORDS:,.0f} words in uncompressed files, the same terms, cores "
        "like these, and storage and memory enough;\nthat reading grows in a straight line, and "
        f"the rest as the words to the power {powers[0]:.2f} in the main process and "
        f"{powers[1]:.2f} in the cluster, as here;\nand that the workers share their work evenly, "
        "and wait while the main process computes."
    )


def main(data: Path, size: float, folder: Path) -> None:
    terms, spools, model = folder / "terms.txt", folder / "spools", folder / "model.sortal"
    terms.write_text("\n".join(gold_of(data, "fountain-lapata")))
    spools.mkdir()
    sizes = {"warm-up": 1e6, "tenth": size / 10, "whole": size, "more": size / 10}
    lines = varied_lines(data / ARTICLES, size)
    for name, own in sizes.items():
        write_text(folder / f"{name}.jsonl", lines, own)
    del lines
    learn = ("learn", "--terms", terms, "--out", model)
    warm_up = [*SORTAL, *learn, folder / "warm-up.jsonl", "--jobs", "1"]  # Numba may compile
    subprocess.run(warm_up, check=True, stdout=subprocess.DEVNULL)
    runs, words = [], []
    for name in ("tenth", "whole"):
        with fresh_cluster(spools) as cluster:
            kill_at = size / 3 if name == "whole" else None
            runs.append(cluster.run(*learn, folder / f"{name}.jsonl", kill_at_bytes=kill_at))
            what = f"learn on {sizes[name] / 1e6:,.0f} MB{', one worker killed' if kill_at else ''}"
            report(what, str(runs[-1]))
            read = sortal.load(model).summary["read"]
            words.append(read["words"])
            kept = read["sentences"] / (read["sentences"] + read["duplicates"] + read["templates"])
            counts = f"{read['words']:,} words, {read['sentences']:,} sentences ({kept:.1%} of all)"
            report("It read", counts)
            if name == "whole":
                report_growth(*runs, words)
                updated = cluster.run("update", model, folder / "more.jsonl", "--out", model)
                report(f"update with {size / 1e7:,.0f} MB", str(updated))


if __name__ == "__main__":
    options = parser(__doc__)
    options.add_argument("--megabytes", type=float, default=1000, help="at least 40")
    arguments = options.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        main(arguments.data, arguments.megabytes * 1e6, Path(scratch))
