"""Linear algebra under NumPy's and SciPy's names."""

from numpy.linalg import LinAlgError

from atidlas._linalg import (
    cho_solve,
    cholesky,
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

__all__ = [
    "LinAlgError",
    "cho_solve",
    "cholesky",
    "det",
    "inv",
    "lu_factor",
    "lu_solve",
    "norm",
    "qr",
    "rcond",
    "slogdet",
    "solve",
    "solve_triangular",
]
