"""What rows ask of the categories, in the ids and labels that the model has now."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from typing import Literal, NamedTuple

from sortal.corrections.rows import Row
from sortal.corrections.tables import NO, YES, Faults
from sortal.model.pins import EXCLUDED
from sortal.queries.stamps import hash_of
from sortal.readers.cleaning import label_key

_ID = re.compile(r"(\d{1,9})(\.0)?")
_EXCLUDE = frozenset({"exclude", "excluded", EXCLUDED})

Mark = Literal["", "pin", "unpin", "exclude"]


class Edit(NamedTuple):
    place: str
    term: str  # as the model spells it
    id: int | None
    label: str
    mark: Mark
    is_from_export: bool = False


def edits_of(
    rows: list[Row], category_of: Mapping[str, int], labels: Mapping[int, str], faults: Faults
) -> Iterator[Edit]:
    tables = defaultdict[int, list[Row]](list)
    for row in rows:
        if row.stamp:
            tables[row.table].append(row)
        elif edit := _edit(row, {name: row.cells[name] for name in row.edited}, faults):
            yield edit
    for table in tables.values():
        yield from _Export(table, category_of, labels).edits(faults)


def _edit(row: Row, cells: Mapping[str, str], faults: Faults) -> Edit | None:
    category, label, pinned = (cells.get(name, "") for name in ("category", "label", "pinned"))
    said = pinned.casefold()
    if said and said not in YES | NO | _EXCLUDE:
        faults.add(row, f"the column pinned takes yes, no or exclude, not '{pinned}'.")
        return None
    if not _EXCLUDE.isdisjoint(map(str.casefold, (category, label, pinned))):
        undone = said in NO and label == EXCLUDED
        return Edit(row.place, row.term, None, "", "unpin" if undone else "exclude")
    if not (category or label or said):
        return None
    mark: Mark = "pin" if said in YES else "unpin" if said in NO else ""
    # A category that is not a number is a label, typed in the column beside its own.
    known = _id_in(category)
    label = label if known is not None else category or label
    return Edit(row.place, row.term, known, label, mark, bool(row.stamp))


def _id_in(cell: str) -> int | None:
    return int(number[1]) if (number := _ID.fullmatch(cell)) else None


class _Export:
    """An exported table, which may be older than the model, or from another model.

    A category of the table is the one that now holds most of the terms that the table leaves in it.
    """

    def __init__(
        self, rows: list[Row], category_of: Mapping[str, int], labels: Mapping[int, str]
    ) -> None:
        self._rows, self._category_of, self._labels = rows, category_of, labels
        self._sizes = Counter(category_of.values())
        self._by_id: dict[int | None, int] = {}
        self._by_label: dict[str, int] = {}
        self._members = defaultdict[str, list[Row]](list)
        for row in rows:
            stays = not (row.asks("category") and row.cells["category"])
            if stays and row.term in category_of and _label_of(row) not in _EXCLUDE:
                self._members[row.exported.get("category", "")].append(row)
        for members in self._members.values():
            if kept := [r for r in members if r.is_as_exported("label") or "label" not in r.cells]:
                self._by_id[_id_in(kept[0].cells.get("category", ""))] = self._home_of(kept)
                if not kept[0].asks("label"):
                    self._by_label[_label_of(kept[0])] = self._home_of(kept)

    def edits(self, faults: Faults) -> Iterator[Edit]:
        renaming = set()
        for members in self._members.values():
            if rows := self._renaming(members):
                renaming |= {row.place for row in rows}
                home = self._home_of(rows)
                at_home = [row for row in rows if self._category_of[row.term] == home]
                yield from (
                    Edit(r.place, r.term, home, r.cells["label"], "", True) for r in at_home
                )
        for row in self._rows:
            cells = self._asked_by(row, faults)
            if row.place in renaming:
                del cells["label"]
            if edit := _edit(row, cells, faults):
                now = self._by_label.get(label_key(edit.label)) if edit.label else None
                yield edit._replace(
                    id=None if edit.id is None else self._by_id.get(edit.id, edit.id),
                    label=edit.label if now is None else self._labels[now],
                )

    def _asked_by(self, row: Row, faults: Faults) -> dict[str, str]:
        cells = {name: row.cells[name] for name in row.edited | row.carried}
        if "category" in row.carried:  # the id was another model's
            cells = cells | {"category": "", "label": row.cells.get("label", "")}
            cells.setdefault("pinned", "yes")
        was_excluded = row.exported.get("label") == hash_of("label", EXCLUDED)
        if cells.get("pinned") == "" or (was_excluded and cells.get("label") == ""):
            cells["pinned"] = "no"
        elif cells.get("label") == "" and not cells.get("category") and "label" in row.edited:
            faults.add(row, "the label is blank. Give another, or exclude to drop the term.")
        return cells

    def _renaming(self, members: list[Row]) -> list[Row]:
        """The rows that give their category a new label, if none keeps the old one."""
        if not all(row.asks("label") for row in members):
            return []
        label = Counter(map(_label_of, members)).most_common(1)[0][0]
        rows = [row for row in members if _label_of(row) == label]
        is_most = 2 * len(members) >= self._sizes[self._home_of(rows)] or rows[0].carried
        return rows if label and is_most and label not in self._by_label else []

    def _home_of(self, rows: list[Row]) -> int:
        return Counter(self._category_of[row.term] for row in rows).most_common(1)[0][0]


def _label_of(row: Row) -> str:
    return label_key(row.cells.get("label", ""))
