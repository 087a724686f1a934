"""Files as people save and type them give what clean ones do, through the commands."""

import pandas as pd
import pytest

import sortal
from sortal.evaluation.study import OPTIONS

BIRDS, TOOLS = ["crow", "owl", "robin"], ["chisel", "hammer", "saw"]


def write_book(path, **sheets):
    with pd.ExcelWriter(path) as book:
        for name, columns in sheets.items():
            pd.DataFrame(columns).to_excel(book, sheet_name=name, index=False)
    return path


@pytest.fixture
def terms_learnt(sortal_command, tmp_path):
    def learn(corpus, terms, sheet):
        out = tmp_path / "model.sortal"
        quick = ["--only", "categories", "--method", "strudel", "--categories", 2, "--jobs", 1]
        quick += ["--out", out]
        run = sortal_command("learn", corpus, "--terms", terms, "--sheet", sheet, *quick)
        assert run.status == 0, run.err
        return sorted(sortal.load(out).categories["term"])

    return learn


def test_the_sheet_option_chooses_a_term_lists_sheet(terms_learnt, demo_folder, tmp_path):
    book = write_book(tmp_path / "terms.xlsx", Birds={"term": BIRDS}, Tools={"term": TOOLS})
    assert terms_learnt(demo_folder / "text", book, "Tools") == TOOLS


@pytest.mark.parametrize("corpus", ["", "notes.xlsx"])
def test_a_corpus_with_a_workbook_keeps_the_option(terms_learnt, demo_folder, tmp_path, corpus):
    texts = [path.read_text("utf-8") for path in (demo_folder / "text").iterdir()]
    write_book(tmp_path / "notes.xlsx", Old={"text": ["Nothing yet."]}, New={"text": texts})
    book = write_book(tmp_path / "terms.xlsx", Birds={"term": BIRDS})
    assert terms_learnt(tmp_path / corpus, book, "New") == BIRDS


@pytest.mark.parametrize("typed", ["Bird", "bird.", "\uff42\uff49\uff52\uff44"])
def test_a_gold_category_is_one_however_it_is_typed(demo_model, typed):
    clean = pd.DataFrame({"term": BIRDS + TOOLS, "category": ["bird"] * 3 + ["tool"] * 3})
    gold = clean.assign(category=[typed, *clean["category"][1:]])
    assert sortal.evaluate(demo_model, gold=gold) == sortal.evaluate(demo_model, gold=clean)


def test_a_pinned_label_is_one_with_or_without_a_full_stop(demo_model):
    model = sortal.update(demo_model, pins={"owl": "pets.", "hammer": "pets"}, jobs=1)
    assert model.categories.set_index("term")["category"][["owl", "hammer"]].nunique() == 1


@pytest.mark.parametrize("mark", ["NaN", "n/a"])
def test_a_mark_for_no_rating_is_a_blank(demo_model, mark):
    ratings = pd.DataFrame({"term": BIRDS + TOOLS, "rating": [mark, *"15243"]})
    expected = sortal.evaluate(demo_model, ratings=ratings[1:])
    assert sortal.evaluate(demo_model, ratings=ratings) == expected


@pytest.mark.parametrize("heading", ["Q0A1F_00{}", "q0a1f 00{}: which does not belong?"])
def test_a_survey_and_its_key_may_have_been_saved_again(heading):
    key = pd.DataFrame({"item": ["q0a1f_001", "q0a1f_002"], "task": ["word", "Word"]})
    key = key.assign(model="m", answer="1.0", **dict(zip(OPTIONS, "abcdef", strict=True)))
    survey = pd.DataFrame({heading.format(1): ["a", "A."], heading.format(2): ["a", "b"]})
    assert sortal.score_study(survey, key)["precision"].tolist() == [0.75]
