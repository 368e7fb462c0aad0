"""Every type of integer, over its whole range."""

import numpy as np
import pytest
from support import (
    INTEGERS,
    assert_all_match,
    assert_close,
    assert_same,
    in_full_run,
    quick_and_full,
)

import atidlas as ad


def spread_over(dtype, size=300, seed=0):
    limits = np.iinfo(dtype)
    values = np.random.default_rng(seed).integers(limits.min, limits.max, size, dtype, True)
    values[:5] = limits.max, limits.min, 0, 1, limits.max
    return values


def types(quick):
    return pytest.mark.parametrize(
        "dtype", quick_and_full(quick, [each for each in INTEGERS if each not in quick])
    )


def signed_if_bytes(expected, dtype):
    return expected.astype("int64") if dtype == "uint8" else expected


@types(["int8", "uint32"])
def test_arithmetic_wraps_after_every_step(dtype):
    def formulas(x, y):
        found = [(x * y + x) // 3, (x - y) % (y >> 3), -x > y, (x << 3) >> 2, abs(x) / 4]
        return [*found, np.gcd(x, y), np.fmod(x, y), ~(x**3), np.maximum(x, y), np.sign(x)]

    assert_all_match(formulas, spread_over(dtype), spread_over(dtype, seed=1)[::-1])


@types(["uint64"])
def test_reductions_see_the_whole_range(dtype):
    host = spread_over(dtype).reshape(4, -1)
    assert_all_match(lambda x: [x.max(1), x.min(1), x.argmax(1), x.argmin(1)], host)
    assert_same(ad.asarray(host).sum(1), signed_if_bytes(host.sum(1), dtype))


@in_full_run
@pytest.mark.parametrize("dtype", INTEGERS)
def test_composed_functions_see_the_whole_range(dtype):
    host = spread_over(dtype)
    a, square = ad.asarray(host), host[:100].reshape(10, 10)
    for f in (np.cumsum, np.cumprod, np.prod):
        assert_same(f(a), signed_if_bytes(f(host), dtype), f.__name__)
    for f in (np.maximum, np.minimum, np.bitwise_and, np.bitwise_xor):
        assert_same(f.accumulate(a), f.accumulate(host), f.__name__)
        assert_same(f.reduce(a[5:8]), f.reduce(host[5:8]), f.__name__)
    assert_same(ad.searchsorted(np.sort(host), a), np.searchsorted(np.sort(host), host))
    assert_same(ad.asarray(square) @ square, square @ square)
    assert_same(a[a > 1], host[host > 1])
    assert_close(a.std(), host.std())
    assert_close(ad.median(a), np.median(host))
    for f in (np.add, np.maximum, np.minimum):
        ours, theirs = a[:7].copy(), host[:7].copy()
        f.at(ours, a % 7, a)
        f.at(theirs, host % 7, host)
        assert_same(ours, theirs, f.__name__)
    crowded = np.resize(host[0] - np.arange(0, 250, 7).astype(dtype), 9000)
    for ours, theirs in zip(
        *(xp.unique_counts(xp.asarray(crowded)) for xp in (ad, np)), strict=True
    ):
        assert_same(ours, theirs)


@types(["int16"])
def test_sorts_see_the_whole_range(dtype):
    for size in (300, 70001):
        host = spread_over(dtype, size)
        assert_same(ad.argsort(ad.asarray(host)), np.argsort(host, stable=True))


@in_full_run
@pytest.mark.parametrize("dtype", INTEGERS)
def test_conversions_are_numpys(dtype):
    targets = [*INTEGERS, "bool", "float16", "float32", "float64"]
    assert_all_match(lambda x: [x.astype(each) for each in targets], spread_over(dtype))


def test_signed_and_unsigned_longs_compare_by_value():
    signed = np.array([-1, -(2**63), 2**63 - 1, 0, 2**62 + 1], "int64")
    unsigned = np.array([2**64 - 1, 2**63, 2**63 - 1, 0, 2**62], "uint64")
    assert_all_match(
        lambda i, u: [i < u, u <= i, i == u, u != i, u > -1, i < 2**63, u > np.int64(-1)],
        signed,
        unsigned,
    )


@pytest.mark.parametrize("dtype", INTEGERS)
def test_scalars_reach_the_limits_and_no_further(dtype):
    limits, a = np.iinfo(dtype), ad.asarray(spread_over(dtype, 5))
    assert a.tolist()[:2] == [limits.max, limits.min]
    for inside, outside in [(limits.max, limits.max + 1), (limits.min, limits.min - 1)]:
        assert (a + inside).dtype == dtype
        with pytest.raises(OverflowError, match=dtype):
            a + outside


@in_full_run
def test_unsigned_longs_are_made_beyond_the_signed_ones():
    top = 2**64 - 1
    assert ad.arange(top, top - 3, -1, "uint64").tolist() == [top, top - 1, top - 2]
    assert ad.full((), top, "uint64").item() == top
    drawn = ad.random.default_rng(0).integers(top - 1, top, 99, "uint64", endpoint=True)
    assert set(drawn.tolist()) == {top - 1, top}
