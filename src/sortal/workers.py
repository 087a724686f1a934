"""Running tasks on an executor, with the same results as in this process."""

import os
import signal
import threading
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Executor, Future
from contextlib import contextmanager
from functools import partial
from importlib import import_module
from itertools import chain, islice
from typing import Any, TypeVar

from threadpoolctl import threadpool_limits

from sortal.arguments import check_count

Result = TypeVar("Result")

# Libraries read these when they load, which may be after `threadpool_limits` has looked for them.
_ONE_THREAD = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"), "1")
# loky takes growth of 300 MB for a leak and restarts the worker; loading Numba alone is near that.
_NO_RESTARTS = {"LOKY_MAX_MEMORY_LEAK_SIZE": "1e15"}
_WORKERS_OF_A_CLUSTER = 64  # assumed, where an executor does not say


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
        pool = loky.ProcessPoolExecutor(
            jobs, env=_ONE_THREAD | _NO_RESTARTS, initializer=_serve, initargs=(os.getpid(),)
        )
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
    ahead = 2 * getattr(executor, "_max_workers", _WORKERS_OF_A_CLUSTER)
    running: deque[Future[Result]] = deque()
    for task in chain(first, remaining):
        # As one object, because Dask searches and rebuilds the containers among plain arguments.
        running.append(executor.submit(on_one_thread, partial(function, *task)))
        if len(running) > ahead:
            yield running.popleft().result()
    while running:
        yield running.popleft().result()


def begun(
    executor: Executor | None, function: Callable[..., Result], *arguments: Any
) -> Callable[[], Result]:
    """Start a task while this process does something else. Call what comes back for its result."""
    if executor is None:
        return partial(on_one_thread, function, *arguments)
    return executor.submit(on_one_thread, partial(function, *arguments)).result


def on_one_thread(function: Callable[..., Result], *arguments: Any) -> Result:
    """Call with BLAS and OpenMP on one thread: their last bits depend on the thread count."""
    import_module("scipy.linalg")  # it has a BLAS of its own, which must be loaded to be limited
    with threadpool_limits(1):
        return function(*arguments)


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

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if os.name == "posix":
        threading.Thread(target=end_with_driver, daemon=True).start()
