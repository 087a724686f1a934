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
    """What Sortal learnt. Get one from `learn`, `learn_pairs` or `load`.

    `summary` holds the settings and what was read, as plain data. A model can be pickled, and
    `hasattr(model, "categories")` tells whether it has a table.
    """

    @property
    def categories(self) -> pd.DataFrame:
        """A row for each term, by category, with the most typical members first.

        Terms that have no mention, or are excluded, come last and have no category.

        Columns:
            term: The term, spelt as it was given.
            category, label: The id and the name of its category.
            typicality: How good an example of the category it is.
            confidence: The chance that, learnt from other text of the same kind, it would again
                share a category with half of the other members. It is not the chance that people
                agree.
            mentions: How often it occurs, not counting duplicate and template sentences.
            second_choice: The category that fits it next best.
            note: `low confidence`, `no mention` or `excluded`.
            pinned: `yes` if a correction holds it in its category.
            group: The name of a group of related categories.
            frequency: How often it occurs, counting every sentence.
            typicality_without_frequency: Typicality, less the part that comes from being
                frequent.
            stamp: Lets `--pins` tell which cells you edited. Keep it with its row.
        """
        from sortal.queries.category_tables import categories_table
        from sortal.queries.stamps import stamped

        return stamped(categories_table(self), self)

    @property
    def feature_types(self) -> pd.DataFrame:
        """The words that best stand for each feature type.

        Columns:
            feature_type: The id of the type.
            rank, word, weight: Its words, best first. A type's weights sum to 1.
            label: The name of the type.
        """
        from sortal.queries.category_tables import feature_types_table

        return feature_types_table(self)

    @property
    def associations(self) -> pd.DataFrame:
        """How strongly each category draws on each feature type.

        Columns:
            category, feature_type: Their ids.
            weight: P(feature type | category).
        """
        from sortal.queries.category_tables import associations_table

        return associations_table(self)

    @property
    def broader(self) -> pd.DataFrame:
        """Which term is a kind of which. A term's most probable link comes first.

        Columns:
            term, broader: The narrower and the broader term.
            evidence: What the link rests on.
            confidence: The estimated chance that the link is right.
            relation: `kind`, or `instance` for a name.
        """
        from sortal.queries.glossary import broader_table

        return broader_table(self)

    @property
    def glossary(self) -> pd.DataFrame:
        """The rows of `categories`, as a glossary to edit and pass back with `--pins`.

        Columns:
            term, variants: The term and its other spellings, parted by `;`.
            category, label: As in `categories`.
            broader: Its most probable broader term.
            definition, example: Sentences of the corpus.
            source: Where the definition stands, or else the example.
            confidence, broader_confidence: The confidence in its category, and in its broader
                term.
            group, stamp: As in `categories`.
        """
        from sortal.queries.glossary import glossary_table
        from sortal.queries.stamps import stamped

        return stamped(glossary_table(self), self)

    @property
    def mentions(self) -> pd.DataFrame:
        """A concordance of the mentions that the model kept, at most `--max-mentions` a term.

        Columns:
            term, sense: The term, and the number of its sense in `senses`.
            before, mention, after: The sentence, cut around the mention.
            source: The file, and the line for a record.
        """
        from sortal.queries.glossary import mentions_table

        return mentions_table(self)

    @property
    def features(self) -> pd.DataFrame:
        """Up to 20 features of each term's main sense, as people might list them.

        Columns:
            term, rank, feature: The term, and its features from the strongest down.
            relation: Such as `is a`, `has`, `looks` or `does`.
            weight: The feature's share among those of the term.
            mentions: How many of the term's own mentions link it to the feature.
            feature_type: The id of the feature type that the word belongs to.
            evidence: `seen` with this term, or `inherited` from similar terms.
            certainty: How sure the relation is. Below 0.5 it is a guess.
        """
        from sortal.queries.feature_tables import features_table

        return features_table(self)

    @property
    def category_features(self) -> pd.DataFrame:
        """The features that the members of each category share.

        Columns:
            category, rank, feature, relation: As in `features`, for a category.
            share: The share of the members that have the feature, seen or inherited.
            defining: Whether four in five members have it, and the text says it of at least
                three.
            seen: The share of the members of which the text says it.
            label: The name of the category.
        """
        from sortal.queries.feature_tables import category_features_table

        return category_features_table(self)

    @property
    def senses(self) -> pd.DataFrame:
        """A row for each sense of each term.

        Columns:
            term, sense: The term and the number of the sense. Sense 1 is the main one.
            share: The share of the term's mentions that have this sense.
            category: The category that the sense fits, if any does.
            words: Words that tell this sense from the others.
            label, features: The name of that category, and the features of the sense.
        """
        from sortal.queries.feature_tables import senses_table

        return senses_table(self)

    @property
    def neighbours(self) -> pd.DataFrame:
        """The 20 terms that are most similar to each term.

        Columns:
            term, rank, other: The term, and its neighbours from the nearest down.
            similarity: The cosine of their rows in `vectors`.
        """
        from sortal.queries.similarity import neighbours_table

        return neighbours_table(self)

    @property
    def vectors(self) -> pd.DataFrame:
        """A vector of length 1 for each term, in the columns `term`, `d1`, `d2` and so on."""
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
            terms: A term, or the terms of the rows. By default, all terms.
            others: A term, or the terms of the columns. By default, those of the rows, or all
                for a single term.
        """
        from sortal.queries.similarity import similarity

        return similarity(self, terms, others)

    def contrast(self, term: str, other: str) -> pd.DataFrame:
        """What sets two terms apart: the features seen with each that the other lacks.

        Columns:
            term, rank, feature, relation, weight, mentions: As in `features`.

        Args:
            term: A term.
            other: The term to hold it against.
        """
        from sortal.queries.feature_tables import contrast_table

        return contrast_table(self, term, other)

    def feature_sentences(self, term: str) -> pd.DataFrame:
        """Up to three sentences behind each feature of a term.

        Columns:
            sense, feature, relation, evidence: As in `senses` and `features`.
            before, mention, after, source: As in `mentions`. An inherited feature has the
                sentences of a similar term.

        Args:
            term: A term.
        """
        from sortal.queries.feature_tables import feature_sentences_table

        return feature_sentences_table(self, term)

    def guess(self, text: str, top: int = 10) -> pd.DataFrame:
        """The terms that a text may describe.

        Columns:
            rank, term, probability: The terms, from the likeliest down.
            words: The words of the text that speak most for the term.

        Args:
            text: A description.
            top: How many terms to give.
        """
        from sortal.queries.guess import guess_table

        return guess_table(self._guesser.one(text, top)).drop(columns="line")

    def guess_texts(self, texts: Iterable[str] | str, top: int = 10) -> pd.DataFrame:
        """`guess` for many texts. A text with no known word has no row.

        Columns:
            line: The number of the text.
            rank, term, probability, words: As in `guess`.

        Args:
            texts: The descriptions.
            top: How many terms to give for each.
        """
        from sortal.queries.guess import guess_table

        return guess_table(self._guesser.many([texts] if isinstance(texts, str) else texts, top))

    def ask(self, object: str, predicate: str) -> Answer:
        """Can the predicate sensibly be said of the object?

        The answer has `verdict`, `plausibility` and `seen` as in `ask_pairs`, and a `reason`.
        For a word with several uses, `other_readings` holds the answers for those that make less
        sense, or are rarer.

        Args:
            object: A noun or an entity.
            predicate: A word, a predicate's full name such as `amod:blue`, or a relation.
        """
        return self._asker.one(object, predicate)

    @taking(PairKeywords)
    def ask_pairs(
        self,
        pairs: TableInput,
        **reading: Unpack[PairKeywords],
    ) -> pd.DataFrame:
        """An answer for each row of a table of pairs.

        Columns:
            object, predicate: As you gave them.
            seen: How often the pair was observed.
            plausibility: From 0 to 1.
            verdict: `sensible`, `nonsense`, `unsure`, or `unknown` for a name that the model
                lacks.
            read_as: The model's name for the predicate. In text it is a relation and a lemma:
                `amod:blue` (is blue), `obj:eat` (is eaten) or `nsubj:bark` (barks).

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
        """A finding for each row that can be judged, worst first.

        `attrs` of the result counts the rows, and those that were unjudged or ignored.

        Columns:
            file, line: Where the row is.
            object, predicate: The more suspect end of the row. `relation^-1` means that the
                object is the tail.
            plausibility: The chance that the row is right, if 1% of rows are wrong.
            verdict: `nonsense`, `unknown` for a name that the model lacks, `unsure` or
                `sensible`.
            reason: What is odd, and the counts that say so.
            head, relation, tail: The row as it was written.
            check, suggestion: The check that found the fault, and a likely correction.
            pattern: The fault in words that other rows share.
            truth: The chance that a triple holds, given that it makes sense. Exactly 0.5 means
                that it is not known.

        Args:
            tables: The tables or graphs, as `learn_pairs` takes them.
            types: A table of entity and type, beyond those in the model.
            ignore: A check, a relation, a table of rows or patterns, or a list of these.
            unjudged: List the rows that could not be judged instead, with the cause.
            facts: Rank the triples by `truth` instead, the least likely first.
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
        """The blanks of a table, first those that are likeliest to be missing values.

        Columns:
            file, line: The entity's first row.
            object, predicate: The entity, and what it lacks.
            plausibility, verdict, reason: `sensible` means applicable, and `nonsense` means not
                applicable. The reason says if it is probably missing.
            suggestion: A value, if one is more likely than not.

        Args:
            tables: The tables or graphs, as `learn_pairs` takes them.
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
        """What each kind of entity in a graph or a sheet has.

        Columns:
            kind, relation: Their labels or short names.
            values: The kinds of the tails, or the datatype with its usual range, pattern or
                values.
            least, most: How many values a member has. They are 0 and empty where no rule holds.
            support: How many members have the relation.
            exceptions: How often the learnt data break the rules of this row.
            members: How many members the kind has.
            strength: `firm` if all its rules are, `weak` if one is not, and `none` if the row
                only describes what was seen.
            kind_name, relation_name: The full names.
        """
        from sortal.queries.schema_table import schema_table

        return schema_table(self)

    @property
    def tree(self) -> pd.DataFrame:
        """The predicability trees. An object has a row in each tree, and a predicate in one.

        Columns:
            node, parent: The ids of a node and of its parent, which is empty for a root.
            kind, name: `object` or `predicate`, and its name.
            label: The classes that the node spans. The column is there only if there are types.
            tree: The number of the tree, from 0.
        """
        from sortal.queries.kind_names import with_node_labels
        from sortal.queries.tree_outline import tree_table, with_tree_numbers

        part = self._asker.part
        return with_tree_numbers(part, with_node_labels(self, tree_table(part)))

    @property
    def object_clusters(self) -> pd.DataFrame:
        """The kinds of object that the flat model finds.

        Columns:
            object, cluster: The object and the id of its cluster.
            label: The name of the cluster. The column is there only if there are types.
        """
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
            base: For RDF, the start of the IRIs of names that have none.
            definitions: Whether SKOS and OWL quote the definitions from the corpus.
        """
        from sortal.outputs.exports import exported

        check_output(out)
        exported(self, what, base, definitions).write(out, format)

    def report(self, path: PathLike, *, sentences: bool = True, title: str | None = None) -> None:
        """Write the explorer, as one HTML file.

        Args:
            path: The file.
            sentences: Whether to show sentences of the corpus, and their sources.
            title: The title of the page.
        """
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
