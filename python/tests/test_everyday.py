"""NumPy's conveniences, which are a few lines of other functions each."""

import warnings

import numpy as np
import pytest
from support import assert_all_match, assert_close, assert_same, in_full_run, pair, quick_and_full

import atidlas as ad


@pytest.mark.parametrize("shape", [(), (4,), (2, 4), (2, 4, 6), (2, 4, 6, 1)])
def test_views_have_numpys_shapes_and_strides(shape):
    host = np.zeros(shape, "f")

    def views(x):
        found = [np.atleast_1d(x), *np.atleast_2d(x, x), np.atleast_3d(x)]
        if x.ndim > 0:
            found += [np.flipud(x), *np.hsplit(x, 2)]
        if x.ndim > 1:
            found += [np.fliplr(x), *np.vsplit(x, [1]), *(np.rot90(x, k) for k in range(-1, 4))]
        if x.ndim > 2:
            found += [*np.dsplit(x, 3), np.rot90(x, axes=(-1, 0))]
        return [(v.shape, np.where(np.array(v.shape) > 1, v.strides, 0).tolist()) for v in found]

    assert views(ad.asarray(host)) == views(host)


@pytest.mark.parametrize("dtype", quick_and_full(["float32"], ["float64", "int32", "uint8"]))
def test_compound_functions_are_numpys(dtype):
    odd = [-0.0, np.inf, -np.inf, np.nan] if dtype.startswith("float") else []
    host = np.array([0, 1, 2, 90, *odd], dtype)

    def formulas(x):
        found = [np.signbit(x), np.fabs(x), np.heaviside(x, 0.5), np.heaviside(0, x)]
        found += [np.radians(x), np.degrees(x), np.isposinf(x), np.isneginf(x), np.angle(x)]
        return [*found, np.sinc(x)]

    assert_all_match(formulas, host, compare=assert_close)


@in_full_run
def test_grids_are_numpys():
    for make in [
        lambda xp: xp.indices((2, 3, 4), "int32"),
        lambda xp: xp.indices(()),
        lambda xp: xp.tri(3, 4, -1),
        lambda xp: xp.stack(xp.tril_indices(3, 1, 5)),
        lambda xp: xp.stack(xp.triu_indices(4, 1)),
        lambda xp: xp.logspace(-2, 3, 7, base=2),
        lambda xp: xp.vander(xp.asarray([0, -2, 3], "int32"), 4),
        lambda xp: xp.vander(xp.asarray([0, -2.5], "float32"), increasing=True),
        lambda xp: xp.dstack([xp.ones((1, 3)), xp.arange(3)]),
        lambda xp: xp.rot90(xp.arange(6).reshape(2, 3)),
        lambda xp: xp.angle(xp.asarray([1j, -1 - 1j]), deg=True),
    ]:
        assert_close(make(ad), make(np))


@pytest.mark.parametrize("values", quick_and_full([7], [[1, 2], [[5, 6], [7, 8]], []]))
def test_fill_diagonal_is_numpys(values):
    for shape in [(3, 5), (5, 3), (3, 3, 3), (0, 2)]:
        host, a = pair(shape)
        np.fill_diagonal(host, values)
        np.fill_diagonal(a, values)
        assert_same(a, host)
    with pytest.raises(ValueError, match=r"\(2, 2, 3\)"):
        ad.fill_diagonal(ad.zeros((2, 2, 3)), values)


@pytest.mark.parametrize("axis", quick_and_full([1], [0, None, (0, 2)]))
def test_quantiles_leave_out_what_is_missing(axis):
    random = np.random.default_rng(0)
    host = random.standard_normal((3, 9, 4), "f")
    host[random.random(host.shape) < 0.4] = host[1, :, 2] = np.nan
    a = ad.asarray(host)
    with warnings.catch_warnings(action="ignore"):
        assert_close(ad.nanmedian(a, axis), np.nanmedian(host, axis))
        expected = np.nanpercentile(host.astype(float), [0, 30, 100], axis, keepdims=True)
    assert_close(np.nanpercentile(a, [0, 30, 100], axis, keepdims=True), expected)


