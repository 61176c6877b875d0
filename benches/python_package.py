"""What the Python package and splitting cost."""

import time
import timeit
from collections.abc import Callable, Iterator
from itertools import pairwise
from typing import Any

import distributed

import gridwit
import gridwit.distributed
from gridwit import _native
from timing import case_file, command_for, execute

BOARD = "rooks/perm_n36_s1"
SHARES = 64
ROUNDS = 3


def on_workers(puzzle: Any, workers: int) -> float:
    dask: Any = distributed
    options = {"threads_per_worker": 1, "host": "127.0.0.1", "dashboard_address": None}
    with dask.LocalCluster(n_workers=workers, **options) as cluster, dask.Client(cluster) as client:
        start = time.perf_counter()
        gridwit.distributed.count(puzzle, client, parts=SHARES, progress=False)
        return time.perf_counter() - start


def in_one_process(puzzle: Any) -> list[float]:
    """The CPU seconds of the whole count, and then of each share."""
    clock = [time.process_time()]
    puzzle.count(threads=1)
    clock.append(time.process_time())
    for part in range(1, SHARES + 1):
        _native.share(puzzle._native, "count", part, SHARES, {"threads": 1}, None)
        clock.append(time.process_time())
    return [end - start for start, end in pairwise(clock)]


def figures() -> Iterator[tuple[str, str]]:
    rooks = gridwit.Rooks([".##.##", "#.##.#", "##.##."] * 2, 4)
    maze = gridwit.Maze(["S..X", "....", ".X..", "...D"], 10)
    rows = [[int(i != j) for j in range(6)] for i in range(6)]
    calls: dict[str, Callable[[], object]] = {
        "`count()` on a 6 x 6 board": rooks.count,
        "`solve()` on a 4 x 4 maze": maze.solve,
        "`permanent()` of 6 x 6 nested lists": lambda: gridwit.permanent(rows),
    }
    for name, call in calls.items():
        seconds = min(timeit.repeat(call, number=2000, repeat=5)) / 2000
        yield f"{name}, the whole call", f"{seconds * 1e6:.1f} µs"

    path, command = case_file(BOARD), command_for("count")
    commands = [command, *([*command, "--part", f"{i + 1}/{SHARES}"] for i in range(SHARES))]
    rounds = [[execute(command, path).seconds for command in commands] for _ in range(ROUNDS)]
    whole, *parts = map(min, zip(*rounds, strict=True))
    yield f"{BOARD} whole", f"{whole:.2f} s"
    yield (
        f"its {SHARES} shares, a process each",
        f"{sum(parts):.2f} s ({sum(parts) / whole - 1:+.0%})",
    )
    yield "the slowest share against the mean", f"{max(parts) * SHARES / sum(parts):.2f}"
    puzzle = gridwit.read(path.read_text())[0]
    whole, *parts = map(min, zip(*(in_one_process(puzzle) for _ in range(ROUNDS)), strict=True))
    yield (
        f"its {SHARES} shares in one process, as on Dask",
        f"{sum(parts):.2f} s against {whole:.2f} s ({sum(parts) / whole - 1:+.0%})",
    )
    one, two = (on_workers(puzzle, workers) for workers in (1, 2))
    yield "on one Dask worker, and on two", f"{one:.2f} s, {two:.2f} s (ratio {one / two:.2f})"
