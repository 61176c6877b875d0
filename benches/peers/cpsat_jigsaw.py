"""An assembly by CP-SAT: a Boolean for each place and kind of piece, and for each inner edge."""

from collections import Counter
from itertools import product
from typing import Any

from ortools.sat.python import cp_model

from .cpsat import decide
from .driver import serve


def solve(header: list[int], pieces: list[str], question: str) -> str:
    (n, m), kinds = header, Counter(pieces)
    model = cp_model.CpModel()
    right = {(i, j): model.new_bool_var("") for i in range(n) for j in range(m - 1)}
    below = {(i, j): model.new_bool_var("") for i in range(n - 1) for j in range(m)}
    uses: dict[str, list[Any]] = {kind: [] for kind in sorted(kinds)}
    for i, j in product(range(n), range(m)):
        edges = [below.get((i - 1, j)), right.get((i, j)), below.get((i, j)), right.get((i, j - 1))]
        flats = [edge is None for edge in edges]
        here = {k: model.new_bool_var("") for k in uses if [side == "F" for side in k] == flats}
        model.add_exactly_one(here.values())
        for kind, chosen in here.items():
            uses[kind].append(chosen)
        for side, edge in enumerate(edges):
            if edge is not None:
                one = "IOOI"[side]
                model.add_exactly_one([*(x for k, x in here.items() if k[side] == one), ~edge])
                model.add_exactly_one([*(x for k, x in here.items() if k[side] != one), edge])
    for kind, number in kinds.items():
        model.add(cp_model.LinearExpr.sum(uses[kind]) == number)
    return decide(model)


serve(solve, ([1, 2], ["FOFF", "FFFI"]))
