"""Loops that leave results pending take bounded memory, linear time and few kernels."""

import numpy as np
import pytest
from support import assert_same, counting, pair, small_integers

import atidlas as ad


@pytest.fixture
def context():
    """Its statistics owe nothing to other tests."""
    return ad.Context(ad.default_context().device)


def test_small_pending_results_do_not_keep_their_large_operands(context):
    host, losses = np.ones(2**20, "float32"), []
    for _ in range(100):
        x = ad.asarray(host, device=context)
        losses.append((x * x).sum())
    assert context.statistics().allocations < len(losses) + 25  # The others were reused.
    assert context.statistics().launches >= 75
    assert {float(loss) for loss in losses} == {2**20}


def test_large_pending_results_of_one_operand_stay_pending(context):
    x = ad.empty(2**25, "float32", device=context)
    results = [x + 1, x + 2]
    del x
    ad.zeros(1, device=context)
    assert context.statistics().launches == 0
    assert all("matrix_axpy" in ad.explain(each) for each in results)


def test_a_write_leaves_few_readers_for_the_next_to_look_at():
    x, elements = ad.asarray(np.zeros(1001, "float32")), []
    for i in range(1000):
        x[i + 1] = x[i] + 1
        elements.append(x[i])
    assert sum("matrix_axpy" in ad.explain(each) for each in elements) <= 66
    assert [float(each) for each in elements] == list(range(1000))


def test_a_write_computes_any_number_of_results_first():
    host, x = pair(9)
    results = [x + i for i in range(44000)]
    x += 1
    for i in (0, 21000, 43999):
        assert_same(results[i], host + i)
    assert_same(x, host + 1)


def test_more_results_than_one_plan_holds_are_evaluated_together():
    host, x = pair(9)

    def chain(y):
        for _ in range(30):
            y = ad.where(y, y, x)
        return y

    results = [chain(x) for _ in range(1200)]
    ad.eval(*results)
    assert_same(results[-1], host)


def test_the_number_of_results_before_a_write_needs_no_kernel_of_its_own(context):
    host = small_integers(9)
    x, o = ad.asarray(host, device=context), ad.asarray(np.ones(9, "f"), device=context)

    def turn(count):
        results = [x * i for i in range(count)]
        np.add(x, o, out=x)
        for i, result in enumerate(results):
            assert_same(result, (host + count) * i)
        return context.statistics().compilations

    kernels = [turn(count) for count in range(31)]
    assert kernels[-1] == kernels[3] <= 4


def test_a_write_shares_its_kernel_with_the_results_that_it_uses():
    host, x = pair(9)
    first = x + 1
    second, third = first + x, first * x
    with counting() as counts:
        x[...] = second - third
    assert counts.launches == 1
    assert_same(third, (host + 1) * host)
