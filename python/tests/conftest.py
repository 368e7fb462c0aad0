"""Compiling kernels takes most of the time, so a test should reuse statements that others have."""

import os

# SciPy reads this as it is imported, which Dask may do.
os.environ["SCIPY_ARRAY_API"] = "1"

import pytest
from distributed import Client, LocalCluster
from hypothesis import HealthCheck, settings
from support import IS_FULL, ROOT

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")
os.environ.setdefault("HYPOTHESIS_STORAGE_DIRECTORY", str(ROOT / ".cache" / "hypothesis"))

if not IS_FULL:
    os.environ["ATIDLAS_PROFILES"] = str(ROOT / "python/tests/plain.xml")


@pytest.fixture(autouse=True, scope="session")
def _without_the_users_profiles(tmp_path_factory):
    os.environ["XDG_DATA_HOME"] = str(tmp_path_factory.mktemp("data"))


@pytest.fixture(scope="session")
def client():
    cluster = LocalCluster(
        n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address="127.0.0.1:0"
    )
    with cluster, Client(cluster, set_as_default=False) as client:
        yield client
