"""Copies, gathers, sums and products, which every field uses."""

from programs.definition import Array, Module, integers, normal, program, uniform


@program(normal("n"), normal("n"))
def axpy(xp: Module, x: Array, y: Array) -> Array:
    return 2.5 * x + y


@program(uniform("n", low=0.1, high=4), normal("n"))
def power(xp: Module, a: Array, b: Array) -> Array:
    return a**b


@program(integers("n", "1000000", "int32"))
def integer_hash(xp: Module, k: Array) -> Array:
    return ((k ^ (k >> 7)) * 31 + 17) % 1021


@program(normal("m n"), n=(100, 10000))
def transposed_copy(xp: Module, a: Array) -> Array:
    return xp.copy(a.T, order="C")


@program(normal("n n"))
def symmetrize(xp: Module, a: Array) -> Array:
    return (a + a.T) / 2


@program(normal("m n"), n=(100, 10000))
def strided_copy(xp: Module, a: Array) -> Array:
    return xp.copy(a[::2, ::3])


@program(normal("b n h d"), n=(100, 1000), h=(4, 16), d=(32, 128))
def permuted_copy(xp: Module, a: Array) -> Array:
    return xp.copy(xp.transpose(a, (0, 2, 1, 3)), order="C")


@program(normal("n"), normal("n"), normal("n"), share=1 / 3)
def stack_last(xp: Module, a: Array, b: Array, c: Array) -> Array:
    return xp.stack([a, b, c], -1)


@program(normal("m j"), normal("m k"), j=(16, 512), k=(16, 256), share=1 / 4)
def join_columns(xp: Module, a: Array, b: Array) -> Array:
    return xp.concatenate([a, b], axis=1)


@program(normal("n"), integers("n", "n"))
def gather_elements(xp: Module, x: Array, i: Array) -> Array:
    return x[i]


@program(normal("m n"), integers("m", "m"), n=(8, 1024))
def gather_rows(xp: Module, a: Array, i: Array) -> Array:
    return a[i]


@program(normal("m n"), integers("n", "n"), n=(100, 10000))
def gather_columns(xp: Module, a: Array, i: Array) -> Array:
    return a[:, i]


@program(normal("m n"), integers("m n", "n"), n=(32, 4096))
def gather_along_rows(xp: Module, a: Array, i: Array) -> Array:
    return xp.take_along_axis(a, i, axis=1)


@program(uniform("n"))
def sum_of_all(xp: Module, x: Array) -> Array:
    return x.sum()


@program(uniform("n"), n=(500, 2000))
def fetch_small_sum(xp: Module, x: Array) -> Array:
    return float(x.sum())


@program(uniform("n 3"))
def sum_of_three_columns(xp: Module, a: Array) -> Array:
    return a.sum(axis=1)


@program(uniform("m n"), n=(8, 8192))
def column_sums(xp: Module, a: Array) -> Array:
    return a.sum(axis=0)


@program(uniform("b m n"), m=(8, 512), n=(8, 512))
def sum_of_middle_axis(xp: Module, a: Array) -> Array:
    return a.sum(axis=1)


@program(uniform("b m n"), m=(8, 512), n=(8, 512))
def sum_of_outer_axes(xp: Module, a: Array) -> Array:
    return a.sum(axis=(0, 2))


@program(normal("m n"), n=(8, 8192))
def row_argmax(xp: Module, a: Array) -> Array:
    return a.argmax(axis=1)


@program(normal("m n"), normal("n"), n=(256, 8192))
def matrix_times_vector(xp: Module, a: Array, x: Array) -> Array:
    return a @ x


@program(normal("n n"), normal("n n"), share=1 / 4)
def matrix_product(xp: Module, a: Array, b: Array) -> Array:
    return a @ b


@program(integers("n n", "100", "int32"), integers("n n", "100", "int32"), share=1 / 16)
def integer_product(xp: Module, a: Array, b: Array) -> Array:
    return a @ b


@program(uniform("n n"), filled="n n n", share=8)
def min_plus_product(xp: Module, d: Array) -> Array:
    return xp.min(d[:, :, None] + d[None], axis=1)


@program(normal("b n n"), normal("b n n"), n=(6, 48), share=1 / 2)
def small_products(xp: Module, a: Array, b: Array) -> Array:
    return a @ b


@program(normal("n"))
def sort(xp: Module, x: Array) -> Array:
    return xp.sort(x)


@program(normal("m n"), n=(16, 4096))
def sort_rows(xp: Module, a: Array) -> Array:
    return xp.sort(a, axis=1)


@program(integers("n", "100000", "int32"))
def stable_argsort(xp: Module, k: Array) -> Array:
    return xp.argsort(k, kind="stable")


@program(uniform("n"))
def running_sum(xp: Module, x: Array) -> Array:
    return xp.cumsum(x)


@program(uniform("m n"), n=(16, 8192))
def running_sums_of_rows(xp: Module, a: Array) -> Array:
    return xp.cumsum(a, axis=1)


@program(normal("n"))
def select_by_mask(xp: Module, x: Array) -> Array:
    return x[x > 0.5]


@program(normal("m n"), n=(100, 10000))
def places_of_outliers(xp: Module, a: Array) -> Array:
    return xp.nonzero(abs(a) > 2)
