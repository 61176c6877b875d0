"""Permanents with weights beside FLINT and exqalibur, all called from Python on one thread.

These peers conflict with the others, so `benches/run weights` gives this its own environment.
"""

import cmath
import time
import timeit
from collections.abc import Callable
from functools import partial
from typing import Any

import exqalibur
import numpy

import gridwit
from peers import flint_permanent

SIDE = 26
SMALL_SIDES = (4, 5, 6, 7, 8, 9, 10, 11, 12, 14, 16, 18, 19, 20, 22)
THREADED_SIDE = 30


def matrix(kind: str, n: int) -> Any:
    rng = numpy.random.default_rng(n)
    if kind == "digits":
        return rng.integers(0, 10, (n, n))
    if kind == "complex":
        return rng.normal(size=(n, n)) + 1j * rng.normal(size=(n, n))
    return rng.normal(size=(n, n)) if kind == "signed real" else rng.random((n, n))


def seconds(call: Callable[[], Any], clock: Callable[[], float] = time.process_time) -> float:
    """The quickest of three rounds of at least 10 ms, or one call if that takes a second."""
    first = timeit.timeit(call, number=1)
    number = max(1, int(0.01 / first))
    return first if first > 1 else min(timeit.repeat(call, "", clock, 3, number)) / number


def compare(kind: str, n: int) -> None:
    entries = matrix(kind, n)
    # Without keywords, a small matrix takes the short way and never uses threads.
    options: Any = {"threads": 1} if n > 18 else {}
    ours = partial(gridwit.permanent, entries, **options)
    rounded = exqalibur.permanent_cx if kind == "complex" else exqalibur.permanent_fl
    is_exact = kind == "digits"
    exact = partial(flint_permanent.permanent, entries.tolist())
    theirs = exact if is_exact else partial(rounded, entries, "glynn")
    if not (ours() == theirs() if is_exact else cmath.isclose(ours(), theirs(), rel_tol=1e-6)):
        raise SystemExit(f"the peer and gridwit disagree on {kind} entries at n = {n}")
    mine, other, peer = seconds(ours), seconds(theirs), "FLINT" if is_exact else "exqalibur"
    times = f"{mine * 1e6:,.2f} | {peer} | {other * 1e6:,.2f}"
    print(f"| {kind} | {n} | {times} | {other / mine:.1f} |", flush=True)


def main() -> None:
    exqalibur.Config.compute_max_thread_count = 1
    print("| entries | n | gridwit, µs | peer | its µs | ratio |\n" + "| --- " * 6 + "|")
    for kind in ("digits", "real", "signed real", "complex"):
        compare(kind, SIDE)
    for kind in ("real", "signed real", "complex"):
        for n in SMALL_SIDES:
            compare(kind, n)
    print("\n| entries | n | one thread, s | two threads, s | ratio |\n" + "| --- " * 5 + "|")
    for kind in ("digits", "real", "complex"):
        call = partial(gridwit.permanent, matrix(kind, THREADED_SIDE))
        one, two = (seconds(partial(call, threads=n), time.perf_counter) for n in (1, 2))
        print(f"| {kind} | {THREADED_SIDE} | {one:.2f} | {two:.2f} | {one / two:.2f} |")


if __name__ == "__main__":
    main()
