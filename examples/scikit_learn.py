"""Classifies Fashion-MNIST with scikit-learn, on an OpenCL device.

usage: SCIPY_ARRAY_API=1 python scikit_learn.py [folder of the data set]

Only the arrays are atidlas's. The estimators are scikit-learn's own.
"""

import gzip
import sys
import time
from pathlib import Path

import numpy as np
import sklearn
from sklearn.decomposition import PCA
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

import atidlas as ad

FOLDER = "/usr/share/datasets/fashion-mnist"


def read(folder: Path, part: str) -> tuple[ad.Array, ad.Array]:
    """A row of pixels for each picture, and its label."""

    def elements(name: str, header: int) -> ad.Array:
        data = gzip.decompress((folder / f"{part}-{name}-ubyte.gz").read_bytes())
        return ad.asarray(np.frombuffer(data, np.uint8, offset=header))

    labels = elements("labels-idx1", header=8)
    return elements("images-idx3", header=16).reshape(len(labels), -1).astype("float32"), labels


def main() -> None:
    folder = Path(sys.argv[1] if len(sys.argv) > 1 else FOLDER)
    sklearn.set_config(array_api_dispatch=True)
    model = make_pipeline(
        StandardScaler(),
        PCA(64, svd_solver="covariance_eigh", whiten=True),
        LogisticRegression(max_iter=500),
    )
    start = time.perf_counter()
    model.fit(*read(folder, "train"))
    print(f"fitted on {ad.default_context().device.name} in {time.perf_counter() - start:.1f} s")
    print(f"test accuracy: {100 * model.score(*read(folder, 't10k')):.1f}%")


if __name__ == "__main__":
    main()
