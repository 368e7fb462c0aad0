"""Counts of the values in each bin. Each function waits for the device, to check its input."""

import operator
from typing import Any

import numpy as np

from atidlas import _core
from atidlas._conversion import Operand, as_array, as_arrays, converted, is_on_device
from atidlas._core import Array
from atidlas._dtypes import BF16, BOOL, F32, F64, I32, I64, NAMES, NUMBERS, is_complex, is_floating
from atidlas._errors import ShapeError
from atidlas._scattering import put_rows
from atidlas._sorting import searchsorted
from atidlas._transfer import HostArray, download, upload
from atidlas._ufunc import select
from atidlas._views import reshape, view

_Range = tuple[float, float] | None


def extremes(a: Array) -> HostArray:
    """The least and the greatest. It waits."""
    ends = a.min(), a.max()
    _core.evaluate(ends)
    return np.array([download(end) for end in ends])


def tally(bins: Array, count: int, weights: Array | None, number: int) -> Array:
    """For each of `count` bins, the sum of its weights. By default they are ones."""
    sums = _core.constant(bins._site, (count,), number, 0)
    if weights is None:
        weights = view(_core.constant(bins._site, (), number, 1), bins.shape, (0,))
    put_rows(sums, bins, weights, "add")
    return sums


def bincount(x: Operand, /, weights: Operand | None = None, minlength: int = 0) -> Array:
    """How often each of 0, 1, 2, ... is in a vector, or the sum of its weights."""
    x, *weighed = as_arrays(x) if weights is None else as_arrays(x, weights)
    if x.ndim != 1 or any(each.shape != x.shape for each in weighed):
        shapes = [each.shape for each in (x, *weighed)]
        raise ShapeError(f"bincount takes vectors of one length, not the shapes {shapes}")
    if (x.size > 0 and is_floating(x._type)) or any(is_complex(each._type) for each in weighed):
        raise TypeError("bincount takes integers, and weights that are real")
    least, most = map(int, extremes(x)) if x.size else (0, -1)
    if least < 0 or operator.index(minlength) < 0:
        raise ValueError(f"bincount takes nothing below 0, but met {min(least, minlength)}")
    count = max(most + 1, minlength)
    if not weighed:
        return tally(x, count, None, I64)
    return tally(converted(x, I32 if count < 2**31 else I64), count, weighed[0], F64)


def _samples(a: Operand) -> Array:
    a = reshape(as_array(a), -1)
    if is_complex(a._type):
        raise TypeError(f"values of {NAMES[a._type]} have no order, so they fall in no bins")
    return converted(a, {BOOL: NUMBERS["uint8"], BF16: F32}.get(a._type, a._type))


def _edges(a: Array, bins: Any, range: _Range) -> HostArray:
    """NumPy finds them, from the extremes alone."""
    if isinstance(bins, str):
        raise TypeError(f"atidlas cannot choose bins by {bins!r}; give their number or their edges")
    bins = download(as_array(bins)) if is_on_device(bins) else bins
    needs_ends = range is None and np.ndim(bins) == 0 and a.size > 0
    return np.histogram_bin_edges(extremes(a) if needs_ends else np.empty(0, a.dtype), bins, range)


def histogram_bin_edges(
    a: Operand, bins: Operand = 10, range: _Range = None, weights: Operand | None = None
) -> Array:
    a = _samples(a)
    return upload(_edges(a, bins, range), a._site)


def histogram(
    a: Operand,
    bins: Operand = 10,
    range: _Range = None,
    density: bool | None = None,
    weights: Operand | None = None,
) -> tuple[Array, Array]:
    """The counts and the edges of the bins. Each has its lower edge, and the last its upper too."""
    a, *weighed = as_arrays(a) if weights is None else as_arrays(a, weights)
    if any(each.shape != a.shape for each in weighed):
        raise ShapeError(f"the shape {a.shape} needs weights of that shape, not {weighed[0].shape}")
    a = _samples(a)
    edges = histogram_bin_edges(a, bins, range)
    # There is a further bin at each end, for what falls outside.
    places = converted(
        select(a == edges[-1:], edges.size - 1, searchsorted(edges, a, "right")), I32
    )
    if weighed:
        counts = tally(places, edges.size + 1, reshape(weighed[0], -1), weighed[0]._type)[1:-1]
    else:
        counts = tally(places, edges.size + 1, None, I64)[1:-1]
    if density:
        counts = counts / converted(edges[1:] - edges[:-1], F64) / counts.sum()
    return counts, edges


def digitize(x: Operand, bins: Operand, right: bool = False) -> Array:
    """The bin of each value, between edges that ascend or descend."""
    values, edges = as_arrays(x, bins)
    host = download(edges) if is_on_device(bins) else np.asarray(bins)
    if host.ndim != 1:
        raise ShapeError(f"digitize takes a vector of edges, not the shape {host.shape}")
    side = "left" if right else "right"
    if np.all(host[:-1] <= host[1:]):
        return searchsorted(edges, values, side)
    if np.all(host[:-1] >= host[1:]):
        return edges.size - searchsorted(edges[::-1], values, side)
    raise ValueError("the edges of the bins must ascend or descend")
