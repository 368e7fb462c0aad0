"""Has NumPy multiply and solve in a child process, and reads that one's log of launches."""

import os
import subprocess
import sys

PROGRAM = """
import warnings
import numpy as np

warnings.simplefilter("error")
random = np.random.default_rng(1)
a = random.integers(-3, 4, (150, 90))
b = random.integers(-3, 4, (90, 70))
assert np.array_equal(a.astype(float) @ b.astype(float), a @ b)  # Integers do not go to BLAS.

m = random.integers(-3, 4, (100, 100)) + 400 * np.eye(100, dtype=int)
x = random.integers(-3, 4, (100, 20))
assert np.abs(np.linalg.solve(m, m @ x) - x).max() < 1e-13
"""


def main() -> None:
    child = subprocess.run(
        [sys.executable, "-c", PROGRAM],
        env=os.environ | {"ATIDLAS_LOG": "launches"},
        capture_output=True,
        text=True,
        check=False,
    )
    launches = [line for line in child.stderr.splitlines() if "work-groups" in line]
    if child.returncode != 0:
        sys.exit(child.stderr[-2000:])
    for what, sign in {"product": "x90,", "solve": "trsm"}.items():
        if not any(sign in line for line in launches):
            sys.exit(f"the {what} is not among the {len(launches)} launches")
    print(f"{len(launches)} launches")


if __name__ == "__main__":
    main()
