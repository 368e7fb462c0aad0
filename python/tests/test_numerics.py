"""Values at the ends of their range, where a cheaper way of computing them would differ."""

import numpy as np
import pytest
from support import (
    assert_all_match,
    assert_close,
    assert_same,
    counting,
    pair,
    quick_and_full,
    small_integers,
)

import atidlas as ad

IDENTITY = np.eye(20, dtype=np.float32)


def any_floats(count, seed):
    """Of every exponent and sign, with infinities and NaN among them."""
    random = np.random.default_rng(seed)
    values = random.integers(0, 2**32, count, dtype=np.uint32).view(np.float32)
    values[::50] = random.choice([0, np.inf, -np.inf, np.nan], len(values[::50]))
    return values


@pytest.mark.parametrize("dtype", quick_and_full(["float32"], ["float64"]))
def test_quotients_that_share_a_divisor_have_the_hosts_bits(dtype):
    bits = np.dtype(dtype).str.replace("f", "u")
    with np.errstate(all="ignore"):
        host = any_floats(4000, 1).astype(dtype) ** (1 if dtype == "float32" else 9)
    host[1::50] = -0.0
    x = ad.asarray(host)
    edges = np.ldexp(1.0, [-149, -31, -30, 125, 126, 127]).astype(dtype)
    with np.errstate(all="ignore"):
        for divisor in [
            *host[:300],
            *edges,
            *np.nextafter(edges, 0),
            *np.arange(-9, 9, dtype=dtype),
        ]:
            got, expected = np.asarray(x / divisor), host / divisor
            is_number = ~np.isnan(expected)
            assert np.isnan(got[~is_number]).all()
            np.testing.assert_array_equal(got[is_number].view(bits), expected[is_number].view(bits))
        rows = host[np.isfinite(host)][:3700].reshape(100, 37)
        assert_all_match(lambda a: [a / a.max(1, keepdims=True)], rows)


@pytest.mark.parametrize("size", [1e20, 1e-25])
def test_scales_that_keep_a_product_in_range_are_applied_first(size):
    m = ad.asarray(np.float32(size) * IDENTITY)
    assert_same((m / m.max()) @ (m / m.max()).T, IDENTITY)
    assert_same((m / size) @ (m / size).T, IDENTITY)


def test_an_everyday_scale_costs_no_kernel_and_no_range():
    m = ad.asarray(2.0**65 * IDENTITY)
    with counting() as counts:
        assert_same(m / 32 @ m, 2.0**125 * IDENTITY)
    assert counts.launches == 1


@pytest.mark.parametrize(
    ("dtype", "small", "large"), [("float32", 2.0**-70, 2.0**80), ("float64", 2.0**600, 2.0**-700)]
)
def test_a_chain_has_the_written_value(dtype, small, large):
    hosts = small * IDENTITY.astype(dtype), large * IDENTITY.astype(dtype)
    assert_all_match(lambda x, y: [(x @ y) @ y[0], y[0] @ (y @ x)], *hosts)


def test_diagonals_and_outer_products_need_no_matrix_product():
    host_a, a = pair((20, 20))
    host_v, v = pair(20, seed=1)
    for formula in (lambda a, v: np.diag(v) @ a, lambda a, v: a @ np.outer(v, v + 1)):
        assert "gemm" not in ad.explain(formula(a, v))
        assert_same(formula(a, v), formula(host_a, host_v))


def test_a_triangle_multiplies_none_of_its_zeros():
    b = small_integers((20, 20))
    expected = np.cumsum(b, axis=0)
    b[-1, 0] = expected[-1, 0] = np.inf
    assert_same(ad.tril(ad.ones((20, 20), "float32")) @ ad.asarray(b), expected)


def test_arithmetic_has_numpys_bits():
    ordinary = np.random.default_rng(0).uniform(-2, 2, (3, 4096)).astype(np.float32)
    for hosts in ([any_floats(4096, seed) for seed in range(3)], ordinary):
        assert_all_match(lambda x, y, z: [x * y + z - z * x, np.sqrt(abs(x)) / y], *hosts)


def test_a_softmax_of_large_scores_is_not_nan():
    scores = ad.asarray(np.float32([[0.1, 0.7], [0.3, 0.9]]))
    e = ad.exp(1e10 * scores - (1e10 * scores).max(1, keepdims=True))
    assert_same(e / e.sum(1, keepdims=True), np.float32([[0, 1], [0, 1]]))


def test_moments_leave_the_range_only_with_their_results():
    assert_close(ad.asarray(np.full(6, 17 * 10**17)).mean(), 1.7e18)
    assert_same(ad.asarray(np.float32([3e38, 3e38])).mean(), np.float32(3e38))
    assert_close(ad.asarray(np.float32([1.5e19, -1.5e19])).var(), np.float32(2.25e38))
    for size in (1e30, 1e-30):
        assert_close(ad.asarray(np.float32([size, -size])).std() / size, np.float32(1))


def test_a_mean_into_a_wider_array_is_summed_in_its_type():
    out = ad.empty((), "float64")
    assert_same(ad.mean(ad.asarray(np.float32([1e8, 1, -1e8, 0])), out=out), 0.25)


def test_a_double_is_rounded_to_half_once():
    host = np.array([2049 + 2.0**-20, -2051 + 2.0**-20, 2049])
    assert_same(ad.asarray(host).astype("float16"), host.astype("float16"))
    assert_same(ad.full(1, host[0].item(), "float16"), np.float16([2050]))
    assert_same(ad.zeros(1, "float16") + host[0].item(), np.float16([2050]))
