"""Machine learning."""

from programs.definition import Array, Module, integers, normal, program, uniform


def normalized(xp: Module, x: Array, axis: int | tuple[int, ...]) -> Array:
    centred = x - x.mean(axis=axis, keepdims=True)
    return centred / xp.sqrt((centred * centred).mean(axis=axis, keepdims=True) + 1e-5)


@program(normal("m n"), n=(64, 16384))
def softmax(xp: Module, x: Array) -> Array:
    e = xp.exp(x - xp.max(x, axis=-1, keepdims=True))
    return e / e.sum(axis=-1, keepdims=True)


@program(normal("m n", "float16"), n=(256, 4096))
def softmax_in_half(xp: Module, x: Array) -> Array:
    return xp.softmax(x, axis=-1)


@program(normal("b m n"), m=(128, 1024), n=(128, 1024))
def softmax_of_rank_3(xp: Module, x: Array) -> Array:
    return softmax(xp, x)


@program(normal("b c n"), c=(4, 128), n=(256, 16384))
def softmax_of_channels(xp: Module, x: Array) -> Array:
    return xp.softmax(x, axis=1)


@program(normal("b n n"), n=(64, 512))
def causal_softmax(xp: Module, x: Array) -> Array:
    place = xp.arange(x.shape[-1])
    return xp.softmax(xp.where(place[:, None] >= place, x * 0.125, -xp.inf), axis=-1)


@program(uniform("m n"), normal("m n"), n=(64, 8192))
def softmax_gradient(xp: Module, p: Array, upstream: Array) -> Array:
    return p * (upstream - (upstream * p).sum(axis=-1, keepdims=True))


@program(normal("m n"), integers("m 1", "n"), n=(10, 50000))
def cross_entropy(xp: Module, logits: Array, labels: Array) -> Array:
    return (xp.logsumexp(logits, axis=1) - xp.take_along_axis(logits, labels, axis=1)[:, 0]).mean()


@program(normal("m n"), normal("n"), normal("n"), n=(256, 8192))
def layer_norm(xp: Module, x: Array, gain: Array, bias: Array) -> Array:
    return normalized(xp, x, -1) * gain + bias


@program(normal("b m n"), normal("n"), normal("n"), m=(64, 512), n=(256, 2048))
def layer_norm_of_rank_3(xp: Module, x: Array, gain: Array, bias: Array) -> Array:
    return layer_norm(xp, x, gain, bias)


@program(normal("m n", "float16"), normal("n", "float16"), n=(512, 8192))
def rms_norm_in_half(xp: Module, x: Array, gain: Array) -> Array:
    wide = x.astype(xp.float32)
    return (wide / xp.sqrt((wide * wide).mean(axis=-1, keepdims=True) + 1e-6)).astype(
        x.dtype
    ) * gain


@program(normal("b c h h"), normal("c 1 1"), c=(16, 128), h=(7, 56))
def batch_norm(xp: Module, x: Array, gain: Array) -> Array:
    return xp.maximum(normalized(xp, x, (0, 2, 3)) * gain, 0)


@program(normal("b 32 h h"), h=(14, 96))
def group_norm(xp: Module, x: Array) -> Array:
    return normalized(xp, x.reshape(len(x), 8, -1), -1).reshape(x.shape)


@program(normal("n"))
def gelu(xp: Module, x: Array) -> Array:
    return 0.5 * x * (1 + xp.tanh(0.79788456 * (x + 0.044715 * x**3)))


@program(normal("m 2 n", "float16"), n=(512, 8192))
def gated_activation(xp: Module, x: Array) -> Array:
    return x[:, 0] / (1 + xp.exp(-x[:, 0])) * x[:, 1]


@program(normal("n"), uniform("n"))
def dropout(xp: Module, x: Array, chance: Array) -> Array:
    return xp.where(chance > 0.1, x / 0.9, 0)


@program(normal("n"), normal("n"), normal("n"), uniform("n", low=0.1), share=1 / 2)
def adam_step(xp: Module, weights: Array, gradient: Array, first: Array, second: Array) -> Array:
    first = 0.9 * first + 0.1 * gradient
    second = 0.999 * second + 0.001 * gradient**2
    return weights - 0.01 * first / (xp.sqrt(second) + 1e-8), first, second


@program(normal("n"))
def clip_by_norm(xp: Module, gradient: Array) -> Array:
    return gradient * xp.minimum(1 / xp.sqrt((gradient * gradient).sum()), 1)


@program(normal("m n"), n=(64, 8192), has_ties=True)
def quantize_rows(xp: Module, x: Array) -> Array:
    step = xp.max(abs(x), axis=1, keepdims=True) / 127
    return (xp.round(x / step) + 128).astype(xp.uint8), step


