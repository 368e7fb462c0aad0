"""What stands between square brackets."""

import math
import operator
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, TypeGuard

import numpy as np

from atidlas import _core
from atidlas._conversion import as_array, assign, in_type_of, is_on_device
from atidlas._core import Array
from atidlas._dtypes import BOOL
from atidlas._gathering import gather
from atidlas._masks import extract
from atidlas._scattering import names_whole_rows, narrowed, put_rows, scatter
from atidlas._transfer import HostArray
from atidlas._ufunc import select
from atidlas._views import READ_ONLY, SCALAR, moveaxis, reshape, view, with_access

_LISTS = (Array, np.ndarray, list, tuple, range)


@dataclass
class _Selection:
    """A view, and the arrays that are still to pick along some of its axes."""

    shape: list[int] = field(default_factory=list)
    strides: list[int] = field(default_factory=list)
    shift: int = 0
    picks: dict[int, object] = field(default_factory=dict)

    def add_axis(self, extent: int, stride: int) -> None:
        self.shape.append(extent)
        self.strides.append(stride if extent > 1 else 0)


def _is_mask(item: object) -> TypeGuard[Array]:
    return isinstance(item, Array) and item._type == BOOL


def _parsed(key: object) -> list[Any]:
    items: list[Any] = []
    for given in key if isinstance(key, tuple) else (key,):
        is_plain = isinstance(given, int | slice | Array)
        item = given if is_plain or not is_on_device(given) else as_array(given)
        if item is None or item is ... or isinstance(item, slice | Array):
            items.append(item)
        elif isinstance(item, _LISTS) and np.ndim(item) > 0:
            items.append(np.asarray(item, None if np.size(item) else getattr(item, "dtype", int)))
        elif hasattr(item, "__index__") and not isinstance(item, bool):
            items.append(operator.index(item))
        else:
            raise IndexError(f"{item!r} is not an integer, a slice, None, ... or an array")
    return items


def _is_any_mask(item: object) -> TypeGuard[Array | HostArray]:
    return _is_mask(item) or (isinstance(item, np.ndarray) and item.dtype == bool)


def _axes_taken(item: object) -> int:
    if _is_any_mask(item):
        return item.ndim
    return 0 if item is None or item is ... else 1


def _select(a: Array, items: list[Any]) -> tuple[_Selection, int]:
    """Also gives the place of the picked axes: where they were, unless a slice parts them."""
    spare = a.ndim - sum(map(_axes_taken, items))
    ellipses = sum(item is ... for item in items)
    if spare < 0 or ellipses > 1:
        raise IndexError(f"too many indices for an array of shape {a.shape}")
    chosen = _Selection()
    axes = iter(zip(a.shape, a._strides, strict=True))
    picking: dict[int, int] = {}  # By position in the key, the axes of the view before it.
    for position, item in enumerate(items if ellipses else [*items, ...]):
        if item is None:
            chosen.add_axis(1, 0)
        elif item is ...:
            for _ in range(spare):
                chosen.add_axis(*next(axes))
        elif isinstance(item, slice):
            extent, stride = next(axes)
            indices = range(extent)[item]
            chosen.shift += indices.start * stride
            chosen.add_axis(len(indices), indices.step * stride)
        else:
            picking[position] = len(chosen.shape)
            _pick(chosen, item, [next(axes) for _ in range(_axes_taken(item))])
    are_adjacent = picking and max(picking) - min(picking) < len(picking)
    return chosen, picking[min(picking)] if are_adjacent else 0


def _pick(chosen: _Selection, item: object, axes: list[tuple[int, int]]) -> None:
    if isinstance(item, int):
        extent, stride = axes[0]
        if not -extent <= item < extent:
            raise IndexError(f"the index {item} is out of bounds for an axis of size {extent}")
        chosen.shift += item % extent * stride
        return
    lists: Sequence[object] = [item]
    if _is_any_mask(item):
        if item.shape != (extents := tuple(extent for extent, _ in axes)):
            raise IndexError(f"a mask of shape {item.shape} does not fit the axes {extents}")
        if not axes:  # As in NumPy, a single truth value keeps or drops a new axis.
            item, axes = item.reshape(1), [(1, 0)]
        lists = item.nonzero()
    for indices, axis in zip(lists, axes, strict=True):
        chosen.picks[len(chosen.shape)] = indices
        chosen.add_axis(*axis)


