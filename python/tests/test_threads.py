"""Threads that write to one array. Each statement is one step, so no write is lost."""

import random
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from support import IS_FULL, assert_same

import atidlas as ad

THREADS, TURNS = 4, 1000 if IS_FULL else 60
# Each adds, so the order in which the threads run them makes no difference.
UPDATES = [
    *["x += o", "x -= -2 * o", "x.T[...] += 1", "x[1:] += o[1:]", "x[k] += 1", "x[k, 2] += 1"],
    *["x[0, 0] += o[1, 1]", "x[[k]] += 1", "x[[0, 3, 0]] += 1", "x[:, [1, 2]] += o[:, :2]"],
    *["x[MASK] += 1", "np.add(x, o, out=x)", "np.add(x, 1, x, where=MASK)"],
]
# These leave every element as it is, unless they put back what they read before another's write.
REWRITES = ["x *= 1", "x @= identity", "x[o < 0] = 0", "x[:, o[0] < 0] = 0", "x.clip(0, out=x)"]
REWRITES += ["x.round(out=x)", "x.take([0, 1, 2, 3], 0, x)", "x[None].sum(0, out=x)"]


@pytest.fixture(autouse=True)
def _with_frequent_switches():
    interval = sys.getswitchinterval()
    sys.setswitchinterval(1e-6)
    yield
    sys.setswitchinterval(interval)


def variables(make):
    hosts = {
        "x": np.zeros((4, 4), "f"),
        "o": np.ones((4, 4), "f"),
        "identity": np.eye(4, dtype="f"),
    }
    return {name: make(host) for name, host in hosts.items()} | {"MASK": np.eye(4, dtype=bool)}


def assert_no_write_is_lost(programs):
    codes = [compile("\n".join(lines), "", "exec") for lines in programs]
    ours, theirs, start = variables(ad.asarray), variables(np.array), threading.Barrier(THREADS)

    def work(k):
        start.wait()
        exec(codes[k], ours | {"np": np, "k": k})

    with ThreadPoolExecutor(THREADS) as pool:
        list(pool.map(work, range(THREADS)))
    for k, code in enumerate(codes):
        exec(code, theirs | {"np": np, "k": k})
    assert_same(ours["x"], theirs["x"])


@pytest.mark.parametrize("update", UPDATES)
def test_an_update_is_one_step(update):
    assert_no_write_is_lost([[update] * TURNS] * THREADS)


@pytest.mark.parametrize("rewrite", REWRITES)
def test_a_statement_puts_back_no_old_value(rewrite):
    assert_no_write_is_lost([["x += o", rewrite] * TURNS] * THREADS)


@pytest.mark.parametrize("seed", range(10 if IS_FULL else 2))
def test_random_statements_lose_no_write(seed):
    draw = random.Random(seed).choices
    assert_no_write_is_lost([draw(UPDATES + REWRITES, k=3 * TURNS) for _ in range(THREADS)])


def test_a_large_read_sees_all_of_an_update_or_none():
    x = ad.asarray(np.zeros(1 << 22, "f"))

    def count():
        for _ in range(TURNS):
            np.add(x, 1, out=x)
            x[:1].item()

    with ThreadPoolExecutor(1) as pool:
        counting = pool.submit(count)
        while not counting.done():
            assert np.ptp(np.asarray(x)) == 0
        counting.result()
    assert x[-1:].item() == TURNS


def test_an_element_with_a_name_keeps_its_value_through_another_threads_write():
    x = ad.asarray(np.zeros(4, "f"))
    element = x[0]
    with ThreadPoolExecutor(1) as pool:
        pool.submit(x.fill, 7).result()
    element += 1
    x[0] = element
    assert x.tolist() == [1, 7, 7, 7]


def test_an_update_reads_its_element_before_its_operand_is_made():
    def operand(x):
        x[0] = 7
        return 1

    x = ad.asarray(np.zeros(4, "f"))
    x[0] += operand(x)
    assert x.tolist() == [1, 0, 0, 0]
