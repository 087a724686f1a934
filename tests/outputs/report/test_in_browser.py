from urllib.parse import quote

import numpy as np
import pandas as pd
import pytest
from playwright.sync_api import expect

import sortal
from sortal.model.categories import Categories, Terms
from sortal.model.predicability import Predicability
from sortal.outputs.report import findings, pair_data
from tests.pipeline import planted

# Follows one link of each kind on every page that it reaches, and returns what each page showed.
CRAWL = """async () => {
  const [seen, waiting] = [new Map(), ["#/"]];
  const kindOf = (address) => address.split("/")[1].split("?")[0] + /\\/.*\\/./.test(address);
  while (waiting.length) {
    const address = waiting.pop();
    if (seen.has(kindOf(address))) continue;
    location.hash = address;
    await new Promise((drawn) => requestAnimationFrame(() => setTimeout(drawn, 30)));
    const main = document.querySelector("main");
    const checked = await window.axe?.run({ resultTypes: ["violations"], preload: false });
    seen.set(kindOf(address), {
      view: address.split("/")[1].split("?")[0],
      text: main.textContent,
      foreign: main.querySelectorAll("img, script").length,
      overflow: document.documentElement.scrollWidth - innerWidth,
      barriers: (checked?.violations ?? [])
        .filter(({ impact }) => ["serious", "critical"].includes(impact))
        .map(({ id, nodes }) => `${id}: ${nodes[0].html}`),
    });
    waiting.push(...[...document.querySelectorAll("a")].map((link) => link.getAttribute("href")));
  }
  return [...seen.values()];
}"""
REVIEW_VIEWS = {"", "queue", "corrections"}
TEXT_VIEWS = REVIEW_VIEWS | {"map", "island", "term", "category", "glossary", "taxonomy"}
TYPE_VIEWS = {"graph", "type"}
PAIR_VIEWS = REVIEW_VIEWS | {"tree", "object", "predicate", "kind", "ask"}


def crawl(page, axe=None):
    page.set_viewport_size({"width": 360, "height": 700})
    if axe:
        page.evaluate(axe)
    pages = page.evaluate(CRAWL)
    for shown in pages:
        assert (shown["foreign"], shown["overflow"], shown["barriers"]) == (0, 0, []), shown["view"]
        for fault in ("Not in this report", "undefined", "NaN", "[object", "amod:", "^-1"):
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
    expect(page.locator("figcaption").last).to_contain_text(".md")

    neighbour = section(page, "Nearest terms").get_by_role("link").first
    name = neighbour.text_content()
    neighbour.click()
    expect(page.locator("h1")).to_have_text(name)
    page.go_back()
    expect(page.locator("h1")).to_have_text("sparrow")
    page.go_back()
    expect(page.locator("h1")).to_contain_text("60 terms")


@pytest.mark.parametrize(
    ("typed", "found"),
    [
        ("sparow", "sparrow"),
        ("hmamer", "hammer"),
        ("cherries", "cherry"),
        ("screw driver", "screwdriver"),
        ("eaten be", "can be eaten"),
    ],
)
def test_the_search_forgives(visit, demo_page, typed, found):
    page = visit(demo_page)
    page.get_by_role("combobox", name="Search").fill(typed)
    expect(page.get_by_role("option").first.locator("span").first).to_have_text(found)


def test_the_search_counts_its_results_and_lists_them_all(visit, demo_page):
    page = visit(demo_page)
    page.get_by_role("combobox", name="Search").fill("ca")
    count = int(page.locator(".results > .note").text_content().split()[0].replace(",", ""))
    page.keyboard.press("ArrowUp")
    page.keyboard.press("Enter")
    expect(page.locator("h1")).to_have_text(f"{count:,} results for “ca”")
    assert sum(int(n.replace(",", "")) for n in page.locator(".count").all_text_contents()) == count
    assert page.locator("h2").first.text_content().startswith("Terms")


def test_back_and_a_reload_restore_the_place_the_folds_and_the_open_lists(visit, demo_page):
    page = visit(demo_page, "tree")
    page.set_viewport_size({"width": 800, "height": 300})
    page.get_by_role("button", name="Unfold all").click()
    page.locator("button.more").first.click()
    page.locator(".fold").last.press("Enter")
    link = page.locator(".head").last.get_by_role("link").first
    link.scroll_into_view_if_needed()
    page.evaluate("new Promise(requestAnimationFrame)")
    scrolled, links = page.evaluate("scrollY"), page.locator("main a:visible").count()
    link.press("Enter")
    expect(page.locator(".above")).to_have_text("Predicate")
    for come_back in (page.go_back, page.reload):
        come_back()
        expect(page.locator("main a:visible")).to_have_count(links)
        assert page.evaluate("scrollY") == scrolled > 0


def test_a_list_that_is_cut_says_so_and_prints_and_downloads_whole(visit, demo_page):
    page = visit(demo_page, "term/apple")
    seen = page.locator(".sketch .card").first
    count = int(seen.locator(".count").text_content())
    expect(seen.locator(".more")).to_have_text(f"{count - 8} more")
    assert len(pd.read_csv(page.download(seen.locator(".download")))) == count
    page.evaluate("dispatchEvent(new Event('beforeprint'))")
    expect(seen.locator("li")).to_have_count(count)


