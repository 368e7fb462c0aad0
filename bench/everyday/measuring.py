"""What a worker does with one program: it compiles and checks it, and later times it."""

import statistics
import time
import warnings
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cache

import atidlas as ad
from checking import Results, why_wrong
from programs import PROGRAMS
from programs.definition import Array, Program
from sides import Call, Side, as_tuple, side

_SECONDS_PER_ROUND, _MOST_CALLS = 0.008, 100
#: On a CPU, the threads of the side before keep spinning for a while.
_REST_ON_A_CPU = 0.1


@dataclass(frozen=True)
class Settings:
    peers: tuple[str, ...]
    #: NumPy or CuPy, whose results are taken to be right.
    reference: str
    rounds: int
    measures_scratch: bool


@dataclass
class Outcome:
    """Of one program. Each side that has been timed is in `seconds` or in `failures`."""

    name: str
    sizes: dict[str, int]
    seconds: dict[str, float] = field(default_factory=dict)
    failures: dict[str, str] = field(default_factory=dict)
    launches: int | None = None
    #: Over the bytes of the operands and the results.
    scratch: float | None = None


def _described(error: Exception) -> str:
    return f"{type(error).__name__}: {error}".splitlines()[0][:160]


def _results(on: Side, program: Program, operands: list[Array]) -> Results:
    return [on.fetch(each) for each in on.bind(program, operands)()]


def _launches(program: Program, operands: list[Array]) -> int:
    before = ad.statistics().launches
    side("atidlas").bind(program, operands)()
    return ad.statistics().launches - before


def _scratch(program: Program, operands: list[Array]) -> float:
    """A new context's pool is empty, and so ends up with what one run has borrowed and returned."""
    usual, fresh = ad.default_context(), ad.Context(ad.default_context().device)
    operands = [each.to_device(fresh) for each in operands]
    ad.set_default_context(fresh)
    try:
        results = side("atidlas").bind(program, operands)()
    finally:
        ad.set_default_context(usual)
    needed: int = sum(getattr(each, "nbytes", 0) for each in (*operands, *results))
    return fresh.statistics().pooled_bytes / needed


def check(outcome: Outcome, settings: Settings) -> Outcome:
    """Runs each side once, which also compiles its kernels."""
    warnings.simplefilter("ignore")  # Those of the peers' compilers.
    program, reference = PROGRAMS[outcome.name], side(settings.reference)
    try:
        given = reference.operands(program, outcome.sizes)
        expected = _results(reference, program, given)
    except Exception as error:
        outcome.failures["atidlas"] = f"unchecked, as the reference fails: {_described(error)}"
        return outcome

    @cache
    def in_double() -> Results:
        widened = [x.astype("float64") if x.dtype.kind == "f" else x for x in given]
        return _results(reference, program, widened)

    for name in ("atidlas", *settings.peers):
        if name in (settings.reference, "copy"):
            continue
        try:
            operands = side(name).operands(program, outcome.sizes)
            got = _results(side(name), program, operands)
            if reason := why_wrong(got, expected, in_double, program.has_ties):
                outcome.failures[name] = f"WRONG: {reason}"
            if name == "atidlas":
                outcome.launches = _launches(program, operands)
                outcome.scratch = _scratch(program, operands) if settings.measures_scratch else None
        except Exception as error:
            outcome.failures[name] = f"does not run: {_described(error)}"
        side(name).release()
    reference.release()
    return outcome


def _sampler(on: Side, call: Call, rest: float) -> Callable[[], float]:
    def seconds_each(calls: int) -> float:
        start = time.perf_counter()
        for _ in range(calls):
            call()
        on.wait()
        return (time.perf_counter() - start) / calls

    seconds_each(1)  # It allocates.
    calls = min(int(_SECONDS_PER_ROUND / seconds_each(1)), _MOST_CALLS)

    def sample() -> float:
        time.sleep(rest)
        if calls:
            seconds_each(1)
        return seconds_each(max(calls, 1))

    return sample


def measure(outcome: Outcome, settings: Settings) -> Outcome:
    """The sides take turns, in alternating order, and each gets its median."""
    program = PROGRAMS[outcome.name]
    rest = _REST_ON_A_CPU if ad.default_context().device.kind == "cpu" else 0
    names = [name for name in ("atidlas", *settings.peers) if name not in outcome.failures]
    samplers = {}
    for name in names:
        on = side(name)
        samplers[name] = _sampler(on, on.bind(program, on.operands(program, outcome.sizes)), rest)
    rounds = [
        {name: samplers[name]() for name in names[:: 1 if turn % 2 else -1]}
        for turn in range(settings.rounds)
    ]
    outcome.seconds = {name: statistics.median(each[name] for each in rounds) for name in names}
    samplers.clear()
    for name in names:
        side(name).release()
    return outcome


def explain(outcome: Outcome) -> str:
    """Of what is still pending when the program returns."""
    program = PROGRAMS[outcome.name]
    results = as_tuple(program.function(ad, *side("atidlas").operands(program, outcome.sizes)))
    return ad.explain(*(each for each in results if isinstance(each, ad.Array)))
