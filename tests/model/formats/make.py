"""Make the model files that `test_formats.py` opens: `python tests/model/formats/make.py`.

Run it once for each format version. The files of a released version are never made again, since
they stand for the models that users have.
"""

import sys
from collections.abc import Iterator
from pathlib import Path

import pandas as pd

import sortal
from sortal.model.archive import FORMAT_VERSION

DEMO = Path(sortal.__file__).parent / "demo"
TERMS = ["apple", "banana", "pear", "plum", "owl", "robin", "sparrow", "crow", "hammer", "chisel"]
TEXTS = ["encyclopaedia-birds.md", "cooking-with-fruit.md", "first-workshop-guide.md"]


def graph(start: int, stop: int) -> pd.DataFrame:
    """Made-up people, cities and firms, with their types."""
    rows = []
    for n in range(start, stop):
        person, city, firm = f"person{n}", f"city{n % 4}", f"firm{n % 5}"
        rows += [(person, "born in", city), (person, "works for", firm), (firm, "based in", city)]
        typed = {person: "Person", city: "City", firm: "Firm"}
        rows += [(entity, "rdf:type", kind) for entity, kind in typed.items()]
    return pd.DataFrame(rows, columns=["head", "relation", "tail"]).drop_duplicates()


def models() -> Iterator[tuple[str, sortal.Model]]:
    texts = [DEMO / "text" / name for name in TEXTS]
    small = {"terms": TERMS, "categories": 3, "jobs": 1}
    vectors = pd.DataFrame({"term": TERMS, "flies": [0] * 4 + [1] * 4 + [0] * 2, "size": range(10)})
    first = sortal.learn(texts[1:] + texts[:1], feature_types=3, vectors=vectors, **small)
    pins = [
        pd.DataFrame({"term": ["owl", "chisel"], "label": ["birds", "(excluded)"]}),
        pd.DataFrame({"term": ["crow"], "broader": ["owl"], "definition": ["A black bird."]}),
        pd.DataFrame({"object": ["owl"], "predicate": ["ripe"], "verdict": ["nonsense"]}),
    ]
    yield "consensus", sortal.update(first, DEMO / "text" / "market-column.md", pins=pins, jobs=1)
    small["only"] = "categories"
    yield "bcf", sortal.learn(texts, method="bcf", feature_types=3, sweeps=20, **small)
    yield "strudel", sortal.learn(texts, method="strudel", **small)
    yield "graph", sortal.update(sortal.learn_pairs(graph(0, 12), jobs=1), graph(12, 16), jobs=1)


if __name__ == "__main__":
    folder = Path(sys.argv[1]) if len(sys.argv) > 1 else Path(__file__).parent
    for name, model in models():
        model.save(folder / f"v{FORMAT_VERSION}-{name}.sortal")
