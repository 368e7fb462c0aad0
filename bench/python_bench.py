"""Times the Python package beside NumPy, beside a launch by hand, and beside the C++ benchmark."""

import argparse
import json
import math
import re
import statistics
import subprocess
import tempfile
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import pyopencl as cl

import atidlas as ad

# As in measure.cpp.
SECONDS_PER_BATCH, MOST_CALLS, REST_ON_A_CPU = 0.05, 200, 0.1

#: Makes so many calls, and returns the seconds that each took.
Timer = Callable[[int], float]


def timed(call: Callable[[], object], wait: Callable[[], object] = ad.finish) -> Timer:
    def timer(calls: int) -> float:
        start = time.perf_counter()
        for _ in range(calls):
            call()
        wait()
        return (time.perf_counter() - start) / calls

    return timer


def sampler(timer: Timer, rest: float) -> Callable[[], float]:
    timer(1)  # Compiles.
    calls = min(max(int(SECONDS_PER_BATCH / timer(1)), 1), MOST_CALLS)

    def sample() -> float:
        time.sleep(rest)
        timer(calls // 2 + 1)
        return timer(calls)

    return sample


def compare(name: str, ours: Callable[[], float], peer: Callable[[], float], rounds: int) -> None:
    """They take turns in going first."""
    pairs = [(ours(), peer()) if turn % 2 else (peer(), ours())[::-1] for turn in range(rounds)]
    first, second = (1e6 * statistics.median(times) for times in zip(*pairs, strict=True))
    low, ratio, high = np.percentile([b / a for a, b in pairs], [25, 50, 75])
    print(
        f"{name:<36}{first:>12.1f}{second:>12.1f}  {ratio:.2f} ({low:.2f}-{high:.2f})", flush=True
    )


def heading(peer: str) -> None:
    print(f"\n{'case':<36}{'Python, us':>12}{peer + ', us':>12}  Python's rate / this")


def random_floats(*shapes: Sequence[int]) -> list[Any]:
    random = np.random.default_rng(0)
    return [2 * random.random(shape, np.float32) - 1 for shape in shapes]


def check(name: str, got: ad.Array, expected: Any) -> None:
    """Against NumPy's floats, which round too."""
    if not np.abs(np.asarray(got) - expected).max() <= 1e-3 * np.abs(expected).max():
        raise SystemExit(f"{name} is wrong")


def against_numpy(rounds: int, rest: float) -> None:
    def formula(x: Any, y: Any, z: Any) -> Any:
        return 2 * x + y * np.exp(z)

    name, hosts = "2*x + y*exp(z), 16M floats", random_floats(*[[2**24]] * 3)
    arrays = [ad.asarray(host) for host in hosts]
    check(name, formula(*arrays), formula(*hosts))
    heading("NumPy")
    ours, theirs = timed(lambda: ad.eval(formula(*arrays))), timed(lambda: formula(*hosts))
    compare(name, sampler(ours, rest), sampler(theirs, rest), rounds)


def host_cost(statement: Callable[[], object]) -> Callable[[], float]:
    """The queue is held up meanwhile, so that the device's threads do not compete with the host."""
    queue = ad.default_context().queue
    timed(statement)(1)

    def sample() -> float:
        gate = cl.UserEvent(queue.context)
        cl.enqueue_marker(queue, wait_for=[gate])
        seconds = timed(statement, wait=lambda: None)(MOST_CALLS)
        gate.set_status(cl.command_execution_status.COMPLETE)
        ad.finish()
        return seconds

    return sample


BY_HAND = """
kernel void by_hand(float a, global float* x, global float* y, global float* z, global float* out) {
  const int i = get_global_id(0);
  out[i] = a * x[i] + y[i] * z[i];
}"""


def against_pyopencl(rounds: int) -> None:
    x, y, z, out = map(ad.asarray, random_floats(*[[64]] * 4))
    queue = ad.default_context().queue
    kernel = cl.Kernel(cl.Program(queue.context, BY_HAND).build(), "by_hand")
    kernel.set_scalar_arg_dtypes([np.float32, None, None, None, None])
    buffers: list[Any] = [ad.to_pyopencl(a.copy()).data for a in (x, y, z, out)]

    def assign() -> None:
        out[...] = 2 * x + y * z

    def update(out: ad.Array = out) -> None:
        out += 2 * x * y

    heading("by hand")
    by_hand = host_cost(lambda: kernel(queue, (64,), None, 2, *buffers))
    compare("eval(2*x + y*z)", host_cost(lambda: ad.eval(2 * x + y * z)), by_hand, rounds)
    compare("out[...] = 2*x + y*z", host_cost(assign), by_hand, rounds)
    compare("out += 2*x*y", host_cost(update), by_hand, rounds)
    scores = ad.asarray(random_floats([8, 64])[0])
    compare("eval(softmax(x))", host_cost(lambda: ad.eval(softmax(scores))), by_hand, rounds)


class Twin(NamedTuple):
    """A case of the C++ benchmark. Its matrices are column-major, so these are their transposes."""

    pattern: str
    formula: Callable[..., Any]
    ranks: tuple[int, ...]  # Of the operands, all of whose extents are the same.
    side: Callable[
        [float], float
    ]  # That extent, from the flops or bytes that the benchmark counts.


def softmax(x: Any) -> Any:
    e = np.exp(x - x.max(axis=1, keepdims=True))
    return e / e.sum(axis=1, keepdims=True)


def gelu(x: Any) -> Any:
    if isinstance(x, ad.Array):
        return ad.gelu(x)
    return x / 2 * (1 + np.vectorize(math.erf)(x / math.sqrt(2)))


def of_product(flops: float) -> float:
    return math.cbrt(flops / 2)


def of_squares(count: int) -> Callable[[float], float]:
    return lambda size: math.sqrt(size / 4 / count)


TWINS = [
    Twin(r"gemm/f32/nn/(\d+)x\1x\1", lambda a, b: b @ a, (2, 2), of_product),
    Twin(r"gemm/f32/nt/(\d+)x\1x\1", lambda a, b: b.T @ a, (2, 2), of_product),
    Twin(
        r"gemv/f32/n/(\d+)x\1", lambda a, x: x @ a, (2, 1), lambda size: (size / 4 + 1) ** 0.5 - 1
    ),
    Twin(r"dot/f32/\d+", lambda x, y: x @ y, (1, 1), lambda size: size / 8),
    Twin(
        r"elementwise/2x\+y\*exp.*", lambda x, y, z: 2 * x + y * np.exp(z), (2, 2, 2), of_squares(4)
    ),
    Twin(r"fused/sum.*", lambda x, y: ((x - y) ** 2).sum(), (1, 1), lambda size: size / 8),
    Twin(r"fused/softmax/row_major", softmax, (2,), of_squares(2)),
    Twin(r"fused/gelu.*", lambda a, b, bias: gelu(b @ a + bias), (2, 2, 1), of_product),
]


def in_cpp(command: list[str], name: str) -> dict[str, float]:
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "results.json")
        subprocess.run(
            [*command, "--json", file, "--", name], check=True, stdout=subprocess.DEVNULL
        )
        cases = json.loads(file.read_text())["cases"]
    timing: dict[str, float] = next(c for c in cases if c["name"] == name)["contenders"][0]
    return timing


