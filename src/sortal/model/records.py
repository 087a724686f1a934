"""Frozen dataclasses as members of a zip file, checked against their annotations when read.

An array is a `.npy` member, a nested dataclass is a folder, None is no member, and any other
field is JSON. Nothing is pickled. A field with a default may be absent: that is how a file of an
older format opens. A long `Sequence` goes on in `NAME.1.json` and so on, and each of these pages is
read when it is first needed.
"""

import io
import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager
from dataclasses import MISSING, Field, fields, is_dataclass
from functools import cache
from itertools import chain, count, takewhile
from types import NoneType, UnionType
from typing import Annotated, Any, TypeVar, Union, get_args, get_origin, get_type_hints

import msgspec
import numpy as np

from sortal.evidence.arrays import Axes, Bools, Floats, Hashes, Ints, Ragged

Record = TypeVar("Record")
_PAGE_ITEMS = 2048  # part of the format

# NumPy cannot count or repeat by unsigned 64-bit integers, so only hashes may be those.
_DTYPES: Mapping[Any, tuple[str, ...]] = {
    Ints: ("i1", "i2", "i4", "i8", "u1", "u2", "u4"),
    Floats: ("f2", "f4", "f8"),
    Bools: ("b1",),
    Hashes: ("u8",),
}


def encode_record(record: Any, folder: str) -> Iterator[tuple[str, bytes]]:
    """The members that hold a record."""
    hints = get_type_hints(type(record))
    for field in fields(record):
        name, value = f"{folder}/{field.name}", getattr(record, field.name)
        if is_dataclass(value):
            yield from encode_record(value, name)
        elif isinstance(value, np.ndarray):
            buffer = io.BytesIO()
            np.save(buffer, np.ascontiguousarray(value), allow_pickle=False)
            yield f"{name}.npy", buffer.getvalue()
        elif get_origin(hints[field.name]) is Sequence:
            for page, start in enumerate(range(0, len(value) or 1, _PAGE_ITEMS)):
                yield (
                    _page_name(name, page),
                    msgspec.json.encode(value[start : start + _PAGE_ITEMS]),
                )
        elif value is not None:
            yield f"{name}.json", msgspec.json.encode(value, enc_hook=np.generic.item)


def _page_name(name: str, page: int) -> str:
    return f"{name}.{page}.json" if page else f"{name}.json"


class _Pages(Sequence[Any]):
    """A list of which only the pages in use are read. All but the last are full."""

    def __init__(self, read: Callable[[int], list[Any]], last: int) -> None:
        self._read, self._last = cache(read), last

    def __len__(self) -> int:
        return self._last * _PAGE_ITEMS + len(self._read(self._last))

    def __iter__(self) -> Iterator[Any]:
        return chain.from_iterable(map(self._read, range(self._last + 1)))

    def __getitem__(self, at: Any) -> Any:
        if isinstance(at, slice):
            return [self[place] for place in range(len(self))[at]]
        page, place = divmod(range(len(self))[at], _PAGE_ITEMS)
        return self._read(page)[place]

    def __reduce__(self) -> tuple[type, tuple[list[Any]]]:
        return list, (list(self),)


