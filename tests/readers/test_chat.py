"""CHAT transcripts. All of them here are model-written."""

from zipfile import ZipFile

import pytest

import sortal
from sortal.readers.documents.corpus import read_documents
from sortal.readers.options import ReadOptions

HEAD = """@UTF8
@Begin
@Languages:\teng
@Participants:\tCHI Ivy Target_Child, MOT Mother, FAT Father
@ID:\teng|Garden|CHI|2;02.15|female|||Target_Child|||
@ID:\teng|Garden|MOT|||||Mother|||
@ID:\teng|Garden|FAT|||||Father|||
"""
TALK = (
    HEAD
    + """*CHI:\tmore pear .
%mor:\tqn|more n|pear .
*MOT:\txxx &-um <the pear> [//] the pear's ri:pe . [+ R]
%mor:\tdet:art|the n|pear~cop|be&3S adj|ripe .
%act:\tholds up a pear
*MOT:\txxx .
*FAT:\tgeese don't eat
\tice+cream !
%mor:\tn|goose&PL mod|do~neg|not v|eat n|+n|ice+n|cream !
@Comment:\ta pear falls
*MOT:\tthe pear's ripe .
%mor:\tdet:art|the n|pear~cop|be&3S adj|ripe .
@End
"""
)


def texts(path, **options):
    return [document.text for document in read_documents(path, ReadOptions(**options))]


@pytest.mark.parametrize("name", ["ivy.cha", "ivy.txt"])
def test_only_what_others_say_is_read(file, name):
    path = file(name, b"\xef\xbb\xbf" + TALK.replace("\n", "\r\n").encode())
    assert texts(path) == ["the pear's ripe.\nthe pear's ripe.", "geese don't eat ice_cream!"]
    assert next(read_documents(path)).fields == {
        "age_months": 26.5,
        "child": "Ivy",
        "speaker": "MOT",
        "role": "Mother",
        "corpus": "Garden",
    }


@pytest.mark.parametrize(
    ("speech", "tier", "words"),
    [
        ("geese don't", "n|goose&PL mod|do~neg|not", "goose/NOUN do/AUX not/PART"),
        ("it's fallen", "pron|it-Prs~aux|have-Fin verb|fall-Part", "it/PRON have/AUX fall/VERB"),
        ("to Ivy", "part|to propn|Ivy", "to/PART Ivy/PROPN"),
        ("fallen teachers", "part|fall&PASTP n|teach&dv-AGT-PL", "fall/VERB /NOUN"),
        ("owl's", "adj|owl&dn-POSS", "owl/NOUN /PART"),
        ("l'eau", "det|le$n|eau&f=water", "le/DET eau/NOUN"),
    ],
)
def test_tags_and_lemmas_come_from_the_mor_tier(file, speech, tier, words):
    (document,) = read_documents(file("a.cha", f"{HEAD}*MOT:\t{speech} .\n%mor:\t{tier} .\n"))
    assert " ".join(f"{token.lemma}/{token.upos}" for token in document.parsed[0][:-1]) == words


def test_speech_whose_tags_do_not_line_up_is_kept(file):
    (document,) = read_documents(file("a.cha", f"{HEAD}*MOT:\ta ripe pear .\n%mor:\tn|pear .\n"))
    assert (document.text, document.parsed) == ("a ripe pear.", None)


def test_speakers_are_chosen_by_code_or_role(file):
    path = file("ivy.cha", TALK)
    assert texts(path, speakers="chi") == texts(path, speakers="Target Child") == ["more pear."]
    assert len(texts(path, speakers="MOT, father")) == 2
    assert len(texts(path, speakers=["all"])) == 3
    assert texts(path, where="role=Father and age_months<30") == ["geese don't eat ice_cream!"]
    with pytest.raises(sortal.InputError, match=r"no speaker 'mum'.*MOT \(Mother\)"):
        texts(path, speakers="mum")
    with pytest.raises(sortal.InputError, match="Only the target child"):
        texts(path, where="speaker=CHI")


def test_a_zip_is_read_as_its_transcripts_and_not_again_beside_them(file, tmp_path):
    with ZipFile(tmp_path / "Ivy.zip", "w") as archive:
        archive.writestr("Ivy/ivy.cha", TALK)
        archive.writestr("Ivy/0types.txt", "long, toyplay")
        archive.writestr("__MACOSX/Ivy/._ivy.cha", b"\0\5")
    assert texts(tmp_path / "Ivy.zip") == texts(file("ivy.cha", TALK)) == texts(tmp_path)
    assert next(read_documents(tmp_path / "Ivy.zip")).source == "Ivy.zip/Ivy/ivy.cha"


@pytest.mark.parametrize(
    ("right", "wrong", "message"),
    [
        ("*FAT:", "*FAT", "line 14: a line of CHAT starts with"),
        ("*FAT:", "*DAD:", "line 14: the speaker DAD"),
        ("[+ R]", "[+ R", "line 10: a square bracket"),
        ("2;02.15", "two", "line 5: the age 'two'"),
    ],
)
def test_a_malformed_transcript_is_refused_with_its_line(file, right, wrong, message):
    with pytest.raises(sortal.InputError, match=f"ivy.cha, {message}"):
        texts(file("ivy.cha", TALK.replace(right, wrong)))


def test_what_is_said_twice_counts_twice(file):
    terms = ["pear", "goose", "ice cream"]
    model = sortal.learn(
        file("ivy.cha", HEAD + TALK.removeprefix(HEAD) * 10), terms=terms, only="categories", jobs=1
    )
    mentions = model.categories.set_index("term")["mentions"]
    assert mentions.to_dict() == {"pear": 20, "goose": 10, "ice cream": 10}
