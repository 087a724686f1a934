"""Letter case, symbols, scripts and parses, through the commands. The inputs are model-written."""

from pathlib import Path

import pandas as pd
import pytest

import sortal
from sortal.model.corpus import Corpus
from sortal.text import spool
from tests.text.helpers import cells

CASES = Path(__file__).parent / "cases"
QUICK = ("--only", "categories", "--method", "bcf", "--sweeps", 2, "--chains", 1)


def case(name):
    return (CASES / name).read_text("utf-8")


def mentions(model):
    evidence = model.part(Corpus).evidence
    return dict(zip(evidence.sample.terms, evidence.mention_counts.tolist(), strict=True))


def pairs(model):
    return cells(model.part(Corpus).evidence.pairs)


@pytest.fixture
def run(sortal_command, tmp_path):
    def run(text, terms, *options, name="text.txt"):
        (tmp_path / name).write_text(text, "utf-8")
        (tmp_path / "terms.txt").write_text("\n".join(terms), "utf-8")
        given = ("--terms", tmp_path / "terms.txt", "--out", tmp_path / "m.sortal", "--jobs", 1)
        return sortal_command("learn", tmp_path / name, *given, *QUICK, *options)

    return run


@pytest.fixture
def learn(run, tmp_path):
    def learn(*arguments, **keywords):
        done = run(*arguments, **keywords)
        assert done.status == 0, done.err
        return sortal.load(tmp_path / "m.sortal")

    return learn


@pytest.fixture(scope="module")
def demo(demo_folder):
    text = "\n\n".join(path.read_text("utf-8") for path in sorted(demo_folder.glob("text/*")))
    return text, (demo_folder / "terms.txt").read_text("utf-8").splitlines()


def test_a_capitalised_list_keeps_its_acronyms(learn):
    found = mentions(learn(case("acronyms.txt"), case("capitalised-terms.txt").split()))
    assert [found[term] for term in ("DNA", "NASA", "AIDS", "Apple", "Chair")] == [3, 2, 2, 1, 1]


@pytest.mark.parametrize("typed", [str.capitalize, str.upper])
def test_how_a_list_is_typed_changes_no_count(learn, demo, demo_model, typed):
    text, terms = demo
    expected = {typed(term): count for term, count in mentions(demo_model).items()}
    assert mentions(learn(text, [*map(typed, terms), "mRNA"])) == expected | {"mRNA": 0}


@pytest.mark.parametrize(("written", "share"), [(str.upper, 0.5), (str.upper, 1), (str.title, 1)])
def test_text_in_capitals_reads_as_ordinary_text(learn, demo, demo_model, written, share):
    text, terms = demo
    cut = text.rindex("\n", 0, int(share * len(text)))
    total = sum(mentions(learn(written(text[:cut]) + text[cut:], terms)).values())
    assert total == pytest.approx(sum(mentions(demo_model).values()), rel=0.01)


def test_acronyms_defined_names_and_symbols_are_counted(learn, demo, demo_model):
    expected = {"WHO": 2, "US": 2, "IT": 2, "pod": 7, "C": 1, ".NET": 2, "E. coli": 2}
    added = [*map(case, ("who-us-it.txt", "defined-names.txt", "symbols.txt"))]
    added.append("She works at Apple now. He left Apple in May.")
    found = mentions(learn("\n\n".join([demo[0], *added]), [*demo[1], *expected]))
    assert found == mentions(demo_model) | expected


def test_terms_with_symbols_are_discovered_whole(sortal_command, demo, tmp_path):
    terms = ["C++", "Node.js", "TCP/IP", ".NET", "solar_system", "WHO"]
    frames = [
        *("We chose {} for the barn.", "Many farmers rely on {} now.", "She studied {} at school."),
        *("Nobody understands {} well.", "A book about {} lay there.", "Without {} work is slow."),
        *("They replaced {} with a tool.", "He praised {} again.", "{} is popular here."),
    ]
    added = [frame.format(term) for term in terms for frame in frames]
    (tmp_path / "text.txt").write_text("\n\n".join([demo[0], *added]), "utf-8")
    done = sortal_command("terms", tmp_path / "text.txt", "--out", tmp_path / "t.csv", "--jobs", 1)
    assert done.status == 0, done.err
    found = set(pd.read_csv(tmp_path / "t.csv")["term"])
    assert found >= set(terms)
    assert not found & {"C", "Node", "TCP", "NET"}


def test_turkish_has_two_letters_i_and_suffixes_after_an_apostrophe(learn):
    terms = ["incir", "ıspanak", "Ankara", "elma"]
    model = learn(case("turkish.txt"), terms, "--language", "tr")
    assert mentions(model) == dict.fromkeys(terms, 10)


