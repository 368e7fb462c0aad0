"""NumPy's universal functions that are a few of the library's operators."""

import math
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from atidlas import _ufuncs as u
from atidlas._conversion import Operand, in_type, site_among
from atidlas._core import Array
from atidlas._dtypes import Kind, loop_types
from atidlas._ufunc import Elementwise, Loop, select
from atidlas._values import imag, real


def _compound(model: np.ufunc, formula: Callable[..., Array]) -> Elementwise:
    """`formula` gets arrays of the types that `model` computes in."""

    def make_loop(kinds: Sequence[Kind]) -> Loop:
        *types, _ = loop_types(model, kinds)

        def loop(*operands: Any) -> Array:
            site = site_among(operands)
            return formula(*(in_type(x, t, site) for x, t in zip(operands, types, strict=True)))

        return loop

    function = Elementwise(model.__name__, model.nin, make_loop)
    function.__doc__ = f"The elementwise {model.__name__}, as a lazy array."
    return function


def _step(x: Array, at_zero: Array) -> Array:
    return select(u.equal(x, 0), at_zero, u.maximum(u.sign(x), 0))


signbit = _compound(np.signbit, lambda x: u.less(u.copysign(1, x), 0))
fabs = _compound(np.fabs, u.absolute)
heaviside = _compound(np.heaviside, _step)
deg2rad = radians = _compound(np.deg2rad, lambda x: u.multiply(x, math.pi / 180))
rad2deg = degrees = _compound(np.rad2deg, lambda x: u.multiply(x, 180 / math.pi))


def isposinf(x: Operand) -> Array:
    return u.logical_and(u.isinf(x), u.logical_not(signbit(x)))


def isneginf(x: Operand) -> Array:
    return u.logical_and(u.isinf(x), signbit(x))


def angle(z: Operand, deg: bool = False) -> Array:
    """Of complex numbers, from the positive real axis."""
    found = u.arctan2(imag(z), real(z))
    return rad2deg(found) if deg else found


def sinc(x: Operand) -> Array:
    """sin(πx) / (πx), and 1 at 0."""
    turned = u.multiply(x, math.pi)
    return select(u.equal(turned, 0), 1, u.divide(u.sin(turned), turned))
