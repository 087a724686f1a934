"""`--scheduler`: a Dask cluster as the executor."""

from collections.abc import Iterator
from concurrent.futures import CancelledError, Executor
from contextlib import contextmanager

from sortal.errors import InputError, import_extra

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
            try:
                yield client.get_executor(pure=False)
            except (CancelledError, distributed.KilledWorker) as error:
                raise ConnectionError(f"The cluster at {address} lost the work.") from error
