"""Assignment through arrays of integers. It writes the elements that they name, and no others."""

import math
from collections.abc import Sequence

import numpy as np

from atidlas import _core
from atidlas._core import Array
from atidlas._gathering import host_positions
from atidlas._transfer import HostArray, upload
from atidlas._views import broadcast_to, moveaxis, reshape, transpose, view

_SKIPPED = -1


def _without_repeats(rows: HostArray) -> HostArray:
    """As in NumPy, the last of them wins."""
    if np.all(rows[:-1] < rows[1:]):
        return rows
    order = np.argsort(rows, kind="stable")
    is_overruled = rows[order[:-1]] == rows[order[1:]]
    rows[order[:-1][is_overruled]] = _SKIPPED
    return rows


def _as_rows(value: Array, picked: tuple[int, ...], rest: tuple[int, ...], place: int) -> Array:
    """With one row for each element of the indices."""
    shape = rest[:place] + picked + rest[place:]
    rows = (math.prod(picked), *rest)
    if value.size == 1:
        return broadcast_to(reshape(value, ()), rows)
    spread = reshape(broadcast_to(value, (1,) * (value.ndim - len(shape)) + shape), shape)
    return reshape(moveaxis(spread, range(place, place + len(picked)), range(len(picked))), rows)


def scatter(
    a: Array, axes: Sequence[int], indices: Sequence[object], place: int, value: Array
) -> None:
    """Assigns to what `gather` would give. The indices are on the host."""
    try:
        picked = np.broadcast_shapes(*(np.shape(np.asarray(each)) for each in indices))
    except ValueError as error:
        raise IndexError(f"the arrays of indices do not fit together: {error}") from None
    others = [axis for axis in range(a.ndim) if axis not in axes]
    values = _as_rows(value, picked, tuple(a.shape[axis] for axis in others), place)

    # All the picked axes become one, whose step is the longest that reaches all their elements.
    step = math.gcd(*(a._strides[axis] for axis in axes)) or 1
    rows = np.zeros(picked, np.int64)
    for axis, each in zip(axes, indices, strict=True):
        rows += host_positions(each, a.shape[axis]) * (a._strides[axis] // step)
    first, last = (int(rows.min()), int(rows.max())) if values.size else (0, -1)
    rows -= first
    target = view(
        a,
        [last - first + 1, *values.shape[1:]],
        [step, *(a._strides[axis] for axis in others)],
        first * step,
    )

    # To a kernel the axes are batches, rows and columns.
    inner_last = sorted(range(1, target.ndim), key=lambda axis: -abs(target._strides[axis]))
    target, values = (
        transpose(each, [*inner_last[:-1], 0, *inner_last[-1:]])
        if others
        else reshape(each, (each.size, 1))
        for each in (target, values)
    )
    _core.put_rows(target, values, upload(_without_repeats(rows.ravel())[:, None], a._site))
