"""Indexing by arrays of integers."""

import math
import operator
from collections.abc import Mapping, Sequence

import numpy as np
from numpy.lib.array_utils import normalize_axis_index

from atidlas import _core
from atidlas import _ufuncs as u
from atidlas._conversion import Operand, as_array, as_arrays, asarray, converted, is_on_device
from atidlas._core import Array
from atidlas._dtypes import BOOL, I64, NAMES, computed_in, is_floating
from atidlas._errors import ShapeError
from atidlas._transfer import HostArray, upload
from atidlas._ufunc import deliver, in_one_step, select
from atidlas._views import (
    as_result,
    broadcast_to,
    by_stride,
    moveaxis,
    reshape,
    transpose,
    untransposed,
)


def _check_integers(indices: Array) -> Array:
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


def _positions(indices: object, extent: int, site: _core.Site) -> Array:
    """Those on the host are checked now, and those on the device by the kernel that uses them."""
    if not is_on_device(indices):
        return upload(host_positions(indices, extent), site)
    wide = converted(_check_integers(as_array(indices)), I64)
    return select(u.less(wide, 0), u.add(wide, extent), wide)


def gather(a: Array, axes: Sequence[int], indices: Sequence[object], place: int) -> Array:
    """Picks along `axes` together. The indices' own axes come at `place` in the result."""
    extents = [a.shape[axis] for axis in axes]
    flat = _positions(indices[0], extents[0], a._site)
    for each, extent in zip(indices[1:], extents[1:], strict=True):
        more = _positions(each, extent, a._site)
        # One index out of range must not be made up for by another.
        fits = u.logical_and(u.greater_equal(more, 0), u.less(more, extent))
        capped = u.minimum(u.maximum(flat, -1), a.size)
        flat = select(fits, u.add(u.multiply(capped, extent), more), -1)

    # As in NumPy, the other axes keep their order in memory, or if there are none, the indices' do.
    others = [axis for axis in by_stride(a) if axis not in axes]
    source = transpose(a, [*axes, *others])
    rest = source.shape[len(axes) :]
    order = list(range(flat.ndim)) if math.prod(rest) > 1 else _core.common_order([flat._strides])
    flat = transpose(flat, order)
    size = (flat.size, math.prod(rest))
    if 0 in size:
        rows = _core.allocate(a._site, size, a._type)
    elif a.size == 0:
        raise IndexError(f"there are no elements to take from the shape {a.shape}")
    else:
        operands = [reshape(source, (-1, size[1])), broadcast_to(reshape(flat, (-1, 1)), size)]
        rows = _core.built_in("take_row", a._type, a._type, []).contract(size, operands)
    order = [*order, *(flat.ndim + sorted(others).index(axis) for axis in others)]
    result = untransposed(as_result(rows, flat.shape + rest), order)
    return moveaxis(result, range(flat.ndim), range(place, place + flat.ndim)) if rest else result


@in_one_step
def take(a: Operand, indices: Operand, axis: int | None = None, out: Array | None = None) -> Array:
    """An index on the device that is out of range raises ShapeError when the result is read."""
    a = as_array(a, indices._site if isinstance(indices, Array) else None)
    if axis is None:
        a, axis = reshape(a, -1), 0
    axis = normalize_axis_index(axis, a.ndim)
    taken = gather(a, [axis], [indices], axis)
    return deliver(asarray(taken, order="C") if taken.ndim and out is None else taken, out, "take")


def take_along_axis(arr: Operand, indices: Operand, axis: int | None = -1) -> Array:
    """For each line along `axis`, the elements that the same line of `indices` names."""
    a, picks = as_arrays(arr, indices)
    if axis is None:
        a, axis = reshape(a, -1), 0
    if a.ndim != picks.ndim:
        raise ShapeError(f"the shapes {a.shape} and {picks.shape} differ in rank")
    axis = normalize_axis_index(axis, a.ndim)
    all_indices = [
        indices if i == axis else reshape(_core.indices(a._site, n), (n,) + (1,) * (a.ndim - i - 1))
        for i, n in enumerate(a.shape)
    ]
    return gather(a, range(a.ndim), all_indices, 0)


def take_grid(a: Array, positions: Mapping[int, Array]) -> Array:
    """A new array, with the elements at a vector of positions along each of some axes."""
    for axis, each in positions.items():
        a = gather(a, [axis], [each], axis)
    return _core.copy(a, a._type, True)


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
    operands = [rows, reshape(_check_integers(labels), (-1, 1))]
    sums = _core.row_grouping(computed_in(number), number)
    return as_result(sums.contract((shape[0], rows.shape[1]), operands), shape)
