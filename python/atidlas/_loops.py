"""How a universal function finds its operation. NumPy is asked which types it computes in."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from pkgutil import resolve_name
from string import Template
from typing import Any

import numpy as np

from atidlas import _core
from atidlas._core import Array
from atidlas._dtypes import (
    BOOL,
    F32,
    F64,
    I32,
    I64,
    NAMES,
    Kind,
    computed_in,
    is_complex,
    is_floating,
    loop_types,
)
from atidlas._ufunc import Elementwise, Loop

_C_TYPES = {I32: "int", I64: "long", F32: "float", F64: "double"}


@dataclass(frozen=True)
class Ways:
    """For each kind of type: one of the library's operators, or OpenCL C in `a`, `b` and `$T`."""

    masks: str | None = None
    integers: str | None = None
    reals: str | None = None
    complexes: str | None = None

    def operation(self, name: str, inputs: list[int], result: int) -> Loop:
        number = inputs[0]
        way = self.masks if number == BOOL else self.integers
        if is_floating(number):
            way = self.complexes if is_complex(number) else self.reals
        if way is None:
            raise TypeError(f"atidlas's {name} does not support {NAMES[number]}")
        computed = computed_in(number)
        if "return" in way:
            body = Template(way).substitute(T=_C_TYPES.get(computed))
            return _core.user_function(name, ["a", "b"][: len(inputs)], body, result, inputs)
        if number == BOOL and not way.startswith("logical"):
            computed = I32
        return _core.built_in(way, computed, result, inputs)


#: Improves on an operation, given its name, its operands' kinds, and its types.
_Refinement = Callable[[Loop, str, Sequence[Kind], list[int]], Loop]


class Ufunc(Elementwise):
    """One of NumPy's, or a function that promotes as `model` does."""

    def __init__(
        self,
        name: str,
        ways: Ways,
        refine: _Refinement | None = None,
        model: np.ufunc | None = None,
    ) -> None:
        rules = model or getattr(np, name)

        def make_loop(kinds: Sequence[Kind]) -> Loop:
            is_logical = name.startswith("logical")
            types = [BOOL] * (len(kinds) + 1) if is_logical else loop_types(rules, kinds)
            loop = ways.operation(name, types[:-1], types[-1])
            return loop if refine is None else refine(loop, name, kinds, types)

        super().__init__(name, rules.nin, make_loop)
        self.__doc__ = f"The elementwise {name}, as a lazy array."

    def __reduce__(self) -> tuple[Any, ...]:
        return resolve_name, (f"atidlas:{self.__name__}",)


def _binary(operator: str, number: int) -> Loop:
    return _core.built_in(operator, computed_in(number), number, [number, number])


def of_any_integer(loop: Loop, name: str, kinds: Sequence[Kind], types: list[int]) -> Loop:
    """An integer that is too large for an array's type compares as an infinity would."""
    if int not in kinds or is_floating(types[0]):
        return loop
    in_floats = _core.built_in(name, F32, BOOL, [F32, F32])

    def compare(*operands: Any) -> Array:
        try:
            return loop(*operands)
        except OverflowError:
            bounds = (math.inf * (1 if x > 0 else -1) if type(x) is int else x for x in operands)
            return in_floats(*bounds)

    return compare


def with_easy_exponents(loop: Loop, name: str, kinds: Sequence[Kind], types: list[int]) -> Loop:
    """As in NumPy, a square is a product and a half is a square root."""
    if isinstance(kinds[1], int):
        return loop
    number = types[0]
    root = _core.built_in("sqrt", computed_in(number), number, [number])
    easy: dict[complex, Loop] = {2: squaring(loop, name, kinds, types), 0.5: root}

    def raise_to(base: Array, exponent: Any) -> Array:
        if not is_floating(number) and exponent < 0:
            raise ValueError(f"integers cannot be raised to the negative power {exponent}")
        return easy[exponent](base) if exponent in easy else loop(base, exponent)

    return raise_to


def squaring(_loop: Loop, _name: str, _kinds: Sequence[Kind], types: list[int]) -> Loop:
    times = _binary("multiply", types[0])
    return lambda x: times(x, x)


def inverting(_loop: Loop, _name: str, _kinds: Sequence[Kind], types: list[int]) -> Loop:
    return partial(_binary("divide", types[0]), 1)