@program(normal("t h 2 d"), normal("t 1 d"), h=(4, 32), d=(16, 64))
def rotary_embedding(xp: Module, x: Array, angles: Array) -> Array:
    a, b, cos, sin = x[:, :, 0], x[:, :, 1], xp.cos(angles), xp.sin(angles)
    return xp.concatenate([a * cos - b * sin, a * sin + b * cos], axis=-1)


@program(normal("b 4 n"), normal("b n"), n=(128, 2048))
def lstm_cell(xp: Module, gates: Array, cell: Array) -> Array:
    keep, take, show = (1 / (1 + xp.exp(-gates[:, i])) for i in range(3))
    cell = keep * cell + take * xp.tanh(gates[:, 3])
    return cell, show * xp.tanh(cell)


@program(
    normal("v d"), integers("b t", "v"), filled="b t d", v=(1000, 30000), d=(32, 512), t=(4, 64)
)
def embedding_bag(xp: Module, table: Array, tokens: Array) -> Array:
    return table[tokens].mean(axis=1)


@program(normal("n d"), integers("n", "5000"), d=(32, 512))
def embedding_gradient(xp: Module, upstream: Array, tokens: Array) -> Array:
    table = xp.zeros((5000, upstream.shape[1]), dtype=upstream.dtype)
    xp.add.at(table, tokens, upstream)
    return table


@program(
    normal("b k"),
    normal("k n", scale=0.05),
    normal("n"),
    normal("n 10"),
    k=(256, 1024),
    n=(128, 1024),
    share=1 / 4,
)
def perceptron(xp: Module, x: Array, first: Array, bias: Array, second: Array) -> Array:
    return xp.maximum(x @ first + bias, 0) @ second


@program(normal("k n", "float16"), normal("1 k", "float16"), k=(2048, 8192), share=2)
def one_token_in_half(xp: Module, weights: Array, x: Array) -> Array:
    return x @ weights


@program(normal("k n", "float16"), normal("m k", "float16"), k=(2048, 8192), m=(2, 16), share=2)
def few_tokens_in_half(xp: Module, weights: Array, x: Array) -> Array:
    return x @ weights


@program(normal("n k"), normal("k", scale=0.1), integers("n", "2", "float32"), k=(16, 1024))
def logistic_gradient(xp: Module, x: Array, weights: Array, labels: Array) -> Array:
    return x.T @ (1 / (1 + xp.exp(-(x @ weights))) - labels) / len(x)


@program(normal("n d"), filled="n n d", share=8, d=(8, 64))
def squared_distances(xp: Module, a: Array) -> Array:
    return ((a[:, None] - a[None]) ** 2).sum(axis=-1)


@program(
    normal("n d"), normal("k d"), filled="n k d", share=8, d=(2, 64), k=(8, 256), has_ties=True
)
def nearest_centre(xp: Module, x: Array, centres: Array) -> Array:
    return ((x[:, None] - centres) ** 2).sum(axis=-1).argmin(axis=1)


@program(normal("n d"), filled="n n", d=(8, 128))
def radial_kernel(xp: Module, x: Array) -> Array:
    squares = (x * x).sum(axis=1)
    return xp.exp((2 * x @ x.T - squares[:, None] - squares) / x.shape[1])


@program(normal("n d"), normal("q d"), d=(64, 768), q=(8, 128))
def cosine_similarity(xp: Module, items: Array, queries: Array) -> Array:
    items, queries = (x / xp.linalg.norm(x, axis=1, keepdims=True) for x in (items, queries))
    return queries @ items.T


@program(normal("b n h d"), normal("b n h d"), filled="b h n n", n=(64, 256), h=(4, 12), d=(32, 64))
def attention_scores(xp: Module, queries: Array, keys: Array) -> Array:
    return xp.einsum("bqhd,bkhd->bhqk", queries, keys)


@program(normal("b v"), v=(5000, 60000))
def top_50(xp: Module, logits: Array) -> Array:
    return xp.top_k(logits, 50)[0]


@program(normal("n k"), integers("n", "k"), k=(10, 1000))
def accuracy(xp: Module, logits: Array, labels: Array) -> Array:
    return (logits.argmax(axis=1) == labels).sum()


@program(
    normal("h n 64", "float16", 0.3),
    normal("h n 64", "float16"),
    normal("h n 64", "float16"),
    filled="h n n",
    share=4,
    n=(256, 2048),
    group="apart",
)
def attention(xp: Module, queries: Array, keys: Array, values: Array) -> Array:
    return xp.softmax(queries @ xp.swapaxes(keys, 1, 2), axis=-1) @ values
