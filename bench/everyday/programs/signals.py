"""Sound and other sampled signals."""

from programs.definition import Array, Module, ascending, normal, program, uniform


@program(normal("n"), normal("k"), k=(5, 128), share=1 / 2)
def fir_filter(xp: Module, x: Array, taps: Array) -> Array:
    return xp.convolve(x, taps, mode="valid")


@program(uniform("n"), share=1 / 4)
def moving_maximum(xp: Module, x: Array) -> Array:
    return xp.max(xp.lib.stride_tricks.sliding_window_view(x, 15), axis=-1)


@program(uniform("n", "float64"))
def moving_average(xp: Module, x: Array) -> Array:
    sums = xp.cumsum(x)
    return (sums[100:] - sums[:-100]) / 100


@program(normal("n"), uniform("400"))
def frame_energies(xp: Module, x: Array, window: Array) -> Array:
    return ((xp.lib.stride_tricks.sliding_window_view(x, 400)[::160] * window) ** 2).sum(axis=1)


@program(normal("c n"), c=(2, 64))
def pre_emphasis(xp: Module, x: Array) -> Array:
    return x[:, 1:] - 0.97 * x[:, :-1]


@program(normal("n 2"))
def stereo_to_mono(xp: Module, x: Array) -> Array:
    return x.mean(axis=1)


@program(normal("n"))
def zero_crossings(xp: Module, x: Array) -> Array:
    return xp.count_nonzero(xp.diff(xp.sign(x)))


@program(normal("n"))
def find_peaks(xp: Module, x: Array) -> Array:
    return xp.nonzero((x[1:-1] > x[:-2]) & (x[1:-1] > x[2:]) & (x[1:-1] > 1))


@program(uniform("n", low=-1))
def mu_law(xp: Module, x: Array) -> Array:
    return xp.sign(x) * xp.log1p(255 * abs(x)) / 5.5452


@program(normal("n"))
def soft_threshold(xp: Module, x: Array) -> Array:
    return xp.sign(x) * xp.maximum(abs(x) - 0.5, 0)


@program(normal("c n"), c=(2, 64))
def normalize_peaks(xp: Module, x: Array) -> Array:
    return x / xp.max(abs(x), axis=1, keepdims=True)


@program(normal("m n"), normal("m n"), n=(129, 2049))
def decibels(xp: Module, re: Array, im: Array) -> Array:
    return 10 * xp.log10(abs(re + 1j * im) ** 2 + 1e-6)


@program(normal("n"), uniform("n", high=6.28))
def mix_down(xp: Module, x: Array, phase: Array) -> Array:
    return x * xp.exp(-1j * phase)


@program(uniform("n"), uniform("k", high=100), uniform("k"), filled="n k", k=(4, 64))
def additive_synthesis(xp: Module, times: Array, frequencies: Array, amplitudes: Array) -> Array:
    return (amplitudes * xp.sin(times[:, None] * frequencies)).sum(axis=1)


@program(uniform("t f"), uniform("f m"), f=(201, 1025), m=(40, 128))
def log_mel_spectrum(xp: Module, magnitudes: Array, filters: Array) -> Array:
    return xp.log(magnitudes**2 @ filters + 1e-6)


@program(normal("n 2"))
def haar_step(xp: Module, x: Array) -> Array:
    return xp.concatenate([x[:, 0] + x[:, 1], x[:, 0] - x[:, 1]]) * 0.70710678


@program(uniform("n", "float64"), ascending("k"), normal("k"), k=(100, 10000), share=1 / 2)
def resample(xp: Module, times: Array, knots: Array, values: Array) -> Array:
    return xp.interp(times, knots, values)


@program(normal("c n"), c=(2, 64), share=1 / 4)
def upsample(xp: Module, x: Array) -> Array:
    return xp.repeat(x, 4, axis=1)
