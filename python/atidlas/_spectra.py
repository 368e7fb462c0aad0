"""Eigenvalues and singular values, and what is made of them, under NumPy's names.

Each waits for the device, to learn whether a matrix had an element that is not finite.
"""

from typing import Literal, NamedTuple, overload

import numpy as np

from atidlas import _core, _factoring, _reductions
from atidlas import _ufuncs as u
from atidlas._conversion import Operand, as_array, as_arrays, converted
from atidlas._core import Array
from atidlas._dtypes import I32, I64
from atidlas._errors import ShapeError
from atidlas._factoring import adjoint
from atidlas._indexing import get_item
from atidlas._products import batch_shape, matmul
from atidlas._shapes import expand_dims
from atidlas._ufunc import select
from atidlas._views import reshape


class EighResult(NamedTuple):
    eigenvalues: Array
    eigenvectors: Array


class SVDResult(NamedTuple):
    U: Array
    S: Array
    Vh: Array


_THIN, _COMPLETE, _NO_VECTORS = range(3)  # The library's modes.


def _decomposed(operation: str, a: Array, number: int, mode: int, name: str) -> list[Array]:
    """The values, along the last axis, and then the vectors."""
    values, *vectors = _core.compose_matrices(operation, number, [a], True, mode)
    values = reshape(values, values.shape[:-1])
    _factoring.check_values(values, name)
    return [values, *vectors]


def _eigen(a: Operand, b: Operand | str | None, triangle: str, mode: int, name: str) -> list[Array]:
    if isinstance(b, str):
        return _eigen(a, None, b, mode, name)
    if triangle not in ("L", "U", "l", "u"):
        raise ValueError(f"UPLO is {triangle!r}, and must be 'L' or 'U'")
    given = [_factoring.square(each, name) for each in as_arrays(*([a] if b is None else [a, b]))]
    a, *metric = given if triangle in "Ll" else map(adjoint, given)
    number = _factoring.solved_in(*given)
    if not metric:
        return _decomposed("eigh", a, number, mode, name)
    if a.shape[-1] != metric[0].shape[-1]:
        raise ShapeError(f"{name} takes matrices of one size, not {a.shape} and {metric[0].shape}")
    # With B = L Lᴴ, the values are those of L⁻¹ A L⁻ᴴ.
    factor = _factoring.cholesky_factor(converted(metric[0], number), False, f"{name}: b")

    def divided(x: Array) -> Array:
        return _factoring.solve_with(
            name, factor, x, lambda t, y: _factoring.substitute(t, y, True)
        )

    standard = divided(adjoint(divided(_factoring.hermitian(a))))
    values, *vectors = _decomposed("eigh", standard, number, mode, name)
    return [values, *(_factoring.substitute(adjoint(factor), each, False) for each in vectors)]


def eigh(a: Operand, b: Operand | str | None = None, UPLO: str = "L") -> EighResult:  # noqa: N803
    """The eigenvalues of a Hermitian matrix, ascending, and its eigenvectors, as columns.

    With a positive definite `b` they are those of `a @ x == value * b @ x`, as in SciPy. It reads
    the triangle `UPLO` alone, which as in NumPy may also come second.
    """
    return EighResult(*_eigen(a, b, UPLO, _THIN, "eigh"))


def eigvalsh(a: Operand, b: Operand | str | None = None, UPLO: str = "L") -> Array:  # noqa: N803
    """The eigenvalues alone."""
    return _eigen(a, b, UPLO, _NO_VECTORS, "eigvalsh")[0]


def _singular(a: Operand, mode: int, name: str, is_hermitian: bool = False) -> list[Array]:
    """The values, and then U and V."""
    if is_hermitian:
        a = _factoring.hermitian(_factoring.square(a, name))
    a = _factoring.matrices(a, name)
    number = _factoring.solved_in(a)
    values, *vectors = _decomposed("svd", a, number, mode, name)
    if a.size == 0 and mode == _COMPLETE:
        vectors = [
            _core.copy(_factoring.identities(a, number, each.shape), number, False)
            for each in vectors
        ]
    return [values, *vectors]


def svdvals(x: Operand, /) -> Array:
    """The singular values, descending."""
    return _singular(x, _NO_VECTORS, "svdvals")[0]


