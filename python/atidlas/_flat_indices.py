"""Between the index of an element along each axis, and its place in the flattened array."""

import math
from collections.abc import Sequence

from atidlas import _ufuncs as u
from atidlas._conversion import Operand, Order, as_array, as_arrays, converted
from atidlas._core import Array
from atidlas._dtypes import I64, NAMES, is_floating
from atidlas._reductions import count_nonzero
from atidlas._views import Shape, ShapeLike, as_shape


def _steps(shape: Shape, order: Order) -> list[int]:
    if order not in ("C", "F"):
        raise ValueError(f"the order is {order!r}, and must be 'C' or 'F'")
    return [math.prod(shape[i + 1 :] if order == "C" else shape[:i]) for i in range(len(shape))]


def _checked(indices: Array, extent: int) -> Array:
    if is_floating(indices._type):
        raise TypeError(f"indices must be integers, not {NAMES[indices._type]}")
    wide = converted(indices, I64)
    if count_nonzero(u.logical_or(u.less(wide, 0), u.greater_equal(wide, extent))):
        raise ValueError(f"an index is out of bounds for the size {extent}")
    return wide


def unravel_index(indices: Operand, shape: ShapeLike, order: Order = "C") -> tuple[Array, ...]:
    """It waits for the device, to check the indices."""
    extents = as_shape(shape)
    places = _checked(as_array(indices), math.prod(extents))
    return tuple(
        u.remainder(u.floor_divide(places, step), extent)
        for step, extent in zip(_steps(extents, order), extents, strict=True)
    )


def ravel_multi_index(
    multi_index: Sequence[Operand], dims: ShapeLike, *, order: Order = "C"
) -> Array:
    """It waits for the device, to check the indices."""
    extents, indices = as_shape(dims), as_arrays(*multi_index)
    if not indices or len(indices) != len(extents):
        raise ValueError(f"the shape {extents} needs an index for each axis, not {len(indices)}")
    first, *others = (
        u.multiply(_checked(each, extent), step)
        for each, extent, step in zip(indices, extents, _steps(extents, order), strict=True)
    )
    return sum(others, first)
