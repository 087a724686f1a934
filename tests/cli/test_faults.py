"""Real processes, stopped and starved in the ways that machines do it."""

import os
import resource
import shutil
import signal
import subprocess
import sys
import time
from types import SimpleNamespace
from xml.etree import ElementTree

import pandas as pd
import psutil
import pytest

import sortal
from sortal.outputs.tables import write_table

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


@pytest.mark.parametrize(("send", "stop"), [(os.kill, signal.SIGTERM), (os.killpg, signal.SIGHUP)])
def test_a_request_to_stop_or_a_closed_terminal_is_as_clean(learning, send, stop):
    process, children = learning.start_endless()
    send(process.pid, stop)
    assert "Warning" not in learning.check_ended(process, children, 128 + stop)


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


@pytest.mark.parametrize("rows", [1, 5000])  # it fails as the book is packed, or as it is filled
def test_a_workbook_that_cannot_be_written_is_named(tmp_path, rows):
    before = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (2000, before[1]))
    try:
        with pytest.raises(OSError, match=r"a\.xlsx"):
            write_table(pd.DataFrame({"n": range(rows)}), tmp_path / "a.xlsx")
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, before)
    assert not list(tmp_path.iterdir())


def test_a_second_update_of_one_file_is_refused(sortal_command, demo_file, tmp_path, monkeypatch):
    model, pins, second = shutil.copy(demo_file, tmp_path), tmp_path / "pins.csv", []
    pins.write_text("term,label\nowl,pets")
    command = ["update", model, "--pins", pins, "--out", model, "--jobs", 1]

    def update_during_another(old, *_, **__):
        second.append(sortal_command(*command))
        return old

    monkeypatch.setattr("sortal.pipeline.update.update.update", update_during_another)
    assert [sortal_command(*command).status for _ in range(2)] == [0, 0]
    assert [run.status for run in second] == [2, 2]
    assert "Another run is updating" in second[0].err


@pytest.mark.filterwarnings("error:Glyph")
def test_control_characters_reach_neither_the_terminal_nor_an_svg(sortal_command, tmp_path):
    table, model = tmp_path / "a\x1b[2J.csv", tmp_path / "m\x1b[2J.sortal"
    table.write_text("object,predicate,note\no\x1bwl,fl\x01ies,a\ndog,barks,b")
    runs = [
        sortal_command("learn-pairs", table, "--out", model, "--jobs", 1),
        sortal_command("show", model),
        sortal_command("plot", model, "matrix", "--out", tmp_path / "a.svg"),
        sortal_command("plot", model, "tree", "--out", tmp_path / "b.svg"),
    ]
    assert [run.status for run in runs] == [0] * 4
    assert not any("\x1b" in run.out + run.err for run in runs)
    assert all(
        ElementTree.parse(tmp_path / f"{name}.svg").find(".//{*}path") is not None for name in "ab"
    )


def test_a_broken_encoder_folder_is_named(sortal_command, demo_folder, tmp_path, monkeypatch):
    library = SimpleNamespace(SentenceTransformer=lambda name: {}["type"])  # as in its modules.json
    monkeypatch.setitem(sys.modules, "sentence_transformers", library)
    run = sortal_command("learn", demo_folder, "--encoder", tmp_path, "--out", tmp_path / "m")
    assert run.status == 2 and "Cannot load the encoder" in run.err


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
