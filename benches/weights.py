"""Permanents with weights beside FLINT and exqalibur, all called from Python on one thread.

These peers conflict with the others, so `benches/run weights` gives this its own environment.
"""

import cmath
import ctypes
import time
import timeit
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import exqalibur
import flint
import numpy

import gridwit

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


def by_flint(entries: Any) -> int:
    """python-flint has no permanent, but the library inside it does."""
    folder = Path(flint.__file__).parents[1] / "python_flint.libs"
    library = ctypes.CDLL(str(next(folder.glob("libflint*"))))
    library.fmpz_mat_entry.restype = ctypes.c_void_p
    library.fmpz_get_str.restype = ctypes.c_char_p
    word, square, result = ctypes.c_long, ctypes.create_string_buffer(64), ctypes.c_long()
    library.fmpz_mat_init(square, *map(word, entries.shape))
    for place, entry in numpy.ndenumerate(entries):
        address = library.fmpz_mat_entry(square, *map(word, place))
        library.fmpz_set_si(ctypes.c_void_p(address), word(int(entry)))
    library.fmpz_mat_permanent(ctypes.byref(result), square)
    return int(library.fmpz_get_str(None, 10, ctypes.byref(result)))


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
    theirs = partial(by_flint, entries) if is_exact else partial(rounded, entries, "glynn")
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