class RecordReader:
    """Reads one record. A fault is a ValueError, or a KeyError for a missing member.

    `sizes` holds the axes whose lengths are known, and gains the others. A record may have a
    `check` method for what its annotations cannot say. Pages are read later, inside `guard`.
    """

    def __init__(
        self,
        members: list[str],
        read: Callable[[str], bytes],
        sizes: dict[str, int],
        guard: Callable[[], AbstractContextManager[None]],
    ) -> None:
        self._members, self._read, self._sizes, self._guard = set(members), read, sizes, guard
        self._positions: list[tuple[str, Ints, Axes]] = []
        self._checks: list[Callable[[], None]] = []

    def read(self, kind: type[Record], folder: str) -> Record:
        record = self._record(kind, folder)
        for name, positions, axes in self._positions:
            lowest, size = -int(axes.or_none), self._sizes.get(str(axes.into), 0)
            if positions.size and not lowest <= positions.min() <= positions.max() < size:
                raise ValueError(f"{name} is out of range")
        for check in self._checks:
            check()
        return record

    def _record(self, kind: Any, folder: str) -> Any:
        hints = get_type_hints(kind, include_extras=True)
        names = [
            field.name
            for field in fields(kind)
            if not _has_default(field) or self._holds(f"{folder}/{field.name}")
        ]
        record = kind(**{name: self._field(hints[name], f"{folder}/{name}") for name in names})
        if hasattr(record, "check"):
            self._checks.append(record.check)
        return record

    def _field(self, hint: Any, name: str) -> Any:
        if get_origin(hint) is Annotated:
            value = self._field(get_args(hint)[0], name)
            if value is not None:
                self._hold_to_axes(name, value, get_args(hint)[1])
            return value
        if get_origin(hint) in (Union, UnionType) and NoneType in get_args(hint):
            return self._field(get_args(hint)[0], name) if self._holds(name) else None
        if is_dataclass(hint):
            return self._record(hint, name)
        if hint in _DTYPES:
            return self._array(name, _DTYPES[hint])
        if get_origin(hint) is Sequence and _page_name(name, 1) in self._members:
            return self._pages(name, hint)
        return msgspec.json.decode(self._read(f"{name}.json"), type=hint)

    def _pages(self, name: str, hint: Any) -> _Pages:
        last = max(takewhile(lambda page: _page_name(name, page) in self._members, count(1)))

        def read(page: int) -> list[Any]:
            with self._guard():
                items = msgspec.json.decode(self._read(_page_name(name, page)), type=hint)
                if len(items) > _PAGE_ITEMS or (page < last and len(items) < _PAGE_ITEMS):
                    raise ValueError(f"{name} has the wrong shape")
                return items

        return _Pages(read, last)

    def _holds(self, name: str) -> bool:
        return any(member.startswith((f"{name}.", f"{name}/")) for member in self._members)

    def _array(self, name: str, dtypes: tuple[str, ...]) -> np.ndarray:
        # np.load would allocate whatever shape the header claims, before reading any data.
        data = self._read(f"{name}.npy")
        header = io.BytesIO(data)
        np.lib.format.read_magic(header)
        shape, _, dtype = np.lib.format.read_array_header_1_0(header)
        if dtype not in map(np.dtype, dtypes):
            raise ValueError(f"{name} has the wrong type")
        array = np.frombuffer(data, dtype, math.prod(shape), header.tell()).reshape(shape)
        if dtype.kind == "f" and not _is_finite(array):
            raise ValueError(f"{name} is not finite")
        return array

    def _hold_to_axes(self, name: str, value: Any, axes: Axes) -> None:
        if isinstance(value, Ragged):
            _check_offsets(name, value)
            shape = (len(value), len(value.values))[: len(axes.names)]
            value = value.values
        else:
            shape = value.shape if isinstance(value, np.ndarray) else (len(value),)
        lengths = zip(axes.names, shape, strict=False)
        expected = tuple(self._sizes.setdefault(axis, length) for axis, length in lengths)
        if len(shape) != len(axes.names) or shape != expected:
            raise ValueError(f"{name} has the wrong shape")
        if axes.into:
            self._positions.append((name, value, axes))


def _is_finite(array: Floats) -> bool:
    if array.dtype == np.float16:  # NumPy is slow with these, so look at the exponent's bits
        return bool((array.view(np.uint16) & 0x7C00).max(initial=0) < 0x7C00)
    return bool(np.isfinite(array).all())


def _has_default(field: Field[Any]) -> bool:
    # None is stored as no member, so where None is allowed, absence means None.
    has_one = field.default is not MISSING or field.default_factory is not MISSING
    return has_one and NoneType not in get_args(field.type)


def _check_offsets(name: str, rows: Ragged) -> None:
    offsets = rows.offsets
    flat = offsets.ndim == rows.values.ndim == 1 and len(offsets) > 0
    ordered = flat and offsets.dtype in (np.int32, np.int64) and (offsets[:-1] <= offsets[1:]).all()
    if not ordered or offsets[0] or offsets[-1] != len(rows.values):
        raise ValueError(f"the rows of {name} do not fit its values")
