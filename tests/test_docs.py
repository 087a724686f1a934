"""The examples in the README and the guides run as they stand, and links lead somewhere."""

import os
import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

from sortal import limits

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
WORKED = [ROOT / "README.md", ROOT / "docs/reference/python.md", *ROOT.glob("docs/guides/*.md")]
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


def test_every_limit_is_stated():
    page = (ROOT / "docs/limits.md").read_text()
    for limit in vars(limits).values():
        if isinstance(limit, limits.Limit):
            forms = (f"{limit.most:,}", f"{limit.most >> 20} MiB", f"{limit.most >> 30} GiB")
            assert any(f"| {form}" in page for form in forms), limit.what
