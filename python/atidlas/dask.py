"""atidlas arrays as the chunks of Dask arrays. Importing this module tells Dask about them."""

import socket
from collections import defaultdict
from typing import TYPE_CHECKING

from dask.array import register_chunk_type

from atidlas._contexts import Context, devices, set_default_context
from atidlas._core import Array
from atidlas._errors import DeviceError

if TYPE_CHECKING:
    from distributed import Client

__all__ = ["assign_devices"]

register_chunk_type(Array)


def _use_device(turn: int) -> str:
    every = devices()
    best = [device for device in every if device.kind == "gpu"] or every
    if not best:
        raise DeviceError("a worker has no OpenCL device; install a driver on every machine")
    context = Context(best[turn % len(best)])
    set_default_context(context)
    return context.device.name


def assign_devices(client: "Client") -> dict[str, str]:
    """Gives the workers of each machine its GPUs in turn, or else its other devices.

    Call it before the workers make any array, and again after a restart. Returns the name of each
    worker's device, by the worker's address.
    """
    by_machine = defaultdict(list)
    for address, machine in sorted(client.run(socket.gethostname).items()):
        by_machine[machine].append(address)
    names: dict[str, str] = {}
    for addresses in by_machine.values():
        for turn, address in enumerate(addresses):
            names |= client.run(_use_device, turn, workers=[address])
    return names
