"""Selection by a mask. The size of a result depends on the values, so each waits for the device."""

from typing import overload

from numpy.lib.array_utils import normalize_axis_index

from atidlas import _core
from atidlas import _ufuncs as u
from atidlas._conversion import Operand, as_array, as_arrays, converted
from atidlas._core import Array
from atidlas._dtypes import BOOL, I64
from atidlas._errors import ShapeError
from atidlas._gathering import take
from atidlas._joining import stack
from atidlas._reductions import count_nonzero
from atidlas._ufunc import deliver, select
from atidlas._views import reshape


class Selector:
    """A mask, flattened and counted once."""

    def __init__(self, mask: Array) -> None:
        self.flags = reshape(converted(mask, BOOL), -1)
        self.count = int(count_nonzero(self.flags))

    def places(self, number: int = I64) -> Array:
        return _core.compose("compress", number, [self.flags], 0, 0, self.count)[0]

    def values(self, a: Array) -> Array:
        operands = [reshape(a, -1), self.flags]
        return _core.compose("compress", a._type, operands, 0, 0, self.count)[0]


def flatnonzero(a: Operand) -> Array:
    return Selector(as_array(a)).places()


def nonzero(a: Operand) -> tuple[Array, ...]:
    """For each axis, the indices of the elements that are not zero, in C's order."""
    a = as_array(a)
    if a.ndim == 0:
        raise ValueError("an array of rank 0 has no indices; reshape it to (1,) first")
    rest = flatnonzero(a)
    indices = []
    for extent in a.shape[:0:-1]:
        outer = u.floor_divide(rest, max(extent, 1))
        indices.append(u.subtract(rest, u.multiply(outer, extent)))
        rest = outer
    return rest, *indices[::-1]


def argwhere(a: Operand) -> Array:
    """The same as `nonzero`, with a row for each element."""
    a = as_array(a)
    if a.ndim == 0:
        return _core.allocate(a._site, (Selector(a).count, 0), I64)
    return stack(nonzero(a), -1)


@overload
def where(condition: Operand, /) -> tuple[Array, ...]: ...
@overload
def where(condition: Operand, x: Operand, y: Operand, /) -> Array: ...
def where(
    condition: Operand, x: Operand | None = None, y: Operand | None = None, /
) -> Array | tuple[Array, ...]:
    """`x` where the condition holds, and `y` elsewhere. Without them, it is `nonzero`."""
    if x is None and y is None:
        return nonzero(condition)
    if x is None or y is None:
        raise ValueError("where takes both x and y, or neither")
    result = select(condition, x, y)
    return result if result.ndim else _core.copy(result, result._type, False)  # Not a scalar.


def extract(condition: Operand, arr: Operand) -> Array:
    """The elements at which the condition holds, with both flattened."""
    mask, a = as_arrays(condition, arr)
    if mask.size == a.size:
        return Selector(mask).values(a)
    return take(a, flatnonzero(mask))


def compress(
    condition: Operand, a: Operand, axis: int | None = None, out: Array | None = None
) -> Array:
    """The slices along an axis at which a vector is not zero."""
    mask, a = as_arrays(condition, a)
    if mask.ndim != 1:
        raise ShapeError(f"compress takes a vector as its condition, not the shape {mask.shape}")
    if axis is None:
        return deliver(extract(mask, a), out, "compress")
    return take(a, flatnonzero(mask), normalize_axis_index(axis, a.ndim), out)
