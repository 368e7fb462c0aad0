"""Arrays of up to eight axes."""

import math
import random

import numpy as np
import pytest
from support import IS_FULL, assert_close, assert_same, counting, pair, small_integers

import atidlas as ad

LARGEST = 2**20  # Below this every operation is exact in float32.
MOST_ELEMENTS = 20000


class Writer:
    """Writes an expression in NumPy's words, and computes it on the host as it goes."""

    def __init__(self, seed):
        self.random, self.leaves = random.Random(seed), {}

    def value(self, text):
        return np.asarray(eval(text, {"np": np}, self.leaves))

    def leaf(self, shape):
        name, order = f"a{len(self.leaves)}", self.random.sample(range(len(shape)), len(shape))
        stored = small_integers(math.prod(shape), seed=len(self.leaves))
        self.leaves[name] = stored.reshape([shape[i] for i in order]).transpose(
            np.argsort(order).astype(int)
        )
        return name

    def extent(self):
        return self.random.choice([1, 2, 2, 3, 3, 4, 5, 8, 33])

    def index(self, extent):
        start = self.random.randrange(extent)
        return self.random.choice([":", ":", "::-1", "::2", f"{start}:", f"{start}", "None, :"])

    def reshape(self, shape):
        """Joins two neighbours, splits an axis, or both."""
        shape = list(shape)
        if len(shape) > 1 and self.random.random() < 0.7:
            at = self.random.randrange(len(shape) - 1)
            shape[at : at + 2] = [shape[at] * shape[at + 1]]
        if shape and self.random.random() < 0.7:
            at = self.random.randrange(len(shape))
            part = self.random.choice([n for n in range(1, shape[at] + 1) if shape[at] % n == 0])
            shape[at : at + 1] = [part, shape[at] // part]
        return tuple(shape)

    def partner(self, shape):
        """A shape that broadcasts against this one, and may widen it."""
        tail = shape[self.random.choice([0, 0, self.random.randint(0, len(shape))]) :]
        return [self.random.choice([1, n if n > 1 else self.extent()]) for n in tail]

    def step(self, x):
        choice, shape = self.random.choice, self.value(x).shape
        rank = len(shape)
        order = tuple(self.random.sample(range(rank), rank))
        axes, keep = order[: self.random.randint(min(rank, 1), rank)], choice([True, False])
        axis = choice([*order, None])
        forms = [
            lambda: f"{x}[{', '.join([*map(self.index, shape), '...'])}]",
            lambda: f"{x}.transpose({order})",
            lambda: f"{x}.reshape({self.reshape(shape)})",
            lambda: f"np.broadcast_to({x}, {(2, *shape)})",
            lambda: f"({x} {choice('+-*')} {self.leaf(self.partner(shape))})",
            lambda: f"np.maximum({self.leaf(self.partner(shape))}, {x})",
            lambda: f"{x}.{choice(['sum', 'sum', 'max', 'min'])}({axes}, keepdims={keep})",
            lambda: f"{x}.argmax({axis}, keepdims={keep}).astype('float32')",
            lambda: f"(lambda v: v - v.max({axes}, keepdims=True))({x})",
        ]
        if rank > 1:
            right = [*self.partner(shape[:-2]), shape[-1], self.extent()]
            forms.append(lambda: f"({x} @ {self.leaf(right)})")
        return choice(forms)()

    def expression(self, rank):
        shape = [self.extent() for _ in range(rank)]
        while math.prod(shape) > MOST_ELEMENTS:
            shape[shape.index(max(shape))] = 2
        text = self.leaf(shape)
        for _ in range(5):
            longer = self.step(text)
            value = self.value(longer)
            if value.ndim <= 6 and value.size <= MOST_ELEMENTS and abs(value).max() < LARGEST / 200:
                text = longer
        return text


@pytest.mark.parametrize("seed", range(700 if IS_FULL else 14))
def test_a_random_program_matches_numpy(seed):
    writer = Writer(seed)
    text = writer.expression(rank=seed % 7)
    ours = {name: ad.asarray(leaf) for name, leaf in writer.leaves.items()}
    expected = writer.value(text)
    result = eval(text, {"np": np}, ours)
    shapes = {name: (leaf.shape, leaf.strides) for name, leaf in writer.leaves.items()}
    if seed % 3 == 0:  # Straight into a view with gaps, whose axes are reversed.
        target = ad.zeros([2 * n for n in expected.shape[::-1]], "float32")
        result, value = target[(*[slice(None, None, 2)] * expected.ndim, ...)].T, result
        result[...] = value
    assert_same(result, expected, f"{text} of {shapes}")


@pytest.mark.parametrize("axis", [-1, 1])
def test_a_softmax_along_any_axis_is_one_launch(axis):
    def softmax(x):
        e = np.exp(x - x.max(axis, keepdims=True))
        return e / e.sum(axis, keepdims=True)

    host, ours = pair((2, 3, 4, 8))
    with counting() as counts:
        ad.eval(result := softmax(ours))
    assert counts.launches == 1
    assert_close(result, softmax(host))


def test_distances_store_no_cube():
    (a, ours_a), (b, ours_b) = pair((20, 8)), pair((30, 8), seed=1)
    with counting() as counts:
        ad.eval(result := abs(ours_a[:, None] - ours_b).sum(-1))
    assert counts.launches == 1
    assert_same(result, abs(a[:, None] - b).sum(-1))


def test_eight_axes_that_cannot_be_joined():
    host, ours = pair((3,) * 8)
    part = (slice(None, None, 2),) * 8
    assert_same(ours[part].T + ours[part], host[part].T + host[part])
    assert_same(ours[part].sum((0, 3, 6)), host[part].sum((0, 3, 6)))
    assert_same(ours[part].sum(()), host[part].sum(()))


def test_solves_triangles_and_indexing_take_any_batch():
    a = small_integers((2, 1, 3, 3)) + 20 * np.eye(3, dtype="float32")
    ours_a = ad.asarray(a)
    b, ours_b = pair((4, 3, 2), seed=1)
    assert_close(np.linalg.solve(ours_a, ours_b), np.linalg.solve(a, b))
    assert_close(
        np.linalg.solve(ours_a[:, 0], ours_b[:, None]), np.linalg.solve(a[:, 0], b[:, None])
    )
    assert_same(np.tril(ours_a) @ ours_b, np.tril(a) @ b)
    host, ours = pair((2, 4, 3, 2, 3))
    for each in (host, ours):
        each[:, [3, 0], ::2] = each[:, [1, 2], 1:]
    assert_same(ours, host)
