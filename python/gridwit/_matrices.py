"""Rooks under the names that other tools use."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from . import _native
from ._boards import Board
from ._labels import read_labelled
from ._puzzles import native_board
from ._questions import Limits
from ._watching import ask

if TYPE_CHECKING:
    from typing_extensions import Unpack


def permanent_of_board(matrix: Board, verify: bool, limits: Mapping[str, object]) -> Any:
    """What the native `permanent` calls for all but small arrays."""
    rooks = native_board(read_labelled(matrix)[0])
    rows, columns = rooks.size()
    if rows != columns:
        raise ValueError(
            f"a permanent needs a square matrix, not {rows} x {columns};"
            " Rooks(matrix).count() matches every line of the shorter side"
        )
    return ask(_native.tally, rooks, "count", verify, limits=limits)


def rook_polynomial(
    matrix: Board, *, verify: bool = False, **limits: "Unpack[Limits]"
) -> list[Any]:
    """The ways to place k rooks on the ones of a 0/1 matrix, for k from 0 to its shorter side.

    Other entries are weights, and the coefficients are then of the type that `permanent` gives.
    The empty matrix gives [1].
    """
    rooks = native_board(read_labelled(matrix)[0])
    counts = ask(_native.tally, rooks, "all", verify, limits=limits)
    zero = 0 * counts[0]
    return [counts.get(k, zero) for k in range(min(rooks.size()) + 1)]
