"""The subscripts of einsum, and the order in which its operands are contracted."""

import math
import operator
import re
import string
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from itertools import combinations
from typing import Any, NamedTuple

from atidlas._errors import ShapeError
from atidlas._views import MOST_AXES, Shape

_LETTERS = string.ascii_uppercase + string.ascii_lowercase
_TERM = re.compile(r"([A-Za-z]*)(\.\.\.)?([A-Za-z]*)")
#: The labels of the axes that an ellipsis stands for, which are lined up at the last.
_UNNAMED = string.digits[:MOST_AXES]


class Step(NamedTuple):
    """Two operands leave the list, and their contraction joins its end."""

    first: int
    second: int
    #: The labels that the result or another operand still needs.
    kept: frozenset[str]


class Contraction(NamedTuple):
    #: A label for each axis of each operand.
    inputs: tuple[str, ...]
    output: str
    #: Of each operand, the labels that are left after its diagonals and its own sums are taken.
    shared: tuple[str, ...]
    steps: tuple[Step, ...]


def from_sublists(arguments: Sequence[Any]) -> tuple[str, Sequence[Any]]:
    """The subscripts and the operands of `einsum(a, [0, 1], b, [1, 2], [0, 2])`."""

    def label(item: Any) -> str:
        if item is ...:
            return "..."
        if not 0 <= operator.index(item) < len(_LETTERS):
            raise ValueError(f"the subscript {item} is not from 0 to {len(_LETTERS) - 1}")
        return _LETTERS[operator.index(item)]

    operands = arguments[:-1:2]
    subscripts = ",".join("".join(map(label, each)) for each in arguments[1::2])
    if len(arguments) % 2 and operands:
        subscripts += "->" + "".join(map(label, arguments[-1]))
    return subscripts, operands


def _split(term: str) -> tuple[str, bool, str]:
    """What is before an ellipsis, whether there is one, and what is after it."""
    match = _TERM.fullmatch(term)
    if match is None:
        raise ValueError(f"the subscripts {term!r} are not letters with at most one ellipsis")
    return match[1], match[2] is not None, match[3]


def _input_labels(term: str, shape: Shape) -> str:
    before, has_ellipsis, after = _split(term)
    unnamed = len(shape) - len(before) - len(after)
    if unnamed < 0 or (unnamed > 0 and not has_ellipsis):
        raise ShapeError(f"the subscripts {term!r} do not fit the shape {shape}")
    return before + _UNNAMED[MOST_AXES - unnamed :] + after


def _output_labels(term: str | None, inputs: Sequence[str]) -> str:
    counts = Counter("".join(inputs))
    unnamed = "".join(label for label in _UNNAMED if label in counts)
    if term is None:
        return unnamed + "".join(label for label in _LETTERS if counts[label] == 1)
    before, has_ellipsis, after = _split(term)
    if unnamed and not has_ellipsis:
        raise ValueError(f"the output {term!r} needs an ellipsis for the axes that have no letter")
    for label in before + after:
        if label not in counts or term.count(label) > 1:
            raise ValueError(f"the output's {label!r} must be there once, and in some operand")
    return before + unnamed + after


def _extents(inputs: Sequence[str], shapes: Sequence[Shape]) -> dict[str, int]:
    """An extent of 1 broadcasts between operands, but not along a diagonal."""
    extents: dict[str, int] = {}
    for labels, shape in zip(inputs, shapes, strict=True):
        for label, extent in zip(labels, shape, strict=True):
            known = extents.get(label, 1)
            if extent != shape[labels.index(label)] or 1 != known != extent != 1:
                name = "the ellipsis" if label in _UNNAMED else repr(label)
                raise ShapeError(f"the shapes {tuple(shapes)} disagree on the extent of {name}")
            extents[label] = extent if known == 1 else known
    return extents


def _steps(operands: Iterable[str], output: str, extents: Mapping[str, int]) -> tuple[Step, ...]:
    """Greedily: of the pairs with a label in common, that which leaves the fewest elements."""
    left, steps = [frozenset(labels) for labels in operands], []

    def size(labels: frozenset[str]) -> int:
        return math.prod(extents[label] for label in labels)

    def cost(step: Step) -> tuple[bool, int, int]:
        a, b = left[step.first], left[step.second]
        return a.isdisjoint(b), size(step.kept) - size(a) - size(b), size(a | b)

    while len(left) > 1:
        uses = Counter(label for labels in (*left, output) for label in labels)
        candidates = (
            Step(i, j, frozenset(x for x in a | b if uses[x] > (x in a) + (x in b)))
            for (i, a), (j, b) in combinations(enumerate(left), 2)
        )
        steps.append(best := min(candidates, key=cost))
        del left[best.second], left[best.first]
        left.append(best.kept)
    return tuple(steps)


@lru_cache(maxsize=1024)
def contraction_for(subscripts: str, shapes: tuple[Shape, ...]) -> Contraction:
    given, arrow, wanted = subscripts.replace(" ", "").partition("->")
    terms = given.split(",")
    if len(terms) != len(shapes):
        raise ValueError(f"{subscripts!r} is for {len(terms)} operands, not {len(shapes)}")
    inputs = tuple(map(_input_labels, terms, shapes))
    output, extents = _output_labels(wanted if arrow else None, inputs), _extents(inputs, shapes)
    # An axis of one element is dropped, which is all there is to broadcasting.
    long = [
        dict.fromkeys(label for label, n in zip(labels, shape, strict=True) if n != 1)
        for labels, shape in zip(inputs, shapes, strict=True)
    ]
    uses = Counter(label for labels in (*long, output) for label in labels)
    shared = tuple("".join(label for label in labels if uses[label] > 1) for labels in long)
    return Contraction(inputs, output, shared, _steps(shared, output, extents))
