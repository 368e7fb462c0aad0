"""Applying a function to each element or each line."""

import math
from collections.abc import Callable
from functools import wraps
from typing import Any

import numpy as np
from numpy.lib.array_utils import normalize_axis_index

from atidlas import _ufuncs as u
from atidlas._conversion import Operand, as_array, astype
from atidlas._convolution import Mode, convolve, convolve_lines
from atidlas._core import Array
from atidlas._custom import elementwise
from atidlas._dispatch import counterpart_of
from atidlas._errors import ShapeError
from atidlas._joining import stack
from atidlas._linalg import norm
from atidlas._moments import mean, std, var
from atidlas._quantiles import median
from atidlas._reductions import argmax, argmin, max, min, prod, sum
from atidlas._scans import cumprod, cumsum
from atidlas._sorting import argsort, sort
from atidlas._views import moveaxis, reshape

_TAKING_AXIS = (
    *(sum, prod, mean, var, std, max, min, argmax, argmin, median, norm),
    *(sort, argsort, cumsum, cumprod),
)


def vectorize(pyfunc: Callable[..., Any], otypes: Any = None) -> Callable[..., Array]:
    """`elementwise` under NumPy's name. A function of Python's `math` becomes ours of that name."""
    name = getattr(pyfunc, "__name__", "")
    # The remainder of `math` is another one than NumPy's.
    is_math = getattr(math, name, None) is pyfunc and name != "remainder"
    traced = elementwise(getattr(u, name, pyfunc) if is_math else pyfunc)
    if otypes is None:
        return traced
    (dtype,) = otypes
    return wraps(pyfunc)(lambda *args, **named: astype(traced(*args, **named), dtype, copy=False))


def _convolved(lines: Array, v: Operand, mode: Mode = "full") -> Array:
    return convolve_lines(lines, as_array(v, lines._site), mode)


def apply_along_axis(
    func1d: Callable[..., Any], axis: int, arr: Operand, *args: Any, **kwargs: Any
) -> Array:
    """The results of a function of a vector, for each line along an axis.

    `convolve`, and our common reductions, scans and sorts, take all the lines at once. Any other
    function is called once for each line, as in NumPy, which is slow.
    """
    a = as_array(arr)
    axis = normalize_axis_index(axis, a.ndim)
    lines, outer = moveaxis(a, axis, -1), a.ndim - 1
    if 0 in lines.shape[:-1]:
        raise ShapeError(f"the shape {a.shape} has no lines along axis {axis}")
    function = counterpart_of(func1d)
    if function is convolve:
        results = _convolved(lines, *args, **kwargs)
    elif function in _TAKING_AXIS and not args and "keepdims" not in kwargs:
        results = function(lines, axis=-1, **kwargs)
    else:
        each = stack([func1d(lines[at], *args, **kwargs) for at in np.ndindex(lines.shape[:-1])])
        results = reshape(each, lines.shape[:-1] + each.shape[1:])
    return moveaxis(results, range(outer, results.ndim), range(axis, axis + results.ndim - outer))
