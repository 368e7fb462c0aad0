"""Sorting and searching, and what is made of them."""

import numpy as np
import pytest
from support import DTYPES, assert_close, assert_same, in_full_run, pair, quick_and_full

import atidlas as ad

LENGTHS = [1, 2, 3, 16, 17, 100, 257, 1000, 2305, 4352, 4353, 8193, 70_001]


def draws(shape, dtype="float32", seed=0):
    """Any bits at all, of which each pattern is likely to repeat."""
    random = np.random.default_rng(seed)
    if dtype == "bool":
        return random.random(shape) < 0.5
    count = max(np.prod(shape) // 3, 1)
    return random.choice(
        np.frombuffer(random.bytes(count * np.dtype(dtype).itemsize), dtype), shape
    )


def assert_same_bits(got, expected):
    assert (got.shape, got.dtype) == (expected.shape, expected.dtype)
    assert np.asarray(got).tobytes() == expected.tobytes()


def assert_sorts(host, axis):
    a, order = ad.asarray(host), np.argsort(host, axis, kind="stable")
    assert_same(a.argsort(axis), order, f"{host.shape}")
    assert_same_bits(np.sort(a, axis), np.take_along_axis(host, order, axis))


def descending_order(host, axis):
    reversed_order = np.flip(np.argsort(np.flip(host, axis), axis, kind="stable"), axis)
    return host.shape[axis] - 1 - reversed_order


def test_nan_is_last_and_zeros_keep_their_order():
    host = np.array([2, -np.nan, 0, -0.0, np.nan, -np.inf, np.inf], "f")
    assert_same(ad.argsort(host), [5, 2, 3, 0, 6, 1, 4])
    assert_sorts(host, 0)
    assert_sorts(np.tile(host, 2000), 0)


@pytest.mark.parametrize("axis", quick_and_full([1], [0]))
def test_sorts_are_stable_at_every_length(axis):
    for length in LENGTHS:
        for lines in (2, 37 if length < 5000 else 3):
            assert_sorts(draws((length, lines) if axis == 0 else (lines, length)), axis)


@pytest.mark.parametrize("dtype", quick_and_full(["int64"], DTYPES))
def test_every_type_is_sorted(dtype):
    for length in (50, 3000, 20_000):
        assert_sorts(draws(length, dtype), 0)


@in_full_run
def test_a_long_line_is_sorted():
    assert_sorts(draws(3_000_017), 0)


def test_sorts_run_along_any_axis():
    host = draws((3, 4, 35, 6))
    for axis in (0, 2, None):
        assert_sorts(host, axis)
    a = ad.asarray(host)
    a[1, ::-1].sort(1)
    host[1, ::-1].sort(1, kind="stable")
    assert_same_bits(a, host)
    assert_same(ad.sort(a[:0]), host[:0])


def test_a_descending_order_is_stable_too():
    for length in (100, 20_000):
        host = draws((2, length))
        assert_same(ad.argsort(host, descending=True), descending_order(host, 1))


@pytest.mark.parametrize("axis", quick_and_full([1], [0]))
@pytest.mark.parametrize("dtype", quick_and_full(["float32"], ["bool", "float16", "int64"]))
def test_top_k_is_the_start_of_a_stable_sort(axis, dtype):
    for length, k in [
        (5, 0),
        (5, 5),
        (100, 7),
        (1000, 1),
        (50_257, 50),
        (50_257, 3000),
        (300_000, 9),
    ]:
        shape = (length, 3) if axis == 0 else (3, length)
        for host in (draws(shape, dtype), pair(shape, dtype)[0]):
            orders = {
                "largest": descending_order(host, axis),
                "smallest": host.argsort(axis, "stable"),
            }
            for mode, order in orders.items():
                values, indices = ad.top_k(host, k, axis, mode=mode)
                assert_same(indices, order.take(range(k), axis), f"{shape} {k} {mode}")
                assert_same(values, np.take_along_axis(host, np.asarray(indices), axis))


@pytest.mark.parametrize("side", ["left", "right"])
def test_searchsorted_finds_places_among_repeats_and_nan(side):
    values = np.array([[-np.inf, -9, -0.0, 0.5], [3, 9, np.inf, np.nan]], "f")
    for length in (0, 1, 2, 7, 1000):
        ordered = np.sort(np.append(pair(length)[0], np.full(length // 3, np.nan, "f")))
        assert_same(ad.searchsorted(ordered, values, side), np.searchsorted(ordered, values, side))
    many = draws(20_011)
    assert_same(ad.searchsorted(ordered, many, side), np.searchsorted(ordered, many, side))


@in_full_run
def test_searchsorted_compares_in_the_common_type():
    assert_same(ad.asarray([2**24, 2**24 + 1]).searchsorted(np.float32(2**24), "right"), 1)
    assert_same(ad.searchsorted([3, 1, 2], 1.5, sorter=[1, 2, 0]), 1)


@pytest.mark.parametrize("dtype", quick_and_full(["float32"], DTYPES))
def test_unique_gives_places_inverse_and_counts(dtype):
    for shape in (0, 1, (30, 7), 20_000):
        host, a = pair(shape, dtype)
        if host.size > 9 and host.dtype.kind == "f":
            a[3:5] = host[3:5] = np.nan
        for got, expected in zip(
            np.unique(a, True, True, True), np.unique(host, True, True, True), strict=True
        ):
            assert_same(got, expected)
        assert_same(ad.unique_values(a), np.unique(host, equal_nan=False))


@pytest.mark.parametrize(
    ("dtype", "least"),
    [
        ("int64", 3),
        *(
            pytest.param(*each, marks=in_full_run)
            for each in [("int64", -(2**63)), ("int32", 2**31 - 251), ("uint8", 0)]
        ),
    ],
)
def test_unique_counts_integers_that_lie_close(dtype, least):
    host = (np.random.default_rng(0).integers(0, 126, (100, 90)) * 2 + least).astype(dtype)
    for got, expected in zip(
        np.unique(ad.asarray(host), False, True, True),
        np.unique(host, False, True, True),
        strict=True,
    ):
        assert_same(got, expected)


@in_full_run
def test_an_order_may_be_written_into_part_of_an_array():
    for dtype in ("float32", "int64"):
        host = draws((2, 9001), dtype)
        whole = ad.full((4, 9001), -1)
        whole[1:3] = ad.argsort(host)
        assert_same(whole[1:3], host.argsort(kind="stable"))
        assert_same(whole[::3], np.full((2, 9001), -1))


@in_full_run
def test_unique_and_lexsort_compare_whole_slices():
    host, a = pair((500, 3), "int32")
    assert_same(np.lexsort(a.T), np.lexsort(host.T))
    for got, expected in zip(
        np.unique(a.T, True, True, True, 1), np.unique(host.T, True, True, True, 1), strict=True
    ):
        assert_same(got, expected)


def test_isin_finds_members_but_no_nan():
    host = np.array([[1, 2, np.nan], [-0.0, 9, -7]], "f")
    for members in ([], [9], [0, 9, np.nan, 1, 1]):
        others = np.array(members, "f")
        assert_same(ad.isin(host, others), np.isin(host, others))


@pytest.mark.parametrize("axis", quick_and_full([1], [None, 0, (0, 2)]))
def test_the_median_is_nan_only_where_a_value_is(axis):
    for length in (4, 5):
        host = np.random.default_rng(0).normal(size=(3, length, 7)).astype("f")
        host[1, 2, 3] = np.nan
        assert_same(ad.median(host, axis, keepdims=True), np.median(host, axis, keepdims=True))


@in_full_run
@pytest.mark.parametrize("dtype", ["float32", "int64", "complex64"])
def test_the_median_is_right_at_every_length(dtype):
    for length in LENGTHS:
        host = (np.random.default_rng(0).normal(size=(9, length)) * 99).astype(dtype)
        assert_same(ad.median(host, 1), np.median(host, 1), f"{length}")


@pytest.mark.parametrize(
    "method",
    quick_and_full(
        ["linear"],
        [
            "lower",
            "higher",
            "nearest",
            "midpoint",
            "hazen",
            "weibull",
            "inverted_cdf",
            "averaged_inverted_cdf",
            "closest_observation",
        ],
    ),
)
@pytest.mark.parametrize("dtype", quick_and_full(["float32"], ["int32"]))
def test_quantiles_follow_numpy(method, dtype):
    host = (np.random.default_rng(0).normal(size=(3, 102)) * 9).astype(dtype)
    for q in (0, 12.5, 25, 50, 100, [[1, 33.3], [75, 100]]):
        expected = np.percentile(host, q, 1, method=method)
        assert_close(
            np.percentile(ad.asarray(host), q, 1, method=method),
            expected,
            ulps=2**30 if expected.dtype == "d" and dtype == "float32" else 256,
        )


def test_a_partition_has_its_element_in_place():
    host, a = pair((2, 100))
    assert_same(np.partition(a, 30)[:, 30], np.partition(host, 30)[:, 30])
    assert_same(np.take_along_axis(a, np.argpartition(a, -2), 1)[:, -2], np.sort(host)[:, -2])


def test_bincount_counts_and_weighs():
    for count, bins in ((1, 1), (50_000, 7), (50_000, 20_000)):
        labels = np.random.default_rng(0).integers(0, bins, count)
        weights = pair(count)[0]
        assert_same(ad.bincount(labels, minlength=9), np.bincount(labels, minlength=9))
        assert_same(ad.bincount(labels, weights), np.bincount(labels, weights))
    assert_same(ad.bincount(np.array([], int), minlength=2), [0, 0])


def test_a_histogram_puts_edges_where_numpy_does():
    host = np.random.default_rng(0).normal(size=30_000).astype("f").round(1)
    edges = np.array([-1, 0, 0.5, 2], "f")
    for options in ({}, {"bins": 20, "range": (-1, 1)}, {"bins": edges}):
        for got, expected in zip(
            np.histogram(ad.asarray(host), **options), np.histogram(host, **options), strict=True
        ):
            assert_same(got, expected)
    for bins in (edges, edges[::-1]):
        assert_same(ad.digitize(host, bins), np.digitize(host, bins))


@in_full_run
def test_a_histogram_takes_weights_and_gives_a_density():
    (host, a), weights = pair((40, 50), "int32"), abs(pair((40, 50), "float64", 1)[0])
    for density in (False, True):
        expected = np.histogram(host, 4, weights=weights, density=density)[0]
        assert_close(ad.histogram(a, 4, weights=weights, density=density)[0], expected)


def test_refusals_name_their_cause():
    a = ad.ones((2, 3), "float32")
    for error, words, call in [
        (ad.ShapeError, "top 4", lambda: ad.top_k(a, 4)),
        (ValueError, "kind", lambda: ad.sort(a, kind="bubble")),
        (ValueError, "kth is 3", lambda: ad.partition(a, 3)),
        (ad.ShapeError, "vector", lambda: ad.searchsorted(a, 1)),
        (ad.ShapeError, "sorter", lambda: ad.searchsorted(a[0], 1, sorter=[1, 0])),
        (ValueError, "side", lambda: ad.searchsorted(a[0], 1, "middle")),
        (ValueError, "from 0 to 1", lambda: ad.quantile(a, 1.5)),
        (ValueError, "met -1", lambda: ad.bincount([1, -1])),
        (TypeError, "integers", lambda: ad.bincount(a[0])),
        (ValueError, "ascend or descend", lambda: ad.digitize(a, [1, 3, 2])),
        (ad.ShapeError, "limit", lambda: ad.sort(ad.broadcast_to(a[0, 0], 2**31))),
    ]:
        with pytest.raises(error, match=words):
            call()