@in_full_run
def test_places_and_running_sums_leave_out_what_is_missing():
    host = np.array([[np.nan, -np.inf, -np.inf], [3, np.nan, 5]], "f")
    a = ad.asarray(host)
    assert ad.nanargmax(a, 1).tolist() == [1, 2]
    assert ad.nanargmin(a).item() == 1
    assert_same(ad.nancumsum(a, 0), np.nancumsum(host, 0))
    assert_same(ad.nancumprod(a), np.nancumprod(host))
    with pytest.raises(ValueError, match="all the elements are NaN"):
        ad.nanargmax(a[:1], 0)


def test_universal_functions_have_outer_and_reduce():
    host, a = pair((2, 3))
    assert_same(ad.subtract.outer(a, host[0]), np.subtract.outer(host, host[0]))
    assert_same(ad.maximum.reduce(a), np.maximum.reduce(host))
    with pytest.raises(TypeError, match=r"subtract\.reduce"):
        ad.subtract.reduce(a)


def assert_frequencies(drawn, expected):
    """Within five standard deviations."""
    drawn, expected = np.asarray(drawn), np.asarray(expected)
    found = np.bincount(drawn.ravel(), minlength=len(expected)) / drawn.size
    assert (abs(found - expected) <= 5 * np.sqrt(expected * (1 - expected) / drawn.size)).all()


def test_integers_are_uniform_and_refuse_bad_bounds():
    generator = ad.random.default_rng(0)
    assert_frequencies(np.asarray(generator.integers(-3, 3, 50000, endpoint=True)) + 3, [1 / 7] * 7)
    assert generator.integers(256, dtype="uint8").dtype == "uint8"
    for bounds in [(0,), (5, 5), (0, 2**63 + 1), (-(2**63), 1)]:
        with pytest.raises(ValueError, match="cannot draw int64"):
            generator.integers(*bounds)


@in_full_run
@pytest.mark.parametrize("span", [3 * 2**61, 2**63, 3 * 2**40])
def test_integers_of_a_wide_range_are_uniform(span):
    drawn = np.asarray(ad.random.default_rng(1).integers(span, size=50000))
    assert_frequencies(drawn // (span // 4), [1 / 4] * 4)
    assert_frequencies(drawn % 4, [1 / 4] * 4)


@in_full_run
def test_samples_have_their_probabilities():
    generator, p = ad.random.default_rng(2), [0, 0.5, 0, 0.2, 0.3, 0]
    assert_frequencies(generator.choice(6, (200, 100), p=p), p)
    assert_frequencies(generator.choice(ad.arange(4), 20000), [1 / 4] * 4)
    samples = np.array([generator.choice(6, 3, replace=False, p=p).tolist() for _ in range(500)])
    assert (np.sort(samples) == [1, 3, 4]).all()
    assert_frequencies(samples[:, 0], p)
    assert generator.choice(np.ones((2, 5)), 3, axis=1).shape == (2, 3)
    assert generator.choice(5).shape == ()
    assert abs(generator.exponential(3, 40000).mean().item() - 3) < 5 * 3 / 200
    for options in ({"size": 4, "p": p}, {"size": 7}):
        with pytest.raises(ValueError, match="cannot choose"):
            generator.choice(6, replace=False, **options)
    for bad in ([0.5, 0.4], [1.5, -0.5], [1], [np.nan, 1]):
        with pytest.raises(ValueError, match="p must be 2 probabilities"):
            generator.choice(2, p=bad)


@in_full_run
def test_shuffles_keep_the_rows_and_favour_no_place():
    generator, rows = ad.random.default_rng(3), ad.arange(12).reshape(4, 3).copy()
    firsts = []
    for _ in range(500):
        rows = ad.sort(rows, 0)
        generator.shuffle(rows)
        assert sorted(rows.tolist()) == np.arange(12).reshape(4, 3).tolist()
        firsts.append(rows.item(0) // 3)
    assert_frequencies(firsts, [1 / 4] * 4)
