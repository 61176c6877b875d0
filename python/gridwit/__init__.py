"""Exact solver, counter and sampler for three grid puzzles.

>>> import gridwit
>>> gridwit.Maze(["S..D", "...."], steps=7).count()
1
>>> gridwit.rook_polynomial([[1, 1], [1, 1]])
[1, 4, 2]
"""

from . import _native
from ._matrices import permanent, rook_polynomial
from ._puzzles import Jigsaw, Maze, Rooks, read
from ._questions import Limits
from ._results import (
    Answer,
    LimitError,
    MemoryLimitError,
    ReadError,
    Reason,
    TimeLimitError,
    Verdict,
)

__version__: str = _native.VERSION

__all__ = [
    "Answer",
    "Jigsaw",
    "LimitError",
    "Limits",
    "Maze",
    "MemoryLimitError",
    "ReadError",
    "Reason",
    "Rooks",
    "TimeLimitError",
    "Verdict",
    "permanent",
    "read",
    "rook_polynomial",
]

# Pickles and tracebacks then name the public place, which leaves the private files free to move.
for _name in __all__:
    globals()[_name].__module__ = __name__
