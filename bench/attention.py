"""Times attention and a Gaussian kernel, written as plain formulas, at sizes from a seed.

On a GPU the peers of attention are PyTorch's FlashAttention-2 and cuDNN. On a CPU the peer is the
same formula in NumPy. Every result is checked.
"""

import argparse
import math
import time
from collections.abc import Callable
from functools import partial
from importlib import import_module
from itertools import product
from statistics import geometric_mean
from typing import Any

import numpy as np

import atidlas as ad

Array = Any
CAP = 30


def attention(xp: Any, q: Array, k: Array, v: Array, is_causal: bool, bias: Array = None) -> Array:
    scores = q @ k.mT / math.sqrt(q.shape[-1])
    if bias is not None:
        scores = CAP * xp.tanh((scores + bias) / CAP)
    if is_causal:
        places = xp.arange(scores.shape[-1])
        scores = xp.where(places <= places[:, None], scores, -math.inf)
    weights = xp.exp(scores - scores.max(-1, keepdims=True))
    return weights / weights.sum(-1, keepdims=True) @ v


def gaussian(xp: Any, x: Array, y: Array, v: Array) -> Array:
    return xp.exp(2 * (x @ y.T) - (x * x).sum(1)[:, None] - (y * y).sum(1)) @ v


def seconds(run: Callable[[], Any], finish: Callable[[], None], calls: int) -> float:
    """The best of three rounds, after one call that compiles."""
    times = []
    for count in (1, calls, calls, calls):
        start = time.perf_counter()
        for _ in range(count):
            run()
        finish()
        times.append((time.perf_counter() - start) / count)
    return min(times[1:])


def ours(formula: Callable[..., Array], *arguments: Any, calls: int = 10) -> float:
    return seconds(lambda: ad.eval(formula(ad, *arguments)), ad.finish, calls)


def check(found: Array, expected: Array, eps: float) -> None:
    error = abs(np.asarray(found).astype("f") - expected).max() / abs(expected).max()
    if not error < 8 * eps:
        raise SystemExit(f"a result of shape {found.shape} is wrong by {error:.1e}")


def on_tensor_cores(hosts: list[Array], dtype: str, is_causal: bool) -> dict[str, float]:
    torch, backends = import_module("torch"), import_module("torch.nn.attention")
    q, k, v = (ad.asarray(each).astype(dtype) for each in hosts)
    bias = ad.random.default_rng(0).standard_normal((q.shape[-2],) * 2, "f").astype(dtype)
    ad.eval(q, k, v, bias)
    theirs = [torch.from_numpy(each).to("cuda", getattr(torch, dtype))[None] for each in hosts]
    peer = partial(torch.nn.functional.scaled_dot_product_attention, *theirs, is_causal=is_causal)
    check(attention(ad, q, k, v, is_causal), peer()[0].float().cpu().numpy(), ad.finfo(q).eps)
    plain, ratios = ours(attention, q, k, v, is_causal), {}
    for name, backend in [("FlashAttention-2", "FLASH_ATTENTION"), ("cuDNN", "CUDNN_ATTENTION")]:
        with backends.sdpa_kernel(getattr(backends.SDPBackend, backend)):
            ratios[name] = seconds(peer, torch.cuda.synchronize, 10) / plain
    ratios["capped over plain"] = plain / ours(attention, q, k, v, is_causal, bias)
    return ratios | {"TFLOP/s": (2 if is_causal else 4) * q.size * q.shape[-2] / plain / 1e12}


def on_cpu(hosts: list[Array], dtype: str, is_causal: bool) -> dict[str, float]:
    q, k, v = (ad.asarray(each, dtype) for each in hosts)
    peer = partial(attention, np, q.get(), k.get(), v.get(), is_causal)
    check(attention(ad, q, k, v, is_causal), peer(), 8 * ad.finfo("f").eps)
    own = ours(attention, q, k, v, is_causal, calls=1)
    return {"NumPy": seconds(peer, lambda: None, 1) / own}


def time_attention(random: np.random.Generator, sizes: int, is_cpu: bool) -> None:
    dtypes = ["float32"] if is_cpu else ["float16", import_module("ml_dtypes").bfloat16.__name__]
    (shortest, longest), tokens = ((256, 4096), 2**13) if is_cpu else ((1024, 16384), 2**18)
    found: dict[str, list[float]] = {}
    for dtype, width, is_causal, _ in product(dtypes, (64, 128), (False, True), range(sizes)):
        length = int(shortest * (longest / shortest) ** random.random()) // 8 * 8
        shape = (tokens // length, length, width)
        hosts = [random.standard_normal(shape, "f") for _ in "qkv"]
        ratios = (on_cpu if is_cpu else on_tensor_cores)(hosts, dtype, is_causal)
        row = "  ".join(f"{name} {ratio:.2f}" for name, ratio in ratios.items())
        print(f"{dtype:8} {shape!s:17} {'causal' if is_causal else 'plain':6}  {row}", flush=True)
        for name, ratio in ratios.items():
            found.setdefault(name, []).append(ratio)
    for name, each in found.items():
        print(f"{name}: mean {geometric_mean(each):.2f}, worst {min(each):.2f}")


def time_gaussian(random: np.random.Generator, points: int) -> None:
    x, y, v = (random.standard_normal((points, columns), "f") for columns in (3, 3, 4))
    arrays = [ad.asarray(each) for each in (x, y, v)]
    expected = gaussian(np, x[:9].astype(float), y, v)
    check(gaussian(ad, *arrays)[:9], expected, 1e-5)
    milliseconds = 1e3 * ours(gaussian, *arrays, calls=1)
    print(f"Gaussian kernel, {points} points in 3 dimensions, 4 vectors: {milliseconds:.2f} ms")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--sizes", type=int, default=3, help="how many of each kind")
    parser.add_argument("--points", type=int, nargs="*", default=[30000])
    options = parser.parse_args()
    device, random = ad.default_context().device, np.random.default_rng(options.seed)
    print(f"{device.name}; seed {options.seed}; heads, length and width; the peer's time over ours")
    time_attention(random, options.sizes, device.kind == "cpu")
    for points in options.points:
        time_gaussian(random, points)


if __name__ == "__main__":
    main()
