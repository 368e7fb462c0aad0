"""`Array.flat`."""

from collections.abc import Callable, Iterator
from typing import Any

import numpy as np
from numpy.typing import DTypeLike

from atidlas import _core
from atidlas._conversion import Operand, cloned
from atidlas._core import Array
from atidlas._scattering import put
from atidlas._transfer import HostArray
from atidlas._views import reshape


class Flat:
    """An array's elements in C's order, to be read, written or iterated over."""

    def __init__(self, base: Array) -> None:
        self.base = base
        self._places = iter(range(base.size))

    def __len__(self) -> int:
        return self.base.size

    def __iter__(self) -> Iterator[Array]:
        return self

    def __next__(self) -> Array:
        return self.base[tuple(map(int, np.unravel_index(next(self._places), self.base.shape)))]

    def copy(self) -> Array:
        return self[:]

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> HostArray:
        return reshape(self.base, -1).__array__(dtype, copy)

    def __getitem__(self, key: Any) -> Array:
        return cloned(reshape(self.base, -1)[key])

    def __setitem__(self, key: Any, values: Operand) -> None:
        """Too few values are repeated."""
        put(self.base, _core.indices(self.base._site, len(self))[key], values)


def _comparison(name: str) -> Callable[[Flat, Any], Any]:
    return lambda self, other: getattr(reshape(self.base, -1), name)(other)


for _name in ("__eq__", "__ne__", "__lt__", "__le__", "__gt__", "__ge__"):
    setattr(Flat, _name, _comparison(_name))
