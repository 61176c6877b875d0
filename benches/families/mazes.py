"""Mazes named FAMILY-ROWSxCOLUMNS[-wWALLPERCENT][-sSEED]/T."""

import re

from peers.maze_graph import Maze

from .splitmix import MASK, SplitMix

Grid = list[list[str]]


class Rng(SplitMix):
    def __init__(self, name: str) -> None:
        super().__init__(0)
        for byte in name.encode():
            self.state = (self.state * 1099511628211 + byte) & MASK

    def below(self, bound: int) -> int:
        return self.bits() % bound


def corner_to_corner(grid: Grid) -> Grid:
    grid[0][0], grid[-1][-1] = "S", "D"
    return grid


def scattered(rows: int, columns: int, walls: int, rng: Rng) -> Grid:
    """Independent walls."""
    grid = [[".X"[rng.below(100) < walls] for _ in range(columns)] for _ in range(rows)]
    return corner_to_corner(grid)


def free(rows: int, columns: int, walls: int, rng: Rng) -> Grid:
    """No walls, with S and D anywhere."""
    grid = [["."] * columns for _ in range(rows)]
    for mark in "SD":
        grid[rng.below(rows)][rng.below(columns)] = mark
    return grid


def braid(rows: int, columns: int, walls: int, rng: Rng) -> Grid:
    """A drawn maze with loops. Junctions are on even cells, so all lengths agree modulo 4."""

    def is_wall(r: int, c: int) -> bool:
        return r % 2 == c % 2 == 1 or ((r + c) % 2 == 1 and rng.below(100) < walls)

    return corner_to_corner([[".X"[is_wall(r, c)] for c in range(columns)] for r in range(rows)])


def rooms(rows: int, columns: int, walls: int, rng: Rng) -> Grid:
    """Two routes: a chain of 8 x 8 rooms, or a long corridor and then more rooms."""
    grid = [["X"] * columns for _ in range(rows)]
    for top in (0, rows - 8):
        for c in range(2, columns - 2):
            gate = rng.below(8)
            for r in range(8):
                if (r == gate) if (c - 2) % 9 == 8 else (rng.below(100) >= walls):
                    grid[top + r][c] = "."
    lanes = list(range(9, rows - 9, 2))
    lanes = lanes[: len(lanes) // 2 * 2]
    for index, r in enumerate(lanes):
        grid[r][: columns - 2] = ["."] * (columns - 2)
        grid[r + 1][0 if index % 2 else columns - 3] = "."
    for r in range(rows):
        grid[r][-1] = "."
        if r < 9 or r > lanes[-1]:
            grid[r][0] = "."
    for r in (0, rows - 1):
        grid[r][1] = grid[r][-2] = "."
    return corner_to_corner(grid)


FAMILIES = {"open": scattered, "rand": scattered, "strip": scattered}
FAMILIES |= {"free": free, "braid": braid, "rooms": rooms}


def text(name_and_steps: str) -> str:
    """Draws until enough of the floor lies on paths from S to D."""
    name, steps = name_and_steps.split("/")
    found = re.fullmatch(r"([a-z]+)-(\d+)x(\d+)(?:-w(\d+))?(?:-s\d+)?", name)
    if not found:
        raise ValueError(f"{name} names no maze")
    family, rng = found[1], Rng(name)
    rows, columns, walls = (int(number or 0) for number in found.groups()[1:])
    while True:
        grid = ["".join(row) for row in FAMILIES[family](rows, columns, walls, rng)]
        if any("S" in row for row in grid):
            maze = Maze(grid, 0)
            needed = len(maze.neighbours) * (0.9 if family == "rooms" else 0.25)
            maze.trim()
            if maze.neighbours[maze.start] and len(maze.neighbours) >= needed:
                return "\n".join([f"{rows} {columns} {steps}", *grid, "0 0 0\n"])
