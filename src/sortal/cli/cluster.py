"""`--scheduler`: a Dask cluster as the executor."""

import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError, Executor
from contextlib import contextmanager, suppress
from typing import TYPE_CHECKING

from sortal import __version__
from sortal.errors import InputError, import_extra

if TYPE_CHECKING:
    from distributed import Client

_PATIENCE = 5  # seconds
_QUIET = {
    "distributed.admin.large-graph-warning-threshold": "100 GB",  # tasks carry their data
    "distributed.comm.timeouts.connect": f"{_PATIENCE}s",
}


@contextmanager
def cluster(address: str | None) -> Iterator[Executor | None]:
    """The executor of the scheduler at an address, or None if there is no address."""
    if address is None:
        yield None
        return
    distributed = import_extra("distributed", "dask")
    with import_extra("dask", "dask").config.set(_QUIET):
        try:
            client = distributed.Client(address, timeout=_PATIENCE, set_as_default=False)
        except (OSError, ValueError) as error:
            raise InputError(
                f"Cannot reach a Dask scheduler at {address}. Start one with `dask scheduler`, "
                "and give the address that it prints."
            ) from error
        with client:
            try:
                client.wait_for_workers(1, timeout=2 * _PATIENCE)
            except TimeoutError as error:
                raise InputError(
                    f"The scheduler at {address} has no worker. Run `dask worker {address}`."
                ) from error
            _check_version(client.run_on_scheduler(_version_finder()), f"scheduler at {address}")
            watch = _Watch(client)
            try:
                yield watch.executor
            except (CancelledError, distributed.KilledWorker, RuntimeError) as error:
                if isinstance(error, RuntimeError) and not watch.cause:
                    raise
                lost = f"The cluster at {address} lost the work. {watch.cause}"
                raise ConnectionError(lost.strip()) from error
            finally:
                watch.ended.set()


class _Watch:
    """Dask waits for ever for a worker that can do a task. This cancels the work instead."""

    def __init__(self, client: "Client") -> None:
        self.executor: Executor = client.get_executor(pure=False)
        self.cause, self.ended = "", threading.Event()
        self._client, self._checked = client, set[str]()
        self._checked_workers()
        threading.Thread(target=self._watch, daemon=True).start()

    def _checked_workers(self) -> set[str]:
        present = set(self._client.nthreads())
        if new := sorted(present - self._checked):
            found = self._client.run(_version_finder(), workers=new, on_error="ignore")
            for worker, version in found.items():
                _check_version(version, f"worker at {worker}")
            self._checked.update(found)
        return present

    def _watch(self) -> None:
        last_seen = time.monotonic()
        with suppress(Exception):  # a client that closes cancels the work itself
            while not self.cause:
                if self.ended.wait(_PATIENCE / 5):
                    return
                try:
                    if self._checked_workers():
                        last_seen = time.monotonic()
                    elif time.monotonic() - last_seen > 3 * _PATIENCE:  # time for one to restart
                        self.cause = "It has no worker left."
                except InputError as error:
                    self.cause = str(error)
            self.executor.shutdown(wait=False)


def _version_finder() -> Callable[[], str | None]:
    """A local function is sent whole, so it runs where Sortal is not installed."""

    def version() -> str | None:
        try:
            return __import__("sortal").__version__
        except (ImportError, AttributeError):
            return None

    return version


def _check_version(version: str | None, where: str) -> None:
    if version != __version__:
        has = f"has Sortal {version}" if version else "does not have Sortal"
        raise InputError(f"The Dask {where} {has}. Install Sortal {__version__} there.")
