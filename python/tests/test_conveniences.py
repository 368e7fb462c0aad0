"""NumPy's lesser functions. Each formula is run with both libraries."""

import math

import numpy as np
import pytest
from support import assert_close, assert_same, counting, in_full_run, pair, small_integers

import atidlas as ad

HOST = small_integers((3, 4), "float64")
LINE = np.array([0, 0, 5, 1, 7, 1, 9, 0], "int32")

FORMULAS = {
    "delete": lambda xp, a, k: [
        *(xp.delete(a, where, 1) for where in (-1, [0, 2, 0], slice(1, None, 2), k[3:4], [])),
        xp.delete(a, (a > 0).ravel()),
    ],
    "insert": lambda xp, a, k: [
        *(xp.insert(a, where, [7, 8, 9], 1) for where in (1, [1], [4, 0, -4], slice(0, 3))),
        xp.insert(k, [2, 2, 8], 3),
        xp.insert(a, 5, [1, 2]),
        xp.insert(k, [], []),
    ],
    "resize": lambda xp, a, k: [xp.resize(a, (2, 9)), xp.resize(k, 3), xp.resize(k[:0], 2)],
    "trim": lambda xp, a, k: [
        *(xp.trim_zeros(k, s) for s in ("f", "b", "fb")),
        xp.trim_zeros(k * 0),
    ],
    "block": lambda xp, a, k: [xp.block([[a, a[:, :1]], [k[:4], 1]]), xp.block([k, 2])],
    "select": lambda xp, a, k: [
        xp.select([a > 1, a > -1], [a, 2], 0.5),
        xp.select([k > 5, k > 0], [1, 2]),
        xp.select([k > 5], [k], -1),
        *(xp.choose(k - 1, [k, 2 * k, 7], mode=mode) for mode in ("wrap", "clip")),
        xp.piecewise(a, [a < 0, a < -1], [lambda x: -x, 9, xp.square]),
        xp.piecewise(k, k > 1, [2.5]),
    ],
    "grids": lambda xp, a, k: [
        xp.mgrid[0:3, -1:1:5j],
        xp.mgrid[2:9:3],
        *xp.ogrid[:2, :3, 1:2:0.5],
        xp.r_[1, k, 0:3],
        xp.c_[a, k[:3], 0:1:3j],
        a[xp.ix_([2, 0], k[:4] > 0)],
        xp.fromfunction(lambda i, j: i - 2 * j, (2, 3), dtype=int),
        a[:, 1:][xp.diag_indices_from(a[:, 1:])],
        a[xp.triu_indices_from(a, 1)],
        xp.diagflat(a[:2, :1], 1),
        xp.rollaxis(a[None], 2, 1),
    ],
    "spacing": lambda xp, a, k: [
        *xp.linspace(a[0], 7, 5, retstep=True),
        xp.linspace([0, 1], a[:, :1], 3, False, axis=-1),
        xp.geomspace(-2, -300, 4),
        xp.geomspace(1, 10, 3, endpoint=False),
        *(f(n) for f in (xp.hanning, xp.hamming, xp.blackman, xp.bartlett) for n in (0, 1, 6)),
    ],
    "sets": lambda xp, a, k: [
        *(f(k, a) for f in (xp.union1d, xp.setdiff1d, xp.setxor1d, xp.intersect1d)),
        *xp.intersect1d(a, k, return_indices=True),
        xp.setdiff1d(k[2:5], [1], assume_unique=True),
    ],
    "histograms": lambda xp, a, k: [
        *xp.histogram2d(a.ravel()[:8], k, (3, [0, 2, 9])),
        *xp.histogram2d(a[0], a[1], [-3, 0, 1, 3], density=True, weights=k[2:6]),
        xp.histogramdd(a.T, 2, [(-3, 3), None, (0, 2)])[0],
        xp.histogram(k, 3, (k.min(), k.max() / 2))[0],
    ],
    "signals": lambda xp, a, k: [
        xp.unwrap(3 * a, axis=0),
        xp.unwrap(k, period=4),
        xp.unwrap(a, 2.5, period=2),
        xp.ediff1d(k, [1, 2], 3),
        *xp.modf(a / 4),
        *xp.divmod(k, -3),
    ],
    "polynomials": lambda xp, a, k: [
        xp.polyder(k, 2),
        xp.polyint(a[0], 2, 3),
        *xp.polyfit(k[1:5], a.T, 1, w=k[2:6], cov=True),
        *xp.polyfit(k[1:5], a[1], 2, full=True)[:2],
        xp.linalg.multi_dot([k[2:5], a, a.T, a]),
    ],
    "lines": lambda xp, a, k: [
        *(xp.apply_along_axis(f, 0, a) for f in (np.median, xp.sort, np.diag, lambda x: x[0] + 1)),
        *(
            xp.apply_along_axis(xp.convolve, 1, a, v, m)
            for v in (k[2:4], k)
            for m in ("full", "same")
        ),
    ],
    "masked": lambda xp, a, k: [
        *(
            f(a, 1, where=k[1:5] > 0)
            for f in (xp.sum, xp.prod, xp.mean, xp.nanmean, xp.all, xp.any)
        ),
        *(f(a, 1, where=k[1:5] > 0, ddof=1) for f in (xp.var, xp.std, xp.nanvar)),
        *(f(a, 0, initial=1, where=a < 2) for f in (xp.max, xp.min, xp.nanmax, xp.add.reduce)),
        xp.max(a[:0], 0, initial=-7),
        k.sum(initial=2.5),
        k.mean(where=k > 0, keepdims=True),
        xp.logical_xor.reduce(a, 1),
        xp.bitwise_and.reduce(k, where=k > 0),
        xp.bitwise_and.reduce(k[:0] > 0),
    ],
}