def get_item(a: Array, key: object) -> Array:
    if (plain := _core.sliced(a, key)) is not None:
        return plain
    if type(key) is Array and key._type != BOOL and key.ndim > 0 and a.ndim > 0:
        return gather(a, [0], [key], 0)
    if _is_mask(key) and key.shape == a.shape:
        return extract(key, a)
    items = _parsed(key)
    chosen, place = _select(a, items)
    part = view(a, chosen.shape, chosen.strides, chosen.shift)
    if chosen.picks:
        picks: list[Any] = list(chosen.picks.values())
        picked = gather(part, list(chosen.picks), picks, place)
        # NumPy's would be a view, so a write to this copy would be lost.
        passes_for_view = picked.ndim > 0 and all(np.ndim(each) == 0 for each in picks)
        return with_access(picked, READ_ONLY) if passes_for_view else picked
    if chosen.shape or any(item is ... for item in items):
        return part
    # As in NumPy, one element is a value, which later writes to the array leave alone.
    return with_access(_core.copy(part, part._type, False), SCALAR)


def _set_where(a: Array, mask: Array, value: Array, temporaries: Sequence[Array]) -> None:
    rest = a.ndim - mask.ndim
    if mask.shape != a.shape[: mask.ndim]:
        raise IndexError(f"a mask of shape {mask.shape} does not fit the shape {a.shape}")
    if value.ndim > rest and math.prod(value.shape[: value.ndim - rest]) != 1:
        _set_picked(a, [mask], value)
        return
    # Every selected place gets the same value, so they need not be counted.
    result = select(reshape(mask, mask.shape + (1,) * rest), value, a)
    assign(a, result, [result, value, *temporaries])


def _set_along(a: Array, key: tuple[Any, ...], value: Array) -> None:
    """The key has a mask on the device."""
    place, mask = next((i, item) for i, item in enumerate(key) if _is_mask(item))
    items = _parsed((*key[:place], *(slice(None),) * mask.ndim, *key[place + 1 :]))
    if value.size != 1 or any(isinstance(item, _LISTS) for item in items):
        _set_picked(a, _parsed(key), value)
        return
    chosen, _ = _select(a, items)
    makes_axis = [item is None or isinstance(item, slice) for item in items]
    is_after_ellipsis = any(item is ... for item in key[:place])
    first = (
        len(chosen.shape) - sum(makes_axis[place:])
        if is_after_ellipsis
        else sum(makes_axis[:place])
    )
    part = view(a, chosen.shape, chosen.strides, chosen.shift)
    in_front = moveaxis(part, range(first, first + mask.ndim), range(mask.ndim))
    _set_where(in_front, mask, reshape(value, ()), [])


def _set_picked(a: Array, items: list[Any], value: Array) -> None:
    if len(items) == 1 and names_whole_rows(key := items[0], a, value):
        put_rows(a, narrowed(key, len(a)), value)
        return
    chosen, place = _select(a, items)
    part = view(a, chosen.shape, chosen.strides, chosen.shift)
    is_distinct = all(_is_any_mask(item) for item in items if isinstance(item, _LISTS))
    picks = list(chosen.picks.values())
    scatter(part, list(chosen.picks), picks, place, value, is_distinct=is_distinct)


def combine_at(a: Array, key: object, value: Array, operator: str) -> None:
    """Combines `value` into `a[key]`, once for each time that the key names an element."""
    if names_whole_rows(key, a, value):
        put_rows(a, narrowed(key, len(a)), value, operator)
        return
    chosen, place = _select(a, _parsed(key))
    part = view(a, chosen.shape, chosen.strides, chosen.shift)
    if not chosen.picks:  # The whole view is the one row that is picked.
        part, chosen.picks, place = reshape(part, (1, *part.shape)), {0: 0}, 0
    scatter(part, list(chosen.picks), list(chosen.picks.values()), place, value, operator)


def set_item(a: Array, key: object, value: object, temporaries: Sequence[Array]) -> None:
    if (plain := _core.sliced(a, key)) is not None:
        assign(plain, value, temporaries)
    elif _is_mask(key):
        _core.in_one_step(_set_where, a, key, in_type_of(a, value), temporaries)
    elif isinstance(key, tuple) and any(map(_is_mask, key)):
        _core.in_one_step(_set_along, a, key, in_type_of(a, value))
    else:
        items = _parsed(key)
        if any(isinstance(item, _LISTS) for item in items):
            _set_picked(a, items, in_type_of(a, value))
            return
        chosen, _ = _select(a, items)
        assign(view(a, chosen.shape, chosen.strides, chosen.shift), value, temporaries)
