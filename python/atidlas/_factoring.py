"""Factorizations and solves, for one matrix or a batch of them."""

from collections.abc import Callable

import numpy as np

from atidlas import _core
from atidlas import _ufuncs as u
from atidlas._conversion import Operand, as_array, as_arrays, converted
from atidlas._core import Array
from atidlas._diagonals import diagonal, tril
from atidlas._dtypes import I32, I64, common_type, computed_in, inexact
from atidlas._errors import NumericalError, ShapeError
from atidlas._gathering import take_along_axis
from atidlas._indexing import get_item
from atidlas._joining import concatenate
from atidlas._products import batch_shape
from atidlas._reductions import count_nonzero
from atidlas._shapes import expand_dims
from atidlas._transfer import HostArray, download
from atidlas._ufunc import select
from atidlas._views import as_result, broadcast_to, matrix_transpose, of_rank, reshape, view


def solved_in(*arrays: Array) -> int:
    """As in NumPy, integers are solved in doubles. Half types are solved in floats."""
    return computed_in(common_type([inexact(a._type) for a in arrays]))


def square(a: Operand, name: str) -> Array:
    a = as_array(a)
    if a.ndim <= 1 or a.shape[-1] != a.shape[-2]:
        raise ShapeError(f"{name} takes square matrices, not the shape {a.shape}")
    return a


def _working_copy(a: Array, number: int) -> Array:
    """The library's factorizations are tuned for matrices that are contiguous down a column."""
    return matrix_transpose(_core.copy(matrix_transpose(a), number, False))


def _matrices(a: Array) -> list[Array]:
    """Those of a working copy."""
    starts = range(0, a.size, max(a.shape[-1] ** 2, 1))
    return [view(a, a.shape[-2:], a._strides[-2:], start) for start in starts]


def _first_pivot(failed: HostArray) -> str:
    *batch, place = np.argwhere(failed)[0].tolist()
    matrix = batch[0] if len(batch) == 1 else tuple(batch)
    return f"pivot {place}{f' of matrix {matrix}' if batch else ''}, counted from 0,"


def zero_pivot(factors: Array, name: str) -> str | None:
    """Says where the diagonal has a zero, if it has one. This waits for the device."""
    failed = download(u.equal(diagonal(factors, 0, -2, -1), 0))
    return (
        f"{name}: the matrix is singular: {_first_pivot(failed)} is zero" if failed.any() else None
    )


def check_pivots(factors: Array, name: str) -> None:
    if message := zero_pivot(factors, name):
        raise NumericalError(message)


def cholesky_factor(a: Array) -> Array:
    factor = _working_copy(tril(a), solved_in(a))
    for matrix in _matrices(factor):
        _core.factor_cholesky(matrix)
    failed = download(u.isnan(diagonal(factor, 0, -2, -1)))
    if failed.any():  # As in NumPy, a NaN that came with the matrix is passed on, and is no error.
        failed &= np.cumsum(download(count_nonzero(u.isnan(tril(a)), -1)), -1) == 0
    if failed.any():
        raise NumericalError(
            f"cholesky: the matrix is not positive definite: {_first_pivot(failed)} is not "
            "positive; if rounding is the cause, add a little to the diagonal"
        )
    return factor


def lu_factors(a: Array, number: int) -> tuple[Array, Array, Array]:
    """The factors, the pivots, and the order of rows that those add up to."""
    factors = _working_copy(a, number)
    side = a.shape[-1]
    pivots, order = (_core.allocate(a._site, a.shape[:-1], I64) for _ in range(2))
    for i, matrix in enumerate(_matrices(factors)):
        _core.factor_lu(matrix, *(view(each, [side], [1], i * side) for each in (pivots, order)))
    return factors, pivots, order


def order_from(pivots: Array) -> Array:
    """Composes the swaps in pairs, and the pairs in pairs, so that they need not be read."""
    side = pivots.shape[-1]
    rows = _core.indices(pivots._site, side)
    steps, partners = reshape(rows, (side, 1)), expand_dims(converted(pivots, I64), -1)
    orders = select(u.equal(rows, steps), partners, select(u.equal(rows, partners), steps, rows))
    orders = converted(orders, I32)
    while (count := orders.shape[-2]) > 1:
        early, late, odd = (
            get_item(orders, (..., part, slice(None)))
            for part in (slice(0, count - 1, 2), slice(1, count, 2), slice(count // 2 * 2, count))
        )
        orders = concatenate([take_along_axis(early, late), odd], -2)
    return reshape(orders, pivots.shape)


def substitute(triangle: Array, b: Array, is_lower: bool, is_unit: bool = False) -> Array:
    """`b` is matrices, and has all the batches of the result."""
    number = solved_in(triangle, b)
    if b.size == 0:
        return _core.allocate(b._site, b.shape, number)
    operation = _core.on_triangle("solve", number, is_lower, is_unit)
    return as_result(operation.contract(b.shape, [converted(triangle, number), b]), b.shape)


def substitute_lu(factors: Array, order: Array, b: Array) -> Array:
    if b.size > 0 and order.ndim == 1:
        b = get_item(b, (..., order, slice(None)))
    elif b.size > 0:
        b = take_along_axis(b, of_rank(expand_dims(order, -1), b.ndim), -2)
    return substitute(factors, substitute(factors, b, True, True), False)


def solve_with(name: str, a: Operand, b: Operand, solver: Callable[[Array, Array], Array]) -> Array:
    """Checks a system, and hands `solver` its right-hand sides as matrices, in every batch."""
    a, b = as_arrays(a, b)
    if b.ndim == 0 or b.shape[-min(b.ndim, 2)] != square(a, name).shape[-1]:
        raise ShapeError(
            f"{name} cannot solve the shape {a.shape} for {b.shape}: the right-hand side needs a "
            "row for each of the matrix's"
        )
    columns = expand_dims(b, 1) if b.ndim == 1 else b
    x = solver(a, broadcast_to(columns, batch_shape(name, a, columns) + columns.shape[-2:]))
    return reshape(x, x.shape[:-1]) if b.ndim == 1 else x
