"""Indexing by arrays of integers."""

import math
import operator
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.lib.array_utils import normalize_axis_index

from atidlas import _core
from atidlas._conversion import (
    Operand,
    as_array,
    as_arrays,
    is_on_device,
    laid_out,
)
from atidlas._core import Array
from atidlas._dtypes import BOOL, NAMES, computed_in, is_floating, totalled_in
from atidlas._errors import ShapeError
from atidlas._transfer import HostArray, upload
from atidlas._ufunc import deliver, in_one_step
from atidlas._views import (
    Shape,
    as_result,
    by_stride,
    reshape,
    untransposed,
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


def _on_device(a: Array, axis: int, indices: object) -> Array:
    """Indices on the host are checked now, and those on the device by the kernel that uses them."""
    if is_on_device(indices):
        return check_integers(as_array(indices))
    return upload(host_positions(indices, a.shape[axis]), a._site)


def _before(indices: Array, count: int) -> Array:
    """With so many axes of one element at the end."""
    return reshape(indices, indices.shape + (1,) * count) if count else indices


def _gathered(
    a: Array,
    axes: Sequence[int],
    indices: Sequence[Array],
    shape: Shape,
    strides: Sequence[int],
    order: Sequence[int],
    are_in_range: bool,
) -> Array:
    """A result of that shape, whose axes lie in that order. Its own places step through `a` by
    `strides`, and the indices along `axes`."""
    if 0 in shape:
        return untransposed(_core.allocate(a._site, [shape[i] for i in order], a._type), order)
    if a.size == 0:
        raise IndexError(f"there are no elements to take from the shape {a.shape}")
    elements = _core.gather(a, axes, indices, shape, strides, order, are_in_range)
    return elements if shape else as_result(elements, ())


def _common_shape(indices: Sequence[Array]) -> Shape:
    shapes = [each.shape for each in indices]
    try:
        return shapes[0] if len(shapes) == 1 else np.broadcast_shapes(*shapes)
    except ValueError:
        raise ShapeError(f"cannot broadcast indices of the shapes {shapes} together") from None


def _is_better_turned(a: Array, axes: Sequence[int], others: Sequence[int], count: int) -> bool:
    """Whether lines that lie across memory are picked, and so many that every cache line of the
    array would be read. A transposed copy then reads each once, and not once for each line."""
    if abs(a._strides[others[-1]]) == 1 or a.shape[others[-1]] < _ELEMENTS_IN_A_CACHE_LINE:
        return False
    picked = math.prod(a.shape[i] for i in axes)
    is_across = any(0 < abs(a._strides[i]) < abs(a._strides[others[-1]]) for i in axes)
    return is_across and _ELEMENTS_IN_A_CACHE_LINE < picked <= 4 * count


def gather(
    a: Array, axes: Sequence[int], indices: Sequence[Any], place: int, in_c_order: bool = False
) -> Array:
    """Picks along `axes` together. The indices' own axes come at `place` in the result."""
    picks = [_on_device(a, axis, each) for axis, each in zip(axes, indices, strict=True)]
    picked, kept = _common_shape(picks), [axis for axis in range(a.ndim) if axis not in axes]
    others = [axis for axis in by_stride(a) if axis in kept] if len(kept) > 1 else kept
    if others and not in_c_order and _is_better_turned(a, axes, others, math.prod(picked)):
        a = laid_out(a, [*axes, *others])
    rank, shape, strides = len(picked), [a.shape[i] for i in kept], [a._strides[i] for i in kept]

    # As in NumPy, the indices' axes are outermost, and the others keep their order in memory. If
    # there are none, the indices' do.
    own: Sequence[int] = range(rank)
    if rank > 1 and math.prod(shape) == 1:
        own = _core.common_order([(0,) * (rank - each.ndim) + each._strides for each in picks])
    places = [*range(place), *range(place + rank, len(kept) + rank)]
    order = [place + i for i in own] + [places[kept.index(axis)] for axis in others]
    shape[place:place], strides[place:place] = picked, (0,) * rank
    picks = [_before(each, len(kept) - place) for each in picks]
    order = sorted(order) if in_c_order else order
    return _gathered(
        a, axes, picks, tuple(shape), strides, order, not any(map(is_on_device, indices))
    )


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
    shape, strides = list(picks.shape), [*a._strides[:axis], 0, *a._strides[axis + 1 :]]
    for i, extent in enumerate(a.shape):
        if i != axis and extent != 1:
            if shape[i] not in (1, extent):
                raise ShapeError(f"the shapes {a.shape} and {picks.shape} differ along axis {i}")
            shape[i] = extent
    order = _core.common_order([picks._strides])
    picks = _on_device(a, axis, indices)
    return _gathered(a, [axis], [picks], tuple(shape), strides, order, not is_on_device(indices))


def sum_rows_by(values: Operand, labels: Operand, groups: int) -> Array:
    """Row g of the result, which has `groups` rows, is the sum of the rows whose label is g."""
    values, labels = as_arrays(values, labels)
    if values.ndim == 0 or labels.shape != values.shape[:1]:
        raise ShapeError(
            f"the rows of the shape {values.shape} need one label each, not {labels.shape}"
        )
    number = totalled_in(values._type)
    shape = (operator.index(groups), *values.shape[1:])
    if values.size == 0:
        return _core.constant(values._site, shape, number, 0)
    rows = reshape(values, (labels.size, -1))
    operands = [rows, reshape(check_integers(labels), (-1, 1))]
    sums = _core.row_grouping(computed_in(number), number)
    return as_result(sums.contract((shape[0], rows.shape[1]), operands), shape)
