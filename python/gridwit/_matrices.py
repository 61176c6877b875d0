"""Rooks under the names that other tools use."""

from typing import TYPE_CHECKING

from . import _native
from ._boards import Board
from ._labels import read_labelled
from ._puzzles import native_board
from ._questions import Limits
from ._watching import ask

if TYPE_CHECKING:
    from typing_extensions import Unpack


def permanent(matrix: Board, *, verify: bool = False, **limits: "Unpack[Limits]") -> int:
    """The exact permanent of a square matrix of zeros and ones. The empty matrix gives 1."""
    rooks = native_board(read_labelled(matrix)[0])
    rows, columns = rooks.size()
    if rows != columns:
        raise ValueError(
            f"a permanent needs a square matrix, not {rows} x {columns};"
            " Rooks(matrix).count() matches every line of the shorter side"
        )
    count: int = ask(_native.tally, rooks, "count", verify, limits=limits)
    return count


def rook_polynomial(
    matrix: Board, *, verify: bool = False, **limits: "Unpack[Limits]"
) -> list[int]:
    """The ways to place k rooks on the ones of a 0/1 matrix, for k from 0 to its shorter side.

    The empty matrix gives [1].
    """
    rooks = native_board(read_labelled(matrix)[0])
    counts = ask(_native.tally, rooks, "all", verify, limits=limits)
    return [counts.get(k, 0) for k in range(min(rooks.size()) + 1)]
