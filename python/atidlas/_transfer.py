"""Copies between the host and a device. Nothing else in the package moves elements."""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from atidlas import _core
from atidlas._core import Array
from atidlas._dtypes import dtype_of, number_of
from atidlas._views import is_contiguous, transpose

HostArray: TypeAlias = NDArray[Any]


def _bytes_of(contiguous: HostArray) -> NDArray[np.uint8]:
    return contiguous.reshape(-1).view(np.uint8)


def upload(host: HostArray, site: _core.Site) -> Array:
    """Fortran's order is kept. Any other layout, and any byte order, is mended on the host."""
    number = number_of(host.dtype)
    if host.flags.f_contiguous and not host.flags.c_contiguous and host.ndim <= 3:
        return transpose(upload(host.T, site))
    fresh = _core.allocate(site, host.shape, number)
    _core.upload(fresh, _bytes_of(np.ascontiguousarray(host, dtype_of(number))))
    return fresh


def download(a: Array) -> HostArray:
    """Evaluates `a`, and waits for it."""
    if not is_contiguous(a):
        if is_contiguous(turned := transpose(a)):
            return download(turned).T
        a = _core.copy(a, a._type, False)
    host = np.empty(a.shape, dtype_of(a._type))
    _core.download(a, _bytes_of(host))
    return host
