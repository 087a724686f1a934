"""A real Dask scheduler and two worker processes, on loopback."""

import json
import socket
import subprocess
import sys
import time
from contextlib import ExitStack, contextmanager

import pytest

import sortal
from sortal.cli.cluster import cluster as executor_at

distributed = pytest.importorskip("distributed")


@contextmanager
def dask(*arguments):
    command = [sys.executable, "-m", "dask", *map(str, arguments), "--host", "127.0.0.1"]
    quiet = ["--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
    with subprocess.Popen([*command, *quiet], stderr=subprocess.DEVNULL) as process:
        try:
            yield process
        finally:
            process.kill()


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    file = tmp_path_factory.mktemp("dask") / "scheduler.json"
    with ExitStack() as running:
        running.enter_context(dask("scheduler", "--port", 0, "--scheduler-file", file))
        worker = ("worker", "--scheduler-file", file, "--nthreads", 1, "--no-nanny")
        workers = [running.enter_context(dask(*worker)) for _ in range(2)]
        with distributed.Client(scheduler_file=file, set_as_default=False, timeout=90) as client:
            client.wait_for_workers(2, timeout=90)
            yield json.loads(file.read_text())["address"], client, workers


class KillsOneWorker:
    """An executor that kills a worker while its fourth task, and those before, are under way."""

    def __init__(self, executor, worker):
        self.executor, self.worker, self.submitted = executor, worker, 0

    def submit(self, *task):
        self.submitted += 1
        future = self.executor.submit(*task)
        if self.submitted == 4:
            time.sleep(0.02)
            self.worker.kill()
        return future


def test_a_cluster_gives_the_local_models_even_if_a_worker_dies(
    cluster, sortal_command, demo_folder, demo_file, tmp_path, monkeypatch
):
    address, client, workers = cluster
    monkeypatch.setattr("sortal.text.spool.SHARD_CHARACTERS", 9000)
    text, terms, out = demo_folder / "text", demo_folder / "terms.txt", tmp_path / "out.sortal"

    run = sortal_command("learn", text, "--terms", terms, "--out", out, "--scheduler", address)
    assert run.status == 0, run.err
    assert out.read_bytes() == demo_file.read_bytes()
    assert all(client.run(lambda dask_worker: dask_worker.state.executed_count).values())

    pairs = tmp_path / "pairs.csv"
    rows = (f"thing {row},said {row % 3} {column}" for row in range(30) for column in range(5))
    pairs.write_text("object,predicate\n" + "\n".join(rows))
    assert sortal_command("learn-pairs", pairs, "--out", out, "--scheduler", address).status == 0
    sortal.learn_pairs(pairs, jobs=1).save(tmp_path / "local.sortal")
    assert out.read_bytes() == (tmp_path / "local.sortal").read_bytes()

    executor = KillsOneWorker(client.get_executor(pure=False), workers[0])
    sortal.learn(text, terms=terms, executor=executor).save(out)
    assert workers[0].poll() is not None
    assert out.read_bytes() == demo_file.read_bytes()


@pytest.mark.parametrize(("version", "has"), [("0.0.1", "has Sortal 0.0.1"), (None, "not have")])
def test_a_worker_without_this_sortal_is_named(cluster, sortal_command, tmp_path, version, has):
    def install(version):
        __import__("sortal").__version__ = version

    address, client, _ = cluster
    (pairs := tmp_path / "a.csv").write_text("object,predicate\nowl,flies")
    client.run(install, version, on_error="ignore")
    run = sortal_command("learn-pairs", pairs, "--out", tmp_path / "m", "--scheduler", address)
    client.run(install, sortal.__version__, on_error="ignore")
    assert run.status == 2 and "worker at" in run.err and has in run.err


def test_the_work_stops_when_no_worker_is_left(cluster, monkeypatch):
    address, _, workers = cluster
    with pytest.raises(ConnectionError, match="no worker left"), executor_at(address) as executor:
        monkeypatch.setattr("sortal.cli.cluster._PATIENCE", 0.1)
        for worker in workers:
            worker.kill()
        executor.submit(time.sleep, 60).result(timeout=60)


def test_an_unreachable_scheduler_is_named(sortal_command, demo_folder, tmp_path, monkeypatch):
    monkeypatch.setattr("sortal.cli.cluster._PATIENCE", 0.5)
    with socket.socket() as silent:
        silent.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{silent.getsockname()[1]}"
        run = sortal_command("learn", demo_folder, "--out", tmp_path / "m", "--scheduler", address)
    assert run.status == 2
    assert f"Cannot reach a Dask scheduler at {address}" in run.err
