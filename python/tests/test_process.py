"""Threads, forks and the exit of the interpreter."""

import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pyopencl as cl
from support import assert_same, pair, run_python

import atidlas as ad

PREAMBLE = """
import os, threading
import numpy as np
import atidlas as ad

x = ad.asarray(np.ones(9, "float32"))
"""


def test_threads_share_arrays_and_pending_results():
    host, x = pair(9)
    shared = [x + turn for turn in range(100)]

    def work(number):
        for turn, pending in enumerate(shared):
            own = pending + number
            own += 1
            assert_same(own, host + turn + number + 1)

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(work, range(4)))


def runs_beside(call, meanwhile):
    """Python is told never to take the GIL from a thread, so `call` has to let go of it."""
    started, has_returned, seen = threading.Event(), [], []

    def other():
        started.wait()
        seen.append(not has_returned)
        meanwhile()

    thread = threading.Thread(target=other)
    interval = sys.getswitchinterval()
    sys.setswitchinterval(1000)
    try:
        thread.start()
        started.set()
        call()
        has_returned.append(True)
        thread.join()
    finally:
        sys.setswitchinterval(interval)
    return seen == [True]


def test_a_build_lets_other_threads_run():
    never_cached = ad.define_function("fresh", ["x"], f"return x + {time.time_ns()}.0f;")
    result = never_cached(pair(9)[1])
    assert runs_beside(lambda: ad.eval(result), lambda: None)


def test_a_wait_lets_other_threads_run():
    _, x = pair(9)
    queue = x.context.queue
    for wait in (ad.finish, lambda: np.asarray(x)):
        gate = cl.UserEvent(queue.context)
        cl.enqueue_barrier(queue, wait_for=[gate])
        assert runs_beside(wait, lambda g=gate: g.set_status(cl.command_execution_status.COMPLETE))


def test_use_after_a_fork_raises_and_the_parent_goes_on():
    program = """
import warnings
warnings.simplefilter("ignore", DeprecationWarning)  # Of forking with threads.
pending = x + 1
if os.fork() == 0:
    for use in (lambda: x + 1, pending.tolist, x.tolist, ad.finish, ad.devices, lambda: ad.ones(1)):
        try:
            use()
        except ad.DeviceError as error:
            print("fork" in str(error))
    del x, pending
else:
    print(os.wait()[1], pending.tolist()[0])
"""
    assert run_python("-c", PREAMBLE + program).split() == [*["True"] * 6, "0", "2.0"]


def test_a_fork_before_the_first_use_is_harmless():
    program = """
import os
import atidlas as ad
if os.fork() != 0:
    os.wait()
print(ad.asarray([1]).tolist())
"""
    assert run_python("-W", "ignore", "-c", program).split() == ["[1]", "[1]"]


def test_the_exit_is_clean_with_arrays_in_cycles_and_threads_at_work():
    program = """
cycle = [x + 1, ad.Context(x.device)]
cycle.append(cycle)
working = threading.Event()

def work():
    while True:
        (x + 1).tolist()
        working.set()

for _ in range(3):
    threading.Thread(target=work, daemon=True).start()
working.wait()
for _ in range(1000):
    ad.eval(x + 1)
"""
    run_python("-c", PREAMBLE + program)
