"""Linear algebra under NumPy's and SciPy's names."""

import typing as _typing

from numpy.linalg import LinAlgError

from atidlas._absent import refusing as _refusing
from atidlas._linalg import (
    cho_solve,
    cholesky,
    cond,
    det,
    inv,
    lu_factor,
    lu_solve,
    norm,
    qr,
    rcond,
    slogdet,
    solve,
    solve_triangular,
)
from atidlas._matrices import (
    diagonal,
    matrix_norm,
    matrix_power,
    multi_dot,
    outer,
    trace,
    vector_norm,
)
from atidlas._products import cross, matmul, tensordot, vecdot
from atidlas._shapes import matrix_transpose
from atidlas._spectra import eigh, eigvalsh, lstsq, matrix_rank, pinv, svd, svdvals

__all__ = [
    "LinAlgError",
    "cho_solve",
    "cholesky",
    "cond",
    "cross",
    "det",
    "diagonal",
    "eigh",
    "eigvalsh",
    "inv",
    "lstsq",
    "lu_factor",
    "lu_solve",
    "matmul",
    "matrix_norm",
    "matrix_power",
    "matrix_rank",
    "matrix_transpose",
    "multi_dot",
    "norm",
    "outer",
    "pinv",
    "qr",
    "rcond",
    "slogdet",
    "solve",
    "solve_triangular",
    "svd",
    "svdvals",
    "tensordot",
    "trace",
    "vecdot",
    "vector_norm",
]

if not _typing.TYPE_CHECKING:
    __getattr__ = _refusing(__name__, "numpy.linalg")
