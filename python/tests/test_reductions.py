import itertools

import numpy as np
import pytest
from support import (
    DTYPES,
    assert_all_match,
    assert_close,
    assert_same,
    in_full_run,
    pair,
    quick_and_full,
    small_integers,
)

import atidlas as ad

NAMES = ["sum", "prod", "mean", "var", "std", "any", "all", "count_nonzero"]
NAMES += ["max", "min", "argmax", "argmin"]
AXES = [None, 0, 1, -1, (0, 1), (2, 0), (1, 2), (0, 1, 2), ()]


@pytest.mark.parametrize("name", NAMES)
def test_shapes_and_dtypes_are_numpys(name):
    function = getattr(np, name)
    for dtype, axis, keepdims in itertools.product(DTYPES, AXES, (False, True)):
        host, a = pair((2, 3, 4), dtype)
        is_ordered = name.removeprefix("arg") in ("max", "min")
        if (is_ordered and host.dtype.kind == "c") or ("arg" in name and type(axis) is tuple):
            with pytest.raises(TypeError):
                function(a, axis=axis, keepdims=keepdims)
            continue
        with np.errstate(all="ignore"):
            expected = np.asarray(function(host, axis=axis, keepdims=keepdims))
        got = function(a, axis=axis, keepdims=keepdims)
        assert got.shape == expected.shape
        assert got.dtype == (
            "int64" if (dtype, expected.dtype) == ("uint8", "uint64") else expected.dtype
        )


@pytest.mark.parametrize("name", quick_and_full(["sum", "argmax"], ["max", "prod", "var", "all"]))
def test_every_axis_of_a_cube_in_any_layout(name):
    host, a = pair((3, 4, 5))
    for order, axis in itertools.product([(0, 1, 2), (2, 1, 0), (1, 0, 2)], AXES):
        if name != "argmax" or type(axis) is not tuple:
            got, expected = (getattr(x.transpose(order), name)(axis) for x in (a, host))
            assert_close(got, expected, f"{order}, {axis}")


def test_every_reduction_of_rows():
    assert_all_match(
        lambda x: [*(getattr(np, name)(x, axis=1) for name in NAMES), x.std(1, ddof=1)],
        small_integers((4, 7)),
        compare=assert_close,
    )


@in_full_run
@pytest.mark.parametrize("dtype", ["bool", "int32", "float16", "complex64"])
def test_reductions_of_other_types(dtype):
    names = [n for n in NAMES if dtype != "complex64" or n[-3:] not in ("max", "min")]
    assert_all_match(
        lambda x: [getattr(np, name)(x, axis=axis) for axis in (1, None) for name in names],
        small_integers((2, 3), dtype),
        compare=assert_close,
    )


def test_no_elements_have_an_identity_or_raise():
    nothing = np.zeros((3, 0), "float32")
    assert_all_match(lambda x: [x.sum(1), x.prod(1), x.all(1), x.any(1), x.max(0)], nothing)
    with pytest.raises(ValueError, match=r"max of no elements.*\(3, 0\)"):
        ad.max(nothing, 1)


def test_a_bad_axis_is_numpys_error():
    with pytest.raises(np.exceptions.AxisError):
        ad.zeros(3).sum(1)
    with pytest.raises(ValueError, match="repeated axis"):
        ad.zeros((3, 3)).sum((0, 0))


def test_the_first_nan_wins_wherever_it_is():
    for place in range(3):
        host = np.array([1, 9, 4], "float32")
        host[place] = np.nan
        assert_same(ad.argmax(host), place)


@pytest.mark.parametrize("function", [np.sum, np.squeeze])
def test_a_single_number_has_a_first_and_last_axis_and_no_other(function):
    three = ad.asarray(np.float32(3))
    for axis in (0, -1):
        assert_same(function(three, axis), np.float32(3))
    with pytest.raises(np.exceptions.AxisError):
        function(three, 1)


@in_full_run
def test_whole_arrays_compare():
    host, a = pair(5)
    assert np.array_equal(a, host)
    assert not np.array_equal(a, host[::-1])
    assert not np.array_equal(a, host[1:])
    assert np.allclose(a, host + 1e-9)
    assert not np.allclose(a, host + 1e-2)
