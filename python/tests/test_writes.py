"""Assignment through indices and masks, in-place operators and `out=`, beside NumPy's."""

import itertools
import operator
import tracemalloc

import numpy as np
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from support import DTYPES, IS_FULL, assert_same, counting, pair, quick_and_full

import atidlas as ad

EXAMPLES = settings(max_examples=3000 if IS_FULL else 150)


def random_key(random, shape):
    """It has at least one array. The arrays fit together, and their indices may repeat."""
    count, draw = random.randrange(5), np.random.default_rng(random.randrange(2**32))
    if random.random() < 0.25:
        first = random.randrange(len(shape))
        last = random.randint(first + 1, len(shape))
        return (*(slice(None),) * first, draw.random(shape[first:last]) < 0.5)
    arrays = [
        draw.integers(-n, n, random.choice([(count,), (count,), (1,), (2, 1)])) for n in shape
    ]
    plain = [random.choice([slice(None), slice(None, None, -2), slice(1, None), -1]) for _ in shape]
    picked = random.sample(range(len(shape)), random.randint(1, len(shape)))
    return tuple((arrays if axis in picked else plain)[axis] for axis in range(len(shape)))


@EXAMPLES
@given(st.randoms(use_true_random=True))
def test_random_assignments_through_indices_and_masks_match_numpy(random):
    shape = [random.randint(1, 5) for _ in range(random.randint(1, 3))]
    host, whole = pair(shape)
    axes, step = random.sample(range(len(shape)), len(shape)), random.choice([1, 1, -1, 2])
    views = [each.transpose(axes)[::step] for each in (host, whole)]
    key = random_key(random, views[0].shape)
    size = views[0][key].shape
    assume(len(size) <= 3)
    size = [random.choice([n, n, n, 1]) for n in size[random.choice([0, 0, 1, 3]) :]]
    value = np.arange(10, 10 + np.prod(size), dtype="f").reshape(size)
    earlier, expected = whole.copy(), host.copy()
    for each in views:
        each[key] = value
    assert_same(whole, host, f"{key}")
    assert_same(earlier, expected)


@pytest.mark.parametrize("dtype", quick_and_full(["complex64"], DTYPES))
def test_rows_may_be_assigned_from_their_own_array(dtype):
    host, a = pair((5, 70), dtype)
    for x in (host, a):
        x[[3, 2, 1]] = x[1:4].copy() if x is host else x[1:4]
        x.real[[4, 0]] = x.imag[:2] if host.dtype.kind == "c" else 1
    assert_same(a, host)


def test_assigning_rows_costs_what_those_rows_cost():
    context = ad.Context(ad.default_context().device)
    x = ad.empty((2000, 1000), "float32", device=context)
    peaks = []
    for value in range(6):  # First uses import modules, and Dask's threads allocate now and then.
        tracemalloc.start()
        x[[0, 1999]] = value
        peaks.append(tracemalloc.get_traced_memory()[1])
        tracemalloc.stop()
    assert min(peaks) < x.nbytes / 50
    assert context.statistics().pooled_bytes <= 2 * x[0].nbytes
    assert_same(x[::1999], np.full((2, 1000), 5, "f"))


def test_many_indices_take_a_few_launches():
    (host, x), indices = pair(5000), np.random.default_rng(0).integers(0, 5000, 3000)
    values, on_device = pair(3000, seed=1)
    with counting() as counts:
        x[indices] = on_device
    host[indices] = values
    assert counts.launches <= 3  # A GPU first finds the last of the repeats.
    assert_same(x, host)


def test_an_assignment_that_is_refused_writes_nothing():
    host, x = pair((3, 4))
    for key, value, error in [
        ([0, 3], 1, IndexError),
        (([0, 1], [0, 1, 2]), 1, IndexError),
        ([0.5], 1, IndexError),
        ([0, 1], [1, 2], ValueError),
    ]:
        with pytest.raises(error):
            x[key] = value
    with pytest.raises(ValueError, match="read-only"):
        np.broadcast_to(x, x.shape)[[0]] = 1
    assert_same(x, host)


