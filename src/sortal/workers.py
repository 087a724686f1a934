"""Running tasks on an executor, with the same results as in this process."""

import ctypes
import os
import pickle
import platform
import signal
import sys
import threading
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Executor, Future, wait
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache, lru_cache, partial
from importlib import import_module
from itertools import chain, count, islice
from pathlib import Path
from typing import Any, Generic, TypeVar
from uuid import uuid4

from threadpoolctl import ThreadpoolController

from sortal.arguments import check_count
from sortal.errors import InputError
from sortal.files import naming

Result = TypeVar("Result")

# Libraries read these when they load, which may be after threadpoolctl has looked for them.
_ONE_THREAD = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"), "1")
# loky takes growth of 300 MB for a leak and restarts the worker; loading Numba alone is near that.
_NO_RESTARTS = {"LOKY_MAX_MEMORY_LEAK_SIZE": "1e15"}
_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD = -1, -3  # of glibc's mallopt
_WORKERS_OF_A_CLUSTER = 64  # assumed, where an executor does not say
_MERGED_AT_ONCE = 8
_SECONDS_BETWEEN_LOOKS = 0.03

_is_local_worker = False


@dataclass(frozen=True)
class Stored(Generic[Result]):
    """A value in a folder that the workers share, so that only its path travels between them."""

    path: Path

    def load(self) -> Result:
        value: Result = pickle.loads(self.path.read_bytes())
        return value


def store(path: Path, value: Result) -> Stored[Result]:
    write_whole(path, [pickle.dumps(value, pickle.HIGHEST_PROTOCOL)])
    return Stored(path)


def write_whole(path: Path, blocks: Iterable[bytes]) -> None:
    """The file appears whole or not at all, so a task that writes it may die or run twice."""
    if not path.parent.is_dir():
        raise InputError(
            f"A worker cannot see the folder {path.parent}. Set TMPDIR to storage that all share."
        )
    unfinished = path.with_name(uuid4().hex)
    with naming(path), unfinished.open("wb") as file:
        file.writelines(blocks)
    unfinished.replace(path)


@contextmanager
def workers(executor: Executor | None, jobs: int | None) -> Iterator[Executor | None]:
    """The user's executor; else `jobs` processes (default: one a core), or None for just this."""
    import loky

    if jobs is not None:
        check_count("--jobs", jobs)
    jobs = jobs or loky.cpu_count()
    if executor or jobs == 1:
        yield executor
        return
    with _terminal_signals_held():  # this starts loky's tracker of semaphores
        env = _ONE_THREAD | _NO_RESTARTS
        pool = loky.ProcessPoolExecutor(jobs, env=env, initializer=_serve, initargs=(os.getpid(),))
    try:
        with _terminal_signals_held():
            pool.submit(int)  # starts the workers, which inherit the hold
        yield pool
    finally:
        pool.shutdown(kill_workers=True)


def run_each(
    executor: Executor | None, function: Callable[..., Result], tasks: Iterable[tuple[Any, ...]]
) -> Iterator[Result]:
    """Yield `function(*task)` for each task, in order, drawing only a few tasks ahead."""
    remaining = iter(tasks)
    first = list(islice(remaining, 2))
    if executor is None or len(first) < 2:
        yield from (on_one_thread(function, *task) for task in chain(first, remaining))
        return
    ahead = 2 * worker_count(executor)
    running: deque[Future[Result]] = deque()
    for task in chain(first, remaining):
        # As one object, because Dask searches and rebuilds the containers among plain arguments.
        running.append(executor.submit(_in_worker, partial(function, *task)))
        if len(running) > ahead:
            yield running.popleft().result()
    while running:
        yield running.popleft().result()


