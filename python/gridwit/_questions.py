"""The questions that the puzzles share."""

import itertools
import operator
import secrets
import sys
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Any, Generic, TypedDict

from . import _native
from ._results import Answer, Reason, Solution, Verdict

if TYPE_CHECKING:
    from typing_extensions import Unpack

Cell = tuple[int, int]
PICKLE_VERSION = 1


class Limits(TypedDict, total=False):
    """The keywords that every question takes. None means the default."""

    time_limit: float | None
    """Seconds; no limit by default."""
    memory_limit: int | str | None
    """Bytes, or a size such as "500M"; by default three quarters of what is free."""
    threads: int | None
    """All cores by default."""


def natural(name: str, value: int) -> int:
    """A size, T or k. Past what a machine word holds, every T or k has the same answer."""
    number = operator.index(value)
    if number < 0:
        raise ValueError(f"{name} is {number}; expected 0 or more")
    return min(number, sys.maxsize)


class Puzzle(Generic[Solution]):
    """Puzzles are immutable, and equal where they ask the same of the same board."""

    __slots__ = ("_native",)
    _native: _native.Puzzle
    _OUT_OF_RANGE = "off-board"

    def solve(self, **limits: "Unpack[Limits]") -> Answer[Solution]:
        """A solution, or the reason why there is none."""
        solution, reason = self._native.solve(limits)
        return Answer(solution, reason, self)

    def count(self, *, verify: bool = False, **limits: "Unpack[Limits]") -> int:
        """The exact number of solutions. With `verify` it is counted again by another route."""
        count: int = self._native.tally("count", verify, limits)
        return count

    def solutions(self, **limits: "Unpack[Limits]") -> Iterator[Solution]:
        """Every solution once, found as the iterator is advanced."""
        return self._stream(None, limits)

    def sample(
        self, n: int = 1, seed: int | None = None, **limits: "Unpack[Limits]"
    ) -> list[Solution]:
        """`n` independent, exactly uniform solutions; an empty list if there is no solution."""
        seed = secrets.randbits(64) if seed is None else operator.index(seed)
        if not 0 <= seed < 1 << 64:
            raise ValueError(f"seed is {seed}; expected a number from 0 to 2**64 - 1")
        return list(itertools.islice(self._stream(seed, limits), natural("n", n)))

    def check(self, solution: Iterable[Any]) -> Verdict:
        """Whether a claimed solution is valid and, if not, the first rule that it breaks."""
        pairs = self._pairs(solution)
        if isinstance(pairs, Reason):
            return Verdict(pairs)
        try:
            return Verdict(self._native.fault(pairs))
        except OverflowError:
            message = "a number is out of range: numbering starts at 0"
            return Verdict(Reason(self._OUT_OF_RANGE, message))

    @property
    def shape(self) -> tuple[int, int]:
        """The numbers of rows and columns."""
        return self._native.size()

    def _stream(self, seed: int | None, limits: Limits) -> Iterator[Solution]:
        # `list` never looks for Ctrl-C, nor does a quick native call. A step of a generator does.
        return (solution for solution in self._native.stream(seed, limits))

    def _pairs(self, solution: Iterable[Any]) -> list[Cell] | Reason:
        """A solution in the form that the native module takes."""
        return [(row, column) for row, column in solution]

    def _arguments(self) -> tuple[tuple[Any, ...], dict[str, Any]]:
        """What the constructor would take to make this puzzle again."""
        raise NotImplementedError

    def _picture(self, solution: Any) -> str | None:
        pairs = None if solution is None else self._pairs(solution)
        return None if isinstance(pairs, Reason) else self._native.svg(pairs)

    def _repr_svg_(self) -> str | None:
        return self._picture(None)

    def __str__(self) -> str:
        return self._native.text()

    def __repr__(self) -> str:
        rows, columns = self.shape
        if rows * columns > 2500:
            return f"<{type(self).__name__} of {rows} x {columns}>"
        arguments, keywords = self._arguments()
        listed = [*map(repr, arguments), *(f"{k}={v!r}" for k, v in keywords.items())]
        return f"{type(self).__name__}({', '.join(listed)})"

    def __eq__(self, other: object) -> bool:
        return self._native == other._native if isinstance(other, Puzzle) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._native)

    def __getstate__(self) -> tuple[Any, ...]:
        return (PICKLE_VERSION, *self._arguments())

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        if state[0] != PICKLE_VERSION:
            raise ValueError(f"this pickle has version {state[0]}; it needs a newer gridwit")
        type(self).__init__(self, *state[1], **state[2])


class Sized(Puzzle[list[Cell]]):
    """A puzzle whose solutions are lists of cells, and come in sizes: T or k."""

    __slots__ = ()

    def count_all(self, *, verify: bool = False, **limits: "Unpack[Limits]") -> dict[int, int]:
        """The number of solutions of each size that has any, in ascending order of size."""
        counts: dict[int, int] = self._native.tally("all", verify, limits)
        return counts

    def count_total(self, *, verify: bool = False, **limits: "Unpack[Limits]") -> int:
        """The number of solutions of any size."""
        count: int = self._native.tally("total", verify, limits)
        return count

    def _rows_and_size(self) -> tuple[list[str], int]:
        header, *rows = self._native.text().splitlines()
        return rows, int(header.split()[-1])
