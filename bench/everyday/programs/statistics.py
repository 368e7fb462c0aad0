"""Statistics and finance. A row is an observation."""

from programs.definition import Array, Module, ascending, integers, normal, program, uniform


@program(normal("n"))
def mean_and_deviation(xp: Module, x: Array) -> Array:
    return (x + 3).mean(), xp.std(x)


@program(normal("n k"), k=(4, 1024))
def standardize(xp: Module, x: Array) -> Array:
    return (x - x.mean(axis=0)) / xp.std(x, axis=0)


@program(normal("n k"), k=(4, 1024))
def rescale_to_unit_range(xp: Module, x: Array) -> Array:
    low, high = xp.min(x, axis=0), xp.max(x, axis=0)
    return (x - low) / (high - low)


@program(uniform("n k"), k=(16, 4096))
def skewness_and_kurtosis(xp: Module, x: Array) -> Array:
    z = (x - x.mean(axis=1, keepdims=True)) / xp.std(x, axis=1, keepdims=True)
    return (z**3).mean(axis=1), (z**4).mean(axis=1)


@program(uniform("n k"), uniform("n"), k=(4, 1024))
def weighted_mean(xp: Module, x: Array, w: Array) -> Array:
    return (x * w[:, None]).sum(axis=0) / w.sum()


@program(normal("n k"), k=(16, 1024))
def mean_without_missing(xp: Module, x: Array) -> Array:
    return xp.nanmean(xp.where(x < -1, xp.nan, x), axis=0)


@program(normal("n k"), k=(16, 256))
def gram_matrix(xp: Module, x: Array) -> Array:
    return x.T @ x


@program(normal("n k", "float64"), k=(32, 128))
def gram_matrix_in_double(xp: Module, x: Array) -> Array:
    return x.T @ x


@program(normal("n k"), k=(16, 512))
def covariance(xp: Module, x: Array) -> Array:
    centred = x - x.mean(axis=0)
    return centred.T @ centred / (len(x) - 1)


@program(normal("k n", "float64"), k=(16, 256))
def correlation(xp: Module, x: Array) -> Array:
    return xp.corrcoef(x)


@program(uniform("n"), uniform("n"))
def line_of_best_fit(xp: Module, x: Array, noise: Array) -> Array:
    y = 2 * x + noise
    dx, dy = x - x.mean(), y - y.mean()
    slope = (dx * dy).sum() / (dx * dx).sum()
    return slope, y.mean() - slope * x.mean()


@program(normal("n k"), normal("k k"), k=(8, 128))
def quadratic_forms(xp: Module, x: Array, precision: Array) -> Array:
    return xp.einsum("ni,ij,nj->n", x, precision, x)


@program(uniform("n k", low=0.01), uniform("n k", low=0.01), k=(8, 1024))
def relative_entropy(xp: Module, a: Array, b: Array) -> Array:
    p, q = a / a.sum(axis=1, keepdims=True), b / b.sum(axis=1, keepdims=True)
    return (p * xp.log(p / q)).sum(axis=1)


@program(uniform("m n", low=1, high=50), n=(100, 4000))
def chi_squared(xp: Module, counts: Array) -> Array:
    expected = counts.sum(axis=1)[:, None] * counts.sum(axis=0) / counts.sum()
    return ((counts - expected) ** 2 / expected).sum()


@program(normal("n"), normal("m"), filled="n m", share=4, m=(200, 4000))
def kernel_density(xp: Module, samples: Array, grid: Array) -> Array:
    return xp.exp(-0.5 * ((grid[:, None] - samples) / 0.2) ** 2).mean(axis=1)


@program(normal("n"), normal("k"), uniform("k", low=0.5, high=2), filled="n k", k=(3, 64))
def mixture_likelihood(xp: Module, x: Array, means: Array, widths: Array) -> Array:
    return xp.logsumexp(-0.5 * ((x[:, None] - means) / widths) ** 2 - xp.log(widths), axis=1).mean()


@program(uniform("n"), integers("b n", "n"), filled="b n", n=(100, 100000))
def bootstrap(xp: Module, x: Array, draws: Array) -> Array:
    return x[draws].mean(axis=1)


@program(uniform("n"), integers("n", "g"), g=(10, 100000))
def group_sums(xp: Module, x: Array, labels: Array) -> Array:
    sums = xp.zeros(100000, dtype=x.dtype)
    xp.add.at(sums, labels, x)
    return sums


@program(integers("n", "k"), k=(10, 100000))
def count_labels(xp: Module, labels: Array) -> Array:
    return xp.bincount(labels)


@program(integers("n", "k", "int32"), k=(100, 1000000))
def distinct_values(xp: Module, labels: Array) -> Array:
    return xp.unique(labels)


@program(uniform("n"), ascending("k"), k=(10, 100000))
def find_bins(xp: Module, x: Array, edges: Array) -> Array:
    return xp.searchsorted(edges, x)


@program(normal("m n"), n=(16, 4096))
def row_medians(xp: Module, x: Array) -> Array:
    return xp.median(x, axis=1)


@program(normal("n"))
def trimmed_mean(xp: Module, x: Array) -> Array:
    return (xp.sort(x)[len(x) // 10 : -len(x) // 10] + 1).mean()


@program(normal("p t", scale=0.01), t=(50, 1000))
def asian_option(xp: Module, returns: Array) -> Array:
    prices = 100 * xp.exp(xp.cumsum(returns, axis=1))
    return xp.maximum(prices.mean(axis=1) - 100, 0).mean()


@program(uniform("t k", low=50, high=60), k=(10, 2000))
def volatility(xp: Module, prices: Array) -> Array:
    return xp.std(xp.diff(xp.log(prices), axis=0), axis=0)


@program(
    uniform("n", low=10, high=50), uniform("n", low=10, high=50), uniform("n", low=0.25, high=2)
)
def black_scholes(xp: Module, spot: Array, strike: Array, years: Array) -> Array:
    def distribution(d: Array) -> Array:
        return 0.5 + 0.5 * xp.tanh(0.7988 * d * (1 + 0.04417 * d * d))

    spread = 0.3 * xp.sqrt(years)
    d = (xp.log(spot / strike) + 0.065 * years) / spread
    return spot * distribution(d) - strike * xp.exp(-0.02 * years) * distribution(d - spread)