def run_and_merge(
    executor: Executor | None,
    function: Callable[..., Result],
    tasks: Sequence[tuple[Any, ...]],
    merge: Callable[[list[Result]], Result],
    folder: Path | None = None,
    advance: Callable[[float], None] = lambda amount: None,
) -> Result:
    """`merge([function(*task) for task in tasks])`, with the workers merging as a tree.

    `merge` gets neighbouring results in order, or what it made of such, and is called at least
    once. The tree's shape depends only on the number of tasks. Results wait in `folder`, which the
    workers must share, and without one they pass through this process.
    """
    if len(tasks) < 2:
        executor = None
    stem = folder / uuid4().hex if folder and executor else None
    paths = (stem and stem.with_suffix(f".{number}") for number in count())

    def results() -> Iterator[Result | Stored[Result]]:
        for result in run_each(executor, _left_at, ((next(paths), function, *t) for t in tasks)):
            advance(1)
            yield result

    def merged(level: Iterator[Result | Stored[Result]]) -> Iterator[Result | Stored[Result]]:
        waiting = deque[list[Result | Stored[Result]]]()

        def merges() -> Iterator[tuple[Any, ...]]:
            while group := list(islice(level, _MERGED_AT_ONCE)):
                waiting.append(group if stem else [])
                yield next(paths), _merge_group, merge, group

        for result in run_each(executor, _left_at, merges()):
            for used in waiting.popleft():
                if isinstance(used, Stored):
                    used.path.unlink()
            yield result

    level, width = results(), len(tasks)
    while width > 2 * _MERGED_AT_ONCE:  # one more level would hardly shorten the last merge
        level, width = merged(level), -(-width // _MERGED_AT_ONCE)
    root: Callable[[], Result | Stored[Result]]
    root = begun(executor, _left_at, next(paths), _merge_group, merge, list(level))
    return _loaded(root())


def _left_at(
    path: Path | None, function: Callable[..., Result], *arguments: Any
) -> Result | Stored[Result]:
    result = function(*arguments)
    return store(path, result) if path else result


def _loaded(result: Result | Stored[Result]) -> Result:
    return result.load() if isinstance(result, Stored) else result


def _merge_group(
    merge: Callable[[list[Result]], Result], group: list[Result | Stored[Result]]
) -> Result:
    return merge([_loaded(result) for result in group])


def streamed(
    executor: Executor, items: Callable[[], Iterable[Result]], folder: Path
) -> Iterator[Stored[Result]]:
    """Start a worker on `items()`. What comes back yields each item as soon as it is stored."""
    stem = folder / uuid4().hex
    future = executor.submit(_in_worker, partial(_store_each, items, stem))

    def arrivals() -> Iterator[Stored[Result]]:
        for number in count():
            path = stem.with_suffix(f".{number}")
            while not (future.done() or path.exists()):
                wait([future], _SECONDS_BETWEEN_LOOKS)
            if future.done() and number >= future.result():
                return
            yield Stored(path)

    return arrivals()


def _store_each(items: Callable[[], Iterable[Result]], stem: Path) -> int:
    return len([store(stem.with_suffix(f".{n}"), item) for n, item in enumerate(items())])


def worker_count(executor: Executor | None) -> int:
    return getattr(executor, "_max_workers", _WORKERS_OF_A_CLUSTER) if executor else 1


def begun(
    executor: Executor | None, function: Callable[..., Result], *arguments: Any
) -> Callable[[], Result]:
    """Start a task while this process does something else. Call what comes back for its result."""
    if executor is None:
        return partial(on_one_thread, function, *arguments)
    # An executor pickles later, in a thread, when this process may be changing the arguments.
    task = pickle.dumps(partial(function, *arguments), pickle.HIGHEST_PROTOCOL)
    return executor.submit(_in_worker, partial(_run_pickled, task)).result


def _run_pickled(task: bytes) -> Any:
    return pickle.loads(task)()


def _in_worker(task: Callable[[], Result]) -> Result:
    _keep_freed_memory()
    return on_one_thread(task)


@cache
def _keep_freed_memory() -> None:
    """Up to 128 MB. Dask has glibc give back each array, which slows reading by 40%."""
    if platform.libc_ver()[0] == "glibc":
        libc = ctypes.CDLL(None)
        libc.mallopt(_M_MMAP_THRESHOLD, 2**25)
        libc.mallopt(_M_TRIM_THRESHOLD, 2**27)


def on_one_thread(function: Callable[..., Result], *arguments: Any) -> Result:
    """Call with BLAS and OpenMP on one thread: their last bits depend on the thread count."""
    if _is_local_worker:  # its environment has said so from the start
        return function(*arguments)
    import_module("scipy.linalg")  # it has a BLAS of its own, which must be loaded to be limited
    with _thread_pools(len(sys.modules)).limit(limits=1):
        return function(*arguments)


@lru_cache(1)
def _thread_pools(n_modules: int) -> ThreadpoolController:
    """Looking for them takes milliseconds, and only an import can bring a new one."""
    return ThreadpoolController()


@contextmanager
def _terminal_signals_held() -> Iterator[None]:
    """Ctrl-C and a closed terminal signal every process, but only the driver is to act on them."""
    if not hasattr(signal, "pthread_sigmask"):  # Windows
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT, signal.SIGHUP})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _serve(driver: int) -> None:
    """In a worker: leave Ctrl-C to the driver, and end if the driver is killed."""

    def end_with_driver() -> None:
        while os.getppid() == driver:
            time.sleep(0.5)
        os._exit(1)

    global _is_local_worker
    _is_local_worker = True
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if os.name == "posix":
        threading.Thread(target=end_with_driver, daemon=True).start()
