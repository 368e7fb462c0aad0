"""Assignment through arrays of integers. It writes the elements that they name, and no others."""

import math
from collections.abc import Sequence
from typing import Any, NamedTuple, TypeGuard

import numpy as np
from numpy.lib.array_utils import normalize_axis_index

from atidlas import _core
from atidlas import _ufuncs as u
from atidlas._conversion import Operand, as_array, assign, converted, in_type_of, is_on_device
from atidlas._core import Array
from atidlas._dtypes import I32, I64
from atidlas._errors import ShapeError
from atidlas._gathering import check_integers, host_positions, take
from atidlas._scans import operator_for
from atidlas._transfer import upload
from atidlas._views import Shape, broadcast_to, moveaxis, reshape, transpose, view

_REPLACE = "cast"
_COUNTS_BACK = 1
_NARROW = 2**31
_checked_index = _core.built_in("checked_index", I64, I64, [I64, I64])


class _Rows(NamedTuple):
    """The picked axes as one, whose step is the longest that reaches all their elements."""

    indices: Array
    first: int  #: In steps from the array's first element.
    extent: int
    are_distinct: bool = False


def _host_rows(a: Array, steps: dict[int, int], indices: Sequence[Any], picked: Shape) -> _Rows:
    rows = np.zeros(picked, np.int64)
    for (axis, step), each in zip(steps.items(), indices, strict=True):
        rows += host_positions(each, a.shape[axis]) * step
    first, last = (int(rows.min()), int(rows.max())) if rows.size and a.size else (0, -1)
    flat: Any = (rows.ravel() - first).astype(np.int32 if last - first < _NARROW else np.int64)
    return _Rows(upload(flat, a._site), first, last - first + 1, bool(np.all(flat[:-1] < flat[1:])))


def _device_rows(a: Array, steps: dict[int, int], indices: Sequence[Any], picked: Shape) -> _Rows:
    """The kernels that use them find any that is out of range."""
    if math.prod(picked) > 0 and any(a.shape[axis] == 0 for axis in steps):
        raise IndexError(f"there are no elements to assign to in the shape {a.shape}")
    reaches = [(a.shape[axis] - 1) * step for axis, step in steps.items()]
    first = sum(min(reach, 0) for reach in reaches) if a.size else 0
    extent = sum(map(abs, reaches)) + 1
    if len(steps) == 1:
        return _Rows(reshape(check_integers(indices[0]), -1), first, extent)
    rows: Any = -first
    for (axis, step), each in zip(steps.items(), indices, strict=True):
        if isinstance(each, Array):
            rows = rows + _checked_index(check_integers(each), a.shape[axis]) * step
        else:
            rows = rows + upload(np.asarray(host_positions(each, a.shape[axis]) * step), a._site)
    return _Rows(reshape(converted(rows, I32 if extent < _NARROW else I64), -1), first, extent)


def _as_rows(value: Array, picked: Shape, rest: Shape, place: int) -> Array:
    """With one row for each element of the indices."""
    shape = rest[:place] + picked + rest[place:]
    rows = (math.prod(picked), *rest)
    if value.size == 1:
        return broadcast_to(reshape(value, ()), rows)
    spread = reshape(broadcast_to(value, (1,) * (value.ndim - len(shape)) + shape), shape)
    return reshape(moveaxis(spread, range(place, place + len(picked)), range(len(picked))), rows)


def put_rows(
    target: Array,
    indices: Array,
    values: Array,
    operator: str = _REPLACE,
    is_distinct: bool = False,
) -> None:
    """`target[indices] = values`, for a vector of indices."""
    # To a kernel the axes are batches, rows and columns.
    if target.ndim == 1:
        target, values = reshape(target, (target.size, 1)), reshape(values, (values.size, 1))
    elif target.ndim > 2:
        inner_last = sorted(range(1, target.ndim), key=lambda axis: -abs(target._strides[axis]))
        order = [*inner_last[:-1], 0, inner_last[-1]]
        target, values = transpose(target, order), transpose(values, order)
    _core.update(
        "put_distinct_rows" if is_distinct else "put_rows",
        [values, reshape(indices, (indices.size, 1))],
        target,
        operator_for(operator, target._type),
        _COUNTS_BACK,
    )


def names_whole_rows(key: object, a: Array, value: Array) -> TypeGuard[Array]:
    """Whether `put_rows` takes all three as they are."""
    if type(key) is not Array or key.ndim != 1 or key._type not in (I32, I64):
        return False
    return a.ndim > 0 and a.size > 0 and value.shape == key.shape + a.shape[1:]


