import io
import subprocess
import sys
from itertools import product

import pandas as pd
import pytest

import sortal
from sortal.model.predicability import Predicability
from sortal.predicability.trees import seen_pairs_spanned
from sortal.predicability.verdicts import NONSENSE, judge

AS_TSV = ["--format", "tsv"]
FRUIT = ["apple", "banana", "cherry", "lemon", "peach", "pear", "plum"]
EVENTS = ["concert", "funeral", "lecture", "meeting", "party", "trial", "wedding"]
OF_FRUIT = ["amod:blue", "amod:ripe", "amod:sour", "nsubj:rot", "obj:eat", "obj:peel"]
OF_EVENTS = ["amod:annual", "amod:hour-long", "nsubj:end", "obj:attend", "obj:cancel", "obj:end"]


@pytest.fixture(scope="module")
def pairs():
    seen = [*product(FRUIT, OF_FRUIT), *product(EVENTS, OF_EVENTS)]
    seen += product(FRUIT + EVENTS, ["amod:good", "obj:like"])
    seen.remove(("banana", "amod:blue"))
    rows = [(thing, predicate, 3 if predicate == "nsubj:end" else 2) for thing, predicate in seen]
    rows += [("meeting", "obj:peel", 1), ("ghost", "amod:good", 0)]
    return pd.DataFrame(rows, columns=["object", "predicate", "count"])


@pytest.fixture(scope="module")
def model_file(pairs, tmp_path_factory):
    path = tmp_path_factory.mktemp("pairs") / "pairs.sortal"
    sortal.learn_pairs(pairs, jobs=1).save(path)
    return path


def table(run):
    assert run.status == 0, run.err
    return pd.read_csv(io.StringIO(run.out), sep="\t")


def test_a_file_gives_the_model_that_its_data_frame_does(
    sortal_command, pairs, model_file, tmp_path
):
    pairs[::-1].to_csv(tmp_path / "pairs.csv", index=False)
    run = sortal_command("learn-pairs", tmp_path / "pairs.csv", "--out", tmp_path / "m")
    assert (run.status, run.out) == (0, "")
    assert "15 objects, 14 predicates" in run.err
    assert (
        sortal.load(tmp_path / "m")
        .ask_pairs(pairs)
        .equals(sortal.load(model_file).ask_pairs(pairs))
    )


def test_an_unseen_pair_is_sensible_because_of_similar_things(sortal_command, model_file):
    (answer,) = table(sortal_command("ask", model_file, "Bananas", "blue", *AS_TSV)).itertuples()
    assert answer[1:4] == ("banana", "amod:blue", 0)
    assert answer.verdict == "sensible"
    examples = answer.reason.partition("“can be blue” was said of similar things: ")[2]
    assert set(examples.rstrip(".").split(", ")) < set(FRUIT)


def test_a_predicate_may_be_typed_as_it_is_shown(sortal_command, model_file):
    run = sortal_command("ask", model_file, "pear", "can be eaten")
    assert run.out.startswith("pear + can be eaten: sensible")


@pytest.mark.parametrize(
    ("thing", "predicate", "verdict"),
    [
        ("banana", "hour-long", "nonsense"),
        ("meeting", "peel", "nonsense"),
        ("ghost", "good", "unsure"),
    ],
)
def test_a_pair_with_no_support_is_not_sensible(
    sortal_command, model_file, thing, predicate, verdict
):
    assert f": {verdict} (plausibility" in sortal_command("ask", model_file, thing, predicate).out


def test_a_word_gets_an_answer_for_each_of_its_relations(sortal_command, model_file):
    answers = table(sortal_command("ask", model_file, "party", "ended", *AS_TSV))
    assert answers["predicate"].tolist() == ["nsubj:end", "obj:end"]


def test_a_model_from_text_knows_irregular_forms(demo_model):
    answer = demo_model.ask("Mice", "ate")
    assert answer.object == "mouse"
    assert {reading.predicate for reading in answer.readings} == {"nsubj:eat", "obj:eat"}


def test_a_rare_predicate_stands_over_something_it_was_said_of(demo_model):
    part = demo_model.part(Predicability)
    assert set(part.counts.seen.values[seen_pairs_spanned(part)]) == set(part.counts.seen.values)


def test_trees_that_could_not_be_tested_keep_to_the_share_of_real_pairs_condemned(demo_model):
    part = demo_model.part(Predicability)
    verdicts = judge(part, part.counts.seen.row_of_value(), part.counts.seen.values).verdicts
    assert (verdicts == NONSENSE).mean() <= 0.02


