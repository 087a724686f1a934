"""Correct by keyboard alone, save, run the commands that the page shows, and look again."""

import shlex
import shutil

import pandas as pd
import pytest

import sortal
from tests.outputs.report.firefox import FIREFOX, firefox

TYPED = "=1+1 <b>\"night\"</b>, 'bird'"
DRAWN = """new Promise(function wait(done) {
  setTimeout(() => document.querySelector("h1") ? done() : wait(done), 30);
})"""


@pytest.fixture(scope="module")
def firefox_page(tmp_path_factory):
    if not FIREFOX:
        pytest.skip("These tests need firefox on the PATH.")
    with firefox(tmp_path_factory.mktemp("firefox")) as page:
        yield page
    assert page.faults == []


class Reviewer:
    def __init__(self, page, run, folder):
        self.page, self._run, self._folder = page, run, folder

    def open(self, name, address=""):
        """Anew, since a command may have written the file again."""
        url = (self._folder / name).as_uri()
        getattr(self.page, "files", set()).add(url)
        self.page.goto("about:blank")
        self.page.goto(f"{url}#/{address}")
        return self.text()

    def go(self, address):
        self.page.evaluate(f"location.hash = '#/{address}'")
        return self.text()

    def text(self, selector="main"):
        self.page.evaluate(DRAWN)
        return self.page.evaluate(f"document.querySelector('{selector}').textContent")

    def press(self, key, answer=None):
        self.page.keyboard.press(key)
        if answer is not None:
            self.page.keyboard.type(answer)
            self.page.keyboard.press("Enter")
        return self.text()

    def save_and_run(self):
        saved = self.page.download("s")
        commands = [shlex.split(line)[1:] for line in self.text("dialog pre").splitlines()]
        shutil.copy(saved, self._folder / commands[0][commands[0].index("--pins") + 1])
        assert "all saved" in self.text(".review")
        for command in (commands[0] + ["--jobs", "1"], commands[1]):
            run = self._run(*command)
            assert run.status == 0, run.err


@pytest.fixture(params=["chromium", "firefox"])
def reviewer(request, sortal_command, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    if request.param == "firefox":
        return Reviewer(request.getfixturevalue("firefox_page"), sortal_command, tmp_path)
    page = request.getfixturevalue("visit")(request.getfixturevalue("demo_page"))
    return Reviewer(page, sortal_command, tmp_path)


def test_a_model_of_text(reviewer, sortal_command, demo_file, demo_model):
    shutil.copy(demo_file, "m.sortal")
    sortal_command("report", "m.sortal")
    ids = demo_model.categories.set_index("term")["category"]
    reviewer.open("m.html")
    reviewer.press("/", "owls")
    reviewer.press("d", TYPED)
    reviewer.press("b", "sparrow")
    for term, key, answer in [
        ("cherry", "m", "hammer"),
        ("banana", "m", "Tropical"),
        ("truck", "g", "van"),
        ("goat", "x", None),
        ("apple", "x", None),
    ]:
        reviewer.go(f"term/{term}")
        reviewer.press(key, answer)
    assert "You excluded" not in reviewer.press("u")
    reviewer.go(f"category/{ids['owl']}")
    reviewer.press("r", TYPED)
    reviewer.go(f"category/{ids['coat']}")
    reviewer.press("g", "chair")
    reviewer.go("ask/?object=owl&predicate=amod%3Aripe")
    reviewer.press("y")
    reviewer.page.reload()
    assert "9 changes not saved" in reviewer.text(".review")

    def look():
        owl = reviewer.go("term/owl")
        assert (owl.count(TYPED), "A kind of sparrow" in owl) == (3, True)
        assert "cherry" in reviewer.go(f"category/{ids['hammer']}").split("Features")[0]
        assert "coat" in reviewer.go(f"category/{ids['chair']}").split("Features")[0]
        assert reviewer.go("term/banana").startswith("Tropical")
        assert "Also written truck" in reviewer.go("term/van")
        assert "goatRestore" in reviewer.go("")
        reviewer.go("ask/?object=owl&predicate=amod%3Aripe")
        assert reviewer.text(".answer").startswith("sensible")

    look()
    reviewer.save_and_run()
    reviewer.open("m.html")
    look()
    assert reviewer.page.evaluate("document.querySelector('.review').hidden")
    assert sortal.load("m.sortal").glossary.set_index("term").loc["owl", "definition"] == TYPED


def test_a_graph_and_its_audit(reviewer, sortal_command, graph_files, faulty_triples):
    shutil.copy(graph_files[1], "g.sortal"), shutil.copy(faulty_triples, "new.nt")
    sortal_command("report", "g.sortal")
    reviewer.open("g.html", "ask")
    reviewer.press("t", "town3")
    reviewer.press("a", "pages")
    assert not reviewer.text(".answer").startswith("sensible")
    address = reviewer.page.evaluate("location.hash")[2:]
    reviewer.press("y")
    reviewer.save_and_run()
    assert "sensible Never seen. Pinned" in reviewer.open("g.html", address)

    sortal_command("audit", "g.sortal", "new.nt", "--out", "audit.html")
    assert "3 rows: " in reviewer.open("audit.html", "queue")
    reviewer.press("n")
    while "Person 2 bornIn" not in reviewer.text(".question h2"):
        assert reviewer.text(".question") != (reviewer.press("n") and reviewer.text(".question"))
    reviewer.press("w")
    reviewer.go("queue/")
    reviewer.press("f")
    reviewer.save_and_run()
    reviewer.open("audit.html", "?verdict=nonsense")
    left = reviewer.text("tbody")
    assert ("Marked as wrong" in left, "town9" in left) == (True, True)
    assert [f"book{n}" in left for n in (2, 3, 4)] == [False, True, False]
    assert "2 corrections, all saved" in reviewer.text(".review")

    sortal_command("audit", "g.sortal", "new.nt", "--blanks", "--out", "blanks.html")
    assert "Person 5 has no wrote" in reviewer.open("blanks.html", "queue/?topic=Rows")
    reviewer.press("f")
    reviewer.save_and_run()
    assert "Person 5 has no wrote" not in reviewer.open("blanks.html", "queue")
    assert pd.read_csv("blanks-review.csv")["decision"].tolist() == ["row", "end"]
