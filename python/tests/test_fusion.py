"""What is computed in one kernel, and what is never stored."""

import itertools
import re

import numpy as np
import pytest
from support import (
    IS_FULL,
    assert_close,
    assert_same,
    pair,
    quick_and_full,
    run_python,
    small_integers,
)

import atidlas as ad


def kernels(*results):
    """The operation of each kernel that the results would take."""
    return re.findall(r"^\d+\. (\w+)", ad.explain(*results), re.MULTILINE)


def softmax(x, axis):
    e = np.exp(x - x.max(axis, keepdims=True))
    return e / e.sum(axis, keepdims=True)


def layer_norm(x, axis):
    centred = x - x.mean(axis, keepdims=True)
    return centred / np.sqrt((centred * centred).mean(axis, keepdims=True) + 1)


def layouts(rank):
    """Dense arrays in every order of their axes, and one with gaps."""
    shape = (5, 6, 7, 9, 2)[:rank]
    for order in itertools.permutations(range(rank)):
        yield ad.zeros(shape, "float32").copy().transpose(order)
    yield ad.zeros([n + 1 for n in shape], "float32").copy()[(slice(1, None),) * rank]


@pytest.mark.parametrize("rank", [2, 3, 4])
@pytest.mark.parametrize("normalize", [softmax, layer_norm])
def test_a_normalization_is_one_kernel_along_any_axis(normalize, rank):
    for x, axis in itertools.product(layouts(rank), range(rank)):
        gain = ad.zeros(x.shape[-2:], "float32").copy()
        ad.eval(x, gain)
        assert len(kernels(normalize(x, axis))) == 1, (x.shape, x.strides, axis)
        assert len(kernels(normalize(x, axis) * gain)) == 1, (x.shape, x.strides, axis)


def test_kernels_that_join_other_axes_are_merged():
    (x, ours), (gain, our_gain) = pair((3, 5, 4, 8)), pair((5, 1, 8), seed=1)
    result = layer_norm(ours, 3) * our_gain
    assert len(kernels(result)) == 1
    assert_close(result, layer_norm(x, 3) * gain)


def joined_heads(x, y):
    return x.transpose(0, 2, 1, 3).reshape(3, 4, 40) + y


@pytest.mark.parametrize(
    "program",
    [joined_heads, lambda x, y: joined_heads(x, y).sum(1), lambda x, y: joined_heads(x, y).ravel()],
)
def test_a_reshape_of_a_permutation_is_not_stored(program):
    (x, our_x), (y, our_y) = pair((3, 5, 4, 8)), pair((3, 4, 40), seed=1)
    result = program(our_x, our_y) + 1
    assert len(kernels(result)) == 1
    assert_same(result, program(x, y) + 1)


def distances(a, b):
    return ((a[..., :, None, :] - b[..., None, :, :]) ** 2).sum(-1)


PAIRWISE = {
    "distances": distances,
    "min-plus": lambda a, b: (a[:, :, None] + b.T).min(1),
    "integers": lambda a, b: a.astype("int32") @ b.astype("int32").T,
    "places": lambda a, b: (a[:, None] * b).argmax(-1),
    "masks": lambda a, b: ((a > 0)[:, None] & (b < 0)).sum(-1),
    "weights": lambda a, b: (abs(a[:, None] - b) * a[0] + a[:, :1, None] * b[:, :1]).max(-1) + 1,
    "complex": lambda a, b: ((a + 1j)[:, None] * b).sum(-1),
}


@pytest.mark.parametrize("name", quick_and_full(list(PAIRWISE)[:4], list(PAIRWISE)[4:]))
def test_a_reduction_over_pairs_is_tiled(name):
    for m, n, k in [(4, 5, 9), (67, 35, 131), (17, 70, 12), (5, 6, 3001)]:
        (a, our_a), (b, our_b) = pair((m, k)), pair((n, k), seed=1)
        result = PAIRWISE[name](our_a, our_b)
        assert kernels(result) == ["pairwise"]
        assert_same(result, PAIRWISE[name](a, b), f"{m, n, k}")


def test_a_batch_of_pairwise_reductions_is_one_kernel():
    (a, our_a), (b, our_b) = pair((3, 21, 10)), pair((3, 18, 10), seed=1)
    result = distances(our_a, our_b)
    assert kernels(result) == ["pairwise"]
    assert_same(result, distances(a, b))


NESTED = {
    "nearest": lambda d: [d.argmin(1), d.min(1)],
    "of each centre": lambda d: [np.floor(np.sqrt(d)).sum(0)],
    "mean": lambda d: [d.mean(1) + 1],
}


@pytest.mark.parametrize("name", quick_and_full(["nearest", "of each centre"], ["mean"]))
def test_a_reduction_of_pairwise_results_stores_no_table(name):
    for m, n, k in [(23, 29, 9), (1100, 35, 13), (17, 1500, 12), (300, 260, 70)]:
        (a, our_a), (b, our_b) = pair((m, k)), pair((n, k), seed=1)
        results = NESTED[name](distances(our_a, our_b))
        assert kernels(*results) == ["pairwise"]
        ad.eval(*results)
        for ours, theirs in zip(results, NESTED[name](distances(a, b)), strict=True):
            assert_same(ours, theirs, f"{m, n, k}")


def test_a_table_that_is_reduced_both_ways_is_stored():
    def both_ways(d):
        return d.min(0), d.min(1)

    our_a, our_b = pair((23, 9))[1], pair((29, 9), seed=1)[1]
    assert kernels(*both_ways(distances(our_a, our_b))) == ["pairwise", "gemv", "gemv"]


