from urllib.parse import quote

import pandas as pd
import pytest
from playwright.sync_api import expect

import sortal
from sortal.model.categories import Categories, Terms
from sortal.outputs.report.findings import write_findings

# Follows one link of each kind on every page that it reaches, and returns what each page showed.
CRAWL = """async () => {
  const [seen, waiting] = [new Map(), ["#/"]];
  const kindOf = (address) => address.split("/").slice(0, 2).join() + address.split("/").length;
  while (waiting.length) {
    const address = waiting.pop();
    if (seen.has(kindOf(address))) continue;
    location.hash = address;
    await new Promise((drawn) => requestAnimationFrame(() => setTimeout(drawn, 30)));
    const main = document.querySelector("main");
    seen.set(kindOf(address), {
      view: address.split("/")[1],
      text: main.textContent,
      foreign: main.querySelectorAll("img, script").length,
      overflow: document.documentElement.scrollWidth - innerWidth,
    });
    waiting.push(...[...document.querySelectorAll("a")].map((link) => link.getAttribute("href")));
  }
  return [...seen.values()];
}"""
TEXT_VIEWS = {"", "map", "island", "term", "category"}
TYPE_VIEWS = {"graph", "type"}
PAIR_VIEWS = {"", "tree", "object", "predicate"}


def crawl(page):
    page.set_viewport_size({"width": 360, "height": 700})
    pages = page.evaluate(CRAWL)
    for shown in pages:
        assert (shown["foreign"], shown["overflow"]) == (0, 0), shown["view"]
        for fault in ("Not in this report", "undefined", "NaN", "[object"):
            assert fault not in shown["text"], shown["view"]
    return {shown["view"]: shown["text"] for shown in pages}


def section(page, title):
    return page.locator("section", has=page.get_by_role("heading", name=title))


def test_search_open_a_term_follow_a_link_and_go_back(visit, demo_page):
    page = visit(demo_page)
    page.keyboard.press("/")
    page.keyboard.type("SPARR")
    page.keyboard.press("Enter")
    expect(page.locator("h1")).to_have_text("sparrow")
    expect(page.locator("mark").first).to_contain_text("sparrow", ignore_case=True)
    expect(page.locator("figcaption").first).to_contain_text(".md")

    neighbour = section(page, "Nearest terms").get_by_role("link").first
    name = neighbour.text_content()
    neighbour.click()
    expect(page.locator("h1")).to_have_text(name)
    page.go_back()
    expect(page.locator("h1")).to_have_text("sparrow")
    page.go_back()
    expect(page.locator("h1")).to_contain_text("60 terms")


def test_arrow_keys_choose_among_the_results(visit, demo_page):
    page = visit(demo_page)
    page.get_by_role("combobox").fill("ripe")
    second = page.get_by_role("option").nth(1).get_attribute("href")
    page.keyboard.press("ArrowDown")
    page.keyboard.press("Enter")
    expect(page).to_have_url(demo_page.as_uri() + second)


def test_going_back_restores_the_scroll_and_the_folds(visit, demo_page):
    page = visit(demo_page, "tree")
    page.set_viewport_size({"width": 800, "height": 300})
    page.get_by_role("button", name="Unfold all").click()
    page.locator("summary").last.press("Enter")
    link = page.locator("summary").last.get_by_role("link").first
    link.scroll_into_view_if_needed()
    page.evaluate("new Promise(requestAnimationFrame)")
    scrolled = page.evaluate("scrollY")
    link.press("Enter")
    expect(page.locator(".above")).to_have_text("Predicate")
    page.go_back()
    expect(page.locator("details:not([open])")).to_have_count(1)
    assert page.evaluate("scrollY") == scrolled > 0


def test_the_page_lists_the_verdicts_that_the_model_gives(visit, demo_page, demo_model):
    page = visit(demo_page, "term/banana")
    for verdict in ("sensible", "nonsense"):
        listed = page.locator(f".sketch .{verdict} a").all_text_contents()
        answers = [demo_model.ask("banana", predicate) for predicate in listed]
        assert {(answer.verdict, answer.seen) for answer in answers} == {(verdict, 0)}


def test_a_click_on_the_map_opens_the_term_there(visit, demo_page):
    page = visit(demo_page, "map/owl")
    canvas = page.locator("canvas")
    for key in ("+", "ArrowLeft", "ArrowRight"):
        page.evaluate("new Promise(requestAnimationFrame)")
        canvas.press(key)
    canvas.hover()
    expect(page.locator(".tip h3")).to_have_text("owl")
    canvas.click()
    expect(page.locator("h1")).to_have_text("owl")


