"""Boards as people have them: text, nested lists, NumPy arrays and SciPy sparse matrices.

Neither NumPy nor SciPy is imported: their objects are recognised by what they offer.
"""

from collections.abc import Iterable
from typing import Any, NamedTuple, Protocol, TypeAlias

MOST_CELLS = 1 << 26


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


def read_board(board: Any) -> list[str] | Matrix:
    """Rows of marks if the board is made of characters, and otherwise a matrix."""
    if isinstance(board, str):
        lines = board.strip().splitlines()
        words = lines[0].split() if len(lines) == 1 else ["".join(line.split()) for line in lines]
        return [word for word in words if word]
    if hasattr(board, "toarray"):
        if len(board.shape) == 2 and board.shape[0] * board.shape[1] > MOST_CELLS:
            raise ValueError(f"the board is too large: the limit is {MOST_CELLS} cells")
        board = board.toarray()
    elif hasattr(board, "__array__") and not hasattr(board, "dtype"):
        board = board.__array__()
    if hasattr(board, "dtype"):
        if board.dtype.kind in "biufc":
            return _from_array(board)
        board = (board.astype(str) if board.dtype.kind == "S" else board).tolist()
    try:
        rows = [row if isinstance(row, str | list) else list(row) for row in board]
    except TypeError:
        raise TypeError("expected a board: text, a list of rows, or a matrix") from None
    if any(isinstance(row, str) or row and isinstance(row[0], str) for row in rows):
        return ["".join(row) for row in rows]
    return _from_lists(rows)


def _from_array(array: Any) -> Matrix:
    if array.shape == (0,):
        return Matrix(0, 0, b"")
    if array.ndim != 2:
        raise ValueError(f"expected a matrix of two dimensions, not {array.ndim}")
    ones = array != 0
    foreign = ones != array
    if b"\1" in foreign.tobytes():
        row, column = (int(indices[0]) for indices in foreign.nonzero())
        raise _foreign_entry(row, column, array[row, column].item())
    return Matrix(array.shape[0], array.shape[1], ones.tobytes())


def _from_lists(rows: list[Any]) -> Matrix:
    columns = len(rows[0]) if rows else 0
    for index, row in enumerate(rows):
        if len(row) != columns:
            raise ValueError(f"row {index} has {len(row)} entries, but row 0 has {columns}")
    try:
        entries = b"".join(map(bytes, rows))
        if not entries.translate(None, b"\0\1"):
            return Matrix(len(rows), columns, entries)
    except (TypeError, ValueError):
        pass  # Floats and the like take the slow way, which also finds the place of a fault.
    bits = bytearray()
    for index, row in enumerate(rows):
        for column, entry in enumerate(row):
            if entry not in (0, 1):
                raise _foreign_entry(index, column, entry)
            bits.append(bool(entry))
    return Matrix(len(rows), columns, bytes(bits))


def _foreign_entry(row: int, column: int, entry: object) -> ValueError:
    return ValueError(f"entry [{row}, {column}] is {entry!r}; expected 0 or 1")
