"""NumPy's functions that rearrange arrays."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from numpy.lib.array_utils import normalize_axis_index, normalize_axis_tuple
from numpy.typing import DTypeLike

from atidlas import _core, _views
from atidlas._conversion import (
    Operand,
    Order,
    as_array,
    as_arrays,
    asarray,
    assign,
    copied,
    is_on_device,
)
from atidlas._core import Array
from atidlas._dtypes import BF16, check_same_kind
from atidlas._errors import ShapeError
from atidlas._views import Axes, ShapeLike, as_shape, axes_of, axes_to_drop, view


def reshape(
    a: Operand, /, shape: ShapeLike, order: Order = "C", *, copy: bool | None = None
) -> Array:
    """A view where strides can give one, and else a copy, unless `copy` insists on either."""
    if order not in ("C", "F"):
        raise ValueError(f"the order is {order!r}, and must be 'C' or 'F'")
    if order == "F":
        return transpose(reshape(transpose(a), as_shape(shape)[::-1], copy=copy))
    a = copied(as_array(a), "C") if copy else as_array(a)
    result = _views.reshape(a, shape)
    if copy is False and _core.strides_for(a, result.shape) is None:
        raise ValueError(f"no view of this array has the shape {result.shape}, and copy is False")
    return result


def ravel(a: Operand, order: Order = "C") -> Array:
    """A view of a contiguous array, and a copy of any other."""
    a = asarray(a, order=order)
    if order == "K" or (order == "A" and _views.is_contiguous(transpose(a))):
        return ravel(transpose(a, _views.by_stride(a)))
    return reshape(a, -1, order) if order in ("C", "F") else ravel(a)


def copy(a: Operand, order: Order = "K") -> Array:
    return copied(as_array(a), order)


def copyto(dst: Array, src: Operand) -> None:
    """`dst[...] = src`, unless the values would change their kind."""
    if not isinstance(dst, Array):
        raise TypeError("copyto needs an atidlas array to write to; numpy.asarray() reads one")
    if is_on_device(src):
        src = as_array(src)
        check_same_kind(src._type, dst._type, "copyto")
    else:  # NumPy judges, by copying nothing.
        np.copyto(np.empty((0, *np.shape(src)), "f" if dst._type == BF16 else dst.dtype), src)
    assign(dst, src)


def transpose(a: Operand, axes: Sequence[int] | None = None) -> Array:
    return _views.transpose(as_array(a), axes)


def matrix_transpose(x: Operand, /) -> Array:
    return _views.matrix_transpose(as_array(x))


def moveaxis(a: Operand, source: int | Sequence[int], destination: int | Sequence[int]) -> Array:
    return _views.moveaxis(as_array(a), source, destination)


def rollaxis(a: Operand, axis: int, start: int = 0) -> Array:
    """Moves an axis to just before the one that is now at `start`."""
    a = as_array(a)
    axis, before = normalize_axis_index(axis, a.ndim), start + a.ndim * (start < 0)
    return moveaxis(a, axis, before - (axis < before))


def swapaxes(a: Operand, axis1: int, axis2: int) -> Array:
    a = as_array(a)
    first, second = (normalize_axis_index(axis, a.ndim) for axis in (axis1, axis2))
    return transpose(a, [{first: second, second: first}.get(i, i) for i in range(a.ndim)])


def broadcast_to(array: Operand, shape: ShapeLike) -> Array:
    """A read-only view."""
    return _views.broadcast_to(as_array(array), shape)


def expand_dims(a: Operand, axis: int | Sequence[int]) -> Array:
    a = as_array(a)
    rank, shape = a.ndim + len(as_shape(axis)), list(a.shape)
    for place in sorted(normalize_axis_tuple(axis, rank)):
        shape.insert(place, 1)
    return _views.reshape(a, shape)


def squeeze(a: Operand, axis: Axes = None) -> Array:
    a = as_array(a)
    named = axes_to_drop(a, axis)
    dropped = [i for i in named if a.shape[i] == 1]
    if axis is not None and len(dropped) != len(named):
        raise ShapeError(f"cannot squeeze axis {axis} out of the shape {a.shape}")
    return reshape(a, [extent for i, extent in enumerate(a.shape) if i not in dropped])


def flip(m: Operand, axis: Axes = None) -> Array:
    a = as_array(m)
    flipped = axes_of(a, axis)
    strides = [-step if i in flipped else step for i, step in enumerate(a._strides)]
    return view(a, a.shape, strides, sum((a.shape[i] - 1) * a._strides[i] for i in flipped))


def flipud(m: Operand) -> Array:
    return flip(m, 0)


def fliplr(m: Operand) -> Array:
    return flip(m, 1)


def rot90(m: Operand, k: int = 1, axes: tuple[int, int] = (0, 1)) -> Array:
    """A view, turned `k` times from the first of the axes towards the second."""
    first, second = axes_of(as_array(m), axes)
    turned = flip(m, [(), (second,), (first, second), (first,)][k % 4])
    return swapaxes(turned, first, second) if k % 2 else turned


def _of_at_least(rank: int) -> Callable[..., Any]:
    def extended(a: Array) -> Array:
        a = _views.of_rank(a, min(rank, 2))
        return a if a.ndim >= rank else expand_dims(a, -1)

    def at_least(*arys: Operand) -> Array | tuple[Array, ...]:
        each = tuple(map(extended, as_arrays(*arys)))
        return each[0] if len(each) == 1 else each

    at_least.__name__ = at_least.__qualname__ = f"atleast_{rank}d"
    return at_least


atleast_1d, atleast_2d, atleast_3d = map(_of_at_least, (1, 2, 3))


def ascontiguousarray(a: Operand, dtype: DTypeLike | None = None) -> Array:
    return _views.of_rank(asarray(a, dtype, "C"), 1)


def asfortranarray(a: Operand, dtype: DTypeLike | None = None) -> Array:
    return _views.of_rank(asarray(a, dtype, "F"), 1)
