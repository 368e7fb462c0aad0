"""Bioinformatics: normalise RNA-seq counts and test for differential expression."""

import math
import random

import numpy as np


def simulate_counts(rng, n_genes, treated):
    base = np.array([rng.lognormvariate(4.5, 1.6) for _ in range(n_genes)])
    depth = np.array([rng.uniform(0.6, 1.5) for _ in treated])
    lfc = np.zeros(n_genes)
    lfc[:30] = np.tile([1.5, -1.2, 2.0], 10)
    noise = np.array([[rng.gammavariate(16, 1 / 16) for _ in treated] for _ in base])
    return np.round(np.outer(base, depth) * np.exp2(lfc[:, None] * treated) * noise).astype(int)


def benjamini_hochberg(p):
    order = np.argsort(p)
    scaled = p[order] * p.size / np.arange(1, p.size + 1)
    q = np.empty_like(p)
    q[order] = np.minimum.accumulate(scaled[::-1])[::-1]
    return np.minimum(q, 1.0)


def main():
    treated = np.repeat([False, True], 5)
    counts = simulate_counts(random.Random(77), 300, treated)
    cpm = 1e6 * counts / counts.sum(axis=0, keepdims=True)
    keep = (cpm > 150).sum(axis=1) >= 5
    genes = np.flatnonzero(keep)
    counts = counts[keep]

    # Median-of-ratios size factors
    logs = np.log(counts[np.all(counts > 0, axis=1)])
    size_factors = np.exp(np.median(logs - logs.mean(axis=1, keepdims=True), axis=0))
    expr = np.log2(counts / size_factors + 1)

    # One linear model per gene, with variances shrunk towards their trend
    design = np.column_stack((np.ones(treated.size), treated))
    coef, rss, rank, _ = np.linalg.lstsq(design, expr.T, rcond=None)
    dof = treated.size - rank
    level = expr.mean(axis=1)
    trend = np.exp(np.polyval(np.polyfit(level, np.log(rss / dof), 2), level))
    variance = (rss + 10 * trend) / (dof + 10)
    t = coef[1] / np.sqrt(variance * np.linalg.inv(design.T @ design)[1, 1])
    p = np.vectorize(math.erfc)(np.abs(t) / np.sqrt(2))
    q = benjamini_hochberg(p)
    hits = genes[(q < 0.05) & (np.abs(coef[1]) > 0.8)]

    # Sample-level quality control on the most variable genes
    top = expr[np.argsort(-expr.var(axis=1, ddof=1))[:50]]
    z = (top - top.mean(axis=1)[:, None]) / top.std(axis=1)[:, None]
    s = np.linalg.svd(z, compute_uv=False)
    corr = np.corrcoef(expr, rowvar=False)
    within = corr[np.ix_(treated, treated)][np.triu_indices(treated.sum(), k=1)]

    return {
        "genes_kept": genes.size,
        "size_factors": size_factors,
        "log_fold_change": coef[1],
        "q_values": q,
        "hits": hits,
        "precision": np.isin(hits, np.arange(30)).mean(),
        "missed": np.setdiff1d(np.arange(30), hits),
        "top_ten": genes[np.argsort(p)[:10]],
        "pca_variance": (s**2 / np.sum(s**2))[:4],
        "replicate_correlation": within.mean(),
        "expression_classes": np.bincount(np.digitize(level, [4, 6, 8, 10]), minlength=5),
    }


if __name__ == "__main__":
    for name, value in main().items():
        print(name, value)
