"""Random numbers that are computed where they are used. They are not NumPy's own streams."""

import math
import operator
import secrets
import threading

import numpy as np
from numpy.typing import DTypeLike

from atidlas import _core
from atidlas import _ufuncs as u
from atidlas._contexts import Place, site_of
from atidlas._conversion import Operand, as_array, is_on_device
from atidlas._core import Array
from atidlas._dtypes import F32, F64, I64, number_of
from atidlas._errors import ShapeError
from atidlas._views import Shape, ShapeLike, as_result, as_shape

_SEEDS = 2**64
_BETWEEN_STREAMS = 2**60
_counting = threading.Lock()


class Generator:
    """Threefry numbers, of a seed and of how many have been drawn before.

    Uniform values have the same bits on every device and in every release. The first draw has the
    values of the C++ library's vector of that seed.
    """

    def __init__(self, seed: int | None = None, *, device: Place = None) -> None:
        seed = secrets.randbelow(_SEEDS) if seed is None else operator.index(seed)
        if not 0 <= seed < _SEEDS:
            raise ValueError(f"the seed is {seed}, and must be at least 0 and below 2**64")
        self._key = seed - _SEEDS if seed >= _SEEDS // 2 else seed
        self._device = device
        self._drawn = 0

    def _draw(self, shape: Shape, dtype: DTypeLike, streams: list[int]) -> list[Array]:
        number = number_of(dtype)
        if number not in (F32, F64):
            raise TypeError(f"random numbers are float32 or float64, not {np.dtype(dtype)}")
        if min(shape, default=0) < 0:
            raise ValueError(f"the shape {shape} has a negative extent")
        places = _core.indices(site_of(self._device), math.prod(shape))
        with _counting:
            first, self._drawn = self._drawn, self._drawn + places.size
        uniform = _core.built_in("random", number, number, [I64, I64])
        return [uniform(u.add(places, first + s * _BETWEEN_STREAMS), self._key) for s in streams]

    def random(self, size: ShapeLike | None = None, dtype: DTypeLike = float) -> Array:
        """Uniform in [0, 1)."""
        shape = _shape_for(size)
        return as_result(self._draw(shape, dtype, [0])[0], shape)

    def standard_normal(self, size: ShapeLike | None = None, dtype: DTypeLike = float) -> Array:
        """By the Box-Muller transform, so devices agree as far as their log and cos do."""
        shape = _shape_for(size)
        first, second = self._draw(shape, dtype, [2, 3])
        radius = u.sqrt(u.multiply(-2, u.log(u.subtract(1, first))))
        return as_result(u.multiply(radius, u.cos(u.multiply(math.tau, second))), shape)

    def uniform(self, low: Operand = 0, high: Operand = 1, size: ShapeLike | None = None) -> Array:
        unit = self.random(_shape_for(size, low, high))
        return u.add(u.subtract(u.multiply(unit, high), u.multiply(unit, low)), low)

    def normal(self, loc: Operand = 0, scale: Operand = 1, size: ShapeLike | None = None) -> Array:
        if not is_on_device(scale) and np.any(np.less(scale, 0)):
            raise ValueError(f"the scale is {scale!r}, and must not be negative")
        return u.add(u.multiply(self.standard_normal(_shape_for(size, loc, scale)), scale), loc)


def _shape_for(size: ShapeLike | None, *parameters: Operand) -> Shape:
    shapes = [np.shape(as_array(each) if is_on_device(each) else each) for each in parameters]
    if size is None:
        return np.broadcast_shapes(*shapes)
    shape = as_shape(size)
    if shapes and np.broadcast_shapes(shape, *shapes) != shape:
        raise ShapeError(f"parameters of the shapes {shapes} do not fit the size {shape}")
    return shape


def default_rng(seed: int | None = None, *, device: Place = None) -> Generator:
    return Generator(seed, device=device)
