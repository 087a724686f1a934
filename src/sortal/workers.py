"""Running tasks on an executor, with the same results as in this process."""

import signal
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Executor, Future
from contextlib import AbstractContextManager, contextmanager, nullcontext
from itertools import chain, islice
from typing import Any, TypeVar

from threadpoolctl import threadpool_limits

Result = TypeVar("Result")

# Libraries read these when they load, which may be after `threadpool_limits` has looked for them.
_ONE_THREAD = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"), "1")


def workers(executor: Executor | None, jobs: int | None) -> AbstractContextManager[Executor | None]:
    """The user's executor, or else local processes."""
    return nullcontext(executor) if executor else local_workers(jobs)


@contextmanager
def local_workers(jobs: int | None) -> Iterator[Executor | None]:
    """A pool of `jobs` processes (default: one a core), or None where this process will do."""
    import loky

    jobs = jobs or loky.cpu_count()
    if jobs == 1:
        yield None
        return
    pool = loky.ProcessPoolExecutor(jobs, env=_ONE_THREAD, initializer=_leave_ctrl_c_to_driver)
    try:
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
    ahead = 2 * getattr(executor, "_max_workers", 32)
    running: deque[Future[Result]] = deque()
    for task in chain(first, remaining):
        running.append(executor.submit(on_one_thread, function, *task))
        if len(running) > ahead:
            yield running.popleft().result()
    while running:
        yield running.popleft().result()


def on_one_thread(function: Callable[..., Result], *arguments: Any) -> Result:
    """Call with BLAS and OpenMP on one thread: their last bits depend on the thread count."""
    with threadpool_limits(1):
        return function(*arguments)


def _leave_ctrl_c_to_driver() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
