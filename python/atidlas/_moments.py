"""Means and variances."""

import math

from numpy.typing import DTypeLike

from atidlas import _ufuncs as u
from atidlas._conversion import Operand, converted
from atidlas._core import Array
from atidlas._dtypes import computed_in, inexact, is_complex
from atidlas._reductions import accumulated, total
from atidlas._ufunc import deliver
from atidlas._values import imag, real
from atidlas._views import Axes, axes_of


def _average(a: Array, axis: Axes, keepdims: bool, number: int, ddof: float = 0) -> Array:
    """In the type that `number` computes in."""
    count = math.prod(a.shape[i] for i in axes_of(a, axis))
    sums = total(a, axis, keepdims, computed_in(number))
    return u.divide(sums, max(float(count - ddof), 0.0))


def _averaged(a: Operand, dtype: DTypeLike | None) -> tuple[Array, int]:
    a, number = accumulated(a, dtype)
    return a, inexact(number) if dtype is None else number


def mean(
    a: Operand,
    axis: Axes = None,
    dtype: DTypeLike | None = None,
    out: Array | None = None,
    keepdims: bool = False,
) -> Array:
    a, number = _averaged(a, dtype)
    return deliver(converted(_average(a, axis, keepdims, number), number), out, "mean")


def _variance(a: Array, axis: Axes, keepdims: bool, number: int, ddof: float) -> Array:
    """From the deviations, which do not cancel as the mean square and the squared mean would."""
    deviation = u.subtract(a, _average(a, axis, True, number))
    squares = u.square(real(deviation))
    if is_complex(number):
        squares = u.add(squares, u.square(imag(deviation)))
    return _average(squares, axis, keepdims, squares._type, ddof)


def var(
    a: Operand,
    axis: Axes = None,
    dtype: DTypeLike | None = None,
    out: Array | None = None,
    ddof: float = 0,
    keepdims: bool = False,
) -> Array:
    a, number = _averaged(a, dtype)
    result = _variance(a, axis, keepdims, number, ddof)
    return deliver(result if is_complex(number) else converted(result, number), out, "var")


def std(
    a: Operand,
    axis: Axes = None,
    dtype: DTypeLike | None = None,
    out: Array | None = None,
    ddof: float = 0,
    keepdims: bool = False,
) -> Array:
    a, number = _averaged(a, dtype)
    result = u.sqrt(_variance(a, axis, keepdims, number, ddof))
    return deliver(result if is_complex(number) else converted(result, number), out, "std")
