"""What the user sees of a long run: a warning before it, and its progress."""

import re
import sys
import time
import warnings
from collections.abc import Callable, Mapping
from pathlib import Path
from types import FrameType
from typing import Any, TypeVar

from ._results import LongRunWarning

Result = TypeVar("Result")

_PATIENCE_SECONDS = 1.0
_FRAME_SECONDS = 0.25
_OPTIONS = {
    "--estimate": "estimate_count() or odds(estimate=True)",
    "--part": "gridwit.distributed",
    "--time-limit": "time_limit",
    "--memory-limit": "memory_limit",
}


def warn(message: str, category: type[Warning] = UserWarning) -> None:
    """Warns at the first line outside this package."""
    frame: FrameType | None = sys._getframe()
    level = 1
    while frame and Path(frame.f_code.co_filename).parent == Path(__file__).parent:
        frame, level = frame.f_back, level + 1
    warnings.warn(message, category, stacklevel=level)


def warn_of_long_run(line: str) -> None:
    warn(re.sub(r"--[a-z-]+", lambda flag: _OPTIONS.get(flag[0], flag[0]), line), LongRunWarning)


class ProgressLine:
    """One line on standard error, which appears after a second."""

    def __init__(self) -> None:
        self._started = time.monotonic()
        self._next_frame = _PATIENCE_SECONDS
        self._width = 0

    def __call__(self, task: str, fraction: float | None) -> None:
        seconds = time.monotonic() - self._started
        if seconds >= self._next_frame:
            self._next_frame = seconds + _FRAME_SECONDS
            self._show(f"{task}{'' if fraction is None else f' {fraction:.0%}'}, {seconds:.0f} s")

    def clear(self) -> None:
        if self._width:
            self._show("")

    def _show(self, line: str) -> None:
        print(f"\r{line.ljust(self._width)}\r{line}", end="", file=sys.stderr, flush=True)
        self._width = len(line)


def ask(question: Callable[..., Result], *arguments: Any, limits: Mapping[str, object]) -> Result:
    """Calls a native question, with a progress line if `progress` is True."""
    if limits.get("progress") is not True:
        return question(*arguments, limits)
    line = ProgressLine()
    try:
        return question(*arguments, {**limits, "progress": line})
    finally:
        line.clear()
