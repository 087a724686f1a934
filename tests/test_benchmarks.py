"""The one command that runs the benchmarks."""

from pathlib import Path

import benchmarks
from benchmarks.__main__ import SCORED, TIMED, run


def test_every_script_is_run():
    files = Path(benchmarks.__file__).parent.glob("[a-z]*.py")
    scripts = {path.stem for path in files if "parser(__doc__)" in path.read_text()}
    assert scripts == {job.split()[0] for job in TIMED + SCORED}


def test_a_script_that_fails_is_reported_with_what_it_printed(tmp_path, capsys):
    assert not run(tmp_path / "no data", tmp_path, "facts")
    assert "FAILED" in capsys.readouterr().out
    assert "no data" in (tmp_path / "facts.txt").read_text()
