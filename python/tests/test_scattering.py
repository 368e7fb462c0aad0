"""Masks and indices that are on the device."""

import numpy as np
import pytest
from support import DTYPES, assert_same, in_full_run, pair, quick_and_full

import atidlas as ad


def indices(extent, shape, seed=0):
    host = np.random.default_rng(seed).integers(-extent, extent, shape)
    return host, ad.asarray(host)


@pytest.mark.parametrize("dtype", quick_and_full(["float32"], DTYPES))
def test_a_mask_selects_in_order(dtype):
    for length in (0, 1, 9, 2049, 8193, 300_007):
        host, a = pair(length, dtype)
        for share in (0, 0.01, 0.5, 1):
            mask = np.random.default_rng(length).random(length) < share
            assert_same(a[ad.asarray(mask)], host[mask])
            assert_same(ad.flatnonzero(mask), np.flatnonzero(mask))


def test_a_mask_selects_along_any_axes():
    host, a = pair((4, 5, 6))
    for select in (
        lambda x: x.T[x.T > 0],
        lambda x: x[x[:, 0, 0] > 0],
        lambda x: x[1:, x[0] > 0],
        lambda x: x[x[0, 0, 0] < 9],
        lambda x: np.compress(x[0, 0] > 0, x, 2),
        np.argwhere,
    ):
        assert_same(select(a), select(host))
    for got, expected in zip(np.where(a > 0), np.where(host > 0), strict=True):
        assert_same(got, expected)


def test_a_selection_is_a_value():
    host, a = pair(100)
    mask = a > 0
    kept = a[mask]
    a[:] = 0
    mask[:] = False
    assert_same(kept, host[host > 0])


def test_a_mask_assigns_a_value_to_each_place():
    host, a = pair((30, 7))
    for x in (host, a):
        x[x > 1] = -x[x > 1]
        x[x < -2] += 10
        x[x[:, 0] > 0] = x[x[:, 0] > 0][::-1]
        x[2:, x[0] > 0] = x[2:, :1]
    assert_same(a, host)
    with pytest.raises(ad.ShapeError, match="broadcast"):
        a[a < 99] = ad.ones(2)


@pytest.mark.parametrize("rest", [(), (3,)])
def test_the_last_of_repeats_wins(rest):
    for extent, count in ((1, 1), (5, 1000), (1000, 1000), (3000, 1000), (200_000, 5000)):
        (host, a), (picks, on_device) = pair((extent, *rest)), indices(extent, count)
        values = np.arange(count * np.prod(rest), dtype="f").reshape(count, *rest)
        host[picks] = values
        a[on_device] = values
        assert_same(a, host, f"{extent} {count}")


@in_full_run
def test_indices_on_the_device_pick_along_any_axes():
    host, a = pair((4, 5, 6, 7))
    (i, di), (j, dj) = indices(4, (3, 1)), indices(6, 9, 1)
    values = pair((3, 9, 5, 7), seed=1)[0]
    host[::-1][i, :, j], a[::-1][di, :, dj] = values, values
    host[:, :, j, ::2], a[:, :, dj, ::2] = 7, 7
    np.add.at(host, (i, slice(None), j), values)
    np.add.at(a, (di, slice(None), j), values)
    np.add.at(host, (slice(None), slice(1, 3), j), 2)
    np.add.at(a, (slice(None), slice(1, 3), dj), 2)
    np.add.at(host, (1, ..., 2), 5)
    np.add.at(a, (1, ..., 2), 5)
    assert_same(a, host)


def test_add_at_adds_every_repeat_and_reads_its_source_first():
    a = ad.zeros(3, "float32")
    np.add.at(a, [2, 0, -1, 2], [1, 10, 100, 1000])
    assert_same(a, np.array([10, 0, 1101], "f"))
    np.add.at(a, ad.asarray([1, 2, 0]), a)
    assert_same(a, np.array([1111, 10, 1101], "f"))


@pytest.mark.parametrize("rest", [(), (5,)])
@pytest.mark.parametrize(
    "dtype", quick_and_full(["float32"], [d for d in DTYPES if d != "float16"])
)
def test_add_at_is_right_for_runs_of_any_length(rest, dtype):
    for extent, count in ((1, 1), (1, 16), (2, 17), (1, 70_000), (999, 20_000), (70_000, 9000)):
        (host, a), (picks, on_device) = pair((extent, *rest), dtype), indices(extent, count)
        values = pair((count, *rest), dtype, 1)[0] * (2**31 + 1 if dtype == "int64" else True)
        np.add.at(host, picks, values)
        np.add.at(a, on_device, values)
        assert_same(a, host, f"{extent} {count}")


