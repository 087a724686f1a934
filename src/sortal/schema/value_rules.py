"""Rules about the far end of a triple. Each class is one sort of rule, for every kind and relation.

A kind with a relation is a *slot*. A rule's exceptions are the learnt triples that would break it
if each were left out, so a slot whose values are often new has no firm rule against new ones.
"""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd
from scipy.sparse import csr_array

from sortal.evidence.arrays import Bools, Floats, Hashes, Ints, Ragged, indicator
from sortal.evidence.hashing import combine, first_occurrences, hash_names, hash_rows
from sortal.model.triples import Triples
from sortal.schema.kinds import covering_kinds, narrowness
from sortal.schema.literals import NUMBER, Values, family_of, is_code, loosened
from sortal.schema.strength import RARE, TOLERATED, WEAK, Strength, is_rare

_FEWEST_CODES = 10  # fewer distinct values are a list, not a pattern
_MOST_NUMBERS = 20  # more are a range, not a list
_FEWEST_TRIMMED = 10
_SMALLER_BY = 50


@dataclass(frozen=True, eq=False)
class Statements:
    """Triples, with what rules need to know of their entities."""

    values: Values
    kinds: csr_array  # entities by kinds, without the kind of all things
    is_described: Bools
    learnt_mentions: Ints  # for each entity, the learnt triples that end in it
    # One entry for each slot of each triple:
    rows: Ints
    slots: Ints
    is_learnt: Bools

    @property
    def triples(self) -> Triples:
        return self.values.triples


class ValueRule(ABC):
    TOLERATED = TOLERATED

    def __init__(self, learnt: Statements, slot_count: int) -> None:
        self._learnt, self._slot_count = learnt, slot_count
        uses = np.flatnonzero(self._applies(learnt)[learnt.rows])
        self._support = np.bincount(learnt.slots[uses], minlength=slot_count)
        self._learn(learnt.rows[uses], learnt.slots[uses])
        broken = learnt.slots[uses[self.test(learnt)[1]]]
        exceptions = np.bincount(broken, minlength=slot_count)
        self.strength = Strength(self._support, exceptions, self.TOLERATED)

    def test(self, statements: Statements) -> tuple[Ints, Bools]:
        """The entries of `statements` that the rule is about, and which of those break it."""
        is_about = (
            self._applies(statements)[statements.rows] & (self._support > 0)[statements.slots]
        )
        uses = np.flatnonzero(is_about)
        where = statements.rows[uses], statements.slots[uses], statements.is_learnt[uses]
        return uses, self._breaks(statements, *where)

    def holds(self, slot: int, bound: float = WEAK) -> bool:
        return bool(self.is_stated[slot]) and self.strength.holds(slot, bound)

    @cached_property
    def is_stated(self) -> Bools:
        """For each slot, whether the rule is of a form that is worth stating."""
        return self._support > 0

    @abstractmethod
    def _applies(self, statements: Statements) -> Bools:
        """For each triple."""

    def _learn(self, rows: Ints, slots: Ints) -> None:  # noqa: B027 (some have nothing to learn)
        pass

    @abstractmethod
    def _breaks(self, statements: Statements, rows: Ints, slots: Ints, own: Bools) -> Bools:
        """`own` marks the triples that the rule has learnt from."""


class SetRule(ValueRule):
    """Something about a value is one of a set."""

    @abstractmethod
    def _codes(self, statements: Statements, rows: Ints) -> Ints | Hashes: ...

    def usual(self, slot: int) -> Ints:
        """A learnt triple for each member of the set, the commonest first."""
        return self._usual[slot]

    def _learn(self, rows: Ints, slots: Ints) -> None:
        members, keys = pd.factorize(self._keys(self._learnt, rows, slots))
        self._index, self._counts = pd.Index(keys), np.append(np.bincount(members), 0)
        examples = np.empty(len(keys), int)
        examples[members] = np.arange(len(rows))
        examples = examples[np.lexsort((-self._counts[:-1], slots[examples]))]
        is_first = np.diff(slots[examples], prepend=-1) > 0
        examples = examples[
            is_first | ~is_rare(self._counts[members[examples]], self._support[slots[examples]])
        ]
        lengths = np.bincount(slots[examples], minlength=self._slot_count)
        self._usual = Ragged.of_lengths(lengths, rows[examples])

    def _breaks(self, statements: Statements, rows: Ints, slots: Ints, own: Bools) -> Bools:
        counts = self._counts[self._index.get_indexer(self._keys(statements, rows, slots))]
        return is_rare(counts, self._support[slots])

    def _keys(self, statements: Statements, rows: Ints, slots: Ints) -> Hashes:
        return combine(slots.astype(np.uint64), self._codes(statements, rows))


