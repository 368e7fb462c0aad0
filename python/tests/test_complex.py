"""Functions of complex numbers, on their branch cuts and at the ends of the range."""

import numpy as np
import pytest
from support import quick_and_full

import atidlas as ad

FUNCTIONS = [np.arcsin, np.arccos, np.arctan, np.arcsinh, np.arccosh, np.arctanh]
FUNCTIONS += [np.sinh, np.cosh, np.log2, np.log10, np.sign]


def grid_of(sizes, dtype):
    parts = np.concatenate([sizes, np.negative(sizes)])
    z = np.empty((parts.size, parts.size), dtype)
    z.real, z.imag = parts[:, None], parts
    return z.ravel()


def assert_parts_close(name, z, found, expected):
    """Each part on its own, so that a small one is not lost beside a large one."""
    limits = np.finfo(z.dtype)
    for part in (np.real, np.imag):
        ours, theirs = part(np.asarray(found)), part(expected.astype(z.dtype))
        is_close = np.isclose(ours, theirs, 8 * limits.eps, 4 * limits.tiny, equal_nan=True)
        # Beside a NaN or an infinite angle, C leaves some signs open.
        is_close |= (abs(ours) == abs(theirs)) & ~np.isfinite(z)
        is_close &= (np.signbit(ours) == np.signbit(theirs)) | ~np.isfinite(z) | (name == "sign")
        assert is_close.all(), (
            name,
            part.__name__,
            z[~is_close],
            ours[~is_close],
            theirs[~is_close],
        )


@pytest.mark.parametrize("dtype", quick_and_full(["complex64"], ["complex128"]))
def test_each_part_is_that_of_the_c_library(dtype):
    limits = np.finfo(dtype)
    near_one = [1 - limits.eps, 1, 1 + limits.eps]
    sizes = [0, limits.tiny, 1e-20, 1e-4, 0.3, *near_one, 2.5, 70, 1e10, 1e19, limits.max]
    z = grid_of([*sizes, np.inf, np.nan], dtype)
    found = [f(ad.asarray(z)) for f in FUNCTIONS]
    ad.eval(*found)
    with np.errstate(all="ignore"):
        for f, ours in zip(FUNCTIONS, found, strict=True):
            expected = f(z.astype(np.clongdouble))
            if f is np.sign:  # As the array API standard has it, even beside an infinity.
                expected[np.isnan(z)] = complex(np.nan, np.nan)
            assert_parts_close(f.__name__, z, ours, expected)


def test_expm1_and_log1p_keep_the_digits_of_small_numbers():
    z = grid_of([1e-30, 1e-6, 0.01, 0.2, 0.9, 3], "complex64")
    found = [ad.expm1(z), ad.log1p(z)]
    ad.eval(*found)
    wide = z.astype(complex)
    # By the series where a double would lose them too.
    expected = [np.expm1(wide), np.where(abs(z) < 1e-9, wide, np.log(1 + wide))]
    for ours, theirs in zip(found, expected, strict=True):
        np.testing.assert_allclose(np.asarray(ours), theirs, 8 * 2.0**-23)
