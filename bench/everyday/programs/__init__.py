"""Programs that people write, a module for each field."""

from programs import (
    arrays,
    images,
    learning,
    rows,
    signals,
    simulation,
    solving,
    statistics,
)
from programs.definition import PROGRAMS

__all__ = [
    "PROGRAMS",
    "arrays",
    "images",
    "learning",
    "rows",
    "signals",
    "simulation",
    "solving",
    "statistics",
]
