"""softmax and logsumexp."""

import numpy as np
import pytest
from numpy import inf, nan
from support import assert_close, counting, in_full_run, pair, quick_and_full

import atidlas as ad

EDGES = [
    ([1000, 1000, -inf], [0.5, 0.5, 0], 1000 + np.log(2)),
    ([-1000, -2000, -1000], [0.5, 0, 0.5], np.log(2) - 1000),
    ([-inf, -inf, -inf], [nan] * 3, -inf),
    ([1, inf, -inf], [nan] * 3, inf),
    ([1, nan, inf], [nan] * 3, nan),
]


@pytest.mark.parametrize("dtype", quick_and_full(["float32"], ["float16", "float64"]))
def test_large_masked_and_infinite_rows_take_one_launch(dtype):
    rows, shares, logarithms = (np.array(each, dtype) for each in zip(*EDGES, strict=True))
    x = ad.asarray(rows)
    with counting() as counts:
        assert_close(ad.softmax(x, 1), shares)
        assert_close(ad.logsumexp(x, -1), logarithms, ulps=2)
    assert counts.launches == 2


def test_halves_are_rounded_only_at_the_end():
    zeros = ad.asarray(np.zeros((2, 70000), "float16"))  # The sum of a row overflows a half.
    assert_close(ad.logsumexp(zeros, 1), np.full(2, np.log(70000), "float16"), ulps=1)
    assert np.all(np.asarray(ad.softmax(zeros, 1)) == np.float16(1 / 70000))


@in_full_run
@pytest.mark.parametrize("axis", [None, 0, 1, (0, 2), ()])
@pytest.mark.parametrize("dtype", ["float64", "int32"])
def test_any_axes(axis, dtype):
    host, x = pair((3, 4, 5), dtype)
    sums = np.exp(host).sum(axis, keepdims=True)
    assert_close(ad.softmax(x, axis), np.exp(host) / sums)
    assert_close(ad.logsumexp(x, axis, keepdims=True), np.log(sums))
    assert_close(ad.logsumexp(x, axis), np.log(np.exp(host).sum(axis)))


def test_no_elements_and_complex_ones():
    assert ad.softmax(ad.empty((2, 0)), 1).shape == (2, 0)
    assert ad.logsumexp(ad.empty((2, 0)), 1).tolist() == [-inf, -inf]
    with pytest.raises(TypeError, match="softmax does not support complex64"):
        ad.softmax(ad.empty(2, "complex64"))
