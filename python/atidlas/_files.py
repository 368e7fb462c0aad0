"""Arrays from and to files and other host data. NumPy does the reading and the writing."""

from collections.abc import Callable
from typing import Any

import numpy as np

from atidlas._contexts import Place
from atidlas._conversion import asarray, is_on_device
from atidlas._core import Array


def _uploading(read: Callable[..., Any]) -> Callable[..., Any]:
    def function(*args: Any, device: Place = None, **options: Any) -> Any:
        found = read(*args, **options)
        if not isinstance(found, np.lib.npyio.NpzFile):
            return asarray(found, device=device)
        with found:
            return _Archive({name: asarray(found[name], device=device) for name in found})

    function.__name__ = function.__qualname__ = read.__name__
    function.__doc__ = f"Uploads what numpy.{read.__name__} gives for these arguments."
    return function


def _fetching(write: Callable[..., None]) -> Callable[..., None]:
    def fetched(value: Any) -> Any:
        return np.asarray(value) if is_on_device(value) else value

    def function(file: Any, /, *args: Any, **options: Any) -> None:
        write(file, *map(fetched, args), **{name: fetched(x) for name, x in options.items()})

    function.__name__ = function.__qualname__ = write.__name__
    function.__doc__ = f"Fetches the arrays among the arguments, for numpy.{write.__name__}."
    return function


class _Archive(dict[str, Array]):
    """The arrays of an .npz file, which can be used as NumPy's open file is."""

    @property
    def files(self) -> list[str]:
        return list(self)

    def close(self) -> None:
        """The file is closed already."""

    def __enter__(self) -> "_Archive":
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


load, loadtxt, genfromtxt = _uploading(np.load), _uploading(np.loadtxt), _uploading(np.genfromtxt)
fromfile, frombuffer = _uploading(np.fromfile), _uploading(np.frombuffer)
fromiter = _uploading(np.fromiter)
save, savez, savez_compressed = map(_fetching, (np.save, np.savez, np.savez_compressed))
savetxt = _fetching(np.savetxt)
