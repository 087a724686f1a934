"""The size of a model's report, and how quickly it opens, searches and draws a correction.

The model is learnt from wikipedia-concepts. Its page is then grown to 20,000 terms, by copies of
its own under other names. It needs Chromium.
"""

import json
import re
import statistics
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

from playwright.sync_api import Page

import sortal
from benchmarks.browser import CHROMIUM, chromium
from benchmarks.common import SORTAL, cost_of, parser, report, timed
from benchmarks.stimuli import CONCEPTS, gold_of

KEY_MILLISECONDS = 100  # a quick typist's time between keys
WORDS_TYPED, TERMS = 12, 20_000
_DATA = re.compile(r'(?<=type="application/json">).*?(?=</script>)')
_PREFIXES = ["", *(f"{first}{vowel}x " for first in "bdfgklmnprstvz" for vowel in "aeiou")]

# Runs in the page, and ends when the frame that shows what went before has been drawn.
DRAWN = "new Promise((drawn) => requestAnimationFrame(() => setTimeout(drawn)))"


def grow(data: dict, size: int) -> None:
    """Copies of the terms and the categories, laid side by side on the map."""
    terms, categories = data["terms"], data["categories"]
    count, islands, width = len(terms["name"]), len(categories["id"]), 2.4 * max(terms["x"])
    first_terms, first_categories = json.loads(json.dumps([terms, categories]))
    for copy in range(1, -(-size // count)):
        start, prefix = copy * count, _PREFIXES[copy]
        across, down = copy % 4 * width, copy // 4 * width * 0.7
        changes: dict[str, Callable] = {
            "name": prefix.__add__,
            "label": prefix.__add__,
            "variants": lambda names, prefix=prefix: [prefix + name for name in names],
            "x": across.__add__,
            "y": down.__add__,
            "id": (copy * 10_000).__add__,
            "category": (copy * islands).__add__,
            "members": lambda members, start=start: [start + term for term in members],
            "quotes": lambda quotes: [],  # their number does not grow with the terms
            "senses": lambda senses: [[*sense[:4], []] for sense in senses],
            "sentences": lambda sentences: sentences[:1],
        }
        for table, first in ((terms, first_terms), (categories, first_categories)):
            for column, cells in first.items():
                table[column] += map(changes[column], cells) if column in changes else cells


class Stopwatch:
    """The CPU time of the page's own thread, which other work on the machine does not lengthen."""

    def __init__(self, page: Page) -> None:
        self._page, self._session = page, page.context.new_cdp_session(page)
        self._session.send("Performance.enable", {"timeDomain": "threadTicks"})

    def _now(self) -> float:
        metrics = self._session.send("Performance.getMetrics")["metrics"]
        return next(1e3 * each["value"] for each in metrics if each["name"] == "TaskDuration")

    def keys(self, keys: str | list[str]) -> list[float]:
        """For each key, the milliseconds until its frame has been drawn."""
        times = []
        for key in keys:
            before = self._now()
            self._page.keyboard.press(key)
            self._page.evaluate(DRAWN)
            times.append(self._now() - before)
        return times

    def go(self, address: str) -> None:
        self._page.evaluate("(address) => { location.hash = address }", address)
        self._page.wait_for_timeout(1000)


def report_keys(what: str, times: list[float]) -> None:
    figure = f"median {statistics.median(times):.0f} ms, slowest {max(times):.0f} of {len(times)}"
    report(f"  {what}", figure, f"under {KEY_MILLISECONDS} ms", max(times) < KEY_MILLISECONDS)


def measure(model: Path, path: Path, page: Page) -> None:
    cost = cost_of([*SORTAL, "report", model, "--out", path])
    text = path.read_text()
    data = json.loads(_DATA.search(text)[0])
    print(f"{model.name}: {len(data['terms']['name']):,} terms")
    report("  writing", f"{cost.seconds:.1f} s, {cost.peak_gb:.2f} GB")
    report("  size", f"{path.stat().st_size / 1e6:.1f} MB")
    grow(data, TERMS)
    path.write_text(_DATA.sub(lambda _: json.dumps(data).replace("<", "\\u003c"), text))
    print(f"  grown to {len(data['terms']['name']):,} terms")
    names = [name for name in data["terms"]["name"] if name.isascii()]
    opening = timed(lambda: (page.goto(path.as_uri()), page.locator("h1").wait_for()))[1]
    report("  opening", f"{opening:.2f} s")
    page.wait_for_timeout(5000)

    watch, typed = Stopwatch(page), []
    for name in names[:: max(len(names) // WORDS_TYPED, 1)]:
        page.keyboard.press("/")
        typed += watch.keys(name[:2] + name[3:16])  # with a letter missing
        assert page.get_by_role("option").count() > 0 or len(name) < 6, name
        page.keyboard.press("Escape")
    report_keys("a key in search", typed)
    watch.go(f"#/term/{names[0]}")
    report_keys("a correction to a term, or its undoing", watch.keys("kxuu" * 3))
    watch.keys("m")
    report_keys("a key in choosing a category", watch.keys([*names[1][:8], "Enter"]))
    watch.go("#/queue/")
    report_keys("an answer in the queue", watch.keys("yxn" * 5))
    watch.go("#/glossary/")
    report_keys("a key in the glossary's filter", watch.keys("/" + names[1][:8]))
    watch.go("#/map/")
    report_keys("a key on the map", watch.keys(["+", "ArrowLeft", "ArrowRight"] * 6 + ["n"] * 3))


def main() -> None:
    data = parser(__doc__).parse_args().data
    if not CHROMIUM:
        sys.exit("There is no chromium on the PATH.")
    with tempfile.TemporaryDirectory() as folder:
        model = Path(folder) / "wikipedia-concepts.sortal"
        sortal.learn(data / CONCEPTS, terms=list(gold_of(data, "fountain-lapata"))).save(model)
        with chromium() as browser, browser.new_page() as page:
            measure(model, model.with_suffix(".html"), page)


if __name__ == "__main__":
    main()