def test_a_misspelt_name_is_unknown_and_gets_the_nearest(sortal_command, model_file):
    (answer,) = table(sortal_command("ask", model_file, "bananna", "blue", *AS_TSV)).itertuples()
    assert answer.verdict == "unknown"
    assert "nearest: banana" in answer.reason


def test_a_file_of_questions_gets_a_row_for_each_in_order(sortal_command, model_file, tmp_path):
    asked = [("party", "end"), ("yeti", "blue"), ("pear", ""), ("pear", "attend"), ("party", "end")]
    pd.DataFrame(asked, columns=["object", "predicate"]).to_csv(tmp_path / "q.csv", index=False)
    answers = table(sortal_command("ask", model_file, "--pairs", tmp_path / "q.csv"))
    assert list(answers)[:5] == ["object", "predicate", "seen", "plausibility", "verdict"]
    assert answers["verdict"].tolist() == ["sensible", "unknown", "unknown", "nonsense", "sensible"]
    assert answers["seen"].tolist() == [3, 0, 0, 0, 3]
    assert answers["plausibility"].isna().tolist() == [False, True, True, False, False]


@pytest.mark.parametrize("structure", ["tree", "flat"])
def test_a_batch_with_no_known_name_is_all_unknown(pairs, structure):
    model = sortal.learn_pairs(pairs, structure=structure, jobs=1)
    asked = pd.DataFrame({"object": ["yeti"], "predicate": ["hairy"]})
    assert model.ask_pairs(asked)["verdict"].tolist() == ["unknown"]


def test_asking_imports_no_sampler(model_file, pairs, tmp_path):
    pairs.to_csv(tmp_path / "q.csv", index=False)
    command = ["-X", "importtime", "-m", "sortal", "ask", model_file, "--pairs", tmp_path / "q.csv"]
    imports = subprocess.run([sys.executable, *command], capture_output=True, check=True).stderr
    assert b" numpy" in imports
    assert not any(name in imports for name in (b" numba", b" sklearn", b" scipy"))


def test_the_exported_tree_has_each_name_once_and_the_kinds_apart(sortal_command, model_file):
    tree = table(sortal_command("export", model_file, "tree")).set_index("name")
    assert list(tree) == ["node", "parent", "kind", "tree"]
    assert len(tree) == 15 + 14
    assert pd.isna(tree.loc["amod:good", "parent"])
    assert tree.loc[FRUIT + OF_FRUIT, "node"].nunique() == 1
    assert tree.loc["banana", "node"] != tree.loc["party", "node"]
    clusters = table(sortal_command("export", model_file, "object-clusters")).set_index("object")
    assert not set(clusters.loc[FRUIT, "cluster"]) & set(clusters.loc[EVENTS, "cluster"])


def test_show_draws_the_tree_and_sketches_an_object(sortal_command, model_file):
    overview = sortal_command("show", model_file).out
    assert all(
        text in overview for text in ("Verdicts come from trees", "M constraint", "└──", "apple")
    )
    assert "Unseen but sensible: can be blue" in sortal_command("show", model_file, "banana").out


@pytest.mark.parametrize(
    ("text", "named"),
    [
        ("object,predicate,count\na,b,1\nc,d,-2\n", "line 3"),
        ("object,predicate,count\na,b,many\n", "line 2"),
        ("object\napple\npear\n", "column"),
        ("object,predicate\n", "no rows"),
        ("object,object,predicate\na,b,c\n", "told apart"),
        ("object,predicate,count\na,b,0\n", "above 0"),
    ],
)
def test_a_bad_table_gets_a_message_and_no_model(sortal_command, tmp_path, text, named):
    (tmp_path / "bad.csv").write_text(text)
    run = sortal_command("learn-pairs", tmp_path / "bad.csv", "--out", tmp_path / "m")
    assert run.status == 2
    assert named in run.err
    assert not (tmp_path / "m").exists()


@pytest.mark.parametrize("words", [[], ["banana"], ["banana", "blue", "--pairs", "q.csv"]])
def test_ask_needs_one_pair_or_one_file(sortal_command, model_file, words):
    run = sortal_command("ask", model_file, *words)
    assert run.status == 2
    assert "--pairs FILE" in run.err


def test_a_model_with_no_predicability_says_how_to_learn_one(sortal_command, tmp_path):
    sortal.Model([], {}).save(tmp_path / "m")
    run = sortal_command("ask", tmp_path / "m", "banana", "blue")
    assert run.status == 2
    assert "learn-pairs" in run.err
