"""The discrete Fourier transform along one axis, as a few products with small matrices.

It is Stockham's form of the fast transform, which leaves the frequencies in order. Each step takes
one factor of the length, its radix.
"""

import math
from functools import cache

import numpy as np

from atidlas import _core
from atidlas import _ufuncs as u
from atidlas._conversion import converted
from atidlas._core import Array
from atidlas._joining import concatenate
from atidlas._padding import pad
from atidlas._transfer import HostArray, upload
from atidlas._ufunc import select
from atidlas._values import real
from atidlas._views import reshape, transpose

#: Up to this radix, a step's arithmetic takes about as long as its pass over memory.
_BEST_RADIX = 32
#: A larger prime would cost more in its one step than a convolution does in all of its own.
_LARGEST_PRIME = 127


@cache
def _radices(n: int) -> list[int]:
    """Few and alike. There are none if `n` has too large a prime factor."""
    primes = []
    for candidate in range(2, _LARGEST_PRIME + 1):
        while n % candidate == 0:
            primes.append(candidate)
            n //= candidate
    if n > 1:
        return []
    radices = [1]
    while True:
        for prime in reversed(primes):
            radices[radices.index(min(radices))] *= prime
        if all(each <= _BEST_RADIX or each in primes for each in radices):
            return radices
        radices = [1] * (len(radices) + 1)


@cache
def _matrix(radix: int, sign: int, dtype: np.dtype[np.complexfloating]) -> HostArray:
    forward = np.fft.fft(np.eye(radix))
    return (forward if sign < 0 else forward.conj()).astype(dtype)


def _turned(steps: Array, n: int, sign: int, like: Array) -> Array:
    """exp(sign 2πi steps / n), for steps below n. The shorter way round has the smaller error."""
    shortest = converted(select(2 * steps > n, steps - n, steps), real(like)._type)
    angles = shortest * (sign * math.tau / n)
    return u.cos(angles) + 1j * u.sin(angles)


def _by_factors(x: Array, sign: int) -> Array:
    """Along the middle axis of three."""
    outer, n, _ = shape = x.shape
    for radix in _radices(n):
        rest = n // radix
        matrix = upload(_matrix(radix, sign, x.dtype), x._site)
        terms = transpose(reshape(x, (outer, radix, rest, -1)), (0, 2, 1, 3))
        # The matrix is symmetric, so single columns can be multiplied together, as rows.
        x = matrix @ terms if terms.shape[-1] > 1 else (terms[..., 0] @ matrix)[..., None]
        if rest > 1:
            places, frequencies = (_core.indices(x._site, each) for each in (rest, radix))
            x = x * _turned(
                reshape(places, (rest, 1, 1)) * reshape(frequencies, (radix, 1)), n, sign, x
            )
        n = rest
    return reshape(x, shape)


def _by_convolution(x: Array, sign: int) -> Array:
    """Bluestein's way: as 2jk = j² + k² - (k - j)², it is a convolution, which may be padded."""
    n = x.shape[1]
    size = 1 << (2 * n - 2).bit_length()
    places = reshape(_core.indices(x._site, n), (1, n, 1))
    chirp = _turned(places * places % (2 * n), 2 * n, sign, x)

    def padded(a: Array, length: int) -> Array:
        return pad(a, ((0, 0), (0, length - n), (0, 0)))

    taps = u.conjugate(concatenate([padded(chirp, size - n + 1), chirp[:, :0:-1]], 1))
    spectrum = _by_factors(padded(x * chirp, size), -1) * (_by_factors(taps, -1) / size)
    return _by_factors(spectrum, 1)[:, :n] * chirp


def transformed(a: Array, axis: int, sign: int) -> Array:
    """Element k is the sum of a[j] exp(sign 2πi jk / n), for a complex `a`."""
    n = a.shape[axis]
    if a.size == 0 or n == 1:
        return u.positive(a)
    lines = reshape(a, (math.prod(a.shape[:axis]), n, -1))
    return reshape((_by_factors if _radices(n) else _by_convolution)(lines, sign), a.shape)
