import copy
import pickle
import re
from pathlib import Path

import ml_dtypes
import numpy as np
import pytest
from support import DTYPES, assert_close, assert_same, counting, pair, small_integers

import atidlas as ad

CUBE = np.arange(24, dtype="float32").reshape(2, 3, 4)
NINE_AXES = (1,) * 6 + (2, 3, 4)


@pytest.mark.parametrize("dtype", [*DTYPES, ml_dtypes.bfloat16])
@pytest.mark.parametrize("shape", [(), (5,), (2, 3), (2, 3, 4), (0,), (3, 0), (2, 0, 4)])
def test_every_dtype_and_rank_goes_to_the_device_and_back_and_pickles(dtype, shape):
    host = small_integers(24, dtype)[: np.prod(shape, dtype=int)].reshape(shape)
    a = ad.asarray(host)
    assert (a.shape, a.ndim, a.size, a.nbytes) == (shape, host.ndim, host.size, host.nbytes)
    assert_same(a, host)
    assert_same(pickle.loads(pickle.dumps(a)), host)


@pytest.mark.parametrize(
    "host",
    [
        CUBE[:, ::2, 1:],
        CUBE[::-1, :, ::-3],
        CUBE.T,
        CUBE.transpose(1, 0, 2),
        np.broadcast_to(CUBE[0, 0], (3, 4)),
        np.frombuffer(CUBE.tobytes(), "float32"),
        np.frombuffer(b"x" + CUBE.tobytes(), "float32", offset=1),
        CUBE.astype(">f4"),
        (CUBE + 1j).astype(">c16").T,
        np.float32(3),
        [[1, 2], [3, 4]],
        ([1.5, 2], (3, True)),
        [[], []],
        range(3),
        2j,
    ],
)
def test_awkward_host_data_converts(host):
    expected = np.asarray(host)
    assert_same(ad.asarray(host), expected.astype(expected.dtype.newbyteorder("=")))


def test_host_data_is_copied_at_once():
    host = CUBE.copy()
    a = ad.asarray(host)
    host[...] = 0
    np.asarray(a)[...] = 0
    assert_same(a, CUBE)


@pytest.mark.parametrize("dtype", ["longdouble", "object", "U1", "datetime64[s]"])
def test_an_unsupported_dtype_is_named(dtype):
    for make in (lambda: ad.asarray(np.zeros(2, dtype)), lambda: ad.zeros(2, dtype)):
        with pytest.raises(TypeError, match=re.escape(str(np.dtype(dtype)))):
            make()


@pytest.mark.parametrize(
    "make",
    [
        lambda: ad.asarray(np.zeros(NINE_AXES)),
        lambda: ad.asarray(np.zeros(NINE_AXES, order="F")),
        lambda: ad.zeros(NINE_AXES),
        lambda: ad.asarray(CUBE)[(None,) * 6],
        lambda: ad.asarray(CUBE).reshape(NINE_AXES),
        lambda: ad.asarray(CUBE) + np.zeros(NINE_AXES),
    ],
)
def test_an_unsupported_rank_is_named(make):
    with pytest.raises(ValueError, match=r"1, 2, 3, 4\) has rank 9"):
        make()


@pytest.mark.parametrize(
    ("make", "error"),
    [
        (lambda: ad.asarray([[1, 2], [3]]), ValueError),
        (lambda: ad.asarray(None), TypeError),
        (lambda: ad.asarray(np.ma.masked_array([1.0], [True])), TypeError),
        (lambda: ad.asarray(CUBE, copy=False), ValueError),
        (lambda: np.asarray(ad.asarray(CUBE), copy=False), ValueError),
        (lambda: ad.zeros(-1), ValueError),
        (lambda: ad.zeros(2.5), TypeError),
        (lambda: ad.zeros(2**70), ValueError),
        (lambda: ad.zeros((2**40, 2**40)), MemoryError),
        (lambda: ad.empty(2**50), MemoryError),
        (lambda: ad.eval(ad.zeros(2**50)), MemoryError),
        (lambda: ad.full(2, 256, "uint8"), OverflowError),
        (lambda: ad.arange(1, 2, 0), ValueError),
        (lambda: ad.eval(CUBE), TypeError),
        (ad.Array, TypeError),
        (lambda: bool(ad.zeros(2)), ValueError),
        (lambda: float(ad.zeros(2)), TypeError),
        (lambda: hash(ad.zeros(2)), TypeError),
    ],
)
def test_bad_input_raises(make, error):
    with pytest.raises(error):
        make()


def test_asarray_shares_and_array_copies():
    host, a = pair(5)
    assert ad.asarray(a) is a
    copies = [ad.array(a), a.copy(), copy.copy(a), copy.deepcopy(a), a.astype("float32")]
    a[...] = 9
    for each in copies:
        assert_same(each, host)


def test_a_list_of_arrays_is_stacked_on_the_device():
    host, a = pair(5)
    with counting() as counts:
        stacked = ad.asarray([a, a])
    assert counts.launches == 2
    assert_same(stacked, [host, host])


def test_an_array_of_rank_0_is_a_number():
    assert (int(ad.asarray(3)), float(ad.asarray(2.5)), complex(ad.asarray(1j))) == (3, 2.5, 1j)
    assert (f"{ad.asarray(2.5):.2f}", "abc"[ad.asarray(1)]) == ("2.50", "b")
    assert not ad.asarray(0.0)


