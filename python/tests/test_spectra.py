"""eigh and svd, and what is made of them."""

import numpy as np
import pytest
from matrices import DTYPES, KINDS, LIMIT, adjoint, matrices, normal, ratio, wide
from support import IS_FULL, assert_close, in_full_run, quick_and_full

import atidlas as ad

LARGER = [((), 1), ((), 2), ((), 33), ((), 257), ((), 801), ((700,), 3), ((2, 35), 8), ((9,), 31)]
SHAPES = [((3,), 70), *(pytest.param(*each, marks=in_full_run) for each in LARGER)]


def banded(n, diagonal, beside):
    return np.diag(diagonal * np.ones(n)) + np.diag(beside * np.ones(n - 1), 1)


def awkward(batches, n, dtype):
    """Each kind by its name. The last few are condensed already, and test deflation."""
    eps, steps = float(np.finfo(dtype).eps), np.arange(n)
    yield from ((kind, matrices(kind, batches, n, dtype)) for kind in KINDS)
    yield "definite and graded", matrices("graded", batches, n, dtype, is_definite=True)
    yield "definite and clustered", matrices("clustered", batches, n, dtype, is_definite=True)
    few = normal((*batches, n, 1 + n // 9), dtype)
    yield "low rank", (few @ adjoint(few)).astype(dtype)
    falling = np.geomspace(1, eps**3, n)
    for kind, a in {
        "ones": np.ones((n, n)),
        "identity": np.eye(n),
        "shift": np.eye(n, k=1) + np.eye(n, k=1 - n),
        "laplacian": banded(n, 2, -1),
        "nearly diagonal": banded(n, 1, 3 * eps),
        "glued wilkinson": banded(n, abs(steps % 21 - 10), np.where(steps[1:] % 21, 1, eps**0.5)),
        "falling": banded(n, falling, falling[1:]),
        "rising": banded(n, falling[::-1], falling[:0:-1]),
        "gaps": banded(n, steps % 3 > 0, steps[1:] % 5 > 0),
    }.items():
        yield kind, np.broadcast_to(a, (*batches, n, n)).astype(dtype)


def hermitian(a):
    upper = np.triu(a, 1)
    return upper + adjoint(upper) + (a.real * np.eye(a.shape[-1])).astype(a.dtype)


def loss_of_orthogonality(q):
    loss = np.linalg.norm(adjoint(wide(q)) @ wide(q) - np.eye(q.shape[-1]), 1, (-2, -1))
    return loss.max() / (q.shape[-2] * np.finfo(q.dtype).eps)


def assert_same_values(alone, with_vectors, kind):
    """The two plans may choose other kernels for their products, which round differently."""
    unit = abs(with_vectors).max(-1, keepdims=True) * np.finfo(with_vectors.dtype).eps
    assert (abs(np.asarray(alone) - with_vectors) <= LIMIT * unit).all(), kind


def svd_ratio(a, full_matrices=False):
    u, s, vh = map(np.asarray, ad.linalg.svd(a, full_matrices))
    expected = np.linalg.svd(np.zeros_like(a), full_matrices)
    assert [(x.shape, x.dtype) for x in (u, s, vh)] == [(x.shape, x.dtype) for x in expected]
    assert (np.diff(s) <= 0).all()
    assert (s >= 0).all()
    k = s.shape[-1]
    residual = ratio((wide(u[..., :k]) * s[..., None, :]) @ vh[..., :k, :] - a, a) if a.any() else 0
    return np.max([residual, loss_of_orthogonality(u), loss_of_orthogonality(adjoint(vh))])


@pytest.mark.parametrize(("batches", "n"), SHAPES)
@pytest.mark.parametrize("dtype", DTYPES)
def test_eigh_is_orthonormal_and_has_a_small_residual(dtype, batches, n):
    for kind, given in awkward(batches, n, dtype):
        a = hermitian(given)
        w, v = map(np.asarray, ad.linalg.eigh(a))
        assert (w.dtype, v.dtype) == (a.real.dtype, a.dtype)
        assert (np.diff(w) >= 0).all(), kind
        assert loss_of_orthogonality(v) < LIMIT, kind
        assert not a.any() or ratio(wide(a) @ v - wide(v) * w[..., None, :], a) < LIMIT, kind
        assert_same_values(ad.linalg.eigvalsh(a), w, kind)


@pytest.mark.parametrize(("batches", "n"), SHAPES)
@pytest.mark.parametrize("dtype", DTYPES)
def test_svd_is_orthonormal_and_has_a_small_residual(dtype, batches, n):
    for kind, a in awkward(batches, n, dtype):
        assert svd_ratio(a) < LIMIT, kind
        if IS_FULL:
            assert svd_ratio(a[..., : n // 2 + 1, :]) < LIMIT, kind
            assert svd_ratio(a[..., : n // 2 + 1], full_matrices=True) < LIMIT, kind
        assert_same_values(ad.linalg.svdvals(a), np.asarray(ad.linalg.svd(a).S), kind)


@pytest.mark.parametrize("batches", quick_and_full([(3,)], [()]))
def test_a_zero_matrix_has_zero_values(batches):
    a = np.zeros((*batches, 70, 70), "f")
    assert svd_ratio(a) < LIMIT
    assert not np.asarray(ad.linalg.svdvals(a)).any()
    assert not np.asarray(ad.linalg.eigvalsh(a)).any()


@pytest.mark.parametrize("bad", [np.nan, np.inf])
@pytest.mark.parametrize("count", quick_and_full([3], [300]))
def test_an_element_that_is_not_finite_is_an_error_that_names_its_matrix(count, bad):
    for place in [(0, 0), (69, 0), (36, 35), (69, 69)]:
        host = matrices("random", (count,), 70, "float32")
        host[(count - 2, *place)] = bad
        a = ad.asarray(host)
        for function in (ad.linalg.eigh, ad.linalg.svd):
            with pytest.raises(np.linalg.LinAlgError, match=f"matrix {count - 2},.* NaN or Inf"):
                function(a)
        np.testing.assert_array_equal(np.asarray(a), host)


def test_a_value_is_not_zero_for_lying_where_the_matrix_is_torn():
    for first in range(0, 69, 3):
        a = np.stack([np.diag(np.where(np.arange(70) == first + i, 1e-9, 1)) for i in range(3)])
        np.testing.assert_allclose(np.asarray(ad.linalg.svdvals(a.astype("f")))[:, -1], 1e-9, 1e-5)


@in_full_run
def test_scratch_is_as_the_manual_says():
    host = matrices("random", (3,), 256, "float32")
    for function, most in [(ad.linalg.eigh, 5.5), (ad.linalg.svd, 8.5)]:
        fresh = ad.Context(ad.default_context().device)
        a = ad.asarray(host).to_device(fresh)
        results = function(a)
        ad.eval(*results)
        assert fresh.statistics().pooled_bytes < most * a.nbytes


def test_launches_do_not_depend_on_the_count():
    def launches(count):
        a = ad.asarray(matrices("random", (count,), 70, "float32"))
        before = ad.statistics().launches
        ad.eval(*ad.linalg.eigh(a), *ad.linalg.svd(a))
        return ad.statistics().launches - before

    assert launches(17) == launches(50)


def test_bad_arguments_are_refused():
    square = np.ones((2, 2), "f")
    with pytest.raises(ValueError, match=r"square.*\(2, 3\)"):
        ad.linalg.eigh(np.ones((2, 3), "f"))
    with pytest.raises(ValueError, match="UPLO is 'X'"):
        ad.linalg.eigh(square, "X")
    with pytest.raises(ValueError, match=r"one size.*\(3, 3\)"):
        ad.linalg.eigh(square, np.eye(3, dtype="f"))
    with pytest.raises(ValueError, match=r"matrices.*\(3,\)"):
        ad.linalg.svd(np.ones(3, "f"))
    with pytest.raises(ValueError, match=r"\(2, 2\) for \(3,\)"):
        ad.linalg.lstsq(square, np.ones(3, "f"))
    with pytest.raises(ValueError, match="not both"):
        ad.linalg.pinv(square, 0.1, rtol=0.1)


@in_full_run
def test_eigh_reads_one_triangle():
    lower = np.array([[3 + 7j, 99], [4j, -3]])
    for values in (np.linalg.eigvalsh(ad.asarray(lower)), ad.linalg.eigvalsh(lower.T, "U")):
        assert_close(values, np.array([-5.0, 5.0]))
    w, v = map(np.asarray, ad.linalg.eigh(lower.T, UPLO="U"))
    np.testing.assert_allclose(hermitian(lower.T) @ v, v * w)


@in_full_run
@pytest.mark.parametrize(("left", "right"), [((), ()), ((4,), ()), ((), (4,)), ((2, 1), (3,))])
@pytest.mark.parametrize("dtype", DTYPES)
def test_the_generalized_problem_has_a_small_residual(dtype, left, right):
    a = hermitian(matrices("random", left, 40, dtype))
    b = hermitian(matrices("random", right, 40, dtype, is_definite=True))
    w, v = map(np.asarray, ad.linalg.eigh(np.tril(a), np.tril(b)))
    assert ratio(wide(a) @ v - wide(b) @ v * w[..., None, :], a, v) < LIMIT
    assert ratio(adjoint(wide(v)) @ b @ v - np.eye(40), b) < LIMIT
    assert_close(ad.linalg.eigvalsh(a, b), w)
    with pytest.raises(np.linalg.LinAlgError, match="not positive definite"):
        ad.linalg.eigh(a, -b)


@in_full_run
@pytest.mark.parametrize("shape", [(5000, 7), (2, 3, 9000), (70001, 2, 2), (1, 5), (5, 1)])
@pytest.mark.parametrize("dtype", DTYPES)
def test_svd_of_slender_matrices_and_long_batches(dtype, shape):
    assert svd_ratio(normal(shape, dtype).astype(dtype)) < LIMIT


@in_full_run
def test_least_squares_are_numpys():
    tall = normal((9, 4), "D")
    for a, b in [
        ([[1, 2], [1, 2], [1, 2]], [4, 5, 6]),
        ([[3, 4]], [25]),
        (np.zeros((3, 2)), np.ones(3)),
        (tall, normal((9, 2), "d")),
        (tall.real, normal((9,), "D")),
        (np.ones((3, 0)), np.ones(3)),
        (np.ones((0, 2)), np.ones((0, 4))),
    ]:
        for ours, theirs in zip(ad.linalg.lstsq(a, b), np.linalg.lstsq(a, b), strict=True):
            assert ours.shape == theirs.shape
            np.testing.assert_allclose(np.asarray(ours), theirs, atol=1e-13)
        np.testing.assert_allclose(np.asarray(ad.linalg.pinv(a)), np.linalg.pinv(a), atol=1e-13)
    stack, b = normal((5, 9, 4), "d"), normal((9,), "d")
    np.testing.assert_allclose(np.asarray(ad.linalg.lstsq(stack, b)[0]), np.linalg.pinv(stack) @ b)


@in_full_run
def test_a_million_rows_keep_their_small_values_and_lose_repeated_columns():
    x = normal((1_000_000,), "d").astype("f") / 100
    a = np.stack([np.ones_like(x), x, np.ones_like(x)], 1)
    solution, _, rank, _ = ad.linalg.lstsq(a, 2 + 300 * x)
    assert rank.item() == 2
    np.testing.assert_allclose(np.asarray(solution), [1, 300, 1], rtol=1e-4)


@in_full_run
def test_least_squares_overflow_only_with_their_results():
    x = ad.linalg.lstsq(np.ones((100, 1), "f"), np.full(100, 1e38, "f"))[0]
    np.testing.assert_allclose(np.asarray(x), [1e38], 1e-5)
    with pytest.raises(np.linalg.LinAlgError, match=r"lstsq: .* a value overflows"):
        ad.linalg.lstsq(np.array([[3e38, 0], [3e38, 1e38]], "f"), np.ones(2, "f"))


@in_full_run
def test_a_polynomial_of_degree_ten_is_fitted():
    a = np.vander(np.linspace(1, 3, 100), 11, increasing=True)
    np.testing.assert_allclose(np.asarray(ad.linalg.lstsq(a, a.sum(1))[0]), 1, atol=1e-4)


@in_full_run
def test_ranks_conditions_and_norms_are_numpys():
    a = normal((3, 6, 6), "d")
    for order in (None, 1, -1, 2, -2, np.inf, "fro", "nuc"):
        assert_close(np.linalg.cond(ad.asarray(a), order), np.linalg.cond(a, order), ulps=1000)
    for order in (2, -2, "nuc"):
        for keeps in (False, True):
            expected = np.linalg.norm(a, order, (2, 0), keeps)
            assert_close(ad.linalg.norm(a, order, (2, 0), keeps), expected, ulps=100)
    a[1, 3], a[2] = a[1, 0], 0
    for options in ({}, {"tol": 1.5}, {"rtol": np.array([0.5, 0.1, 0])}):
        assert ad.linalg.matrix_rank(a, **options).tolist() == [
            *np.linalg.matrix_rank(a, **options)
        ]
    assert ad.linalg.cond(a[2]).item() == ad.linalg.cond(a[2], 1).item() == np.inf
    assert ad.linalg.matrix_rank([0, 2]).item() == 1
    assert_close(ad.linalg.svdvals(np.ones((8, 2))), np.array([4.0, 0.0]))


@in_full_run
@pytest.mark.parametrize("shape", [(0, 0), (0, 3), (2, 3, 0), (0, 3, 3)])
def test_empty_matrices_are_as_in_numpy(shape):
    a = np.ones(shape, "f")
    for is_full in (False, True):
        for ours, theirs in zip(ad.linalg.svd(a, is_full), np.linalg.svd(a, is_full), strict=True):
            assert_close(ours, theirs)
    if shape[-1] == shape[-2]:
        for ours, theirs in zip(ad.linalg.eigh(a), np.linalg.eigh(a), strict=True):
            assert_close(ours, theirs)
