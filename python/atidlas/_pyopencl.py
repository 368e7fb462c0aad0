"""Arrays that PyOpenCL and atidlas both see, in one buffer and on one queue."""

import sys
from importlib import import_module
from typing import TYPE_CHECKING, TypeGuard

from atidlas import _core
from atidlas._contexts import Place, context_of, site_of
from atidlas._core import Array
from atidlas._dtypes import dtype_of, number_of
from atidlas._views import IMAGINARY, SCALAR, view

if TYPE_CHECKING:
    import pyopencl.array


def is_pyopencl_array(value: object) -> TypeGuard["pyopencl.array.Array"]:
    module = sys.modules.get("pyopencl.array")
    return module is not None and isinstance(value, module.Array)


def from_pyopencl(shared: "pyopencl.array.Array", place: Place) -> Array:
    opencl = import_module("pyopencl")
    if place is None and shared.queue is None:
        raise ValueError("the PyOpenCL array has no queue; give it one, or pass device=")
    site = site_of(shared.queue if place is None else place)
    number, size = number_of(shared.dtype), shared.dtype.itemsize
    if shared.size == 0:
        return _core.allocate(site, shared.shape, number)
    if not isinstance(shared.base_data, opencl.MemoryObjectHolder):
        raise TypeError(f"only buffers can be shared, and not {type(shared.base_data).__name__}")
    if not shared.dtype.isnative or any(step % size for step in (shared.offset, *shared.strides)):
        raise ValueError(
            f"cannot share an array of {shared.dtype.str} at byte {shared.offset} with strides "
            f"{shared.strides}: its elements must be aligned, and in the machine's byte order"
        )

    whole = _core.wrap(site, shared.base_data, shared.base_data.size // size, number)
    if shared.events:
        opencl.enqueue_barrier(context_of(site).queue, wait_for=shared.events)
    return view(
        whole, shared.shape, [step // size for step in shared.strides], shared.offset // size
    )


def byte_strides(a: Array) -> tuple[int, ...]:
    """As NumPy gives them. An axis of one element has that of a contiguous array."""
    size = dtype_of(a._type).itemsize
    unit = 2 * size if a._part else size
    strides: list[int] = []
    for extent, stride in zip(a.shape[::-1], a._strides[::-1], strict=True):
        strides.insert(0, stride * unit if extent > 1 else size)
        size = strides[0] * extent
    return tuple(strides)


def to_pyopencl(a: Array) -> "pyopencl.array.Array":
    """Evaluates `a`, and gives PyOpenCL's view of its memory, on the queue of its context."""
    if not isinstance(a, Array):
        raise TypeError(f"expected an atidlas array, not {type(a).__name__}")
    if a._access == SCALAR:
        a = _core.copy(a, a._type, False)
    dtype = dtype_of(a._type)
    first = 2 * a._offset + (a._part == IMAGINARY) if a._part else a._offset
    buffer = import_module("pyopencl").Buffer.from_int_ptr(_core.lend(a)) if a.size else None
    shared: pyopencl.array.Array = import_module("pyopencl.array").Array(
        context_of(a._site).queue,
        a.shape,
        dtype,
        data=buffer,
        offset=first * dtype.itemsize if a.size else 0,
        strides=byte_strides(a),
    )
    return shared