@pytest.mark.parametrize("dtype", [*DTYPES, ml_dtypes.bfloat16])
def test_one_element_is_read_as_numpy_reads_it(dtype):
    host = np.array([[0, 0, 200 - 3j], [0, 1j, 0]])
    host = (host if np.dtype(dtype).kind == "c" else host.real).astype(dtype)
    a = ad.asarray(host)
    for pick in (lambda x: x[:1, 2:], lambda x: x.real[:1, :1:-1], lambda x: x[1, :1]):
        assert repr(pick(a).item()) == repr(pick(host).item())
    if host.dtype.kind == "c":
        assert a.imag[:1, 2:].item() == -3


def test_a_picked_element_is_read_without_a_launch_and_keeps_its_value():
    z = ad.asarray(np.array([1, 2 + 3j], "complex64"))
    whole, part = z[1], z.imag[1]
    with counting() as reading:
        assert (complex(whole), float(part)) == (2 + 3j, 3)
    assert reading.launches == 0
    assert float(whole.imag) == 3
    z[...] = 0
    assert (complex(whole), float(part)) == (2 + 3j, 3)


def test_large_arrays_go_to_the_device_and_back():
    host = np.arange(3 * 2_200_003, dtype="int32").reshape(3, -1)
    a = ad.asarray(host)
    assert_same(a, host)
    assert_same(a[1:], host[1:])


def test_new_arrays_are_numpys():
    def made(xp):
        return [
            xp.zeros(6, "int32"),
            xp.ones(6, bool),
            xp.full(6, 2j),
            xp.full_like(CUBE[0, 0], 7, shape=6),
            xp.arange(6),
            xp.arange(20, 3, -3),
            xp.arange(0.5, 2, 0.25),
            xp.linspace(-1, 2, 6),
            xp.linspace(0, 1, 6, endpoint=False, dtype="float32"),
            xp.arange(3, 1),
            xp.eye(3, 4, 1),
            xp.identity(3, "int32"),
        ]

    ours = made(ad)
    ad.eval(*ours)
    for got, expected in zip(ours, made(np), strict=True):
        assert_close(got, expected, ulps=1)


def test_fortran_order_is_kept():
    a = ad.asarray(CUBE.T)
    for each in (a, a + 1, ad.zeros_like(a), pickle.loads(pickle.dumps(a))):
        assert each.strides == CUBE.T.strides
    assert a.copy().strides == CUBE.T.copy().strides


def test_the_stored_pickle_of_version_1_opens():
    stored = pickle.loads((Path(__file__).parent / "version_1.pickle").read_bytes())
    dtypes = {*DTYPES, "bfloat16"} - {"int8", "int16", "uint16", "uint32", "uint64"}
    assert stored.keys() == {*dtypes, "fortran", "rank 0", "empty"}
    for dtype in dtypes:
        assert_same(stored[dtype], np.array([[0, 1, 2], [3, 4, 200]]).astype(dtype))
    assert_same(stored["fortran"], CUBE.T)
    assert_same(stored["rank 0"], 1 - 2j)
    assert_same(stored["empty"], np.zeros((0, 3)))


def test_a_pickle_has_the_documented_fields_and_a_later_version_is_refused():
    restore, fields = ad.asarray([[1, 2]], "int32").__reduce__()
    assert fields == (1, "int32", (1, 2), "C", b"\1\0\0\0\2\0\0\0")
    with pytest.raises(ValueError, match="format 2"):
        restore(2, "something new")


def test_repr_is_numpys_with_the_dtype():
    a = ad.asarray([[1, 2.5], [3, 4]], "float32")
    assert repr(a) == "atidlas.array([[1. , 2.5],\n               [3. , 4. ]], dtype=float32)"
    assert str(a) == "[[1.  2.5]\n [3.  4. ]]"
    assert repr(ad.asarray(3)) == "atidlas.array(3, dtype=int64)"
    assert repr(ad.zeros((0, 2))) == "atidlas.array([], shape=(0, 2), dtype=float64)"


def test_a_large_array_prints_its_corners():
    host = np.arange(2000, dtype="float32").reshape(40, 50)
    assert str(ad.asarray(host)) == str(host)
    assert repr(ad.asarray(host)).endswith("]], shape=(40, 50), dtype=float32)")


@pytest.mark.parametrize(
    "same",
    [
        lambda s: s.copy(),
        lambda s: s.astype(s.dtype),
        lambda s: np.clip(s, None, None),
        lambda s: pickle.loads(pickle.dumps(s)),
        lambda s: round(s, 1),
        copy.copy,
    ],
)
def test_a_copy_of_a_scalar_is_a_scalar(same):
    old = new = same(ad.asarray([3])[0])
    new += 1
    assert (int(old), int(new)) == (3, 4)


def test_device_scalars_bound_ranges_and_round():
    three = ad.asarray([3])[0]
    assert_same(ad.arange(three), np.arange(3))
    assert_same(ad.linspace(0, three, 4), np.arange(4.0))
    assert round(ad.asarray(2.5)) == 2


@pytest.mark.parametrize("source", [1.5, np.full(3, 1.5), [1j, 2, 3]])
def test_copyto_keeps_the_kind_of_host_values(source):
    with pytest.raises(TypeError, match="same_kind"):
        np.copyto(ad.zeros(3, "int32"), source)


def test_clip_ignores_a_bound_beyond_the_type():
    host = np.array([0, 7, 255], np.uint8)
    assert_same(np.clip(ad.asarray(host), -1, 300), host)
