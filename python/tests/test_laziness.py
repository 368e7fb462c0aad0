import numpy as np
import pytest
from support import (
    assert_all_match,
    assert_close,
    assert_same,
    counting,
    pair,
    quick_and_full,
    small_integers,
)

import atidlas as ad


def test_an_expression_waits_and_is_then_one_kernel():
    (x, dx), (y, dy), (z, dz) = (pair(9, seed=seed) for seed in range(3))
    with counting() as building:
        result = 2 * dx + dy * np.exp(dz)
        plan = ad.explain(result)
    with counting() as reading:
        assert_close(result, 2 * x + y * np.exp(z))
        np.asarray(result)
    assert (building.launches, building.compilations, reading.launches) == (0, 0, 1)
    assert "matrix_axpy" in plan
    assert "exp(" in plan


def test_the_work_around_a_product_joins_its_kernel():
    (a, da), (b, db) = pair((20, 30)), pair(20)
    with counting() as alone:
        ad.eval(da @ da.T)
    with counting() as fused:
        assert_same(ad.maximum(2 * da @ da.T + db, 0), np.maximum(2 * a @ a.T + b, 0))
    assert fused.launches == alone.launches


def test_results_that_are_evaluated_together_share_a_kernel():
    host, x = pair(9)
    first, second = x + 1, x * x
    with counting() as counts:
        ad.eval(first, second)
        assert_same(first, host + 1)
        assert_same(second, host * host)
    assert counts.launches == 1


def test_a_result_that_is_used_twice_is_computed_once():
    _, x = pair(9)
    named = np.exp(x)
    ad.eval(named + 1)
    assert "exp(" not in ad.explain(named * 2)

    unnamed = np.exp(x)
    first, second = unnamed + 1, unnamed * 2
    del unnamed
    assert "exp(" in ad.explain(second)
    ad.eval(first)
    assert "exp(" not in ad.explain(second)


def test_repeated_doubling_takes_linear_time():
    host, x = pair(9)
    for _ in range(64):
        x = x + x
    assert_same(x, host * 2.0**64)


def test_a_write_changes_no_earlier_expression():
    def program(x):
        earlier = [x + 1, x[::-1] + 1, x.sum(), x[0], x.copy()]
        x[:4] = 7
        pending = x + 1
        earlier += [pending + 1, pending.copy()]
        pending += 1
        x[...] = pending
        x += 1
        return [*earlier, pending, x]

    assert_all_match(program, small_integers(9))


def test_an_update_in_place_is_one_kernel_and_takes_no_memory():
    (x, dx), (p, dp) = pair(5000), pair(5000, seed=1)
    with counting() as counts:
        for step in range(3):
            dx += step * dp
            dx[:] = dx + step * dp
    assert (counts.launches, counts.allocations) == (6, 0)
    assert_same(dx, x + 6 * p)


@pytest.mark.parametrize("step", [lambda x, y: x + y, lambda x, y: x + 0.5 * (y + y)])
def test_a_long_loop_neither_grows_nor_recompiles(step):
    context = ad.Context(ad.default_context().device)
    host = small_integers(9)
    y = ad.asarray(host, device=context)

    def loop(turns):
        x = y
        for _ in range(turns):
            x = step(x, y)
        assert_same(x, (turns + 1) * host)
        return context.statistics()

    loop(200)
    warm = loop(201)
    for turns in (202, 333, 20000):
        now = loop(turns)
        assert (now.compilations, now.allocations) == (warm.compilations, warm.allocations)
    assert now.launches - warm.launches > 20000 / 250  # It ran on the way.


PENDING = ["a @ a", "a @ a[0]", "a[:1] @ a[:, :1]", "p @ p", "a.sum(0)", "a.sum()", "p.sum(1)"]
PENDING += ["np.tril(a)", "a[[2, 0, 1]]", "np.arange(9, like=a).reshape(3, 3)"]
SEEN = ["{}.T", "{}[None]", "{}[..., None]", "np.flip({})", "{}.reshape(-1)[-3:]", "{}"]


@pytest.mark.parametrize("pending", quick_and_full(["(a + a[0])"], PENDING))
def test_a_result_that_is_never_stored_can_be_viewed_and_broadcast(pending):
    hosts = {"np": np, "a": small_integers((3, 3)), "p": small_integers((3, 3, 3), seed=1)}
    ours = hosts | {name: ad.asarray(hosts[name]) for name in "ap"}
    for view in SEEN:
        seen = view.format(f"({pending})")
        if (value := eval(seen, hosts)).ndim <= 3 and value.size > 0:
            for text in (f"{seen} + a", f"np.broadcast_to({seen}, p.shape).copy()"):
                assert_same(eval(text, ours), eval(text, hosts), text)


def test_a_pending_product_fills_a_batch():
    (host, a), batch = pair((7, 7)), ad.empty((2, 7, 7), "float32")
    batch[...] = a @ a
    assert_same(batch, [host @ host] * 2)