def test_what_a_reviewer_types_is_no_formula_in_a_download(visit, demo_page):
    page = visit(demo_page, "term/owl")
    page.keyboard.press("d")
    page.keyboard.type('=SUM(1,"2")\n')
    page.get_by_role("link", name="Glossary").click()
    table = pd.read_csv(page.download(page.locator(".controls .download"))).set_index("term")
    assert (len(table), table.loc["owl", "definition"]) == (60, """'=SUM(1,"2")""")


# Asks about each pair, and gives the verdicts that the page shows.
ASK = """(pairs) => pairs.map(([object, predicate]) => {
  history.replaceState("", "", `#/ask/?${new URLSearchParams({ object, predicate })}`);
  dispatchEvent(new Event("hashchange"));
  return document.querySelector(".answer .verdict").textContent;
})"""


@pytest.mark.parametrize("structure", ["flat", "tree"])
def test_any_pair_gets_the_verdict_that_ask_gives(
    visit, structure, demo_model, tmp_path, monkeypatch
):
    monkeypatch.setattr(pair_data, "MOST_PAGES_BESIDE_TERMS", 100)  # the rest count all the same
    model, objects = demo_model, demo_model.categories["term"]
    if structure == "tree":
        rows = [(f"o{n}", f"p{k}") for n in range(24) for k in range(18) if (n + k) % 5]
        rows = [(o, p) for o, p in rows if int(o[1:]) % (2 + int(p[1:]) % 2) == int(p[1:]) % 4 // 2]
        table = pd.DataFrame(rows, columns=["object", "predicate"])
        model, objects = sortal.learn_pairs(table, structure="tree", jobs=1), table["object"]
    counts = model.part(Predicability).counts
    common = np.argsort(-np.bincount(counts.seen.values), kind="stable")[:200:4]
    pairs = pd.merge(
        objects.drop_duplicates().rename("object"),
        pd.Series(counts.predicates, name="predicate")[common],
        how="cross",
    ).sample(frac=1, random_state=0)[:200]
    model.report(tmp_path / "page.html", sentences=False)
    expected = model.ask_pairs(pairs)["verdict"].tolist()
    assert visit(tmp_path / "page.html").evaluate(ASK, pairs.to_numpy().tolist()) == expected
    assert {"sensible", "nonsense"} <= set(expected)


def test_a_saved_file_is_opened_with_its_conflicts_and_a_bad_one_changes_nothing(
    visit, demo_page, tmp_path
):
    page = visit(demo_page, "term/owl")
    page.keyboard.press("x")
    saved = page.download("s").read_text()
    page.keyboard.press("Escape")
    page.keyboard.type("uk")
    page.get_by_role("link", name="Corrections", exact=True).click()
    theirs = saved.replace("\nend", "\ndefinition,goat,,,Theirs\nend")
    for text, said in [
        (theirs[: theirs.index("end")], "cut short"),
        (theirs.replace("definition", "defnition"), "damaged in row 3"),
        (theirs[: theirs.index("end")] + "end,pod | node,,,k.sortal", "another model, k.sortal"),
        ("term,label\nowl,bird", "not a saved review"),
        (theirs, "Added 1 correction. Choose a side in 1 conflict"),
    ]:
        expect(page.locator(".count")).to_have_text("1")
        (tmp_path / "r.csv").write_text(text)
        page.locator("input[type=file]").set_input_files(tmp_path / "r.csv")
        expect(page.locator("dialog")).to_contain_text(said)
        if "conflict" not in said:
            page.keyboard.press("Escape")
    page.get_by_label("In the file: owl is excluded").check()
    expect(page.locator(".entries")).to_contain_text("owl is excluded")


def test_one_key_answers_a_question_of_the_queue(visit, marked_up_model, tmp_path):
    marked_up_model.report(tmp_path / "page.html")
    page = visit(tmp_path / "page.html", "queue")
    question = page.locator(".question > h2").text_content()
    assert marked_up_model.part(Terms).names[0] in question
    page.keyboard.press("c")
    expect(page.locator("main")).not_to_contain_text(question)
    page.keyboard.press("u")
    expect(page.locator(".question > h2")).to_have_text(question)


def test_a_click_on_the_map_opens_the_term_there(visit, demo_page):
    page = visit(demo_page, "map/owl")
    canvas = page.locator("canvas")
    for key in ("+", "ArrowLeft", "ArrowRight"):
        page.evaluate("new Promise(requestAnimationFrame)")
        canvas.press(key)
    canvas.hover()
    expect(page.locator(".tip b")).to_have_text("owl")
    canvas.click()
    expect(page.locator("h1")).to_have_text("owl")


def test_the_map_is_searched_and_walked_by_keyboard_and_outlives_a_reload(visit, demo_page):
    page = visit(demo_page, "map")
    page.keyboard.type("/owl\n")
    expect(page.locator(".map > .note")).to_contain_text("owl is in")
    page.keyboard.type("+++")
    page.evaluate("new Promise((drawn) => requestAnimationFrame(() => setTimeout(drawn)))")
    picture = page.evaluate("document.querySelector('canvas').toDataURL()")
    page.reload()
    page.wait_for_function(
        "(same) => document.querySelector('canvas')?.toDataURL() === same", arg=picture
    )
    page.keyboard.type("n\n")
    expect(page.locator(".above")).to_be_visible()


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
    page.reload()
    page.locator("h1").wait_for()
    expect(page.locator("html")).to_have_css("color-scheme", "light")


@pytest.mark.parametrize("address", ["term/unicorn", "term/100%", "category/x", "constructor"])
def test_an_unknown_address_says_so(visit, demo_page, address):
    expect(visit(demo_page, address).locator("h1")).to_have_text("Not in this report")


def test_every_view_of_a_full_model_fits_a_phone_and_has_no_barrier(visit, demo_page, axe):
    views = crawl(visit(demo_page), axe)
    assert views.keys() == TEXT_VIEWS | TYPE_VIEWS | PAIR_VIEWS | {"mentions"}


def test_a_model_of_categories_alone_has_no_other_view(visit, bayescat_model, tmp_path):
    bayescat_model.report(tmp_path / "page.html", sentences=False)
    assert crawl(visit(tmp_path / "page.html")).keys() == TEXT_VIEWS


def test_a_model_of_a_graph_shows_its_kinds_by_their_types(visit, graph_files, tmp_path):
    sortal.load(graph_files[1]).report(tmp_path / "page.html")
    views = crawl(visit(tmp_path / "page.html"))
    assert views.keys() == PAIR_VIEWS | {"schema"}
    assert "bornIn" in views["schema"]
    assert "Person" in views[""]
    assert "Person" in views["tree"]
    assert "example.com" not in views["tree"]


def test_markup_stays_text_in_every_view(visit, marked_up_model, markup, tmp_path):
    path = tmp_path / "page.html"
    marked_up_model.report(path, title=markup)
    page = visit(path)
    assert page.title() == markup
    views = crawl(page)
    assert views.keys() == TEXT_VIEWS | TYPE_VIEWS
    assert all(markup in views[view] for view in views.keys() - {"map", "island", "corrections"})

    page.get_by_role("combobox", name="Search").fill("variant 7<")
    page.keyboard.press("Enter")
    expect(page.locator("h1")).to_have_text(marked_up_model.part(Terms).names[7])


def test_terms_show_their_second_choices_and_pins(visit, marked_up_model, tmp_path):
    marked_up_model.report(tmp_path / "page.html")
    name, categories = marked_up_model.part(Terms).names[0], marked_up_model.part(Categories)
    page = visit(tmp_path / "page.html", f"term/{quote(name, safe='')}")
    second = categories.labels[categories.second_choice[0]]
    expect(page.locator(".aside")).to_contain_text(f"Second choice: {second}")
    section(page, "Narrower terms").last.get_by_text(marked_up_model.part(Terms).names[1]).click()
    expect(page.locator(".aside")).to_contain_text("Pinned")


def test_an_audit_is_filtered_with_true_counts_that_the_address_keeps(
    visit, sortal_command, graph_files, faulty_triples, tmp_path, monkeypatch, axe
):
    monkeypatch.setattr(findings, "MOST_ROWS", 20)
    path, whole = tmp_path / "audit.html", sortal.load(graph_files[1]).audit(faulty_triples)
    assert sortal_command("audit", graph_files[1], faulty_triples, "--out", path).status == 0
    assert str(faulty_triples.parent) not in path.read_text()
    page = visit(path)
    page.get_by_label("Filter by relation").select_option("http://example.com/bornIn")
    page.reload()
    counts = whole[whole["relation"].str.endswith("bornIn")]["verdict"].value_counts()
    options = [f"{verdict} ({count})" for verdict, count in counts.items()]
    expect(page.locator("select[name=verdict] option")).to_have_text(["Any verdict", *options])
    page.get_by_label("Filter by verdict").select_option("nonsense")
    page.get_by_role("searchbox").fill("book2")
    expect(page.locator(".statement > *")).to_have_text(["Person 1", "bornIn", "book2"])
    expect(page.locator(".statement b")).to_have_text("book2")
    assert crawl(page, axe).keys() == REVIEW_VIEWS | {"patterns"}


def test_the_changes_page_says_what_was_compared_and_which_model_has_a_term(visit, tmp_path, axe):
    fewer = [term for term in planted.terms_of(*planted.FIRST) if term != "plum"]
    later = planted.texts(1, speaking_as={"owl": "tools"})
    models = planted.learn(planted.texts(0)), planted.learn(later, terms=fewer)
    sortal.compare(*models).report(tmp_path / "page.html")
    page = visit(tmp_path / "page.html")
    expect(page.locator(".heading")).to_contain_text(
        "The second model was learnt from 20 documents"
    )
    expect(page.locator(".change").first).to_contain_text("would be chance")
    page.get_by_role("searchbox").fill("plum")
    expect(page.locator(".change")).to_contain_text("Only the first model has this term")
    assert not any("_before" in text for text in crawl(page, axe).values())
