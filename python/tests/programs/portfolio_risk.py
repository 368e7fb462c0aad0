"""Finance: build a risk-parity portfolio from daily prices and report its risk."""

import random

import numpy as np

DAYS = 252


def simulate_prices(rng, n_days, n_assets):
    z = np.array([[rng.gauss(0, 1) for _ in range(n_assets)] for _ in range(n_days)])
    sector = np.arange(n_assets) // 3
    corr = np.where(np.equal.outer(sector, sector), 0.6, 0.2)
    np.fill_diagonal(corr, 1.0)
    vol = np.linspace(0.12, 0.38, n_assets) / np.sqrt(DAYS)
    log_ret = 3e-4 + z @ np.linalg.cholesky(corr * np.outer(vol, vol)).T
    prices = 100 * np.exp(np.cumsum(log_ret, axis=0))
    for _ in range(25):
        prices[rng.randrange(1, n_days), rng.randrange(n_assets)] = np.nan
    return prices


def forward_fill(a):
    idx = np.where(np.isnan(a), 0, np.arange(a.shape[0])[:, None])
    return np.take_along_axis(a, np.maximum.accumulate(idx, axis=0), axis=0)


def risk_parity(cov, steps=30):
    w = 1 / np.sqrt(np.diag(cov))
    for _ in range(steps):
        w = np.sqrt(w / cov.dot(w))
        w /= w.sum()
    return w


def main():
    raw = simulate_prices(random.Random(2024), 2 * DAYS + 1, 9)
    prices = forward_fill(raw)
    returns = np.diff(prices, axis=0) / prices[:-1]
    n = returns.shape[1]

    lo, hi = np.percentile(returns, [1, 99], axis=0)
    sample = np.cov(np.clip(returns, lo, hi), rowvar=False) * DAYS
    cov = 0.9 * sample + 0.1 * np.trace(sample) / n * np.eye(n)
    w = risk_parity(cov)
    w_min = np.linalg.solve(cov, np.ones(n))
    w_min /= np.sum(w_min)

    pnl = returns @ w
    wealth = np.cumprod(1 + pnl)
    drawdown = 1 - wealth / np.maximum.accumulate(wealth)
    var95 = -np.quantile(pnl, 0.05)
    rolling = np.lib.stride_tricks.sliding_window_view(pnl, 63).std(axis=-1, ddof=1)
    beta, alpha = np.polyfit(returns.mean(axis=1), pnl, 1)
    decay = 0.94 ** np.arange(len(pnl))[::-1]
    eigenvalues = np.linalg.eigvalsh(cov)[::-1]

    return {
        "missing_quotes": np.isnan(raw).sum(axis=0),
        "average_price": np.nanmean(raw, axis=0),
        "weights": w,
        "min_variance_weights": w_min,
        "volatility": np.sqrt(w @ cov @ w),
        "sharpe": np.sqrt(DAYS) * pnl.mean() / pnl.std(ddof=1),
        "var95": var95,
        "expected_shortfall": -pnl[pnl < -var95].mean(),
        "max_drawdown": drawdown.max(),
        "worst_days": np.argsort(pnl)[:5],
        "monthly_returns": np.expm1(np.log1p(pnl).reshape(-1, 21).sum(axis=1)),
        "rolling_volatility": rolling[::21] * np.sqrt(DAYS),
        "ewma_volatility": np.sqrt(DAYS * np.average(pnl**2, weights=decay)),
        "alpha_beta": np.array([alpha * DAYS, beta]),
        "explained_variance": eigenvalues.cumsum() / eigenvalues.sum(),
    }


if __name__ == "__main__":
    for name, value in main().items():
        print(name, value)
