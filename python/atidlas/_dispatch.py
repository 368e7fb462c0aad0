"""NumPy's own functions, when they are given an atidlas array. What has no counterpart raises."""

import operator
from collections.abc import Callable, Hashable, Iterable, Mapping
from typing import Any

import numpy as np

from atidlas import _core
from atidlas._contexts import context_of
from atidlas._core import Array
from atidlas._ufunc import Elementwise, check_output

_Function = Callable[..., Any]

_TAKING_LIKE = {"array", "asarray", "empty", "zeros", "ones", "full", "arange", "eye", "identity"}

_counterparts: dict[_Function, _Function] = {}


def counterpart_of(function: _Function) -> _Function:
    """Ours, if it is a function of NumPy's that we stand in for."""
    return _counterparts.get(function, function) if isinstance(function, Hashable) else function


def _unsupported(name: str) -> TypeError:
    return TypeError(
        f"atidlas does not support {name}, and moves nothing to the host unasked; call it on "
        "numpy.asarray() of the array"
    )


def _is_foreign(kind: type) -> bool:
    """Whether a class may know better what to do with an atidlas array, as Dask's does."""
    return hasattr(kind, "__array_ufunc__") and not issubclass(
        kind, Array | np.ndarray | np.generic
    )


def _array_ufunc(self: Array, ufunc: np.ufunc, method: str, *inputs: Any, **options: Any) -> Any:
    function = _counterparts.get(ufunc)
    if not options and method == "__call__" and isinstance(function, Elementwise):
        result = _core.apply_known(function._loops, inputs)
        if result is not None:
            return result
    if any(_is_foreign(type(each)) for each in (*inputs, *options.get("out", ()))):
        return NotImplemented
    if "out" in options:
        options["out"] = check_output(options["out"])
    is_equality = not options and method == "__call__" and ufunc in (np.equal, np.not_equal)
    if is_equality and any(each is None for each in inputs):
        return operator.eq(*inputs) if ufunc is np.equal else operator.ne(*inputs)
    if function is not None and hasattr(function, method):
        return getattr(function, method)(*inputs, **options)
    raise _unsupported(ufunc.__name__ if method == "__call__" else f"{ufunc.__name__}.{method}")


def _array_function(
    self: Array,
    func: _Function,
    types: Iterable[type],
    args: Iterable[Any],
    kwargs: Mapping[str, Any],
) -> Any:
    if not all(issubclass(kind, Array | np.ndarray) for kind in types):
        return NotImplemented
    if func not in _counterparts:
        raise _unsupported(f"{func.__module__}.{func.__name__}")
    if func.__name__ in _TAKING_LIKE and kwargs.get("device") is None:
        kwargs = {**kwargs, "device": context_of(self._site)}
    return _counterparts[func](*args, **kwargs)


def serve_numpy(namespaces: Mapping[Any, Mapping[str, Any]]) -> None:
    """Has each of these functions stand in for the one of its name in a module of NumPy's."""
    for module, functions in namespaces.items():
        for name, ours in functions.items():
            # Asking for a submodule would have NumPy import it.
            theirs = getattr(module, name, None) if callable(ours) else None
            if callable(theirs) and not isinstance(theirs, type):
                _counterparts[theirs] = ours
    Array.__array_ufunc__ = _array_ufunc  # type: ignore[method-assign]
    Array.__array_function__ = _array_function  # type: ignore[method-assign]
