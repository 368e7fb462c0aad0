"""What the tests share."""

import os
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pytest

import atidlas as ad

ROOT = Path(__file__).parents[2]
IS_FULL = bool(os.environ.get("ATIDLAS_TEST_FULL"))
INTEGERS = [f"{sign}int{bits}" for bits in (8, 16, 32, 64) for sign in ("", "u")]
DTYPES = ["bool", *INTEGERS, "float16", "float32", "float64", "complex64", "complex128"]

in_full_run = pytest.mark.skipif(not IS_FULL, reason="it compiles many kernels")


def quick_and_full(quick, others):
    """Parameters, of which the second list is for the full run."""
    return [*quick, *(pytest.param(each, marks=in_full_run) for each in others)]


def small_integers(shape, dtype="float32", seed=0):
    """With these every sum is exact, so no tolerance can hide an indexing bug."""
    real, imaginary = np.random.default_rng(seed).integers(
        -3, 4, (2, *np.atleast_1d(shape).tolist())
    )
    return (real + 1j * imaginary if np.dtype(dtype).kind == "c" else real).astype(dtype)


def pair(shape, dtype="float32", seed=0):
    """The same values on the host and on the device."""
    host = small_integers(shape, dtype, seed)
    return host, ad.asarray(host)


def assert_same(got, expected, message=""):
    assert isinstance(got, ad.Array), message
    np.testing.assert_array_equal(np.asarray(got), np.asarray(expected), message, strict=True)


def assert_close(got, expected, message="", ulps=16):
    """Relative to each element, or to 1 if that is larger."""
    assert isinstance(got, ad.Array), message
    expected = np.asarray(expected)
    if expected.dtype.kind not in "fc":
        assert_same(got, expected, message)
        return
    allowed = ulps * np.finfo(expected.dtype).eps
    np.testing.assert_allclose(
        np.asarray(got), expected, allowed, allowed, err_msg=message, strict=True
    )


def assert_all_match(formulas, *hosts, compare=assert_same):
    """Applies NumPy's functions to both kinds of array. Evaluated together, they share kernels."""
    got = formulas(*map(ad.asarray, hosts))
    with np.errstate(all="ignore"):
        expected = formulas(*hosts)
    ad.eval(*got)
    for number, (ours, theirs) in enumerate(zip(got, expected, strict=True)):
        compare(ours, theirs, f"formula {number}")


@contextmanager
def counting():
    """Afterwards, what it gave has the changes in the statistics."""
    counts, before = SimpleNamespace(), ad.statistics()
    yield counts
    for name, old, new in zip(before._fields, before, ad.statistics(), strict=True):
        setattr(counts, name, new - old)


def run_python(*arguments, cwd=None, is_quiet=True, **environment):
    """The output of a process that must end well and, if quiet, without a complaint."""
    child = subprocess.run(
        [sys.executable, *arguments],
        env=os.environ | environment,
        cwd=cwd,
        capture_output=True,
        text=True,
        timeout=600,
        check=False,
    )
    assert child.returncode == 0, child.stderr
    assert not (is_quiet and child.stderr)
    return child.stdout
