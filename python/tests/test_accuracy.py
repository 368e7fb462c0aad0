"""The functions that CPUs compute in ways of our own, against NumPy's in a wider type."""

import numpy as np
import pytest
from support import IS_FULL, assert_all_match, assert_same, quick_and_full

import atidlas as ad

UNARY = [
    "expm1",
    "log2",
    "log1p",
    "sinh",
    "cosh",
    "tanh",
    "arcsinh",
    "arccosh",
    "arctanh",
    "cbrt",
    "tan",
]
IS_CPU = ad.default_context().device.kind == "cpu"
COUNT = 100_003 if IS_FULL else 3001
in_both_types = pytest.mark.parametrize("dtype", quick_and_full(["float32"], ["float64"]))


def edges(dtype):
    facts = np.finfo(dtype)
    sizes = [0, facts.smallest_subnormal, facts.tiny, 0.5, 1 - facts.epsneg, 1, 1 + facts.eps]
    sizes += [
        2,
        3,
        np.pi / 2,
        np.log(facts.max) + 0.5,
        1 / facts.eps + 1,
        facts.max,
        np.inf,
        np.nan,
    ]
    return np.array([*sizes, *np.negative(sizes)], dtype)


def samples(dtype, seed):
    """Of any bits, and more of them where the functions bend."""
    random = np.random.default_rng(seed)
    anything = random.integers(0, 256, COUNT * np.dtype(dtype).itemsize, "uint8").view(dtype)
    moderate = random.choice([-1, 1], COUNT) * np.exp(random.uniform(-11, 11, COUNT))
    parts = [edges(dtype), anything, moderate, random.uniform(-2, 2, COUNT)]
    return np.concatenate(parts, dtype=dtype)


def assert_within(ulps, got, function, *operands):
    got = np.asarray(got)
    with np.errstate(all="ignore"):
        exact = function(*(x.astype(np.longdouble) for x in operands))
        rounded = exact.astype(got.dtype)
        errors = np.abs(got - exact) / np.spacing(
            np.minimum(abs(rounded), np.finfo(got.dtype).max / 2)
        )
    is_equal = (got == rounded) & (np.signbit(got) == np.signbit(rounded))
    is_close = (errors <= ulps) & (np.signbit(got) == np.signbit(rounded))
    wrong = ~(is_equal | is_close | (np.isnan(got) & np.isnan(rounded)))
    assert not wrong.any(), (function, [x[wrong][:3] for x in (*operands, got, rounded)])


@in_both_types
def test_functions_of_one_number(dtype):
    host = samples(dtype, 1)
    x = ad.asarray(host)
    results = [getattr(ad, name)(x) for name in UNARY]
    ad.eval(*results)
    for name, got in zip(UNARY, results, strict=True):
        assert_within(4 if IS_CPU else 5, got, getattr(np, name), host)


@in_both_types
def test_powers_and_remainders(dtype):
    random, largest = np.random.default_rng(2), np.log(np.finfo(dtype).max)
    bases = random.uniform(0.5, 2, COUNT)  # With exponents that reach both ends of the range.
    exponents = random.uniform(-largest, largest, COUNT) / np.log(bases)
    pairs = [np.reshape(np.meshgrid(edges(dtype), edges(dtype)), (2, -1)), [bases, exponents]]
    a, b = np.concatenate([*pairs, [samples(dtype, 3), samples(dtype, 4)]], axis=1, dtype=dtype)
    with np.errstate(all="ignore"):
        # A signalling NaN is quieted, since C leaves open what it means as an operand of pow.
        a, b = a * 1, b * 1
        remainders = a % b
    assert_within(2 if IS_CPU else 16, ad.power(ad.asarray(a), b), np.power, a, b)
    assert_same(ad.remainder(ad.asarray(a), b), remainders)


@pytest.mark.skipif(not IS_CPU, reason="OpenCL allows a GPU's pow an error")
@in_both_types
def test_a_power_that_can_be_represented_is_exact(dtype):
    limit = 2 ** (np.finfo(dtype).nmant + 1)
    cases = [(a, b, a**b) for a in range(-3000, 3000) for b in range(54) if abs(a**b) < limit]
    a, b, powers = np.array(cases, dtype).T.copy()
    assert_same(ad.power(ad.asarray(a), b), powers)


@pytest.mark.parametrize("dtype", quick_and_full(["int32"], ["int64"]))
def test_integers_of_every_size_divide_exactly(dtype):
    random, limits = np.random.default_rng(6), np.iinfo(dtype)
    shifts = np.sort(random.integers(0, limits.bits, (2, 4 * COUNT), dtype))
    shifts[0, ::2] = 0 if dtype == "int32" else shifts[0, ::2]
    a, b = random.integers(limits.min, limits.max, shifts.shape, dtype) >> shifts
    a[1::3] -= a[1::3] % np.where(
        b[1::3] > 0, b[1::3], 1
    )  # Multiples, which a low estimate misses.
    ends = [limits.min, limits.min + 1, -2, -1, 0, 1, 2, limits.max]
    a[:64], b[:64] = np.reshape(np.meshgrid(ends, ends), (2, -1))
    assert_all_match(divmod, a, b)


@pytest.mark.parametrize("dtype", quick_and_full(["float32"], ["float16", "float64"]))
def test_small_whole_powers_keep_the_range_and_the_signs(dtype):
    host, exponents = samples(dtype, 5), [3, 4, -1, -2]
    x = ad.asarray(host)
    results = [x**exponent for exponent in exponents]
    ad.eval(*results)
    for exponent, got in zip(exponents, results, strict=True):
        assert_within(6, got, lambda x, exponent=exponent: x**exponent, host)
