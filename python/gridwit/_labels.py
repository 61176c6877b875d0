"""Boards whose rows and columns have labels: DataFrames and bipartite networkx graphs.

Neither pandas nor networkx is imported: their objects are recognised by what they offer.
"""

from collections.abc import Hashable
from typing import Any, TypeAlias

from ._boards import Cells, Entries, check_size, entries_of, is_graph, read_board

Labels: TypeAlias = tuple[Hashable, ...] | None
Names: TypeAlias = list[str] | None


def read_labelled(board: Any) -> tuple[Cells, Labels, Labels]:
    """The board, and the labels of its rows and of its columns."""
    if is_graph(board):
        rows, columns = _sides(board)
        return _biadjacency(board, rows, columns), rows, columns
    if hasattr(board, "iloc") and hasattr(board, "columns"):
        rows, columns = tuple(board.index), tuple(board.columns)
        if (rows, columns) != (tuple(range(len(rows))), tuple(range(len(columns)))):
            return read_board(board), rows, columns
    return read_board(board), None, None


def names_of(
    labels: tuple[Labels, Labels], shape: tuple[int, int], must_differ: bool
) -> tuple[Names, Names]:
    """The labels as the text that reasons and pictures use, unless two lines would share one."""

    def names(labels: Labels, lines: int, noun: str) -> Names:
        if labels is None:
            return None
        if len(labels) != lines:
            raise ValueError(f"the board has {lines} {noun}s, but {len(labels)} labels for them")
        texts = [str(label).encode(errors="replace").decode() for label in labels]
        if len(set(texts)) == lines:
            return texts
        if must_differ:
            raise ValueError(f"two {noun}s have the same label, so a rule cannot tell who is who")
        return None

    return names(labels[0], shape[0], "row"), names(labels[1], shape[1], "column")


def _sides(graph: Any) -> tuple[tuple[Hashable, ...], tuple[Hashable, ...]]:
    if graph.is_directed() or graph.is_multigraph():
        raise ValueError("expected an undirected graph without parallel edges; pass a matrix")
    side = dict(graph.nodes(data="bipartite"))
    if not set(side.values()) <= {0, 1}:
        side = _two_colouring(graph)
    for one, other in graph.edges():
        if side[one] == side[other]:
            raise ValueError(f"the graph is not bipartite: {one!r} and {other!r} are on one side")
    rows, columns = (tuple(node for node in graph if side[node] == n) for n in (0, 1))
    return rows, columns


def _two_colouring(graph: Any) -> dict[Hashable, int]:
    side: dict[Hashable, int] = {}
    uneven = 0
    for root in graph:
        if root in side:
            continue
        side[root], component = 0, [root]
        for node in component:
            for neighbour in graph[node]:
                if neighbour not in side:
                    side[neighbour] = 1 - side[node]
                    component.append(neighbour)
        uneven += 2 * sum(side[node] for node in component) != len(component)
    # Turning one such component over against another would change the board's shape.
    if uneven > 1:
        raise ValueError(
            "the graph's sides are ambiguous; give each node the attribute bipartite=0 or 1"
        )
    return side


def _biadjacency(graph: Any, rows: tuple[Hashable, ...], columns: tuple[Hashable, ...]) -> Entries:
    check_size(len(rows) * len(columns))
    column_of = {node: index for index, node in enumerate(columns)}
    weights = {
        row * len(columns) + column_of[neighbour]: data.get("weight", 1)
        for row, node in enumerate(rows)
        for neighbour, data in graph[node].items()
    }
    return entries_of(len(rows), len(columns), list(weights), list(weights.values()))
