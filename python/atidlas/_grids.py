"""Arrays that are made of places: grids of indices, triangles, and geometric progressions."""

import operator
from collections.abc import Sequence

from numpy.typing import DTypeLike

from atidlas import _core
from atidlas import _ufuncs as u
from atidlas._contexts import Place, site_of
from atidlas._conversion import Operand, as_array, converted
from atidlas._core import Array
from atidlas._creation import diagonal_numbers, linspace
from atidlas._dtypes import I64, common_type, number_of
from atidlas._errors import ShapeError
from atidlas._joining import stack
from atidlas._masks import nonzero
from atidlas._shapes import expand_dims, flip
from atidlas._views import as_shape, broadcast_to, reshape


def indices(dimensions: Sequence[int], dtype: DTypeLike = int, *, device: Place = None) -> Array:
    """For each axis of a grid, an array with every point's index along it."""
    shape, site, number = as_shape(dimensions), site_of(device), number_of(dtype)
    if not shape:
        return _core.allocate(site, (0,), number)
    lines = [
        reshape(converted(_core.indices(site, n), number), (n,) + (1,) * (len(shape) - 1 - i))
        for i, n in enumerate(shape)
    ]
    return stack([broadcast_to(each, shape) for each in lines])


def tri(
    N: int,  # noqa: N803
    M: int | None = None,  # noqa: N803
    k: int = 0,
    dtype: DTypeLike = float,
    *,
    device: Place = None,
) -> Array:
    """Ones on and below diagonal `k`, and zeros above."""
    numbers = diagonal_numbers(site_of(device), *as_shape((N, N if M is None else M)))
    return converted(u.less_equal(numbers, operator.index(k)), number_of(dtype))


def tril_indices(
    n: int, k: int = 0, m: int | None = None, *, device: Place = None
) -> tuple[Array, ...]:
    return nonzero(tri(n, m, k, bool, device=device))


def triu_indices(
    n: int, k: int = 0, m: int | None = None, *, device: Place = None
) -> tuple[Array, ...]:
    return nonzero(u.logical_not(tri(n, m, k - 1, bool, device=device)))


def logspace(
    start: complex,
    stop: complex,
    num: int = 50,
    endpoint: bool = True,
    base: float = 10.0,
    dtype: DTypeLike | None = None,
    *,
    device: Place = None,
) -> Array:
    """`base` to evenly spaced powers."""
    values = u.power(base, linspace(start, stop, num, endpoint, device=device))
    return values if dtype is None else converted(values, number_of(dtype))


def vander(x: Operand, N: int | None = None, increasing: bool = False) -> Array:  # noqa: N803
    """A column for each of the first N powers of a vector."""
    a = as_array(x)
    if a.ndim != 1:
        raise ShapeError(f"vander takes a vector, not the shape {a.shape}")
    exponents = _core.indices(a._site, *as_shape(a.size if N is None else N))
    bases = expand_dims(converted(a, common_type([a._type, I64])), 1)
    return u.power(bases, exponents if increasing else flip(exponents))
