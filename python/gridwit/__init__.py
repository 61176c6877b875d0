"""Exact solver, counter and sampler for three grid puzzles.

>>> import gridwit
>>> gridwit.Maze(["S..D", "...."], steps=7).count()
1
>>> gridwit.rook_polynomial([[1, 1], [1, 1]])
[1, 4, 2]
"""

from . import _native
from ._matrices import rook_polynomial
from ._native import permanent
from ._puzzles import Jigsaw, Maze, Rooks
from ._questions import Limits
from ._results import (
    Answer,
    Estimate,
    Extreme,
    LimitError,
    LongRunWarning,
    MemoryLimitError,
    Odds,
    ReadError,
    Reason,
    Repair,
    TimeLimitError,
    TotalWeight,
    Verdict,
)
from ._sources import LoadOptions, generate, load, load_all, read

__version__: str = _native.VERSION

__all__ = [
    "Answer",
    "Estimate",
    "Extreme",
    "Jigsaw",
    "LimitError",
    "Limits",
    "LoadOptions",
    "LongRunWarning",
    "Maze",
    "MemoryLimitError",
    "Odds",
    "ReadError",
    "Reason",
    "Repair",
    "Rooks",
    "TimeLimitError",
    "TotalWeight",
    "Verdict",
    "generate",
    "load",
    "load_all",
    "permanent",
    "read",
    "rook_polynomial",
]

# Pickles and tracebacks then name the public place, which leaves the private files free to move.
for _name in __all__:
    globals()[_name].__module__ = __name__
