"""einsum, on small integers, whose sums are exact in any order."""

import random

import numpy as np
import pytest
from support import IS_FULL, assert_same, in_full_run, pair, quick_and_full

import atidlas as ad
from atidlas._subscripts import contraction_for

CASES = [
    ("bqhd,bkhd->bhqk", [(2, 3, 4, 5), (2, 6, 4, 5)]),
    ("iij,...j", [(3, 3, 4), (2, 4)]),
    ("ni,ij,nj->n", [(5, 3), (3, 4), (5, 4)]),
]
MORE_CASES = [
    ("ii", [(3, 3)]),
    ("ba", [(2, 3)]),
    ("aB,Bc", [(2, 3), (3, 4)]),
    ("bA,c", [(2, 3), (4,)]),
    ("i, i ->", [(3,), (3,)]),
    (",ij->j", [(), (2, 3)]),
    ("ij,jk->ik", [(2, 1), (3, 4)]),
    ("ij,jk->ik", [(2, 0), (0, 4)]),
    ("ij,jk->k", [(0, 3), (3, 4)]),
    ("i...j,j...->...i", [(2, 5, 1, 3), (3, 4)]),
    ("abcd,dbef->feca", [(2, 3, 4, 5), (5, 3, 2, 3)]),
    ("ab,cd,bc,de->ae", [(2, 3), (4, 5), (3, 4), (5, 2)]),
    ("abcde,efghi->abcdfghi", [(2,) * 5, (2,) * 5]),
]


def check(subscripts, shapes, dtype="float32", reads=True):
    hosts, arrays = zip(*(pair(s, dtype, i) for i, s in enumerate(shapes)), strict=True)
    got, expected = np.einsum(subscripts, *arrays), np.einsum(subscripts, *hosts)
    assert (got.shape, got.dtype) == (expected.shape, expected.dtype), subscripts
    if reads:
        assert_same(got, expected, f"{subscripts} of {shapes}")


@pytest.mark.parametrize(("subscripts", "shapes"), CASES + MORE_CASES)
def test_it_is_numpys(subscripts, shapes):
    check(subscripts, shapes, reads=IS_FULL or (subscripts, shapes) in CASES)


@pytest.mark.parametrize(
    "dtype", quick_and_full([], ["bool", "uint8", "int32", "float16", "complex64"])
)
def test_every_type_keeps_its_own_arithmetic(dtype):
    for case in CASES:
        check(*case, dtype)


def test_random_subscripts():
    chance = random.Random(1)
    for _ in range(100):
        extents = {label: chance.randint(1, 4) for label in "abcde"}
        terms = [
            "".join(chance.choices("abcde", k=chance.randint(0, 3)))
            for _ in range(chance.randint(1, 4))
        ]
        used = sorted(set("".join(terms)))
        output = chance.choice(["", "->" + "".join(chance.sample(used, len(used) // 2))])
        shapes = [tuple(extents[label] for label in term) for term in terms]
        check(",".join(terms) + output, shapes, reads=IS_FULL)


@in_full_run
def test_sublists_dtype_and_out():
    (a, x), (b, y) = pair((2, 3, 4)), pair((4, 5), "int32")
    assert_same(ad.einsum(x, [..., 30], y, [30, 1]), np.einsum(a, [..., 30], b, [30, 1]))
    assert_same(ad.einsum(x, [0, 1, 2], [2, 0], dtype="d"), a.sum(1, "d").T)
    out = ad.empty(5, "int64")
    assert ad.einsum("ij->j", y, out=out) is out
    assert_same(out, b.sum(0))


def test_a_diagonal_is_a_view_that_can_be_written():
    a = ad.asarray(np.zeros((2, 2), "float32"))
    ad.einsum("ii->i", a)[...] = 1
    assert a.tolist() == [[1, 0], [0, 1]]


def test_a_chain_is_contracted_from_its_thin_end():
    n = 2**20  # The first two alone would make 2**40 elements.

    steps = contraction_for("ik,jk,j->i", ((n, 2), (n, 2), (n,))).steps
    assert steps[0] == (1, 2, {"k"})


@pytest.mark.parametrize(
    ("subscripts", "message"),
    [
        ("ij,jk", "disagree on the extent of 'j'"),
        ("ii,jk", "disagree on the extent of 'i'"),
        ("ij", "is for 1 operands, not 2"),
        ("i,jk", "'i' do not fit the shape"),
        ("i1,jk", "not letters"),
        ("......,jk", "at most one ellipsis"),
        ("ij,kl->ii", "'i' must be there once"),
        ("ij,kl->m", "'m' must be there once, and in some operand"),
        ("...j,kl->k", "needs an ellipsis"),
    ],
)
def test_bad_subscripts_are_explained(subscripts, message):
    with pytest.raises(ValueError, match=message):
        ad.einsum(subscripts, ad.empty((2, 3)), ad.empty((2, 3)))
