"""The questions that the puzzles share."""

import itertools
import operator
import secrets
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import TYPE_CHECKING, Any, Generic, TypedDict

from . import _native
from ._results import Answer, Cell, Estimate, Odds, Reason, Solution, Verdict
from ._watching import ProgressLine, ask

if TYPE_CHECKING:
    from typing_extensions import Unpack

PICKLE_VERSION = 2
"""Version 2 adds keywords, and a range for T. What version 1 can hold is still written as that."""


class Limits(TypedDict, total=False):
    """The keywords that every question takes. None means the default."""

    time_limit: float | None
    """Seconds; no limit by default."""
    memory_limit: int | str | None
    """Bytes, or a size such as "500M"; by default three quarters of what is free."""
    threads: int | None
    """All cores by default."""
    progress: bool | Callable[[str, float | None], object] | None
    """True for a line on standard error, or a function of the task and the fraction done."""


def natural(name: str, value: int) -> int:
    """A size, T or k. Past what a machine word holds, every T or k has the same answer."""
    number = operator.index(value)
    if number < 0:
        raise ValueError(f"{name} is {number}; expected 0 or more")
    return min(number, sys.maxsize)


def seed_or_fresh(seed: int | None) -> int:
    seed = secrets.randbits(64) if seed is None else operator.index(seed)
    if not 0 <= seed < 1 << 64:
        raise ValueError(f"seed is {seed}; expected a number from 0 to 2**64 - 1")
    return seed


class Puzzle(Generic[Solution]):
    """Puzzles are immutable, and equal where they ask the same of the same board.

    Labels are no part of that.
    """

    __slots__ = ("_native",)
    _native: _native.Puzzle
    _OUT_OF_RANGE = "off-board"

    def solve(self, **limits: "Unpack[Limits]") -> Answer[Solution]:
        """A solution, or the reason why there is none."""
        solution, reason = ask(_native.solve, self._native, limits=limits)
        return Answer(solution, reason, self)

    def count(self, *, verify: bool = False, **limits: "Unpack[Limits]") -> int:
        """The exact number of solutions. With `verify` it is counted again by another route.

        On a board with weights it is their total weight, which is an `int` only if they are.
        """
        count: int = ask(_native.tally, self._native, "count", verify, limits=limits)
        return count

    def solutions(self, **limits: "Unpack[Limits]") -> Iterator[Solution]:
        """Every solution once, found as the iterator is advanced."""
        if limits.get("progress") is True:
            limits["progress"] = ProgressLine()
        return self._stream(None, limits)

    def sample(
        self, n: int = 1, seed: int | None = None, **limits: "Unpack[Limits]"
    ) -> list[Solution]:
        """`n` independent, exactly uniform solutions; an empty list if there is no solution.

        On a board with weights they are drawn in proportion to their weight.
        """

        def draw(limits: Mapping[str, object]) -> list[Solution]:
            return list(
                itertools.islice(self._stream(seed_or_fresh(seed), limits), natural("n", n))
            )

        return ask(draw, limits=limits)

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

    def _stream(self, seed: int | None, limits: Mapping[str, object]) -> Iterator[Solution]:
        # `list` never looks for Ctrl-C, nor does a quick native call. A step of a generator does.
        return (solution for solution in _native.stream(self._native, seed, limits))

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
        if not isinstance(other, Puzzle):
            return NotImplemented
        return _native.fingerprint(self._native) == _native.fingerprint(other._native)

    def __hash__(self) -> int:
        return hash(_native.fingerprint(self._native))

    def __getstate__(self) -> tuple[Any, ...]:
        arguments, keywords = self._arguments()
        is_old = isinstance(arguments[1], int) and keywords.keys() <= {"piece", "turn"}
        return (1 if is_old else PICKLE_VERSION, arguments, keywords)

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        if state[0] not in range(1, PICKLE_VERSION + 1):
            raise ValueError(f"this pickle has version {state[0]}; it needs a newer gridwit")
        type(self).__init__(self, *state[1], **state[2])


class Sized(Puzzle[list[Cell]]):
    """A puzzle whose solutions are lists of cells, and come in sizes: T or k."""

    __slots__ = ()

    def count_all(self, *, verify: bool = False, **limits: "Unpack[Limits]") -> dict[int, int]:
        """The number of solutions of each size that has any, in ascending order of size."""
        counts: dict[int, int] = ask(_native.tally, self._native, "all", verify, limits=limits)
        return counts

    def count_total(self, *, verify: bool = False, **limits: "Unpack[Limits]") -> int:
        """The number of solutions of any size."""
        count: int = ask(_native.tally, self._native, "total", verify, limits=limits)
        return count

    def sizes(self, **limits: "Unpack[Limits]") -> list[int]:
        """Every size that has a solution, ascending. This decides them and counts nothing.

        If a limit leaves some open, the evidence of its error has `sizes` and `undecided`.
        """

        sizes, undecided, error = ask(_native.sizes, self._native, limits=limits)
        if error is not None:
            error.reason.evidence.update(sizes=sizes, undecided=undecided)
            raise error
        return list(sizes)

    def odds(
        self,
        *,
        estimate: bool = False,
        precision: float = 0.01,
        seed: int | None = None,
        **limits: "Unpack[Limits]",
    ) -> Odds:
        """For each cell, the share of all solutions that use it.

        With `estimate` it may come from uniform draws, and is then right to within `precision`.
        """
        request = (precision, seed_or_fresh(seed)) if estimate else None
        count, confidence, svg, cells = ask(_native.odds, self._native, request, limits=limits)
        shares = {cell: share for cell, _, share, _ in cells}
        uses = {cell: used for cell, used, _, _ in cells if used is not None}
        intervals = {cell: ends for cell, _, _, ends in cells if ends is not None}
        return Odds(count, shares, uses, intervals, confidence or 1.0, self, svg)

    def estimate_count(
        self, *, precision: float = 0.01, seed: int | None = None, **limits: "Unpack[Limits]"
    ) -> Estimate:
        """The number of solutions to within a share `precision` of it, from uniform draws."""
        request = precision, seed_or_fresh(seed)
        return Estimate(*ask(_native.estimate_count, self._native, *request, limits=limits))

    def _rows(self) -> list[str]:
        return self._native.text().splitlines()[1:]
