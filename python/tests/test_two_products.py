"""Attention and kernel methods, written as plain formulas. NumPy computes them in double.

There are over a thousand keys, since with fewer a GPU's profile does not fuse floats.
"""

import json
import runpy

import ml_dtypes
import numpy as np
import pytest
from support import ROOT, counting, in_full_run, quick_and_full, run_python

import atidlas as ad

NARROW = [np.float16, ml_dtypes.bfloat16]


def draw(*shapes, dtype=np.float32):
    random = np.random.default_rng(0)
    return [random.standard_normal(shape).astype(dtype) for shape in shapes]


def softmax(xp, x):
    powers = xp.exp(x - x.max(-1, keepdims=True))
    return powers / powers.sum(-1, keepdims=True)


def places(xp, scores):
    return xp.arange(scores.shape[-2])[:, None], xp.arange(scores.shape[-1])


def attention(change=lambda xp, s: s):
    return lambda xp, q, k, v: softmax(xp, change(xp, q @ k.mT / q.shape[-1] ** 0.5)) @ v


def masked(is_kept, filler=-np.inf):
    return attention(lambda xp, s: xp.where(is_kept(*places(xp, s)), s, filler))


def divided_last(xp, q, k, v):
    scores = q @ k.mT * 0.25
    powers = xp.exp(scores - scores.max(-1, keepdims=True))
    return powers @ v / powers.sum(-1, keepdims=True)


def by_columns(xp, q, k, v):
    scores = k @ q.mT * 0.25
    powers = xp.exp(scores - scores.max(-2, keepdims=True))
    return (v.mT @ (powers / powers.sum(-2, keepdims=True))).mT


def leaky(xp, q, k, v):
    scores = q @ k.mT * 0.01
    return xp.where(scores > 0, scores, scores * 0.125) @ v


CAUSAL = masked(lambda i, j: j <= i + 3)
FORMULAS = {
    "plain": attention(),
    "causal": CAUSAL,
    "finite filler": masked(lambda i, j: j <= i - 70, -1e4),
    "window": masked(lambda i, j: abs(i - j) < 140),
    "diagonal left out": masked(lambda i, j: i != j),
    "wrapping": masked(lambda i, j: (j.astype("int32") + (2**31 - 9) > 50 - 2**31) | (i == j)),
    "triangle": attention(lambda xp, s: xp.where(xp.tril(xp.ones(s.shape[-2:], bool)), s, -np.inf)),
    "capped": attention(lambda xp, s: 3 * xp.tanh(s / 3)),
    "divided last": divided_last,
    "by columns": by_columns,
    "leaky": leaky,
}


def assert_agrees(formula, *hosts, is_fused=True):
    """Within what the rounding of the scores and the weights allows."""
    result = formula(ad, *map(ad.asarray, hosts))
    assert not is_fused or "gemm_gemm" in ad.explain(result)
    with np.errstate(all="ignore"):
        expected = formula(np, *(each.astype(float) for each in hosts))
    eps = float(ml_dtypes.finfo(result.dtype).eps)
    allowed = (
        (4 if eps > 1e-6 else 32)
        * eps
        * np.nanmax(abs(expected), where=np.isfinite(expected), initial=0)
    )
    np.testing.assert_allclose(np.asarray(result).astype(float), expected, 0, allowed)
    return result


@pytest.mark.parametrize("dtype", quick_and_full([np.float32], [np.float64, *NARROW]))
@pytest.mark.parametrize("name", FORMULAS)
def test_a_formula_is_one_kernel_and_gives_numpys_result(name, dtype):
    for m, n in [(301, 1097), (384, 1280)]:
        hosts = draw((2, m, 24), (2, n, 24), (2, n, 16), dtype=dtype)
        assert_agrees(FORMULAS[name], *hosts)


@pytest.mark.parametrize("dtype", quick_and_full([np.float32], NARROW))
@pytest.mark.parametrize(
    "sizes",
    quick_and_full(
        [(17, 2, 1, 1), (33, 2500, 5, 7)],
        [
            (1, 9001, 64, 64),
            (3, 70, 128, 128),
            (130, 515, 128, 128),
            (200, 190, 64, 64),
            (70, 129, 256, 200),
            (65, 64, 80, 72),
        ],
    ),
)
def test_any_sizes_are_right(sizes, dtype):
    m, n, depth, width = sizes
    hosts = draw((3, m, depth), (3, n, depth), (3, n, width), dtype=dtype)
    for formula in (attention(), masked(lambda i, j: j <= i + max(n - m, 0))):
        assert_agrees(formula, *hosts, is_fused=False)


