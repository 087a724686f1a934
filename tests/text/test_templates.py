import pytest

import sortal
from sortal.model.corpus import Corpus, Reading
from sortal.text import spool

NOTICE = "Subscribers may download our illustrated brochure about the {} from the reception desk."


@pytest.fixture
def terms(demo_folder):
    return (demo_folder / "terms.txt").read_text().split()


@pytest.fixture
def texts(demo_folder):
    return [path.read_text() for path in sorted((demo_folder / "text").iterdir())]


def learn(texts, terms):
    return sortal.learn(texts=texts, terms=terms, only="categories", jobs=1)


def test_templates_leave_the_model_as_it_was_without_them(texts, terms, tmp_path, sortal_command):
    frames = (
        NOTICE,
        "How is the {} insured?",
        "{} owners must always carry their permit with them.",
    )
    clean = learn(texts, terms)
    noisy = learn(texts + [frame.format(term) for term in terms for frame in frames], terms)
    assert (noisy.categories["frequency"] > clean.categories["frequency"]).all()
    tables = [model.categories.drop(columns=["frequency", "stamp"]) for model in (noisy, clean)]
    assert tables[0].equals(tables[1])
    assert (clean.part(Reading).templates, noisy.part(Reading).templates) == (0, 3 * len(terms))
    assert len(noisy.part(Corpus).seen) == len(clean.part(Corpus).seen) + 3 * len(terms)

    noisy.save(tmp_path / "m.sortal")
    shown = " ".join(sortal_command("show", tmp_path / "m.sortal").out.split())
    assert f"dropped {3 * len(terms)} template sentences" in shown
    assert f"{len(terms)} like: Subscribers may download" in shown


def test_a_template_is_found_across_shards(texts, terms, monkeypatch):
    noisy = [f"{text}\n\n{NOTICE.format(term)}" for text, term in zip(texts, terms, strict=False)]
    whole = learn(noisy, terms).part(Reading)
    monkeypatch.setattr(spool, "SHARD_CHARACTERS", 10_000)
    sharded = learn(noisy[::-1], terms).part(Reading)
    assert whole.templates == sharded.templates == len(texts)
    assert whole.template_examples == sharded.template_examples


def test_a_corpus_of_nothing_but_frames_is_kept(terms):
    frames = (NOTICE, "Every morning the old keeper looks for the {} behind the green shed.")
    model = learn([frame.format(term) for term in terms for frame in frames], terms)
    assert model.part(Reading).templates == 0
    assert (model.categories["mentions"] > 0).all()
