"""The model as users meet it in Python. Each method hands over to the module that does the job."""

from collections.abc import Iterable
from functools import cached_property
from typing import TYPE_CHECKING, Any

from sortal.files import PathLike
from sortal.model.parts import Parts

if TYPE_CHECKING:
    import pandas as pd

    from sortal.queries.ask import Answer, Asker
    from sortal.queries.guess import Guesser


class Model(Parts):
    """What Sortal learnt. Get one from `sortal.learn`, `sortal.learn_pairs` or `sortal.load`."""

    @property
    def categories(self) -> "pd.DataFrame":
        """Term, category, label, typicality, confidence, mentions, second_choice and note."""
        from sortal.queries.category_tables import categories_table

        return categories_table(self)

    @property
    def feature_types(self) -> "pd.DataFrame":
        """The words that best mark each type: feature_type, rank, word, weight and label."""
        from sortal.queries.category_tables import feature_types_table

        return feature_types_table(self)

    @property
    def associations(self) -> "pd.DataFrame":
        """How strongly each category draws on each type: category, feature_type and weight."""
        from sortal.queries.category_tables import associations_table

        return associations_table(self)

    @property
    def broader(self) -> "pd.DataFrame":
        """Which term names a kind of which: term, broader and evidence. There is no cycle."""
        from sortal.model.broader import broader_table

        return broader_table(self)

    def guess(self, text: str, top: int = 10) -> "pd.DataFrame":
        """The terms that the text may describe: rank, term, probability and the deciding words."""
        return self._guesser.one(text, top)

    def guess_texts(self, texts: Iterable[str], top: int = 10) -> "pd.DataFrame":
        """`guess` for many texts, with `line` from 1. A text with no known word has no row."""
        return self._guesser.many(texts, top)

    def ask(self, object: str, predicate: str) -> "Answer":
        """Can the predicate sensibly be said of the object? Verdict, plausibility and reason."""
        return self._asker.one(object, predicate)

    def ask_pairs(self, pairs: Any, **reading: Any) -> "pd.DataFrame":
        """Ask about each row of a data frame or file that has the columns object and predicate."""
        return self._asker.many(pairs, **reading)

    def audit(
        self, tables: Any, *, types: Any = None, ignore: Any = None, **reading: Any
    ) -> "pd.DataFrame":
        """Each row that can be judged, worst first, with its plausibility, verdict and reason.

        `tables`, `types` and the other keywords are as for `learn_pairs`. `ignore` is a relation,
        a table of rows, or a list of these. `attrs` counts the rows, unjudged and ignored.
        """
        from sortal.audit.rows import audit

        return audit(self, tables, types, ignore, **reading)

    def blanks(
        self, tables: Any, *, types: Any = None, ignore: Any = None, **reading: Any
    ) -> "pd.DataFrame":
        """The tables' blanks: first those likeliest to be missing, rather than not applicable."""
        from sortal.audit.blanks import blanks

        return blanks(self, tables, types, ignore, **reading)

    @property
    def tree(self) -> "pd.DataFrame":
        """The predicability tree: node, parent, kind and name, for each object and predicate."""
        from sortal.queries.kind_names import with_node_labels
        from sortal.queries.tree_outline import tree_table

        return with_node_labels(self, tree_table(self._asker.part))

    @property
    def object_clusters(self) -> "pd.DataFrame":
        """The flat model's kinds: object, cluster and, where there are types, label."""
        from sortal.queries.kind_names import with_cluster_labels
        from sortal.queries.tree_outline import cluster_table

        return with_cluster_labels(self, cluster_table(self._asker.part))

    def report(self, path: PathLike, *, sentences: bool = True, title: str | None = None) -> None:
        """Write the explorer, as one HTML file. Without `sentences` it holds no corpus text."""
        from sortal.outputs.report.explorer import write_report

        write_report(self, path, sentences=sentences, title=title)

    def _repr_html_(self) -> str:
        from sortal.outputs.report.notebook import summary_html

        return summary_html(self)

    @cached_property
    def _guesser(self) -> "Guesser":
        from sortal.queries.guess import Guesser

        return Guesser(self)

    @cached_property
    def _asker(self) -> "Asker":
        from sortal.queries.ask import Asker

        return Asker(self)


load = Model.load
