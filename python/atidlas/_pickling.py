"""The pickle format. Stored pickles name this module and `restore`, so neither may ever move."""

from typing import Any

import numpy as np

from atidlas._contexts import site_of
from atidlas._core import Array
from atidlas._dtypes import NAMES, NUMBERS, dtype_of
from atidlas._transfer import download, upload
from atidlas._views import SCALAR, scalar_if

VERSION = 1


def _as_words(name: str) -> np.dtype[Any]:
    """What the elements are stored as. NumPy cannot swap the bytes of a bfloat16."""
    return np.dtype("uint16" if name == "bfloat16" else name)


def reduce(a: Array) -> tuple[Any, ...]:
    host, name = download(a), NAMES[a._type]
    order: Any = "F" if np.isfortran(host) else "C"
    words = host.view(_as_words(name))
    data = words.astype(words.dtype.newbyteorder("<"), copy=False).tobytes(order)
    return restore, (VERSION, name, None if a._access == SCALAR else a.shape, order, data)


def restore(version: int, *fields: Any) -> Array:
    """Version 1 has the dtype's name, the shape or None, "C" or "F", and little-endian elements."""
    if version != VERSION:
        raise ValueError(
            f"the array was pickled in format {version}, but this atidlas reads only up to "
            f"{VERSION}; upgrade it"
        )
    name, shape, order, data = fields
    words = np.frombuffer(data, _as_words(name).newbyteorder("<")).astype(
        _as_words(name), copy=False
    )
    host = words.view(dtype_of(NUMBERS[name])).reshape(shape or (), order=order)
    return scalar_if(shape is None, upload(host, site_of(None)))
