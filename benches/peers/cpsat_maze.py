"""A path by CP-SAT's circuit constraint, given the trimmed maze and the count of each colour."""

from ortools.sat.python import cp_model

from .cpsat import decide
from .driver import serve
from .maze_graph import Maze


def solve(header: list[int], rows: list[str], question: str) -> str:
    maze = Maze(rows, header[2])
    maze.trim()
    if maze.is_plainly_impossible():
        return "NO"
    start, door = maze.start, maze.door
    from_start, to_door = maze.distances(start), maze.distances(door)
    cells = [v for v in maze.neighbours if from_start[v] + to_door[v] <= maze.steps]
    index = {cell: number for number, cell in enumerate(cells)}
    model = cp_model.CpModel()
    moves = [
        (v, w) for v in cells if v != door for w in maze.neighbours[v] if w != start and w in index
    ]
    arcs = [(index[v], index[w], model.new_bool_var("")) for v, w in moves]
    skipped = {cell: model.new_bool_var("") for cell in cells if cell not in (start, door)}
    loops = [(index[cell], index[cell], is_skipped) for cell, is_skipped in skipped.items()]
    model.add_circuit([(index[door], index[start], True), *arcs, *loops])
    for colour in (0, 1):
        group = [x for cell, x in skipped.items() if from_start[cell] % 2 == colour]
        model.add(sum(group) == len(group) - (maze.steps - 1 + colour) // 2)
    return decide(model)


serve(solve, ([2, 2, 2], ["S.", ".D"]))
