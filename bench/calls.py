"""Times single calls beside CuPy on a GPU, or NumPy and SciPy on a CPU. Every result is checked.

They are scans, sorts and scatters, copies to and from the host, and the making of sparse matrices.
"""

import argparse
from collections.abc import Callable, Iterator
from functools import partial
from importlib import import_module
from typing import Any, NamedTuple

import numpy as np
from attention import Array, seconds

import atidlas as ad


class Library(NamedTuple):
    xp: Any
    csr: Callable[..., Any]
    fetch: Callable[[Array], Array]
    start: Callable[[Array], Any]  # Sees to it that a result is being computed.
    finish: Callable[[], None]


class Case(NamedTuple):
    name: str
    run: Callable[..., Any]  # It takes the library, and the operands on its device.
    operands: tuple[Array, ...]


def start_ours(result: Array) -> None:
    if isinstance(result, ad.Array):
        ad.eval(result)


OURS = Library(ad, ad.sparse.csr_array, np.asarray, start_ours, ad.finish)


def peer_for(is_cpu: bool) -> Library:
    if is_cpu:
        csr = import_module("scipy.sparse").csr_array
        return Library(np, csr, np.array, lambda _: None, lambda: None)
    cupy, csr = import_module("cupy"), import_module("cupyx.scipy.sparse").csr_matrix
    return Library(cupy, csr, cupy.asnumpy, lambda _: None, cupy.cuda.runtime.deviceSynchronize)


def put(on: Library, places: Array, x: Array) -> Array:
    result = on.xp.empty_like(x)
    result[places] = x
    return result


def add_into(count: int, on: Library, places: Array, x: Array) -> Array:
    sums = on.xp.zeros((count, *x.shape[1:]), x.dtype)
    on.xp.add.at(sums, places, x)
    return sums


def assemble(side: int, on: Library, values: Array, rows: Array, columns: Array) -> Array:
    """With one product, by which it is checked."""
    return on.csr((values, (rows, columns)), shape=(side, side)) @ on.xp.ones(side, "f")


def ordering(random: np.random.Generator, count: int) -> Iterator[Case]:
    # Sums of small integers are exact in any order.
    small, x = random.integers(-2, 3, count).astype("f"), random.standard_normal(count, "f")
    table, keys = small[: count // 1001 * 1001].reshape(-1, 1001), x.view("i")
    yield Case("cumsum", lambda _, a: a.cumsum(), (small,))
    yield Case("cumsum along rows of 1001", lambda _, a: a.cumsum(1), (table,))
    yield Case("cumsum down their columns", lambda _, a: a.cumsum(0), (table,))
    yield Case("sort of floats", lambda on, a: on.xp.sort(a), (x,))
    yield Case("sort of doubles", lambda on, a: on.xp.sort(a), (random.standard_normal(count),))
    yield Case("sort of rows of 1001", lambda on, a: on.xp.sort(a), (np.resize(x, table.shape),))
    yield Case("argsort of int32", lambda on, a: on.xp.argsort(a, kind="stable"), (keys,))
    yield Case("x[x > 0]", lambda _, a: a[a > 0], (x,))
    yield Case("a[i] = x", put, (random.permutation(count), x))
    for width, places in [(1, 1000), (1, 100_000), (8, 3000), (100, 5000), (512, 5000)]:
        terms = small[: count // width * width].reshape(-1, width).squeeze()
        name = f"add.at of rows of {width}, into {places}"
        yield Case(
            name, partial(add_into, places), (random.integers(places, size=len(terms)), terms)
        )


def transfers(random: np.random.Generator, count: int) -> Iterator[Case]:
    x, few = random.standard_normal(count, "f"), np.arange(1000, dtype="f")
    yield Case("from a NumPy array", lambda on: on.xp.array(x), ())
    yield Case("to a new NumPy array", lambda on, a: on.fetch(a), (x,))
    yield Case("float(a.sum()) of 1000", lambda _, a: float(a.sum()), (few,))
    yield Case("float(a[3])", lambda _, a: float(a[3]), (few,))


def triplets(random: np.random.Generator, count: int) -> Iterator[Case]:
    for entries in (count // 16, count, 6 * count):
        side = entries // 10
        rows, columns = random.integers(side, size=(2, entries), dtype="i")
        values = random.integers(1, 9, entries).astype("f")
        yield Case(
            f"sparse from {entries} triplets", partial(assemble, side), (values, rows, columns)
        )


def measure(case: Case, on: Library) -> tuple[float, Array]:
    run = partial(case.run, on, *map(on.xp.asarray, case.operands))
    result = on.fetch(run())
    time = partial(seconds, lambda: on.start(run()), on.finish)
    return time(1 + int(0.005 / time(1))), result


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--elements", type=int, help="by default 2^24 on a GPU, and 2^20 on a CPU")
    options = parser.parse_args()
    device, random = ad.default_context().device, np.random.default_rng(options.seed)
    peer = peer_for(is_cpu := device.kind == "cpu")
    count = options.elements or (2**20 if is_cpu else 2**24)
    print(f"{device.name}; {count} elements; ms, and the time of {peer.xp.__name__} over ours")
    for group in (ordering, transfers, triplets):
        for case in group(random, count):
            (own, found), (theirs, expected) = measure(case, OURS), measure(case, peer)
            if not np.array_equal(found, expected):
                raise SystemExit(f"{case.name} is wrong")
            print(f"{case.name:40}{1e3 * own:9.3f}{theirs / own:7.2f}", flush=True)


if __name__ == "__main__":
    main()
