"""The tables of a terminologist: broader terms, the glossary and the concordance."""

import numpy as np
import pandas as pd

from sortal.model.broader import BroaderTerms
from sortal.model.categories import Terms
from sortal.model.corpus import Corpus
from sortal.model.descriptions import Descriptions, Examples
from sortal.model.parts import Parts
from sortal.model.pins import Pins
from sortal.queries.category_tables import categories_table
from sortal.queries.entry import definitions_of

_GLOSSARY = (
    *("term", "variants", "category", "label", "broader", "definition", "example", "source"),
    *("confidence", "broader_confidence", "group"),
)


def broader_table(model: Parts) -> pd.DataFrame:
    """By term, its most probable link first."""
    names, links = np.array(model.part(Terms).names, object), model.part(BroaderTerms)
    narrower = links.of_term.row_of_value()
    is_instance = np.zeros(len(names), bool) if links.is_instance is None else links.is_instance
    table = {
        "term": names[narrower],
        "broader": names[links.of_term.values],
        "evidence": links.evidence,
    }
    return pd.DataFrame(table, dtype=str).assign(
        confidence=np.nan if links.confidence is None else links.confidence.astype(float).round(4),
        relation=np.where(is_instance[narrower], "instance", "kind"),
    )


def glossary_table(model: Parts) -> pd.DataFrame:
    """The rows of the categories table. `source` is the definition's, or else the example's."""
    names, examples, defined = model.part(Terms).names, model.part(Examples), definitions_of(model)
    quotes = []
    for term, (definition, source) in enumerate(
        zip(defined.sentences, defined.sources, strict=True)
    ):
        rows = examples.of_term[term].tolist()
        uses = (
            (examples.before[n] + examples.mention[n] + examples.after[n], examples.sources[n])
            for n in rows
        )
        example, used_in = next((use for use in uses if use[0] != definition), ("", ""))
        quotes.append((definition, example, source or used_in))
    quoted = pd.DataFrame(quotes, index=names, columns=["definition", "example", "source"])
    best = broader_table(model).drop_duplicates("term").set_index("term")
    variants = {term.name: "; ".join(term.variants) for term in model.part(Corpus).terms}
    table = categories_table(model).join(quoted, on="term")
    table = table.assign(
        variants=table["term"].map(variants),
        broader=table["term"].map(dict(best["broader"])),
        broader_confidence=table["term"].map(dict(best["confidence"])).astype(float),
    )
    # A correction to a term with no mention waits for one, and is shown meanwhile.
    pins = Pins.of(model)
    given = {term: "; ".join(kinds) for term, kinds in pins.broader.items()}
    corrected = {"broader": given, "definition": pins.definitions, "source": pins.sources}
    for column, cells in corrected.items():
        table[column] = [cells.get(*row) for row in zip(table["term"], table[column], strict=True)]
    for column in ("variants", "broader", *quoted.columns):
        table[column] = table[column].astype(object).where(table[column].notna(), "").astype(str)
    return table[list(_GLOSSARY)]


def mentions_table(model: Parts) -> pd.DataFrame:
    """The mentions that the model kept, by term and then by source."""
    sample = model.part(Corpus).evidence.sample
    mentions = sample.mentions
    documents = sample.sentences.document_of[sample.sentence_of_mention]
    rows = np.lexsort((documents, mentions.term_ids))
    rows = rows[(mentions.stops > mentions.starts)[rows]]
    texts = zip(("before", "mention", "after", "source"), sample.concordance(rows), strict=True)
    terms = np.array(sample.terms, object)[mentions.term_ids[rows]]
    senses = model.part(Descriptions).senses if model.has(Descriptions) else None
    numbers = senses.numbers[senses.of_mention[rows]] if senses else 1
    return pd.DataFrame({"term": terms, "sense": numbers, **dict(texts)})
