import dask.array as da
from support import assert_same, in_full_run, small_integers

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
