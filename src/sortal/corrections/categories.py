"""From an edited table to pins: which rows rename a category, move a term, or start a new one."""

import logging
from collections import Counter, defaultdict
from dataclasses import dataclass, field, replace
from itertools import count

import numpy as np

from sortal.categories.alignment import best_matches, overlaps
from sortal.corrections.edits import Edit, edits_of
from sortal.corrections.rows import Row
from sortal.corrections.tables import Faults
from sortal.evidence.vocabulary import factorize
from sortal.model.categories import Categories, Terms
from sortal.model.parts import Parts
from sortal.model.pins import Lineage, Pins
from sortal.readers.cleaning import label_key
from sortal.wording import some_of

logger = logging.getLogger(__name__)

_OUT = -1  # the category of an excluded term


@dataclass(frozen=True)
class Scheme:
    """The categories as they stand, by id. Before `learn` there are none."""

    category_of: dict[str, int] = field(default_factory=dict)
    labels: dict[int, str] = field(default_factory=dict)
    pins: Pins = field(default_factory=Pins)
    next_id: int = 0

    @classmethod
    def of(cls, model: Parts) -> "Scheme":
        if not model.has(Categories):
            return cls()
        categories, pins = model.part(Categories), Pins.of(model)
        ids = categories.ids[categories.category_of].tolist()
        category_of = dict(zip(model.part(Terms).names, ids, strict=True)) | pins.category_of
        labels = dict.fromkeys(pins.category_of.values(), "") | pins.labels
        labels |= dict(zip(categories.ids.tolist(), categories.labels, strict=True))
        next_id = model.part(Lineage).next_id if model.has(Lineage) else 0
        return cls(category_of, labels, pins, max(next_id, max(labels) + 1))


def category_pins(rows: list[Row], scheme: Scheme, faults: Faults) -> Pins:
    """The scheme's pins, with those that the rows add, change and take away."""
    old = scheme.pins
    edits = list(edits_of(rows, scheme.category_of, scheme.labels, faults))
    if not scheme.labels:
        edits = _by_label(edits)
    reader = _Reader(scheme, edits, faults)
    placed = old.category_of | dict.fromkeys(old.excluded, _OUT)
    for edit, category in reader.categories():
        differs = category != scheme.category_of.get(edit.term, placed.get(edit.term))
        is_asked = edit.mark == "pin" or reader.is_own_scheme
        if category is not None and (differs or (is_asked and edit.term not in placed)):
            placed[edit.term] = category
        elif edit.mark == "unpin":
            placed.pop(edit.term, None)
    return replace(
        old,
        category_of={term: placed[term] for term in sorted(placed) if placed[term] != _OUT},
        labels=dict(sorted((old.labels | reader.names).items())),
        excluded=sorted(term for term in placed if placed[term] == _OUT),
    )


def _by_label(edits: list[Edit]) -> list[Edit]:
    """With no model to compare with, nothing tells which of a row's two cells was edited."""
    usual = {row_id: label for (row_id, label), _ in _commonest_last(edits)}
    known = set(usual.values())
    odd = [e.term for e in edits if e.id is not None and usual[e.id] != e.label in known]
    if odd:
        logger.warning("Pinned by label, which their category does not match: %s.", some_of(odd))
    return [edit._replace(id=None) if edit.label else edit for edit in edits]


def _commonest_last(edits: list[Edit]) -> list[tuple[tuple[int | None, str], int]]:
    return Counter((edit.id, edit.label) for edit in edits).most_common()[::-1]