@overload
def svd(
    a: Operand, full_matrices: bool = ..., compute_uv: Literal[True] = ..., hermitian: bool = ...
) -> SVDResult: ...
@overload
def svd(
    a: Operand, full_matrices: bool = ..., *, compute_uv: Literal[False], hermitian: bool = ...
) -> Array: ...
def svd(
    a: Operand, full_matrices: bool = True, compute_uv: bool = True, hermitian: bool = False
) -> SVDResult | Array:
    """U, the singular values S and Vh, of which `a` is `(U * S) @ Vh`.

    U and Vh are square, unless `full_matrices` is false. If `hermitian`, it reads the lower
    triangle alone.
    """
    if not compute_uv:
        return _singular(a, _NO_VECTORS, "svd", hermitian)[0]
    values, left, right = _singular(a, _COMPLETE if full_matrices else _THIN, "svd", hermitian)
    return SVDResult(left, values, adjoint(right))


def _counts(a: Array, values: Array, relative: Operand | None, most: float = 1000) -> Array:
    """Which values are more than so much of the largest.

    By default that is an epsilon for each row or column, up to `most`. Rounding grows no further,
    and a million floats would otherwise lose a value that is a tenth of the largest.
    """
    if relative is None:
        relative = min(max(a.shape[-2:]), most) * float(np.finfo(values.dtype).eps)
    elif not np.isscalar(relative):
        relative = expand_dims(as_array(relative, a._site), -1)
    return u.greater(values, u.multiply(get_item(values, (..., slice(1))), relative))


def matrix_rank(
    A: Operand,  # noqa: N803
    tol: Operand | None = None,
    hermitian: bool = False,
    *,
    rtol: Operand | None = None,
) -> Array:
    """How many singular values are more than `tol`, or than `rtol` times the largest.

    As in NumPy, `rtol` is by default epsilon times the longer side.
    """
    if tol is not None and rtol is not None:
        raise ValueError("matrix_rank takes tol or rtol, and not both")
    a = as_array(A)
    if a.ndim <= 1:
        return converted(_reductions.any(a), I64)
    values = _singular(a, _NO_VECTORS, "matrix_rank", hermitian)[0]
    if tol is None:
        return _reductions.sum(_counts(a, values, rtol, most=np.inf), -1)
    return _reductions.sum(u.greater(values, expand_dims(as_array(tol, a._site), -1)), -1)


def _divided_rows(rows: Array, values: Array, counts: Array) -> Array:
    return select(expand_dims(counts, -1), u.divide(rows, expand_dims(values, -1)), 0)


def pinv(
    a: Operand,
    rcond: Operand | None = None,
    hermitian: bool = False,
    *,
    rtol: Operand | None = None,
) -> Array:
    """The pseudo-inverse. Singular values up to `rtol` times the largest count as zero.

    `rcond` is another name for that. It is by default epsilon times the longer side, or times
    1000 if that is less.
    """
    if rcond is not None and rtol is not None:
        raise ValueError("pinv takes rcond or rtol, and not both")
    a = as_array(a)
    values, left, right = _singular(a, _THIN, "pinv", hermitian)
    counts = _counts(a, values, rcond if rtol is None else rtol)
    return matmul(right, _divided_rows(adjoint(left), values, counts))


def lstsq(a: Operand, b: Operand, rcond: float | None = None) -> tuple[Array, Array, Array, Array]:
    """The shortest x that brings `a @ x` nearest to `b`, the residuals, the rank, and the values.

    `rcond` is as for `pinv`. The residuals are each column's sum of squares. There are none unless
    `a` has independent columns, and more rows than those.
    """
    a, b = as_arrays(a, b)
    m, n = _factoring.matrices(a, "lstsq").shape[-2:]
    _factoring.check_rows("lstsq", a, b)
    columns = expand_dims(b, 1) if b.ndim == 1 else b
    batch = batch_shape("lstsq", a, columns)
    number = _factoring.solved_in(a, b)
    a, columns = converted(a, number), converted(columns, number)
    values, left, right = _singular(a, _THIN, "lstsq")
    if rcond is not None and rcond < 0:
        rcond = float(np.finfo(values.dtype).eps)
    counts = _counts(a, values, rcond)
    # In units of the largest value, nothing overflows unless x does.
    largest = _reductions.sum(get_item(values, (..., slice(1))), -1, keepdims=True)
    unit = select(u.greater(largest, 0), largest, 1)
    parts = matmul(adjoint(left), u.divide(columns, expand_dims(unit, -1)))
    x = matmul(right, _divided_rows(parts, u.divide(values, unit), counts))
    if m > n and _reductions.all(counts):
        misses = u.absolute(u.subtract(matmul(a, x), columns))
        residuals = _reductions.sum(u.square(misses), -2)
    else:
        residuals = _core.allocate(a._site, (*batch, 0), values._type)
    rank = converted(_reductions.sum(counts, -1), I32)
    return reshape(x, x.shape[:-1]) if b.ndim == 1 else x, residuals, rank, values
