"""Arrays as text, by NumPy's print options. Of a large one, only the corners are fetched."""

from typing import Any

import numpy as np

from atidlas._core import Array
from atidlas._dtypes import NAMES
from atidlas._gathering import take
from atidlas._transfer import download

_PREFIX = "atidlas.array("


def _text(a: Array, **style: Any) -> tuple[str, bool]:
    """Also says whether elements are left out."""
    options = np.get_printoptions()
    if a.size <= options["threshold"]:
        return np.array2string(download(a), **style), False
    edge = options["edgeitems"]
    for axis, extent in enumerate(a.shape):
        if extent > 2 * edge:
            # One more than is shown, for NumPy to put its dots in place of.
            a = take(a, [*range(edge + 1), *range(-edge, 0)], axis)
    return np.array2string(download(a), threshold=0, **style), True


def as_str(a: Array) -> str:
    return _text(a)[0] if a.ndim else str(download(a))


def as_repr(a: Array) -> str:
    text, is_partial = _text(a, separator=", ", prefix=_PREFIX)
    shape = f", shape={a.shape}" if is_partial or (a.size == 0 and a.ndim > 1) else ""
    return f"{_PREFIX}{text}{shape}, dtype={NAMES[a._type]})"
