"""Runs formulas under torch.compile for `atidlas_bench --torch`, which starts this script.

Standard input is a socket. A request is a line of JSON; all other data is binary, in the host's
byte order. By the request's "do":

load   Takes a "formula", which is a lambda in source form, and its operands' "shapes", "type" and
       "device". The operands follow, as row-major floats. They replace those loaded before.
time   Makes so many "calls", waits for the device, and answers with the seconds, as a double.
fetch  Answers with the last result: its length in 64 bits, and its elements as row-major floats.
"""

import io
import json
import socket
import struct
import sys
import time

import torch

TYPES = {"f16": torch.float16, "f32": torch.float32}


class Problem:
    """A compiled formula, with its operands on their device."""

    def __init__(self, formula: str, operands: list[torch.Tensor]) -> None:
        torch.compiler.reset()  # It would take each formula for a variant of one, and allows eight.
        function = eval(formula, {"torch": torch})
        self.function = torch.compile(function, fullgraph=True, dynamic=False)
        self.operands = operands
        self.result = self.function(*operands)
        self.wait()

    def wait(self) -> None:
        if self.operands[0].is_cuda:
            torch.cuda.synchronize()

    def seconds_for(self, calls: int) -> float:
        start = time.perf_counter()
        for _ in range(calls):
            self.result = self.function(*self.operands)
        self.wait()
        return time.perf_counter() - start


def read_matrix(channel: io.BufferedIOBase, rows: int, cols: int) -> torch.Tensor:
    matrix = torch.empty(rows, cols, dtype=torch.float32)
    if channel.readinto(matrix.numpy().data.cast("B")) != matrix.nbytes:
        raise EOFError(f"the input ended inside a {rows}x{cols} operand")
    return matrix


def serve(channel: io.BufferedIOBase) -> None:
    problem = None
    for line in channel:
        match json.loads(line):
            case {"do": "load", "formula": formula, "shapes": shapes, "type": kind, "device": on}:
                operands = [read_matrix(channel, *shape).to(on, TYPES[kind]) for shape in shapes]
                problem = Problem(formula, operands)
            case {"do": "time", "calls": calls} if problem:
                channel.write(struct.pack("d", problem.seconds_for(calls)))
            case {"do": "fetch"} if problem:
                values = problem.result.reshape(-1).to("cpu", torch.float32)
                channel.write(struct.pack("Q", len(values)))
                channel.write(values.numpy().data.cast("B"))
            case request:
                raise ValueError(f"cannot serve {request}")
        channel.flush()


if __name__ == "__main__":
    # No TF32: atidlas multiplies in full precision.
    torch.set_float32_matmul_precision("highest")
    with socket.socket(fileno=sys.stdin.fileno()) as parent, parent.makefile("rwb") as stream:
        serve(stream)
