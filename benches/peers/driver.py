"""The protocol of a peer: `python -m peers.NAME FILE QUESTION SECONDS` prints the answer to the
file's one case, then the CPU seconds that it took after start-up. Past SECONDS it is killed.
"""

import signal
import sys
import time
from collections.abc import Callable
from pathlib import Path

Solver = Callable[[list[int], list[str], str], object]


def serve(solve: Solver, warm_up: tuple[list[int], list[str]]) -> None:
    """`solve` takes the header, the rows or pieces, and the question."""
    path, question, seconds = sys.argv[1:]
    header, *body, _terminator = Path(path).read_text().strip().splitlines()
    sys.set_int_max_str_digits(0)
    solve(*warm_up, question)
    signal.signal(signal.SIGALRM, signal.SIG_DFL)  # Sage would catch it.
    # A timer on CPU time would coarsen the CPU clock to whole ticks.
    signal.setitimer(signal.ITIMER_REAL, float(seconds))
    start = time.process_time()
    answer = solve([int(word) for word in header.split()], [row for row in body if row], question)
    took = time.process_time() - start
    signal.setitimer(signal.ITIMER_REAL, 0)
    print(answer, took, sep="\n")


def matrix(rows: list[str]) -> list[list[int]]:
    return [[int(mark == "#") for mark in row] for row in rows]


def pairs(counts: dict[int, int]) -> str:
    return " ".join(f"{size}:{count}" for size, count in sorted(counts.items()) if count)
