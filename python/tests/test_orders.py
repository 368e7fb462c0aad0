"""Results lie in memory as NumPy's do, so `ravel` and `reshape` give views where NumPy's would."""

import itertools

import numpy as np
import pytest
from support import assert_same, small_integers

import atidlas as ad

SHAPE = (3, 3, 3)
MASK = np.array([True, False, True])
OF_ONE = [
    *["-a", "a + 1", "a * a[0]", "a[0, 0] * a", "a + a[:, :1]", "a[:, :1] + a[:1]", "a > 0"],
    *["np.add(a, 1, dtype='d')", "np.where(a > 0, a, 0)", "np.clip(a, 0, 1)", "a.clip()"],
    *["np.round(a)", "np.round(a, 1)", "np.round(a, -1)", "np.isclose(a, 1)", "a.conj()"],
    *[f"a.copy('{order}')" for order in "CFAK"],
    *[f"np.zeros_like(a, order='{order}')" for order in "CFAK"],
    *["np.copy(a)", "a.astype('d')", "a.astype('f')", "np.array(a, like=a)", "np.ones_like(a)"],
    *["np.asarray(a, 'd', like=a)", "np.empty_like(a, shape=(2, 3, 4))", "np.full_like(a, 2)"],
    *["np.full_like(a, a[0])", "np.tril(a)", "np.triu(a, 1)", "np.tril(a[0])", "np.diag(a[0, 0])"],
    *[f"a.{name}(1)" for name in ("sum", "prod", "max", "mean", "var", "any", "all", "argmax")],
    *["a.sum(0)", "a.min(2, keepdims=True)", "a.sum(())", "np.count_nonzero(a, 0)"],
    *["np.linalg.norm(a, axis=0)", "np.linalg.norm(a, 1, 2)", "np.vecdot(a, a)"],
    *["a.take([0, 1], 0)", "a.take([0, 1], 1)", "a.take([0, 1], 2)", "a[0].take([0, 1], 1)"],
    *["a[[0, 1]]", "a[:, [0, 1]]", "a[..., [0, 1]]", "a[0][:, [0, 1]]", "a[[0, 1], :, [1, 2]]"],
    *["a[:, [0, 1], [1, 2]]", "a[MASK]", "a[:, MASK]", "a[0, 0][INDICES.T]", "a[0][INDICES]"],
    *["a[0][INDICES.T]", "a[0, 0].take(INDICES.T)", "np.take_along_axis(a[0], INDICES.T, 1)"],
    *["a @ a", "a[0] @ a[1]", "a @ a[0, 0]", "a[0, 0] @ a", "np.dot(a, a[0])"],
    *["np.inner(a[0], a)", "np.outer(a, a)", "np.tensordot(a, a[0], 1)", "a.reshape(9, 3)"],
    *["a.reshape((9, 3), order='F')", "np.stack([a[0], a[1]])", "np.stack([a[0], a[1]], 2)"],
    *["np.hstack([a[0], a[1]])", "np.vstack([a[0], a[1, 0]])"],
]
OF_TWO = ["a + b", "a[0] + b", "np.where(a > 0, b, a)", "a @ b", "np.concatenate([a, b], 1)"]
INDICES = np.array([[0, 1, 2], [2, 1, 0], [1, 1, 1]])
LAYOUTS = [f"x.transpose({axes})" for axes in itertools.permutations(range(3))]
LAYOUTS += ["x.T[::-1]", "np.broadcast_to(x[0], SHAPE)", "np.broadcast_to(x[0].T, SHAPE)"]


def order_of(a):
    long_axes = [axis for axis, extent in enumerate(a.shape) if extent > 1]
    return sorted(long_axes, key=lambda axis: -abs(a.strides[axis]))


def on_both(formula, a, b="x"):
    host = small_integers(SHAPE)
    for x in (ad.asarray(host), host):
        names = globals() | {"x": x}
        yield eval(formula, names | {"a": eval(a, names), "b": eval(b, names)})


@pytest.mark.parametrize("formula", OF_ONE + OF_TWO)
def test_a_result_has_numpys_order(formula):
    for layouts in itertools.product(LAYOUTS, repeat=2 if formula in OF_TWO else 1):
        ours, theirs = on_both(formula, *layouts)
        assert (ours.shape, order_of(ours)) == (theirs.shape, order_of(theirs)), layouts


@pytest.mark.parametrize("formula", ["a + a[0]", "a.sum(1)", "a[:, [2, 0]]", "np.tril(a)"])
def test_a_result_in_any_order_has_numpys_values(formula):
    for layout in LAYOUTS:
        assert_same(*on_both(formula, layout), layout)


@pytest.mark.parametrize("axes", list(itertools.permutations(range(3))))
def test_an_array_keeps_its_order_to_the_device_and_back(axes):
    host = small_integers((2, 3, 4)).transpose(axes)
    ours = ad.asarray(host)
    assert ours.strides == np.asarray(ours).strides == host.strides
    assert_same(ours, host)


@pytest.mark.parametrize("order", "CF")
@pytest.mark.parametrize(
    "function",
    [
        np.linalg.cholesky,
        np.linalg.inv,
        lambda a: np.linalg.cholesky(a, upper=True),
        lambda a: np.linalg.solve(a, a),
    ],
)
@pytest.mark.parametrize("batches", [(), (2,)])
def test_a_write_through_ravel_reaches_a_factor_or_a_solution(function, order, batches):
    host = np.array(np.broadcast_to(4 * np.eye(7, dtype="f"), (*batches, 7, 7)), order=order)
    ours, theirs = function(ad.asarray(host)), function(host)
    for each in (ours, theirs):
        each.ravel()[1] = 9
    assert theirs.flat[1] == 9
    assert_same(ours, theirs)
