"""PyTorch's own functions under NumPy's names, for those that the programs use.

With this as their array module, torch.compile sees what a user of PyTorch would have written.
"""

import math
from types import SimpleNamespace
from typing import Any

import torch
from torch import Tensor

Axes = int | tuple[int, ...] | None

inf, nan = math.inf, math.nan
float32, int32, int64, uint8 = torch.float32, torch.int32, torch.int64, torch.uint8
sin, cos, tanh, arcsin, arctan2 = torch.sin, torch.cos, torch.tanh, torch.asin, torch.atan2
exp, log, log10, log1p, sqrt = torch.exp, torch.log, torch.log10, torch.log1p, torch.sqrt
sign, round, hypot, clip, where = torch.sign, torch.round, torch.hypot, torch.clip, torch.where
stack, concatenate, swapaxes, transpose = torch.stack, torch.cat, torch.swapaxes, torch.permute
flip, roll, diff, cross = torch.flip, torch.roll, torch.diff, torch.linalg.cross
einsum, corrcoef, nanmean, linalg = torch.einsum, torch.corrcoef, torch.nanmean, torch.linalg
unique, bincount, searchsorted = torch.unique, torch.bincount, torch.searchsorted
count_nonzero, top_k = torch.count_nonzero, torch.topk

DEVICE = "cuda" if torch.cuda.is_available() else "cpu"


def _astype(x: Tensor, dtype: Any) -> Tensor:
    return x.to(dtype)


Tensor.astype = _astype


def _add_at(target: Tensor, indices: Tensor, values: Tensor) -> None:
    target.index_add_(0, indices, values)


add = SimpleNamespace(at=_add_at)


def zeros(shape: Any, dtype: Any) -> Tensor:
    return torch.zeros(shape, dtype=dtype, device=DEVICE)


def arange(count: int) -> Tensor:
    return torch.arange(count, device=DEVICE)


def eye(n: int, dtype: Any) -> Tensor:
    return torch.eye(n, dtype=dtype, device=DEVICE)


def copy(x: Tensor, order: str = "K") -> Tensor:
    return x.clone(memory_format=torch.contiguous_format if order == "C" else torch.preserve_format)


def maximum(x: Tensor, y: Tensor | float) -> Tensor:
    return torch.maximum(x, y) if isinstance(y, Tensor) else x.clamp(min=y)


def minimum(x: Tensor, y: Tensor | float) -> Tensor:
    return torch.minimum(x, y) if isinstance(y, Tensor) else x.clamp(max=y)


def max(x: Tensor, axis: Axes, keepdims: bool = False) -> Tensor:
    return x.amax(axis, keepdims)


def min(x: Tensor, axis: Axes, keepdims: bool = False) -> Tensor:
    return x.amin(axis, keepdims)


def std(x: Tensor, axis: Axes = None, keepdims: bool = False) -> Tensor:
    return x.std(axis, correction=0, keepdim=keepdims)


def median(x: Tensor, axis: int) -> Tensor:
    """torch.median is the lower of the two in the middle, and NumPy's is their mean."""
    ordered, n = sort(x, axis), x.shape[axis]
    return (ordered.select(axis, (n - 1) // 2) + ordered.select(axis, n // 2)) / 2


def softmax(x: Tensor, axis: int) -> Tensor:
    return x.softmax(axis)


def logsumexp(x: Tensor, axis: int) -> Tensor:
    return x.logsumexp(axis)


def cumsum(x: Tensor, axis: int = 0) -> Tensor:
    return x.cumsum(axis)


def sort(x: Tensor, axis: int = -1) -> Tensor:
    return x.sort(axis).values


def argsort(x: Tensor, kind: str) -> Tensor:
    return x.argsort(stable=kind == "stable")


def nonzero(x: Tensor) -> Any:
    return x.nonzero(as_tuple=True)


def take_along_axis(x: Tensor, indices: Tensor, axis: int) -> Tensor:
    return x.gather(axis, indices)


def repeat(x: Tensor, repeats: int, axis: int) -> Tensor:
    return x.repeat_interleave(repeats, axis)


def pad(x: Tensor, width: int) -> Tensor:
    return torch.nn.functional.pad(x, [width] * 2 * x.ndim)


def sliding_window_view(x: Tensor, shape: int | tuple[int, ...]) -> Tensor:
    for axis, extent in enumerate([shape] if isinstance(shape, int) else shape):
        x = x.unfold(axis, extent, 1)
    return x


lib = SimpleNamespace(stride_tricks=SimpleNamespace(sliding_window_view=sliding_window_view))


def convolve(x: Tensor, taps: Tensor, mode: str) -> Tensor:
    return torch.nn.functional.conv1d(x[None], taps.flip(0)[None, None], padding=mode)[0]


def polyval(coefficients: Tensor, x: Tensor) -> Tensor:
    result = torch.zeros_like(x)
    for i in range(len(coefficients)):
        result = result * x + coefficients[i]
    return result


def interp(x: Tensor, knots: Tensor, values: Tensor) -> Tensor:
    knots, values = knots.to(x.dtype), values.to(x.dtype)
    right = torch.searchsorted(knots, x).clamp(1, len(knots) - 1)
    share = (x - knots[right - 1]) / (knots[right] - knots[right - 1])
    return torch.lerp(values[right - 1], values[right], share.clamp(0, 1))
