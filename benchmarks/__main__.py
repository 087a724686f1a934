"""Run every benchmark to its end, and keep what each prints in a file of its name."""

import os
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

from benchmarks.common import parser

# These read the clock, so each has the machine to itself.
TIMED = (
    *("learning", "interfaces", "reading", "text", "sweeps", "report"),
    *("pairs_scale", "audit_scale", "cluster"),
)
# These give scores or CPU times, so they run side by side, each on one core.
SCORED = (
    *("categories", "categories --encoder", "development", "research_baselines", "ablations"),
    *("confidence", "updates", "categories_paper", "norms", "descriptions", "taxonomy"),
    *("definitions", "terms", "term_ranker", "predicability_paper", "pairs", "trees"),
    *("audit", "schema", "facts"),
)
ONE_CORE = dict.fromkeys(("LOKY_MAX_CPU_COUNT", "OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS"), "1")


def run(data: Path, out: Path, job: str) -> bool:
    script, *options = job.split()
    command = [sys.executable, "-u", "-m", f"benchmarks.{script}", data, *options]
    environment = os.environ | (ONE_CORE if job in SCORED else {})
    start, printed = time.perf_counter(), out / f"{job.replace(' ', '')}.txt"
    with printed.open("w") as lines:
        status = subprocess.run(command, stdout=lines, stderr=lines, env=environment).returncode
    missed = printed.read_text().count("MISSED")
    verdict = f"FAILED, see {printed}" if status else f"targets missed: {missed}"
    print(f"{job}: {time.perf_counter() - start:.0f} s, {verdict}", flush=True)
    return not status


if __name__ == "__main__":
    options = parser(__doc__)
    options.add_argument("--out", type=Path, default=Path("results"), help="where to keep them")
    options.add_argument("--only", nargs="+", choices=TIMED + SCORED, default=TIMED + SCORED)
    options.add_argument("--jobs", type=int, default=2, help="how many may run side by side")
    arguments = options.parse_args()
    arguments.out.mkdir(parents=True, exist_ok=True)
    ended = []
    for jobs, at_once in ((TIMED, 1), (SCORED, arguments.jobs)):
        with ThreadPoolExecutor(at_once) as pool:
            wanted = [job for job in jobs if job in arguments.only]
            ended += pool.map(partial(run, arguments.data, arguments.out), wanted)
    sys.exit(not all(ended))
