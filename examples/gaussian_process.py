"""Fits a Gaussian process to noisy samples of a curve, and plots its mean and 95% interval.

Usage: python gaussian_process.py [PICTURE]
"""

import sys
from typing import Any

import numpy as np
from matplotlib.figure import Figure

import atidlas as ad

SAMPLES, POINTS = 1000, 400
NOISE, LENGTH_SCALE = 0.3, 0.7


def truth(x: Any) -> Any:
    """Plain NumPy, which serves both kinds of array."""
    return np.sin(2 * x) + 0.3 * x


@ad.elementwise
def covariance(s: ad.Array, t: ad.Array) -> ad.Array:
    return ad.exp(-(((s - t) / LENGTH_SCALE) ** 2) / 2)


def predict(x: ad.Array, y: ad.Array, grid: ad.Array) -> tuple[ad.Array, ad.Array]:
    """The mean and the standard deviation of the curve at each point of `grid`."""
    # One kernel writes this matrix; neither the differences nor the identity are ever stored.
    among_samples = covariance(x[:, None], x) + NOISE**2 * ad.eye(len(x), dtype=x.dtype)
    factor = ad.linalg.cholesky(among_samples)
    weights = ad.linalg.solve_triangular(factor, covariance(x[:, None], grid), lower=True)
    mean = weights.T @ ad.linalg.solve_triangular(factor, y, lower=True)
    return mean, ad.sqrt(1 - (weights**2).sum(axis=0))


def main(picture: str = "gaussian_process.png") -> None:
    random = np.random.default_rng(0)
    x = random.uniform(-5, 3.5, SAMPLES).astype(np.float32)
    x[x > 0] += 1.5  # A gap, in which the interval should widen.
    y = (truth(x) + random.normal(0, NOISE, SAMPLES)).astype(np.float32)
    grid = np.linspace(-5, 5, POINTS, dtype=np.float32)

    mean, deviation = map(np.asarray, predict(ad.asarray(x), ad.asarray(y), ad.asarray(grid)))
    error = mean - truth(grid)
    print(f"device: {ad.default_context().device.name}")
    print(f"RMS error: {np.sqrt(np.mean(error**2)):.3f}")
    print(f"inside the interval: {np.mean(abs(error) < 1.96 * deviation):.0%}")

    figure = Figure(figsize=(8, 4), layout="constrained")
    axes = figure.subplots()
    axes.plot(x, y, ".", color="0.7", markersize=3, label="samples")
    low, high = mean - 1.96 * deviation, mean + 1.96 * deviation
    axes.fill_between(grid, low, high, alpha=0.3, label="95% interval")
    axes.plot(grid, mean, label="mean")
    axes.plot(grid, truth(grid), "k--", linewidth=1, label="truth")
    axes.legend()
    figure.savefig(picture)
    print(f"wrote {picture}")


if __name__ == "__main__":
    main(*sys.argv[1:])
