"""The functions that are composed from others, each called through NumPy on both kinds of array.

Most calls need kernels of their own. So the quick run checks every call's shape and dtype, and the
elements of those in QUICK. The full run checks all elements.
"""

import warnings

import numpy as np
import pytest
from support import IS_FULL, assert_close, small_integers

import atidlas as ad

HOSTS = {
    "x": small_integers(11, seed=1),
    "v": small_integers(4, seed=2),
    "t": np.array([0, 1, 3, 4, 8], "float32"),
    "A": small_integers((4, 5), seed=3),
    "T": small_integers((2, 3, 4), seed=4),
    "K": small_integers((4, 5), "int32", seed=5),
    "z": small_integers((2, 6), "complex64", seed=6),
    "N": np.array([[1, np.nan, 4], [np.nan] * 3, [np.nan, np.nan, -2], [3, np.inf, 0]], "float32"),
}
QUICK = [
    "np.roll(A, (1, -7), (0, 1))",
    "np.pad(A, ((1, 2), (0, 1)), constant_values=((7, 8), (5, 6)))",
    "np.convolve(x, v, 'same')",
    "np.nanmean(N, 1)",
    "np.cross(T[0].T, T[1].T)",
]
OTHERS = """
np.roll(T, 5); np.roll(T, 2, 1); np.roll(A, (1, 2), 1); np.roll(A, 4, 0); np.roll(A[:0], 1, 0)
np.roll(A.T, 1, (0, -1)); np.roll(z, -1, 1); np.roll(A > 0, 1, 1); np.roll(x[::-2], 2)
np.pad(T, 1); np.pad(K, (0, 2), constant_values=9)
np.pad(A[:0], 1); np.pad(A[:0], 1, constant_values=(2, 3))
np.pad(x, 0); np.pad(A > 0, 1, constant_values=True); np.pad(z, 1, constant_values=1j)
np.pad(A, (9, 2), 'reflect'); np.pad(A, (2, 11), 'symmetric'); np.pad(A, (9, 2), 'wrap')
np.pad(A, (9, 2), 'edge'); np.pad(x[:1], 2, 'reflect')
np.tile(x, 2); np.tile(v, (2, 1, 3)); np.tile(T, (2, 1)); np.tile(A, 0); np.tile(A.T, (1, 1))
np.tile(A.reshape(2, 2, 5, 1, 1) * T[0, :2, :2], (2,) * 5)
np.repeat(A, 2); np.repeat(T, 3, 1); np.repeat(A, [1, 0, 2, 3], 0); np.repeat(x[0], 3)
np.meshgrid(x, v, t); np.meshgrid(x, v, indexing='ij', sparse=True); np.meshgrid(x)
np.broadcast_arrays(T, v); np.kron(A, T); np.kron(x, A); np.kron(x[0], x[1])
np.lib.stride_tricks.sliding_window_view(A, (2, 3))
np.lib.stride_tricks.sliding_window_view(T, 2, 1)
np.lib.stride_tricks.sliding_window_view(x, (2, 3), (0, 0))
np.column_stack([v, A]); np.append(A, x); np.append(A, K, 0); np.unstack(T, axis=1)
np.split(A, 2); np.split(x, [2, -3, 20]); np.array_split(A, 3, 1); np.array_split(v, 6)
np.diff(x); np.diff(T, 2, 1); np.diff(A > 0, axis=0); np.diff(A, prepend=0, append=A); np.diff(v, 9)
np.gradient(A); np.gradient(K, 2, 0.5); np.gradient(A, t, axis=1); np.gradient(x, 2, edge_order=2)
np.gradient(A.T, t, axis=0, edge_order=2); np.gradient(x[:2])
np.trapezoid(A); np.trapezoid(A.T, t, axis=0); np.trapezoid(K, dx=3); np.trapezoid(A, A[::-1])
np.interp(A * 1.75, t, A[0]); np.interp(A * 3, t, z[0, :5], 7, 9); np.interp(x[0], t[:1], t[1:2])
np.interp(A * 1.75, t[::-1], A[0], period=3.5)
np.interp(N, t[:3], N[3]); np.interp(x / 2, t[:3], N[3, ::-1]); np.interp(t, t[:3], N[0])
np.polyval(v, A); np.polyval([1, 0, 2], x); np.polyval(v[:0], x)
np.convolve(x, v); np.convolve(v, x, 'same'); np.convolve(x, t, 'same'); np.convolve(v, x, 'valid')
np.convolve(K[0], K[1]); np.convolve(x, x[:1]); np.convolve(x + 4, N[3] + 1)
np.convolve(x > 0, v > 0)
np.correlate(x, v); np.correlate(v, x, 'same'); np.correlate(x, v, 'same')
np.correlate(t, x, 'full')
np.correlate(z[0], z[1, :3], 'full'); np.correlate(z[0, :2], z[1], 'full')
np.cross(T, T[0, :, ::-1], axis=-2); np.cross(K[:, :3], v[:3])
np.ptp(T, (0, 2)); np.average(A, 1, t); np.average(K, weights=K + 4)
np.average(A, 0, returned=True)
np.average(T, (2, 1), A[:, :3] + 4, True, keepdims=True)
np.cov(A); np.cov(x); np.cov(A, K, False, True); np.cov(z, ddof=0); np.cov(A, dtype='f')
np.corrcoef(A); np.corrcoef(t, A[0]); np.corrcoef(A, rowvar=False); np.corrcoef(x); np.corrcoef(z)
np.nansum(N, 0); np.nanprod(N, 1); np.nanmax(N, 1); np.nanmin(N, 1, keepdims=True); np.nanmax(K)
np.nanvar(N, 1); np.nanstd(N, 1, ddof=1); np.nanmean(K, 0); np.nanvar(z)
np.nanmean(N.astype('e'), 0)
np.nan_to_num(N); np.nan_to_num(-N, nan=5, neginf=-9); np.nan_to_num(K)
np.nan_to_num(N.astype('F'))
"""