def test_pointing_at_a_category_traces_its_ribbons_alone(visit, demo_page):
    page = visit(demo_page, "graph")
    page.locator(".graph .left a").first.hover()
    traced = page.locator("path.traced").count()
    assert 0 < traced == page.locator(".right .traced").count() < page.locator("path").count()


def test_the_theme_follows_the_system_until_it_is_switched(visit, demo_page):
    page = visit(demo_page)
    page.emulate_media(color_scheme="dark")
    expect(page.locator("html")).to_have_css("color-scheme", "dark")
    page.get_by_role("button", name="light and dark").click()
    expect(page.locator("html")).to_have_css("color-scheme", "light")


@pytest.mark.parametrize("address", ["term/unicorn", "term/100%", "category/x", "constructor"])
def test_an_unknown_address_says_so(visit, demo_page, address):
    expect(visit(demo_page, address).locator("h1")).to_have_text("Not in this report")


def test_every_view_of_a_full_model_fits_a_phone(visit, demo_page):
    assert crawl(visit(demo_page)).keys() - {"taxonomy"} == TEXT_VIEWS | TYPE_VIEWS | PAIR_VIEWS


def test_a_model_of_categories_alone_has_no_other_view(visit, bayescat_model, tmp_path):
    bayescat_model.report(tmp_path / "page.html", sentences=False)
    assert crawl(visit(tmp_path / "page.html")).keys() - {"taxonomy"} == TEXT_VIEWS


def test_a_model_of_a_graph_shows_its_kinds_by_their_types(visit, graph_files, tmp_path):
    sortal.load(graph_files[1]).report(tmp_path / "page.html")
    views = crawl(visit(tmp_path / "page.html"))
    assert views.keys() == PAIR_VIEWS
    assert ": Person" in views[""]
    assert "Person" in views["tree"]
    assert "example.com" not in views["tree"]


def test_markup_stays_text_in_every_view(visit, marked_up_model, markup, tmp_path):
    path = tmp_path / "page.html"
    marked_up_model.report(path, title=markup)
    page = visit(path)
    assert page.title() == markup
    views = crawl(page)
    assert views.keys() == TEXT_VIEWS | TYPE_VIEWS | {"taxonomy"}
    assert all(markup in views[view] for view in views.keys() - {"map", "island"})

    page.get_by_role("combobox").fill("variant 7<")
    page.keyboard.press("Enter")
    expect(page.locator("h1")).to_have_text(marked_up_model.part(Terms).names[7])


def test_terms_show_their_second_choices_and_pins(visit, marked_up_model, tmp_path):
    marked_up_model.report(tmp_path / "page.html")
    name, categories = marked_up_model.part(Terms).names[0], marked_up_model.part(Categories)
    page = visit(tmp_path / "page.html", f"term/{quote(name, safe='')}")
    second = categories.labels[categories.second_choice[0]]
    expect(page.locator("aside")).to_contain_text(f"Second choice: {second}")
    section(page, "Narrower terms").get_by_text(marked_up_model.part(Terms).names[1]).click()
    expect(page.locator("aside")).to_contain_text("Pinned")


def test_findings_are_filtered_and_sorted(visit, markup, tmp_path):
    frame = pd.DataFrame({"name": [markup, "b", "c"], "size": [10, 9, None]})
    frame["verdict"] = ["nonsense", "sensible", "sensible"]
    write_findings(frame, tmp_path / "page.html", "Findings", ["A note."])
    page = visit(tmp_path / "page.html")
    names = page.locator("td[data-column=name]")
    page.get_by_role("button", name="size").click()
    expect(names).to_have_text(["c", "b", markup])
    page.get_by_role("button", name="sensible").click()
    expect(names).to_have_text(["c", "b"])
    page.get_by_role("searchbox").fill("9")
    expect(names).to_have_text(["b"])


def test_an_audit_is_a_page_with_the_suspect_in_bold(visit, sortal_command, graph_files, tmp_path):
    triples, model = graph_files
    wrong, path = tmp_path / "new.nt", tmp_path / "audit.html"
    row = "<http://example.com/person1> <http://example.com/bornIn> <http://example.com/book2> .\n"
    wrong.write_text(triples.read_text() + row)
    assert sortal_command("audit", model, wrong, "--out", path).status == 0
    first = visit(path).locator("tbody tr").first
    expect(first.locator(".statement > *")).to_have_text(["person1", "bornIn", "book2"])
    expect(first.locator("b")).to_have_text("book2")
    assert str(tmp_path) not in path.read_text()
