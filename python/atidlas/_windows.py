"""The windows that taper a signal at its ends."""

import math
from collections.abc import Callable

from atidlas import _ufuncs as u
from atidlas._contexts import Place
from atidlas._core import Array
from atidlas._creation import arange


def _window(name: str, shape: Callable[[Array], Array]) -> Callable[..., Array]:
    """`shape` takes places from -1 to 1."""

    def window(M: int, *, device: Place = None) -> Array:  # noqa: N803
        return shape(arange(1 - M, M, 2, float, device=device) / max(M - 1, 1))

    window.__name__ = window.__qualname__ = name
    return window


bartlett = _window("bartlett", lambda x: 1 - abs(x))
hanning = _window("hanning", lambda x: 0.5 + 0.5 * u.cos(math.pi * x))
hamming = _window("hamming", lambda x: 0.54 + 0.46 * u.cos(math.pi * x))
blackman = _window(
    "blackman", lambda x: 0.42 + 0.5 * u.cos(math.pi * x) + 0.08 * u.cos(math.tau * x)
)
