"""Exchanging arrays with other libraries through DLPack, as copies by way of the host."""

from typing import Any

import numpy as np

from atidlas._contexts import Place, devices
from atidlas._conversion import asarray
from atidlas._core import Array
from atidlas._transfer import download

_HOST, _OPENCL = 1, 4  # DLPack's kinds of device.


def device_of(a: Array) -> tuple[int, int]:
    return _OPENCL, devices().index(a.device)


def capsule_of(
    a: Array,
    /,
    *,
    stream: Any = None,
    max_version: tuple[int, int] | None = None,
    dl_device: tuple[int, int] | None = None,
    copy: bool | None = None,
) -> Any:
    if dl_device != (_HOST, 0) or copy is False:
        raise BufferError(
            "atidlas gives DLPack only copies on the host: ask for one, as in "
            'numpy.from_dlpack(x, device="cpu")'
        )
    return download(a).__dlpack__(stream=stream, max_version=max_version)


def from_dlpack(x: Any, /, *, device: Place = None, copy: bool | None = None) -> Array:
    """Uploads another library's array, which it asks for on the host."""
    if isinstance(x, Array):
        return asarray(x, device=device, copy=copy)
    if copy is False:
        raise BufferError("another library's array must be copied to the device, and copy is False")
    is_on_host = x.__dlpack_device__()[0] == _HOST
    return asarray(np.from_dlpack(x, device=None if is_on_host else "cpu"), device=device)