@pytest.mark.parametrize("call", QUICK + OTHERS.strip().replace("\n", "; ").split("; "))
def test_it_is_numpys(call):
    got = eval(call, {"np": np} | {name: ad.asarray(host) for name, host in HOSTS.items()})
    with warnings.catch_warnings(action="ignore"):
        expected = eval(call, {"np": np} | HOSTS)
    if not isinstance(expected, tuple | list):
        got, expected = [got], [expected]
    for ours, theirs in zip(got, expected, strict=True):
        assert (type(ours), ours.shape, ours.dtype) == (ad.Array, theirs.shape, theirs.dtype)
        if IS_FULL or call in QUICK:
            assert_close(ours, theirs)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda a: ad.pad(a, -1), "must not be negative"),
        (lambda a: ad.pad(a, 1, "mean"), "the mode is 'mean'"),
        (lambda a: ad.pad(a, (1, 2, 3)), "do not fit the shape"),
        (lambda a: ad.pad(a[:0], 1, "edge"), "no elements to pad with"),
        (lambda a: ad.tile(a, -1), "cannot repeat an array -1 times"),
        (lambda a: ad.split(a, 3), "does not divide into 3 equal pieces"),
        (lambda a: ad.diff(a, -1), "must not be negative"),
        (lambda a: ad.gradient(a[:1]), "too short"),
        (lambda a: ad.gradient(a, a[0], axis=0), "do not fit axis 0"),
        (lambda a: ad.convolve(a, a[0]), "expected two vectors"),
        (lambda a: ad.correlate(a[0], a[0], "all"), "the mode is 'all'"),
        (lambda a: ad.cross(a, a), "vectors of 3 elements, not of 5"),
        (lambda a: ad.average(a, 0, a[0]), "do not fit axis 0"),
        (lambda a: ad.cov(a[None]), "expected vectors or matrices"),
        (lambda a: ad.lib.stride_tricks.sliding_window_view(a, 6, 1), "does not fit"),
    ],
)
def test_bad_arguments_are_explained(call, message):
    with pytest.raises(ValueError, match=message):
        call(ad.empty((4, 5)))
