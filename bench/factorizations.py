"""Times factorizations and solves beside a peer, at sizes that are drawn from a seed.

The peer is PyTorch on a GPU, and NumPy and SciPy on a CPU. Every result is checked.
"""

import argparse
import functools
import math
import time
from collections.abc import Callable, Iterator
from statistics import geometric_mean
from typing import Any, NamedTuple

import numpy as np

import atidlas as ad

Array = Any
KINDS = ["single", "batch", "tall"]


class Library(NamedTuple):
    linalg: Any
    lu_factor: Callable[[Array], Array]
    eigh: Callable[[Array], Array]
    svd: Callable[[Array], Array]
    upload: Callable[[Array], Array]
    start: Callable[[Array], Any]  # Sees to it that a result is being computed.
    finish: Callable[[], None]


class Problem(NamedTuple):
    general: Array
    hermitian: Array
    definite: Array
    column: Array


class Case(NamedTuple):
    run: Callable[[Library, Problem], Array]
    # A residual, and the product of the norms that it is relative to.
    residual: Callable[[Array, Problem], tuple[Array, Array]]


def norm(a: Array) -> Array:
    return ad.linalg.norm(a, 1, (-2, -1))


def lu_residual(found: Array, p: Problem) -> tuple[Array, Array]:
    """The columns' sums do not depend on the order of the rows."""
    lower = ad.tril(found, -1) + ad.eye(found.shape[-1], dtype=found.dtype)
    sums = lower.sum(-2, keepdims=True) @ ad.triu(found)
    return sums - p.general.sum(-2, keepdims=True), norm(p.general)


def solve_residual(x: Array, p: Problem) -> tuple[Array, Array]:
    return p.general @ x - p.column, norm(p.general) * norm(x)


def inverse_residual(x: Array, p: Problem) -> tuple[Array, Array]:
    return p.general @ x - ad.eye(x.shape[-1], dtype=x.dtype), norm(p.general) * norm(x)


def cholesky_residual(factor: Array, p: Problem) -> tuple[Array, Array]:
    return factor @ factor.conj().mT - p.definite, norm(p.definite)


def qr_residual(found: Array, p: Problem) -> tuple[Array, Array]:
    return found.Q @ found.R - p.general, norm(p.general)


def eigh_residual(found: Array, p: Problem) -> tuple[Array, Array]:
    values, vectors = found
    return (vectors * values[..., None, :]) @ vectors.conj().mT - p.hermitian, norm(p.hermitian)


def svd_residual(found: Array, p: Problem) -> tuple[Array, Array]:
    return (found.U * found.S[..., None, :]) @ found.Vh - p.general, norm(p.general)


CASES = {
    "lu": Case(lambda library, p: library.lu_factor(p.general)[0], lu_residual),
    "solve": Case(lambda library, p: library.linalg.solve(p.general, p.column), solve_residual),
    "inv": Case(lambda library, p: library.linalg.inv(p.general), inverse_residual),
    "cholesky": Case(lambda library, p: library.linalg.cholesky(p.definite), cholesky_residual),
    "qr": Case(lambda library, p: library.linalg.qr(p.general), qr_residual),
    "eigh": Case(lambda library, p: library.eigh(p.hermitian), eigh_residual),
    "svd": Case(lambda library, p: library.svd(p.general), svd_residual),
}


def evaluate(result: Array) -> None:
    ad.eval(*(result if isinstance(result, tuple) else [result]))


def thin(svd: Callable[..., Array]) -> Callable[[Array], Array]:
    return functools.partial(svd, full_matrices=False)


OURS = Library(
    ad.linalg,
    ad.linalg.lu_factor,
    ad.linalg.eigh,
    thin(ad.linalg.svd),
    ad.asarray,
    evaluate,
    ad.finish,
)


def peer_for(on_cpu: bool) -> Library:
    if on_cpu:
        import scipy.linalg  # noqa: PLC0415

        def lu_factor(a: Array) -> Array:
            return scipy.linalg.lu_factor(a, check_finite=False)

        return Library(
            np.linalg, lu_factor, np.linalg.eigh, thin(np.linalg.svd), np.asarray, id, lambda: None
        )
    import torch  # noqa: PLC0415

    def upload(a: Array) -> Array:
        return torch.from_numpy(np.asarray(a)).cuda()

    def eigh(a: Array) -> Array:
        """cuSOLVER fails on very long batches."""
        return [torch.linalg.eigh(each) for each in (a.split(2**14) if a.ndim > 2 else [a])]

    def svd(a: Array) -> Array:
        """One matrix goes to gesvd, which is as accurate as LAPACK's. A batch has the default."""
        return torch.linalg.svd(a, full_matrices=False, driver=None if a.ndim > 2 else "gesvd")

    return Library(
        torch.linalg, torch.linalg.lu_factor, eigh, svd, upload, id, torch.cuda.synchronize
    )


