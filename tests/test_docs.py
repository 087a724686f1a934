"""The manual's examples run, its links and commands exist, and its reference is the code's."""

import os
import re
import shlex
import subprocess
import sys
from pathlib import Path

import pandas as pd
import pytest
from typer.main import get_command

import sortal
from scripts import reference
from sortal.cli.app import app_with
from sortal.signatures import entries_of

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").rglob("*.md"))]
WORKED = [ROOT / "README.md", *ROOT.glob("docs/guides/*.md")]
BLOCK = re.compile(r"^```(console|python)\n(.*?)^```", re.DOTALL | re.MULTILINE)


def run_line(line, sortal_command):
    words = shlex.split(line, comments=True)
    if words[0] == "sortal" and not {"|", ">", "&&"} & set(words):
        run = sortal_command(*words[1:])
        assert run.status == 0, f"{line}\n{run.err}"
    else:
        path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
        subprocess.run(line, shell=True, check=True, env=os.environ | {"PATH": path})


@pytest.mark.parametrize("page", sorted(WORKED), ids=lambda page: page.stem)
def test_the_examples_run_in_order(page, sortal_command, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("MPLBACKEND", "Agg")
    monkeypatch.setenv("LOKY_MAX_CPU_COUNT", "1")  # on so little text, workers only cost time
    blocks, names = BLOCK.findall(page.read_text()), {}
    assert blocks
    for language, code in blocks:
        if language == "python":
            exec(compile(code, page.name, "exec"), names)
        for line in re.findall(r"^\$ (.*)", code.replace("\\\n", " "), re.MULTILINE):
            run_line(line, sortal_command)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.stem)
def test_links_lead_to_files_and_headings(page):
    prose = re.sub(r"```.*?```|`[^`]*`", "", page.read_text(), flags=re.DOTALL)
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose):
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text().lower(), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", name).replace(" ", "-") for name in headings]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.stem)
def test_the_commands_and_options_that_a_page_names_exist(page):
    commands = dict(reference.commands_in(get_command(app_with()), "sortal"))
    flags = {
        name: {"--help"}.union(*(p.opts + p.secondary_opts for p in command.params))
        for name, command in commands.items()
    }
    text = page.read_text().replace("\\\n", " ")
    if page.stem != "measurements":  # which names options of the benchmarks
        assert set(re.findall(r"`(--[a-z-]+)", text)) <= set().union(*flags.values())
    for line in re.findall(r"(?:^|`|\$ )(sortal [a-z][^`|#\n]*)", text, re.MULTILINE):
        named = [name for name in commands if f"{line} ".startswith(f"{name} ")]
        assert named or any(name.startswith(line) for name in commands), line
        for name in named:
            assert set(re.findall(r" (--[a-z-]+)", line)) <= flags[name], line


def test_the_reference_is_that_of_the_code():
    stale = [path.name for path, text in reference.pages().items() if path.read_text() != text]
    assert not stale, "Run `make docs`."


def test_the_reference_gives_each_tables_columns_in_order(demo_model):
    pairs = pd.DataFrame({"object": ["owl"], "predicate": ["hunts"]})
    rows = [(f"{kind} {n}", f"has {kind}", "x") for kind in ("owl", "pear") for n in range(30)]
    triples = pd.DataFrame(rows, columns=["head", "relation", "tail"])
    types = pd.DataFrame({"entity": triples["head"], "type": triples["relation"].str[4:]})
    graph = sortal.learn_pairs(triples, types=types, structure="tree", jobs=1)
    tables = {
        "contrast": demo_model.contrast("owl", "pear"),
        "feature_sentences": demo_model.feature_sentences("owl"),
        "guess": demo_model.guess("ripe"),
        "guess_texts": demo_model.guess_texts(["ripe"]),
        "ask_pairs": demo_model.ask_pairs(pairs),
        "audit": graph.audit(triples),
        "blanks": graph.blanks(triples),
        **{name: getattr(graph, name) for name in ("schema", "tree", "object_clusters")},
    }
    for name, member in vars(sortal.Model).items():
        if described := entries_of(member, "Columns"):
            table = tables[name] if name in tables else getattr(demo_model, name)
            assert ", ".join(described) == ", ".join(table.columns), name
