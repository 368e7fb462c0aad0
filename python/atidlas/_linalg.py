"""Solves, factorizations and norms, under the names that NumPy and SciPy give them.

What reports a failed pivot waits for the device, to learn of it. All else is lazy.
"""

import math
import warnings
from typing import Literal, NamedTuple, overload

import numpy as np

from atidlas import _core, _factoring, _reductions
from atidlas import _ufuncs as u
from atidlas._contexts import context_of
from atidlas._conversion import Operand, as_array, converted
from atidlas._core import Array
from atidlas._creation import eye, ones_like
from atidlas._dtypes import I32, computed_in, dtype_of, inexact, is_complex
from atidlas._errors import ShapeError
from atidlas._shapes import squeeze
from atidlas._ufunc import select
from atidlas._views import Axes, as_result, axes_of, broadcast_to, matrix_transpose, reshape


class SlogdetResult(NamedTuple):
    sign: Array
    logabsdet: Array


class QRResult(NamedTuple):
    Q: Array
    R: Array


_QR_MODES = ("reduced", "complete", "r")  # In the library's order.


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
            _factoring.check_diagonal(triangle, "solve_triangular")
        if trans in (0, "N"):
            return _factoring.substitute(triangle, columns, bool(lower), bool(unit_diagonal))
        turned = matrix_transpose(triangle) if trans in (1, "T") else _adjoint(triangle)
        return _factoring.substitute(turned, columns, not lower, bool(unit_diagonal))

    return _factoring.solve_with("solve_triangular", a, b, solver)


def solve(a: Operand, b: Operand) -> Array:
    """The x for which `a @ x` is `b`. Raises LinAlgError if `a` is singular."""

    def solver(matrix: Array, columns: Array) -> Array:
        factors = _factoring.LuFactors(matrix, _factoring.solved_in(matrix, columns))
        return factors.solve(columns, "solve")

    return _factoring.solve_with("solve", a, b, solver)


def _identities(a: Array, number: int, shape: tuple[int, ...]) -> Array:
    identity = eye(shape[-1], dtype=dtype_of(number), device=context_of(a._site))
    return broadcast_to(identity, shape)


def inv(a: Operand) -> Array:
    """Raises LinAlgError if `a` is singular."""
    a = _factoring.square(a, "inv")
    number = _factoring.solved_in(a)
    return _factoring.LuFactors(a, number).solve(_identities(a, number, a.shape), "inv")


def cholesky(a: Operand, /, *, upper: bool = False) -> Array:
    """L of `a` = L Lᴴ, or Lᴴ. It reads that triangle of `a` alone.

    Raises LinAlgError if `a` is not positive definite.
    """
    a = _factoring.square(a, "cholesky")
    return _factoring.cholesky_factor(matrix_transpose(a) if upper else a, bool(upper))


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
    found = _factoring.LuFactors(a, _factoring.solved_in(a))
    if message := found.singularity("lu_factor"):
        warnings.warn(message, RuntimeWarning, stacklevel=2)
    return found.factors, converted(reshape(found.pivots, a.shape[:-1]), I32)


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


@overload
def qr(a: Operand, mode: Literal["reduced", "complete"] = ...) -> QRResult: ...
@overload
def qr(a: Operand, mode: Literal["r"]) -> Array: ...
def qr(a: Operand, mode: str = "reduced") -> QRResult | Array:
    """Q with orthonormal columns, and an upper triangle R, whose product is `a`.

    Q has as many columns as `a` has rows or columns, whichever are fewer. If "complete" it is
    square, and "r" gives R alone.
    """
    if mode not in _QR_MODES:
        raise ValueError(f"mode is {mode!r}, and must be 'reduced', 'complete' or 'r'")
    a = as_array(a)
    if a.ndim <= 1:
        raise ShapeError(f"qr takes matrices, not the shape {a.shape}")
    number = _factoring.solved_in(a)
    if mode == "complete" and a.size == 0:
        q = _identities(a, number, (*a.shape[:-1], a.shape[-2]))
        return QRResult(_core.copy(q, number, False), _core.copy(a, number, False))
    found = _core.compose_matrices("qr", number, [a], False, _QR_MODES.index(mode))
    return found[0] if mode == "r" else QRResult(*found)


def _signed_diagonal(a: Operand, name: str) -> Array:
    a = _factoring.square(a, name)
    return _factoring.LuFactors(a, _factoring.solved_in(a)).diagonal()


def _slogdet_of(entries: Array) -> SlogdetResult:
    sizes = u.absolute(entries)
    if is_complex(entries._type):
        phases = u.divide(entries, sizes)
    else:
        phases = select(u.less(entries, 0), -1, ones_like(entries))
    sign = _reductions.prod(phases, -1)
    is_singular = _reductions.any(u.equal(sizes, 0), -1)
    logarithm = _reductions.sum(u.log(sizes), -1)
    return SlogdetResult(select(is_singular, 0, sign), select(is_singular, -math.inf, logarithm))


def slogdet(a: Operand) -> SlogdetResult:
    """The determinant's sign and the logarithm of its size: 0 and -inf if `a` is singular."""
    return _slogdet_of(_signed_diagonal(a, "slogdet"))


def det(a: Operand) -> Array:
    """The product of the pivots; by their logarithms, if some together could leave the range."""
    entries = _signed_diagonal(a, "det")
    sign, logarithm = _slogdet_of(entries)
    spread = _reductions.sum(u.absolute(u.log(u.absolute(entries))), -1)
    is_safe = u.less(spread, -math.log(np.finfo(entries.dtype).tiny))
    return select(is_safe, _reductions.prod(entries, -1), u.multiply(sign, u.exp(logarithm)))


def rcond(a: Operand) -> Array:
    """The reciprocal of the condition number in the 1-norm: 0 if `a` is singular."""
    a = _factoring.square(a, "rcond")
    number = _factoring.solved_in(a)
    a = converted(a, number)
    if a.size == 0:
        return u.add(_reductions.sum(u.absolute(a), (-2, -1)), 1)
    # So that its scale cannot take a norm out of range.
    a = u.divide(a, _reductions.max(u.absolute(a), (-2, -1), keepdims=True))
    found = _factoring.LuFactors(a, number)
    inverse = _factoring.substitute_lu(found.factors, found.order, _identities(a, number, a.shape))
    condition = u.multiply(norm(a, 1, (-2, -1)), norm(inverse, 1, (-2, -1)))
    return select(u.isnan(condition), 0, u.divide(1, condition))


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