@in_full_run
@pytest.mark.parametrize("name", FORMULAS)
def test_formulas_give_numpys_results(name):
    found = FORMULAS[name](ad, ad.asarray(HOST), ad.asarray(LINE))
    expected = FORMULAS[name](np, HOST, LINE)
    for number, (ours, theirs) in enumerate(zip(found, expected, strict=True)):
        assert_close(ours, theirs, f"formula {number}", ulps=64)


@in_full_run
def test_writes_by_flat_places_and_masks_are_numpys():
    host, a = pair((3, 4))
    for xp, x in ((np, host.T), (ad, a.T)):
        x.flat[::5] = [7, 8]
        x.flat[[1, -1]] = x.flat[3]
        xp.putmask(x, x < -1, [10, 11, 12])
        xp.place(x, x == 0, [20, 21])
    assert_same(a, host)
    assert [float(each) for each in a.T.flat] == list(host.T.flat)


def test_a_masked_sum_is_one_kernel():
    host, a = pair((5, 7))
    with counting() as counts:
        assert_same(a.sum(1, where=a > 0, initial=2), host.sum(1, where=host > 0, initial=2))
    assert counts.launches == 1
    with pytest.raises(ValueError, match="needs initial="):
        a.max(where=a > 0)
    with pytest.raises(TypeError, match="takes a mask"):
        a.sum(where=a)


def test_vectorize_traces_and_knows_the_functions_of_math():
    host, a = pair((5, 7))
    assert_close(ad.vectorize(math.exp)(a), np.exp(host))
    assert ad.vectorize(lambda x: x + 1, otypes=[int])(a).dtype == int
    with pytest.raises(TypeError, match="read the values"):
        ad.vectorize(lambda x: x if x > 0 else 0)(a)


def test_questions_need_no_kernel():
    a = ad.zeros((2, 3), complex)
    with counting() as counts:
        assert (ad.shape(a), ad.ndim([1, 2]), ad.size(a, 1), np.size(a)) == ((2, 3), 1, 3, 6)
        assert [ad.isscalar(each) for each in (a.sum(), a, 1.5)] == [True, False, True]
        assert (ad.iscomplexobj(a), ad.isrealobj(a.real)) == (True, True)
    assert counts.launches == 0


def test_only_a_scalar_has_a_hash():
    a = ad.asarray(np.array([3, 3, 4], "f"))
    assert {a[0]: "three"}[3] == "three"
    with pytest.raises(TypeError, match="no hash"):
        hash(a)


def test_files_are_numpys(tmp_path):
    host, a = pair((2, 3))
    ad.save(tmp_path / "a.npy", a)
    ad.savez(tmp_path / "both.npz", a, named=host.T)
    ad.savetxt(tmp_path / "a.csv", a, delimiter=",")
    assert_same(ad.load(tmp_path / "a.npy"), host)
    assert_same(ad.loadtxt(tmp_path / "a.csv", "f", delimiter=","), host)
    with ad.load(tmp_path / "both.npz") as archive:
        assert sorted(archive.files) == ["arr_0", "named"]
        assert_same(archive["named"], host.T)
    (tmp_path / "short.npy").write_bytes((tmp_path / "a.npy").read_bytes()[:-1])
    with pytest.raises(ValueError, match="not fully written"):
        ad.load(tmp_path / "short.npy")


@pytest.mark.parametrize(
    ("module", "name"), [(ad, "roots"), (ad.linalg, "eig"), (ad.random, "zipf")]
)
def test_what_is_missing_is_named(module, name):
    with pytest.raises(AttributeError, match=rf"has no {name}, .* use numpy\S*\.{name}"):
        getattr(module, name)
    with pytest.raises(AttributeError, match="has no attribute 'nonsense'"):
        _ = module.nonsense


def test_the_older_random_functions_share_a_seeded_generator():
    ad.random.seed(5)
    first, second = ad.random.rand(2, 3), ad.random.random(4)
    generator = ad.random.default_rng(5)
    assert_same(first, np.asarray(generator.random((2, 3))))
    assert_same(second, np.asarray(generator.random(4)))


@in_full_run
def test_correlated_samples_have_their_covariance():
    cov, generator = [[2, -1.2], [-1.2, 1]], ad.random.default_rng(0)
    drawn = np.asarray(generator.multivariate_normal([5, 0], cov, 40000))
    # Five standard errors of the largest entry.
    np.testing.assert_allclose(np.cov(drawn.T), cov, 0, 5 * 2 * math.sqrt(2 / 40000))
    np.testing.assert_allclose(drawn.mean(0), [5, 0], 0, 5 * math.sqrt(2 / 40000))
    with pytest.raises(ValueError, match="negative eigenvalue"):
        generator.multivariate_normal([0, 0], [[1, 2], [2, 1]])
