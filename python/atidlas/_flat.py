"""`Array.flat`."""

from collections.abc import Iterator
from typing import Any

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

    def __len__(self) -> int:
        return self.base.size

    def __iter__(self) -> Iterator[Array]:
        return iter(reshape(self.base, -1))

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> HostArray:
        return reshape(self.base, -1).__array__(dtype, copy)

    def __getitem__(self, key: Any) -> Array:
        return cloned(reshape(self.base, -1)[key])

    def __setitem__(self, key: Any, values: Operand) -> None:
        """Too few values are repeated."""
        put(self.base, _core.indices(self.base._site, len(self))[key], values)
