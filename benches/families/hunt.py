"""What `cliffs.py` needs to know of a family.

A puzzle joins the hunt with a module `cliffs_PUZZLE.py` in this folder, which lists `FAMILIES`.
"""

import random
from collections.abc import Callable, Sequence
from dataclasses import dataclass


@dataclass(frozen=True)
class Family:
    """`text(size, rng)` is the file of one solvable case, and `options` go to `gridwit solve`."""

    name: str
    text: Callable[[int, random.Random], str]
    sizes: Sequence[int]
    options: Sequence[str] = ()
