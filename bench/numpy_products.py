"""Times a loop of 8x8 products in Debian's NumPy, on our libblas.so.3 and on the system's.

Usage: python3 bench/numpy_products.py build/lib/compat
"""

import os
import statistics
import subprocess
import sys
from pathlib import Path

ROUNDS = 11
PROGRAM = """
import timeit
import numpy as np

a = np.ones((8, 8))
assert (a @ a == 8).all()
print(min(timeit.repeat("a @ a", globals=globals(), number=5000, repeat=20)) / 5000)
"""


def seconds_per_product(library_path: str) -> float:
    environment = os.environ | {"LD_LIBRARY_PATH": library_path}
    return float(subprocess.check_output(["/usr/bin/python3", "-c", PROGRAM], env=environment))


def main() -> None:
    if len(sys.argv) != 2 or not Path(sys.argv[1], "libblas.so.3").exists():
        sys.exit("usage: numpy_products.py FOLDER, where the folder has our libblas.so.3")
    rounds = [(seconds_per_product(sys.argv[1]), seconds_per_product("")) for _ in range(ROUNDS)]
    ours, system = (statistics.median(times) for times in zip(*rounds, strict=True))
    lower, median, upper = statistics.quantiles(a / b for a, b in rounds)
    print(f"ours {ours * 1e6:.2f} us, the system's {system * 1e6:.2f} us")
    print(f"our time over the system's: {median:.2f} ({lower:.2f}-{upper:.2f})")


if __name__ == "__main__":
    main()
