"""What the benchmarks share: the data folder, clocks, and how a figure is printed."""

import argparse
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

import numpy as np
import psutil

Result = TypeVar("Result")

SORTAL = [sys.executable, "-m", "sortal"]


def parser(description: str | None) -> argparse.ArgumentParser:
    arguments = argparse.ArgumentParser(description=description)
    arguments.add_argument("data", type=Path, help="the folder of corpora and human judgements")
    return arguments


def timed(call: Callable[[], Result]) -> tuple[Result, float]:
    start = time.perf_counter()
    result = call()
    return result, time.perf_counter() - start


def cpu_timed(
    call: Callable[..., Result], *arguments: object, **options: object
) -> tuple[Result, float]:
    start = time.process_time()
    return call(*arguments, **options), time.process_time() - start


@dataclass(frozen=True)
class Cost:
    seconds: float
    peak_gb: float


def cost_of(command: list[object]) -> Cost:
    """Run a command; its peak is the resident memory of it and its workers, summed."""
    start, peak = time.perf_counter(), 0
    process = psutil.Popen(list(map(str, command)), stdout=subprocess.DEVNULL)
    while True:
        try:
            family = [process, *process.children(recursive=True)]
            peak = max(peak, sum(member.memory_info().rss for member in family))
        except psutil.NoSuchProcess:
            pass
        try:
            status = process.wait(timeout=0.05)
        except psutil.TimeoutExpired:
            continue
        if status:
            raise subprocess.CalledProcessError(status, process.args)
        return Cost(time.perf_counter() - start, peak / 1e9)


def report(what: str, figure: str, target: str | None = None, met: bool | None = None) -> None:
    verdict = f"  (target {target}: {'met' if met else 'MISSED'})" if target else ""
    print(f"{what}: {figure}{verdict}", flush=True)


def mean_and_spread(values: Sequence[float]) -> str:
    """Over seeds, with the standard deviation."""
    return f"{np.mean(values):.3f} ± {np.std(values, ddof=len(values) > 1):.3f}"
