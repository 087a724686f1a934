from pathlib import Path

import pytest

import sortal
from benchmarks.browser import CHROMIUM, chromium

AXE = Path(__file__).parents[3] / "node_modules" / "axe-core" / "axe.min.js"


@pytest.fixture(scope="module")
def browser():
    if not CHROMIUM:
        pytest.skip("The browser tests need chromium on the PATH.")
    with chromium() as launched:
        yield launched


@pytest.fixture
def visit(browser):
    """Open a file. The test then fails on any console message, or any request for anything else."""
    page, faults, files = browser.new_page(), [], set()
    page.on("console", lambda message: faults.append(message.text))
    page.on("pageerror", lambda error: faults.append(error.stack))
    page.on("request", lambda sent: sent.url.split("#")[0] in files or faults.append(sent.url))

    def download(press):
        """Press a key or click a button, and give the file that the page then saves."""
        with page.expect_download() as saving:
            page.keyboard.press(press) if isinstance(press, str) else press.click()
        return saving.value.path()

    def open_file(path, address=""):
        files.add(path.as_uri())
        page.goto(f"{path.as_uri()}#/{address}")
        page.locator("h1").wait_for(state="attached")
        return page

    page.download, page.files = download, files
    yield open_file
    page.close()
    assert faults == []


@pytest.fixture(scope="session")
def axe():
    if not AXE.exists():
        pytest.skip("The accessibility tests need axe-core: run `npm ci`.")
    return AXE.read_text()


@pytest.fixture(scope="session")
def demo_page(demo_file, tmp_path_factory):
    path = tmp_path_factory.mktemp("report") / "demo.html"
    sortal.load(demo_file).report(path)
    return path


@pytest.fixture(scope="session")
def faulty_triples(graph_files):
    """The graph, with three people born in books, one who wrote a town, and one with no book."""
    path, names = graph_files[0].with_name("faulty.nt"), "http://example.com/"
    wrong = [(n, "bornIn", f"book{n + 1}") for n in (1, 2, 3)] + [(7, "wrote", "town9")]
    lines = [f"<{names}person{n}> <{names}{said}> <{names}{tail}> ." for n, said, tail in wrong]
    replaced = (*(f"person{n}> <{names}{said}" for n, said, _ in wrong), f"person5> <{names}wrote")
    right = graph_files[0].read_text().splitlines()
    kept = [line for line in right if not any(start in line for start in replaced)]
    path.write_text("\n".join([*kept, *lines, ""]))
    return path
