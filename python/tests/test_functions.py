import itertools
import math
import operator
import re

import ml_dtypes
import numpy as np
import pytest
from support import (
    DTYPES,
    assert_all_match,
    assert_close,
    assert_same,
    counting,
    pair,
    quick_and_full,
)

import atidlas as ad

UFUNCS = sorted(
    {
        function
        for name in ad.__all__
        if isinstance(function := getattr(np, name, None), np.ufunc)
        and not function.signature
        and function.nout == 1
    },
    key=str,
)
OF_COMPLEX = re.compile(
    r"absolute|add|conjugate|divide|(not_)?equal|exp|expm1|is.*|log(2|10|1p)?|logical.*|multiply"
    r"|negative|positive|(float_)?power|reciprocal|rint|sign|sqrt|square|subtract"
    r"|(arc)?(sin|cos|tan)h?"
)


def is_supported(function, result, operands):
    if result.dtype.name not in DTYPES:
        return False
    if function is np.nextafter and result.dtype == "float16":
        return False
    if any(map(np.iscomplexobj, operands)):
        return OF_COMPLEX.fullmatch(function.__name__)
    return function is not np.reciprocal or result.dtype.kind == "f"


@pytest.mark.parametrize("function", UFUNCS, ids=lambda f: f.__name__)
def test_promotion_is_numpys(function):
    hosts = [np.ones(1, dtype) for dtype in DTYPES]
    scalars = [True, 1, 1.0, 1j, np.int32(1), np.float32(1), np.float64(1)]
    choices = [(host, ad.asarray(host)) for host in hosts] + [(s, s) for s in scalars]
    for chosen in itertools.product(choices, repeat=function.nin):
        theirs, ours = zip(*chosen, strict=True)
        if not any(isinstance(each, ad.Array) for each in ours):
            continue
        try:
            with np.errstate(all="ignore"):
                expected = function(*theirs)
        except TypeError:
            expected = None
        if expected is not None and is_supported(function, expected, theirs):
            assert function(*ours).dtype == expected.dtype, theirs
        else:
            with pytest.raises(TypeError):
                function(*ours)


def edge_values(dtype):
    kind = np.dtype(dtype).kind
    if kind == "f":
        return np.array([0, -0.0, 0.5, -0.75, 1, -1, 2.5, 3, -7, np.inf, -np.inf, np.nan], dtype)
    if kind == "c":
        return np.array([1, -1j, 0.5 + 2j, -1.5 - 0.25j], dtype)
    ends = [] if kind == "b" else [np.iinfo(dtype).min, np.iinfo(dtype).max]
    return np.append(np.array([0, 1, -1, 2, -3, 7, 31, 64]).astype(dtype), np.array(ends, dtype))


