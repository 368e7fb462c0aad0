"""Factorizations, which are reported apart."""

from programs.definition import Array, Module, normal, positive_definite, program


@program(positive_definite("n n"), normal("n 4"), share=1 / 2, group="apart")
def solve(xp: Module, a: Array, b: Array) -> Array:
    return xp.linalg.solve(a, b)


@program(positive_definite("n n"), share=1 / 4, group="apart")
def inverse(xp: Module, a: Array) -> Array:
    return xp.linalg.inv(a)


@program(positive_definite("n n", "float64"), share=1 / 2, group="apart")
def cholesky(xp: Module, a: Array) -> Array:
    return xp.linalg.cholesky(a)


@program(normal("n k"), normal("n"), k=(16, 256), group="apart")
def ridge_regression(xp: Module, x: Array, y: Array) -> Array:
    return xp.linalg.solve(x.T @ x + xp.eye(x.shape[1], dtype=x.dtype), x.T @ y)


@program(positive_definite("b n n"), normal("b n 1"), b=(1000, 5000), n=(4, 12), group="apart")
def small_solves(xp: Module, a: Array, b: Array) -> Array:
    return xp.linalg.solve(a, b)


@program(positive_definite("b 3 3"), b=(2000, 10000), group="apart")
def tiny_inverses(xp: Module, a: Array) -> Array:
    return xp.linalg.inv(a)


@program(positive_definite("b n n"), b=(500, 2000), n=(16, 48), group="apart")
def small_choleskys(xp: Module, a: Array) -> Array:
    return xp.linalg.cholesky(a)
