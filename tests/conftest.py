from dataclasses import dataclass
from pathlib import Path

import pytest
from hypothesis import settings

import sortal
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


@pytest.fixture(scope="session")
def demo_folder():
    """Holds the model-written `text/` and its `terms.txt`."""
    return Path(sortal.__file__).parent / "demo"


@pytest.fixture(scope="session")
def demo_file(demo_folder, tmp_path_factory):
    """The demo's model, saved once. No test may change it."""
    path = tmp_path_factory.mktemp("demo") / "demo.sortal"
    sortal.learn(demo_folder / "text", terms=demo_folder / "terms.txt", jobs=1).save(path)
    return path


@pytest.fixture
def demo_model(demo_file):
    return sortal.load(demo_file)
