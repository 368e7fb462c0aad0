"""Arrays that go on past their edges."""

from typing import Any

import numpy as np
from numpy.lib.array_utils import normalize_axis_index

from atidlas import _core
from atidlas._conversion import Operand, as_array, in_type_of
from atidlas._core import Array
from atidlas._errors import ShapeError
from atidlas._views import Axes, ShapeLike, as_shape, reshape, sliced

_MODES = ("constant", "edge", "wrap", "reflect", "symmetric")
_WRAP = _MODES.index("wrap")


def _shifts_by_axis(shift: ShapeLike, axis: ShapeLike, rank: int) -> dict[int, int]:
    if type(shift) is int and type(axis) is int:
        return {normalize_axis_index(axis, rank): shift}
    axes, shifts = as_shape(axis), as_shape(shift)
    if len(axes) != len(shifts):
        axes, shifts = (each.tolist() for each in np.broadcast_arrays(axes, shifts))
    totals: dict[int, int] = {}
    for named, places in zip(axes, shifts, strict=True):
        i = normalize_axis_index(named, rank)
        totals[i] = totals.get(i, 0) + places
    return totals


def roll(a: Operand, shift: ShapeLike, axis: Axes = None) -> Array:
    """Moves the elements along axes. Those that leave at one end come in at the other."""
    a = as_array(a)
    shape = a.shape
    if axis is None:
        return reshape(roll(reshape(a, -1), shift, 0), shape)
    margins = [
        (i, by % shape[i], shape[i], a, a)
        for i, by in _shifts_by_axis(shift, axis, len(shape)).items()
        if 0 not in shape and by % shape[i]
    ]
    return _core.continued(a, _WRAP, margins) if margins else _core.copy(a, a._type, True)


def _for_each_end(given: Any, a: Array, name: str) -> list[list[Any]]:
    if type(given) in (int, float):
        return [[given, given]] * a.ndim
    try:
        pairs: list[list[Any]] = np.broadcast_to(np.asarray(given), (a.ndim, 2)).tolist()
    except ValueError:
        raise ShapeError(f"the {name} {given} do not fit the shape {a.shape}") from None
    return pairs


def _ends(a: Array, before: object, after: object) -> tuple[Array, Array]:
    first = in_type_of(a, before)
    return first, first if after is before else in_type_of(a, after)


def _pad_empty(a: Array, shape: list[int], widths: list[list[int]], values: Any) -> Array:
    result = _core.allocate(a._site, shape, a._type)
    for i, ((before, after), (first, last)) in enumerate(zip(widths, values, strict=True)):
        sliced(result, i, 0, before)[...] = first
        sliced(result, i, shape[i] - after, None)[...] = last
    return result


def pad(
    array: Operand, pad_width: Any, mode: str = "constant", *, constant_values: Any = 0
) -> Array:
    """Adds elements before and after each axis. Widths and values are one number, one pair, or a
    pair for each axis. The mode is "constant", "edge", "wrap", "reflect" or "symmetric"."""
    a = as_array(array)
    if mode not in _MODES:
        raise ValueError(f"the mode is {mode!r}, and must be among {_MODES}")
    if isinstance(pad_width, dict):  # Widths for some axes, by their numbers.
        named = {normalize_axis_index(axis, a.ndim): each for axis, each in pad_width.items()}
        pad_width = [np.broadcast_to(named.get(axis, 0), 2) for axis in range(a.ndim)]
    widths = _for_each_end(pad_width, a, "widths")
    if not all(isinstance(width, int) for pair in widths for width in pair):
        raise TypeError(f"the widths {pad_width!r} must be integers")
    shape = [n + before + after for n, (before, after) in zip(a.shape, widths, strict=True)]
    if min(map(min, widths), default=0) < 0:
        raise ValueError(f"the widths {pad_width} must not be negative")
    values = _for_each_end(constant_values, a, "values")
    margins = [
        (i, widths[i][0], extent, *_ends(a, *values[i]))
        for i, extent in enumerate(as_shape(shape))
        if any(widths[i])
    ]
    if a.size > 0 and margins:
        return _core.continued(a, _MODES.index(mode), margins)
    if mode != "constant" and any(a.shape[i] == 0 for i, *_ in margins):
        raise ShapeError(f"the shape {a.shape} has no elements to pad with in the mode {mode!r}")
    return _pad_empty(a, shape, widths, values) if margins else _core.copy(a, a._type, True)
