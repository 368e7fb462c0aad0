"""Whether a program's results are right."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

Results = Sequence[NDArray[Any]]

#: By the bytes in a real number. It is relative to an element's size plus the mean size.
_TOLERANCES = {2: 4e-3, 4: 1e-4, 8: 1e-11}
_SHARE_OF_TIES = 1e-3


def _errors(got: NDArray[Any], expected: NDArray[Any]) -> NDArray[Any]:
    """Those of integers are 0 or infinite, and a NaN's is infinite."""
    if got.dtype.kind not in "fc":
        return np.where(got == expected, np.float32(0), np.float32(np.inf))
    expected = expected.astype(np.promote_types(expected.dtype, "f"), copy=False)
    sizes = np.abs(expected)
    errors = np.abs(got - expected) / (sizes + (sizes.mean() + 1e-30))
    return np.where(np.isnan(errors), np.inf, errors)


def _error(got: NDArray[Any], expected: NDArray[Any], has_ties: bool) -> float:
    if got.shape != expected.shape:
        return np.inf
    if got.size == 0:
        return 0
    errors = _errors(got, expected)
    return float(
        np.quantile(errors, 1 - _SHARE_OF_TIES, method="lower") if has_ties else errors.max()
    )


def why_wrong(
    got: Results, expected: Results, in_double: Callable[[], Results], has_ties: bool
) -> str | None:
    """The reference rounds too. So where the two differ, both are compared with its results in
    double, and the error may be up to four times the reference's own."""
    for i, (ours, theirs) in enumerate(zip(got, expected, strict=True)):
        if (ours.shape, ours.dtype) != (theirs.shape, theirs.dtype):
            return f"result {i} is {ours.dtype}{ours.shape}, not {theirs.dtype}{theirs.shape}"
        # A number that was fetched is a double, whatever it was computed in.
        bytes_each = min(ours.real.itemsize, 8 if ours.ndim else 4)
        allowed = _TOLERANCES[bytes_each] if ours.dtype.kind in "fc" else 0
        if _error(ours, theirs, has_ties) <= allowed:
            continue
        if ours.dtype.kind not in "fc":
            return f"result {i} differs in {np.count_nonzero(ours != theirs)} elements"
        exact = in_double()[i]
        error, of_reference = (_error(each, exact, has_ties) for each in (ours, theirs))
        if error == np.inf or error > max(allowed, 4 * of_reference):
            return (
                f"result {i} has an error of {error:.1e}, and the reference of {of_reference:.1e}"
            )
    return None
