import pytest

import sortal
from sortal.evidence.tags import Tag
from sortal.model.corpus import Corpus


def test_words_phrases_and_patterns_are_no_terms(notes, terms_in):
    texts = notes("the tmpfile", "the tmpdir", "the zoobar", "the skin graft", "the skin", "C++")
    stopped = {"tmpfile", "tmpdir", "zoobar", "skin graft", "kidney", "C++"}
    assert stopped <= set(terms_in(texts, top=30).index)
    found = terms_in(texts, top=30, stop=["TMP*", "/zo+bar/", "skin graft", "Kidney", "c++"])
    assert not stopped & set(found.index)
    assert found.loc["skin", "mentions"] >= 12


def test_a_stop_file_removes_features_and_holds_for_an_update(
    demo_folder, tmp_path, sortal_command
):
    def words_of(path):
        model = sortal.load(path)
        return set(model.feature_types["word"])

    lines = (demo_folder / "text").glob("*")
    texts = [path.read_text().replace(".", " zorb.") for path in sorted(lines)]
    for name, some in (("old", texts[1:]), ("new", texts[:1])):
        (tmp_path / f"{name}.txt").write_text("\n".join(some))
    (tmp_path / "stop.txt").write_bytes(b"\xef\xbb\xbfzor?\r\n\r\n# noise\r\n")
    model, common = tmp_path / "m.sortal", ("--jobs", 1)
    learn = ("learn", tmp_path / "old.txt", "--only", "categories", "--out", model, *common)
    assert sortal_command(*learn, "--stop", tmp_path / "stop.txt").status == 0
    assert (
        sortal_command("update", model, tmp_path / "new.txt", "--out", model, *common).status == 0
    )
    sample = sortal.load(model).part(Corpus).evidence.sample.sentences
    assert set(sample.tags[sample.has_lemma({"zorb"})]) == {Tag.OTHER}
    assert not any("zorb" in word for word in words_of(model))


@pytest.mark.parametrize(("line", "message"), [("/(/", "no regular"), (r"n\d+", "between slashes")])
def test_a_bad_pattern_is_refused_with_its_line(line, message):
    with pytest.raises(sortal.InputError, match=f"line 2: .*{message}"):
        sortal.find_terms(texts=["An owl."], stop=["rt", line])
