"""Test matrices, and LAPACK's test ratios: residuals in units of n times epsilon."""

import numpy as np
from support import quick_and_full

LIMIT = 30
DTYPES = quick_and_full(["float32"], ["float64", "complex64", "complex128"])
KINDS = ["random", "graded", "clustered", "nearly singular", "tiny", "huge", "badly scaled"]


def normal(shape, dtype, seed=0):
    real, imaginary = np.random.default_rng(seed).standard_normal((2, *shape))
    return real + 1j * imaginary if np.dtype(dtype).kind == "c" else real


def adjoint(a):
    return a.conj().mT


def matrices(kind, batches, n, dtype, is_definite=False):
    """They are made in double, from singular values."""
    info = np.finfo(dtype)
    # Rounding must not make a definite matrix indefinite.
    least = float(info.eps) * (10 * n if is_definite else 1)
    values = {
        "graded": np.geomspace(1, least, n),
        "clustered": 1 + np.arange(n) % 2 + least * np.arange(n),
        "nearly singular": np.where(np.arange(n) < n / 2, 1, 10 * least),
    }.get(kind, np.linspace(1, 0.1, n))
    left, right = (np.linalg.qr(normal((*batches, n, n), dtype, seed)).Q for seed in (1, 2))
    a = (left * values) @ adjoint(left if is_definite else right)
    tiny = float(info.tiny) / float(info.eps)
    if kind == "badly scaled":
        scales = np.random.default_rng(3).permutation(np.geomspace(tiny**0.2, tiny**-0.2, n))
        a = scales[:, None] * a * scales
    return (a * {"tiny": tiny, "huge": 1 / tiny}.get(kind, 1)).astype(dtype)


def wide(a):
    return np.asarray(a).astype(np.result_type(a.dtype, float))


def ratio(residual, *operands):
    """The worst in the batch."""
    worst = np.linalg.norm(residual, 1, (-2, -1))
    for each in operands:
        worst = worst / np.linalg.norm(wide(each), 1, (-2, -1))
    return worst.max() / (residual.shape[-2] * np.finfo(operands[0].dtype).eps)