IN_PLACE = ["iadd", "isub", "imul", "ifloordiv", "imod", "iand", "ior", "ixor"]
KEYS = [..., 1, (0, 2), slice(1, None), [2, 0], (slice(None), [1]), np.eye(3, dtype=bool)]


@settings(max_examples=200 if IS_FULL else 10)
@given(st.randoms(use_true_random=True))
def test_random_updates_of_an_array_by_itself_match_numpy(random):
    host, a = pair((3, 3), "int32")
    for _ in range(4):
        key, name = random.choice(KEYS), random.choice(IN_PLACE if IS_FULL else IN_PLACE[:2])
        by_out = random.random() < 0.3 and np.shares_memory(host[key], host)
        for x in (host, a):
            with np.errstate(all="ignore"):
                if by_out:
                    np.subtract(x[key], x[::-1][key], out=x[key])
                else:
                    x[key] = getattr(operator, name)(x[key], x[::-1][key])
        assert_same(a, host, f"{name} at {key}")


@pytest.mark.parametrize(
    "case",
    quick_and_full(
        [
            ("sum", [1e8, 1, -1e8], "float32", "float64"),
            ("sum", [1e8, 1, -1e8], "float64", "float32"),
            ("prod", [1e30, 1e30, 1], "float32", "float64"),
        ],
        [
            ("sum", [0.5, 0.5, 0.5], "float32", "int32"),
            ("sum", [2**62, 2**62, 0], "int64", "float64"),
            ("sum", [6e4, 6e4, 0], "float16", "float32"),
            ("sum", [1, 2, 3], "float32", "complex128"),
            ("prod", [2**40, 2**40, 1], "int64", "float64"),
            ("max", [1.5, 2.5, 0], "float32", "int32"),
            ("argmax", [1, 3, 2], "float32", "int32"),
        ],
    ),
)
def test_a_reduction_is_computed_in_the_type_in_which_out_meets_it(case):
    name, values, given, wanted = case
    host, out, expected = np.array(values, given), ad.empty((), wanted), np.empty((), wanted)
    assert getattr(np, name)(ad.asarray(host), out=out) is out
    assert_same(out, getattr(np, name)(host, out=expected))


def test_a_trace_is_summed_in_the_type_of_out():
    out = ad.empty((), "float64")
    assert float(ad.trace(np.diag(np.array([1e8, 1, -1e8], "f")), out=out)) == 1


@pytest.mark.parametrize("make", [ad.asarray, ad.array, ad.copy, lambda s: ad.where(True, s, 0)])
def test_an_array_that_is_made_of_an_element_can_be_written(make):
    host, x = pair(9)
    element = x[5]
    made = make(element)
    made[...] = 11
    assert (float(made), float(element)) == (11, host[5])
    assert_same(x, host)


def test_no_element_equals_what_is_not_a_number():
    host, x = pair((2, 3))
    for other, compare in itertools.product([None, "a", {}, len], [operator.eq, operator.ne]):
        assert_same(compare(x, other), compare(host, other))
        assert_same(compare(other, x), compare(other, host))
    assert_same(np.not_equal(x, None), np.not_equal(host, None))
    assert None not in x


@pytest.mark.parametrize("box", [np.s_[1:-1, 1:-1], np.s_[:-3, 2:], np.s_[:, :], np.s_[::-1, 1:]])
def test_a_write_to_most_of_a_large_copy_leaves_the_rim_and_earlier_readers(box):
    def step(u):
        v = np.copy(u)
        corner, whole = v[:1, :5] + 0, v + 0
        v[box] += u[box]
        return v, corner, whole, u

    host, u = pair((2060, 2049))
    for ours, theirs in zip(step(u), step(host), strict=True):
        assert_same(ours, theirs)
