"""Questions about an array, or about anything that could be one. None of them waits."""

from typing import Any

import numpy as np

from atidlas import _ufuncs as u
from atidlas._conversion import Operand, as_array, is_on_device
from atidlas._core import Array
from atidlas._values import imag
from atidlas._views import SCALAR, Shape


def _described(a: Operand) -> Any:
    return as_array(a) if is_on_device(a) else np.asarray(a)


def shape(a: Operand) -> Shape:
    return tuple(_described(a).shape)


def ndim(a: Operand) -> int:
    return len(shape(a))


def size(a: Operand, axis: int | None = None) -> int:
    return int(_described(a).size) if axis is None else shape(a)[axis]


def isscalar(element: object) -> bool:
    """As NumPy's scalars are, the result of a reduction and a single element are scalars."""
    return element._access == SCALAR if isinstance(element, Array) else np.isscalar(element)


def iscomplexobj(x: Operand) -> bool:
    return bool(_described(x).dtype.kind == "c")


def isrealobj(x: Operand) -> bool:
    return not iscomplexobj(x)


def iscomplex(x: Operand) -> Array:
    """Whether each element has an imaginary part that is not zero."""
    return u.not_equal(imag(x), 0)


def isreal(x: Operand) -> Array:
    return u.equal(imag(x), 0)