class _Reader:
    """Finds the category that each row means. `names` gathers the labels that the user gives."""

    def __init__(self, scheme: Scheme, edits: list[Edit], faults: Faults) -> None:
        self._scheme, self._edits, self._faults = scheme, edits, faults
        self._id_of = {label_key(label): known for known, label in scheme.labels.items() if label}
        self.is_own_scheme = self._is_own_scheme()
        self.names = self._matched_labels() if self.is_own_scheme else self._renamings()
        self._id_of |= {label_key(label): known for known, label in self.names.items()}
        typed = {edit.id for edit in edits if edit.id is not None} - scheme.labels.keys()
        self._unused = count(max(scheme.next_id, max(typed, default=-1) + 1))
        self._new_ids = {n: n if n >= scheme.next_id else next(self._unused) for n in sorted(typed)}

    def categories(self) -> list[tuple[Edit, int | None]]:
        """Rows with a new id come first, so that its label is known to the rest."""
        edits = sorted(self._edits, key=lambda edit: edit.id not in self._new_ids)
        found = [(edit, self._category(edit)) for edit in edits]
        first: dict[str, tuple[Edit, int | None]] = {}
        for edit, category in found:
            if edit.id is None and not edit.label and edit.mark != "exclude":
                continue
            other, its_category = first.setdefault(edit.term, (edit, category))
            if its_category != category:
                self._faults.add(edit, f"'{edit.term}' is put elsewhere by {other.place}.")
        return found

    def _category(self, edit: Edit) -> int | None:
        """Of a row's id and label, the one that was edited counts."""
        if edit.mark == "exclude":
            return _OUT
        now = self._scheme.category_of.get(edit.term)
        by_id = None if edit.id is None or edit.id == now else self._new_ids.get(edit.id, edit.id)
        key = label_key(edit.label)
        is_unedited = now is not None and edit.label == self._scheme.labels[now]
        if not key or is_unedited or (now is not None and self._id_of.get(key) == now):
            return now if by_id is None else by_id
        if key not in self._id_of and by_id not in self._scheme.labels and by_id not in self.names:
            self._id_of[key] = next(self._unused) if by_id is None else by_id
            self.names[self._id_of[key]] = edit.label
        if by_id is not None and self._id_of.get(key) != by_id:
            self._faults.add(edit, f"category {edit.id} is not labelled '{edit.label}'.")
        return self._id_of.get(key)

    def _renamings(self) -> dict[int, str]:
        """A category is renamed when none of its rows keeps its label."""
        scheme, staying = self._scheme, defaultdict[int, list[Edit]](list)
        for edit in self._edits:
            now = scheme.category_of.get(edit.term)
            if now is not None and edit.label and edit.id in (None, now):
                staying[now].append(edit)
        leaving = {edit.term for edit in self._edits if edit.label}
        unlisted = {now for term, now in scheme.category_of.items() if term not in leaving}
        wanted = {
            now: _commonest_last(edits)[-1][0][1]
            for now, edits in sorted(staying.items(), key=lambda item: len(item[1]))
            if all(edit.label != scheme.labels[now] for edit in edits)
            and (now not in unlisted or edits[0].id == now)
        }
        # Given another's label, it joins that one. Of two with one new label, the larger stays.
        takers = {label_key(label): now for now, label in wanted.items()}
        free = [now for key, now in takers.items() if self._id_of.get(key, now) in wanted]
        return {now: wanted[now] for now in free}

    def _is_own_scheme(self) -> bool:
        """Whether the table is the user's own set of categories, and not edits to the model's."""
        keys = {label_key(edit.label) for edit in self._edits} - {""}
        is_plain = all(edit.id is None and not edit.is_from_export for edit in self._edits)
        return (
            is_plain
            and keys.isdisjoint(self._id_of)
            and len(keys) > max(len(self._scheme.labels) / 2, 2)
        )

    def _matched_labels(self) -> dict[int, str]:
        """Each label names the category that holds most of its terms, if no other needs it more."""
        edits = [e for e in self._edits if e.label and e.term in self._scheme.category_of]
        if not edits:
            return {}
        labels, label_of = factorize(edit.label for edit in edits)
        ids, id_of = factorize(self._scheme.category_of[edit.term] for edit in edits)
        found = best_matches(overlaps(id_of, label_of))
        return {ids[found[label]]: labels[label] for label in np.flatnonzero(found >= 0)}
