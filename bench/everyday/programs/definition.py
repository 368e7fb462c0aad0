"""How a program declares its operands, and how its sizes are drawn.

    @program(normal("n k"), uniform("k"), k=(8, 4096))
    def weighted_sums(xp: Module, x: Array, w: Array) -> Array:
        return (x * w).sum(axis=1)

A shape is numbers and letters. A letter with bounds is drawn between them, log-uniformly. The one
letter without is then chosen so that the first operand has the run's number of elements.
"""

import math
import random
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, Literal, TypeAlias

#: NumPy, CuPy, atidlas or PyTorch, and one of its arrays.
Module: TypeAlias = Any
Array: TypeAlias = Any
Sizes: TypeAlias = Mapping[str, int]

#: The means leave out what is "apart", and "rows" are compared with a copy.
Group: TypeAlias = Literal["everyday", "apart", "rows"]


def extents(shape: str, sizes: Sizes) -> tuple[int, ...]:
    return tuple(int(word) if word.isdigit() else sizes[word] for word in shape.split())


@dataclass(frozen=True)
class Operand:
    shape: str
    dtype: str
    distribution: Literal["normal", "uniform"]
    #: Makes its values from floats of that distribution, given the module and the sizes.
    prepare: Callable[[Module, Array, Sizes], Array] = lambda xp, x, sizes: x


def normal(shape: str, dtype: str = "float32", scale: float = 1) -> Operand:
    return Operand(shape, dtype, "normal", lambda xp, x, sizes: x * scale)


def uniform(shape: str, dtype: str = "float32", low: float = 0, high: float = 1) -> Operand:
    return Operand(shape, dtype, "uniform", lambda xp, x, sizes: x * (high - low) + low)


def integers(shape: str, below: str, dtype: str = "int64") -> Operand:
    """From 0 to just below a number or a letter."""
    return Operand(shape, dtype, "uniform", lambda xp, x, sizes: x * extents(below, sizes)[0])


def pixels(shape: str) -> Operand:
    return integers(shape, "256", "uint8")


def ascending(shape: str) -> Operand:
    """A vector in [0, 1), unevenly spaced."""

    def prepare(xp: Module, x: Array, sizes: Sizes) -> Array:
        return (xp.arange(len(x), dtype=x.dtype) + x * 0.5) * (1 / len(x))

    return Operand(shape, "float32", "uniform", prepare)


def positive_definite(shape: str, dtype: str = "float32") -> Operand:
    def prepare(xp: Module, x: Array, sizes: Sizes) -> Array:
        n = x.shape[-1]
        return (x + xp.swapaxes(x, -1, -2)) * (0.5 / n) + xp.eye(n, dtype=x.dtype)

    return Operand(shape, dtype, "uniform", prepare)


@dataclass(frozen=True)
class Program:
    name: str
    #: Of an array module and the operands. It returns arrays, or a number that it has fetched.
    function: Callable[..., Any]
    operands: tuple[Operand, ...]
    bounds: Mapping[str, tuple[int, int]]
    #: The shape that is to have the run's number of elements, divided by `share`.
    filled: str
    share: float
    #: Whether rounding can change a few results altogether, as where it decides a comparison.
    has_ties: bool
    group: Group

    def draw_sizes(self, seed: int, elements: tuple[int, int]) -> dict[str, int]:
        """They do not depend on which other programs there are."""
        chance = random.Random(f"{seed} {self.name}")

        def between(low: int, high: int) -> int:
            return round(low * math.pow(high / low, chance.random()))

        count = between(*elements) * self.share
        sizes = {letter: between(*bounds) for letter, bounds in self.bounds.items()}
        free = [word for word in self.filled.split() if word.isalpha() and word not in sizes]
        if not free:
            return sizes
        others = math.prod(extents(self.filled, sizes | {free[0]: 1}))
        return {free[0]: max(round((count / others) ** (1 / len(free))), 8)} | sizes


PROGRAMS: dict[str, Program] = {}


def program(
    *operands: Operand,
    name: str = "",
    filled: str = "",
    share: float = 1,
    has_ties: bool = False,
    group: Group = "everyday",
    **bounds: tuple[int, int],
) -> Callable[[Callable[..., Any]], Callable[..., Any]]:
    def register(function: Callable[..., Any]) -> Callable[..., Any]:
        field = function.__module__.rpartition(".")[2]
        key, shape = f"{field}/{name or function.__name__}", filled or operands[0].shape
        PROGRAMS[key] = Program(key, function, operands, bounds, shape, share, has_ties, group)
        return function

    return register
