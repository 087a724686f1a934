"""Broader terms and labels against WordNet, the Disease Ontology and MeSH. About a minute."""

from collections import Counter
from dataclasses import replace

import numpy as np
import pandas as pd

import sortal
from benchmarks.common import parser, report
from sortal.evidence.linear import nearest
from sortal.model.categories import Categories
from sortal.model.corpus import Corpus, Reading
from sortal.model.pins import Pins
from sortal.pipeline.categories import learn_categories
from sortal.taxonomy.heads import head_terms
from sortal.taxonomy.statements import statements_in
from sortal.text.symbols import Symbols

# A list's corpus, and the F1 to reach at a precision of 0.75.
LISTS = {"medical": ("medquad", 0.56), "everyday": ("wikipedia-concepts", 0.52)}
BANDS = (0, 0.6, 0.7, 0.8, 1)


def implied(links):
    """Every pair that the links imply."""
    pairs, above = set(), {}
    for term, broader in links:
        above.setdefault(term, set()).add(broader)
    for term in above:
        seen, new = set(), above[term]
        while new:
            seen |= new
            new = {further for kind in new for further in above.get(kind, ())} - seen
        pairs |= {(term, kind) for kind in seen - {term}}
    return pairs


def scores(links, gold):
    pairs = implied(links)
    required = {pair for pair, is_required in gold.items() if is_required}
    precision, recall = len(pairs & gold.keys()) / len(pairs), len(pairs & required) / len(required)
    return precision, recall, 2 * precision * recall / (precision + recall)


def label_scores(table, gold):
    """The share of labels that are true of a member, and the share of the terms that is judged."""
    kinds = table["label"].str.partition(":")[0]
    judged = table["term"].isin({term for term, _ in gold}) & kinds.isin(set(table["term"]))
    judged &= kinds != table["term"]
    pairs = zip(table["term"][judged], kinds[judged], strict=True)
    return np.mean([pair in gold for pair in pairs]), judged.mean()


def peers(model, evidence):
    """Simple methods that get Sortal's own heads, statements and neighbours."""
    sample = evidence.sample.of_mentioned_terms()
    terms, position = sample.terms, {term: row for row, term in enumerate(sample.terms)}
    heads = list(head_terms(terms, sample.sentences.words, "en").items())
    counts = np.zeros((len(terms), len(terms)))
    for said in statements_in(Symbols.of(sample.sentences, sample.mentions, "en"), terms, "en"):
        if said.narrower in position and said.broader in position:
            counts[position[said.narrower], position[said.broader]] += said.weight
    breadth = (counts > 0).sum(axis=0)
    shares = counts / counts.sum(axis=1, keepdims=True).clip(min=1)
    spread = shares + shares[nearest(model.part(Categories).vectors, 12)[0]].mean(axis=1)

    def best(table, least):
        table = table * (breadth > breadth[:, None])
        return [
            (row, kind) for row, kind in enumerate(table.argmax(1)) if table[row, kind] >= least
        ]

    methods = {
        "heads": heads,
        "heads and the kind most often stated": heads + best(counts, 1),
        "the same, spread over 12 neighbours": heads + best(spread, 0.2),
    }
    return {name: [(terms[a], terms[b]) for a, b in links] for name, links in methods.items()}


def measure(data, name, seeds):
    corpus, target = LISTS[name]
    table = pd.read_csv(data / f"taxonomy/{name}-gold.tsv", sep="\t", keep_default_na=False)
    gold = {(row.term, row.broader): row.required for row in table.itertuples()}
    first = sortal.learn(
        data / f"corpora/{corpus}.jsonl.xz",
        terms=data / f"taxonomy/{name}-terms.txt",
        only="categories",
        jobs=1,
    )
    stored, settings = first.part(Corpus), first.part(Reading).settings
    models = [first] + [
        sortal.Model(learn_categories(stored, replace(settings, seed=seed), Pins(), None, None), {})
        for seed in range(1, seeds)
    ]
    tables = [model.broader for model in models]
    links = [list(zip(table["term"], table["broader"], strict=True)) for table in tables]
    ours = np.array([scores(some, gold) for some in links])
    met = ours[:, 0].mean() >= 0.75 and ours[:, 2].mean() >= target
    report(f"{name}: precision, recall, F1", with_spread(ours), f">= 0.75, any, {target}", met)
    for method, some in peers(first, stored.evidence).items():
        report(f"  {method}", ", ".join(f"{score:.3f}" for score in scores(some, gold)))
    labels = np.array([label_scores(model.categories, gold) for model in models])
    met = (labels.mean(axis=0) >= (0.8, 0.5)).all()
    report(f"{name}: true labels, terms judged", with_spread(labels), ">= 0.8, 0.5", met)
    report("  the commonest stated kind of the members", commonest_kind(first, stored, gold))
    every = pd.concat(tables).assign(true=[pair in gold for some in links for pair in some])
    for band, some in every.groupby(pd.cut(every["confidence"], BANDS), observed=True):
        shares = f"{some['true'].mean():.3f} of {len(some) / seeds:.0f} links"
        report(f"  confidence {band}, mean {some['confidence'].mean():.2f}: the gold has", shares)
    inferred = every["evidence"].str.startswith("neighbours")
    report("  links from neighbours alone that it has", f"{every['true'][inferred].mean():.3f}")


def commonest_kind(model, stored, gold):
    table = model.categories
    category_of, votes = dict(zip(table["term"], table["category"], strict=True)), Counter()
    for term, kind in peers(model, stored.evidence)["heads and the kind most often stated"]:
        votes[category_of[term], kind] += 1
    label_of = {category: kind for (category, kind), _ in reversed(votes.most_common())}
    labelled = table.assign(label=table["category"].map(label_of).fillna(""))
    return ", ".join(f"{score:.3f}" for score in label_scores(labelled, gold))


def with_spread(rows):
    return ", ".join(f"{column.mean():.3f} ± {column.std():.3f}" for column in rows.T)


if __name__ == "__main__":
    arguments = parser(__doc__)
    arguments.add_argument("--seeds", type=int, default=3)
    given = arguments.parse_args()
    for name in LISTS:
        measure(given.data, name, given.seeds)
