"""Random programs of expressions, views and updates, run on NumPy's arrays and on ours alike."""

import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st
from support import IS_FULL, assert_same, small_integers

import atidlas as ad

SIDE = 3
LARGEST = 2**9  # Below this every operation is exact, a product included.
SHAPES = {"a": (SIDE, SIDE), "b": (SIDE, SIDE), "v": (SIDE,), "p": (SIDE, SIDE, SIDE)}
# Each keeps every extent at 1 or SIDE, so that most pairs of values broadcast.
VIEWS = [".T", ".mT", "[::-1]", "[..., ::-1]", "[1]", "[..., 2]", "[1:2]", "[None]", "[..., None]"]
FORMS = [
    *["({} + {})", "({} - {})", "({} * {})", "np.maximum({}, {})", "np.where({} > 0, {}, {})"],
    *["(2 * {})", "(-{})", "abs({})", "{}.copy()", "({} @ {})", "np.zeros_like({})"],
    *["{}.sum(0)", "{}.max(-1, keepdims=True)", "{}.sum()", "{}.astype('int32')"],
    "{0}.T.reshape({0}.shape).copy()",
]


class Program:
    """It is run on the host as it is written, so that only what NumPy accepts gets in."""

    def __init__(self, random):
        self.random, self.lines = random, []
        self.host = self.variables(np.asarray)

    @staticmethod
    def variables(make):
        return {name: make(small_integers(s, seed=ord(name))) for name, s in SHAPES.items()}

    def value(self, text):
        """None unless it is an array or a scalar that both libraries have exactly."""
        try:
            value = eval(text, {"np": np}, self.host)
        except (ValueError, TypeError, IndexError, AttributeError):
            return None
        return value if value.size > 0 and value.ndim <= 3 and abs(value).max() < LARGEST else None

    def viewed(self, text):
        for view in self.random.sample(VIEWS, self.random.choice([0, 0, 1, 2])):
            if self.value(text + view) is not None:
                text += view
        return text

    def expression(self, depth):
        text = self.random.choice(list(self.host))
        if depth > 0:
            operands = [self.expression(self.random.randrange(depth)) for _ in range(3)]
            formed = self.random.choice(FORMS).format(*operands)
            text = operands[0] if self.value(formed) is None else formed
        return self.viewed(text)

    def statement(self):
        kind = self.random.choice(["new", "new", "rebind", "update", "update", "eval"])
        name, value = self.random.choice(list(self.host)), self.expression(2)
        if kind == "eval":
            return f"evaluate({name})"
        if kind != "update":
            return f"{name if kind == 'rebind' else f't{len(self.lines)}'} = {value}"
        target, sign = self.viewed(name), self.random.choice(["", "", "+", "*"])
        if sign and self.value(f"{target} {sign} {value}") is None:
            sign = ""
        return f"{target}[...] {sign}= {value}"

    def extend(self):
        line = self.statement()
        try:
            exec(line, {"np": np, "evaluate": id}, self.host)
        except (ValueError, TypeError):
            return
        self.lines.append(line)


@settings(max_examples=100 if IS_FULL else 4)
@given(st.randoms(use_true_random=True))
def test_random_programs_match_numpy(random):
    program = Program(random)
    for _ in range(7):
        program.extend()
    text, ours = "\n".join(program.lines), Program.variables(ad.asarray)
    exec(text, {"np": np, "evaluate": ad.eval}, ours)
    if random.random() < 0.5:
        ad.eval(*ours.values())
    for name in random.sample(list(ours), len(ours)):
        assert_same(ours[name], program.host[name], f"{name} after\n{text}")
