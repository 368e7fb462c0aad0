"""Indexing by arrays of integers."""

import math
import operator
from collections.abc import Mapping, Sequence
from functools import cache, partial, reduce
from typing import Any

import numpy as np
from numpy.lib.array_utils import normalize_axis_index

from atidlas import _core
from atidlas import _ufuncs as u
from atidlas._conversion import (
    Operand,
    as_array,
    as_arrays,
    is_on_device,
    laid_out,
)
from atidlas._core import Array
from atidlas._dtypes import BOOL, I64, NAMES, computed_in, is_floating
from atidlas._errors import ShapeError
from atidlas._transfer import HostArray, upload
from atidlas._ufunc import deliver, in_one_step
from atidlas._views import (
    Shape,
    as_result,
    by_stride,
    reshape,
    untransposed,
    view,
)

_ELEMENTS_IN_A_CACHE_LINE = 16


def check_integers(indices: Array) -> Array:
    if indices._type == BOOL or is_floating(indices._type):
        raise IndexError(f"indices must be integers, not {NAMES[indices._type]}")
    return indices


def host_positions(indices: object, extent: int) -> HostArray:
    """Checks indices, and counts the negative ones from the start too."""
    host = np.asarray(indices)
    if host.size > 0 and host.dtype.kind not in "iu":
        raise IndexError(f"indices must be integers, not {host.dtype}")
    if (outside := host[(host < -extent) | (host >= extent)]).size > 0:
        raise IndexError(f"the index {outside[0]} is out of bounds for an axis of size {extent}")
    host = host.astype(np.int64, copy=False)
    return np.where(host < 0, host + extent, host)


_checked_index = _core.built_in("checked_index", I64, I64, [I64, I64])


@cache
def _gathering(number: int) -> _core.Operation:
    return _core.built_in("gather", number, number, [])


def _times(places: Array, stride: int) -> Array:
    return places if stride == 1 else u.multiply(places, stride)


def _distances(a: Array, axis: int, indices: object) -> Array:
    """How far in memory indices along an axis lead. Those on the host are checked now, and those on
    the device by the kernel that uses them."""
    extent = a.shape[axis]
    if is_on_device(indices):
        places = _checked_index(check_integers(as_array(indices)), extent)
    else:
        places = upload(host_positions(indices, extent), a._site)
    return _times(places, a._strides[axis])