def compare_twin(twin: Twin, name: str, command: list[str], runs: int, rest: float) -> None:
    first = in_cpp([*command, "--rounds", "1"], name)
    side = round(twin.side(first["rate"] * first["seconds"]))
    hosts = random_floats(*([side] * rank for rank in twin.ranks))
    if twin.side is of_product:
        hosts[0] *= 3 / math.sqrt(side)  # As there, erf is to see values near 0.
    arrays, expected = [ad.asarray(host) for host in hosts], twin.formula(*hosts)
    out = ad.empty(np.shape(expected), np.float32)

    def statement() -> None:
        out[...] = twin.formula(*arrays)

    sample, rounds = sampler(timed(statement), rest), 7
    check(name, out, expected)
    compare(
        name,
        lambda: statistics.median(sample() for _ in range(rounds)),
        lambda: in_cpp([*command, "--rounds", str(rounds)], name)["seconds"],
        runs,
    )


def against_cpp(command: list[str], runs: int, rest: float) -> None:
    names = subprocess.check_output([*command, "--list"], text=True).split()
    heading("C++")
    for twin in TWINS:
        matching = [name for name in names if re.fullmatch(twin.pattern, name)]
        largest = max(matching, key=lambda name: (len(name), name))
        compare_twin(twin, largest, command, runs, rest)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, epilog="Other options go to PROGRAM.")
    parser.add_argument("program", metavar="PROGRAM", help="the C++ benchmark")
    parser.add_argument("--peer", choices=["numpy", "pyopencl", "c++"], help="leave out the others")
    parser.add_argument("--runs", type=int, default=3, help="of each case of the C++ benchmark")
    options, others = parser.parse_known_args()
    device = ad.default_context().device
    rest = REST_ON_A_CPU if device.kind == "cpu" else 0
    print(f"{device.name} ({device.driver}), NumPy {np.__version__}")
    if options.peer in (None, "numpy"):
        against_numpy(15, rest)
    if options.peer in (None, "pyopencl"):
        against_pyopencl(101)
    if options.peer in (None, "c++"):
        against_cpp([options.program, *others], options.runs, rest)


if __name__ == "__main__":
    main()
