from dataclasses import replace

import numpy as np
import pytest

import sortal
from sortal.evidence.arrays import Ragged
from sortal.model.broader import BroaderTerms, Definitions, Groups
from sortal.model.categories import Categories, FeatureTypes, Terms
from sortal.model.corpus import Reading
from sortal.model.descriptions import Examples, Features
from sortal.model.pins import Pins

MARKUP = "</script><img src=x><b>\"'&amp; {{ 1 }} $\\x$ 50% /#? =1+1 <!--"


@pytest.fixture(scope="session")
def markup():
    return MARKUP


@pytest.fixture(scope="session")
def marked_up_model(demo_file):
    """The demo's categories, with markup at the end of every text that came from the user.

    The first term has low confidence, and the second and third are its narrower terms.
    The second is pinned.
    """
    model = sortal.load(demo_file)

    def marked(kind, *fields, **changes):
        part = model.part(kind)
        texts = {field: [text + MARKUP for text in getattr(part, field)] for field in fields}
        return replace(part, **texts, **changes)

    categories, size = model.part(Categories), len(model.part(Terms).names)
    doubt = {
        "confidence": np.append(0.1, categories.confidence[1:]),
        "second_choice": (categories.category_of + 1) % len(categories),
    }
    variants = [(f"variant {term}{MARKUP}",) for term in range(size)]
    links = Ragged.of_rows([[], [0], [0, 1], *[[]] * (size - 3)])
    parts = [
        marked(Terms, "names", variants=variants, unmentioned=["unicorn" + MARKUP]),
        marked(Categories, "labels", **doubt),
        marked(FeatureTypes, "labels", "words"),
        marked(Features, "words"),
        marked(Examples, "before", "mention", "after", "sources"),
        BroaderTerms(links, ["such as (1)"] * 3, ["Stated" + MARKUP] * 3, ["a.md"] * 3),
        Definitions(["Defined" + MARKUP] * size, ["a.md" + MARKUP] * size),
        Groups(["group" + MARKUP] * len(categories)),
        model.part(Reading),
        Pins({model.part(Terms).names[1] + MARKUP: 0}, excluded=["dragon" + MARKUP]),
    ]
    return sortal.Model(parts, model.summary)


@pytest.fixture(scope="session")
def graph_files(tmp_path_factory):
    """A small graph of people, towns and books as N-Triples, and its model."""
    folder, names = tmp_path_factory.mktemp("graph"), "http://example.com/"
    lines = []
    for n in range(60):
        person, town, book = (f"<{names}{kind}{n}>" for kind in ("person", "town", "book"))
        lines += [
            f"{person} <http://www.w3.org/1999/02/22-rdf-syntax-ns#type> <{names}Person> .",
            f"{person} <{names}bornIn> {town} .",
            f"{person} <{names}wrote> {book} .",
            f'{person} <http://www.w3.org/2000/01/rdf-schema#label> "Person {n}" .',
            f'{town} <{names}population> "{n}" .',
            f'{book} <{names}pages> "{n}" .',
        ]
    triples, model = folder / "graph.nt", folder / "graph.sortal"
    triples.write_text("\n".join(lines) + "\n")
    sortal.learn_pairs(triples, jobs=1).save(model)
    return triples, model


@pytest.fixture(scope="session")
def bayescat_model(demo_folder):
    """It has neither feature types nor predicability."""
    text, terms = demo_folder / "text", demo_folder / "terms.txt"
    return sortal.learn(
        text, terms=terms, method="bayescat", categories=8, sweeps=20, only="categories", jobs=1
    )
