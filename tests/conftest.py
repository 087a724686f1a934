from dataclasses import dataclass

import pytest
from hypothesis import settings

from sortal.cli.app import main

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=30, database=None)
settings.load_profile("seeded")


@dataclass
class Run:
    status: int
    out: str
    err: str


@pytest.fixture
def sortal_command(capsys):
    """Run a command line in this process, as `sortal_command("show", path)`."""

    def run(*arguments):
        capsys.readouterr()
        with pytest.raises(SystemExit) as stopped:
            main([str(argument) for argument in arguments])
        return Run(stopped.value.code or 0, *capsys.readouterr())

    return run
