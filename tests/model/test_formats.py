"""Model files of each released format still open, and still answer. `formats/make.py` made them."""

import pkgutil
import zipfile
from importlib import import_module
from pathlib import Path

import pytest

import sortal
from sortal.model.archive import FORMAT_VERSION, MANIFEST
from sortal.model.parts import Part
from tests.model.formats.make import graph

FILES = sorted((Path(__file__).parent / "formats").glob("v*-*.sortal"))
# Each question, with the part that it needs and something that its answer must hold.
QUESTIONS = [
    ("terms", ["show"], "owl"),
    ("terms", ["show", "owl"], "encyclopaedia-birds.md"),
    ("terms", ["guess", "It is ripe, sharp or black, and has a nest.", "--top", "20"], "owl"),
    ("terms", ["export", "categories"], "owl"),
    ("terms", ["export", "skos"], "owl"),
    ("broader", ["export", "broader"], "evidence"),
    ("feature_types", ["export", "feature-types"], "\n0\t1\t"),
    ("feature_types", ["export", "associations"], "\n0\t"),
    ("pins", ["export", "categories"], "(excluded)"),
    ("pins", ["ask", "owl", "ripe"], "nonsense"),
    ("predicability", ["export", "tree"], "\tpredicate\t"),
    ("predicability", ["export", "object-clusters"], "\t0"),
    ("predicability", ["export", "owl"], "owl:Class"),
    ("graph_types", ["show"], "Person"),
    ("graph_types", ["show", "person1"], "born in"),
    ("graph_types", ["ask", "person1", "works for"], "sensible"),
    ("graph_types", ["export", "shacl"], "sh:NodeShape"),
]


def part_classes(base=Part):
    for kind in base.__subclasses__():
        if "NAME" in vars(kind) and kind.__module__.startswith("sortal."):
            yield kind
        yield from part_classes(kind)


@pytest.fixture(scope="module")
def kinds():
    for module in pkgutil.iter_modules(import_module("sortal.model").__path__):
        import_module(f"sortal.model.{module.name}")
    return {kind.NAME: kind for kind in part_classes()}


def members_of(path):
    with zipfile.ZipFile(path) as archive:
        return set(archive.namelist()) - {MANIFEST}


def parts_of(path):
    return {name.split("/")[0] for name in members_of(path)}


def test_the_files_of_the_current_format_hold_every_kind_of_part(kinds):
    current = [path for path in FILES if path.name.startswith(f"v{FORMAT_VERSION}-")]
    assert {name for path in current for name in parts_of(path)} == set(kinds)


@pytest.mark.parametrize("path", FILES, ids=lambda path: path.stem)
def test_a_kept_file_opens_whole(path, kinds, tmp_path):
    model = sortal.load(path)
    for name in parts_of(path):
        assert name in kinds, f"No class reads the part '{name}'."
        model.part(kinds[name])
    model.save(tmp_path / "again.sortal")  # from the parts as read, so an unread field is lost
    assert members_of(tmp_path / "again.sortal") >= members_of(path)


@pytest.mark.parametrize("path", FILES, ids=lambda path: path.stem)
def test_a_kept_file_answers_each_kind_of_question(path, sortal_command, tmp_path):
    for part, (command, *arguments), expected in QUESTIONS:
        if part in parts_of(path):
            run = sortal_command(command, path, *arguments)
            assert run.status == 0, run.err
            assert expected in run.out, (command, arguments)
    assert sortal_command("report", path, "--out", tmp_path / "report.html").status == 0


@pytest.mark.parametrize("path", FILES, ids=lambda path: path.stem)
def test_a_kept_file_can_be_updated(path, demo_folder, tmp_path):
    is_graph, saved = "graph" in path.stem, tmp_path / "updated.sortal"
    more = graph(16, 18) if is_graph else demo_folder / "text" / "grandfathers-orchard.md"
    sortal.update(path, more, jobs=1).save(saved)
    old, new = sortal.load(path), sortal.load(saved)
    if is_graph:
        assert new.ask("person17", "works for").seen == old.ask("person1", "works for").seen == 1
    else:
        assert new.categories["mentions"].sum() > old.categories["mentions"].sum()
        assert set(new.features["term"]) <= set(new.glossary["term"])
