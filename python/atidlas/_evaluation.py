"""Asking for lazy arrays to be computed, or how they would be."""

from atidlas import _core
from atidlas._core import Array


def eval(*arrays: Array) -> None:
    """Enqueues their computation together, in as few kernels as is safe. It does not wait."""
    _core.evaluate(arrays)


def explain(*arrays: Array) -> str:
    """The kernels that `eval` would run, their parameters, where those come from, and their source.

    Nothing is compiled or launched.
    """
    return _core.explain(arrays)
