"""The model as users meet it in Python. Each method hands over to the module that does the job."""

from __future__ import annotations

import os
from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Unpack, overload

from sortal.errors import InputError
from sortal.files import PathLike, check_output
from sortal.keywords import PairKeywords, TableKeywords
from sortal.model.parts import Parts
from sortal.readers.options import ReadOptions
from sortal.signatures import taking

if TYPE_CHECKING:
    import pandas as pd

    from sortal.inputs import ObservationsInput, TableInput
    from sortal.queries.ask import Answer, Asker
    from sortal.queries.guess import Guesser


class Model(Parts):
    """What Sortal learnt. Get one from `sortal.learn`, `sortal.learn_pairs` or `sortal.load`."""

    @property
    def categories(self) -> pd.DataFrame:
        """Term, category, label, typicality, confidence, mentions, second_choice and note."""
        from sortal.queries.category_tables import categories_table
        from sortal.queries.stamps import stamped

        return stamped(categories_table(self), self)

    @property
    def feature_types(self) -> pd.DataFrame:
        """The words that best mark each type: feature_type, rank, word, weight and label."""
        from sortal.queries.category_tables import feature_types_table

        return feature_types_table(self)

    @property
    def associations(self) -> pd.DataFrame:
        """How strongly each category draws on each type: category, feature_type and weight."""
        from sortal.queries.category_tables import associations_table

        return associations_table(self)

    @property
    def broader(self) -> pd.DataFrame:
        """Which term names a kind of which: term, broader, evidence, confidence and relation."""
        from sortal.queries.glossary import broader_table

        return broader_table(self)

    @property
    def glossary(self) -> pd.DataFrame:
        """A row for each term, with its label, broader term, definition and an example."""
        from sortal.queries.glossary import glossary_table
        from sortal.queries.stamps import stamped

        return stamped(glossary_table(self), self)

    @property
    def mentions(self) -> pd.DataFrame:
        """The concordance: term, sense, before, mention, after and source."""
        from sortal.queries.glossary import mentions_table

        return mentions_table(self)

    @property
    def features(self) -> pd.DataFrame:
        """What people might list for each term: term, rank, feature, relation, weight and more."""
        from sortal.queries.feature_tables import features_table

        return features_table(self)

    @property
    def category_features(self) -> pd.DataFrame:
        """What members share: category, rank, feature, relation, share, defining and more."""
        from sortal.queries.feature_tables import category_features_table

        return category_features_table(self)

    @property
    def senses(self) -> pd.DataFrame:
        """Term, sense, share, category, words, label and features. Sense 1 is the main one."""
        from sortal.queries.feature_tables import senses_table

        return senses_table(self)

    @property
    def neighbours(self) -> pd.DataFrame:
        """Each term's 20 most similar others: term, rank, other and similarity."""
        from sortal.queries.similarity import neighbours_table

        return neighbours_table(self)

    @property
    def vectors(self) -> pd.DataFrame:
        """Term, and a column for each dimension. `similarity` is the cosine of two rows."""
        from sortal.queries.similarity import vectors_table

        return vectors_table(self)

    @overload
    def similarity(self, terms: str, others: str) -> float: ...

    @overload
    def similarity(
        self, terms: Iterable[str] | None = None, others: Iterable[str] | None = None
    ) -> pd.DataFrame: ...

    def similarity(
        self, terms: str | Iterable[str] | None = None, others: str | Iterable[str] | None = None
    ) -> float | pd.DataFrame:
        """How alike terms are, from -1 to 1: a number for two terms, and else a matrix.

        Args:
            terms: A term, or the terms of the rows. By default, all.
            others: A term, or the terms of the columns. By default, those of the rows, or all
                for a single term.
        """
        from sortal.queries.similarity import similarity

        return similarity(self, terms, others)

    def contrast(self, term: str, other: str) -> pd.DataFrame:
        """What sets two terms apart: for each, the features that the other lacks."""
        from sortal.queries.feature_tables import contrast_table

        return contrast_table(self, term, other)

    def feature_sentences(self, term: str) -> pd.DataFrame:
        """Up to three sentences behind each feature of a term, cut at the mention."""
        from sortal.queries.feature_tables import feature_sentences_table

        return feature_sentences_table(self, term)

    def guess(self, text: str, top: int = 10) -> pd.DataFrame:
        """The terms that the text may describe: rank, term, probability and the deciding words."""
        return self._guesser.one(text, top)

    def guess_texts(self, texts: Iterable[str] | str, top: int = 10) -> pd.DataFrame:
        """`guess` for many texts, with `line` from 1. A text with no known word has no row."""
        return self._guesser.many([texts] if isinstance(texts, str) else texts, top)

    def ask(self, object: str, predicate: str) -> Answer:
        """Can the predicate sensibly be said of the object? Verdict, plausibility and reason."""
        return self._asker.one(object, predicate)

    @taking(PairKeywords)
    def ask_pairs(
        self,
        pairs: TableInput,
        **reading: Unpack[PairKeywords],
    ) -> pd.DataFrame:
        """Ask about each row of a table.

        Args:
            pairs: A data frame or a file with the columns object and predicate.
        """
        return self._asker.many(pairs, ReadOptions.among(reading))

    @taking(TableKeywords)
    def audit(
        self,
        tables: ObservationsInput,
        *,
        types: TableInput | None = None,
        ignore: TableInput | Sequence[TableInput] | None = None,
        unjudged: bool = False,
        facts: bool = False,
        type_column: str | None = None,
        **reading: Unpack[TableKeywords],
    ) -> pd.DataFrame:
        """Each row that can be judged, worst first, with its plausibility, verdict and reason.

        `attrs` of the result counts the rows, and those that were unjudged or ignored.

        Args:
            tables: What `learn_pairs` takes.
            types: A table of entity and type, beyond those in the model.
            ignore: A check, a relation, a table of rows or patterns, or a list of these.
            unjudged: List the rows that could not be judged instead, with the cause.
            facts: Rank the triples by `truth`, the least likely first, with the facts for and
                against each.
            type_column: The column or relation that gives types, if it is not the model's.
        """
        options = ReadOptions.among({**reading, "type_column": type_column})
        from sortal.audit.batch import Batch
        from sortal.audit.rows import audit

        return audit(self, Batch.read(self, tables, types, options), ignore, unjudged, facts)

    @taking(TableKeywords)
    def blanks(
        self,
        tables: ObservationsInput,
        *,
        types: TableInput | None = None,
        ignore: TableInput | Sequence[TableInput] | None = None,
        type_column: str | None = None,
        **reading: Unpack[TableKeywords],
    ) -> pd.DataFrame:
        """The tables' blanks: first those likeliest to be missing, rather than not applicable.

        Args:
            tables: What `learn_pairs` takes.
            types: A table of entity and type, beyond those in the model.
            ignore: A relation, a table of blanks to pass over, or a list of these.
            type_column: The column or relation that gives types, if it is not the model's.
        """
        options = ReadOptions.among({**reading, "type_column": type_column})
        from sortal.audit.batch import Batch
        from sortal.audit.blanks import blanks

        return blanks(self, Batch.read(self, tables, types, options), ignore)

    @property
    def schema(self) -> pd.DataFrame:
        """What each kind has: kind, relation, values, least, most, support and exceptions."""
        from sortal.queries.schema_table import schema_table

        return schema_table(self)

    @property
    def tree(self) -> pd.DataFrame:
        """The trees: node, parent, kind, name and tree, for each object and predicate."""
        from sortal.queries.kind_names import with_node_labels
        from sortal.queries.tree_outline import tree_table, with_tree_numbers

        part = self._asker.part
        return with_tree_numbers(part, with_node_labels(self, tree_table(part)))

    @property
    def object_clusters(self) -> pd.DataFrame:
        """The flat model's kinds: object, cluster and, where there are types, label."""
        from sortal.queries.kind_names import with_cluster_labels
        from sortal.queries.tree_outline import cluster_table

        return with_cluster_labels(self, cluster_table(self._asker.part))

    def export(
        self,
        what: str,
        out: PathLike,
        *,
        format: str | None = None,
        base: str | None = None,
        definitions: bool = False,
    ) -> None:
        """Write one of the model's tables, or the model as RDF or TBX, to a file.

        Args:
            what: A name that `sortal export` takes, such as "categories" or "skos".
            out: The file. If writing fails, an older file of that name stays whole.
            format: By default, that of the file's extension.
            base: For RDF, the IRI under which names get theirs.
            definitions: Whether SKOS and OWL quote the definitions from the corpus.
        """
        from sortal.outputs.exports import checked_export, write_export

        check_output(out)
        write_export(self, checked_export(what, base, definitions), out, format, base, definitions)

    def report(self, path: PathLike, *, sentences: bool = True, title: str | None = None) -> None:
        """Write the explorer, as one HTML file. Without `sentences` it holds no corpus text."""
        from sortal.outputs.report.explorer import write_report

        write_report(self, path, sentences=sentences, title=title)

    def __repr__(self) -> str:
        from sortal.queries.contents import contents_of

        return f"<sortal.Model: {contents_of(self)}>"

    def __getstate__(self) -> dict[str, object]:
        """Without what is cached for questions, which is made again when needed."""
        return {name: value for name, value in vars(self).items() if not hasattr(Model, name)}

    def _repr_html_(self) -> str:
        from sortal.outputs.report.notebook import summary_html

        return summary_html(self)

    @cached_property
    def _guesser(self) -> Guesser:
        from sortal.queries.guess import Guesser

        return Guesser(self)

    @cached_property
    def _asker(self) -> Asker:
        from sortal.queries.ask import Asker

        return Asker(self)


def load(path: PathLike) -> Model:
    """Open a saved model. Its parts are read when they are first needed.

    Args:
        path: A file that `Model.save` or a command wrote.
    """
    return Model.load(path)


def opened(model: Model | PathLike) -> Model:
    """A function that takes a model takes its file as well."""
    if isinstance(model, str | os.PathLike):
        return load(model)
    if not isinstance(model, Model):
        raise InputError(f"Expected a model or its file, but got a {type(model).__name__}.")
    return model
