"""What questions return and raise."""

from dataclasses import dataclass, field
from typing import Any, Generic, TypeVar

Solution = TypeVar("Solution")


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

    def _repr_svg_(self) -> str | None:
        return self._puzzle._picture(self.solution) if self else None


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


class ReadError(ValueError):
    """Text that is not a judge file. `line` and `column` are numbered from 1."""

    def __init__(self, message: str, line: int, column: int) -> None:
        super().__init__(message, line, column)
        self.line = line
        self.column = column

    def __str__(self) -> str:
        return str(self.args[0])
