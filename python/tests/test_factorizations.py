"""LU, Cholesky and QR, and what is solved with them."""

import numpy as np
import pytest
from matrices import DTYPES, KINDS, LIMIT, adjoint, matrices, normal, ratio, wide
from support import IS_FULL, assert_close, in_full_run, quick_and_full

import atidlas as ad

LARGER = [((), 300), ((700,), 3), ((2, 35), 8), ((40,), 15), ((9,), 31), ((3,), 60), ((3,), 127)]
SHAPES = [((3,), 19), *(pytest.param(*each, marks=in_full_run) for each in LARGER)]


def lu_ratio(a):
    factors, pivots = map(np.asarray, ad.linalg.lu_factor(a))
    swapped = wide(a)
    for index in np.ndindex(a.shape[:-2]):
        for row, partner in enumerate(pivots[index]):
            swapped[index][[row, partner]] = swapped[index][[partner, row]]
    lower = np.tril(wide(factors), -1) + np.eye(a.shape[-1])
    assert abs(lower).max() <= (1.42 if a.dtype.kind == "c" else 1)
    return ratio(lower @ np.triu(factors) - swapped, a)


@pytest.mark.parametrize(("batches", "n"), SHAPES)
@pytest.mark.parametrize("dtype", DTYPES)
def test_lu_and_its_solutions_have_small_residuals(dtype, batches, n):
    for kind in KINDS:
        a = matrices(kind, batches, n, dtype)
        assert lu_ratio(a) < LIMIT, kind
        for columns in (1, 5) if IS_FULL else (5,):
            b = (wide(a) @ normal((*batches, n, columns), dtype)).astype(dtype)
            x = ad.linalg.solve(a, b)
            assert ratio(wide(a) @ wide(x) - b, a, x) < LIMIT, kind
        if kind in KINDS[:4]:
            x = ad.linalg.inv(a)
            assert ratio(wide(a) @ wide(x) - np.eye(n), a, x) < LIMIT, kind


