"""Paths by Graphillion, on the trimmed maze and under the best of forty edge orders."""

from collections.abc import Iterator
from itertools import product

from graphillion import GraphSet, Universe

from .driver import pairs, serve
from .maze_graph import Maze

Edge = tuple[int, int]


def greedy_order(maze: Maze, first: int) -> list[int]:
    """Always takes the cell that grows the frontier least, and of those the oldest."""
    waiting = {cell: len(near) for cell, near in maze.neighbours.items()}
    order: dict[int, None] = {}
    offered = {first: 0}

    def growth(cell: int) -> tuple[int, int]:
        closed = sum(other in order and waiting[other] == 1 for other in maze.neighbours[cell])
        return (waiting[cell] > 0) - closed, offered[cell]

    while offered:
        cell = min(offered, key=growth)
        del offered[cell]
        order[cell] = None
        for other in maze.neighbours[cell]:
            waiting[other] -= 1
            if other not in order:
                offered.setdefault(other, len(order))
    return list(order)


def edge_orders(maze: Maze) -> Iterator[list[Edge]]:
    for down, across in product((1, -1), repeat=2):
        spots = [
            (down * (v // maze.columns), across * (v % maze.columns), v) for v in maze.neighbours
        ]
        keys = [[(r, c, v), (c, r, v), (r + c, r, v), (r + c, c, v)] for r, c, v in spots]
        sweeps = [[key[2] for key in sorted(sweep)] for sweep in zip(*keys, strict=True)]
        for order in [*sweeps, greedy_order(maze, sweeps[2][0])]:
            rank = {cell: index for index, cell in enumerate(order)}
            ranks = [
                (rank[v], rank[w]) for v in order for w in maze.neighbours[v] if rank[v] < rank[w]
            ]
            for ranked in (sorted(ranks), sorted(ranks, key=lambda edge: edge[::-1])):
                yield [(order[a], order[b]) for a, b in ranked]


def estimated_states(maze: Maze, edges: list[Edge]) -> float:
    left = {cell: len(near) for cell, near in maze.neighbours.items()}
    frontier: set[int] = set()
    states = 0.0
    for edge in edges:
        for cell in edge:
            left[cell] -= 1
            (frontier.add if left[cell] else frontier.discard)(cell)
        busy = sum(len(maze.neighbours[cell]) - left[cell] > 1 for cell in frontier)
        states += 2.7 ** min(len(frontier), 400) * 1.3 ** min(busy, 400)
    return states


def solve(header: list[int], rows: list[str], question: str) -> object:
    maze = Maze(rows, header[2])
    maze.trim()
    edges = min(edge_orders(maze), key=lambda order: estimated_states(maze, order))
    Universe.set_universe(edges, traversal="as-is")
    paths = GraphSet.paths(maze.start, maze.door)
    if question != "all":
        return (paths if question == "total" else paths.graph_size(maze.steps)).len()
    counts, remaining, length = {}, paths.len(), maze.distances(maze.start)[maze.door]
    while remaining:
        counts[length] = paths.graph_size(length).len()
        remaining -= counts[length]
        length += 2
    return pairs(counts)


serve(solve, ([2, 2, 2], ["S.", ".D"]))
