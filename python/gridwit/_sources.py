"""Puzzles from files, from text and from the generator."""

import os
from collections.abc import Iterable
from pathlib import Path
from typing import IO, TYPE_CHECKING, Any, Literal, TypeAlias, TypedDict

from . import _native
from ._puzzles import Jigsaw, Maze, Piece, Rooks, Rule, Steps, native_steps, wrapped
from ._questions import Limits, natural, seed_or_fresh
from ._results import Cell, ReadError
from ._watching import ask, warn

if TYPE_CHECKING:
    from typing_extensions import Unpack

Kind: TypeAlias = Literal["jigsaw", "maze", "rooks"]
Source: TypeAlias = str | os.PathLike[str] | IO[bytes] | IO[str]


class LoadOptions(TypedDict, total=False):
    """The command's options of the same names. Rows and columns are numbered from 0."""

    read: Literal["judge", "grid", "table", "json", "mtx", "map", "pairs", "people"] | None
    puzzle: Kind | None
    open: str | int | Iterable[str | int] | None
    blocked: str | int | Iterable[str | int] | None
    names: Literal["both", "rows", "columns", "none"] | None
    pattern: bool
    start: Cell | str | int | None
    door: Cell | str | int | None
    steps: Steps
    k: int | Literal["max"] | None
    piece: Piece | None
    rule: Rule | None
    turn: bool


def read(text: str | bytes, puzzle: Kind | None = None) -> list[Jigsaw | Maze | Rooks]:
    """The cases of a judge file, however it was pasted. Skipped text gives a warning."""
    return [wrapped(case) for case in _warned(*_native.read(_encoded(text), puzzle))]


def load(source: Source, **options: "Unpack[LoadOptions]") -> Any:
    """The one `Jigsaw`, `Maze` or `Rooks` in a file of any form that the command reads.

    `source` is a path or an open file. Skipped text gives a warning.
    """
    cases = load_all(source, **options)
    if len(cases) != 1:
        raise ValueError(f"the file holds {len(cases)} cases; load_all gives them as a list")
    return cases[0]


def load_all(source: Source, **options: "Unpack[LoadOptions]") -> list[Jigsaw | Maze | Rooks]:
    """As `load`, for a file of any number of cases."""
    given = _native_options(options)
    if isinstance(source, str | os.PathLike):
        name, data = os.fspath(source), Path(source).expanduser().read_bytes()
    else:
        name, data = str(getattr(source, "name", "")), _encoded(source.read())
    try:
        cases = _warned(*_native.load(data, {**given, "file_name": Path(name).name}))
    except ReadError as error:
        if " --" not in str(error):
            raise
        note = "In Python, an option --name is the keyword name=, and places count from 0."
        raise ReadError(f"{error}\n{note}", error.line, error.column) from None
    if options.get("k") == "max" and options.get("rule") is None:
        cases = [case.with_k(_native.most_pieces(case, {})) for case in cases]
    return [wrapped(case) for case in cases]


def _native_options(options: LoadOptions) -> dict[str, Any]:
    for unknown in options.keys() - LoadOptions.__annotations__.keys():
        raise TypeError(f"unexpected keyword argument {unknown!r}")
    given: dict[str, Any] = {**dict.fromkeys(LoadOptions.__annotations__), **options}
    for name in ("open", "blocked"):
        symbols = [] if given[name] is None else given[name]
        is_one = isinstance(symbols, str) or not isinstance(symbols, Iterable)
        given[name] = [str(symbol) for symbol in ([symbols] if is_one else symbols)]
    for name in ("start", "door"):
        if isinstance(given[name], Iterable) and not isinstance(given[name], str):
            given[name] = tuple(natural(name, index) for index in given[name])
        elif given[name] is not None:
            given[name] = str(given[name])
    if given["steps"] is not None:
        given["steps"] = native_steps(given["steps"])
    if given["k"] == "max":
        # Any number refuses the other puzzles, and a rule has its own.
        given["k"] = None if given["rule"] else 0
    elif given["k"] is not None:
        given["k"] = natural("k", given["k"])
    return {**given, "pattern": bool(given["pattern"]), "turn": bool(given["turn"])}


def _encoded(text: str | bytes) -> bytes:
    return text.encode(errors="surrogateescape") if isinstance(text, str) else text


def _warned(cases: list[_native.Puzzle], warnings: list[str]) -> list[_native.Puzzle]:
    for warning in warnings:
        warn(warning)
    return cases


def generate(
    puzzle: Kind,
    cases: int = 1,
    *,
    kind: Literal["random", "yes", "no", "hard", "unique"] | None = None,
    size: tuple[int, int] | None = None,
    steps: int | None = None,
    k: int | None = None,
    base: Maze | None = None,
    seed: int | None = None,
    **limits: "Unpack[Limits]",
) -> list[Any]:
    """A list of new puzzles, as `gridwit generate` makes them from the same seed.

    Without `size` they keep to the judge's limits. A `base` is made unique by adding walls only.
    """
    wanted = {
        "puzzle": puzzle,
        "kind": kind or ("random" if base is None else "unique"),
        "size": size and tuple(natural("size", side) for side in size),
        "steps": None if steps is None else natural("steps", steps),
        "k": None if k is None else natural("k", k),
        "base": None if base is None else base._native,
    }
    request = wanted, natural("cases", cases), seed_or_fresh(seed)
    return [wrapped(case) for case in ask(_native.generate, *request, limits=limits)]