class Datatypes(SetRule):
    def written(self, slot: int, family: int) -> list[str]:
        """The datatypes that the slot's literals of one family have."""
        names = self._learnt.triples.datatypes
        own = [names[datatype] for datatype in self._seen[[slot]].indices]
        return [name for name in own if family_of(name, names) == family]

    @cached_property
    def _seen(self) -> csr_array:
        learnt = self._learnt
        datatypes = learnt.triples.datatype_of_row[learnt.rows]
        shape = self._slot_count, len(learnt.triples.datatypes)
        return indicator(learnt.slots[datatypes >= 0], datatypes[datatypes >= 0], shape)

    def _applies(self, statements: Statements) -> Bools:
        return (statements.triples.tail_of_row >= 0) | (statements.triples.value_of_row >= 0)

    def _codes(self, statements: Statements, rows: Ints) -> Ints:
        return statements.values.families[rows]


class ListedTexts(SetRule):
    def _applies(self, statements: Statements) -> Bools:
        return statements.values.is_text

    def _codes(self, statements: Statements, rows: Ints) -> Ints:
        return statements.triples.value_of_row[rows]


class ListedNumbers(SetRule):
    @cached_property
    def is_stated(self) -> Bools:
        return (self._support > 0) & (self._usual.lengths <= _MOST_NUMBERS)

    def _applies(self, statements: Statements) -> Bools:
        return _is_number(statements)

    def _codes(self, statements: Statements, rows: Ints) -> Hashes:
        return statements.values.numbers[rows].view(np.uint64)


class OneName(SetRule):
    """The tail is always the same bare name, as a licence is. No kind of tail says that."""

    @cached_property
    def is_stated(self) -> Bools:
        is_stated = self._usual.lengths == 1
        rows = self._usual.values[self._usual.offsets[:-1][is_stated]]
        is_stated[is_stated] = ~self._learnt.is_described[self._learnt.triples.tail_of_row[rows]]
        return is_stated

    def _applies(self, statements: Statements) -> Bools:
        return (statements.triples.tail_of_row >= 0) & np.isnan(statements.values.numbers)

    def _codes(self, statements: Statements, rows: Ints) -> Ints:
        return statements.triples.tail_of_row[rows]


class Shapes(SetRule):
    """Codes, such as XY-123, have one of a few shapes. Mere words have no shape to speak of."""

    MOST = 1

    def shapes(self, slot: int) -> list[str]:
        shapes, shape_of_row = self._learnt.values.shapes
        return [self._form(shapes[shape]) for shape in shape_of_row[self.usual(slot)]]

    @cached_property
    def is_stated(self) -> Bools:
        is_stated = self._is_varied & (self._usual.lengths <= self.MOST)
        for slot in np.flatnonzero(is_stated).tolist():
            is_stated[slot] = all(map(is_code, self.shapes(slot)))
        return is_stated

    def _learn(self, rows: Ints, slots: Ints) -> None:
        super()._learn(rows, slots)
        distinct = first_occurrences(hash_rows([slots, self._learnt.triples.value_of_row[rows]]))
        self._is_varied = np.bincount(slots[distinct], minlength=self._slot_count) >= _FEWEST_CODES

    def _form(self, shape: str) -> str:
        return shape

    def _applies(self, statements: Statements) -> Bools:
        return statements.values.is_text

    def _codes(self, statements: Statements, rows: Ints) -> Hashes:
        shapes, shape_of_row = statements.values.shapes
        return hash_names(map(self._form, shapes))[shape_of_row[rows]]


