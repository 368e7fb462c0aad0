"""Running sums, products and extremes."""

import numpy as np
import pytest
from support import DTYPES, assert_close, assert_same, counting, in_full_run, pair, quick_and_full

import atidlas as ad

LENGTHS = [1, 2, 3, 31, 33, 100, 1023, 2049, 4097, 40001]


@pytest.mark.parametrize("axis", [0, 1])
def test_sums_are_right_at_every_length_along_either_axis(axis):
    for length in LENGTHS:
        for lines in (2, 3, 37, 300 if length < 5000 else 5):
            host, a = pair((length, lines) if axis == 0 else (lines, length))
            assert_same(a.cumsum(axis), host.cumsum(axis), f"{host.shape}")


@pytest.mark.parametrize("axis", quick_and_full([1], [0]))
def test_a_scan_shares_its_kernel_with_a_reduction_of_its_lines(axis):
    for length in LENGTHS[4:]:
        for lines in (2, 37, 300 if length < 5000 else 5):
            host, a = pair((length, lines) if axis == 0 else (lines, length))
            peaks = (a.cumsum(axis) - a).max(axis)
            assert "2." not in [line[:2] for line in ad.explain(peaks).splitlines()]
            assert_same(peaks, (host.cumsum(axis) - host).max(axis), f"{host.shape}")


@in_full_run
def test_any_reduction_may_follow_a_scan():
    for shape, axis in ((70_001, 0), ((3, 20_001, 11), 1), ((4, 5, 77), 2)):
        host, a = pair(shape, "float64")
        for reduce in (np.sum, np.argmax, np.mean, np.std, lambda x, axis: np.any(x > 9, axis)):
            assert_close(reduce(a.cumsum(axis), axis), reduce(host.cumsum(axis), axis), ulps=1024)


def test_sums_run_along_any_axis_of_any_view():
    host, a = pair((3, 4, 35, 6))
    for axis in (0, 1, 2, -1, None):
        assert_same(np.cumsum(a, axis), np.cumsum(host, axis))
    for turn in (lambda x: x.transpose(2, 0, 3, 1), lambda x: x[::-1, 1:, ::2, :1]):
        assert_same(np.cumsum(turn(a), 2), np.cumsum(turn(host), 2))
    assert_same(
        np.cumsum(np.broadcast_to(a[0, 0, 0], (5, 6)), 0),
        np.outer(range(1, 6), host[0, 0, 0]).astype("f"),
    )


def test_narrow_integers_and_masks_are_summed_in_int64():
    assert_same(ad.cumsum(np.array([200, 200], "uint8")), [200, 400])
    assert_same(ad.ones(600_001, bool).cumsum(), np.arange(1, 600_002))


@pytest.mark.parametrize("dtype", quick_and_full(["complex64"], DTYPES))
def test_sums_and_products_keep_the_type_that_is_asked_for(dtype):
    host, a = pair((5, 7), dtype)
    assert_same(a.cumsum(1, dtype), host.cumsum(1, dtype))
    assert_same(a.cumprod(0, dtype), host.cumprod(0, dtype))


def test_a_long_sum_is_accurate_and_the_same_on_every_run():
    host = np.random.default_rng(0).random(3_000_001, "f")
    a = ad.asarray(host)
    sums = np.asarray(a.cumsum())
    np.testing.assert_allclose(sums, host.cumsum(dtype="d"), rtol=4 * np.finfo("f").eps)
    for _ in range(3):
        assert_same(a.cumsum(), sums)


def test_a_sum_passes_on_infinities_nan_and_the_sign_of_zero():
    host = np.ones(70_000, "f")
    host[[0, 100, 50_000]] = -0.0, np.inf, -np.inf
    with np.errstate(invalid="ignore"):
        assert_same(ad.cumsum(host), host.cumsum())
    assert np.signbit(np.asarray(ad.cumsum(host))[0])


def test_a_product_survives_a_stretch_that_alone_would_overflow():
    host = np.array([2.0**-120] + [1] * 70 + [2.0**100, 2.0**100, 0] + [2.0**100] * 70, "f")
    assert_same(ad.cumprod(host), host.cumprod())


@pytest.mark.parametrize(
    "name",
    quick_and_full(
        ["maximum"], ["minimum", "fmax", "fmin", "logical_or", "logical_and", "logical_xor"]
    ),
)
def test_ufuncs_accumulate(name):
    host = np.random.default_rng(1).normal(size=(3, 40_000)).astype("f").round()
    host[1, 777] = host[2, 0] = np.nan
    function = getattr(np, name)
    assert_same(function.accumulate(ad.asarray(host), 1), function.accumulate(host, 1))


@in_full_run
@pytest.mark.parametrize("dtype", ["bool", "uint8", "int32", "int64"])
@pytest.mark.parametrize("name", ["maximum", "minimum", "bitwise_and", "bitwise_or", "bitwise_xor"])
def test_ufuncs_accumulate_integers(name, dtype):
    host, a = pair((70, 3), dtype)
    assert_same(getattr(ad, name).accumulate(a), getattr(np, name).accumulate(host))


def test_work_before_and_after_shares_the_kernel():
    host, a = pair((4, 50, 30))
    for axis in range(3):
        with counting() as counts:
            result = abs((a * a - 2).cumsum(axis)) + a
            ad.eval(result)
        assert counts.launches == 1
        assert_same(result, abs((host * host - 2).cumsum(axis)) + host)


def test_scans_of_two_shapes_of_one_array_stay_apart():
    host, a = pair(24)
    got = a.reshape(4, 6).cumsum(1).ravel() + a.reshape(3, 8).cumsum(1).ravel()
    assert_same(got, host.reshape(4, 6).cumsum(1).ravel() + host.reshape(3, 8).cumsum(1).ravel())


def test_the_result_may_overwrite_the_operand():
    host, a = pair(100_000)
    np.cumsum(a, out=a)
    assert_same(a, host.cumsum())
    host, a = pair(100_000)
    a[1:] = a[:-1].cumsum()
    assert_same(a[1:], host[:-1].cumsum())


def test_cumulative_sum_can_start_from_nothing():
    host, a = pair((3, 4))
    for axis in (0, 1):
        expected = np.cumulative_sum(host, axis=axis, include_initial=True)
        assert_same(ad.cumulative_sum(a, axis=axis, include_initial=True), expected)
    assert_same(ad.cumulative_prod(a[0, :0], include_initial=True), np.ones(1, "f"))
    assert_same(a[:0].cumsum(1), host[:0].cumsum(1))


def test_refusals_name_their_cause():
    a = ad.ones((2, 2))
    with pytest.raises(ValueError, match="needs an axis"):
        ad.cumulative_sum(a)
    with pytest.raises(np.exceptions.AxisError):
        a.cumsum(2)
    with pytest.raises(TypeError, match="associative"):
        np.subtract.accumulate(a)
    with pytest.raises(TypeError, match="complex"):
        np.maximum.accumulate(a * 1j)
