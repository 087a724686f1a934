import io
from itertools import combinations

import numpy as np
import pandas as pd
import pytest

import sortal
from sortal.comparison import resplits
from tests.pipeline.planted import FIRST, learn, terms_of, texts, update

SWAP = {"owl": "tools", "axe": "birds"}


@pytest.fixture(scope="module")
def before():
    return learn(texts(0))


@pytest.fixture(scope="module")
def after():
    return learn(texts(1, speaking_as=SWAP), seed=1)


@pytest.fixture
def files(before, after, tmp_path):
    before.save(tmp_path / "a.sortal")
    after.save(tmp_path / "b.sortal")
    return tmp_path / "a.sortal", tmp_path / "b.sortal"


def test_p_is_the_share_of_all_splits_that_differ_as_much(monkeypatch):
    monkeypatch.setattr(resplits, "_ENOUGH_RIVALS", 10**9)
    rng = np.random.default_rng(0)
    units, is_after = rng.normal(size=(9, 3)).astype(np.float32), np.arange(9) < 4
    units[is_after] += 0.7

    def discrepancy(side):
        signs = np.where(side, 1 / 4, -1 / 5)
        return (np.outer(signs, signs) * (units @ units.T) * (1 - np.eye(9))).sum()

    every = [discrepancy(np.isin(np.arange(9), rows)) for rows in combinations(range(9), 4)]
    test = resplits.Test([units], is_after, rng)
    test.run_to(20_000)
    assert test.p == pytest.approx(np.mean(every >= discrepancy(is_after)), abs=0.01)


def test_swapped_terms_are_flagged_with_their_words_and_sentences(before, after):
    found = sortal.compare(before, after)
    assert set(found.changed["term"]) == set(found.moved["term"]) == set(SWAP)
    assert set(found.categories["change"]) == {"matched"}
    owl = found.changed.set_index("term").loc["owl"]
    assert all(f" {word} " in texts(0, ["birds"])[0] for word in owl["lost"].split(", ")[:3])
    assert all(f" {word} " in texts(0, ["tools"])[0] for word in owl["gained"].split(", ")[:3])
    assert owl["sentence_before"] in " ".join(texts(0))
    assert owl["sentence_after"] in " ".join(texts(1, speaking_as=SWAP))


def test_nothing_is_flagged_by_another_seed_or_by_shared_sentences(before):
    same = sortal.compare(before, learn(texts(0), seed=5, max_mentions=10))
    assert same.terms["p"].isna().all()
    overlapping = sortal.compare(before, learn(texts(0)[10:] + texts(2), seed=5))
    assert overlapping.terms["p"].notna().all()
    assert overlapping.changed.empty


def test_one_documents_own_topic_is_not_a_change(before):
    """Its forty sentences would be flagged if they were dealt out one by one."""
    about_tools = texts(3, ["birds"], 40, speaking_as={"owl": "tools"})
    bursty = " ".join(s + "." for text in about_tools for s in text.split(".") if "owl" in s)
    assert sortal.compare(before, learn([*texts(2), bursty])).changed.empty


def test_an_update_is_compared_by_what_it_added(before):
    new = update(before, texts=texts(1, documents=8, speaking_as=SWAP))
    assert set(sortal.compare(before, new).changed["term"]) == set(SWAP)


def test_splits_merges_and_new_categories_are_named(before):
    joined = learn(texts(1, speaking_as=dict.fromkeys(terms_of("tools"), "birds")), categories=2)
    kinds = [*FIRST, "boats"]
    for pair, change, links in (
        ((before, joined), "merged", 2),
        ((joined, before), "split", 2),
        ((before, learn(texts(1, kinds), kinds)), "new", 1),
    ):
        assert (sortal.compare(*pair).categories["change"] == change).sum() == links


def test_the_command_gives_tables_a_figure_and_a_page(sortal_command, files, tmp_path):
    table = pd.read_csv(io.StringIO(sortal_command("compare", *files).out), sep="\t")
    assert set(table["term"][:2]) == set(table["term"][table["flagged"]]) == set(SWAP)
    assert sortal_command("compare", *files, "--table", "categories").out.count("matched") == 3
    for name in ("changes.svg", "changes.html"):
        assert sortal_command("compare", *files, "--out", tmp_path / name).status == 0
        assert "owl" in (tmp_path / name).read_text()


def test_a_terminal_gets_a_summary(sortal_command, files, monkeypatch):
    monkeypatch.setattr("sys.stdout.isatty", lambda: True)
    summary = sortal_command("compare", *files).out
    assert "2 of the 18" in summary
    assert "gained: " in summary


def test_models_that_cannot_be_compared_are_refused(before):
    with pytest.raises(sortal.InputError, match="no term in common"):
        sortal.compare(before, learn(texts(1, ["boats"]), ["boats"]))
    with pytest.raises(sortal.InputError, match="`fdr`"):
        sortal.compare(before, before, fdr=5)