@pytest.mark.parametrize("dtype", quick_and_full([np.float32], NARROW))
def test_heads_may_share_keys_and_lie_in_any_order(dtype):
    def grouped(xp, q, k, v, bias):
        queries = q.reshape(2, 50, 2, 3, 16).transpose(0, 2, 3, 1, 4)
        keys, values = (each.transpose(0, 2, 1, 3)[:, :, None] for each in (k, v))
        heads = softmax(xp, queries @ keys.mT * 0.25 + bias) @ values
        return heads.transpose(0, 3, 1, 2, 4).reshape(2, 50, -1) + q

    assert_agrees(
        grouped, *draw((2, 50, 96), (2, 1136, 2, 16), (2, 1136, 2, 16), (3, 50, 1136), dtype=dtype)
    )


@pytest.mark.parametrize("dtype", quick_and_full([np.float32], NARROW))
def test_what_is_not_finite_goes_where_it_does_in_numpy(dtype):
    q, k, v = draw((2, 301, 24), (2, 1097, 24), (2, 1097, 16), dtype=dtype)
    k[0, 390] = k[1, 200] = np.nan  # No query sees the first.
    assert_agrees(CAUSAL, q, k, v)
    v[0, 396, 3], v[0, 0, 5] = np.nan, np.inf
    assert_agrees(CAUSAL, q, k, v)
    assert_agrees(masked(lambda i, j: j <= i - 70), q, k, v)  # Some see no key.


def test_equal_scores_far_below_zero_give_the_mean_of_what_is_left():
    q, k, v = draw((40, 8), (1300, 8), (1300, 8))
    q[:], k[:], k[7] = 1000, -1000 / 8**0.5, np.nan
    result = assert_agrees(masked(lambda i, j: j >= 1000 + 0 * i), q, k, v)
    np.testing.assert_allclose(np.asarray(result)[0], v[1000:].mean(0), 0, 1e-6)


def test_the_mean_of_the_largest_values_does_not_overflow():
    q, k, v = draw((2, 301, 24), (2, 1097, 24), (2, 1097, 16))
    assert_agrees(attention(), q * 0, k, v * 0 + 1e38)


def test_a_mask_is_skipped_though_its_indices_have_a_name():
    q, places = ad.asarray(draw((1024, 8))[0]), ad.arange(1024) + 1
    for _ in range(3):
        result = softmax(ad, ad.where(places <= places[:, None], q @ q.T, -np.inf)) @ q
        assert "skips the blocks that are masked" in ad.explain(result)
        ad.eval(result)
    np.testing.assert_array_equal(np.asarray(places), np.arange(1, 1025))


def test_explain_says_what_is_fused_and_skipped():
    q = ad.ones((1024, 8), "float32").copy()
    ad.eval(q)
    text = ad.explain(CAUSAL(ad, q, q, q))
    assert "1 kernel" in text
    assert "from a product of depth 8 with a softmax, skips the blocks that are masked" in text
    assert "gemm_gemm" not in ad.explain(2 * (q @ q.T) @ q)  # It has a cheaper order.


def by_products(xp, x, y, v):
    return xp.exp(2 * (x @ y.T) - (x * x).sum(1)[:, None] - (y * y).sum(1)) @ v


def by_differences(xp, x, y, v):
    return xp.exp(-((x[:, None] - y) ** 2).sum(-1)) @ v


@pytest.mark.parametrize("formula", [by_products, by_differences])
def test_a_gaussian_kernel_is_not_stored(formula):
    assert_agrees(formula, *draw((333, 3), (1101, 3), (1101, 4)))


def test_a_users_function_may_be_in_the_middle():
    bump = ad.define_function("bump", ["s"], "return s > 0 ? 1 / (1 + s * s) : 0;")
    on_host = np.vectorize(lambda s: 1 / (1 + s * s) if s > 0 else 0.0)
    assert_agrees(
        lambda xp, x, y, v: (bump if xp is ad else on_host)(x @ y.T) @ v,
        *draw((333, 3), (1101, 3), (1101, 4)),
    )


def test_a_named_middle_is_stored_only_once_it_is_needed_again():
    x, v = map(ad.asarray, draw((1100, 3), (1100, 4)))
    similarities = ad.exp(-ad.square(x @ x.T))
    first = similarities @ v
    assert "gemm_gemm" in ad.explain(first)
    ad.eval(first)
    np.testing.assert_allclose(np.asarray(similarities @ v), np.asarray(first), 0, 1e-3)
    with counting() as counts:
        ad.eval(similarities)
    assert counts.launches == 0


@in_full_run
def test_scratch_grows_with_the_length_and_not_its_square():
    context = ad.Context(ad.default_context().device)
    q = ad.asarray(draw((4096, 16))[0], device=context)
    scores = q @ q.T
    weights = ad.softmax(scores, -1)
    ad.eval(weights @ q)
    assert context.statistics().pooled_bytes < 4096**2  # A quarter of the scores.


