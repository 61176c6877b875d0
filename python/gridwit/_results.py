"""What questions return and raise."""

from collections.abc import Hashable
from dataclasses import dataclass, field
from typing import Any, Generic, TypeVar

Solution = TypeVar("Solution")
Cell = tuple[int, int]
Pair = tuple[Hashable, Hashable]
Weight = int | float | complex


@dataclass(frozen=True)
class Reason:
    """Why there is no solution, why a claimed one is invalid, or why work stopped.

    The message numbers rows, columns and pieces from 1; the evidence numbers them from 0.
    """

    kind: str
    message: str
    evidence: dict[str, Any] = field(default_factory=dict, repr=False, hash=False)

    def __str__(self) -> str:
        return self.message


@dataclass(frozen=True)
class Answer(Generic[Solution]):
    """A checked solution or the reason why there is none. It is true if there is a solution."""

    solution: Solution | None
    reason: Reason | None
    _puzzle: Any = field(repr=False, compare=False)

    def __bool__(self) -> bool:
        return self.reason is None

    @property
    def pairs(self) -> list[Pair] | None:
        """A rooks board's solution in the labels of its rows and columns."""
        return self._puzzle.pairs(self.solution) if self else None

    def _repr_svg_(self) -> str | None:
        return self._puzzle._picture(self.solution) if self else None


@dataclass(frozen=True)
class Extreme(Answer[list[Cell]]):
    """The longest or shortest path. No path is better than `bound` steps."""

    bound: int | None

    @property
    def steps(self) -> int | None:
        """The length of the path."""
        return None if self.solution is None else len(self.solution) - 1

    @property
    def proved(self) -> bool:
        """False if a limit ended the search before the path met the bound."""
        return self.steps == self.bound


@dataclass(frozen=True)
class Repair:
    """New pieces by the numbers of those that they replace, the jigsaw with them, and its assembly.

    No repair replaces fewer pieces than `lower_bound`.
    """

    replacements: dict[int, str] = field(hash=False)
    jigsaw: Any
    solution: list[list[Any]] = field(hash=False)
    lower_bound: int

    @property
    def proved(self) -> bool:
        """Whether it is proved that no repair replaces fewer pieces."""
        return len(self.replacements) == self.lower_bound

    def _repr_svg_(self) -> str | None:
        picture: str | None = self.jigsaw._picture(self.solution)
        return picture


@dataclass(frozen=True)
class TotalWeight:
    """The true total is no further from `value` than `error`, which is 0 for an `int`."""

    value: Weight
    error: float


@dataclass(frozen=True)
class Estimate:
    """A count lies from `low` to `high` for at least a share `confidence` of all seeds."""

    value: int
    low: int
    high: int
    confidence: float

    @property
    def exact(self) -> bool:
        """Whether the count was quicker to compute than to estimate."""
        return self.confidence == 1


@dataclass(frozen=True)
class Odds:
    """For each cell, the share of the solutions that use it. It is true if there is a solution.

    The dictionaries leave out the cells that no solution uses. An estimate has `intervals`, which
    all hold for at least a share `confidence` of all seeds, and no `count` or `uses`.
    Whole weights make those total weights, and other weights leave them out too.
    """

    count: int | None
    shares: dict[Cell, float] = field(hash=False)
    uses: dict[Cell, int] = field(repr=False, hash=False)
    intervals: dict[Cell, tuple[float, float]] = field(hash=False)
    confidence: float
    _puzzle: Any = field(repr=False, compare=False)
    _svg: str | None = field(repr=False, compare=False)

    def __bool__(self) -> bool:
        return bool(self.shares) or bool(self.count)

    @property
    def exact(self) -> bool:
        """Whether the shares were computed and not estimated."""
        return self.confidence == 1

    @property
    def pairs(self) -> dict[Pair, float]:
        """A rooks board's shares by the labels of their row and column."""
        return dict(zip(self._puzzle.pairs(self.shares), self.shares.values(), strict=True))

    def table(self) -> list[list[float]]:
        """The shares of all cells, row by row."""
        rows, columns = map(range, self._puzzle.shape)
        return [[self.shares.get((row, column), 0.0) for column in columns] for row in rows]

    def _repr_svg_(self) -> str | None:
        return self._svg


@dataclass(frozen=True)
class Verdict:
    """The result of a check. It is true for a valid solution, and otherwise has a reason."""

    reason: Reason | None

    def __bool__(self) -> bool:
        return self.reason is None


class LimitError(Exception):
    """A limit stopped the work, so the answer is unknown. `reason` has what was known by then."""

    def __init__(self, reason: Reason) -> None:
        super().__init__(reason)
        self.reason = reason


class TimeLimitError(LimitError, TimeoutError):
    """The time limit ran out."""


class MemoryLimitError(LimitError, MemoryError):
    """No method fits in the memory limit."""


class LongRunWarning(UserWarning):
    """The work that is starting will take very long."""


class ReadError(ValueError):
    """A file that cannot be read. `line` and `column` are numbered from 1."""

    def __init__(self, message: str, line: int, column: int) -> None:
        super().__init__(message, line, column)
        self.line = line
        self.column = column

    def __str__(self) -> str:
        return str(self.args[0])
