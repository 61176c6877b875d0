"""The three puzzles."""

import operator
from collections.abc import Hashable, Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, Literal, TypeAlias

from . import _native
from ._boards import Board, Cells, Entries, Matrix, entries_of, read_board
from ._labels import Labels, names_of, read_labelled
from ._questions import Limits, Puzzle, Sized, natural
from ._results import Cell, Extreme, Pair, Reason, Repair, TotalWeight, Weight
from ._watching import ask

if TYPE_CHECKING:
    from typing_extensions import Unpack

Steps: TypeAlias = int | range | tuple[int | None, int | None] | Literal["full"] | None
Piece: TypeAlias = Literal["rook", "queen"]
Rule: TypeAlias = Literal["no-mutual", "one-chain"]


class Maze(Sized):
    """Paths from the start to the door that enter no cell twice.

    `rows` holds `.` (floor), `X` (wall), one `S` and one `D`. Or it is a matrix with 1 for floor
    and 0 for walls, and `start` and `door` give the two cells as (row, column).

    `steps` is the paths' length, a `range`, a pair (least, most) of which either may be None,
    "full" for paths through every cell, or None for any length.
    A solution is the list of the path's cells.
    """

    __slots__ = ()

    def __init__(
        self,
        rows: Board,
        steps: Steps = None,
        *,
        start: Cell | None = None,
        door: Cell | None = None,
    ) -> None:
        board = read_board(rows)
        if isinstance(board, Entries):
            board = board.without_weights()
        if isinstance(board, Matrix):
            board = _marked(board, start, door)
        elif start is not None or door is not None:
            raise ValueError("start and door are for a matrix; rows of text have S and D")
        self._native = _native.Puzzle.maze(board, native_steps(steps))

    @property
    def steps(self) -> Any:
        """T as an `int`, or a range as (least, most), where most may be None."""
        least, most = self._native.steps()
        return least if least == most else (least, most)

    def longest(self, **limits: "Unpack[Limits]") -> Extreme:
        """A longest path. A limit gives the best that was found, which is then not `proved`."""
        path, reason, bound = ask(_native.extreme, self._native, True, limits=limits)
        return Extreme(path, reason, self, bound)

    def shortest(self, **limits: "Unpack[Limits]") -> Extreme:
        """A shortest path. Like `longest`, it keeps to a range of steps but not to a single T."""
        path, reason, bound = ask(_native.extreme, self._native, False, limits=limits)
        return Extreme(path, reason, self, bound)

    def _arguments(self) -> tuple[tuple[Any, ...], dict[str, Any]]:
        is_range = ".." in self._native.text().partition("\n")[0]
        return (self._rows(), self._native.steps() if is_range else self.steps), {}


