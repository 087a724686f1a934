"""From the decisions that reviewers saved to plain rows of pins, for the model as it is now."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import count

import pandas as pd

from sortal.corrections.categories import Scheme
from sortal.corrections.tables import Cells
from sortal.model.corpus import Corpus
from sortal.model.parts import Parts
from sortal.model.pins import EXCLUDED
from sortal.queries.identity import own_names
from sortal.readers.cleaning import label_key
from sortal.readers.review import SEPARATOR, Decision, decisions_in, refuse, refuse_conflicts

UNPINNED = "(unpinned)"  # a term's category, when that is the model's to choose again


def reviewed_rows(model: Parts, reviews: list[pd.DataFrame]) -> tuple[list[Cells], list[Cells]]:
    """Rows about terms, and rows about pairs. Decisions on an audit's rows are not for a model."""
    known = own_names(model)
    decisions = [row for table in reviews for row in decisions_in(table, known)]
    refuse_conflicts(decisions)
    of = defaultdict[str, list[Decision]](list)
    for row in decisions:
        of[row.decision].append(row)
    of_pairs = [
        {"place": row.place, "object": row.about, "predicate": row.relation, "verdict": row.value}
        for row in of["pair"]
    ]
    of_entries = [
        {"place": row.place, "term": row.about, column: row.value}
        for column in ("broader", "definition")
        for row in of[column]
    ]
    placings = _Placings(of, Scheme.of(model))
    return [*placings.rows(), *_merges(of["merge"], model), *of_entries], of_pairs


def _merges(merges: list[Decision], model: Parts) -> Iterator[Cells]:
    """A term that takes others in has them among its variants."""
    terms = model.part(Corpus).terms if merges else []
    term_of = {name: term for term in terms for name in (*term.variants, term.name)}
    taken = defaultdict[str, list[Decision]](list)
    for row in merges:
        taken[term_of[row.value].name if row.value in term_of else row.value].append(row)
    for heir, rows in taken.items():
        names = [*(term_of[heir].variants if heir in term_of else ()), *(r.about for r in rows)]
        yield {"place": rows[0].place, "term": heir, "variants": "|".join(dict.fromkeys(names))}


class _Placings:
    """A review's category is the one that now holds most of the members that it lists.

    A name that it lists none for is the label of a category, which is new unless the model has it.
    """

    def __init__(self, of: dict[str, list[Decision]], scheme: Scheme) -> None:
        self._of, self._scheme = of, scheme
        self._decided = {row.about for row in of["category"] + of["merge"]}
        self._joins = {row.about: row for row in of["join"]}
        self._by_label = {label_key(label): known for known, label in scheme.labels.items()}
        self._unused, self._new_labels = count(scheme.next_id), dict[int, str]()
        homes = defaultdict[str, Counter[int]](Counter)
        for row in of["members"]:
            members = set(row.value.split(SEPARATOR)) & scheme.category_of.keys()
            staying = sorted(members - self._decided or members)
            homes[row.about].update(scheme.category_of[term] for term in staying)
        self._ids = {name: own.most_common(1)[0][0] for name, own in homes.items() if own}
        self._staying = defaultdict[int, list[str]](list)
        for term, category in scheme.category_of.items():
            if term not in self._decided:
                self._staying[category].append(term)

    def rows(self) -> Iterator[Cells]:
        yield from self._renamings()
        for name, row in self._joins.items():
            # Both sides are pinned, or the newcomers could take the category from its members.
            for side in sorted({self._ids.get(name, -1), self._id_of(name)}):
                yield from (self._move(row, term) for term in self._staying.get(side, ()))
        for row in self._of["category"]:
            if mark := {EXCLUDED: "exclude", UNPINNED: "no"}.get(row.value):
                yield {"place": row.place, "term": row.about, "pinned": mark}
            else:
                yield self._move(row, row.about)

    def _renamings(self) -> Iterator[Cells]:
        """One row renames a category: that of a member which stays."""
        renamed = {}
        for row in self._of["label"]:
            if row.about in self._joins:
                continue
            if self._staying.get(known := self._ids.get(row.about, -1)):
                renamed[known] = row
            else:  # it holds only the terms that were moved there
                self._ids[row.about] = self._labelled(row.value)
        labels = self._scheme.labels | {known: row.value for known, row in renamed.items()}
        uses = Counter(map(label_key, labels.values()))
        taken = [row for row in renamed.values() if uses[label_key(row.value)] > 1]
        faults = [f"{row.place}: another category is labelled '{row.value}'." for row in taken]
        refuse("The pins cannot be used", faults)
        self._by_label |= {label_key(row.value): known for known, row in renamed.items()}
        for known, row in renamed.items():
            cells = {"term": self._staying[known][0], "category": str(known), "label": row.value}
            yield {"place": row.place, **cells}

    def _move(self, row: Decision, term: str) -> Cells:
        known = self._id_of(row.value)
        cells = {"category": str(known), "label": self._new_labels.get(known, ""), "pinned": "yes"}
        return {"place": row.place, "term": term, **cells}

    def _id_of(self, name: str) -> int:
        """Of the category, or of the one that it has joined."""
        passed: list[Decision] = []
        while row := self._joins.get(name):
            if row in passed:
                faults = [f"{each.place}: '{each.about}' joins '{each.value}'." for each in passed]
                refuse("The reviews merge categories in a circle. Delete one row", faults)
            passed.append(row)
            name = row.value
        return self._ids[name] if name in self._ids else self._labelled(name)

    def _labelled(self, label: str) -> int:
        if (key := label_key(label)) not in self._by_label:
            self._by_label[key] = next(self._unused)
            self._new_labels[self._by_label[key]] = label
        return self._by_label[key]
