"""Random numbers on the device."""

import typing as _typing

from atidlas._absent import refusing as _refusing
from atidlas._random import Generator, RandomState, default_rng

# NumPy's older functions share one generator.
_shared = RandomState()
seed, rand, randn, randint = _shared.seed, _shared.rand, _shared.randn, _shared.randint
random, uniform, exponential = _shared.random, _shared.uniform, _shared.exponential
standard_normal, normal, lognormal = _shared.standard_normal, _shared.normal, _shared.lognormal
multivariate_normal = _shared.multivariate_normal
choice, permutation, shuffle = _shared.choice, _shared.permutation, _shared.shuffle

__all__ = [
    "Generator",
    "RandomState",
    "choice",
    "default_rng",
    "exponential",
    "lognormal",
    "multivariate_normal",
    "normal",
    "permutation",
    "rand",
    "randint",
    "randn",
    "random",
    "seed",
    "shuffle",
    "standard_normal",
    "uniform",
]

if not _typing.TYPE_CHECKING:
    __getattr__ = _refusing(__name__, "numpy.random")
