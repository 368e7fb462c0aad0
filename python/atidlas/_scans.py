"""Running sums, products and extremes along an axis."""

from numpy.lib.array_utils import normalize_axis_index
from numpy.typing import DTypeLike

from atidlas import _core
from atidlas._conversion import Operand, assign, converted
from atidlas._core import Array
from atidlas._dtypes import BOOL, I32, NAMES, computed_in
from atidlas._reductions import accumulated, deliver_reduced
from atidlas._ufunc import in_one_step
from atidlas._views import of_rank, reshape, view

_OF_MASKS = {"add": "maximum", "multiply": "minimum"}


def operator_for(name: str, number: int) -> int:
    """The library's number for an operator that is to combine many values of a type."""
    if not _core.takes(name, number):
        raise TypeError(f"atidlas's {name} does not support {NAMES[number]}")
    return _core.operator_number(_OF_MASKS.get(name, name) if number == BOOL else name)


def scan(name: str, a: Array, axis: int, number: int) -> Array:
    """Combines each element with all before it, in the type `number`."""
    computed = I32 if number == BOOL else computed_in(number)
    axis = normalize_axis_index(axis, a.ndim)
    (result,) = _core.compose("scan", computed, [a], axis, operator_for(name, number), 0)
    return converted(result, number)


def _running(
    name: str, a: Operand, axis: int | None, dtype: DTypeLike | None, out: object
) -> Array:
    a, number = accumulated(a, dtype, out)
    if axis is None:
        return scan(name, reshape(a, -1), 0, number)
    return scan(name, of_rank(a, 1), axis, number)


@in_one_step
def cumsum(
    a: Operand, axis: int | None = None, dtype: DTypeLike | None = None, out: Array | None = None
) -> Array:
    """Integers are summed in 64 bits. The error of a floating sum does not grow with it."""
    return deliver_reduced(_running("add", a, axis, dtype, out), out, "cumsum")


@in_one_step
def cumprod(
    a: Operand, axis: int | None = None, dtype: DTypeLike | None = None, out: Array | None = None
) -> Array:
    return deliver_reduced(_running("multiply", a, axis, dtype, out), out, "cumprod")


def _cumulative(
    name: str, x: Operand, axis: int | None, dtype: DTypeLike | None, out: object, start: int | None
) -> Array:
    x, number = accumulated(x, dtype, out)
    if axis is None and x.ndim > 1:
        raise ValueError(f"an array of shape {x.shape} needs an axis to accumulate along")
    x = of_rank(x, 1)
    axis = normalize_axis_index(axis or 0, x.ndim)
    if start is None:
        return scan(name, x, axis, number)
    before, after = x.shape[:axis], x.shape[axis + 1 :]
    whole = _core.allocate(x._site, (*before, x.shape[axis] + 1, *after), number)
    assign(view(whole, (*before, 1, *after), whole._strides), start)
    rest = scan(name, x, axis, number)
    assign(view(whole, x.shape, whole._strides, whole._strides[axis]), rest, [rest])
    return whole


@in_one_step
def cumulative_sum(
    x: Operand,
    /,
    *,
    axis: int | None = None,
    dtype: DTypeLike | None = None,
    out: Array | None = None,
    include_initial: bool = False,
) -> Array:
    result = _cumulative("add", x, axis, dtype, out, 0 if include_initial else None)
    return deliver_reduced(result, out, "cumulative_sum")


@in_one_step
def cumulative_prod(
    x: Operand,
    /,
    *,
    axis: int | None = None,
    dtype: DTypeLike | None = None,
    out: Array | None = None,
    include_initial: bool = False,
) -> Array:
    result = _cumulative("multiply", x, axis, dtype, out, 1 if include_initial else None)
    return deliver_reduced(result, out, "cumulative_prod")