@pytest.mark.parametrize(
    ("name", "dtype"),
    [
        ("add", "float32"),
        *(
            pytest.param(*each, marks=in_full_run)
            for each in [("add", "complex128"), ("add", "uint8"), ("maximum", "float16")]
        ),
    ],
)
def test_rows_are_combined_however_often_an_index_comes(name, dtype):
    random = np.random.default_rng(0)
    for extent, count, width in ((1, 1, 8), (3, 2049, 9), (200, 9000, 37), (4099, 1500, 530)):
        for picks in (random.integers(-extent, extent, count), random.zipf(1.5, count) % extent):
            (host, a), values = pair((extent, width), dtype), pair((count, width), dtype, 1)[0]
            getattr(np, name).at(host, picks, values)
            getattr(np, name).at(a, ad.asarray(picks), values)
            assert_same(a, host, f"{extent} {count}")


@in_full_run
def test_a_wide_integer_does_not_wrap_round_to_win_a_comparison():
    a = ad.asarray([5, 5], "uint8")
    np.minimum.at(a, [0, 1], ad.asarray([256, 4]))
    np.maximum.at(a, [0, 1], ad.asarray([-1, 9]))
    assert_same(a, np.array([5, 9], "uint8"))


@pytest.mark.parametrize(
    "name", quick_and_full(["maximum"], ["minimum", "subtract", "multiply", "bitwise_xor"])
)
def test_other_ufuncs_work_at_indices(name):
    (host, a), (picks, on_device) = pair(500, "int32"), indices(500, 1000)
    values = pair(1000, "int32", 1)[0]
    getattr(np, name).at(host, picks, values)
    getattr(np, name).at(a, on_device, values)
    assert_same(a, host)


@pytest.mark.parametrize("rest", [(), (9,)])
@pytest.mark.parametrize("extent", [100, 3000])
def test_sums_of_floats_have_the_same_bits_on_every_run(extent, rest):
    picks = indices(extent, 200_000)[1]
    values = ad.asarray(np.random.default_rng(0).normal(size=(200_000, *rest)).astype("f"))
    runs = [ad.zeros((extent, *rest), "float32") for _ in range(4)]
    for sums in runs:
        ad.add.at(sums, picks, values)
        assert_same(sums, runs[0])


def test_sums_of_floats_keep_their_whole_range():
    terms = np.array([1e-45, 3e-39, -1e-20, 1, 2.0**100, np.inf, -np.inf, np.nan], "f")
    picks = np.arange(64_000) % 1000
    values = np.resize(terms, 1000)[picks]
    values[1005] = -np.inf
    a = ad.zeros(1000, "float32")
    ad.add.at(a, ad.asarray(picks), values)
    expected = np.bincount(picks, values).astype("f")
    np.testing.assert_allclose(np.asarray(a), expected, rtol=32 * np.finfo("f").eps)


def test_put_and_put_along_axis_follow_numpy():
    host, a = pair((4, 6))
    picks = np.array([[5, 0], [1, 1], [-1, 2], [3, 4]])
    for x, place in ((host, np.asarray), (a, ad.asarray)):
        np.put_along_axis(x, place(picks), place(np.arange(8, dtype="f").reshape(4, 2)), 1)
        np.put(x, place([0, -1, 7]), [10, 11])
        np.put(x.T, place([1, 30]), 12, mode="clip")
    assert_same(a, host)


def test_put_wraps_places_of_a_type_that_cannot_hold_the_size():
    a = ad.zeros(300, "float32")
    ad.put(a, np.array([255], "uint8"), 1, mode="wrap")
    assert_same(a, np.eye(300, dtype="f")[255])


@pytest.mark.parametrize("bad", [5, -6, 2**40])
@pytest.mark.parametrize("is_pending", quick_and_full([False], [True]))
def test_an_index_out_of_range_is_reported_when_the_target_is_read(bad, is_pending):
    for write in (ad.Array.__setitem__, ad.add.at):
        whole = ad.zeros(9, "float32")
        picks = ad.asarray([0, bad])
        write(whole[2:7], picks + 0 if is_pending else picks, ad.ones(2, "float32"))
        with pytest.raises(ad.ShapeError, match="index"):
            np.asarray(whole[2:7])
        assert_same(whole[:2], np.zeros(2, "f"))
        assert_same(whole[7:], np.zeros(2, "f"))
        with pytest.raises(IndexError, match=str(bad)):
            write(whole[2:7], [0, bad], 1)
