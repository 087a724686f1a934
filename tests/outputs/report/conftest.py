import pytest

import sortal
from benchmarks.browser import CHROMIUM, chromium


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

    def open_file(path, address=""):
        files.add(path.as_uri())
        page.goto(f"{path.as_uri()}#/{address}")
        return page

    yield open_file
    page.close()
    assert faults == []


@pytest.fixture(scope="session")
def demo_page(demo_file, tmp_path_factory):
    path = tmp_path_factory.mktemp("report") / "demo.html"
    sortal.load(demo_file).report(path)
    return path
