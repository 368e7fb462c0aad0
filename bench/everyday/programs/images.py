"""Images, as height by width by colours unless the first axis is a batch."""

from programs.definition import Array, Module, normal, pixels, program, uniform


@program(pixels("h w 3"), pixels("h w 3"), w=(500, 4000))
def add_bytes(xp: Module, a: Array, b: Array) -> Array:
    return a + b


@program(pixels("h w 3"), uniform("3"), w=(500, 4000))
def to_grey(xp: Module, image: Array, weights: Array) -> Array:
    return (image * weights).sum(axis=-1)


@program(pixels("b s s 3"), uniform("3"), uniform("3", low=0.2), s=(64, 256))
def prepare_batch(xp: Module, images: Array, mean: Array, deviation: Array) -> Array:
    scaled = (images.astype(xp.float32) / 255 - mean) / deviation
    return xp.copy(xp.transpose(scaled, (0, 3, 1, 2)), order="C")


@program(uniform("h w 3"), w=(500, 4000))
def gamma_correction(xp: Module, image: Array) -> Array:
    return xp.where(image < 0.0031308, 12.92 * image, 1.055 * image ** (1 / 2.4) - 0.055)


@program(uniform("h w 4"), uniform("h w 3"), w=(500, 4000))
def alpha_blend(xp: Module, front: Array, back: Array) -> Array:
    return front[..., :3] * front[..., 3:] + back * (1 - front[..., 3:])


@program(pixels("h w"), w=(500, 4000), has_ties=True)
def stretch_contrast(xp: Module, image: Array) -> Array:
    return xp.clip((image.astype(xp.float32) - 20) * 1.25, 0, 255).astype(xp.uint8)


@program(pixels("h w"), uniform("256 3"), w=(500, 4000), share=1 / 2)
def colour_map(xp: Module, image: Array, colours: Array) -> Array:
    return colours[image.astype(xp.int32)]


@program(uniform("h w 3"), w=(500, 4000))
def saturation(xp: Module, image: Array) -> Array:
    brightest = xp.max(image, axis=-1)
    return (brightest - xp.min(image, axis=-1)) / (brightest + 1e-6)


@program(uniform("h w 3"), w=(500, 4000))
def white_balance(xp: Module, image: Array) -> Array:
    return image * (0.5 / image.mean(axis=(0, 1)))


@program(uniform("h w"), w=(500, 4000))
def sobel(xp: Module, image: Array) -> Array:
    down = image[:-2] + 2 * image[1:-1] + image[2:]
    across = image[:, :-2] + 2 * image[:, 1:-1] + image[:, 2:]
    return xp.hypot(down[:, 2:] - down[:, :-2], across[2:] - across[:-2])


@program(uniform("h w"), w=(500, 4000))
def box_blur(xp: Module, image: Array) -> Array:
    padded, (h, w) = xp.pad(image, 1), image.shape
    return sum(padded[i : i + h, j : j + w] for i in range(3) for j in range(3)) / 9


@program(uniform("h w"), normal("5 5"), w=(500, 4000), share=1 / 4)
def filter_5_by_5(xp: Module, image: Array, weights: Array) -> Array:
    return (xp.lib.stride_tricks.sliding_window_view(image, (5, 5)) * weights).sum(axis=(2, 3))


@program(normal("b h 2 w 2"), h=(7, 112), w=(7, 112))
def max_pool(xp: Module, x: Array) -> Array:
    return xp.max(x, axis=(2, 4))


@program(uniform("h 4 w 4 3"), w=(100, 1000))
def shrink(xp: Module, image: Array) -> Array:
    return image.mean(axis=(1, 3))


@program(normal("b c s s"), c=(64, 1024), s=(7, 28))
def global_average_pool(xp: Module, x: Array) -> Array:
    return x.mean(axis=(2, 3))


@program(normal("b 3 p 16 p 16"), p=(4, 16))
def cut_into_patches(xp: Module, x: Array) -> Array:
    return xp.copy(xp.transpose(x, (0, 2, 4, 1, 3, 5)), order="C").reshape(len(x), -1, 768)


@program(pixels("h w 3"), w=(500, 4000))
def mirror(xp: Module, image: Array) -> Array:
    return xp.copy(xp.flip(image, (1,)), order="C")


@program(uniform("h w"), w=(500, 4000))
def integral_image(xp: Module, image: Array) -> Array:
    return xp.cumsum(xp.cumsum(image, axis=0), axis=1)


@program(pixels("h w 3"), pixels("h w 3"), w=(500, 4000))
def peak_signal_to_noise(xp: Module, a: Array, b: Array) -> Array:
    return 10 * xp.log10(255**2 / ((a.astype(xp.float32) - b) ** 2).mean())


@program(uniform("h w"), w=(500, 4000))
def blank_dark_pixels(xp: Module, image: Array) -> Array:
    result = xp.copy(image)
    result[image < 0.3] = 0
    return result


@program(uniform("n 2"), uniform("n 2", low=0.05, high=0.3), filled="n n", share=1 / 2)
def box_overlaps(xp: Module, corners: Array, sides: Array) -> Array:
    far, areas = corners + sides, sides[:, 0] * sides[:, 1]
    shared = xp.maximum(xp.minimum(far[:, None], far) - xp.maximum(corners[:, None], corners), 0)
    common = shared[..., 0] * shared[..., 1]
    return common / (areas[:, None] + areas - common)
