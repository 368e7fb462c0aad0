import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra import numpy as npst
from support import IS_FULL, assert_all_match, assert_same, in_full_run, pair, small_integers

import atidlas as ad

SHAPES = npst.array_shapes(min_dims=0, max_dims=3, min_side=0, max_side=5)
EXAMPLES = settings(max_examples=2000 if IS_FULL else 150)


def numbered(shape):
    host = np.arange(np.prod(shape), dtype="float32").reshape(shape)
    return host, ad.asarray(host)


def keys(host):
    return npst.basic_indices(host.shape, allow_newaxis=True, max_dims=3)


@EXAMPLES
@given(SHAPES, st.data())
def test_slices_of_slices_match_numpy(shape, data):
    host, a = numbered(shape)
    for _ in range(2):
        key = data.draw(keys(host))
        order = data.draw(st.permutations(range(host[key].ndim)))
        host, a = host[key].transpose(order), a[key].transpose(order)
    assert_same(a, host)
    assert_same(a.reshape(host.shape[::-1]), host.reshape(host.shape[::-1]))


@EXAMPLES
@given(SHAPES, st.data())
def test_assignments_between_overlapping_slices_match_numpy(shape, data):
    host, a = numbered(shape)
    key = data.draw(keys(host))
    size = host[key].size
    start = data.draw(st.integers(0, host.size - size))
    step = data.draw(st.sampled_from([1, -1]))
    # NumPy itself misses some overlaps of vectors, so it is given a copy to read.
    for x, source in ((host, host.copy()), (a, a)):
        x[key] = source.reshape(-1)[start : start + size][::step].reshape(x[key].shape)
    assert_same(a, host)


def test_views_share_memory_and_single_elements_do_not():
    def program(a):
        row, element, flat = a[1], a[1, 1], a.reshape(-1)
        a.T[1] = 9
        flat[0] = 7
        element += 1
        return [a, row, element, flat]

    assert_all_match(program, small_integers((3, 4)))


def test_the_parts_of_complex_numbers_can_be_written():
    host, z = pair(4, "complex64")
    for x in (host, z):
        x.imag = x.real
    assert_same(z, host)


def test_rearrangements_are_numpys():
    assert_all_match(
        lambda a: [
            np.flip(a, (0, 2)),
            np.moveaxis(a, 0, -1),
            np.swapaxes(a, 0, 1),
            a.mT,
            np.squeeze(a[:1]),
            np.expand_dims(a[0], 1),
            np.broadcast_to(a[0, 0], (2, 4)),
            a.ravel("F"),
            a.T.flatten(),
            a.reshape(4, -1, order="F"),
            a.diagonal(1, 1, 2),
            np.concatenate([a, a[:, :1]], 1),
            np.stack([a[0], a[1]], -1),
            np.vstack([a[0], a[0, 0]]),
            np.hstack([a[0], a[1]]),
            *a,
        ],
        small_integers((2, 3, 4)),
    )


FANCY_KEYS = [
    [1, 0, -1],
    [],
    (slice(None), [2, 0]),
    ([0, 1], [2, 1]),
    ([0, 1], slice(None), [3, 0]),
    (0, slice(1, None), [3, 0]),
    (..., [3, 0]),
    (1, [[0], [2]], [1, 3]),
    (slice(None), np.array([True, False, True])),
    np.arange(24).reshape(2, 3, 4) % 5 == 0,
]


@pytest.mark.parametrize("key", FANCY_KEYS)
def test_arrays_of_indices_and_host_masks_pick_as_in_numpy(key):
    host, a = numbered((2, 3, 4))
    assert_same(a[key], host[key])


@pytest.mark.parametrize("key", FANCY_KEYS if IS_FULL else FANCY_KEYS[2:3])
def test_arrays_of_indices_and_host_masks_assign_as_in_numpy(key):
    host, a = numbered((2, 3, 4))
    values = -host[key]
    host[key] = a[key] = values
    assert_same(a, host)


