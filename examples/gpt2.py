"""Continues a text with GPT-2, in plain array code that NumPy runs too.

usage: python gpt2.py FOLDER "The text so far" [tokens to add]

FOLDER has config.json, model.safetensors, vocab.json and merges.txt, from
https://huggingface.co/distilbert/distilgpt2. That model is Hugging Face's, under the Apache 2.0
licence.
"""

import json
import math
import re
import sys
from itertools import pairwise
from pathlib import Path
from typing import Any

import numpy as np

import atidlas as ad

Array = Any


class Model:
    """`xp` is the library that holds the arrays. The keys and values of past tokens are kept."""

    def __init__(self, xp: Any, weights: dict[str, Array], heads: int) -> None:
        self.xp, self.heads = xp, heads
        self.w = {name: xp.asarray(each) for name, each in weights.items()}
        self.layers = sum(name.endswith("ln_1.bias") for name in weights)
        longest, width = weights["wpe.weight"].shape
        self.cache = [
            xp.empty((longest, 3, heads, width // heads), "f") for _ in range(self.layers)
        ]

    def linear(self, x: Array, name: str) -> Array:
        return x @ self.w[f"{name}.weight"] + self.w[f"{name}.bias"]

    def normalize(self, x: Array, name: str) -> Array:
        x = x - x.mean(-1, keepdims=True)
        x = x / self.xp.sqrt((x * x).mean(-1, keepdims=True) + 1e-5)
        return x * self.w[f"{name}.weight"] + self.w[f"{name}.bias"]

    def gelu(self, x: Array) -> Array:
        return 0.5 * x * (1 + self.xp.tanh(math.sqrt(2 / math.pi) * (x + 0.044715 * x**3)))

    def attend(self, seen: Array, start: int) -> Array:
        """For the tokens from `start` on. `seen` has each token's query, key and value."""
        xp, (q, k, v) = self.xp, seen.transpose(1, 2, 0, 3)
        scores = q[:, start:] @ k.mT / math.sqrt(q.shape[-1])
        if start + 1 < len(seen):
            is_past = xp.arange(len(seen)) <= xp.arange(start, len(seen))[:, None]
            scores = xp.where(is_past, scores, -math.inf)
        weights = xp.exp(scores - scores.max(-1, keepdims=True))
        return (weights / weights.sum(-1, keepdims=True) @ v).transpose(1, 0, 2)

    def next_token(self, tokens: Array, start: int) -> Array:
        """The likeliest after `tokens`, which follow `start` others that the cache has."""
        end = start + len(tokens)
        x = self.w["wte.weight"][tokens] + self.w["wpe.weight"][start:end]
        for layer, cache in enumerate(self.cache):
            h = f"h.{layer}"
            cache.reshape(len(cache), -1)[start:end] = self.linear(
                self.normalize(x, f"{h}.ln_1"), f"{h}.attn.c_attn"
            )
            x = x + self.linear(
                self.attend(cache[:end], start).reshape(x.shape), f"{h}.attn.c_proj"
            )
            x = x + self.linear(
                self.gelu(self.linear(self.normalize(x, f"{h}.ln_2"), f"{h}.mlp.c_fc")),
                f"{h}.mlp.c_proj",
            )
        return (self.normalize(x[-1:], "ln_f") @ self.w["wte.weight"].T).argmax(-1)

    def generate(self, prompt: list[int], count: int) -> list[int]:
        if not 0 < len(prompt) <= len(self.cache[0]) - count:
            raise ValueError(f"the text needs a token, and {len(self.cache[0])} at most in the end")
        tokens, start, found = self.xp.asarray(prompt), 0, []
        for _ in range(count):
            tokens, start = self.next_token(tokens, start), start + len(tokens)
            found.append(tokens)
        return [int(token.item()) for token in found]


def read_weights(file: Path) -> dict[str, Array]:
    """A safetensors file has the length of its header, that header, and then the arrays."""
    data = file.read_bytes()
    start = 8 + int.from_bytes(data[:8], "little")
    return {
        name.removeprefix("transformer."): np.ndarray(
            each["shape"], "<f4", data, start + each["data_offsets"][0]
        )
        for name, each in json.loads(data[8:start]).items()
        if each.get("dtype") == "F32" and not name.endswith(".attn.bias")
    }


class Tokenizer:
    """Each byte is written as a letter, and neighbours are merged in the order of a list."""

    WORD = re.compile(r"'(?:[stmd]|re|ve|ll)| ?[^\W\d_]+| ?\d+| ?(?:[^\s\w]|_)+|\s+(?!\S)|\s+")

    def __init__(self, folder: Path) -> None:
        self.numbers = json.loads((folder / "vocab.json").read_text("utf-8"))
        merges = (folder / "merges.txt").read_text("utf-8").splitlines()[1:]
        self.ranks = {tuple(line.split()): rank for rank, line in enumerate(merges)}
        hidden = [byte for byte in range(256) if byte <= 32 or 127 <= byte <= 160 or byte == 173]
        self.letters = {byte: 256 + place for place, byte in enumerate(hidden)}

    def encode(self, text: str) -> list[int]:
        tokens = []
        for word in self.WORD.findall(text):
            parts = list(word.encode().decode("latin-1").translate(self.letters))
            while known := [
                (self.ranks[p], i) for i, p in enumerate(pairwise(parts)) if p in self.ranks
            ]:
                _, i = min(known)
                parts[i : i + 2] = [parts[i] + parts[i + 1]]
            tokens += [self.numbers[part] for part in parts]
        return tokens

    def decode(self, tokens: list[int]) -> str:
        parts = {number: part for part, number in self.numbers.items()}
        text = "".join(parts[token] for token in tokens)
        as_bytes = text.translate({letter: byte for byte, letter in self.letters.items()})
        return as_bytes.encode("latin-1").decode(errors="replace")


def main() -> None:
    if len(sys.argv) not in (3, 4):
        raise SystemExit(__doc__)
    folder, text, count = Path(sys.argv[1]), sys.argv[2], int([*sys.argv, "30"][3])
    heads = json.loads((folder / "config.json").read_text("utf-8"))["n_head"]
    model, tokenizer = (
        Model(ad, read_weights(folder / "model.safetensors"), heads),
        Tokenizer(folder),
    )
    print(text + tokenizer.decode(model.generate(tokenizer.encode(text), count)))


if __name__ == "__main__":
    main()
