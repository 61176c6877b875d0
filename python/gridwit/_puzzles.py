"""The three puzzles, and the reader of judge files."""

import operator
import warnings
from collections.abc import Iterable
from typing import Any, Literal

from . import _native
from ._boards import Board, Matrix, read_board
from ._questions import Cell, Puzzle, Sized, natural
from ._results import Reason


class Maze(Sized):
    """Paths of exactly `steps` steps from the start to the door that enter no cell twice.

    `rows` holds `.` (floor), `X` (wall), one `S` and one `D`. Or it is a matrix with 1 for floor
    and 0 for walls, and `start` and `door` give the two cells as (row, column).
    A solution is the list of the path's cells.
    """

    __slots__ = ()

    def __init__(
        self, rows: Board, steps: int, *, start: Cell | None = None, door: Cell | None = None
    ) -> None:
        board = read_board(rows)
        if isinstance(board, Matrix):
            board = _marked(board, start, door)
        elif start is not None or door is not None:
            raise ValueError("start and door are for a matrix; rows of text have S and D")
        self._native = _native.Puzzle.maze(board, natural("steps", steps))

    @property
    def steps(self) -> int:
        """T, the length of the paths that are asked for."""
        return self._rows_and_size()[1]

    def _arguments(self) -> tuple[tuple[Any, ...], dict[str, Any]]:
        return self._rows_and_size(), {}


def _marked(floor: Matrix, start: Cell | None, door: Cell | None) -> list[str]:
    if start is None or door is None:
        raise ValueError(
            "a maze given as a matrix needs start=(row, column) and door=(row, column)"
        )
    marks = bytearray(floor.entries.translate(bytes.maketrans(b"\0\1", b"X.")))
    for name, (row, column) in (("start", start), ("door", door)):
        place = operator.index(row) * floor.columns + operator.index(column)
        if not (0 <= row < floor.rows and 0 <= column < floor.columns and marks[place] == ord(".")):
            raise ValueError(f"{name} is {(row, column)}; expected a floor cell of its own")
        marks[place] = ord(name[0].upper())
    return [marks[i : i + floor.columns].decode() for i in range(0, len(marks), floor.columns)]


class Rooks(Sized):
    """Placements of `k` pieces on the usable cells with no two attacking each other.

    `rows` holds `#` (usable) and `.` (not), or it is a matrix of 1 and 0. It need not be square.
    A solution is the list of the pieces' cells, sorted by row.
    """

    __slots__ = ()

    def __init__(self, rows: Board, k: int, *, piece: Literal["rook", "queen"] = "rook") -> None:
        if piece not in ("rook", "queen"):
            raise ValueError(f"piece is {piece!r}; expected 'rook' or 'queen'")
        self._native = native_board(read_board(rows), natural("k", k), piece == "queen")

    @property
    def k(self) -> int:
        """The number of pieces to place."""
        return self._rows_and_size()[1]

    @property
    def piece(self) -> Literal["rook", "queen"]:
        """The sort of piece to place."""
        return "queen" if self._native.is_variant() else "rook"

    def _arguments(self) -> tuple[tuple[Any, ...], dict[str, Any]]:
        return self._rows_and_size(), {"piece": "queen"} if self._native.is_variant() else {}


def native_board(board: list[str] | Matrix, k: int, queens: bool = False) -> _native.Puzzle:
    if isinstance(board, Matrix):
        return _native.Puzzle.matrix(*board, k, queens)
    return _native.Puzzle.rooks(board, k, queens)


class Jigsaw(Puzzle[list[list[Any]]]):
    """Assemblies of `rows * columns` pieces, each four letters for top, right, bottom and left:
    `F` flat, `O` jut, `I` cavity.

    A solution gives the number of the piece at each place, row by row. With `turn` it gives pairs
    of that number and the piece's clockwise quarter turns.
    """

    __slots__ = ()
    _OUT_OF_RANGE = "no-such-piece"

    def __init__(
        self, rows: int, columns: int, pieces: str | Iterable[str], *, turn: bool = False
    ) -> None:
        heap = pieces.split() if isinstance(pieces, str) else list(pieces)
        size = natural("rows", rows), natural("columns", columns)
        self._native = _native.Puzzle.jigsaw(*size, heap, bool(turn))

    @property
    def pieces(self) -> list[str]:
        """The pieces, in the order that solutions number them."""
        return self._native.text().split()[2:]

    @property
    def turn(self) -> bool:
        """Whether pieces may be given quarter turns."""
        return self._native.is_variant()

    def _pairs(self, solution: Iterable[Any]) -> list[Cell] | Reason:
        table = [list(row) for row in solution]
        rows, columns = self.shape
        lengths = [len(row) for row in table]
        if lengths != [columns] * rows:
            evidence = {"found": sum(lengths), "needed": rows * columns, "row_lengths": lengths}
            return Reason("shape", f"the assembly is not {rows} x {columns}", evidence)
        places = (place for row in table for place in row)
        return [tuple(place) if isinstance(place, Iterable) else (place, 0) for place in places]

    def _arguments(self) -> tuple[tuple[Any, ...], dict[str, Any]]:
        return (*self.shape, self.pieces), {"turn": True} if self.turn else {}


def read(
    text: str | bytes, puzzle: Literal["jigsaw", "maze", "rooks"] | None = None
) -> list[Jigsaw | Maze | Rooks]:
    """The cases of a judge file, however it was pasted. Skipped text gives a warning."""
    data = text.encode(errors="surrogateescape") if isinstance(text, str) else text
    cases, skipped = _native.read(data, puzzle)
    for warning in skipped:
        warnings.warn(warning, stacklevel=2)
    return [_wrapped(case) for case in cases]


def _wrapped(case: _native.Puzzle) -> Jigsaw | Maze | Rooks:
    kinds: dict[str, type[Jigsaw | Maze | Rooks]] = {"jigsaw": Jigsaw, "maze": Maze, "rooks": Rooks}
    puzzle = object.__new__(kinds[case.kind()])
    puzzle._native = case
    return puzzle
