"""Image analysis: segment the nuclei in a fluorescence micrograph and measure them."""

import random

import numpy as np


def gaussian_blur(img, sigma):
    r = int(np.ceil(3 * sigma))
    kernel = np.exp(-0.5 * (np.arange(-r, r + 1) / sigma) ** 2)
    kernel /= kernel.sum()
    out = np.pad(img, r, mode="reflect")
    for axis in (0, 1):
        out = np.apply_along_axis(np.convolve, axis, out, kernel, mode="valid")
    return out


def neighbourhood(img, **pad):
    p = np.pad(img, 1, **pad)
    h, w = img.shape
    return np.stack([p[i : i + h, j : j + w] for i in range(3) for j in range(3)])


def otsu(img):
    counts, edges = np.histogram(img, bins=32)
    centres = (edges[:-1] + edges[1:]) / 2
    p = counts / counts.sum()
    w, mu = np.cumsum(p)[:-1], np.cumsum(p * centres)[:-1]
    between = (np.dot(p, centres) * w - mu) ** 2 / (w * (1 - w))
    return edges[1:-1][np.argmax(between)]


def label(mask):
    labels = np.arange(1, mask.size + 1).reshape(mask.shape) * mask
    for _ in range(40):
        grown = neighbourhood(labels).max(axis=0) * mask
        if np.array_equal(grown, labels):
            break
        labels = grown
    ids, inverse = np.unique(labels, return_inverse=True)
    return inverse.reshape(mask.shape), len(ids) - 1


def main():
    rng = random.Random(5)
    yy, xx = np.mgrid[0:48, 0:64]
    scene = 20 + 0.2 * xx
    for cy, cx, a, b in [(10, 12, 5, 7), (13, 41, 7, 5), (33, 20, 6, 6), (35, 50, 5, 8)]:
        scene += rng.uniform(120, 170) * np.exp(
            -((((yy - cy) / a) ** 2 + ((xx - cx) / b) ** 2) ** 2)
        )
    scene += np.array([rng.gauss(0, 6) for _ in range(scene.size)]).reshape(scene.shape)
    scene.flat[rng.sample(range(scene.size), 15)] = 255  # hot pixels
    raw = np.clip(np.rint(scene), 0, 255).astype(np.uint8)

    img = np.median(neighbourhood(raw.astype(float), mode="edge"), axis=0)
    smooth = gaussian_blur(img, 1.0)
    threshold = otsu(smooth)
    mask = neighbourhood(neighbourhood(smooth > threshold).all(axis=0)).any(axis=0)
    outline = mask & ~neighbourhood(mask).all(axis=0)
    labels, n = label(mask)

    area = np.bincount(labels.ravel())[1:]
    intensity = np.bincount(labels.ravel(), weights=img.ravel())[1:] / area
    pixels = [np.argwhere(labels == k) for k in range(1, n + 1)]
    moments = np.linalg.eigvalsh(np.array([np.cov(p.T) for p in pixels]))
    return {
        "threshold": threshold,
        "count": n,
        "area": area,
        "perimeter": np.bincount(labels[outline], minlength=n + 1)[1:],
        "net_intensity": intensity - np.median(img[~mask]),
        "centroids": np.array([p.mean(axis=0) for p in pixels]),
        "extent": np.array([np.ptp(p, axis=0) + 1 for p in pixels]),
        "axis_lengths": 4 * np.sqrt(moments),
        "edge_sharpness": np.hypot(*np.gradient(smooth))[outline].mean(),
        "saturated": np.count_nonzero(raw == 255),
    }


if __name__ == "__main__":
    for name, value in main().items():
        print(name, value)
