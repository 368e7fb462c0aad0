import dask.array as da
import numpy as np
import pytest
from support import assert_same, in_full_run, quick_and_full, small_integers

import atidlas as ad
import atidlas.dask


def on_devices(host):
    return da.from_array(host, chunks=8).map_blocks(ad.asarray)


def test_a_blocked_product_and_reductions_run_on_both_workers(client):
    devices = atidlas.dask.assign_devices(client)
    assert len(devices) == 2
    assert set(devices.values()) <= {device.name for device in ad.devices()}

    a, b = small_integers((16, 24)), small_integers((24, 16), seed=1)
    x, y = on_devices(a), on_devices(b)
    assert_same((x @ y).compute(scheduler=client), a @ b)
    assert_same(x.dot(y).compute(scheduler=client), a @ b)
    assert_same((x * x).sum().compute(scheduler=client), (a * a).sum())
    assert all(counts.launches > 0 for counts in client.run(ad.statistics).values())


@in_full_run
def test_means_extrema_and_rechunking(client):
    a = small_integers((16, 24))
    x = on_devices(a)
    assert_same(x.mean(axis=0).compute(scheduler=client), a.mean(axis=0))
    assert_same(x.T[1:].rechunk(5).max(axis=1).compute(scheduler=client), a.T[1:].max(axis=1))


def test_a_product_of_batches():
    a = small_integers((2, 8, 8))
    x = da.from_array(a, chunks=(2, 4, 4)).map_blocks(ad.asarray)
    assert_same((x @ x).compute(), a @ a)


@pytest.mark.parametrize("axis", quick_and_full([None], [0, 1]))
def test_the_places_of_extrema(axis):
    a = np.random.default_rng(0).permutation(16 * 24).reshape(16, 24).astype("float32")
    assert_same(on_devices(a).argmax(axis).compute(), a.argmax(axis))


def test_a_dask_array_of_our_chunks_can_be_an_operand_with_out():
    a = small_integers((16, 24))
    x = ad.asarray(a)
    assert_same(ad.add(x, on_devices(a).map_blocks(np.asarray), out=x), 2 * a)
