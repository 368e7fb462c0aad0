"""Times Fourier transforms beside CuPy's on a GPU, or NumPy's on a CPU, at sizes from a seed."""

import argparse
import time
from collections.abc import Callable
from importlib import import_module
from statistics import geometric_mean
from typing import Any

import numpy as np

import atidlas as ad

#: Each draws a length of about so many binary digits.
LENGTHS: dict[str, Callable[[np.random.Generator, float], int]] = {
    "powers of two": lambda _, digits: 2 ** round(digits),
    "smooth": lambda random, digits: int(random.choice([15, 21, 25, 45])) << round(digits - 4.6),
    "any": lambda _, digits: int(2**digits),
}


def best_time(run: Callable[[], None], rounds: int) -> float:
    times = []
    for _ in range(rounds):
        start = time.perf_counter()
        run()
        times.append(time.perf_counter() - start)
    return min(times)


def ratio_for(host: Any, peer: Any, rounds: int) -> float:
    ours, theirs = ad.asarray(host), peer.asarray(host)
    expected = peer.fft.fft(theirs)
    error = peer.linalg.norm(peer.asarray(ad.fft.fft(ours).get()) - expected)
    if not error < 30 * np.finfo(host.dtype).eps * peer.linalg.norm(expected):
        raise SystemExit(f"the transform of {host.shape} is wrong")

    def run_ours() -> None:
        ad.eval(ad.fft.fft(ours))
        ad.finish()

    def run_theirs() -> None:
        peer.fft.fft(theirs)
        if peer is not np:
            peer.cuda.runtime.deviceSynchronize()

    return best_time(run_theirs, rounds) / best_time(run_ours, rounds)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--sizes", type=int, default=5, help="how many of each kind")
    parser.add_argument("--rounds", type=int, default=5)
    options = parser.parse_args()
    device, random = ad.default_context().device, np.random.default_rng(options.seed)
    peer, elements = (np, 2**20) if device.kind == "cpu" else (import_module("cupy"), 2**24)
    print(f"{device.name}; complex64, seed {options.seed}; the ratio to {peer.__name__}")
    for kind, draw in LENGTHS.items():
        ratios = {}
        for n in (draw(random, digits) for digits in random.uniform(6, 20, options.sizes)):
            noise = random.standard_normal((max(elements // n, 1), 2 * n), "f").view("complex64")
            ratios[n] = ratio_for(noise, peer, options.rounds)
        each = ", ".join(f"{n}: {ratio:.2f}" for n, ratio in sorted(ratios.items()))
        print(f"{kind}: mean {geometric_mean(ratios.values()):.2f} ({each})", flush=True)


if __name__ == "__main__":
    main()