def test_segmented_chinese_is_learnt_and_unsegmented_is_refused(learn, run):
    text, terms = case("chinese.txt"), ["苹果", "香蕉", "汽车", "火车"]
    model = learn(text, terms, "--language", "zh")
    assert mentions(model) == {term: text.count(term) for term in terms}
    assert model.guess("甜")["term"][0] in terms[:2]
    refused = run(text.replace(" ", ""), terms, "--language", "zh")
    assert refused.status == 2
    assert "--tagger spacy" in refused.err
    assert "--language zh" in run(text, terms).err


def test_many_uses_that_were_passed_over_are_reported(run):
    places = ["barn", "field", "garden", "orchard", "valley", "wood"]
    text = " ".join(
        f"She works for Apple in the {at}. They saw an owl in the {at}." for at in places
    )
    said = run(f"{text} An apple fell. A saw broke.", ["apple", "owl", "saw"]).err
    assert "another word: apple (6 of 7)" in " ".join(said.split())
    assert "not nouns there: saw (6 of 7)" in " ".join(said.split())


def test_case_is_decided_from_all_the_text_however_it_is_cut(monkeypatch):
    texts = [case("defined-names.txt"), "Pods talk to nodes.", "We stop Pod logs on a node."]
    options = {"terms": ["pod", "node"], "only": "categories", "method": "bcf", "sweeps": 2}
    monkeypatch.setattr(spool, "SHARD_CHARACTERS", 1)
    at_once = sortal.learn(texts=texts, jobs=1, **options)
    first = sortal.learn(texts=texts[:2], jobs=1, **options)
    assert mentions(at_once)["pod"] == 9
    assert mentions(sortal.update(first, texts=texts[2:], jobs=1))["pod"] == 9


def conllu(*sentences):
    """From words written as form/lemma/class/head/relation."""
    row = "{}\t{}\t{}\t{}\t_\t_\t{}\t{}\t_\t_\n"
    return "\n".join(
        "".join(row.format(n, *word.split("/")) for n, word in enumerate(sentence.split(), 1))
        for sentence in sentences
    )


def test_subtypes_conjuncts_and_participles_give_pairs_and_denials_do_not(learn):
    model = learn(case("subtypes.conllu"), ["alma", "pear", "dog"], name="text.conllu")
    assert pairs(model) == {
        *("alma amod:piros", "alma nsubj:esik", "omena amod:kypsä", "pear amod:ripe"),
        *("plum amod:ripe", "dog nsubj:bark", "dog nsubj:run"),
    }


def test_spacys_labels_give_the_same_pairs_as_uds(learn):
    text = conllu(
        "pears/pear/NOUN/2/nsubj are/be/AUX/0/ROOT ripe/ripe/ADJ/2/acomp sweet/sweet/ADJ/3/conj",
        "figs/fig/NOUN/2/nsubj are/be/AUX/0/ROOT not/not/PART/2/neg blue/blue/ADJ/2/acomp",
        "figs/fig/NOUN/2/nsubjpass picked/pick/VERB/0/ROOT eaten/eat/VERB/2/conj",
        "owls/owl/NOUN/2/nsubj fly/fly/VERB/0/ROOT dogs/dog/NOUN/4/nsubj bark/bark/VERB/2/conj",
        "peel/peel/VERB/0/ROOT pears/pear/NOUN/1/dobj plums/plum/NOUN/2/conj figs/fig/NOUN/3/conj",
    )
    assert pairs(learn(text, ["pear", "fig", "owl"], name="text.conllu")) == {
        *("pear amod:ripe", "pear amod:sweet", "fig obj:pick", "fig obj:eat", "owl nsubj:fly"),
        *("dog nsubj:bark", "pear obj:peel", "plum obj:peel", "fig obj:peel"),
    }


def test_missing_lemmas_are_supplied(learn):
    text = case("no-lemmas.conllu") + conllu("Mice/_/NOUN/2/nsubj ran/_/VERB/0/root")
    model = learn(text, ["pear", "mouse"], name="text.conllu")
    assert pairs(model) == {"pear nsubj:fall", "mouse nsubj:run"}


def test_korean_lemmas_lose_their_particles(learn):
    text = conllu(
        "개가/개+가/NOUN/3/nsubj 사과를/사과+를/NOUN/3/obj 먹었다/먹+었+다/VERB/0/root",
        "빨간/빨갛+ㄴ/ADJ/2/acl 배는/배+는/NOUN/0/root",
    )
    model = learn(text, ["사과", "배"], "--language", "ko", name="text.conllu")
    assert pairs(model) == {"개 nsubj:먹", "사과 obj:먹", "배 amod:빨갛"}


@pytest.mark.parametrize("name", ["text.conllup", "text.txt"])
def test_conllu_plus_has_the_columns_that_it_declares(learn, name):
    fewer = "# global.columns = FORM UPOS DEPREL HEAD\nDogs\tNOUN\tnsubj\t2\nbark\tVERB\troot\t0\n"
    model = learn(case("plus.conllup") + fewer, ["owl", "dog"], name=name)
    assert pairs(model) == {"owl nsubj:hunt", "dog nsubj:bark"}
