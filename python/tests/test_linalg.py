import numpy as np
import pytest
from support import (
    assert_all_match,
    assert_close,
    assert_same,
    in_full_run,
    pair,
    quick_and_full,
    small_integers,
)

import atidlas as ad

SIDE = 7
DTYPES = quick_and_full(["float32"], ["float64", "complex64"])


@pytest.mark.parametrize("dtype", quick_and_full(["float32"], ["int32", "float16", "complex128"]))
@pytest.mark.parametrize(
    ("left", "right"),
    [
        ((5, 7), (7, 3)),
        ((5, 7), (7,)),
        ((7,), (7, 3)),
        ((7,), (7,)),
        ((5, 1), (1, 3)),
        ((1, 7), (7, 1)),
        ((2, 5, 7), (2, 7, 3)),
        ((2, 5, 7), (7, 3)),
        ((1, 5, 7), (2, 7, 3)),
        ((2, 5, 7), (7,)),
        ((7,), (2, 7, 3)),
        ((0,), (0,)),
        ((2, 0), (0, 2)),
        ((0, 7), (7, 3)),
    ],
)
def test_products_of_every_rank(left, right, dtype):
    (a, x), (b, y) = pair(left, dtype), pair(right, dtype, 1)
    assert_same(x @ y, a @ b)


def test_integer_products_are_exact_and_wrap():
    a = small_integers((5, 7), "int32") * 2**14 + 1
    assert_all_match(lambda x: [x @ x.T], a)


@in_full_run
def test_the_other_contractions():
    assert_all_match(
        lambda p, a, v: [
            np.dot(a, v),
            np.dot(a.T, p),
            np.inner(a, a),
            np.outer(v, v),
            np.tensordot(p, a),
            np.vdot(a, a),
            np.vecdot(a, v),
            np.trace(a, 1),
        ],
        small_integers((2, 5, 7)),
        small_integers((5, 7), seed=1),
        small_integers(7, seed=2),
    )


def test_a_product_may_overwrite_its_operand():
    host, a = pair((SIDE, SIDE))
    a @= a
    assert_same(a, host @ host)


def test_zero_times_the_target_does_not_hide_its_nan():
    (_, a), c = pair((SIDE, SIDE)), ad.asarray(np.full((SIDE, SIDE), np.nan, "float32"))
    c[...] = a @ a + 0 * c
    assert np.isnan(np.asarray(c)).all()


def test_triangles_and_diagonals():
    assert_all_match(
        lambda a, v: [np.tril(a), np.triu(a, 1), np.diag(v), np.diag(v, -1), np.diag(a, 2)],
        small_integers((SIDE, SIDE)),
        small_integers(SIDE),
    )


def dominant(dtype, *batches):
    return small_integers((*batches, SIDE, SIDE), dtype) + 30 * np.eye(SIDE, dtype=dtype)


@pytest.mark.parametrize("dtype", DTYPES)
@pytest.mark.parametrize("trans", ["N", "T", "C"])
@pytest.mark.parametrize("lower", [True, False])
def test_a_triangular_solve_reads_only_its_triangle(dtype, trans, lower):
    triangle = (np.tril if lower else np.triu)(dominant(dtype))
    stored = np.where((np.tril if lower else np.triu)(np.ones((SIDE, SIDE))), triangle, np.nan)
    x = small_integers((SIDE, 3), dtype)
    b = {"N": triangle, "T": triangle.T, "C": triangle.T.conj()}[trans] @ x
    assert_close(ad.linalg.solve_triangular(stored, b, trans, lower), x)


@pytest.mark.parametrize("dtype", DTYPES)
def test_solve_pivots(dtype):
    a = np.roll(dominant(dtype), 3, 0)
    x = small_integers((SIDE, 3), dtype)
    assert_close(np.linalg.solve(ad.asarray(a), a @ x), x)


@in_full_run
@pytest.mark.parametrize("batches", [(), (2,)])
def test_lu_solve_follows_the_pivots(batches):
    a = np.roll(dominant("float32", *batches), 3, -2)
    x = small_integers((*batches, SIDE, 3))
    assert_close(ad.linalg.lu_solve(ad.linalg.lu_factor(a), a @ x), x)


@pytest.mark.parametrize("dtype", DTYPES)
def test_lu_factors_multiply_back_with_scipys_pivots(dtype):
    a = np.roll(dominant(dtype), 3, 0)
    factors, pivots = map(np.asarray, ad.linalg.lu_factor(a))
    assert pivots.dtype == "int32"
    for row, partner in enumerate(pivots):
        a[[row, partner]] = a[[partner, row]]
    product = (np.tril(factors, -1) + np.eye(SIDE, dtype=dtype)) @ np.triu(factors)
    assert_close(ad.asarray(product), a)


