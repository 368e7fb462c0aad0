"""`accumulate` and `at`, for the universal functions whose operands may come in any order."""

from numpy.typing import DTypeLike

from atidlas import _ufuncs as u
from atidlas._conversion import Operand, as_array, as_operands, converted, in_type_of, kind_of
from atidlas._core import Array
from atidlas._dtypes import BOOL, NAMES, check_same_kind, common_type, is_floating, number_of
from atidlas._indexing import combine_at
from atidlas._loops import Ufunc
from atidlas._reductions import accumulated, deliver_reduced
from atidlas._scans import scan
from atidlas._ufunc import in_one_step

_LOGICAL = {"logical_and": "minimum", "logical_or": "maximum", "logical_xor": "bitwise_xor"}
_OTHERS = {"add", "multiply", "maximum", "minimum", "fmax", "fmin", "logaddexp"}
_OTHERS |= {"bitwise_and", "bitwise_or", "bitwise_xor"}


def _operator(function: Ufunc, method: str) -> str:
    name = function.__name__
    if name not in _OTHERS and name not in _LOGICAL:
        raise TypeError(
            f"atidlas does not support {name}.{method}, which needs an associative function such "
            "as add or maximum"
        )
    return _LOGICAL.get(name, name)


@in_one_step
def _accumulate(
    self: Ufunc,
    array: Operand,
    axis: int = 0,
    dtype: DTypeLike | None = None,
    out: Array | None = None,
) -> Array:
    """Combines each element with all before it along an axis."""
    operator = _operator(self, "accumulate")
    a = as_array(array)
    if a.ndim == 0:
        raise TypeError("cannot accumulate an array of rank 0")
    if operator in ("add", "multiply"):
        a, number = accumulated(a, dtype, out)
    else:
        number = self(a, a)._type if dtype is None else number_of(dtype)
        a = converted(a, number)
    return deliver_reduced(scan(operator, a, axis, number), out, self.__name__)


def _at(self: Ufunc, a: Array, indices: object, b: Operand, /) -> None:
    """`a[indices] = self(a[indices], b)`, once for every repeat. `b` is read first."""
    operator = "add" if self is u.subtract else _operator(self, "at")
    if not isinstance(a, Array):
        raise TypeError(f"{self.__name__}.at needs an atidlas array to write to")
    if self.__name__ in _LOGICAL and a._type != BOOL:
        raise TypeError(f"{self.__name__}.at takes an array of bool, not of {NAMES[a._type]}")
    _, operand = as_operands([a, b])
    if self.__name__ not in _LOGICAL:
        # NumPy's own rules refuse the types that the function has no meaning for.
        check_same_kind(self(a, a)._type, a._type, self.__name__)
        kinds = [a._type, kind_of(operand)]
        # A count is often a Python or a wide integer, whatever the array's own kind of integer.
        if is_floating(common_type(kinds)):
            check_same_kind(common_type(kinds), a._type, self.__name__)
    value = in_type_of(a, operand)
    combine_at(a, indices, u.negative(value) if self is u.subtract else value, operator)


def complete_ufunc_class() -> None:
    Ufunc.accumulate, Ufunc.at = _accumulate, _at
