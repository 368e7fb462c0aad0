"""scikit-learn's estimators, on our arrays."""

import gzip
import re

import numpy as np
import pytest
import sklearn
from sklearn.decomposition import PCA
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.linear_model import LogisticRegression, Ridge
from sklearn.mixture import GaussianMixture
from sklearn.preprocessing import MaxAbsScaler, MinMaxScaler, StandardScaler
from support import ROOT, in_full_run, quick_and_full, run_python

import atidlas as ad

ROWS = 600
CASES = {
    "standard": (StandardScaler(), "transform"),
    "min_max": (MinMaxScaler(), "transform"),
    "max_abs": (MaxAbsScaler(), "transform"),
    "pca": (PCA(2, svd_solver="full"), "transform"),
    "pca_by_covariance": (PCA(2, svd_solver="covariance_eigh"), "transform"),
    "ridge": (Ridge(solver="svd"), "predict"),
    "logistic": (LogisticRegression(), "predict_proba"),
    "discriminant": (LinearDiscriminantAnalysis(), "predict_proba"),
    "mixture": (
        GaussianMixture(3, init_params="random_from_data", random_state=0),
        "score_samples",
    ),
}
QUICK = ["standard", "logistic"]


@pytest.mark.parametrize("name", quick_and_full(QUICK, [x for x in CASES if x not in QUICK]))
def test_an_estimator_agrees_with_numpy_and_keeps_its_data_on_the_device(name, monkeypatch):
    estimator, method = CASES[name]
    random = np.random.default_rng(0)
    y = random.integers(3, size=ROWS)
    x = random.standard_normal((ROWS, 5)) + 2 * random.standard_normal((3, 5))[y]
    y = x @ random.standard_normal(5) if name == "ridge" else y
    expected = getattr(sklearn.clone(estimator).fit(x, y), method)(x)

    fetched, download = [0], ad._core.download
    monkeypatch.setattr(
        ad._core, "download", lambda a, to: (fetched.append(a.size), download(a, to))
    )
    with sklearn.config_context(array_api_dispatch=True):
        fitted = sklearn.clone(estimator).fit(ad.asarray(x), ad.asarray(y))
        found = getattr(fitted, method)(ad.asarray(x))
    assert isinstance(found, ad.Array)
    assert max(fetched) < ROWS
    np.testing.assert_allclose(np.asarray(found), expected, 1e-9, 1e-9)
    assert max(fetched) >= ROWS


@in_full_run
def test_the_example_learns_to_tell_pictures_apart(tmp_path):
    random = np.random.default_rng(0)
    patterns = random.integers(200, size=(10, 100))
    for part, count in [("train", 500), ("t10k", 100)]:
        labels = random.integers(10, size=count)
        pictures = patterns[labels] + random.integers(50, size=(count, 100))
        for name, header, values in [("images-idx3", 16, pictures), ("labels-idx1", 8, labels)]:
            data = bytes(header) + values.astype("uint8").tobytes()
            (tmp_path / f"{part}-{name}-ubyte.gz").write_bytes(gzip.compress(data))
    output = run_python(ROOT / "examples/scikit_learn.py", tmp_path)
    assert float(re.search(r"accuracy: (.*)%", output)[1]) > 95
