"""What it costs to read and solve a large rooks board in each form, and how that grows."""

import json
import random
from collections.abc import Callable, Iterable, Iterator

from timing import WORK, best_of_several, command_for, show

Board = list[list[int]]

# The second has ten times the cells of the first.
SIDES = 632, 2000


def cells(board: Board) -> list[tuple[int, int]]:
    return [(i, j) for i, row in enumerate(board, 1) for j, entry in enumerate(row, 1) if entry]


def table(board: Board) -> str:
    return "\n".join(",".join(map(str, row)) for row in board)


def named_table(board: Board) -> str:
    heading = "".join(f",job {j}" for j in range(len(board)))
    rows = (f"person {i},{row}" for i, row in enumerate(table(board).splitlines()))
    return "\n".join([heading, *rows])


def matrix_market(board: Board) -> str:
    entries = [f"{i} {j}" for i, j in cells(board)]
    size = f"{len(board)} {len(board)} {len(entries)}"
    return "\n".join(["%%MatrixMarket matrix coordinate pattern general", size, *entries])


FORMS: list[tuple[str, str, Callable[[Board], str]]] = [
    ("grid", "grid", lambda board: table(board).replace(",", "")),
    ("table", "table", table),
    ("table with names", "table", named_table),
    ("JSON", "json", json.dumps),
    ("Matrix Market", "mtx", matrix_market),
    ("pairs", "pairs", lambda board: "\n".join(f"p{i} j{j}" for i, j in cells(board))),
]


def boards() -> Iterator[Iterable[str]]:
    yield "form", *(f"{n} x {n}" for n in SIDES), "ratio"
    rng = random.Random(1)
    half_full = [[[rng.getrandbits(1) for _ in range(n)] for _ in range(n)] for n in SIDES]
    path = WORK / "board.txt"
    for name, form, write in FORMS:
        times = []
        for board in half_full:
            path.write_text(write(board))
            times.append(best_of_several([*command_for("solve"), "--read", form], path).seconds)
        yield name, *map(show, times), f"{times[1] / times[0]:.1f}"
