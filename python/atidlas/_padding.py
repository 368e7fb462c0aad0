"""Arrays that go on past their edges. Each element is picked from where its place says."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.lib.array_utils import normalize_axis_index

from atidlas import _core
from atidlas import _ufuncs as u
from atidlas._conversion import Operand, as_array, in_type_of
from atidlas._core import Array
from atidlas._errors import ShapeError
from atidlas._gathering import take_grid
from atidlas._ufunc import select
from atidlas._views import Axes, ShapeLike, as_shape, reshape


def _rotation(site: _core.Site, n: int, by: int) -> Array:
    """(i - by) % n, without a division."""
    i = _core.indices(site, n)
    return u.add(i, select(u.less(i, by), n - by, -by))


def roll(a: Operand, shift: ShapeLike, axis: Axes = None) -> Array:
    """Moves the elements along axes. Those that leave at one end come in at the other."""
    a = as_array(a)
    if axis is None:
        return reshape(roll(reshape(a, -1), shift, 0), a.shape)
    axes, shifts = as_shape(axis), as_shape(shift)
    if len(axes) != len(shifts):
        axes, shifts = (each.tolist() for each in np.broadcast_arrays(axes, shifts))
    totals: dict[int, int] = {}
    for named, places in zip(axes, shifts, strict=True):
        i = normalize_axis_index(named, a.ndim)
        totals[i] = totals.get(i, 0) + places
    moves = {i: total % a.shape[i] for i, total in totals.items()} if a.size > 0 else {}
    return take_grid(a, {i: _rotation(a._site, a.shape[i], by) for i, by in moves.items() if by})


def _nearest(places: Array, n: int) -> Array:
    return u.minimum(u.maximum(places, 0), n - 1)


def _mirrored(places: Array, period: int, turn: int) -> Array:
    phase = u.remainder(places, period)
    return u.minimum(phase, u.subtract(turn, phase))


#: By mode: from places that may lie outside an axis of n elements to those inside.
_SOURCES: dict[str, Callable[[Array, int], Array]] = {
    "constant": _nearest,
    "edge": _nearest,
    "wrap": u.remainder,
    "reflect": lambda places, n: _mirrored(places, max(2 * n - 2, 1), 2 * n - 2),
    "symmetric": lambda places, n: _mirrored(places, 2 * n, 2 * n - 1),
}


def _for_each_end(given: Any, a: Array, name: str) -> list[list[Any]]:
    if type(given) in (int, float):
        return [[given, given]] * a.ndim
    try:
        pairs: list[list[Any]] = np.broadcast_to(np.asarray(given), (a.ndim, 2)).tolist()
    except ValueError:
        raise ShapeError(f"the {name} {given} do not fit the shape {a.shape}") from None
    return pairs


def pad(
    array: Operand, pad_width: Any, mode: str = "constant", *, constant_values: Any = 0
) -> Array:
    """Adds elements before and after each axis. Widths and values are one number, one pair, or a
    pair for each axis. The mode is "constant", "edge", "wrap", "reflect" or "symmetric"."""
    a = as_array(array)
    if mode not in _SOURCES:
        raise ValueError(f"the mode is {mode!r}, and must be among {tuple(_SOURCES)}")
    widths = [as_shape(pair) for pair in _for_each_end(pad_width, a, "widths")]
    if any(width < 0 for pair in widths for width in pair):
        raise ValueError(f"the widths {pad_width} must not be negative")
    shape = [n + sum(pair) for n, pair in zip(a.shape, widths, strict=True)]
    places = {
        i: u.subtract(_core.indices(a._site, shape[i]), before)
        for i, (before, after) in enumerate(widths)
        if before or after
    }
    if mode != "constant" and any(a.shape[i] == 0 for i in places):
        raise ShapeError(f"the shape {a.shape} has no elements to pad with in the mode {mode!r}")
    if a.size == 0:
        result = _core.constant(a._site, shape, a._type, 0)
    else:
        result = take_grid(a, {i: _SOURCES[mode](p, a.shape[i]) for i, p in places.items()})

    values = _for_each_end(constant_values, a, "values")
    for i in places if mode == "constant" else ():
        line = reshape(_core.indices(a._site, shape[i]), (shape[i],) + (1,) * (a.ndim - i - 1))
        start, stop = widths[i][0], shape[i] - widths[i][1]
        before, after = (in_type_of(a, value) for value in values[i])
        result = select(u.less(line, start), before, select(u.less(line, stop), result, after))
    return result