def test_a_mask_on_the_device_assigns():
    host, a = pair(7)
    for x in (host, a):
        x[x < 0] = 5
    assert_same(a, host)


def test_an_index_on_the_device_is_checked_at_the_next_wait():
    host, a = numbered((3, 4))
    assert_same(a[ad.asarray([2, -3])], host[[2, -3]])
    with pytest.raises(ValueError, match="3"):
        np.asarray(a[ad.asarray([0, 3])])


@in_full_run
def test_takes():
    assert_all_match(
        lambda a, k: [np.take(a, k), np.take(a, k[0], 1), np.take_along_axis(a, k, 1), a[k, k]],
        small_integers((3, 4)),
        np.array([[0, -1], [2, 1], [1, 1]]),
    )


def test_a_bad_index_on_the_device_belongs_to_its_result():
    host, a = pair(5)
    bad, good = a[ad.asarray([1, 42])], a[ad.asarray([1, 2])]
    ad.eval(bad, good)
    later = bad + good
    assert_same(good, host[[1, 2]])
    for spoiled in (later, bad, bad):
        with pytest.raises(ad.ShapeError, match="42"):
            np.asarray(spoiled)
    with pytest.raises(ad.ShapeError, match="42"):
        ad.to_pyopencl(later)
    bad[...] = good
    assert_same(bad, host[[1, 2]])
    del later, spoiled  # Their memory is used again.
    assert_same(ad.asarray(host[:2]), host[:2])
    ad.finish()


def test_rows_are_summed_by_label():
    host, a = pair((5, 3))
    labels = np.array([2, 0, 2, 2, 0])
    expected = np.zeros((4, 3), "float32")
    np.add.at(expected, labels, host)
    assert_same(ad.sum_rows_by(a, labels, 4), expected)


@pytest.mark.parametrize("key", [3, -4, 2**70, (0, 0, 0), (..., ...), 1.0, "a", [3], [0.5], [True]])
def test_a_bad_index_is_an_index_error(key):
    with pytest.raises(IndexError):
        ad.zeros((3, 4))[key]


def test_broadcasts_and_diagonals_are_read_only():
    a = ad.zeros((3, 3))
    for view in (np.broadcast_to(a, (2, 3, 3)), a.diagonal(), a.diagonal()[1:]):
        with pytest.raises(ValueError, match="read-only"):
            view[...] = 1


def test_a_row_that_a_device_scalar_picks_refuses_the_writes_that_would_be_lost():
    host, a = pair((3, 3))
    row = a[ad.asarray(1)]
    with pytest.raises(ValueError, match="read-only"):
        row *= 2
    assert_same(row, host[1])


def test_a_value_that_is_assigned_through_indices_may_have_spare_axes():
    host, x = pair(9)
    x[[0, 4]] = host[[0, 4]] = [[7, 8]]
    assert_same(x, host)


@pytest.mark.parametrize(
    "key",
    [
        lambda m: (slice(1, None), m),
        lambda m: (..., m, 2),
        lambda m: (1, None, m),
        lambda m: (..., m),
    ],
)
def test_a_mask_on_the_device_assigns_beside_other_indices(key):
    (host, a), mask = pair((3, 4, 4)), np.array([True, False, False, True])
    host[key(mask)] = 7
    a[key(ad.asarray(mask))] = 7
    assert_same(a, host)
    values = pair(host[key(mask)].shape, seed=1)[0]
    host[key(mask)] = values
    a[key(ad.asarray(mask))] = values
    assert_same(a, host)


@pytest.mark.parametrize("order", "CF")
def test_places_are_unravelled_and_ravelled_again(order):
    host, shape = np.array([0, 7, 23]), (2, 3, 4)
    indices = np.unravel_index(ad.asarray(host), shape, order)
    for ours, theirs in zip(indices, np.unravel_index(host, shape, order), strict=True):
        assert_same(ours, theirs)
    assert_same(np.ravel_multi_index(indices, shape, order=order), host)
    with pytest.raises(ValueError, match="out of bounds"):
        np.unravel_index(ad.asarray(host), (2, 3))
