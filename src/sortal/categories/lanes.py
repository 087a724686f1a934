"""Lanes: `WIDTH` float32 numbers that a kernel treats as one, with +, -, * and /.

Numba's own vectorised loops pass every partial product through memory, and spend most of a short
row starting and finishing. Lanes stay in registers. They are LLVM's portable vectors, so they
compile for any processor. They exist only inside kernels, and nothing here checks bounds.
"""

import math
import operator
from collections.abc import Callable
from functools import reduce
from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import lower_builtin, lower_cast, models, register_model, type_callable
from numpy.typing import DTypeLike, NDArray

from sortal.jit import kernel

Lanes = Any

_PARTS, _PART = 5, 8  # LLVM keeps a vector whole only if its length is a power of two
WIDTH = _PARTS * _PART  # the paper's 40 categories fill one block of lanes, its 75 types two
_CACHE_LINE = 64

_FLOAT, _INT = ir.FloatType(), ir.IntType(32)
_FLOATS, _INTS = ir.VectorType(_FLOAT, _PART), ir.VectorType(_INT, _PART)
_FRACTION_BITS, _EXPONENT_BIAS = 23, 127
ROUGHNESS = 0.087


def padded_zeros(n_rows: int, n_columns: int, dtype: DTypeLike) -> NDArray[Any]:
    """A table that starts on a cache line, with its rows padded to whole blocks of lanes."""
    width = math.ceil(n_columns / WIDTH) * WIDTH
    n_bytes = n_rows * width * np.dtype(dtype).itemsize
    memory = np.zeros(n_bytes + _CACHE_LINE, np.uint8)
    skip = -memory.ctypes.data % _CACHE_LINE
    return memory[skip : skip + n_bytes].view(dtype).reshape(n_rows, width)


class _LanesType(types.Type):
    pass


_lanes = _LanesType("Lanes")
register_model(_LanesType)(
    lambda manager, kind: models.PrimitiveModel(manager, kind, ir.ArrayType(_FLOATS, _PARTS))
)


@lower_cast(types.Number, _lanes)
def _repeat(context: Any, builder: Any, kind: types.Type, _: types.Type, number: Any) -> Any:
    single = context.cast(builder, number, kind, types.float32)
    first = builder.insert_element(_FLOATS(None), single, _INT(0))
    return cgutils.pack_array(builder, [builder.shuffle_vector(first, first, _INTS(None))] * _PARTS)


