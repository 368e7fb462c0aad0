"""Arrays that hold another's elements several times."""

import operator
from typing import Literal

import numpy as np
from numpy.lib.array_utils import normalize_axis_index, normalize_axis_tuple

from atidlas import _core
from atidlas._conversion import Operand, as_array, as_arrays
from atidlas._core import Array
from atidlas._errors import ShapeError
from atidlas._gathering import take
from atidlas._views import (
    MOST_AXES,
    Axes,
    Shape,
    ShapeLike,
    as_shape,
    broadcast_to,
    of_rank,
    reshape,
    view,
)


def _repeated(a: Array, counts: Shape, is_tiled: bool) -> Array:
    """Each axis is joined with one along which nothing changes, outside it or inside it."""
    if min(counts, default=0) < 0:
        raise ValueError(f"cannot repeat an array {min(counts)} times")
    axes = [
        (extent, stride)
        for own, count in zip(zip(a.shape, a._strides, strict=True), counts, strict=True)
        for extent, stride in (((count, 0), own) if is_tiled else (own, (count, 0)))
        if extent != 1
    ]
    if len(axes) > MOST_AXES and counts.count(1) < len(counts) - 1:
        last = max(i for i, count in enumerate(counts) if count != 1)
        a = _repeated(a, counts[:last] + (1,) * (a.ndim - last), is_tiled)
        return _repeated(a, (1,) * last + counts[last:], is_tiled)
    spread = view(a, [extent for extent, _ in axes], [stride for _, stride in axes])
    shape = [extent * count for extent, count in zip(a.shape, counts, strict=True)]
    return reshape(_core.copy(spread, a._type, False), shape)


def tile(A: Operand, reps: ShapeLike) -> Array:  # noqa: N803
    """The whole array, so many times along each of the last axes."""
    counts = as_shape(reps)
    a = of_rank(as_array(A), len(counts))
    return _repeated(a, (1,) * (a.ndim - len(counts)) + counts, is_tiled=True)


def repeat(a: Operand, repeats: Operand, axis: int | None = None) -> Array:
    """Each element so many times in a row. Counts on the device are fetched, as they are sizes."""
    a = reshape(as_array(a), -1) if axis is None else of_rank(as_array(a), 1)
    axis, counts = normalize_axis_index(axis or 0, a.ndim), np.asarray(repeats)
    if counts.size != 1 or counts.ndim > 1:
        return take(a, np.repeat(np.arange(a.shape[axis]), counts), axis)
    count = operator.index(counts.item())
    return _repeated(a, tuple(count if i == axis else 1 for i in range(a.ndim)), is_tiled=False)


def broadcast_arrays(*args: Operand) -> tuple[Array, ...]:
    """Views of one shape. Those that repeat elements are read-only."""
    arrays = as_arrays(*args)
    shape = np.broadcast_shapes(*(a.shape for a in arrays))
    return tuple(a if a.shape == shape else broadcast_to(a, shape) for a in arrays)


def meshgrid(
    *xi: Operand, copy: bool = True, sparse: bool = False, indexing: Literal["xy", "ij"] = "xy"
) -> tuple[Array, ...]:
    """The coordinates of a grid's points. With "xy", the first varies along the second axis."""
    if indexing not in ("xy", "ij"):
        raise ValueError(f"the indexing is {indexing!r}, and must be 'xy' or 'ij'")
    axes = list(range(len(xi)))
    if indexing == "xy":
        axes[:2] = reversed(axes[:2])
    lines = [
        reshape(x, [x.size if i == axis else 1 for i in range(len(axes))])
        for x, axis in zip(as_arrays(*xi), axes, strict=True)
    ]
    grids = lines if sparse else broadcast_arrays(*lines)
    return tuple(_core.copy(x, x._type, False) if copy else x for x in grids)


def sliding_window_view(x: Operand, window_shape: ShapeLike, axis: Axes = None) -> Array:
    """A read-only view of all the windows of that shape, whose own axes come last."""
    a, window = as_array(x), as_shape(window_shape)
    axes = normalize_axis_tuple(range(a.ndim) if axis is None else axis, a.ndim, None, True)
    if len(axes) != len(window):
        raise ValueError(f"the window {window} needs an extent for each of the axes {axes}")
    starts = list(a.shape)
    for i, extent in zip(axes, window, strict=True):
        if not 0 <= extent <= starts[i]:
            raise ShapeError(f"the window {window} does not fit in the shape {a.shape}")
        starts[i] -= extent - 1
    strides = (*a._strides, *(a._strides[i] for i in axes))
    return view(a, (*starts, *window), strides, read_only=True)
