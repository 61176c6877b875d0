"""Whether n queens fit on an n x n board, by CaDiCaL, with a clause for each pair that attack."""

from itertools import combinations

from pysat.solvers import Solver

from .driver import serve


def solve(header: list[int], rows: list[str], question: str) -> str:
    n, k = header
    if k != n:
        raise ValueError("the encoding needs a queen in every row")
    cells = [(y, x) for y in range(n) for x in range(n) if rows[y][x] == "#"]
    solver = Solver(name="cadical195")
    for down, across in (1, 0), (0, 1), (1, 1), (1, -1):
        lines: dict[int, list[int]] = {}
        for variable, (y, x) in enumerate(cells, 1):
            lines.setdefault(down * y + across * x, []).append(variable)
        needs_a_queen = not (down and across)
        if needs_a_queen and len(lines) < n:
            return "NO"
        for variables in lines.values():
            if needs_a_queen:
                solver.add_clause(variables)
            for one, other in combinations(variables, 2):
                solver.add_clause([-one, -other])
    return "YES" if solver.solve() else "NO"


serve(solve, ([1, 1], ["#"]))