def _lowering(emit: Any, *wanted: Any) -> Any:
    """Give `emit` its arguments as `wanted`: lanes as a list of parts, an array as a pointer."""

    def lower(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        def convert(value: Any, kind: types.Type, target: Any) -> Any:
            if target is types.Array:
                return context.make_array(kind)(context, builder, value).data
            value = context.cast(builder, value, kind, target)
            return cgutils.unpack_tuple(builder, value) if target is _lanes else value

        result = emit(builder, *map(convert, values, signature.args, wanted))
        if signature.return_type is _lanes:
            return cgutils.pack_array(builder, result)
        return result or context.get_dummy_value()

    return lower


def _emits(result: types.Type, *wanted: Any) -> Callable[[Any], Any]:
    """Let kernels call a function that emits LLVM code, without its `builder` argument."""

    def register(emit: Any) -> Any:
        typers: list[Any] = [lambda a: result, lambda a, b: result, lambda a, b, c: result]
        type_callable(emit)(lambda context: typers[len(wanted) - 1])
        lower_builtin(emit, types.VarArg(types.Any))(_lowering(emit, *wanted))
        return emit

    return register


def _define_operator(instruction: str, *symbols: Any) -> None:
    def emit(builder: Any, a: Any, b: Any) -> Any:
        return [
            getattr(builder, instruction)(*pair, flags=["contract"])
            for pair in zip(a, b, strict=True)
        ]

    for symbol in symbols:
        type_callable(symbol)(lambda context: lambda a, b: _lanes if _lanes in (a, b) else None)
        for pair in (_lanes, _lanes), (_lanes, types.Number), (types.Number, _lanes):
            lower_builtin(symbol, *pair)(_lowering(emit, _lanes, _lanes))


_define_operator("fadd", operator.add, operator.iadd)
_define_operator("fsub", operator.sub, operator.isub)
_define_operator("fmul", operator.mul, operator.imul)
_define_operator("fdiv", operator.truediv)


def _call(builder: Any, name: str, result: Any, *arguments: Any, **options: Any) -> Any:
    kind = ir.FunctionType(result, [argument.type for argument in arguments])
    function = cgutils.get_or_insert_function(builder.module, kind, f"llvm.{name}")
    return builder.call(function, arguments, **options)


def _addresses(builder: Any, array: Any, start: Any) -> list[Any]:
    kind = ir.VectorType(array.type.pointee, _PART).as_pointer()
    first = builder.bitcast(builder.gep(array, [start]), kind)
    return [builder.gep(first, [_INT(part)]) for part in range(_PARTS)]


def _larger(builder: Any, a: Any, b: Any) -> Any:
    return builder.select(builder.fcmp_ordered(">", a, b), a, b)


@_emits(_lanes, _lanes)
def full(builder: Any, number: Any) -> Any:
    return number


@_emits(_lanes, types.Array, types.intp)
def load(builder: Any, array: Any, start: Any) -> Any:
    """The items of a float32 or int32 array, as if it were flat, from `start` on."""
    parts = [builder.load(address, align=4) for address in _addresses(builder, array, start)]
    return [builder.sitofp(part, _FLOATS) if part.type == _INTS else part for part in parts]


@_emits(types.none, types.Array, types.intp, _lanes)
def store(builder: Any, array: Any, start: Any, lanes: Any) -> None:
    for part, address in zip(lanes, _addresses(builder, array, start), strict=True):
        builder.store(part, address, align=4)


@_emits(types.none, types.Array, types.intp)
def prefetch(builder: Any, array: Any, start: Any) -> None:
    """Start fetching into the cache what `load(array, start)` will read."""
    for_reading, into_every_cache, as_data = _INT(0), _INT(3), _INT(1)
    for address in _addresses(builder, array, start)[:: _CACHE_LINE // (4 * _PART)]:
        line = builder.bitcast(address, cgutils.voidptr_t)
        _call(builder, "prefetch.p0", ir.VoidType(), line, for_reading, into_every_cache, as_data)


@_emits(types.float32, _lanes)
def total(builder: Any, lanes: Any) -> Any:
    name, sums = f"vector.reduce.fadd.v{_PART}f32", reduce(builder.fadd, lanes)
    return _call(builder, name, _FLOAT, _FLOAT(0), sums, fastmath=["reassoc", "nsz"])


@_emits(types.float32, _lanes)
def largest(builder: Any, lanes: Any) -> Any:
    tops = reduce(lambda a, b: _larger(builder, a, b), lanes)
    return _call(builder, f"vector.reduce.fmax.v{_PART}f32", _FLOAT, tops, fastmath=["nnan", "nsz"])


@_emits(_lanes, _lanes, _lanes)
def maximum(builder: Any, a: Any, b: Any) -> Any:
    return [_larger(builder, *pair) for pair in zip(a, b, strict=True)]


@_emits(_lanes, _lanes)
def rounded(builder: Any, lanes: Any) -> Any:
    return [_call(builder, f"rint.v{_PART}f32", _FLOATS, part) for part in lanes]


@_emits(_lanes, _lanes)
def mantissa(builder: Any, lanes: Any) -> Any:
    """The m in [1, 2) of a positive m × 2^e."""
    fraction, one = _INTS(2**_FRACTION_BITS - 1), _INTS(_EXPONENT_BIAS << _FRACTION_BITS)
    fractions = [builder.and_(builder.bitcast(part, _INTS), fraction) for part in lanes]
    return [builder.bitcast(builder.or_(bits, one), _FLOATS) for bits in fractions]


@_emits(_lanes, _lanes, _lanes)
def exponent_gap(builder: Any, a: Any, b: Any) -> Any:
    """The e of a positive a = m × 2^e, less that of b."""

    def field(part: Any) -> Any:
        return builder.lshr(builder.bitcast(part, _INTS), _INTS(_FRACTION_BITS))

    gaps = [builder.sub(field(x), field(y)) for x, y in zip(a, b, strict=True)]
    return [builder.sitofp(gap, _FLOATS) for gap in gaps]


@_emits(_lanes, _lanes)
def two_to_the(builder: Any, whole: Any) -> Any:
    """2^e for a whole e from -127, which gives 0, to 127."""
    fields = [builder.add(builder.fptosi(part, _INTS), _INTS(_EXPONENT_BIAS)) for part in whole]
    return [builder.bitcast(builder.shl(bits, _INTS(_FRACTION_BITS)), _FLOATS) for bits in fields]


@_emits(_lanes, _lanes)
def _bits_of(builder: Any, lanes: Any) -> Any:
    return [builder.sitofp(builder.bitcast(part, _INTS), _FLOATS) for part in lanes]


@_emits(_lanes, _lanes)
def _with_bits(builder: Any, bits: Any) -> Any:
    """Held between those of 0 and of 2^127."""
    most = _FLOATS(float(2 * _EXPONENT_BIAS << _FRACTION_BITS))
    bits = [_larger(builder, part, _FLOATS(0.0)) for part in bits]
    bits = [builder.select(builder.fcmp_ordered("<", part, most), part, most) for part in bits]
    return [builder.bitcast(builder.fptosi(part, _INTS), _FLOATS) for part in bits]


@kernel(forceinline=True)
def power_bound(x: Lanes, unit: float, power: float) -> Lanes:
    """(x / unit)^power, times a factor from 1 to 2^(`ROUGHNESS` (2 power + 1)); at most 2^127.

    A float's bits, read as a whole number, are its log2 less at most `ROUGHNESS` (Mitchell 1962).
    """
    one = (_EXPONENT_BIAS + ROUGHNESS * power) * 2**_FRACTION_BITS
    return _with_bits(_bits_of(x) * power + (one - _bits_of(unit) * power))


@kernel(forceinline=True)
def log2(x: Lanes, unit: float) -> Lanes:
    """log2 x, less the exponent of `unit`. By the series of artanh: ln(m / √2) = 2 artanh z."""
    z = (mantissa(x) - math.sqrt(2)) / (mantissa(x) + math.sqrt(2))
    square = z * z
    artanh = z * (1 + square * (1 / 3 + square * (1 / 5 + square * (1 / 7))))
    return exponent_gap(x, unit) + 0.5 + artanh * (2 / math.log(2))


@kernel(forceinline=True)
def exp2(x: Lanes) -> Lanes:
    """By Taylor's series, for x up to 127. From -127 down it gives 0."""
    x = maximum(x, -_EXPONENT_BIAS)
    y = (x - rounded(x)) * math.log(2)
    series = 1 + y * (1 + y * (1 / 2 + y * (1 / 6 + y * (1 / 24 + y * (1 / 120 + y * (1 / 720))))))
    return series * two_to_the(rounded(x))