def native_steps(steps: Steps) -> int | tuple[int, int | None] | str:
    if isinstance(steps, str):
        if steps != "full":
            raise ValueError(f"steps is {steps!r}; expected a number, a range or 'full'")
        return steps
    if isinstance(steps, range):
        if steps.step != 1:
            raise ValueError(f"steps is {steps}; expected a range without gaps")
        steps = (steps.start, steps.stop - 1) if steps else (1, 0)
    if steps is None or isinstance(steps, tuple):
        least, most = steps or (None, None)
        return natural("steps", least or 0), None if most is None else natural("steps", most)
    return natural("steps", steps)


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

    `rows` holds `#` (usable) and `.` (not), or it is a matrix of numbers, a DataFrame or a
    bipartite networkx graph. It need not be square. `k` is the shorter side by default, and "max"
    for the most that fit, which `most_pieces` finds within limits. The pieces on the cells `placed`
    stand already, and count toward `k`.

    A number is its cell's weight, and 0 makes the cell unusable. `weights` sets those of some cells
    instead. A placement weighs the product of its cells: the counts then add up those products, as
    an `int`, a `float` or a `complex`, and odds and samples go in proportion to them.

    Under a `rule` rows give to columns, and nobody to themselves: with "no-mutual" no two give to
    each other, and with "one-chain" the gifts form one ring. A row and a column are one person if
    they have the same label or, without labels, the same position.

    A solution is the list of the pieces' cells, sorted by row.
    """

    __slots__ = ("_labels",)
    _labels: tuple[Labels, Labels]

    def __init__(
        self,
        rows: Board,
        k: int | Literal["max"] | None = None,
        *,
        piece: Piece = "rook",
        placed: Iterable[Cell] = (),
        rule: Rule | None = None,
        weights: Mapping[Cell, Weight] | None = None,
        row_labels: Iterable[Hashable] | None = None,
        column_labels: Iterable[Hashable] | None = None,
    ) -> None:
        if piece not in ("rook", "queen"):
            raise ValueError(f"piece is {piece!r}; expected 'rook' or 'queen'")
        board, own_rows, own_columns = read_labelled(rows)
        blank = native_board(board)
        if weights:
            blank = native_board(_reweighted(blank, weights))
        self._labels = (
            own_rows if row_labels is None else tuple(row_labels),
            own_columns if column_labels is None else tuple(column_labels),
        )
        names = names_of(self._labels, blank.size(), must_differ=rule is not None)
        cells = [(natural("a row", row), natural("a column", column)) for row, column in placed]
        pieces = None if k is None or k == "max" else natural("k", k)
        self._native = blank.asking(pieces, piece, cells, names, rule)
        if k == "max" and rule is None:
            self._native = self._native.with_k(self.most_pieces())

    @property
    def k(self) -> int:
        """The number of pieces in a solution."""
        return self._native.k()

    @property
    def piece(self) -> Piece:
        """The sort of piece to place."""
        return "queen" if self._native.is_variant() else "rook"

    @property
    def placed(self) -> list[Cell]:
        """The cells on which a piece stands already."""
        return self._native.placed()

    @property
    def rule(self) -> str | None:
        """The rule for gifts, if there is one."""
        return self._native.rule()

    @property
    def weights(self) -> dict[Cell, Weight]:
        """The weight of each usable cell, or nothing if they are all 1."""
        return self._native.weights()

    @property
    def row_labels(self) -> Sequence[Hashable]:
        """What the rows are called: their names, a DataFrame's index, nodes, or else numbers."""
        return self._labels[0] or range(self.shape[0])

    @property
    def column_labels(self) -> Sequence[Hashable]:
        """What the columns are called."""
        return self._labels[1] or range(self.shape[1])

    def pairs(self, solution: Iterable[Cell]) -> list[Pair]:
        """A solution in the labels of its rows and columns."""
        rows, columns = self.row_labels, self.column_labels
        return [(rows[row], columns[column]) for row, column in solution]

    def total_weight(self, *, verify: bool = False, **limits: "Unpack[Limits]") -> TotalWeight:
        """What `count` gives, with a proved bound on its rounding error."""
        [(_, value, error)] = ask(_native.total_weights, self._native, False, verify, limits=limits)
        return TotalWeight(value, error)

    def total_weights(
        self, *, verify: bool = False, **limits: "Unpack[Limits]"
    ) -> dict[int, TotalWeight]:
        """What `count_all` gives, with such bounds."""
        totals = ask(_native.total_weights, self._native, True, verify, limits=limits)
        return {k: TotalWeight(value, error) for k, value, error in totals}

    def most_pieces(self, **limits: "Unpack[Limits]") -> int:
        """The largest k that has a solution."""
        return ask(_native.most_pieces, self._native, limits=limits)

    def _arguments(self) -> tuple[tuple[Any, ...], dict[str, Any]]:
        rows = [row.replace("R", "#").replace("Q", "#") for row in self._rows()]
        keywords = {
            "piece": self._native.is_variant() and "queen",
            "placed": self.placed,
            "rule": self.rule,
            "weights": self.weights,
            "row_labels": self._labels[0],
            "column_labels": self._labels[1],
        }
        return (rows, self.k), {name: value for name, value in keywords.items() if value}


def _reweighted(board: _native.Puzzle, weights: Mapping[Cell, Weight]) -> Entries:
    rows, columns = board.size()
    lines = enumerate(board.text().splitlines()[1:])
    usable = ((row, column) for row, line in lines for column, c in enumerate(line) if c == "#")
    entries = board.weights() or dict.fromkeys(usable, 1)
    for cell in weights.keys() - entries.keys():
        raise ValueError(f"{cell!r} is given a weight, but is no usable cell")
    entries.update(weights)
    places = [row * columns + column for row, column in entries]
    return entries_of(rows, columns, places, list(entries.values()))


def native_board(board: Cells) -> _native.Puzzle:
    """With a rook in every line of the shorter side."""
    if isinstance(board, Entries):
        return _native.Puzzle.weighted(*board)
    if isinstance(board, Matrix):
        return _native.Puzzle.matrix(*board)
    return _native.Puzzle.rooks(board)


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

    def repair(self, **limits: "Unpack[Limits]") -> Repair:
        """As few replacements of pieces as can be found that give the jigsaw a solution."""
        new, mended, solution, lower_bound = ask(_native.repair, self._native, limits=limits)
        return Repair(dict(new), wrapped(mended), solution, lower_bound)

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


def wrapped(case: _native.Puzzle) -> Jigsaw | Maze | Rooks:
    kinds: dict[str, type[Jigsaw | Maze | Rooks]] = {"jigsaw": Jigsaw, "maze": Maze, "rooks": Rooks}
    puzzle = object.__new__(kinds[case.kind()])
    puzzle._native = case
    if isinstance(puzzle, Rooks):
        rows, columns = (None if names is None else tuple(names) for names in case.names())
        puzzle._labels = rows, columns
    return puzzle
