"""From rows marked sensible or nonsense to pins, and from pins to the counts that they guide."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from sortal.corrections.tables import NO, YES, Faults
from sortal.evidence.arrays import Floats, cell_positions
from sortal.evidence.pairs import PairCounts
from sortal.evidence.vocabulary import positions_in
from sortal.model.pins import PairPins
from sortal.model.predicability import Predicability
from sortal.predicability.verdicts import VERDICTS, judge
from sortal.queries.names import Inflections, pair_names

PinnedPairs = dict[tuple[str, str], bool]  # whether an object and a predicate make sense together


def pinned_pairs_of(part: Predicability | None) -> PinnedPairs:
    if part is None or (pins := part.pins) is None:
        return {}
    objects, predicates = part.counts.objects, part.counts.predicates
    rows = zip(pins.objects, pins.predicates, pins.sensible.tolist(), strict=True)
    return {(objects[item], predicates[said]): sensible for item, said, sensible in rows}


def read_pinned_pairs(
    rows: list[Any], counts: PairCounts, inflections: Inflections, old: Predicability | None = None
) -> PinnedPairs:
    """The old model's pins, with those that the rows add, change and take away."""
    pinned_pairs, faults = pinned_pairs_of(old), Faults()
    if not rows:
        return pinned_pairs
    objects, predicates = pair_names(counts, inflections)
    named = []
    for row in _with_a_say(rows, faults):
        item, said = objects.readings(row.object), predicates.readings(row.predicate)
        if item and said:
            named.append((row, (counts.objects[item[0]], counts.predicates[said[0]])))
        elif not faults.wants_hints:
            faults.add(row, "a name is unknown.")
        elif item:
            faults.add(row, predicates.lacking("predicate", row.predicate))
        else:
            faults.add(row, objects.lacking("object", row.object))
    first: dict[tuple[str, str], Any] = {}
    verdicts = _verdicts([pair for _, pair in named], old)
    for (row, pair), verdict in zip(named, verdicts, strict=True):
        if _mark(row) in NO:
            pinned_pairs.pop(pair, None)
        elif _is_pin(row, verdict):
            pinned_pairs[pair] = _verdict(row) == "sensible"
            if _verdict(other := first.setdefault(pair, row)) != _verdict(row):
                faults.add(row, f"{' + '.join(pair)} is {_verdict(other)} by {other.place}.")
    faults.refuse()
    return pinned_pairs


def counts_with_pins(
    counts: PairCounts, pinned_pairs: PinnedPairs
) -> tuple[PairCounts, PairPins | None]:
    if not pinned_pairs:
        return counts, None
    pairs = sorted(pinned_pairs)
    objects = positions_in(counts.objects, [item for item, _ in pairs])
    predicates = positions_in(counts.predicates, [said for _, said in pairs])
    seen = np.append(counts.counts, 0)[cell_positions(counts.seen, objects, predicates)]
    pins = PairPins(objects, predicates, np.array([pinned_pairs[pair] for pair in pairs]), seen)
    return _with_cells(counts, pins, np.where(pins.sensible, np.maximum(seen, 1), 0)), pins


def true_counts(part: Predicability) -> PairCounts:
    return part.counts if part.pins is None else _with_cells(part.counts, part.pins, part.pins.seen)


def _with_cells(counts: PairCounts, pins: PairPins, values: Floats) -> PairCounts:
    objects, predicates = counts.seen.row_of_value(), counts.seen.values
    kept = counts.counts * (pins.find(objects, predicates) < 0)
    return PairCounts.from_rows(
        counts.objects,
        counts.predicates,
        np.append(objects, pins.objects),
        np.append(predicates, pins.predicates),
        np.append(kept, values),
    )


def _verdict(row: Any) -> str:
    return str(row.verdict).casefold()


def _mark(row: Any) -> str:
    return (row.pinned or "").casefold()


def _with_a_say(rows: list[Any], faults: Faults) -> list[Any]:
    kept = []
    for row in rows:
        if _verdict(row) not in ("", *VERDICTS):
            faults.add(row, f"the verdict is sensible or nonsense, not '{row.verdict}'.")
        elif _mark(row) and _mark(row) not in YES | NO:
            faults.add(row, f"the column pinned takes yes or no, not '{row.pinned}'.")
        elif _verdict(row) in ("sensible", "nonsense") or _mark(row) in NO:
            kept.append(row)
        elif _mark(row):
            faults.add(row, "a pinned row needs the verdict sensible or nonsense.")
    return kept


def _is_pin(row: Any, models_verdict: str) -> bool:
    """A table that Sortal wrote has a plausibility. There, only edited or marked rows count."""
    if _mark(row) or not row.plausibility:
        return True
    if row.line is None:
        return _verdict(row) != models_verdict
    try:  # an audit judges a row in its own table, and calls it sensible from even odds
        return (_verdict(row) == "sensible") != (float(row.plausibility.replace(",", ".")) >= 0.5)
    except ValueError:
        return True


def _verdicts(pairs: Sequence[tuple[str, str]], part: Predicability | None) -> list[str]:
    verdicts = np.full(len(pairs), "unknown", object)
    if part is not None:
        objects = positions_in(part.counts.objects, [item for item, _ in pairs])
        predicates = positions_in(part.counts.predicates, [said for _, said in pairs])
        known = (objects >= 0) & (predicates >= 0)
        judged = judge(part, objects[known], predicates[known]).verdicts
        verdicts[known] = np.array(VERDICTS, object)[judged]
    return list(verdicts)
