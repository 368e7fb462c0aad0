"""`a[key] += v` as one step.

Python makes three calls of it: it reads `a[key]`, adds to that in place, and assigns the sum. If
what it read is a copy, another thread can write between them. NumPy is spared by the GIL, which we
let go of. So the second call leaves a note, with which the third can do all three again at once.
"""

import dis
import sys
import threading
from collections.abc import Callable
from types import FrameType
from typing import Any, NamedTuple

from atidlas._core import Array


class Update(NamedTuple):
    method: Callable[[Array, Any], Any]
    operand: Any
    is_temporary: bool
    #: The frame and the instruction that will assign, and the identity of what they will.
    identity: tuple[int, int, int]


class _Notes(threading.local):
    last: Update | None = None


def _code_up_to_the_store() -> bytes:
    """What follows the operator in such a statement, and in no other."""
    code = compile("a[key] += v", "", "exec")
    steps = list(dis.get_instructions(code))
    store = next(step.offset for step in steps if step.opname == "STORE_SUBSCR")
    operator = max(step.offset for step in steps if step.opname == "BINARY_OP")
    return code.co_code[operator + 2 : store + 1]


_TO_THE_STORE = _code_up_to_the_store()
_notes = _Notes()


def storing_frame() -> FrameType | None:
    """For an in-place operator to call. Gives its caller, if that is running `a[key] += v`."""
    frame = sys._getframe(1).f_back
    is_storing = frame is not None and frame.f_code.co_code.startswith(
        _TO_THE_STORE, frame.f_lasti + 2
    )
    return frame if is_storing else None


def note_update(
    frame: FrameType,
    method: Callable[[Array, Any], Any],
    operand: object,
    is_temporary: bool,
    result: Array,
) -> None:
    store = frame.f_lasti + 1 + len(_TO_THE_STORE)
    _notes.last = Update(method, operand, is_temporary, (id(frame), store, id(result)))


def update_behind(value: object) -> Update | None:
    """For `__setitem__` to call. Gives the update that it ends, if any."""
    if (update := _notes.last) is None:
        return None
    _notes.last = None
    frame = sys._getframe(1).f_back
    is_its_end = frame is not None and update.identity == (id(frame), frame.f_lasti, id(value))
    return update if is_its_end else None
