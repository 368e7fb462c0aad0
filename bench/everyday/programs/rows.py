"""Softmax and layer norm at row lengths from 8 to 32768. Each moves as many bytes as a copy."""

from programs.definition import normal, program
from programs.learning import layer_norm, softmax

# Each power of two, and a length that is drawn from the octave above it.
_LENGTHS = {f"{2**p}": (2**p, 2**p) for p in range(3, 16)}
_LENGTHS |= {f"{2**p}_to_{2 ** (p + 1)}": (2**p + 1, 2 ** (p + 1) - 1) for p in range(3, 15)}

for _name, _bounds in sorted(_LENGTHS.items(), key=lambda item: item[1]):
    program(normal("m n"), name=f"softmax_{_name}", group="rows", n=_bounds)(softmax)
    _operands = normal("m n"), normal("n"), normal("n")
    program(*_operands, name=f"layer_norm_{_name}", group="rows", n=_bounds)(layer_norm)
