import io
import subprocess
import sys

import pandas as pd
import pytest

import sortal

KINDS = [
    {"sparrow", "robin", "owl", "crow", "pigeon", "finch"},
    {"apple", "banana", "pear", "peach", "plum", "lemon"},
    {"shirt", "coat", "jacket", "sweater", "scarf", "skirt"},
    {"meeting", "concert", "wedding", "lecture", "party", "festival"},
]


@pytest.fixture
def learn(sortal_command, demo_folder, tmp_path):
    def run(*options, corpus=demo_folder / "text", terms=demo_folder / "terms.txt"):
        given = ("--terms", terms, "--out", tmp_path / "out.sortal", "--jobs", 1, *options)
        return sortal_command("learn", corpus, *given)

    return run


def table(run):
    assert run.status == 0, run.err
    return pd.read_csv(io.StringIO(run.out), sep="\t")


def test_things_of_one_kind_share_a_category(sortal_command, demo_file):
    category = table(sortal_command("export", demo_file, "categories")).set_index("term")[
        "category"
    ]
    found = [set(category[list(kind)]) for kind in KINDS]
    assert [len(categories) for categories in found] == [1] * len(KINDS)
    assert len(set.union(*found)) == len(KINDS)


def test_the_three_tables_share_their_ids(sortal_command, demo_file):
    categories, types, associations = (
        table(sortal_command("export", demo_file, what))
        for what in ("categories", "feature-types", "associations")
    )
    assert list(categories)[:6] == "term category label typicality confidence mentions".split()  # noqa: SIM905
    assert list(types)[:4] == ["feature_type", "rank", "word", "weight"]
    assert set(associations["category"]) == set(categories["category"])
    assert set(associations["feature_type"]) == set(types["feature_type"])
    assert associations.groupby("category")["weight"].sum().to_numpy() == pytest.approx(1, 1e-3)


def test_the_demo_learns_prints_and_saves(sortal_command, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    run = sortal_command("demo")
    assert run.status == 0
    assert "model-written" in run.err
    assert ": sensible" in run.out
    assert ": nonsense" in run.out
    assert len(sortal.load("demo.sortal").categories) == 60
    assert "sparrow" in (tmp_path / "demo.html").read_text()


@pytest.mark.parametrize("method", ["consensus", "bcf", "bayescat"])
def test_each_method_gives_a_model_that_answers(learn, sortal_command, tmp_path, method):
    options = ("--method", method, "--categories", 8, "--sweeps", 40, "--only", "categories")
    assert learn(*options).status == 0
    model = tmp_path / "out.sortal"
    assert 4 < table(sortal_command("export", model, "categories"))["category"].nunique() <= 8
    assert len(table(sortal_command("guess", model, "ripe and sweet"))) == 10
    assert "owl" in sortal_command("show", model, "owls").out
    assert "learn" in sortal_command("ask", model, "owl", "blue").err


def test_the_papers_recipe_keeps_only_familiar_words(learn, tmp_path):
    ages = tmp_path / "ages.csv"
    ages.write_text("Word,Age\nripe,6\neat,3\nwear,4\nattend,11\n")
    recipe = ("--whole-sentences", "--only-nouns-verbs-adjectives", "--own-articles")
    options = ("--method", "bcf", "--sweeps", 20, "--only", "categories")
    assert learn(*options, *recipe, "--age-of-acquisition", ages).status == 0
    words = set(sortal.load(tmp_path / "out.sortal").feature_types["word"])
    assert words == {"ripe", "eat", "wear"}


def test_a_term_with_no_mention_is_reported_and_kept(learn, demo_folder, tmp_path):
    (tmp_path / "terms.txt").write_text("owl\ncrow\npear\nplum\nquokka\n")
    run = learn("--only", "categories", terms=tmp_path / "terms.txt")
    assert "quokka" in run.err
    row = sortal.load(tmp_path / "out.sortal").categories.set_index("term").loc["quokka"]
    assert row["mentions"] == 0
    assert pd.isna(row["category"])


def test_jobs_and_file_order_change_nothing(demo_folder, demo_file, tmp_path, monkeypatch):
    monkeypatch.setattr("sortal.text.spool.SHARD_CHARACTERS", 20_000)
    files = sorted((demo_folder / "text").iterdir(), reverse=True)
    sortal.learn(files, terms=demo_folder / "terms.txt", jobs=2).save(tmp_path / "two.sortal")
    assert (tmp_path / "two.sortal").read_bytes() == demo_file.read_bytes()


def test_strings_and_data_frames_are_corpora(demo_folder, demo_model):
    texts = [path.read_text().replace("#", "") for path in (demo_folder / "text").iterdir()]
    settings = {"terms": sorted(set.union(*KINDS)), "only": "categories", "jobs": 1}
    from_strings = sortal.learn(texts=texts, **settings).categories
    categories = from_strings.groupby("category")["term"].agg(set)
    assert len(from_strings) == sum(map(len, KINDS))
    assert all(any(members <= kind for kind in KINDS) for members in categories)
    assert from_strings.equals(sortal.learn(pd.DataFrame({"text": texts}), **settings).categories)


@pytest.mark.parametrize(
    ("name", "content", "options", "cause"),
    [
        ("empty.txt", b"", (), "empty"),
        ("other.txt", b"Nothing of interest is named here.", (), "No term was found"),
        ("small.txt", b"An owl hunts mice. A pear is sweet.", (), "at least 18 more"),
        ("few.txt", b"An owl hunts mice. A pear is sweet.", ("--categories", 3), "more categories"),
        ("binary.txt", bytes(range(256)) * 9, (), "binary.txt"),
        ("lines.jsonl", b'{"text": "An owl."}\n{oops\n', (), "line 2"),
        ("any.txt", b"An owl.", ("--language", "xx"), "Unknown language 'xx'"),
        ("any.txt", b"An owl.", ("--tagger", "slow"), "--tagger"),
        ("any.txt", b"An owl.", ("--categories", 10**6), "limit of 2,000 categories"),
        ("any.txt", b"An owl.", ("--feature-types", 0), "--feature-types"),
        ("missing.txt", None, (), "missing.txt"),
        ("out.sortal", None, (), "also an input"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_bad_input_names_its_cause_and_spares_the_old_model(
    learn, tmp_path, name, content, options, cause
):
    (tmp_path / "out.sortal").write_bytes(b"the old model")
    if content is not None:
        (tmp_path / name).write_bytes(content)
    run = learn(*options, corpus=tmp_path / name)
    assert run.status == 2
    assert cause in run.err.partition("Error: ")[2]
    assert (tmp_path / "out.sortal").read_bytes() == b"the old model"


@pytest.mark.parametrize(
    "command",
    [
        ["--help"],
        ["show", "M"],
        ["show", "M", "owl"],
        ["guess", "M", "ripe"],
        ["ask", "M", "owl", "red"],
    ],
    ids=" ".join,
)
def test_a_question_imports_no_sampler_and_no_tagger(demo_file, command):
    arguments = [str(demo_file) if word == "M" else word for word in command]
    python = [sys.executable, "-X", "importtime", "-m", "sortal"]
    run = subprocess.run([*python, *arguments], capture_output=True, text=True, check=True)
    imported = {line.split("|")[-1].strip().split(".")[0] for line in run.stderr.splitlines()}
    assert "typer" in imported
    assert not imported & {"numba", "sklearn", "scipy", "simplemma", "sentencex", "spacy"}
