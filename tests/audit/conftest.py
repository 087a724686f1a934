import random
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import sortal

SCHEMA = {
    "bornIn": ("person", "city"),
    "livesIn": ("person", "city"),
    "worksFor": ("person", "firm"),
    "basedIn": ("firm", "city"),
    "sells": ("firm", "product"),
    "makes": ("firm", "product"),
    "designedBy": ("product", "person"),
    "replaces": ("product", "product"),
    "twinnedWith": ("city", "city"),
}
SIZE = 80
CASES = Path(__file__).parent / "cases"
PREFIXES = "".join((CASES / "mondial-clean.ttl").read_text().splitlines(keepends=True)[:2])


def atlas_lines():
    """An invented geography in the vocabulary of the cases."""
    chance = random.Random(0)
    countries = ["D", "F", *(f"C{number}" for number in range(38))]
    rivers = ["Rhein", *(f"River{number}" for number in range(79))]

    def place():
        latitude, longitude = chance.uniform(36, 68), chance.uniform(-9, 40)
        return f":latitude {latitude:.2f} ; :longitude {longitude:.2f}"

    def size(power):
        return round(10 ** chance.gauss(power, 0.4))

    for number, code in enumerate(countries):
        rule, letter = chance.choice(["republic", "crown"]), chr(65 + number % 26)
        yield (
            f'<countries/{code}/> a :Country ; :name "Land {number}" ; :population {size(7)} ; '
            f':capital <cities/City{number}/> ; :government "{rule}" ; '
            f':carCode "{letter}X-{100 + number}" ; :speaks <languages/L{number}/> .'
        )
        yield f'<languages/L{number}/> a :Language ; :name "Tongue {number}" .'
    for number in range(160):
        some = f"; :population {size(5)}" * (number % 5 > 0)
        some += f"; :elevation {size(2)}" * (number % 3 > 0)
        some += f"; :locatedAt <rivers/{chance.choice(rivers)}/>" * (number % 2)
        yield f'<cities/City{number}/> a :City ; :name "City {number}" ; {place()} {some} .'
        country = countries[number % 40 if number < 99 else number % 7]
        yield f"<countries/{country}/> :hasCity <cities/City{number}/> ."
    for number, river in enumerate(rivers):
        where = f":locatedIn <countries/{chance.choice(countries)}/>"
        yield (
            f'<rivers/{river}/> a :River ; :name "{river}" ; :length {size(2.3)} ; {where} ; '
            f":flowsInto <rivers/{chance.choice(rivers)}/> ."
        )
        kinds = ":Mountain" + ", :Volcano" * (number < 30)
        yield (
            f'<mountains/M{number}/> a {kinds} ; :name "Mount {number}" ; {place()} ; {where} ; '
            f":elevation {chance.randrange(500, 4000)} ."
        )


@pytest.fixture(scope="session")
def atlas(tmp_path_factory):
    """The model's file, and the graph's."""
    folder = tmp_path_factory.mktemp("atlas")
    graph, model = folder / "atlas.ttl", folder / "atlas.sortal"
    graph.write_text(PREFIXES + "\n".join(atlas_lines()) + "\n")
    sortal.learn_pairs(graph, structure="flat", jobs=1).save(model)
    return model, graph


@pytest.fixture
def batch(tmp_path):
    """Write the clean case, which has five lines, and more lines after it."""

    def write(*lines, clean=True):
        start = (CASES / "mondial-clean.ttl").read_text() if clean else PREFIXES
        (tmp_path / "batch.ttl").write_text(start + "\n".join(lines) + "\n")
        return tmp_path / "batch.ttl"

    return write


def simulated_graph(seed, rows_a_relation=130):
    rng = np.random.default_rng(seed)
    rows = [
        (f"{domain}{head}", relation, f"{range_}{tail}")
        for relation, (domain, range_) in SCHEMA.items()
        for head, tail in rng.integers(SIZE, size=(rows_a_relation, 2))
    ]
    return pd.DataFrame(rows, columns=["head", "relation", "tail"])


@pytest.fixture(scope="session")
def simulate():
    return simulated_graph


@pytest.fixture(scope="session")
def clean():
    return simulated_graph(0)


@pytest.fixture(scope="session")
def with_rows(clean):
    """The clean graph and some more rows, which start at line `len(clean) + 1` of the frame."""
    return lambda *rows: pd.concat(
        [clean, pd.DataFrame(rows, columns=clean.columns)], ignore_index=True
    )


@pytest.fixture(scope="session")
def types():
    kinds = sorted({kind for ends in SCHEMA.values() for kind in ends})
    rows = [(f"{kind}{number}", kind.title()) for kind in kinds for number in range(SIZE)]
    return pd.DataFrame(rows, columns=["entity", "type"])


@pytest.fixture(scope="session")
def clean_model(clean):
    return sortal.learn_pairs(clean, structure="flat", jobs=1)


@pytest.fixture(scope="session")
def dirty(with_rows):
    """Its last three rows are wrong, and the last two are one row said twice."""
    copied = ("person2", "bornIn", "product2")
    return with_rows(("city1", "worksFor", "firm1"), copied, copied)


@pytest.fixture(scope="session")
def dirty_model(dirty):
    return sortal.learn_pairs(dirty, jobs=1)


@pytest.fixture(scope="session")
def typed_model(dirty, types):
    """The type of person5 is wrong."""
    types = types.assign(type=types["type"].mask(types["entity"] == "person5", "City"))
    return sortal.learn_pairs(dirty, types=types, structure="flat", jobs=1)
