import pickle

import numpy as np
import pytest
from support import ROOT, assert_same, pair, run_python, small_integers

import atidlas as ad


def test_arrays_stay_on_their_context_until_they_are_moved():
    assert ad.default_context().device in ad.devices()
    other = ad.Context(ad.default_context().device)
    host, here = pair(9)
    there = here.to_device(other)
    assert (there + host).context == other != here.context
    with pytest.raises(ad.DeviceError, match="two contexts"):
        here + there
    assert_same(there + 1, host + 1)
    assert other.statistics().launches == 1


def test_the_precision_is_checked_and_kept():
    context = ad.Context(ad.default_context().device)
    context.precision = "split"
    assert context.precision == "split"
    with pytest.raises(ValueError, match="'fast'"):
        context.precision = "fast"


def test_a_product_is_computed_in_the_precision_in_which_it_was_written():
    host = small_integers((7, 7))
    a = ad.asarray(host, device=ad.Context(ad.default_context().device))
    product, other = a @ a + 1, a + 1
    a.context.precision = "tf32"
    assert "gemm" not in ad.explain(product)
    assert "matrix_axpy" in ad.explain(other)
    assert_same(product, host @ host + 1)


def test_a_bad_profile_is_named(tmp_path):
    path = tmp_path / "{0} é.xml"
    path.write_text("<profiles")
    with pytest.raises(ad.ProfileError, match=r"\{0\} é\.xml"):
        ad.load_profiles(path)


def test_a_path_that_is_not_utf8_can_be_explained_and_reported(tmp_path):
    program = """
import os, shutil, sys
import atidlas as ad
path = os.path.join(sys.argv[1], os.fsdecode(b"caf\\xe9.xml"))
try:
    ad.load_profiles(path)
except ad.ProfileError as error:
    assert path in str(error)
ad.load_profiles(shutil.copy(sys.argv[2], path))
print(ad.explain(ad.asarray([1]) + 1))
"""
    assert r"caf\xe9.xml" in run_python("-c", program, tmp_path, ROOT / "python/tests/plain.xml")


def test_a_bad_request_to_tune_is_refused():
    with pytest.raises(ad.ProfileError, match="no_such"):
        ad.tune(operations=["no_such"], progress=False)
    with pytest.raises(ValueError, match="already computed"):
        ad.tune(ad.asarray([1.0]), progress=False)


TUNING = """
import contextlib, io, sys
import numpy as np
import atidlas as ad

x = ad.asarray(np.ones(1000, "float32"))
with contextlib.redirect_stderr(io.StringIO()) as bar:
    report = ad.tune(x + 1, budget=float(sys.argv[2]), output=sys.argv[1])
assert "100%" in bar.getvalue()
assert [each.operation for each in report.results] == ["matrix_axpy"], report
assert "matrix_axpy" in str(report)
ad.load_profiles(report.file)
assert report.file.name in ad.explain(x + 1)
assert x.tolist() == [1] * 1000
"""


def test_tuning_shows_its_progress_and_puts_a_profile_in_force(tmp_path):
    run_python("-c", TUNING, str(tmp_path / "tuned.xml"), "10")


def test_new_arrays_go_beside_the_one_that_is_named():
    host = small_integers(9)
    x = ad.asarray(host, device=ad.Context(ad.default_context().device))
    assert x.to_device(x.device) is x
    assert pickle.loads(pickle.dumps(x.device)) == x.device
    beside = [ad.zeros(9, device=x.device), np.clip(host, x, x), ad.full(9, x)]
    beside += [np.eye(2, like=x), np.ones(2, like=x), np.full(2, 1.0, like=x)]
    assert {each.context for each in beside} == {x.context}
    assert ad.full(9, x, device=ad.default_context()).context == ad.default_context()
