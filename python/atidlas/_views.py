"""Other shapes of the same elements. These work on strides alone, and so compute nothing."""

import math
import operator
from collections.abc import Sequence
from typing import SupportsIndex, TypeAlias

from numpy.lib.array_utils import normalize_axis_tuple

from atidlas import _core
from atidlas._core import Array
from atidlas._errors import ShapeError

Shape: TypeAlias = tuple[int, ...]
ShapeLike: TypeAlias = SupportsIndex | Sequence[SupportsIndex]
Axes: TypeAlias = int | Sequence[int] | None

WRITABLE, READ_ONLY, SCALAR = 0, 1, 2
REAL, IMAGINARY = 1, 2

MOST_AXES = 8
_LARGEST_EXTENT = 2**62


def as_shape(shape: ShapeLike) -> Shape:
    try:
        extents = tuple(map(operator.index, shape))  # type: ignore[arg-type]
    except TypeError:
        extents = (operator.index(shape),)  # type: ignore[arg-type]
    if max(map(abs, extents), default=0) > _LARGEST_EXTENT:
        raise ShapeError(f"the shape {extents} is larger than any memory")
    return extents


def axes_of(a: Array, axis: Axes) -> Shape:
    axes = _core.axes_named(axis, a.ndim)
    return normalize_axis_tuple(axis, a.ndim) if axes is None else tuple(axes)  # type: ignore[arg-type]


def axes_to_drop(a: Array, axis: Axes) -> tuple[int, ...]:
    """NumPy lets a reduction or a squeeze name the first or last axis of a single number."""
    return () if a.ndim == 0 and axis in (0, -1) else axes_of(a, axis)


#: Strides and the shift from `a`'s first element are counted in elements.
view = _core.view


def with_access(a: Array, access: int) -> Array:
    return _core.with_access(a, a.ndim, access)


def scalar_if(condition: bool, a: Array) -> Array:
    return with_access(a, SCALAR) if condition else a


def is_contiguous(a: Array) -> bool:
    """In C's order."""
    return a._part == 0 and (a.size <= 1 or _core.strides_for(a, (a.size,)) == (1,))


def reshape(a: Array, shape: ShapeLike) -> Array:
    if (usual := _core.reshaped(a, shape)) is not None:
        return usual
    wanted = extents = as_shape(shape)
    if wanted.count(-1) == 1 and (known := -math.prod(wanted)) > 0:
        extents = tuple(a.size // known if extent == -1 else extent for extent in wanted)
    if math.prod(extents) != a.size or min(extents, default=0) < 0:
        raise ShapeError(f"cannot reshape an array of shape {a.shape} to {wanted}")
    strides = _core.strides_for(a, extents)
    if strides is None:
        return reshape(_core.copy(a, a._type, False), extents)
    return view(a, extents, strides)


def sliced(a: Array, axis: int, start: int | None, stop: int | None) -> Array:
    """As `start:stop` does in brackets."""
    shape, places = list(a.shape), range(a.shape[axis])[start:stop]
    shape[axis] = len(places)
    return view(a, shape, a._strides, places.start * a._strides[axis])


def of_rank(a: Array, least: int) -> Array:
    return a if a.ndim >= least else reshape(a, (1,) * (least - a.ndim) + a.shape)


def as_result(fresh: Array, shape: Shape) -> Array:
    """A result in its final shape. As in NumPy, one of rank 0 is a scalar."""
    return reshape(fresh, shape) if shape else _core.with_access(fresh, 0, SCALAR)


def transpose(a: Array, axes: Sequence[int] | None = None) -> Array:
    order = range(a.ndim)[::-1] if axes is None else axes_of(a, axes)
    if len(order) != a.ndim:
        raise ShapeError(f"the axes {axes} are no permutation of those of the shape {a.shape}")
    return _core.permuted(a, order)


def by_stride(a: Array) -> list[int]:
    """The axes, from the one with the longest steps to the one with the shortest."""
    if is_contiguous(a):
        return list(range(a.ndim))
    return sorted(range(a.ndim), key=lambda axis: -abs(a._strides[axis]))


def untransposed(a: Array, axes: Sequence[int]) -> Array:
    """Undoes `transpose`. So a result that is made in C's order gets the order of `axes`."""
    return (
        a
        if list(axes) == sorted(axes)
        else transpose(a, sorted(range(a.ndim), key=axes.__getitem__))
    )


def moveaxis(a: Array, source: int | Sequence[int], destination: int | Sequence[int]) -> Array:
    sources, destinations = axes_of(a, source), axes_of(a, destination)
    if sources == destinations:
        return _core.permuted(a, range(a.ndim))
    if len(sources) != len(destinations):
        raise ValueError(f"cannot move the axes {source} to {destination}: their numbers differ")
    order = [axis for axis in range(a.ndim) if axis not in sources]
    for place, axis in sorted(zip(destinations, sources, strict=True)):
        order.insert(place, axis)
    return _core.permuted(a, order)


def matrix_transpose(a: Array) -> Array:
    rank = a.ndim
    return (
        _core.permuted(a, (*range(rank - 2), rank - 1, rank - 2))
        if rank > 1
        else moveaxis(a, -1, -2)
    )


def broadcast_to(a: Array, shape: ShapeLike) -> Array:
    extents = as_shape(shape)
    added = len(extents) - a.ndim
    if added < 0 or any(own not in (1, new) for own, new in zip(a.shape, extents[added:])):  # noqa: B905
        raise ShapeError(f"cannot broadcast the shape {a.shape} to {extents}")
    return view(a, extents, (0,) * added + a._strides, read_only=True)


def lines_along(a: Array, axis: Axes, keepdims: bool) -> tuple[Array, Shape]:
    """With the reduced axes as the first. Also gives the shape of a result."""
    axes = axes_of(a, axis)
    kept = [n for i, n in enumerate(a.shape) if i not in axes]
    shape = tuple([1 if i in axes else n for i, n in enumerate(a.shape)] if keepdims else kept)
    length = math.prod(a.shape[i] for i in axes)
    return reshape(moveaxis(a, axes, range(len(axes))), (length, *kept)), shape