def _plus_offsets(distances: Array, shape: Sequence[int], strides: Sequence[int]) -> Array:
    """Adds those of the elements of a view, whose axes are the last. Axes that follow one another
    in memory make one term, so that a kernel can treat them as one."""
    moving = [i for i, n in enumerate(shape) if n > 1 and strides[i] != 0]
    moving.sort(key=lambda i: -abs(strides[i]))
    while moving:
        run = [moving.pop()]
        while moving and strides[moving[-1]] == strides[run[-1]] * shape[run[-1]]:
            run.append(moving.pop())
        extents = [n if i in run else 1 for i, n in enumerate(shape)]
        step, places = strides[run[0]], _core.indices(distances._site, math.prod(extents))
        distances = u.add(
            distances, _times(view(places, extents, [s // step for s in strides]), step)
        )
    return distances


def _elements_at(a: Array, distances: Array, shape: Shape, order: Sequence[int]) -> Array:
    """The elements that lie so far from the first, as a result whose axes lie in that order."""
    extents = [shape[axis] for axis in order]
    if 0 in shape:
        return untransposed(_core.allocate(a._site, extents, a._type), order)
    if a.size == 0:
        raise IndexError(f"there are no elements to take from the shape {a.shape}")
    reaches = [(n - 1) * stride for n, stride in zip(a.shape, a._strides, strict=True)]
    lowest = sum(reach for reach in reaches if reach < 0)
    memory = view(a, (sum(map(abs, reaches)) + 1, 1), (1, 0), lowest)
    places = u.subtract(distances, lowest) if lowest else distances
    steps = (0,) * (len(shape) - places.ndim) + places._strides
    places = view(places, extents, [steps[axis] for axis in order])
    elements = _gathering(a._type).contract(extents, [memory, places])
    return untransposed(elements, order) if shape else as_result(elements, ())


def _is_better_turned(a: Array, axes: Sequence[int], others: Sequence[int], count: int) -> bool:
    """Whether lines that lie across memory are picked, and so many that every cache line of the
    array would be read. A transposed copy then reads each once, and not once for each line."""
    if not others or a.shape[others[-1]] < _ELEMENTS_IN_A_CACHE_LINE:
        return False
    picked = math.prod(a.shape[i] for i in axes)
    is_across = any(0 < abs(a._strides[i]) < abs(a._strides[others[-1]]) for i in axes)
    return is_across and _ELEMENTS_IN_A_CACHE_LINE < picked <= 4 * count


def gather(
    a: Array, axes: Sequence[int], indices: Sequence[Any], place: int, in_c_order: bool = False
) -> Array:
    """Picks along `axes` together. The indices' own axes come at `place` in the result."""
    kept = [axis for axis in range(a.ndim) if axis not in axes]
    others = [axis for axis in by_stride(a) if axis in kept] if len(kept) > 1 else kept
    if others and not in_c_order and _is_better_turned(a, axes, others, np.size(indices[0])):
        a = laid_out(a, [*axes, *others])
    picked = reduce(u.add, map(partial(_distances, a), axes, indices))
    rest, rank = [a.shape[axis] for axis in kept], picked.ndim
    shape = (*rest[:place], *picked.shape, *rest[place:])
    if not kept:  # As in NumPy, the result then lies as the indices do.
        order = (
            _core.common_order([picked._strides]) if rank > 1 and not in_c_order else range(rank)
        )
        return _elements_at(a, picked, shape, order)

    # Otherwise their axes are outermost, and the others keep their order.
    own = _core.common_order([picked._strides]) if math.prod(rest) == 1 else range(rank)
    where = {axis: i if i < place else i + rank for i, axis in enumerate(kept)}
    order = [*(place + i for i in own), *(where[axis] for axis in others)]
    strides = [a._strides[axis] for axis in kept]
    distances = _plus_offsets(
        reshape(picked, picked.shape + (1,) * (len(kept) - place)),
        [*rest[:place], *(1,) * rank, *rest[place:]],
        [*strides[:place], *(0,) * rank, *strides[place:]],
    )
    return _elements_at(a, distances, shape, range(len(shape)) if in_c_order else order)


@in_one_step
def take(a: Operand, indices: Operand, axis: int | None = None, out: Array | None = None) -> Array:
    """An index on the device that is out of range raises ShapeError when the result is read."""
    a = as_array(a, indices._site if isinstance(indices, Array) else None)
    if axis is None:
        a, axis = reshape(a, -1), 0
    axis = normalize_axis_index(axis, a.ndim)
    return deliver(gather(a, [axis], [indices], axis, in_c_order=True), out, "take")


def take_along_axis(arr: Operand, indices: Operand, axis: int | None = -1) -> Array:
    """For each line along `axis`, the elements that the same line of `indices` names."""
    a, picks = as_arrays(arr, indices)
    if axis is None:
        a, axis = reshape(a, -1), 0
    if a.ndim != picks.ndim:
        raise ShapeError(f"the shapes {a.shape} and {picks.shape} differ in rank")
    axis = normalize_axis_index(axis, a.ndim)
    lines = (*a.shape[:axis], 1, *a.shape[axis + 1 :])
    if any(1 != m != n != 1 for m, n in zip(lines, picks.shape, strict=True)):
        raise ShapeError(f"the shapes {a.shape} and {picks.shape} differ beside axis {axis}")
    shape = tuple(n if m == 1 else m for m, n in zip(lines, picks.shape, strict=True))
    distances = _plus_offsets(_distances(a, axis, indices), lines, a._strides)
    return _elements_at(a, distances, shape, _core.common_order([picks._strides]))


def take_grid(a: Array, indices: Mapping[int, Array]) -> Array:
    """A new array that lies as `a` does, and has a vector of indices along each of some axes."""
    if not indices:
        return _core.copy(a, a._type, True)
    lines = (
        reshape(_distances(a, axis, each), (each.size,) + (1,) * (a.ndim - axis - 1))
        for axis, each in indices.items()
    )
    whole = [1 if axis in indices else n for axis, n in enumerate(a.shape)]
    shape = tuple(indices[i].size if i in indices else n for i, n in enumerate(a.shape))
    distances = _plus_offsets(reduce(u.add, lines), whole, a._strides)
    return _elements_at(a, distances, shape, by_stride(a))


def sum_rows_by(values: Operand, labels: Operand, groups: int) -> Array:
    """Row g of the result, which has `groups` rows, is the sum of the rows whose label is g."""
    values, labels = as_arrays(values, labels)
    if values.ndim == 0 or labels.shape != values.shape[:1]:
        raise ShapeError(
            f"the rows of the shape {values.shape} need one label each, not {labels.shape}"
        )
    number = values._type if is_floating(values._type) else I64
    shape = (operator.index(groups), *values.shape[1:])
    if values.size == 0:
        return _core.constant(values._site, shape, number, 0)
    rows = reshape(values, (labels.size, -1))
    operands = [rows, reshape(check_integers(labels), (-1, 1))]
    sums = _core.row_grouping(computed_in(number), number)
    return as_result(sums.contract((shape[0], rows.shape[1]), operands), shape)
