"""The features that people listed for concepts, beside a model's own."""

import re
from collections import Counter

import numpy as np
import pandas as pd

from sortal.evaluation.gold import no_common_term
from sortal.languages import language_named
from sortal.model.categories import Terms
from sortal.model.corpus import Reading, WordForms
from sortal.model_api import Model
from sortal.queries.names import term_positions
from sortal.readers.options import ReadOptions
from sortal.readers.tables.columns import TERM, Column
from sortal.readers.tables.table import TableSource, read_table, require_filled

_CONCEPT = Column("term", (*TERM.aliases, "cue"))
_FEATURE = Column("feature", ("features", "property", "attribute", "response"))
_FIRST, _FEW_CONCEPTS = 10, 10
_QUALIFIER = r"[\s_]*\(.*\)$"  # bat_(animal)


def scored_norms(model: Model, source: TableSource, options: ReadOptions) -> pd.DataFrame:
    """A row for each concept, with its `item` name and its scores, which an unknown one lacks.

    A feature of the model is right if it is a word of one of the concept's listed features.
    """
    table = read_table(source, [_CONCEPT, _FEATURE], options=options)
    require_filled(table, "term")
    concepts = table["term"].str.replace(_QUALIFIER, "", regex=True).str.replace("_", " ")
    words_of = _content_words(model, set(table["feature"]))
    gold = table["feature"].map(words_of).groupby(concepts).agg(lambda sets: set().union(*sets))
    terms, names = term_positions(model, gold.index), model.part(Terms).names
    if (terms < 0).all():
        raise no_common_term(table.attrs["source"], list(gold.index), names)
    first = model.features.query(f"rank <= {_FIRST}").groupby("term")["feature"].agg(list)
    uses, rows = Counter(word for words in gold for word in words), []
    for term, words in zip(terms, gold, strict=True):
        right = [word for word in first.get(names[term], []) if word.lower() in words]
        rare = [word for word in right if uses[word.lower()] < _FEW_CONCEPTS]
        rows.append((len(right), len(rare)) if term >= 0 else (np.nan, np.nan))
    columns = ["feature_precision", "distinctive_precision"]
    return (pd.DataFrame(rows, columns=columns) / _FIRST).assign(item=gold.index)


def _content_words(model: Model, features: set[str]) -> dict[str, set[str]]:
    """Each feature's lemmas. A word that opens it only to give the relation is left out."""
    language = language_named(model.part(Reading).settings.text.language)
    patterns = " ".join(pattern.written for pattern in language.feature_patterns)
    relational, lemma_of = set(re.findall(r"\w+", patterns)), model.part(WordForms).lemma_of

    def lemmas(feature: str) -> set[str]:
        words = re.findall(r"[^\W_]+(?:-[^\W_]+)*", feature.lower())
        if len(words) > 1 and lemma_of(words[0]) in relational:
            words = words[1:]
        forms = {form for word in words for form in (word, lemma_of(word))}
        return (forms - language.function_words) | {feature.lower()}

    return {feature: lemmas(feature) for feature in features}
