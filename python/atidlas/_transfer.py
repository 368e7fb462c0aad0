"""Copies between the host and a device. Only single numbers are read in another way."""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from atidlas import _core
from atidlas._core import Array
from atidlas._dtypes import dtype_of, number_of
from atidlas._views import MOST_AXES, is_contiguous, transpose, untransposed

HostArray: TypeAlias = NDArray[Any]


def _bytes_of(contiguous: HostArray) -> NDArray[np.uint8]:
    return contiguous.reshape(-1).view(np.uint8)


def upload(host: HostArray, site: _core.Site) -> Array:
    """The axes keep their order in memory. Gaps and the byte order are mended on the host."""
    number = number_of(host.dtype)
    axes = list(range(host.ndim))
    if not host.flags.c_contiguous and host.ndim <= MOST_AXES and 0 not in np.squeeze(host).strides:
        axes.sort(key=lambda axis: -abs(host.strides[axis]))
        host = host.transpose(axes)
    fresh = _core.allocate(site, host.shape, number)
    _core.upload(fresh, _bytes_of(np.ascontiguousarray(host, dtype_of(number))))
    return untransposed(fresh, axes)


def download(a: Array) -> HostArray:
    """Evaluates `a`, and waits for it."""
    if not is_contiguous(a):
        axes = _core.common_order([a._strides])
        turned = transpose(a, axes)
        dense = turned if is_contiguous(turned) else _core.copy(turned, a._type, False)
        return download(dense).transpose(np.argsort(axes))
    host = np.empty(a.shape, dtype_of(a._type))
    _core.download(a, _bytes_of(host))
    return host
