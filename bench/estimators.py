"""Times scikit-learn's estimators on atidlas's arrays, beside CuPy's on a GPU or NumPy's on a CPU.

Each is fitted and then applied to its data. Every result is checked against the peer's. Run it with
SCIPY_ARRAY_API=1.
"""

import argparse
import time
import warnings
from collections.abc import Callable
from importlib import import_module
from statistics import geometric_mean
from typing import Any, NamedTuple

import numpy as np
import sklearn
from sklearn.decomposition import PCA
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.exceptions import ConvergenceWarning
from sklearn.linear_model import LogisticRegression, Ridge
from sklearn.mixture import GaussianMixture
from sklearn.preprocessing import MaxAbsScaler, MinMaxScaler, StandardScaler

import atidlas as ad

CLASSES = 5


class Case(NamedTuple):
    estimator: Any
    method: str
    target: str | None = None


# The iterative ones take a fixed number of steps, so that both sides do the same work.
CASES = {
    "StandardScaler": Case(StandardScaler(), "transform"),
    "MinMaxScaler": Case(MinMaxScaler(), "transform"),
    "MaxAbsScaler": Case(MaxAbsScaler(), "transform"),
    "PCA_covariance": Case(PCA(4, svd_solver="covariance_eigh"), "transform"),
    "PCA_full": Case(PCA(4, svd_solver="full"), "transform"),
    "Ridge": Case(Ridge(solver="svd"), "predict", "values"),
    "LogisticRegression": Case(LogisticRegression(max_iter=10, tol=0), "predict_proba", "labels"),
    "LDA": Case(LinearDiscriminantAnalysis(), "predict_proba", "labels"),
    "GaussianMixture": Case(
        GaussianMixture(CLASSES, init_params="random_from_data", max_iter=5, tol=0, random_state=0),
        "score_samples",
    ),
}


def draw(options: argparse.Namespace) -> dict[str, Any]:
    """Overlapping clusters."""
    random = np.random.default_rng(options.seed)
    labels = random.integers(CLASSES, size=options.rows)
    centres = random.standard_normal((CLASSES, options.columns)) * 4 / options.columns**0.5
    x = random.standard_normal((options.rows, options.columns)) + centres[labels]
    values = x @ centres[0] + random.standard_normal(options.rows)
    return {"x": x.astype(options.dtype), "values": values.astype(options.dtype), "labels": labels}


def run(case: Case, data: dict[str, Any], finish: Callable[[Any], None]) -> tuple[float, Any]:
    start = time.perf_counter()
    fitted = sklearn.clone(case.estimator).fit(data["x"], case.target and data[case.target])
    result = getattr(fitted, case.method)(data["x"])
    finish(result)
    return time.perf_counter() - start, result


def finish_ours(result: ad.Array) -> None:
    ad.eval(result)
    ad.finish()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--cases", nargs="+", default=list(CASES), choices=list(CASES))
    parser.add_argument("--rows", type=int, default=10**6)
    parser.add_argument("--columns", type=int, default=50)
    parser.add_argument("--dtype", default="float32")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--rounds", type=int, default=3)
    options = parser.parse_args()
    sklearn.set_config(array_api_dispatch=True)
    warnings.simplefilter("ignore", ConvergenceWarning)

    device = ad.default_context().device
    peer = np if device.kind == "cpu" else import_module("cupy")
    host = draw(options)
    ours, theirs = ({name: xp.asarray(each) for name, each in host.items()} for xp in (ad, peer))

    def finish_theirs(_: Any) -> None:
        if peer is not np:
            peer.cuda.runtime.deviceSynchronize()

    print(f"{device.name}; {options.rows}x{options.columns} {options.dtype}, seed {options.seed}")
    print(f"{'':20}first ms  best ms  {peer.__name__} ms  ratio")
    ratios = []
    for name in options.cases:
        first, found = run(CASES[name], ours, finish_ours)
        _, expected = run(CASES[name], theirs, finish_theirs)
        error = float(abs(peer.asarray(np.asarray(found)) - expected).max() / abs(expected).max())
        if not error < 30 * np.finfo(options.dtype).eps ** 0.5:
            raise SystemExit(f"{name} differs from the peer's result by {error:.1e}")
        rounds = [
            (run(CASES[name], ours, finish_ours)[0], run(CASES[name], theirs, finish_theirs)[0])
            for _ in range(options.rounds)
        ]
        best, peers = np.min(rounds, 0)
        ratios.append(peers / best)
        print(
            f"{name:20}{first * 1e3:8.0f} {best * 1e3:8.1f} {peers * 1e3:8.1f} {ratios[-1]:6.2f}",
            flush=True,
        )
    print(f"mean {geometric_mean(ratios):.2f}, worst {min(ratios):.2f}")


if __name__ == "__main__":
    main()
