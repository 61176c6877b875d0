"""Rooks under the names that other tools use."""

from typing import TYPE_CHECKING

from ._boards import Board, Matrix, read_board
from ._puzzles import native_board
from ._questions import Limits

if TYPE_CHECKING:
    from typing_extensions import Unpack


def permanent(matrix: Board, *, verify: bool = False, **limits: "Unpack[Limits]") -> int:
    """The exact permanent of a square matrix of zeros and ones. The empty matrix gives 1."""
    board = read_board(matrix)
    rooks = native_board(board, board.rows if isinstance(board, Matrix) else len(board))
    rows, columns = rooks.size()
    if rows != columns:
        raise ValueError(
            f"a permanent needs a square matrix, not {rows} x {columns};"
            f" Rooks(matrix, {min(rows, columns)}).count() matches every line of the shorter side"
        )
    count: int = rooks.tally("count", verify, limits)
    return count


def rook_polynomial(
    matrix: Board, *, verify: bool = False, **limits: "Unpack[Limits]"
) -> list[int]:
    """The ways to place k rooks on the ones of a 0/1 matrix, for k from 0 to its shorter side.

    The empty matrix gives [1].
    """
    rooks = native_board(read_board(matrix), 0)
    counts = rooks.tally("all", verify, limits)
    return [counts.get(k, 0) for k in range(min(rooks.size()) + 1)]
