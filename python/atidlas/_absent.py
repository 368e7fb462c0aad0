"""The error for a name that NumPy has and atidlas lacks."""

from collections.abc import Callable
from importlib import import_module
from typing import NoReturn


def refusing(ours: str, theirs: str) -> Callable[[str], NoReturn]:
    """A module's `__getattr__`."""

    def refuse(name: str) -> NoReturn:
        if name.startswith("_") or name not in dir(import_module(theirs)):
            raise AttributeError(f"module {ours!r} has no attribute {name!r}")
        raise AttributeError(
            f"{ours} has no {name}, and moves nothing to the host unasked; use "
            f"{theirs}.{name}, on numpy.asarray() of any array"
        )

    return refuse