def narrowed(indices: Array, extent: int) -> Array:
    """Indices that have yet to be computed are stored in half the room."""
    if indices._type != I64 or not indices._is_formula or extent >= _NARROW:
        return indices
    stored = _core.allocate(indices._site, indices.shape, I32)
    checked = _checked_index(indices, extent)
    assign(stored, checked, [checked, indices])
    return stored


def scatter(
    a: Array,
    axes: Sequence[int],
    indices: Sequence[object],
    place: int,
    value: Array,
    operator: str = _REPLACE,
    *,
    is_distinct: bool = False,
) -> None:
    """Assigns to what `gather` would give, or combines with it. The last of repeats wins."""
    given = [as_array(each) if is_on_device(each) else np.asarray(each) for each in indices]
    shapes = {each.shape for each in given}
    try:
        picked = shapes.pop() if len(shapes) == 1 else np.broadcast_shapes(*shapes)
    except ValueError as error:
        raise IndexError(f"the arrays of indices do not fit together: {error}") from None
    others = [axis for axis in range(a.ndim) if axis not in axes]
    values = _as_rows(value, picked, tuple(a.shape[axis] for axis in others), place)

    strides = [a._strides[axis] for axis in axes]
    step = (strides[0] if len(axes) == 1 else math.gcd(*strides)) or 1
    steps = {axis: a._strides[axis] // step for axis in axes} if len(axes) > 1 else {axes[0]: 1}
    find_rows = _device_rows if any(isinstance(each, Array) for each in given) else _host_rows
    rows = find_rows(a, steps, given, picked)
    target = view(
        a,
        [rows.extent if values.size else 0, *values.shape[1:]],
        [step, *(a._strides[axis] for axis in others)],
        rows.first * step,
    )
    put_rows(target, rows.indices, values, operator, is_distinct or rows.are_distinct)


def check_target(a: object, name: str) -> None:
    if not isinstance(a, Array):
        raise TypeError(f"{name} needs an atidlas array to write to; numpy.asarray() reads one")


def _put_flat(a: Array, places: Any, values: Array) -> None:
    """In C's order, whatever the strides."""
    if _core.strides_for(a, (a.size,)) is not None:
        scatter(reshape(a, -1), [0], [places], 0, values)
        return
    indices = []
    for extent in a.shape[:0:-1]:
        places, index = divmod(places, extent)
        indices.append(index)
    scatter(a, range(a.ndim), [places, *indices[::-1]], 0, values)


def put(a: Array, ind: Operand, v: Operand, mode: str = "raise") -> None:
    """`a.flat[ind] = v`, where `v` repeats if it is the shorter."""
    check_target(a, "put")
    if mode not in ("raise", "wrap", "clip"):
        raise ValueError(f"the mode is {mode!r}, and must be 'raise', 'wrap' or 'clip'")
    places: Any = (as_array(ind) if is_on_device(ind) else np.asarray(ind)).reshape(-1)
    values = reshape(in_type_of(a, v), -1)
    if places.size == 0 or values.size == 0:
        return
    if mode != "raise" and a.size > 0:
        places = places.astype(np.int64) if places.dtype.kind in "iu" else places
        places = places % a.size if mode == "wrap" else places.clip(0, a.size - 1)
    if values.size not in (1, places.size):
        values = take(values, u.remainder(_core.indices(a._site, places.size), values.size))
    _put_flat(a, places, values)


def put_along_axis(arr: Array, indices: Operand, values: Operand, axis: int | None) -> None:
    """Assigns to what `take_along_axis` would give."""
    check_target(arr, "put_along_axis")
    picks = as_array(indices) if is_on_device(indices) else np.asarray(indices)
    if picks.ndim != (1 if axis is None else arr.ndim):
        raise ShapeError(f"the shapes {arr.shape} and {picks.shape} differ in rank")
    if axis is None:
        _put_flat(arr, picks, in_type_of(arr, values))
        return
    all_indices: list[object] = [
        reshape(_core.indices(arr._site, n), (n,) + (1,) * (arr.ndim - i - 1))
        for i, n in enumerate(arr.shape)
    ]
    all_indices[normalize_axis_index(axis, arr.ndim)] = picks
    scatter(arr, range(arr.ndim), all_indices, 0, in_type_of(arr, values))
