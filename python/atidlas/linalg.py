"""Linear algebra under NumPy's and SciPy's names."""

from numpy.linalg import LinAlgError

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
from atidlas._spectra import eigh, eigvalsh, lstsq, matrix_rank, pinv, svd, svdvals

__all__ = [
    "LinAlgError",
    "cho_solve",
    "cholesky",
    "cond",
    "det",
    "eigh",
    "eigvalsh",
    "inv",
    "lstsq",
    "lu_factor",
    "lu_solve",
    "matrix_rank",
    "norm",
    "pinv",
    "qr",
    "rcond",
    "slogdet",
    "solve",
    "solve_triangular",
    "svd",
    "svdvals",
]