def problem_of(shape: tuple[int, ...], dtype: str) -> Problem:
    random = ad.random.default_rng(0)

    def normal(extents: tuple[int, ...]) -> Array:
        real = random.standard_normal(extents, dtype="float32").astype(dtype)
        if np.dtype(dtype).kind != "c":
            return real
        return real + 1j * random.standard_normal(extents, dtype="float32")

    a, n = normal(shape), shape[-1]
    shift = ad.eye(n, dtype=dtype) * (5 * math.sqrt(n) + 16)
    hermitian = a[..., :n, :] + a[..., :n, :].conj().mT
    made = Problem(a, hermitian, hermitian + shift, normal((*shape[:-1], 1)))
    ad.eval(*made)
    return made


def seconds(library: Library, case: Case, p: Problem, repeats: int) -> float:
    began = time.perf_counter()
    for _ in range(repeats):
        library.start(case.run(library, p))
    library.finish()
    return (time.perf_counter() - began) / repeats


def compare(case: Case, sides: list[tuple[Library, Problem]], rounds: int) -> list[float]:
    """The least time of each side. They take turns, and a side that takes seconds runs once."""
    best = [math.inf] * len(sides)
    for _ in range(1 + rounds):
        for i, (library, p) in enumerate(sides):
            if not 1 < best[i] < math.inf:
                best[i] = min(best[i], seconds(library, case, p, max(1, int(0.003 / best[i]))))
    return best


def scratch(case: Case, p: Problem) -> float:
    """Over the matrix's size. A new context's pool ends up with what one call has borrowed."""
    fresh = ad.Context(ad.default_context().device)
    operands = Problem(*(each.to_device(fresh) for each in p))
    results = case.run(OURS, operands)
    evaluate(results)
    return float(fresh.statistics().pooled_bytes / p.general.nbytes)


def drawn(random: np.random.Generator, least: float, most: float, count: int) -> list[int]:
    """Log-uniformly, with one from each of `count` equal parts of the range."""
    places = (np.arange(count) + random.random(count)) / count
    return [round(least * (most / least) ** each) for each in places]


def shapes(kind: str, options: argparse.Namespace, on_cpu: bool) -> Iterator[tuple[int, ...]]:
    random = np.random.default_rng(options.seed)
    if kind == "single":
        yield from ((n, n) for n in drawn(random, 256, 3072 if on_cpu else 8192, options.sizes))
        return
    if kind == "tall":
        elements = 4e6 if on_cpu else 6e7
        yield from ((round(elements / n), n) for n in drawn(random, 16, 256, options.sizes))
        return
    for n in drawn(random, 3, 128, options.sizes):
        count = (3e4 if on_cpu else 3e5) / n**1.3 * 2 ** random.uniform(-1, 1)
        yield (round(count), n, n)


def is_compared(name: str, kind: str, on_cpu: bool) -> bool:
    """SciPy takes a batch of LUs in a loop on the host, and PyTorch the Qs of a batch."""
    if kind == "batch":
        return name != ("lu" if on_cpu else "qr")
    return kind == "single" or name == "qr"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kinds", nargs="+", default=KINDS, choices=KINDS)
    parser.add_argument("--cases", nargs="+", default=list(CASES), choices=list(CASES))
    parser.add_argument("--dtype", default="float32")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--sizes", type=int, default=8, help="how many of each kind")
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--scratch", action="store_true", help="measure it, over the matrix's size")
    options = parser.parse_args()
    device = ad.default_context().device
    on_cpu = device.kind == "cpu"
    peer = peer_for(on_cpu)
    print(f"{device.name}; {options.dtype}, seed {options.seed}; µs, and the ratio to the peer")
    for kind in options.kinds:
        names = [each for each in options.cases if is_compared(each, kind, on_cpu)]
        if not names:
            continue
        ratios: dict[str, list[float]] = {name: [] for name in names}
        for shape in shapes(kind, options, on_cpu):
            p = problem_of(shape, options.dtype)
            sides = [(OURS, p), (peer, Problem(*map(peer.upload, p)))]
            row = f"{'x'.join(map(str, shape)):>14}"
            for name in names:
                case = CASES[name]
                residual, scale = case.residual(case.run(OURS, p), p)
                error = float((norm(residual) / scale).max()) / np.finfo(options.dtype).eps
                if not error < 30 * shape[-1]:
                    raise SystemExit(f"{name} of {shape} is wrong by {error:.0f} epsilon")
                ours, theirs = compare(case, sides, options.rounds)
                ratios[name].append(theirs / ours)
                row += f"  {name} {ours * 1e6:7.0f} {theirs / ours:5.2f}"
                row += f" scratch {scratch(case, p):.1f}" if options.scratch else ""
            print(row, flush=True)
        for name, each in ratios.items():
            print(f"{kind} {name}: mean {geometric_mean(each):.2f}, worst {min(each):.2f}")


if __name__ == "__main__":
    main()
