"""Solves, factorizations and norms, under the names that NumPy and SciPy give them.

What reports a failed pivot waits for the device, to learn of it. All else is lazy.
"""

import math
import warnings
from typing import Literal, NamedTuple

from atidlas import _core, _factoring, _reductions
from atidlas import _ufuncs as u
from atidlas._contexts import context_of
from atidlas._conversion import Operand, as_array, asarray, converted
from atidlas._core import Array
from atidlas._creation import eye, ones_like
from atidlas._diagonals import diagonal
from atidlas._dtypes import I32, computed_in, dtype_of, inexact, is_complex
from atidlas._errors import ShapeError
from atidlas._shapes import squeeze
from atidlas._ufunc import select
from atidlas._views import Axes, as_result, axes_of, matrix_transpose


class SlogdetResult(NamedTuple):
    sign: Array
    logabsdet: Array


def _adjoint(a: Array) -> Array:
    return u.conjugate(matrix_transpose(a)) if is_complex(a._type) else matrix_transpose(a)


def solve_triangular(
    a: Operand,
    b: Operand,
    trans: Literal[0, 1, 2, "N", "T", "C"] = 0,
    lower: bool = False,
    unit_diagonal: bool = False,
) -> Array:
    """Reads only one triangle of `a`. Raises LinAlgError if that is singular."""
    if trans not in (0, 1, 2, "N", "T", "C"):
        raise ValueError(f"trans is {trans!r}, and must be 0, 1, 2, 'N', 'T' or 'C'")

    def solver(triangle: Array, columns: Array) -> Array:
        if not unit_diagonal:
            _factoring.check_pivots(triangle, "solve_triangular")
        if trans in (0, "N"):
            return _factoring.substitute(triangle, columns, bool(lower), bool(unit_diagonal))
        turned = matrix_transpose(triangle) if trans in (1, "T") else _adjoint(triangle)
        return _factoring.substitute(turned, columns, not lower, bool(unit_diagonal))

    return _factoring.solve_with("solve_triangular", a, b, solver)


def solve(a: Operand, b: Operand) -> Array:
    """The x for which `a @ x` is `b`. Raises LinAlgError if `a` is singular."""

    def solver(matrix: Array, columns: Array) -> Array:
        factors, _, order = _factoring.lu_factors(matrix, _factoring.solved_in(matrix, columns))
        _factoring.check_pivots(factors, "solve")
        return _factoring.substitute_lu(factors, order, columns)

    return _factoring.solve_with("solve", a, b, solver)


def inv(a: Operand) -> Array:
    a = _factoring.square(a, "inv")
    dtype = dtype_of(_factoring.solved_in(a))
    return solve(a, eye(a.shape[-1], dtype=dtype, device=context_of(a._site)))


def cholesky(a: Operand, /, *, upper: bool = False) -> Array:
    """L of `a` = L Lᴴ, or Lᴴ. It reads that triangle of `a` alone.

    Raises LinAlgError if `a` is not positive definite.
    """
    a = _factoring.square(a, "cholesky")
    if upper:
        return matrix_transpose(_factoring.cholesky_factor(matrix_transpose(a)))
    return asarray(_factoring.cholesky_factor(a), order="C")


def cho_solve(c_and_lower: tuple[Operand, bool], b: Operand) -> Array:
    """Solves with a Cholesky factor, given with whether it is the lower one."""
    factor, is_lower = c_and_lower

    def solver(c: Array, columns: Array) -> Array:
        first, second = (c, _adjoint(c)) if is_lower else (_adjoint(c), c)
        return _factoring.substitute(second, _factoring.substitute(first, columns, True), False)

    return _factoring.solve_with("cho_solve", factor, b, solver)


def lu_factor(a: Operand) -> tuple[Array, Array]:
    """L and U in one matrix, and the pivots: step i swapped row i with row `piv[i]`.

    As SciPy does, it warns if `a` is singular. U then has a zero on its diagonal.
    """
    a = _factoring.square(a, "lu_factor")
    factors, pivots, _ = _factoring.lu_factors(a, _factoring.solved_in(a))
    if message := _factoring.zero_pivot(factors, "lu_factor"):
        warnings.warn(message, RuntimeWarning, stacklevel=2)
    return factors, converted(pivots, I32)


