"""Runs Debian's NumPy on our libblas.so.3, in each way that it can be installed.

Usage: numpy_check.py OUR_FOLDER SYSTEM_FOLDER
"""

import os
import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

OUR_FOLDER, SYSTEM = map(Path, sys.argv[1:3])
OURS = (OUR_FOLDER / "libblas.so.3").resolve()
NETLIB = (SYSTEM / "blas/libblas.so.3").resolve()

PRELUDE = """
import multiprocessing, warnings
import numpy as np

warnings.simplefilter("error")
warnings.simplefilter("ignore", DeprecationWarning)  # Of a fork beside threads.

def small():
    random = np.random.default_rng(1)
    a = random.integers(-3, 4, (150, 90))
    b = random.integers(-3, 4, (90, 70))
    assert np.array_equal(a.astype(float) @ b.astype(float), a @ b)  # Integers do not go to BLAS.
    m = random.integers(-3, 4, (100, 100)) + 400 * np.eye(100, dtype=int)
    x = random.integers(-3, 4, (100, 20))
    assert np.abs(np.linalg.solve(m, m @ x) - x).max() < 1e-13

def large():
    assert (np.ones((256, 1024)) @ np.ones((1024, 256)) == 1024).all()

def in_child(work):
    child = multiprocessing.get_context("fork").Process(target=work)
    child.start()
    child.join()
    assert child.exitcode == 0
"""
PRINT_MAPS = """
with open("/proc/self/maps") as maps:
    print(maps.read())
"""


class NumPy(unittest.TestCase):
    def run_with(self, program, folders=(OUR_FOLDER,), **variables):
        """Returns the files that the process had mapped, and its log of launches."""
        # The default LAPACK may be OpenBLAS's, which has a BLAS of its own.
        path = ":".join(map(str, [*folders, SYSTEM / "lapack"]))
        defaults = {"ATIDLAS_HOST_BLAS": "", "ATIDLAS_LOG": "launches", "LD_LIBRARY_PATH": path}
        child = subprocess.run(
            [sys.executable, "-c", PRELUDE + program + PRINT_MAPS],
            env=os.environ | defaults | {name: str(value) for name, value in variables.items()},
            capture_output=True,
            text=True,
            check=False,
        )
        self.assertEqual(child.returncode, 0, child.stderr[-2000:])
        self.assertIn(str(OURS), child.stdout)
        return child.stdout, child.stderr

    def test_with_no_host_blas_all_runs_on_the_device(self):
        _, log = self.run_with("small()", ATIDLAS_HOST_BLAS="off")
        self.assertIn("x90,", log)
        self.assertIn("trsm", log)

    def test_small_calls_go_to_the_next_blas_on_the_path(self):
        maps, log = self.run_with("small(); in_child(small)", [OUR_FOLDER, NETLIB.parent])
        self.assertIn(str(NETLIB), maps)
        self.assertEqual(log, "")

    def test_preloaded_it_finds_the_systems_blas(self):
        preloaded = f"{os.environ.get('LD_PRELOAD', '')} {OURS}"
        maps, log = self.run_with("small()", [], LD_PRELOAD=preloaded)
        self.assertIn(str((SYSTEM / "libblas.so.3").resolve()), maps)
        self.assertEqual(log, "")

    def test_it_hands_calls_neither_to_itself_nor_to_a_copy(self):
        with tempfile.TemporaryDirectory() as folder:
            shutil.copy(OURS, Path(folder) / "libblas.so.3")
            maps, log = self.run_with("small()", [OUR_FOLDER, folder, NETLIB.parent])
        self.assertIn(str(NETLIB), maps)
        self.assertEqual(log, "")
        for library in ("libblas.so.3", "liblapack.so.3"):
            _, log = self.run_with("small()", ATIDLAS_HOST_BLAS=library)
            self.assertRegex(log, f'^atidlas: ATIDLAS_HOST_BLAS is "{library}".*on atidlas.*\n$')

    def test_a_child_goes_on_after_its_parent_has_used_the_device(self):
        _, log = self.run_with(
            "large(); in_child(large); in_child(small)", ATIDLAS_HOST_BLAS=NETLIB
        )
        self.assertIn("work-groups", log)

    def test_it_needs_no_device(self):
        with tempfile.TemporaryDirectory() as empty:
            no_device = {"OCL_ICD_VENDORS": empty, "OCL_ICD_FILENAMES": "", "ATIDLAS_DEVICE": ""}
            _, log = self.run_with("small(); large()", ATIDLAS_HOST_BLAS=NETLIB, **no_device)
        self.assertEqual(log, "")


if __name__ == "__main__":
    unittest.main(argv=sys.argv[:1])
