"""The size of a model's report, and how quickly it opens, searches and draws its map.

Give the model of wikipedia-concepts with the Fountain-Lapata terms, and one of 20,000 terms. It
takes about a minute for both, and needs Chromium.
"""

import argparse
import statistics
import sys
import tempfile
from pathlib import Path

from browser import CHROMIUM, chromium
from common import SORTAL, cost_of, report, timed
from playwright.sync_api import Page

import sortal
from sortal.model.categories import Terms

KEY_MILLISECONDS = 100  # a quick typist's time between keys
WORDS_TYPED = 30

# Runs in the page: the milliseconds from an action until the frame that shows it has been drawn.
UNTIL_DRAWN = """async (action) => {
  const start = performance.now();
  action();
  await new Promise((drawn) => requestAnimationFrame(() => setTimeout(drawn)));
  return performance.now() - start;
}"""
TYPE = f"""(text) => ({UNTIL_DRAWN})(() => {{
  const input = document.querySelector("input[type=search]");
  input.value = text;
  input.dispatchEvent(new Event("input"));
}})"""
PRESS = f"""(key) => ({UNTIL_DRAWN})(() =>
  document.querySelector("canvas").dispatchEvent(new KeyboardEvent("keydown", {{ key }})))"""


def measure(model: Path, path: Path, page: Page) -> None:
    names = sortal.load(model).part(Terms).names
    print(f"{model.name}: {len(names):,} terms")
    cost = cost_of([*SORTAL, "report", model, "--out", path])
    size, limit = path.stat().st_size / 1e6, 10 if len(names) < 1_000 else 30
    report("  writing", f"{cost.seconds:.1f} s, {cost.peak_gb:.2f} GB")
    report("  size", f"{size:.1f} MB", f"under {limit} MB", size < limit)
    report("  opening", f"{timed(lambda: page.goto(path.as_uri()))[1]:.2f} s")

    report("  entering the search box", f"{timed(lambda: page.keyboard.press('/'))[1]:.2f} s")
    keys, session = [], page.context.new_cdp_session(page)
    session.send("Performance.enable", {"timeDomain": "threadTicks"})
    for name in names[:: max(len(names) // WORDS_TYPED, 1)]:
        keys += [page.evaluate(TYPE, name[:end]) for end in range(1, len(name) + 1)]
        assert page.locator("#results a").count() > 0, name
    metrics = {m["name"]: m["value"] for m in session.send("Performance.getMetrics")["metrics"]}
    report("  the page's CPU time for a key", f"{1e3 * metrics['TaskDuration'] / len(keys):.0f} ms")
    slowest = max(keys)
    figure = f"median {statistics.median(keys):.0f} ms, slowest {slowest:.0f} ms of {len(keys)}"
    report("  a key in search", figure, f"under {KEY_MILLISECONDS} ms", slowest < KEY_MILLISECONDS)

    page.get_by_role("link", name="Map", exact=True).click()
    page.wait_for_timeout(500)
    frames = [page.evaluate(PRESS, key) for key in ["+", "ArrowLeft", "ArrowRight"] * 7]
    report("  a frame of the map", f"median {statistics.median(frames):.0f} ms")


def main() -> None:
    arguments = argparse.ArgumentParser(description=__doc__)
    arguments.add_argument("models", type=Path, nargs="+", help="models learnt from text")
    models = arguments.parse_args().models
    if not CHROMIUM:
        sys.exit("There is no chromium on the PATH.")
    with tempfile.TemporaryDirectory() as folder, chromium() as browser:
        for model in models:
            with browser.new_page() as page:
                measure(model, Path(folder) / f"{model.stem}.html", page)


if __name__ == "__main__":
    main()