def lu_solve(lu_and_piv: tuple[Operand, Operand], b: Operand) -> Array:
    """Solves with what `lu_factor` gave."""

    def solver(factors: Array, columns: Array) -> Array:
        pivots = as_array(lu_and_piv[1], factors._site)
        if pivots.dtype.kind not in "iu":
            raise TypeError(f"pivots are integers, not {pivots.dtype}")
        if pivots.shape != factors.shape[:-1]:
            raise ShapeError(f"pivots of shape {pivots.shape} are not those of {factors.shape}")
        order = _factoring.order_from(pivots) if pivots.size else pivots
        return _factoring.substitute_lu(factors, order, columns)

    return _factoring.solve_with("lu_solve", lu_and_piv[0], b, solver)


def slogdet(a: Operand) -> SlogdetResult:
    """The determinant's sign and the logarithm of its size: 0 and -inf if `a` is singular."""
    a = _factoring.square(a, "slogdet")
    factors, pivots, _ = _factoring.lu_factors(a, _factoring.solved_in(a))
    entries = diagonal(factors, 0, -2, -1)
    sizes = u.absolute(entries)
    if is_complex(entries._type):
        phases = u.divide(entries, sizes)
    else:
        phases = select(u.less(entries, 0), -1, ones_like(entries))
    is_swapped = u.not_equal(pivots, _core.indices(pivots._site, pivots.shape[-1]))
    sign = _reductions.prod(select(is_swapped, u.negative(phases), phases), -1)
    is_singular = _reductions.any(u.equal(sizes, 0), -1)
    logarithm = _reductions.sum(u.log(sizes), -1)
    return SlogdetResult(select(is_singular, 0, sign), select(is_singular, -math.inf, logarithm))


def _matrix_norm(sizes: Array, order: object, axes: tuple[int, ...], keepdims: bool) -> Array:
    if order not in (1, -1, math.inf, -math.inf):
        raise ValueError(f"atidlas has no matrix norm of order {order!r}")
    summed, compared = axes if order in (1, -1) else axes[::-1]
    pick = _reductions.max if order in (1, math.inf) else _reductions.min
    result = pick(_reductions.sum(sizes, summed, keepdims=True), compared, keepdims=True)
    return result if keepdims else as_result(result, squeeze(result, axes).shape)


def norm(
    x: Operand, ord: float | Literal["fro"] | None = None, axis: Axes = None, keepdims: bool = False
) -> Array:
    """By default the Euclidean or Frobenius norm, in which nothing overflows on the way."""
    x = as_array(x)
    axes = axes_of(x, axis)
    if len(axes) not in (1, 2) and (ord is not None or axis is not None):
        raise ValueError(f"a norm is over one axis or two, not {axes} of the shape {x.shape}")
    x = converted(x, inexact(x._type))
    if ord is None or ord == (2 if len(axes) == 1 else "fro"):
        x = u.absolute(x) if is_complex(x._type) else x
        operation = _reductions.reduction("norm", computed_in(x._type), x._type)
        return _reductions.reduce(x, operation, axes, keepdims, of_nothing=(0, x._type))
    sizes = u.absolute(x)
    if len(axes) > 1:
        return _matrix_norm(sizes, ord, axes, keepdims)
    if isinstance(ord, str):
        raise ValueError(f"vectors have no norm of order {ord!r}")
    if math.isinf(ord):
        return (_reductions.max if ord > 0 else _reductions.min)(sizes, axes, keepdims=keepdims)
    if ord in (0, 1):
        terms = sizes if ord else u.not_equal(sizes, 0)
        return _reductions.total(terms, axes, keepdims, sizes._type)
    return u.power(_reductions.sum(u.power(sizes, ord), axes, keepdims=keepdims), 1 / ord)
