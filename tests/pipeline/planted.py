"""Text in which each kind of thing has its own words."""

import numpy as np

import sortal

KINDS = {
    "birds": ("sparrow finch owl heron crow swan", "nest feather wing beak branch egg sky song"),
    "tools": (
        "hammer chisel wrench axe drill spanner",
        "handle steel nail bench blade timber shed",
    ),
    "fruit": ("pear plum peach apple lemon mango", "juice orchard sugar skin pie seed basket jam"),
    "boats": ("canoe yacht ferry barge kayak trawler", "harbour deck sailor river mast tide hull"),
}
FIRST = ("birds", "tools", "fruit")
_COMMON = "morning village road window winter friend story garden market corner letter"
_LINKS = "in by at on near under behind beside"


def terms_of(*kinds):
    return [term for kind in kinds for term in KINDS[kind][0].split()]


def texts(seed, kinds=FIRST, documents=20, speaking_as=None):
    """Each document mentions each term once. `speaking_as` gives a term another kind's words."""
    rng = np.random.default_rng(seed)

    def sentence(term, kind):
        a, b, c = rng.choice(KINDS[(speaking_as or {}).get(term, kind)][1].split(), 3, False)
        d, e = rng.choice(_COMMON.split(), 2, False)
        p, q, r, s = rng.choice(_LINKS.split(), 4)  # or the sentences would count as templates
        return f"The {a} of the {term} {p} the {b} is {q} the {c} {r} a {d} {s} the {e}."

    return [
        " ".join(sentence(term, kind) for kind in kinds for term in terms_of(kind))
        for _ in range(documents)
    ]


def learn(documents, kinds=FIRST, **options):
    options = {"terms": terms_of(*kinds), "only": "categories", "jobs": 1} | options
    return sortal.learn(texts=documents, **options)


def update(model, inputs=None, **options):
    return sortal.update(model, inputs, jobs=1, **options)


def column(model, name="category"):
    return model.categories.dropna(subset="category").set_index("term")[name].to_dict()


def groups(model):
    return {frozenset(terms) for _, terms in model.categories.groupby("category")["term"]}


def planted_groups(*kinds):
    return {frozenset(terms_of(kind)) for kind in kinds}
