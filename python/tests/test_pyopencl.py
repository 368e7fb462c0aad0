import gc

import numpy as np
import pyopencl as cl
import pyopencl.array as cla
import pytest
from support import assert_same, pair, small_integers

import atidlas as ad


@pytest.fixture(scope="module")
def queue():
    context = cl.Context([ad.default_context().queue.device])  # Intel's queues do not hold it.
    yield cl.CommandQueue(context)


def test_its_arrays_are_shared_on_its_queue(queue):
    host = small_integers(9)
    theirs = cla.to_device(queue, host)
    ours = ad.asarray(theirs)
    assert ours.context.queue == queue
    ours += 1
    np.testing.assert_array_equal(theirs.get(), host + 1)
    theirs.set(host)
    assert_same(ours + theirs, 2 * host)
    assert_same(ad.asarray(theirs[7:1:-2]), host[7:1:-2])


def test_our_arrays_are_shared_on_our_queue():
    host, x = pair(9)
    ours = x + 1
    theirs = ad.to_pyopencl(ours[2:])
    assert theirs.queue == ours.context.queue
    assert ad.asarray(theirs).context == ours.context
    np.testing.assert_array_equal(theirs.get(), host[2:] + 1)
    theirs.set(host[2:])
    assert_same(ours[2:], host[2:])


def test_a_lent_buffer_outlives_its_array_and_is_not_reused():
    host, x = pair(9)
    theirs = ad.to_pyopencl(x + 1)
    gc.collect()
    ad.eval(x + 5)
    np.testing.assert_array_equal(theirs.get(), host + 1)


def test_a_write_through_one_wrapper_changes_no_expression_of_another(queue):
    host = small_integers(9)
    theirs = cla.to_device(queue, host)
    earlier = ad.asarray(theirs) + 1
    ad.asarray(theirs)[...] = 0
    assert_same(earlier, host + 1)


def test_what_cannot_be_shared_is_refused(queue):
    theirs = cla.to_device(queue, small_integers(9))
    with pytest.raises(ad.DeviceError, match="another OpenCL context"):
        ad.asarray(theirs, device=ad.default_context())
    with pytest.raises(ValueError, match="no queue"):
        ad.asarray(theirs.with_queue(None))
    with pytest.raises(ValueError, match="does not fit"):
        ad.asarray(cla.Array(queue, (10,), "float32", data=theirs.data))
    with pytest.raises(TypeError, match="S4"):
        ad.asarray(theirs.view("S4"))


@pytest.mark.parametrize("kept", [lambda t: t, lambda t: t + 0])
def test_a_result_that_was_assigned_to_a_shared_buffer_keeps_its_own_values(kept):
    (host, x), target = pair(9), ad.empty(9, "float32")
    theirs = ad.to_pyopencl(target)
    holder = [x + 1]
    result = kept(holder[0])
    target[:] = holder.pop()[:]
    theirs.set(np.zeros(9, np.float32))
    assert_same(result, host + 1)


def test_a_copy_of_its_array_is_made_at_once(queue):
    host = small_integers(9)
    theirs = cla.to_device(queue, host)
    copy = ad.array(theirs)
    theirs.set(host + 1)
    assert_same(copy, host)
    assert_same(ad.add(host, theirs), 2 * host + 1)


READS = ["x + 1", "x[3]", "x.sum()", "x.copy()", "x[:, None] * x", "(x + 1) * x", "traced(x)"]
READS += ["x[[2, 0]]", "np.broadcast_to(x[1:], (3, 8)) + 1"]


@pytest.mark.parametrize("read", READS)
@pytest.mark.parametrize("is_lent", [False, True])
def test_a_result_has_the_values_that_a_shared_buffer_had_when_it_was_made(queue, read, is_lent):
    host, x = pair(9)
    theirs = ad.to_pyopencl(x) if is_lent else cla.to_device(queue, host)
    x = x if is_lent else ad.asarray(theirs)
    result = eval(read, {"np": np, "x": x, "traced": ad.elementwise(lambda y: (y + 1) * y)})
    theirs.set(host + 5)
    assert_same(result, eval(read, {"np": np, "x": host, "traced": lambda y: (y + 1) * y}))


def test_an_update_of_a_shared_buffer_is_one_kernel(queue):
    host = small_integers(9)
    theirs = cla.to_device(queue, host)
    ours = ad.asarray(theirs)
    before = ours.context.statistics()
    ours += 1
    np.add(ours, 1, out=ours)
    after = ours.context.statistics()
    assert (after.launches, after.allocations) == (before.launches + 2, before.allocations)
    np.testing.assert_array_equal(theirs.get(), host + 2)