@pytest.mark.parametrize("dtype", DTYPES)
def test_cholesky_is_numpys_and_leaves_its_operand_alone(dtype):
    host = dominant(dtype) @ dominant(dtype).T.conj()
    a, x = ad.asarray(host), small_integers((SIDE, 3), dtype)
    assert_close(np.linalg.cholesky(a), np.linalg.cholesky(host))
    assert_close(np.linalg.cholesky(a, upper=True), np.linalg.cholesky(host, upper=True))
    assert_close(ad.linalg.cho_solve((ad.linalg.cholesky(a), True), host @ x), x)
    assert_same(a, host)


@in_full_run
@pytest.mark.parametrize("batches", [(), (1,), (3,)])
def test_batches_inverses_and_determinants(batches):
    general = np.roll(dominant("float64", *batches), 3, -2)
    assert_all_match(
        lambda a, b, positive: [
            np.linalg.solve(a, b),
            np.linalg.solve(a, b[:, 0]),
            np.linalg.inv(a),
            *np.linalg.slogdet(a),
            np.linalg.cholesky(positive),
        ],
        general,
        small_integers((SIDE, 2), "int32"),
        general @ general.mT,
        compare=assert_close,
    )


def test_a_matrix_without_factors_raises_numpys_error():
    ones = np.ones((SIDE, SIDE), "float32")
    with pytest.raises(np.linalg.LinAlgError, match="singular: pivot 1 of matrix 1,"):
        ad.linalg.inv([dominant("float32"), ones])
    with pytest.raises(np.linalg.LinAlgError, match="singular: pivot 0,"):
        ad.linalg.solve_triangular(np.triu(ones, 1), ones)
    with pytest.raises(np.linalg.LinAlgError, match="not positive definite"):
        ad.linalg.cholesky(-np.eye(SIDE, dtype="float32"))
    with pytest.raises(ValueError, match=r"square.*\(2, 3\)"):
        ad.linalg.cholesky(np.ones((2, 3)))


def test_a_singular_matrix_has_a_determinant_and_factors():
    singular, regular = np.array([[2, 6], [1, 3]], "f"), np.array([[0, 1], [1, 0]], "f")
    assert [float(each) for each in ad.linalg.slogdet(singular)] == [0, -np.inf]
    signs, logarithms = ad.linalg.slogdet([singular, regular, 0 * regular])
    assert (signs.tolist(), logarithms.tolist()) == ([0, -1, 0], [-np.inf, 0, -np.inf])
    with pytest.warns(RuntimeWarning, match="singular: pivot 1,"):
        factors, pivots = ad.linalg.lu_factor(singular)
    assert (factors.tolist(), pivots.tolist()) == ([[2, 6], [0.5, 0]], [0, 1])


@pytest.mark.parametrize("place", [(0, 0), (3, 1), (SIDE - 1, SIDE - 1)])
def test_a_nan_in_a_matrix_is_passed_on(place):
    a = np.ones((SIDE, SIDE), "f") + np.eye(SIDE, dtype="f")
    a[place] = np.nan
    assert np.isnan(float(ad.linalg.slogdet(a).logabsdet))
    assert np.isnan(np.asarray(ad.linalg.solve(a, np.ones((SIDE, 3), "f")))).all()
    factor = np.asarray(ad.linalg.cholesky(a))
    assert np.isfinite(factor[: place[0]]).all()
    assert np.isnan(factor.diagonal()[place[0] :]).all()


def test_an_infinite_determinant_has_a_sign():
    a = np.array([[-np.inf, 1], [1, 1]], "f")
    assert [float(each) for each in ad.linalg.slogdet(a)] == [-1, np.inf]


def test_empty_systems_have_empty_solutions():
    assert_same(ad.linalg.solve(np.ones((0, 0)), np.ones((0, 2))), np.ones((0, 2)))
    assert_same(ad.linalg.cholesky(np.ones((0, 0))), np.ones((0, 0)))


def test_norms():
    assert_all_match(
        lambda a: [np.linalg.norm(a, order, 1) for order in (None, 0, 1, 3, np.inf, -np.inf)],
        small_integers((4, 7)),
        compare=assert_close,
    )
    assert_close(ad.linalg.norm(np.array([3e30, 4e30], "float32")), np.float32(5e30))


@in_full_run
def test_matrix_norms():
    assert_all_match(
        lambda a: [np.linalg.norm(a, order) for order in (None, "fro", 1, -1, np.inf)],
        small_integers((4, 7), "complex64"),
        compare=assert_close,
    )
