"""Copies of an array with some of its slices taken out, or others put in."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.lib.array_utils import normalize_axis_index

from atidlas import _core
from atidlas import _ufuncs as u
from atidlas._conversion import Operand, as_array, as_arrays, cloned, converted, in_type_of
from atidlas._core import Array
from atidlas._counting import extremes
from atidlas._dtypes import BOOL, I64
from atidlas._errors import ShapeError
from atidlas._gathering import check_integers, host_positions, take
from atidlas._joining import concatenate
from atidlas._masks import compress, flatnonzero
from atidlas._sorting import argsort
from atidlas._views import ShapeLike, as_shape, broadcast_to, moveaxis, of_rank, reshape, sliced


def _along(arr: Operand, axis: int | None) -> tuple[Array, int]:
    a = as_array(arr)
    return (reshape(a, -1), 0) if axis is None else (a, normalize_axis_index(axis, a.ndim))


def delete(arr: Operand, obj: Operand | slice, axis: int | None = None) -> Array:
    """Without some slices along an axis. Unless `obj` is one integer, it waits to count them."""
    a, axis = _along(arr, axis)
    if isinstance(obj, int | np.integer) and not isinstance(obj, bool):
        place = int(host_positions(obj, a.shape[axis]))
        return concatenate([sliced(a, axis, None, place), sliced(a, axis, place + 1, None)], axis)
    kept = _core.constant(a._site, (a.shape[axis],), BOOL, True)
    kept[list(obj) if isinstance(obj, tuple) else obj] = False
    return compress(kept, a, axis)


def _places_before(obj: Any, extent: int, site: _core.Site) -> Array:
    given = np.arange(*obj.indices(extent)) if isinstance(obj, slice) else obj
    places = as_array(given, site)
    if places.ndim > 1:
        raise ShapeError(f"insert takes one place or a vector, not the shape {places.shape}")
    places = flatnonzero(places) if places._type == BOOL else places
    if places.size == 0:
        return converted(places, I64)
    for end in map(int, extremes(check_integers(places))):
        if not -extent <= end <= extent:
            raise IndexError(f"the index {end} is out of bounds for an axis of size {extent}")
    places = converted(places, I64)
    return places + (places < 0) * extent


def insert(arr: Operand, obj: Operand | slice, values: Operand, axis: int | None = None) -> Array:
    """With `values` before the slices that `obj` names. It waits, to check those."""
    a, axis = _along(arr, axis)
    places = _places_before(obj, a.shape[axis], a._site)
    new = of_rank(in_type_of(a, values), a.ndim)
    if places.ndim == 0:  # As in NumPy, a row of the values is then one slice.
        new = moveaxis(new, 0, axis)
    count = new.shape[axis] if places.size == 1 else places.size
    new = broadcast_to(new, (*a.shape[:axis], count, *a.shape[axis + 1 :]))
    if places.size == 1:
        place = int(places.item())
        return concatenate([sliced(a, axis, None, place), new, sliced(a, axis, place, None)], axis)
    order = argsort(concatenate([places, _core.indices(a._site, a.shape[axis])]))
    return take(concatenate([new, a], axis), order, axis)


def resize(a: Operand, new_shape: ShapeLike) -> Array:
    """The elements in C's order, cut short or repeated to fill a shape."""
    flat, shape = reshape(as_array(a), -1), as_shape(new_shape)
    if flat.size == 0:
        return _core.constant(flat._site, shape, flat._type, 0)
    places = u.remainder(_core.indices(flat._site, math.prod(shape)), flat.size)
    return reshape(take(flat, places), shape)


def trim_zeros(filt: Operand, trim: str = "fb") -> Array:
    """A view of a vector without the zeros at its front ("f"), its back ("b") or both. It waits."""
    a = as_array(filt)
    if a.ndim != 1 or trim.lower() not in ("f", "b", "fb", "bf"):
        raise ValueError(f"trim_zeros takes a vector and 'f', 'b' or 'fb', not {a.shape}, {trim!r}")
    if (places := flatnonzero(a)).size == 0:
        return sliced(a, 0, 0, 0)
    first, last = map(int, extremes(places))
    ends = trim.lower()
    return sliced(a, 0, first if "f" in ends else None, last + 1 if "b" in ends else None)


def _depth(nested: object) -> int:
    if not isinstance(nested, list):
        return 0
    if len(depths := set(map(_depth, nested))) != 1:
        raise ValueError("block takes lists that are not empty, and are nested equally deep")
    return 1 + depths.pop()


def _leaves(nested: Any) -> list[Any]:
    return [x for each in nested for x in _leaves(each)] if isinstance(nested, list) else [nested]


def block(arrays: Sequence[Any]) -> Array:
    """Joins the innermost lists along the last axis, the next along the one before, and so on."""
    depth, leaves = _depth(arrays), as_arrays(*_leaves(arrays))
    rank, each_leaf = max(depth, *(leaf.ndim for leaf in leaves)), iter(leaves)

    def joined(nested: Any, level: int) -> Array:
        if level == 0:
            return of_rank(next(each_leaf), rank)
        return concatenate([joined(each, level - 1) for each in nested], -level)

    return joined(arrays, depth) if depth else cloned(leaves[0])