class LooseShapes(Shapes):
    MOST = 3

    def _form(self, shape: str) -> str:
        return loosened(shape)


class OwnValues(ValueRule):
    """A text that is new to its relation is not one that another relation often has."""

    def home(self, value: int, relation: int) -> int:
        """The other relation that has the value most often."""
        counts = self._counts[[value]].toarray()[0]
        counts[relation] = 0
        return int(counts.argmax())

    def _applies(self, statements: Statements) -> Bools:
        return statements.values.is_text

    def _learn(self, rows: Ints, slots: Ints) -> None:
        triples, valued = self._learnt.triples, self._applies(self._learnt)
        cells = triples.value_of_row[valued], triples.relation_of_row[valued]
        shape = len(triples.values) + 1, len(triples.relations)  # the last is for new values
        self._counts = csr_array((np.ones(len(cells[0]), np.int32), cells), shape)

    def _breaks(self, statements: Statements, rows: Ints, slots: Ints, own: Bools) -> Bools:
        if not len(rows):
            return own
        values = np.minimum(statements.triples.value_of_row[rows], self._counts.shape[0] - 1)
        here = self._counts[values, statements.triples.relation_of_row[rows]]
        return (here <= own) & (self._counts.sum(axis=1)[values] - here > 2)


class NoEmptyTexts(ValueRule):
    def _applies(self, statements: Statements) -> Bools:
        return statements.values.is_text

    def _breaks(self, statements: Statements, rows: Ints, slots: Ints, own: Bools) -> Bools:
        is_empty = np.array([not text.strip() for text in statements.triples.values], bool)
        return is_empty[statements.triples.value_of_row[rows]]


class WholeNumbers(ValueRule):
    def _applies(self, statements: Statements) -> Bools:
        return _is_number(statements)

    def _breaks(self, statements: Statements, rows: Ints, slots: Ints, own: Bools) -> Bools:
        return statements.values.numbers[rows] % 1 != 0


class NoNegatives(ValueRule):
    def _applies(self, statements: Statements) -> Bools:
        return _is_number(statements)

    def _breaks(self, statements: Statements, rows: Ints, slots: Ints, own: Bools) -> Bools:
        return statements.values.numbers[rows] < 0


class Ranges(ValueRule):
    """A number or a date lies within bounds that leave room beyond the extremes that were seen."""

    def _applies(self, statements: Statements) -> Bools:
        return ~np.isnan(statements.values.numbers)

    def _learn(self, rows: Ints, slots: Ints) -> None:
        numbers = self._learnt.values.numbers
        ordered = Ragged.of_lengths(self._support, rows[np.lexsort((numbers[rows], slots))])
        self.bounds = np.zeros((self._slot_count, 2))
        self.extremes = np.zeros((self._slot_count, 2), int)  # the triples that end the usual range
        for slot in np.flatnonzero(self._support).tolist():
            own = numbers[ordered[slot]]
            low = -_bound(-own[::-1])
            if low <= 0 < own[0]:  # a slip of the unit can also make an amount far too small
                low = own[int(len(own) >= _FEWEST_TRIMMED)] / _SMALLER_BY
            self.bounds[slot] = low, high = _rounded_out(low, _bound(own), float(np.median(own)))
            self.extremes[slot] = ordered[slot][(low <= own) & (own <= high)][[0, -1]]

    def _breaks(self, statements: Statements, rows: Ints, slots: Ints, own: Bools) -> Bools:
        numbers = statements.values.numbers[rows]
        return (numbers < self.bounds[slots, 0]) | (numbers > self.bounds[slots, 1])


def _bound(ascending: Floats) -> float:
    """The highest few may be slips, and count only if they are within the bound of the rest."""
    rest = ascending[: max(len(ascending) - 1 - int(RARE * len(ascending)), 1)]
    return _beyond(
        ascending[ascending <= _beyond(rest)] if len(ascending) >= _FEWEST_TRIMMED else ascending
    )


