import pickle

import numpy as np
import pytest
from support import assert_close, assert_same, counting, pair, small_integers

import atidlas as ad


def test_a_traced_function_need_not_care_how_its_argument_lies():
    def formula(x):
        return np.round(x.copy(), 1) + np.full_like(x, 2, order="A") + x.astype("float64")

    host = small_integers((3, 4))
    for view in (lambda a: a.T, lambda a: np.broadcast_to(a[0], (3, 4))):
        assert ad.elementwise(formula)(view(ad.asarray(host))).shape == view(host).shape


@ad.elementwise
def swish(x, beta):
    return x / (1 + ad.exp(-beta * x))


def test_traced_and_written_functions_fuse():
    written = ad.define_function("swish", ["x", "beta"], "return x / (1 + exp(-beta * x));")
    host, x = pair(9)
    with counting() as counts:
        results = [f(x + 1, 1.5) for f in pickle.loads(pickle.dumps([swish, written]))]
        ad.eval(*results)
    assert counts.launches == 1
    for result in results:
        assert_close(result, (host + 1) / (1 + np.exp(-1.5 * (host + 1))))


def test_a_traced_function_leaves_its_arguments_alone_and_broadcasts_them_all():
    @ad.elementwise
    def next_one(x, _unused):
        x += 1
        return x

    host, x = pair(9)
    assert_same(next_one(x, ad.zeros((2, 1))), [host + 1] * 2)
    assert_same(x, host)


@pytest.mark.parametrize(
    "function",
    [lambda x: x if x > 0 else -x, np.sum, np.asarray, lambda x: x @ x, lambda x: x[0], print],
)
def test_a_traced_function_must_be_elementwise(function):
    with pytest.raises(TypeError, match="elementwise function cannot"):
        ad.elementwise(function)(ad.zeros(2))
    assert ad.zeros(2)[1:].shape == (1,)  # The trace is over.


def test_a_function_has_the_types_that_it_is_given():
    body = "return popcount(bits) > x;"
    exceeds = ad.define_function("exceeds", ["bits", "x"], body, ["int32", "float32"], bool)
    assert_same(exceeds(ad.asarray([1, 7], "int32"), 1.5), [False, True])
    with pytest.raises(TypeError, match="takes 2 operands"):
        exceeds(ad.zeros(2))


def test_bad_text_is_a_compile_error_and_the_context_goes_on():
    with pytest.raises(ad.CompileError, match="cannot be the name"):
        ad.define_function("two words", ["x"], "return x;")
    host, x = pair(9)
    with pytest.raises(ad.CompileError, match="nowhere"):
        ad.eval(ad.define_function("broken", ["x"], "return nowhere;")(x))
    assert_same(x + 1, host + 1)


def test_a_reduction_takes_an_axis():
    largest = ad.define_reduction("largest", 0, "return fmax(fabs(a), fabs(b));")
    host, x = pair((4, 3))
    assert_same(largest(x, 1, keepdims=True), abs(host).max(1, keepdims=True))


def test_a_traced_function_makes_arrays_like_a_transposed_argument():
    host, a = pair((3, 4))
    assert_same(ad.elementwise(lambda x: x + np.ones_like(x))(a.T), host.T + 1)
