"""The benchmark of everyday programs."""

import json
from importlib import import_module

import numpy as np
import pytest
from support import ROOT, in_full_run, run_python

FOLDER = ROOT / "bench/everyday"


@pytest.fixture
def module(monkeypatch):
    monkeypatch.syspath_prepend(FOLDER)
    return import_module


def test_a_run_times_both_sides_and_reports_their_ratio(tmp_path):
    file = tmp_path / "figures.json"
    options = ["--elements", "500", "900", "--peers", "numpy", "--rounds", "1", "--jobs", "1"]
    text = run_python(FOLDER, "arrays/axpy", "fetch_small", "--scratch", "--json", file, *options)
    axpy, _ = json.loads(file.read_text())["programs"]
    assert 500 <= axpy["sizes"]["n"] <= 900
    assert (axpy["launches"], axpy["scratch"], axpy["failures"]) == (1, 0, {})
    assert f"{axpy['seconds']['numpy'] / axpy['seconds']['atidlas']:.3f}  arrays/axpy" in text


def test_every_program_gives_finite_results_in_numpy(module):
    numpy, programs = module("sides").side("numpy"), module("programs").PROGRAMS.values()
    assert sum(program.group == "everyday" for program in programs) >= 100
    for program in programs:
        if program.group == "everyday":
            operands = numpy.operands(program, program.draw_sizes(1, (2000, 4000)))
            assert all(np.isfinite(x).all() for x in numpy.bind(program, operands)()), program.name


def test_one_wrong_element_is_found_and_a_rounding_reference_is_not_trusted(module):
    exact = np.linspace(1, 2, 5000)
    right, rough, wrong = (exact.astype("f") for _ in range(3))
    rough += 1e-3
    wrong[77] = np.nan

    def why_wrong(got, expected):
        return module("checking").why_wrong([got], [expected], lambda: [exact], has_ties=False)

    assert why_wrong(right, rough) is None
    assert "error of" in why_wrong(rough, right)
    assert "error of inf" in why_wrong(wrong, right)
    assert "float64" in why_wrong(exact, right)


@in_full_run
def test_every_program_is_right():
    run_python(FOLDER, "--elements", "20000", "50000", "--rounds", "1")
