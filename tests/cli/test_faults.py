"""Real processes, stopped and starved in the ways that machines do it."""

import os
import resource
import signal
import subprocess
import sys
import time

import psutil
import pytest

import sortal

OLD_MODEL = b"the old model"
# Small shards, so that the demo's text keeps two workers busy.
PROGRAM = (
    "import sortal.text.spool as spool; spool.SHARD_CHARACTERS = 9000; "
    "from sortal.cli.app import main; main()"
)


def wait_until(condition):
    deadline = time.monotonic() + 90
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def is_running(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


class Learning:
    def __init__(self, folder, demo_folder):
        self.out, self.spool = folder / "out" / "model.sortal", folder / "spool"
        self.out.parent.mkdir()
        self.spool.mkdir()
        self.out.write_bytes(OLD_MODEL)
        self.given = [demo_folder / "text", "--terms", demo_folder / "terms.txt", "--out", self.out]

    def start(self, *options, **settings):
        return psutil.Popen(
            [sys.executable, "-c", PROGRAM, "learn", *map(str, [*self.given, *options])],
            env=os.environ | {"TMPDIR": str(self.spool)},
            stdout=subprocess.DEVNULL,
            stderr=subprocess.PIPE,
            text=True,
            start_new_session=True,
            **settings,
        )

    def start_endless(self):
        process = self.start("--method", "bcf", "--sweeps", 10**6, "--jobs", 2)
        wait_until(lambda: any(self.spool.rglob("*.shard")) or process.poll() is not None)
        return process, process.children(recursive=True)

    def check_ended(self, process, children, status):
        message = process.communicate(timeout=90)[1]
        assert process.returncode == status, message
        assert "Traceback" not in message
        wait_until(lambda: not any(map(is_running, children)))
        assert not list(self.spool.iterdir())
        assert [path.read_bytes() for path in self.out.parent.iterdir()] == [OLD_MODEL]
        return message


@pytest.fixture
def learning(tmp_path, demo_folder):
    return Learning(tmp_path, demo_folder)


def test_ctrl_c_ends_every_process(learning):
    process, children = learning.start_endless()
    os.killpg(process.pid, signal.SIGINT)
    learning.check_ended(process, children, 130)


def test_a_request_to_stop_is_as_clean(learning):
    process, children = learning.start_endless()
    process.terminate()
    learning.check_ended(process, children, 143)


def test_a_killed_worker_ends_the_run_with_a_message(learning):
    process, children = learning.start_endless()
    next(child for child in children if "popen_loky" in " ".join(child.cmdline())).kill()
    assert "worker process was killed" in learning.check_ended(process, children, 1)


def test_workers_do_not_outlive_a_killed_driver(learning):
    process, children = learning.start_endless()
    process.kill()
    process.communicate(timeout=90)
    wait_until(lambda: not any(map(is_running, children)))
    assert learning.out.read_bytes() == OLD_MODEL


@pytest.mark.parametrize(("room", "named"), [(4_000, ".shard"), (150_000, "model.sortal")])
def test_a_disk_that_fills_names_the_file(learning, demo_file, room, named):
    def limit_file_size():
        resource.setrlimit(resource.RLIMIT_FSIZE, (room, room))

    process = learning.start("--only", "categories", "--jobs", 1, preexec_fn=limit_file_size)
    assert named in learning.check_ended(process, [], 1)


def test_two_runs_with_one_output_leave_one_whole_model(learning, demo_file):
    runs = [learning.start("--only", "categories", "--jobs", 1, "--seed", seed) for seed in (1, 2)]
    assert [run.communicate(timeout=120) and run.returncode for run in runs] == [0, 0]
    assert list(learning.out.parent.iterdir()) == [learning.out]
    assert len(sortal.load(learning.out).categories) == 60


@pytest.mark.parametrize("command", [["show"], ["export", "tree"]], ids=" ".join)
def test_a_closed_pipe_ends_in_silence(demo_file, command):
    reading, writing = os.pipe()
    os.close(reading)
    arguments = [sys.executable, "-m", "sortal", command[0], demo_file, *command[1:]]
    run = subprocess.run(arguments, stdout=writing, stderr=subprocess.PIPE, check=False)
    os.close(writing)
    assert (run.returncode, run.stderr) == (141, b"")


def test_a_kernel_runs_where_no_cache_can_be_written(tmp_path):
    # Files in place of folders stop root too, as permissions would not.
    (tmp_path / "__pycache__").touch()
    (tmp_path / "home").touch()
    program = "from sortal.jit import kernel\n@kernel()\ndef twice(x): return 2*x\nprint(twice(4))"
    (tmp_path / "twice.py").write_text(program)
    home = dict.fromkeys(("HOME", "XDG_CACHE_HOME", "NUMBA_CACHE_DIR"), str(tmp_path / "home"))
    command = [sys.executable, tmp_path / "twice.py"]
    assert subprocess.check_output(command, env=os.environ | home) == b"8\n"
