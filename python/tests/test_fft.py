"""Fourier transforms, beside NumPy's in double."""

import numpy as np
import pytest
from support import assert_close, counting, in_full_run, quick_and_full

import atidlas as ad


def noise(shape, dtype):
    re, im = np.random.default_rng(0).standard_normal((2, *shape))
    return (re + 1j * im if np.dtype(dtype).kind == "c" else re).astype(dtype)


def assert_transforms_alike(name, host, **options):
    """The error is under 8 epsilon, in the norm."""
    function = getattr(np.fft, name)
    found = np.asarray(function(ad.asarray(host), **options))
    expected = function(host.astype(np.result_type(host, float)), **options)
    assert (found.shape, found.dtype) == (expected.shape, function(host, **options).dtype)
    allowed = 8 * np.finfo(found.dtype).eps * np.linalg.norm(expected)
    assert np.linalg.norm(found - expected) <= allowed, (name, host.shape, options)


@pytest.mark.parametrize("dtype", quick_and_full(["complex64"], ["complex128"]))
@pytest.mark.parametrize(
    "n", quick_and_full([1, 30, 1001], [2, 127, 131, 4096, 2 * 1009, 3**11, 100003])
)
def test_a_length_may_have_any_factors(n, dtype):
    assert_transforms_alike("fft", noise((3, n), dtype))


@in_full_run
@pytest.mark.parametrize("name", ["fft", "ifft", "rfft", "irfft", "hfft", "ihfft"])
def test_lengths_axes_and_scales_are_numpys(name):
    host = noise((5, 6, 7), "float32" if name in ("rfft", "ihfft") else "complex64")
    for n, axis, norm in [
        (None, 0, None),
        (4, 1, "ortho"),
        (45, -1, "forward"),
        (1, 1, "backward"),
    ]:
        assert_transforms_alike(name, host, n=n, axis=axis, norm=norm)
    assert getattr(ad.fft, name)(host[:0]).shape == getattr(np.fft, name)(host[:0]).shape


@in_full_run
@pytest.mark.parametrize("name", ["fft", "ifft", "rfft", "irfft"])
def test_several_axes_are_numpys(name):
    host = noise((5, 6, 7), "float64" if name == "rfft" else "complex128")
    assert_transforms_alike(f"{name}2", host)
    assert_transforms_alike(f"{name}n", host)
    assert_transforms_alike(f"{name}n", host, s=(-1, 8), axes=(2, 0), norm="ortho")


@in_full_run
@pytest.mark.parametrize("n", [1, 6, 7])
def test_frequencies_and_shifts_are_numpys(n):
    host = noise((n, 3), "float32")
    for f in (
        lambda fft: fft.fftfreq(n, 0.1),
        lambda fft: fft.rfftfreq(n, 0.1),
        lambda fft: fft.fftshift(host),
        lambda fft: fft.ifftshift(host, 0),
        lambda fft: fft.fft(np.arange(n)),
    ):
        assert_close(f(ad.fft), f(np.fft))


def test_the_launches_do_not_depend_on_the_number_of_lines():
    def launches(lines):
        a = ad.asarray(noise((lines, 1001), "complex64"))
        with counting() as counts:
            ad.eval(ad.fft.fft(a))
        return counts.launches

    assert launches(3) == launches(30)


def test_bad_arguments_are_named():
    with pytest.raises(ValueError, match="1 point or more, not 0"):
        ad.fft.fft(ad.zeros(0))
    with pytest.raises(ValueError, match="'unit'"):
        ad.fft.fft(ad.zeros(2), norm="unit")
    with pytest.raises(TypeError, match="real values, not complex128"):
        ad.fft.rfft(ad.zeros(2, complex))
