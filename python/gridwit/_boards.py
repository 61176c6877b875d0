"""Boards as people have them: text, nested lists, NumPy arrays and SciPy sparse matrices.

Neither NumPy nor SciPy is imported: their objects are recognised by what they offer.
"""

import contextlib
import math
import numbers
from collections.abc import Iterable, Mapping, Set
from typing import Any, NamedTuple, Protocol, TypeAlias

from ._results import Weight

MOST_CELLS = 1 << 26
_GRAPH_LIBRARIES = ("networkx", "rustworkx", "igraph", "graph_tool")


class Shaped(Protocol):
    """An array or a sparse matrix."""

    @property
    def shape(self) -> Any: ...


Board: TypeAlias = str | Iterable[Iterable[Any]] | Shaped


class Matrix(NamedTuple):
    """A byte for each cell, 0 or 1, row by row."""

    rows: int
    columns: int
    entries: bytes


class Entries(NamedTuple):
    """Numbers, and the places of their cells in reading order. The other cells hold 0."""

    rows: int
    columns: int
    places: list[int]
    weights: list[Weight]

    def without_weights(self) -> Matrix:
        """Refuses the first entry that is neither 0 nor 1."""
        entries = bytearray(self.rows * self.columns)
        for place, weight in zip(self.places, self.weights, strict=True):
            if weight not in (0, 1):
                raise _foreign_entry(*divmod(place, self.columns), weight, "0 or 1")
            entries[place] = bool(weight)
        return Matrix(self.rows, self.columns, bytes(entries))


Cells: TypeAlias = list[str] | Matrix | Entries


def read_board(board: Any) -> Cells:
    """Rows of marks if the board is made of characters, and otherwise its numbers."""
    if isinstance(board, str):
        lines = board.strip().splitlines()
        if len(lines) != 1:
            return ["".join(line.split()) for line in lines if line.strip()]
        words = board.split()
        if len(words) > 1 and all(len(word) == 1 for word in words):
            raise ValueError("marks with spaces may be a row or a column; give a list of rows")
        return words
    check_size(math.prod(getattr(board, "shape", ())))
    if hasattr(board, "tocoo") and len(board.shape) == 2:
        return _from_sparse(board)
    if hasattr(board, "toarray"):
        board = board.toarray()
    if hasattr(board, "__array__"):
        if hasattr(board, "compressed") and board.mask.any():
            raise ValueError("the matrix has masked entries; say what they are, as by .filled(0)")
        board = board.__array__()
        if board.dtype.kind in "biufc":
            return _from_array(board)
        board = (board.astype(str) if board.dtype.kind == "S" else board).tolist()
    rows = [row if isinstance(row, str) else _in_order(row) for row in _in_order(board)]
    if any(isinstance(row, str) or row and isinstance(row[0], str) for row in rows):
        return [row if isinstance(row, str) else _joined(row) for row in rows]
    return _from_lists(rows)


def check_size(cells: int) -> None:
    if cells > MOST_CELLS:
        raise ValueError(f"the board is too large: the limit is {MOST_CELLS} cells")


def is_graph(board: Any) -> bool:
    """Whether this is a networkx graph."""
    return hasattr(board, "adj") and hasattr(board, "is_multigraph")


def _in_order(items: Any) -> list[Any]:
    if isinstance(items, list):
        return items
    # Members, keys, nodes or edges could pass for entries, and give a wrong count.
    is_keyed = hasattr(items, "keys") and not hasattr(items, "__array__")
    is_of_graph = hasattr(items, "edges") or type(items).__module__.startswith(_GRAPH_LIBRARIES)
    if not (isinstance(items, Mapping | Set) or is_keyed or is_of_graph):
        with contextlib.suppress(TypeError):
            return list(items)
    raise TypeError(
        f"expected a board: text, a list of rows, or a matrix; found {type(items).__name__}"
    )


def _joined(marks: list[Any]) -> str:
    for mark in marks:
        if not isinstance(mark, str) or len(mark) != 1:
            raise ValueError(f"a cell is {mark!r}; expected one character")
    return "".join(marks)


def entries_of(rows: int, columns: int, places: list[int], values: list[Any]) -> Entries:
    """From numbers of any type."""
    if not {int, float, complex}.issuperset(map(type, values)):
        values = [_weight(*divmod(at, columns), v) for at, v in zip(places, values, strict=True)]
    return Entries(rows, columns, places, values)


def _weight(row: int, column: int, value: Any) -> Weight:
    if isinstance(value, numbers.Rational):
        # A fraction asks for an exact answer, which a float would silently spoil.
        if value.denominator == 1:
            return int(value.numerator)
    elif isinstance(value, numbers.Complex):
        rounded = float(value) if isinstance(value, numbers.Real) else complex(value)
        if rounded != 0 or value == 0:
            return rounded
    elif value in (0, 1):
        return int(bool(value))
    raise _foreign_entry(row, column, value, "an int, a float or a complex")


def _from_sparse(matrix: Any) -> Entries:
    matrix = matrix.tocoo(copy=True)
    matrix.sum_duplicates()
    rows, columns = map(int, matrix.shape)
    places = matrix.row.astype("int64") * columns + matrix.col
    return entries_of(rows, columns, places.tolist(), matrix.data.tolist())


def _from_array(array: Any) -> Matrix | Entries:
    if array.shape == (0,):
        return Matrix(0, 0, b"")
    if array.ndim != 2:
        raise ValueError(f"expected a matrix of two dimensions, not {array.ndim}")
    rows, columns = array.shape
    usable = array != 0
    if b"\1" in (usable != array).tobytes():
        places = usable.ravel().nonzero()[0]
        return entries_of(rows, columns, places.tolist(), array[usable].tolist())
    return Matrix(rows, columns, usable.tobytes())


def _from_lists(rows: list[Any]) -> Matrix | Entries:
    columns = len(rows[0]) if rows else 0
    for index, row in enumerate(rows):
        if len(row) != columns:
            raise ValueError(f"row {index} has {len(row)} entries, but row 0 has {columns}")
    with contextlib.suppress(TypeError, ValueError):
        entries = b"".join(map(bytes, rows))
        if not entries.translate(None, b"\0\1"):
            return Matrix(len(rows), columns, entries)
    values = [value for row in rows for value in row]
    return entries_of(len(rows), columns, list(range(len(values))), values)


def _foreign_entry(row: int, column: int, entry: object, expected: str) -> ValueError:
    return ValueError(f"entry [{row}, {column}] is {entry!r}; expected {expected}")