@pytest.mark.parametrize("dtype", quick_and_full([np.float32], NARROW))
@pytest.mark.parametrize("scale", [0, -0.25, 64])
def test_a_scale_may_have_any_sign_and_size(scale, dtype):
    """Whole numbers make the scores exact."""
    q, k, v = draw((2, 301, 24), (2, 1097, 24), (2, 1097, 16))
    hosts = [each.astype(dtype) for each in (q.round(), k.round(), v)]
    assert_agrees(lambda xp, q, k, v: softmax(xp, q @ k.mT * scale) @ v, *hosts)


@pytest.mark.parametrize("dtype", quick_and_full([np.float32], NARROW))
@pytest.mark.parametrize("keys", [1096, 1097])
def test_a_bias_a_cap_and_two_masks_go_together(keys, dtype):
    def formula(xp, q, k, v, bias, slopes, lengths):
        scores = 5 * xp.tanh((q @ k.mT * 0.25 + bias + slopes) / 5)
        i, j = places(xp, scores)
        return (
            softmax(
                xp, xp.where(j <= i + 60, xp.where(j < lengths.astype(int), scores, -1e4), -np.inf)
            )
            @ v
        )

    hosts = draw((2, 301, 24), (2, keys, 24), (2, keys, 16), (301, keys), (2, 1, keys), dtype=dtype)
    assert_agrees(formula, *hosts, np.array([[[200]], [[0]]], dtype))


def test_a_layer_norm_of_one_short_row_is_one_kernel():
    host = draw((1, 768))[0]
    x = ad.asarray(host)
    centred = x - x.mean(-1, keepdims=True)
    result = centred / ad.sqrt((centred * centred).mean(-1, keepdims=True))
    assert ad.explain(result).startswith("1 kernel")
    np.testing.assert_allclose(np.asarray(result), (host - host.mean()) / host.std(), 0, 1e-5)


@in_full_run
def test_the_gpt2_example_reads_its_files_and_gives_numpys_tokens(tmp_path):
    example = runpy.run_path(str(ROOT / "examples/gpt2.py"))
    shapes = {"wte": (50, 16), "wpe": (40, 16), "ln_f": (16,)}
    for h in ("h.0", "h.1"):
        shapes |= {f"{h}.ln_1": (16,), f"{h}.ln_2": (16,), f"{h}.attn.c_attn": (16, 48)}
        shapes |= {
            f"{h}.attn.c_proj": (16, 16),
            f"{h}.mlp.c_fc": (16, 64),
            f"{h}.mlp.c_proj": (64, 16),
        }
    shapes = {f"{name}.weight": each for name, each in shapes.items()} | {
        f"{name}.bias": each[-1:] for name, each in shapes.items()
    }
    weights, header, data = dict(zip(shapes, draw(*shapes.values()), strict=True)), {}, b""
    weights["wpe.weight"] *= 50  # So that the tokens vary.
    for name, each in weights.items():
        places = [len(data), len(data := data + each.tobytes())]
        header[f"transformer.{name}"] = {
            "dtype": "F32",
            "shape": each.shape,
            "data_offsets": places,
        }
    text = json.dumps(header).encode()
    (tmp_path / "model").write_bytes(len(text).to_bytes(8, "little") + text + data)

    found = example["Model"](ad, example["read_weights"](tmp_path / "model"), 2).generate(
        list(range(20)), 10
    )
    assert found == example["Model"](np, weights, 2).generate(list(range(20)), 10)
    assert len(set(found)) > 1


def test_a_mask_may_choose_the_indices_that_it_tests():
    def formula(xp, v):
        distances = xp.arange(1100)[:, None] - xp.arange(1100)
        return xp.where(distances > 0, distances, 0) @ v

    assert_agrees(formula, *draw((1100, 3)))


def test_a_tiny_weight_counts_beside_a_large_value():
    q, k, v = np.ones((32, 1), "f"), np.zeros((1100, 1), "f"), np.ones((1100, 2), "f")
    k[5], v[5] = -61, [1e30, np.inf]
    assert_agrees(attention(), q, k, v)


def test_batches_of_queries_may_share_one_matrix_of_keys():
    assert_agrees(CAUSAL, *draw((2, 520, 24), (1097, 24), (1097, 16)))


def test_work_items_may_share_the_keys_of_a_row_on_any_device(tmp_path):
    (tmp_path / "shared.xml").write_text(
        """<profiles version="1"><profile><operation name="gemm_gemm">
        <kernel template="gemm_gemm" group_rows="4" group_keys="4" tile_rows="2" tile_keys="2"
                block_cols="4" split_keys="256" split_groups="64"/>
        </operation></profile></profiles>"""
    )
    program = (
        "from test_two_products import *\n"
        "assert_agrees(CAUSAL, *draw((1, 18, 5), (1, 12, 5), (1, 12, 7)))"
    )
    run_python(
        "-c", program, cwd=ROOT / "python/tests", ATIDLAS_PROFILES=str(tmp_path / "shared.xml")
    )