def _beyond(ascending: Floats) -> float:
    """Twice as far from the median as the highest, or up to eight times if the tail is long.

    It is at least 5% above the highest, since years go by.
    """
    median, high, highest = (
        ascending[int(share * (len(ascending) - 1))] for share in (0.5, 0.9, 1)
    )
    stretch = (highest - median) / (high - median) if high > median else np.inf
    factor = np.clip(max(stretch, highest / median if median > 0 else 0), 2, 8)
    return max(median + factor * (highest - median), highest + 0.05 * abs(highest))


def _rounded_out(low: float, high: float, median: float) -> tuple[float, float]:
    def rounded(bound: float, outward: int) -> float:
        if not (size := min(abs(bound - median), abs(bound))):
            return bound + 0.0
        digits = 1 - int(np.floor(np.log10(size)))
        return round(outward * np.ceil(outward * bound * 10.0**digits) / 10.0**digits, digits)

    return rounded(low, -1), rounded(high, 1)


class DescribedTails(ValueRule):
    """A tail has rows or a type of its own, or at least is named in another learnt triple."""

    def _applies(self, statements: Statements) -> Bools:
        return (statements.triples.tail_of_row >= 0) & np.isnan(statements.values.numbers)

    def _breaks(self, statements: Statements, rows: Ints, slots: Ints, own: Bools) -> Bools:
        tails = statements.triples.tail_of_row[rows]
        return ~statements.is_described[tails] & (statements.learnt_mentions[tails] <= own)


class TailKinds(ValueRule):
    """A tail is of one of a few kinds. They are chosen in turn, to cover the tails narrowly."""

    TOLERATED = 0  # where there are exceptions, the check of sense tells better which are wrong

    @cached_property
    def is_stated(self) -> Bools:
        """Tails that are mostly mere names have a kind only by being such tails."""
        return 2 * self._described > self._support

    def commonest(self, slot: int, most: int) -> Ints:
        """The tails that the slot has most often."""
        tails, counts = self._tails[[slot]].indices, self._tails[[slot]].data
        return tails[np.argsort(-counts, kind="stable")[:most]]

    def tails_like(self, slot: int, kinds: Ints) -> int:
        """How many of the slot's tails are of the rarest of some kinds."""
        return int(self._tails_by_kind[[slot]].toarray()[0, kinds].min())

    @cached_property
    def _tails_by_kind(self) -> csr_array:
        return self._tails.sign() @ self._learnt.kinds

    def usual(self, slot: int) -> Ints:
        """The kinds, the commonest first."""
        own = slice(*self._counts.indptr[slot : slot + 2])
        counts, kinds = self._counts.data[own], self._counts.indices[own]
        order = np.argsort(-counts, kind="stable")
        return kinds[order][: max(np.count_nonzero(~is_rare(counts, self._support[slot])), 1)]

    def _applies(self, statements: Statements) -> Bools:
        has_kind = np.append(np.diff(statements.kinds.indptr) > 0, False)
        return has_kind[statements.triples.tail_of_row] & np.isnan(statements.values.numbers)

    def _learn(self, rows: Ints, slots: Ints) -> None:
        kinds = self._learnt.kinds
        tails = self._learnt.triples.tail_of_row[rows]
        self._counts = covering_kinds(slots, kinds[tails], self._slot_count, narrowness(kinds))
        self._described = np.bincount(slots, self._learnt.is_described[tails], self._slot_count)
        shape = self._slot_count, kinds.shape[0]
        self._tails = csr_array((np.ones(len(rows), np.int32), (slots, tails)), shape)

    def _breaks(self, statements: Statements, rows: Ints, slots: Ints, own: Bools) -> Bools:
        entries, kinds = statements.kinds[statements.triples.tail_of_row[rows]].nonzero()
        if not len(entries):
            return own
        is_usual = ~is_rare(self._counts[slots[entries], kinds], self._support[slots[entries]])
        return np.bincount(entries, is_usual, len(rows)) == 0


def _is_number(statements: Statements) -> Bools:
    return (statements.values.families == NUMBER) & ~np.isnan(statements.values.numbers)
