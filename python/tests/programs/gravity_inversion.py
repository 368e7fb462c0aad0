"""Geophysics: reduce a gravity survey and invert it for the density of a buried layer."""

import random

import numpy as np

G = 6.674e-11
MGAL = 1e5


def normal_gravity(lat_deg):
    s2 = np.sin(np.deg2rad(lat_deg)) ** 2
    return 978032.53359 * (1 + 0.00193185265241 * s2) / np.sqrt(1 - 0.00669437999013 * s2)


def sensitivity(stations, cells, volume):
    d = stations[:, np.newaxis, :] - cells[np.newaxis, :, :]
    return MGAL * G * volume * d[..., 2] / np.linalg.norm(d, axis=-1) ** 3


def main():
    rng = random.Random(11)
    xy = np.array([[rng.uniform(0, 4000), rng.uniform(0, 3000)] for _ in range(120)])
    x, y = xy.T
    elev = 120 + 40 * np.sin(x / 900) * np.cos(y / 700)
    lat = 46.0 + y / 111.2e3
    stations = np.column_stack([x, y, elev])

    nx, ny = 10, 8
    xc, dx = np.linspace(200, 3800, nx, retstep=True)
    yc, dy = np.linspace(200, 2800, ny, retstep=True)
    X, Y = np.meshgrid(xc, yc)
    cells = np.c_[X.ravel(), Y.ravel(), np.full(X.size, -450.0)]
    rho = 400 * np.exp(-((np.hypot(X - 1500, Y - 1700) / 550) ** 2))
    rho[(np.abs(X - 3000) < 450) & (Y < 1200)] -= 250
    K = sensitivity(stations, cells, dx * dy * 300)

    noise = np.array([rng.gauss(0, 0.02) for _ in x])
    height_effect = (2 * np.pi * G * MGAL * 2670 - 0.3086) * elev
    observed = normal_gravity(lat) + height_effect + K @ rho.ravel() + 2e-4 * x + noise

    # Bouguer anomaly, less a planar regional field
    bouguer = observed - normal_gravity(lat) - height_effect
    A = np.vstack([np.ones_like(x), x / 1000, y / 1000]).T
    plane, *_ = np.linalg.lstsq(A, bouguer, rcond=None)
    residual = bouguer - A @ plane
    Kr = K - A @ (np.linalg.pinv(A) @ K)

    # Damping by generalised cross-validation, then a smoothness-constrained inversion
    U, s, Vt = np.linalg.svd(Kr, full_matrices=False)
    lams = np.logspace(-5, -2, 16)
    filt = s**2 / (s**2 + lams[:, None] ** 2)
    misfit = np.sum((residual - (filt * (U.T @ residual)) @ U.T) ** 2, axis=1)
    gcv = misfit / (len(x) - filt.sum(axis=1)) ** 2
    best = np.argmin(gcv)
    Dx = np.kron(np.eye(ny), np.diff(np.eye(nx), axis=0))
    Dy = np.kron(np.diff(np.eye(ny), axis=0), np.eye(nx))
    H = Kr.T @ Kr + lams[best] ** 2 * (Dx.T @ Dx + Dy.T @ Dy + 0.1 * np.identity(nx * ny))
    model = np.linalg.solve(H, Kr.T @ residual).reshape(ny, nx)
    gy, gx = np.gradient(model, dy, dx)
    row, col = np.unravel_index(model.argmax(), model.shape)

    return {
        "regional_plane": plane,
        "gcv": gcv,
        "damping": lams[best],
        "model": model,
        "edge_strength": np.hypot(gx, gy),
        "resolution": np.einsum("k,kj->j", filt[best], Vt**2),
        "peak_xy": np.array([xc[col], yc[row]]),
        "excess_mass": np.trapezoid(np.trapezoid(model.clip(min=0), xc, axis=1), yc) * 300,
        "recovery": np.corrcoef(model.ravel(), rho.ravel())[0, 1],
    }


if __name__ == "__main__":
    for name, value in main().items():
        print(name, value)