def test_a_variable_does_not_keep_a_cube():
    a, ours = pair((70, 20))
    apart = ours[:, None] - ours
    result = (apart * apart).sum(-1)
    assert kernels(result) == ["pairwise"]
    assert_same(result, distances(a, a))
    ours[...] = 0
    assert_same(apart, a[:, None] - a)


def test_forces_between_bodies_store_no_pairs():
    def forces(p):
        apart = p[None] - p[:, None]
        return (apart * np.floor(np.sqrt((apart * apart).sum(-1) + 0.5))[:, :, None]).sum(1)

    p, ours = pair((70, 3))
    result = forces(ours)
    assert kernels(result) == ["gemv", "matrix_axpy"]  # The second only puts them in order.
    assert_same(result, forces(p))


@pytest.mark.parametrize("name", ["sum", "max", "mean", "norm"])
def test_a_few_terms_are_elementwise_work(name):
    x = small_integers((4100, 3))
    x[:5] = [[3e38] * 3, [np.inf, np.nan, 0], [np.inf, -np.inf, 1], [1e-30, 0, 0], [3e30, 0, 4e30]]
    reduce = np.linalg.norm if name == "norm" else getattr(np, name)
    result = reduce(ad.asarray(x), axis=1)
    assert kernels(result) == ["matrix_axpy"]
    with np.errstate(all="ignore"):
        expected = reduce(x.astype("float64"), axis=1).astype("float32")
    np.testing.assert_allclose(np.asarray(result), expected, 1e-6, strict=True)


def test_pooling_is_one_kernel():
    x, ours = pair((70, 2, 70, 3))
    assert len(kernels(ours.max((1, 3)))) == 1
    assert_same(ours.max((1, 3)), x.max((1, 3)))


def test_cheap_work_is_repeated_and_not_stored():
    def edges(x):
        smooth = x[:-2] + 2 * x[1:-1] + x[2:]
        return smooth[:, 2:] - smooth[:, :-2]

    x, ours = pair((9, 12))
    result = edges(ours)
    assert len(kernels(result)) == 1
    assert_same(result, edges(x))


def test_a_gather_joins_the_reduction_above_it():
    table, ours = pair((11, 6))
    tokens = np.random.default_rng(0).integers(-11, 11, (5, 7))
    result = ours[ad.asarray(tokens)].sum(1)
    assert len(kernels(result)) == 1
    assert_same(result, table[tokens].sum(1))
    tokens[4, 6] = 11
    with pytest.raises(ad.ShapeError, match="11"):
        np.asarray(ours[ad.asarray(tokens)].sum(1))


@pytest.mark.parametrize("seed", range(200 if IS_FULL else 3))
def test_a_random_program_on_pairs_matches_numpy(seed):
    random = np.random.default_rng(seed)
    m, n, k = (int(random.choice(extents)) for extents in ([64, 70], [65, 72], [2, 3, 4, 7, 19]))
    hosts = [small_integers(shape, seed=seed + i) for i, shape in enumerate([(m, k), (k, n), (n,)])]
    inner, outer = random.choice(["sum", "max", "min"], 2)
    first, second = random.permutation(3)[:2].tolist()
    order = random.permutation(3).tolist()

    def program(a, b, c):
        cube = (a[:, None] - b.T).transpose(order)
        weights = getattr(abs(cube), inner)(first, keepdims=True)
        scaled = cube * weights + c[None, :, None].transpose(order)
        return getattr(scaled, outer)(second), weights.sum()

    ours = program(*map(ad.asarray, hosts))
    ad.eval(*ours)
    for got, expected in zip(ours, program(*hosts), strict=True):
        assert_same(got, expected)


def test_short_rows_take_a_dear_function():
    x, ours = pair((300, 5))
    assert_close(softmax(ours, 1), softmax(x, 1))


def test_a_product_under_a_reduction_is_computed_once():
    a, b, values = (
        ad.asarray(np.zeros(s, "float32")) for s in [(8, 90, 16), (8, 16, 90), (8, 1, 90, 4)]
    )
    assert kernels((np.exp(a @ b)[..., None] * values).sum(2)).count("gemm") == 1


def test_a_sum_of_a_few_negative_zeros_is_positive():
    sums = ad.asarray(np.full((4100, 3), -0.0, "float32")).sum(1)
    assert not np.signbit(np.asarray(sums)).any()


def test_a_gpu_kernel_checks_only_the_indices_of_real_lines(tmp_path):
    profile = tmp_path / "gpu.xml"
    profile.write_text(
        '<profiles version="1"><profile><operation name="gemv">'
        '<kernel template="gemv" group_rows="2" group_cols="8" kept="4"/>'
        "</operation></profile></profiles>"
    )
    program = """
import numpy as np, atidlas as ad
places, table = np.arange(37 * 5).reshape(37, 5) % 21, np.arange(21) * 2
ours, our_table = ad.asarray(places), ad.asarray(table)
print(np.array_equal(our_table[ours.max(1)].tolist(), table[places.max(1)]))
print(np.array_equal((ours + our_table[ours.max(1, keepdims=True)]).tolist(),
                     places + table[places.max(1, keepdims=True)]))
"""
    output = run_python("-c", program, ATIDLAS_PROFILES=str(profile))
    assert output.split() == ["True", "True"]


def test_a_factor_that_joins_the_axes_of_broadcasts_is_stored_once():
    def formula(xp, a):
        i, j = xp.arange(5, dtype="f").reshape(5, 1, 1), xp.arange(6, dtype="f")
        return (a * i + j - i * j).reshape(-1, 12) @ xp.ones((12, 3), "f")

    host, a = pair((5, 4, 6))
    assert ad.explain(formula(ad, a)).count("writes temporary") <= 2
    assert_same(formula(ad, a), formula(np, host))
