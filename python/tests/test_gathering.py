"""That gathers and joins fuse. Their values in every form are checked with indexing."""

import itertools

import numpy as np
import pytest
from support import assert_all_match, assert_same, counting, pair, quick_and_full

import atidlas as ad

PROGRAMS = {
    "rows and a sum": lambda a, i: a[i].sum(1),
    "along rows": lambda a, i: 2 * np.take_along_axis(a[:5], i, 1),
    "columns": lambda a, i: np.take(a, i[0], 1) + 1,
    "reversed": lambda a, i: a[::-1, ::-2][i, 3:].max(-1),
    "pairs": lambda a, i: (a[i, i[0]] * i).sum(1),
    "rolls": lambda a, _: np.roll(a, 1, 0) - np.roll(a, -3, 1),
    "padding": lambda a, _: np.pad(a, (1, 2)) * 3,
    "stack": lambda a, _: 2 / (5 - np.stack([a + 1, a * a, a], -1) / 4),
}
QUICK = ["rows and a sum", "rolls", "stack"]


@pytest.mark.parametrize("name", quick_and_full(QUICK, sorted(PROGRAMS.keys() - QUICK)))
def test_it_is_one_launch(name):
    (host, a), (indices, i) = pair((19, 37)), pair((5, 21), "int32")
    with counting() as counts:
        assert_same(PROGRAMS[name](a, i), PROGRAMS[name](host, indices))
    assert counts.launches == 1


def test_widths_may_be_given_by_axis():
    assert ad.pad(ad.ones((3, 4, 5)), {0: 1, -1: (2, 4)}).shape == (5, 4, 11)


def test_a_stencil_over_a_pad():
    def blurred(a):
        padded, (h, w) = np.pad(a + 1, 1), a.shape
        return [sum(padded[i : i + h, j : j + w] for i in range(3) for j in range(3))]

    assert_all_match(blurred, pair((39, 437))[0])


@pytest.mark.parametrize("mode", quick_and_full(["reflect"], ["edge", "wrap", "symmetric"]))
def test_a_margin_may_have_any_width(mode):
    for length, before, after in itertools.product([1, 2, 4], [0, 1, 3, 4, 5], [1, 3, 4, 11]):
        host, x = pair(length, seed=5)
        assert_same(np.pad(x, (before, after), mode), np.pad(host, (before, after), mode))


@pytest.mark.parametrize("widths", [1.5, (1, 2.0), None])
def test_a_margin_is_a_whole_number_wide(widths):
    with pytest.raises(TypeError, match="must be integers"):
        ad.pad(pair(3)[1], widths)


def test_many_columns_are_picked_from_a_transposed_copy():
    indices = np.random.default_rng(0).integers(-37, 37, 50)
    assert_all_match(lambda a, i: [a[:, i]], pair((19, 37))[0], indices)


@pytest.mark.parametrize("bad", [37, -38, 2**62, -(2**63)])
def test_the_error_quotes_an_index_that_is_out_of_range_along_any_axis(bad):
    indices = ad.asarray([0] * 20 + [bad] + [-37] * 20)
    with pytest.raises(ad.ShapeError, match=f"index {bad}, .* below 37"):
        np.asarray(ad.take(pair((19, 37))[1], indices, 1))


def test_a_pending_join_has_the_values_from_before_a_write():
    host, x = pair(9)
    joined = ad.concatenate([x, x[:4]])
    doubled = 2 * joined
    x[...] = ad.concatenate([x[4:], x[:4]])
    assert_same(joined, np.concatenate([host, host[:4]]))
    assert_same(doubled, 2 * np.concatenate([host, host[:4]]))
    assert_same(x, np.roll(host, -4))


def test_many_parts_and_a_loop_of_joins():
    host, x = pair(9)
    assert_same(
        ad.concatenate([x[:i] for i in range(12)]), np.concatenate([host[:i] for i in range(12)])
    )
    for _ in range(100):
        x = ad.concatenate([x[4:], x[:4]])
    assert_same(x, np.roll(host, -400))
