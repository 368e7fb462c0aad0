"""Random numbers on the device."""

from atidlas._random import Generator, default_rng

__all__ = ["Generator", "default_rng"]