@pytest.mark.parametrize(
    "dtype",
    quick_and_full(
        ["bool", "int32", "uint64", "float32"],
        [
            "int8",
            "uint8",
            "int16",
            "uint16",
            "uint32",
            "int64",
            "float16",
            "float64",
            "complex64",
            "complex128",
        ],
    ),
)
def test_every_function_has_numpys_values_at_the_edges(dtype):
    x, y = (grid.ravel() for grid in np.meshgrid(*[edge_values(dtype)] * 2))
    ours, cases = [ad.asarray(x), ad.asarray(y)], []
    for function in UFUNCS:
        is_exact = x.dtype.kind not in "fc"
        # NumPy refuses negative powers of integers.
        exponents = np.abs(y // 2) if function is np.power and x.dtype.kind == "i" else y
        operands = [x, exponents][: function.nin]
        try:
            with np.errstate(all="ignore"):
                expected = function(*operands)
        except TypeError:
            continue
        is_converted = is_exact and expected.dtype.kind == "f" and function is not np.divide
        if is_supported(function, expected, operands) and not is_converted:
            second = ours[1] if exponents is y else ad.asarray(exponents)
            cases.append(
                (function.__name__, function(*[ours[0], second][: function.nin]), expected)
            )
    assert len(cases) > 20
    ad.eval(*(got for _, got, _ in cases))
    for name, got, expected in cases:
        assert_close(got, expected, name)


def test_the_functions_that_numpy_lacks():
    host = np.linspace(-3, 3, 13, dtype="float32")
    erf = np.vectorize(math.erf, ["float32"])
    x = ad.asarray(host)
    ours = [ad.erf(x), ad.sigmoid(x), ad.gelu(x), ad.lgamma(x + 3.25), ad.erfc(x)]
    ad.eval(*ours)
    expected = [erf(host), 1 / (1 + np.exp(-host)), host / 2 * (1 + erf(host / math.sqrt(2)))]
    expected.append(np.vectorize(math.lgamma, ["float32"])(host + 3.25))
    expected.append(np.vectorize(math.erfc, ["float32"])(host))
    for got, theirs in zip(ours, expected, strict=True):
        assert_close(got, theirs)


def test_every_operator_works_from_both_sides_and_with_host_arrays():
    names = "add sub mul truediv floordiv mod pow and_ or_ xor lshift rshift lt le gt ge eq ne"
    host = np.array([1, 2, 3, 5], "int32")
    operators = [getattr(operator, name) for name in names.split()]
    assert_all_match(
        lambda x: [
            *(f(x, 3) for f in operators),
            *(f(3, x) for f in operators),
            -x,
            +x,
            ~x,
            abs(x),
        ],
        host,
    )
    assert_all_match(lambda x: [host - x, x - host, [4, 3, 2, 1] - x, *divmod(x, host)], host)


def test_other_elementwise_functions_and_conversions():
    assert_all_match(
        lambda x, k, z: [
            np.where(x, k, 9),
            np.where(k > 0, x, 0.5),
            np.clip(x, -1, k),
            x.clip(max=1),
            np.round(x),
            np.round(x, 1),
            np.round(k * 5, -1),
            np.isclose(x, 2.5 + 1e-7),
            x**2,
            abs(x) ** 0.5,
            x.astype("int32"),
            x.astype(bool),
            (k * 100).astype("uint8"),
            k < 2**40,
            z.real * z.imag,
            (z * z.conj() + 1j).imag,
            z.astype(bool),
            np.add(k, k, dtype="float32"),
        ],
        np.array([0, 0.25, -1.5, 2.5], "float32"),
        np.array([3, 0, -1, 5], "int32"),
        np.array([0, 1j, 2, 3 - 4j], "complex64"),
    )


def test_narrow_types_round_and_wrap_after_every_operation():
    assert_all_match(
        lambda byte, half, brain: [(byte + byte) // 2, (half + 2048) - 2048, (brain + 256) - 256],
        np.array([200, 100], "uint8"),
        np.array([1, 3], "float16"),
        np.array([1, 3], ml_dtypes.bfloat16),
        compare=lambda got, theirs, message: assert_same(got, theirs.astype(got.dtype), message),
    )


def test_an_integer_that_does_not_fit_is_refused():
    with pytest.raises(OverflowError, match="300 is out of bounds for uint8"):
        ad.zeros(2, "uint8") + 300
    with pytest.raises(ValueError, match="negative power"):
        ad.arange(2) ** -1


def test_out_and_where_write_in_place():
    (host, a), (mask, on_device) = pair(7), pair(7, bool, 1)
    assert np.add(a, 1, out=a, where=on_device) is a
    assert_same(a, np.add(host, 1, out=host, where=mask))


def test_an_update_cannot_change_the_kind_or_the_shape():
    k, x = ad.arange(3), ad.zeros(3)
    with pytest.raises(TypeError, match="float64 to int64"):
        k += 0.5
    with pytest.raises(ValueError, match=r"\(2, 3\).*\(3,\)"):
        x += ad.zeros((2, 3))
    with pytest.raises(ValueError, match=r"\(\).*\(3,\)"):
        np.sum(x, out=x)


@pytest.mark.parametrize(
    "combine",
    [
        operator.add,
        operator.iadd,
        operator.matmul,
        np.maximum,
        np.dot,
        np.vdot,
        np.vecdot,
        np.linalg.solve,
        lambda a, b: np.where(a, b, 0),
        lambda a, b: np.concatenate([a, b]),
        lambda a, b: np.stack([a, b]),
        lambda a, b: a.reshape(b.shape),
        lambda a, b: np.broadcast_to(a, b.shape),
        lambda a, b: operator.setitem(a, ..., b),
    ],
)
def test_a_mismatch_names_both_shapes(combine):
    with pytest.raises(ValueError, match=r"(?=.*\(3, 3\))(?=.*\(4, 5\))"):
        combine(ad.zeros((3, 3)), ad.zeros((4, 5)))


def test_numpys_functions_stay_lazy_and_on_the_device():
    _, a = pair((3, 3))
    with counting() as counts:
        results = [np.exp(a), np.sum(a, 0), np.add.reduce(a), np.multiply.outer(a[0], a[1])]
        results += [np.eye(3) @ a, np.linalg.norm(a), np.zeros_like(a), np.ones(2, like=a)]
    assert all(isinstance(each, ad.Array) for each in results)
    assert counts.launches == 0


@pytest.mark.parametrize(
    "call",
    [
        np.linalg.eig,
        np.spacing,
        np.subtract.accumulate,
        lambda a: np.exp(a, out=np.zeros((3, 3))),
        lambda a: operator.iadd(np.zeros((3, 3)), a),
        lambda a: np.copyto(np.zeros((3, 3)), a),
        lambda a: a + "text",
    ],
)
def test_what_is_unsupported_raises(call):
    with pytest.raises(TypeError):
        call(ad.zeros((3, 3)))


def test_random_numbers_are_threefry_of_the_seed_and_go_on_from_draw_to_draw():
    generator = ad.random.default_rng(0)
    first, second = generator.random(3), generator.random((2, 2))
    whole = np.asarray(ad.random.default_rng(0).random(7))
    assert whole[0] == (0x6B20015999BA4EFE >> 11) / 2**53  # The published answer for 0 and 0.
    assert_same(first, whole[:3])
    assert_same(second, whole[3:].reshape(2, 2))


def test_random_numbers_have_their_distributions():
    generator = ad.random.default_rng(1)
    drawn = generator.normal(3, 2, 40000), generator.uniform(-1, 5, 40000)
    ad.eval(*drawn)
    normal, uniform = map(np.asarray, drawn)
    # Five standard errors.
    assert (normal.mean(), normal.std()) == pytest.approx((3, 2), abs=0.05)
    assert (uniform.mean(), uniform.std()) == pytest.approx((2, math.sqrt(3)), abs=0.05)
    assert -1 <= uniform.min() < uniform.max() < 5


def test_a_dtype_admits_what_the_operands_own_types_would_not():
    def formulas(whole, small, mask):
        return [
            np.power(whole, -1, dtype=float),
            np.add(small, 300, dtype=np.int32),
            np.subtract(mask, mask, dtype=int),
            whole.astype(dtype="float32"),
        ]

    hosts = np.array([1, 2], "int32"), np.array([3, 250], "uint8"), np.array([True, False])
    assert_all_match(formulas, *hosts)


@pytest.mark.parametrize("order", "CFAK")
def test_elements_are_listed_in_each_order(order):
    host, a = pair((3, 4))
    for ours, theirs in ((a, host), (a.T, host.T), (a.T[::2], host.T[::2])):
        assert_same(ours.ravel(order), theirs.ravel(order))
        assert_same(ours.flatten(order), theirs.flatten(order))
    assert (a.item(5), a.item(2, 1), a.item((1, 3))) == (host.item(5), host[2, 1], host[1, 3])


def test_ranges_and_identities_take_numpys_other_arguments():
    assert_same(ad.arange(stop=3), np.arange(3))
    assert_same(ad.eye(2, 3, 1, order="F"), np.eye(2, 3, 1))
    assert_same(ad.linspace(np.float32(0), ad.asarray(2, "float32"), 3), np.arange(3, dtype="f4"))
    with pytest.raises(TypeError, match="one number"):
        ad.arange(ad.ones(2), 3)


def test_random_parameters_must_fit_the_size():
    generator = ad.random.default_rng(1)
    with pytest.raises(ValueError, match="do not fit"):
        generator.normal(np.zeros((3, 4)), size=4)
    with pytest.raises(ValueError, match="negative"):
        generator.normal(0, -1)
    assert generator.random(None).shape == ()