@pytest.mark.parametrize(("batches", "n"), SHAPES)
@pytest.mark.parametrize("dtype", DTYPES)
def test_lu_of_a_singular_matrix_has_a_small_residual(dtype, batches, n):
    a = matrices("random", batches, n, dtype)
    a[..., n // 2] = a[..., -1] = 0
    with pytest.warns(RuntimeWarning, match=f"pivot {n // 2}"):
        assert lu_ratio(a) < LIMIT


@pytest.mark.parametrize(("batches", "n"), SHAPES)
@pytest.mark.parametrize("dtype", DTYPES)
def test_cholesky_has_a_small_residual(dtype, batches, n):
    for kind in KINDS:
        a = matrices(kind, batches, n, dtype, is_definite=True)
        factor = wide(ad.linalg.cholesky(a))
        assert ratio(factor @ adjoint(factor) - a, a) < LIMIT, kind


def qr_ratio(a, mode="reduced"):
    q, r = map(np.asarray, ad.linalg.qr(a, mode))
    assert [q.shape, r.shape] == [each.shape for each in np.linalg.qr(np.zeros_like(a), mode)]
    assert not np.tril(r, -1).any()
    unit = min(q.shape[-2:]) * np.finfo(a.dtype).eps
    loss = np.linalg.norm(adjoint(wide(q)) @ q - np.eye(q.shape[-1]), 1, (-2, -1)).max() / unit
    m, n = a.shape[-2:]
    return np.max([loss, ratio(wide(q) @ r - a, a) * m / n])


@pytest.mark.parametrize(("batches", "n"), SHAPES)
@pytest.mark.parametrize("dtype", DTYPES)
def test_qr_is_orthonormal_and_has_a_small_residual(dtype, batches, n):
    for kind in KINDS:
        a = matrices(kind, batches, n, dtype)
        assert qr_ratio(a) < LIMIT, kind
        if IS_FULL:
            assert qr_ratio(a[..., : n // 2 + 1, :]) < LIMIT, kind
            assert qr_ratio(a[..., : n // 2 + 1], "complete") < LIMIT, kind
    a[..., 0], a[..., -1] = 0, a[..., 1]
    assert qr_ratio(a) < LIMIT
    assert qr_ratio(np.ones_like(a)) < LIMIT


@pytest.mark.parametrize(
    "shape", quick_and_full([(2, 4200, 3)], [(4096, 40), (600001, 2), (2, 3, 5000, 5), (9000, 70)])
)
@pytest.mark.parametrize("dtype", DTYPES)
def test_qr_of_tall_matrices(dtype, shape):
    a = normal(shape, dtype).astype(dtype)
    assert qr_ratio(a) < LIMIT
    assert_close(ad.linalg.qr(a, "r"), np.asarray(ad.linalg.qr(a).R))
    a[..., : shape[-2] // 2, :], a[..., -1] = 0, a[..., 0]
    assert qr_ratio(a) < LIMIT


@in_full_run
def test_qr_has_numpys_signs_types_and_edges():
    for a in (
        np.arange(12).reshape(4, 3) ** 2,
        normal((2, 3, 5), "D"),
        np.array([[3e200], [4e200]]),
    ):
        for ours, theirs in zip(np.linalg.qr(ad.asarray(a)), np.linalg.qr(a), strict=True):
            assert_close(ours, theirs, ulps=1000)
    assert ad.linalg.qr([[3e-200], [4e-200]], "r").item() == pytest.approx(-5e-200, abs=0)
    for shape in [(0, 3), (3, 0), (0, 2, 2)]:
        for mode in ("reduced", "complete"):
            a = np.ones(shape)
            for ours, theirs in zip(ad.linalg.qr(a, mode), np.linalg.qr(a, mode), strict=True):
                assert_close(ours, theirs)
    assert np.isnan(np.asarray(ad.linalg.qr([[1, 2], [np.nan, 3]]).R)[0]).all()


def test_qr_refuses_a_vector_and_an_unknown_mode():
    with pytest.raises(ValueError, match=r"matrices.*\(3,\)"):
        ad.linalg.qr(np.ones(3))
    with pytest.raises(ValueError, match="'raw'"):
        ad.linalg.qr(np.ones((2, 2)), "raw")


@pytest.mark.parametrize("batches", quick_and_full([(5,)], [(3, 4), (70001,)]))
def test_a_failure_names_its_matrix_and_changes_nothing(batches):
    host = np.tile(np.eye(3, dtype="f"), (*batches, 1, 1))
    index = tuple(each - 2 for each in batches)
    host[(0,) * len(batches)][2, 2] = np.nan
    host[index][1, 1] = 0
    a = ad.asarray(host)
    name = str(index[0]) if len(index) == 1 else rf"\({index[0]}, {index[1]}\)"
    for function in (ad.linalg.inv, ad.linalg.cholesky):
        with pytest.raises(ad.NumericalError, match=f"pivot 1 of matrix {name},"):
            function(a)
    np.testing.assert_array_equal(np.asarray(a), host)


def test_launches_do_not_depend_on_the_count():
    def launches(count):
        a = ad.asarray(matrices("random", (count,), 19, "float32", is_definite=True))
        before = ad.statistics().launches
        ad.eval(ad.linalg.inv(a), ad.linalg.cholesky(a))
        return ad.statistics().launches - before

    assert launches(2) == launches(300)


@in_full_run
@pytest.mark.parametrize(
    ("left", "right"), [((4,), ()), ((), (4,)), ((2, 1), (3,)), ((3,), (2, 1))]
)
def test_systems_broadcast(left, right):
    a, b = matrices("random", left, 5, "float64"), normal((*right, 5, 2), "float64")
    assert_close(ad.linalg.solve(a, b), np.linalg.solve(a, b), ulps=1000)
    assert_close(ad.linalg.lu_solve(ad.linalg.lu_factor(a), b), np.linalg.solve(a, b), ulps=1000)


@in_full_run
@pytest.mark.parametrize("batches", [(), (3,)])
@pytest.mark.parametrize("dtype", ["float32", "complex128"])
def test_determinants_and_conditions_are_numpys(dtype, batches):
    a = matrices("clustered", batches, 9, dtype)
    real = a.real.dtype
    assert_close(np.linalg.det(ad.asarray(a)), np.linalg.det(wide(a)).astype(dtype), ulps=100)
    for kind in ("random", "tiny", "huge"):
        a = matrices(kind, batches, 9, dtype)
        assert_close(ad.linalg.rcond(a), (1 / np.linalg.cond(wide(a), 1).real).astype(real))


@in_full_run
def test_determinants_and_conditions_at_the_edges():
    assert float(ad.linalg.det(np.diag(np.float32([1e30, 1e30, -1e-30, 2e-30])))) == pytest.approx(
        -2, 1e-4
    )
    singular = np.float32([[[2, 6], [1, 3]], [[0, 0], [0, 0]]])
    assert ad.linalg.det(singular).tolist() == ad.linalg.rcond(singular).tolist() == [0, 0]
    empty = np.ones((2, 0, 0), "f")
    assert ad.linalg.det(empty).tolist() == ad.linalg.rcond(empty).tolist() == [1, 1]


@pytest.mark.parametrize("shape", [(0, 3, 3), (2, 0, 0)])
def test_empty_batches_give_empty_results(shape):
    for function in (ad.linalg.inv, ad.linalg.cholesky):
        assert np.asarray(function(np.ones(shape, "f"))).shape == shape
