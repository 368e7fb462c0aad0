"""Diagonals and triangles."""

import operator

from numpy.typing import DTypeLike

from atidlas import _core
from atidlas import _reductions as reductions
from atidlas import _ufuncs as u
from atidlas._conversion import Operand, as_array, assign, in_type_of
from atidlas._core import Array
from atidlas._creation import diagonal_numbers
from atidlas._dtypes import BOOL
from atidlas._errors import ShapeError
from atidlas._gathering import take
from atidlas._ufunc import select
from atidlas._views import as_result, moveaxis, reshape, view


def _diagonal(a: Array, offset: int, read_only: bool) -> Array:
    """Of the last two axes."""
    *batches, rows, cols = a.shape
    *batch_strides, down, along = a._strides
    length = max(min(rows, cols - offset) if offset >= 0 else min(rows + offset, cols), 0)
    shift = (offset * along if offset >= 0 else -offset * down) if length else 0
    return view(a, (*batches, length), (*batch_strides, down + along), shift, read_only)


def diagonal(a: Operand, offset: int = 0, axis1: int = 0, axis2: int = 1) -> Array:
    """A read-only view of the elements (i, i + offset)."""
    return _diagonal(moveaxis(as_array(a), (axis1, axis2), (-2, -1)), operator.index(offset), True)


def trace(
    a: Operand,
    offset: int = 0,
    axis1: int = 0,
    axis2: int = 1,
    dtype: DTypeLike | None = None,
    out: Array | None = None,
) -> Array:
    return reductions.sum(diagonal(a, offset, axis1, axis2), -1, dtype, out)


def diag(v: Operand, k: int = 0) -> Array:
    """A matrix's diagonal `k`, or the square matrix that has a vector there."""
    v = as_array(v)
    if v.ndim not in (1, 2):
        raise ShapeError(f"diag takes a vector or a matrix, not the shape {v.shape}")
    if v.ndim > 1:
        return diagonal(v, k)
    side = v.size + abs(operator.index(k))
    if k == 0 and side > 1:
        # A product with it only scales.
        shape = (side, side)
        repeated = view(v, shape, (*v._strides, 0), 0)
        return as_result(_core.on_diagonal(v._type).contract(shape, [repeated]), shape)
    square = _core.constant(v._site, (side, side), v._type, 0)
    assign(_diagonal(square, k, False), v)
    return square


def diagflat(v: Operand, k: int = 0) -> Array:
    return diag(reshape(as_array(v), -1), k)


def fill_diagonal(a: Array, val: Operand) -> None:
    """Writes where all indices are equal. Too few values are repeated."""
    if not isinstance(a, Array):
        raise TypeError("fill_diagonal needs an atidlas array to write to")
    if a.ndim < 2 or (a.ndim > 2 and len(set(a.shape)) > 1):
        raise ShapeError(f"an array of shape {a.shape} has no main diagonal")
    length, values = min(a.shape), in_type_of(a, val)
    if values.size > 1:
        values = take(values, u.remainder(_core.indices(a._site, length), values.size))
    if values.size > 0:
        assign(view(a, (length,), (sum(a._strides),), 0), reshape(values, -1))


def _triangle(m: Operand, k: int, is_lower: bool) -> Array:
    a = as_array(m)
    if a.ndim == 0:
        raise ShapeError("an array of shape () has no triangle")
    rows, cols = a.shape[-2:] if a.ndim > 1 else a.shape * 2
    # Of a batch whose matrices are interleaved, NumPy's result may be so too.
    is_matrices = a.ndim > 1 and _core.common_order([a._strides])[:-2] == list(range(a.ndim - 2))
    if k == 0 and rows == cols and is_matrices and a.size > 1 and a._type != BOOL:
        # A product skips the zeros of a triangle that the library knows to be one.
        triangle = _core.on_triangle("structure", a._type, is_lower, False)
        return as_result(triangle.contract(a.shape, [a]), a.shape)
    inside = u.less_equal if is_lower else u.greater_equal
    return select(inside(diagonal_numbers(a._site, rows, cols), operator.index(k)), a, False)


def tril(m: Operand, k: int = 0) -> Array:
    """The elements on and below diagonal `k`, with zeros above."""
    return _triangle(m, k, True)


def triu(m: Operand, k: int = 0) -> Array:
    """The elements on and above diagonal `k`, with zeros below."""
    return _triangle(m, k, False)
