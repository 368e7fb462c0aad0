"""The libraries that run a program: how each gets its operands, is called, and is waited for."""

import math
import random
from collections.abc import Callable, Sequence
from functools import cache, partial
from importlib import import_module
from types import SimpleNamespace
from typing import Any

import numpy as np
from numpy.typing import NDArray

import atidlas as ad
from programs.definition import Array, Module, Program, Sizes, extents

Call = Callable[[], Sequence[Array]]

_LATEST_START = 2**16


def as_tuple(results: Any) -> tuple[Array, ...]:
    return results if isinstance(results, tuple) else (results,)


def _random_floats(distribution: str, count: int) -> NDArray[np.float32]:
    """A longer draw starts with a shorter one."""
    generator = np.random.default_rng(distribution == "normal")
    draw = generator.standard_normal if distribution == "normal" else generator.random
    return draw(count, np.float32)


class Side:
    """A library with NumPy's interface, which computes each operation as it is written."""

    def __init__(self, xp: Module) -> None:
        self.xp = xp
        self._pools: dict[str, Array] = {}

    def _pool(self, distribution: str, count: int) -> Array:
        """Operands are cut from this, so that all sides have the same with few transfers."""
        if len(self._pools.get(distribution, ())) < count:
            floats = _random_floats(distribution, 2 ** count.bit_length() + _LATEST_START)
            self._pools[distribution] = self.xp.asarray(floats)
        return self._pools[distribution]

    def operands(self, program: Program, sizes: Sizes) -> list[Array]:
        chance, arrays = random.Random(str(sizes)), []
        for operand in program.operands:
            shape, start = extents(operand.shape, sizes), chance.randrange(0, _LATEST_START, 64)
            end = start + math.prod(shape)
            floats = self._pool(operand.distribution, end)[start:end].reshape(shape)
            arrays.append(operand.prepare(self.xp, floats, sizes).astype(operand.dtype))
        return arrays

    def bind(self, program: Program, operands: Sequence[Array]) -> Call:
        return lambda: as_tuple(program.function(self.xp, *operands))

    def fetch(self, result: Array) -> NDArray[Any]:
        return np.asarray(result)

    def wait(self) -> None:
        """Until the device is idle."""

    def release(self) -> None:
        """Gives back the memory that it keeps for reuse, since other processes share the device."""


class Atidlas(Side):
    def __init__(self) -> None:
        super().__init__(ad)

    def operands(self, program: Program, sizes: Sizes) -> list[Array]:
        arrays = super().operands(program, sizes)
        for array in arrays:
            ad.eval(array)
        return arrays

    def bind(self, program: Program, operands: Sequence[Array]) -> Call:
        def call() -> Sequence[Array]:
            results = as_tuple(program.function(ad, *operands))
            if isinstance(results[0], ad.Array):
                ad.eval(*results)
            return results

        return call

    def wait(self) -> None:
        ad.finish()


class Copy(Atidlas):
    """Whatever the program, it copies the first operand."""

    def bind(self, program: Program, operands: Sequence[Array]) -> Call:
        target = ad.empty_like(operands[0])

        def call() -> Sequence[Array]:
            target[...] = operands[0]
            return [target]

        return call


def _completed(xp: Module) -> Module:
    """NumPy or CuPy, with what atidlas has beyond them as their users write it."""

    def softmax(x: Array, axis: int) -> Array:
        e = xp.exp(x - x.max(axis, keepdims=True))
        return e / e.sum(axis, keepdims=True)

    def logsumexp(x: Array, axis: int) -> Array:
        largest = x.max(axis, keepdims=True)
        return xp.log(xp.exp(x - largest).sum(axis)) + largest.squeeze(axis)

    def top_k(x: Array, k: int) -> tuple[Array, Array]:
        best = xp.argpartition(x, x.shape[-1] - k, axis=-1)[..., -k:]
        best = xp.take_along_axis(best, xp.argsort(-xp.take_along_axis(x, best, -1)), -1)
        return xp.take_along_axis(x, best, -1), best

    import_module(f"{xp.__name__}.lib.stride_tricks")
    added = {each.__name__: each for each in (softmax, logsumexp, top_k)}
    return SimpleNamespace(**vars(xp) | added)


class CuPy(Side):
    def __init__(self) -> None:
        super().__init__(_completed(import_module("cupy")))

    def fetch(self, result: Array) -> NDArray[Any]:
        return np.asarray(self.xp.asnumpy(result))

    def wait(self) -> None:
        self.xp.cuda.runtime.deviceSynchronize()

    def release(self) -> None:
        self.xp.get_default_memory_pool().free_all_blocks()


class TorchCompile(Side):
    """In its default mode, for the sizes at hand, and without TF32."""

    def __init__(self) -> None:
        super().__init__(import_module("torch_as_numpy"))
        self._torch: Module = import_module("torch")
        import_module("torch._inductor.config")
        self._torch.backends.cudnn.allow_tf32 = False
        self._torch.set_float32_matmul_precision("highest")
        self._torch._inductor.config.compile_threads = 1  # The workers fill the cores.
        self._torch._dynamo.config.recompile_limit = 256  # Programs share functions.
        self._is_on_gpu = self.xp.DEVICE == "cuda"

    def operands(self, program: Program, sizes: Sizes) -> list[Array]:
        maker = side("cupy" if self._is_on_gpu else "numpy")
        return [self._torch.from_dlpack(each) for each in maker.operands(program, sizes)]

    def bind(self, program: Program, operands: Sequence[Array]) -> Call:
        call = partial(self._torch.compile(program.function, dynamic=False), self.xp, *operands)
        return lambda: as_tuple(call())

    def fetch(self, result: Array) -> NDArray[Any]:
        return np.asarray(result.cpu() if self._torch.is_tensor(result) else result)

    def wait(self) -> None:
        if self._is_on_gpu:
            self._torch.cuda.synchronize()

    def release(self) -> None:
        if self._is_on_gpu:
            self._torch.cuda.empty_cache()


PEERS: dict[str, Callable[[], Side]] = {
    "numpy": lambda: Side(_completed(np)),
    "cupy": CuPy,
    "torch": TorchCompile,
    "copy": Copy,
}


@cache
def side(name: str) -> Side:
    return Atidlas() if name == "atidlas" else PEERS[name]()
