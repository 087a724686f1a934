"""The model as users meet it in Python. Each method hands over to the module that does the job."""

from functools import cached_property
from typing import TYPE_CHECKING, Any

from sortal.model.parts import Parts

if TYPE_CHECKING:
    import pandas as pd

    from sortal.model.ask import Answer, Asker


class Model(Parts):
    """What Sortal learnt. Get one from `sortal.learn`, `sortal.learn_pairs` or `sortal.load`."""

    def ask(self, object: str, predicate: str) -> "Answer":
        """Can the predicate sensibly be said of the object? Verdict, plausibility and reason."""
        return self._asker.one(object, predicate)

    def ask_pairs(self, pairs: Any, **reading: Any) -> "pd.DataFrame":
        """Ask about each row of a data frame or file that has the columns object and predicate."""
        return self._asker.many(pairs, **reading)

    @property
    def tree(self) -> "pd.DataFrame":
        """The predicability tree: node, parent, kind and name, for each object and predicate."""
        from sortal.model.tree_reading import tree_table

        return tree_table(self._asker.part)

    @property
    def object_clusters(self) -> "pd.DataFrame":
        """The flat model's kinds: object and cluster."""
        from sortal.model.tree_reading import cluster_table

        return cluster_table(self._asker.part)

    @cached_property
    def _asker(self) -> "Asker":
        from sortal.model.ask import Asker

        return Asker(self)


load = Model.load
