"""Differences, integrals and interpolation of samples, and polynomials."""

import operator
from typing import Any

import numpy as np
from numpy.lib.array_utils import normalize_axis_index

from atidlas import _core
from atidlas import _reductions as reductions
from atidlas import _ufuncs as u
from atidlas._conversion import Operand, as_array, as_arrays, converted, is_on_device, site_among
from atidlas._core import Array
from atidlas._dtypes import BOOL, F64, common_type, inexact
from atidlas._errors import ShapeError
from atidlas._gathering import take
from atidlas._joining import concatenate, unstack
from atidlas._sorting import searchsorted
from atidlas._ufunc import select
from atidlas._views import Axes, axes_of, broadcast_to, reshape, sliced


def diff(
    a: Operand,
    n: int = 1,
    axis: int = -1,
    prepend: Operand | None = None,
    append: Operand | None = None,
) -> Array:
    """Each element less the one before it, `n` times over. Of masks, whether they differ."""
    a = as_array(a)
    if operator.index(n) < 0:
        raise ValueError(f"the order of a difference is {n}, and must not be negative")
    if n == 0:
        return a
    axis = normalize_axis_index(axis, a.ndim)
    if prepend is not None or append is not None:
        layer = (*a.shape[:axis], 1, *a.shape[axis + 1 :])
        parts = [as_array(each, a._site) for each in (prepend, a, append) if each is not None]
        a = concatenate([each if each.ndim else broadcast_to(each, layer) for each in parts], axis)
    less = u.not_equal if a._type == BOOL else u.subtract
    for _ in range(min(n, max(a.shape[axis], 1))):
        a = less(sliced(a, axis, 1, None), sliced(a, axis, None, -1))
    return a


def _along(line: Array, axis: int, rank: int) -> Array:
    return reshape(line, (line.size,) + (1,) * (rank - axis - 1))


def _slopes(f: Array, axis: int, spacing: Any, edge_order: int) -> Array:
    """At each point, that of the parabola through it and its neighbours."""
    if f.shape[axis] <= edge_order:
        raise ShapeError(f"axis {axis} of the shape {f.shape} is too short for a gradient")
    is_even = np.ndim(spacing) == 0
    if not is_even:
        places = as_array(spacing, f._site)
        if places.shape != (f.shape[axis],):
            raise ShapeError(
                f"coordinates of shape {places.shape} do not fit axis {axis} of {f.shape}"
            )
        spacing = _along(diff(converted(places, inexact(places._type))), axis, f.ndim)

    def width(start: int, stop: int | None) -> Any:
        return spacing if is_even else sliced(spacing, 0, start, stop)

    def chord(start: int, stop: int | None) -> Array:
        """The slopes of some of the intervals."""
        left, right = sliced(f, axis, None, -1), sliced(f, axis, 1, None)
        rise = u.subtract(sliced(right, axis, start, stop), sliced(left, axis, start, stop))
        return u.divide(rise, width(start, stop))

    def towards(own: tuple[int, int | None], other: tuple[int, int | None], sign: int) -> Array:
        share = sign * width(*own) / (width(*own) + width(*other))
        return u.add(chord(*own), u.multiply(share, u.subtract(chord(*other), chord(*own))))

    if is_even:
        inside = u.divide(u.subtract(sliced(f, axis, 2, None), sliced(f, axis, 0, -2)), 2 * spacing)
    else:
        inside = towards((0, -1), (1, None), 1)
    first = chord(0, 1) if edge_order == 1 else towards((0, 1), (1, 2), -1)
    last = chord(-1, None) if edge_order == 1 else towards((-1, None), (-2, -1), -1)
    return concatenate([first, inside, last], axis, dtype=f.dtype)


def gradient(
    f: Operand, *varargs: Operand, axis: Axes = None, edge_order: int = 1
) -> Array | tuple[Array, ...]:
    """Central differences along each axis. After `f` comes the samples' spacing, or for each axis
    a spacing or the coordinates."""
    f = as_array(f)
    f, axes = converted(f, inexact(f._type)), axes_of(f, axis)
    if edge_order not in (1, 2):
        raise ValueError(f"the edge_order is {edge_order}, and must be 1 or 2")
    spacings: tuple[Any, ...] = varargs or (1.0,)
    if len(spacings) == 1 and np.ndim(spacings[0]) == 0:
        spacings *= len(axes)
    if len(spacings) != len(axes):
        raise TypeError(f"there are {len(spacings)} spacings for {len(axes)} axes")
    results = tuple(_slopes(f, i, h, edge_order) for i, h in zip(axes, spacings, strict=True))
    return results[0] if len(results) == 1 else results


def trapezoid(y: Operand, x: Operand | None = None, dx: Operand = 1.0, axis: int = -1) -> Array:
    """The integral of samples that lie at `x`, or else `dx` apart."""
    y = as_array(y, site_among([y, x]))
    place = normalize_axis_index(axis, y.ndim)
    if x is not None:
        x = as_array(x, y._site)
        dx = _along(diff(x), place, y.ndim) if x.ndim == 1 else diff(x, axis=axis)
    sides = u.add(sliced(y, place, 1, None), sliced(y, place, None, -1))
    return reductions.sum(u.divide(u.multiply(dx, sides), 2.0), axis)


def interp(
    x: Operand, xp: Operand, fp: Operand, left: float | None = None, right: float | None = None
) -> Array:
    """The line through the points (xp, fp), where xp ascends, at x. It is computed in double.

    Beyond the ends it is `left` and `right`, which by default are the first and the last of fp.
    """
    x, knots, values = as_arrays(x, xp, fp)
    if knots.ndim != 1 or knots.shape != values.shape or knots.size == 0:
        raise ShapeError(f"the points need two like vectors, not {knots.shape} and {values.shape}")
    x, knots = converted(x, F64), converted(knots, F64)
    values = converted(values, common_type([values._type, F64]))
    passed = searchsorted(knots, x, "right")
    before, after = u.maximum(u.subtract(passed, 1), 0), u.minimum(passed, knots.size - 1)
    x0, x1, y0, y1 = (take(line, i) for line in (knots, values) for i in (before, after))
    slope = u.divide(u.subtract(y1, y0), u.subtract(x1, x0))
    # From an infinite value the line is NaN, but it may be infinite from the other end.
    from_left, from_right = (
        u.add(u.multiply(slope, u.subtract(x, at)), y) for at, y in ((x0, y0), (x1, y1))
    )
    between = select(u.isnan(from_left), from_right, from_left)
    is_known = u.logical_or(u.equal(x, x0), u.equal(y0, y1))
    result = select(u.isnan(x), x, select(is_known, y0, between))
    if left is not None:
        result = select(u.less(x, x0), left, result)
    return result if right is None else select(u.greater(x, x1), right, result)


def polyval(p: Operand, x: Operand) -> Array:
    """The polynomial whose coefficients are `p`, from the highest power down, by Horner's rule."""
    x = as_array(x, site_among([x, p]))
    result = _core.constant(x._site, x.shape, x._type, 0)
    for coefficient in unstack(p) if is_on_device(p) else np.asarray(p):
        result = u.add(u.multiply(result, x), coefficient)
    return result
