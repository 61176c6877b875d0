"""Sets each counting method's estimates of time and memory against what it then takes.

It needs only a built gridwit. Each method is forced on families of growing cases, and `--explain`
gives the estimate and the peak of the tables. The exit code is 1 if too many estimates are off.
"""

import argparse
import math
import re
import resource
import subprocess
from collections.abc import Iterable, Iterator
from functools import partial
from typing import NamedTuple

from timing import GRIDWIT, VERBS, case_file, processor_seconds

TIME_FACTOR, MEMORY_FACTOR, SHARE_WITHIN = 3, 2, 0.9
SHORTEST_SECONDS = 0.1
# Less than this is small beside the process itself, so any two such amounts agree.
LEAST_BYTES = 2**20
YEAR = 365.25 * 86400
UNITS = {"µs": 1e-6, "ms": 1e-3, "s": 1, "minutes": 60, "hours": 3600, "days": 86400, "years": YEAR}
UNITS |= {unit: 1024**power for power, unit in enumerate("bytes KiB MiB GiB TiB PiB".split())}
QUESTIONS = VERBS | {"odds": ["odds"], "no-mutual": ["count", "--no-mutual"]}
QUESTIONS |= {"one-chain": ["count", "--one-chain"]}


class Series(NamedTuple):
    method: str
    question: str
    cases: list[str]


class Measure(NamedTuple):
    estimated: float
    measured: float

    def ratio(self) -> float:
        return self.measured / self.estimated

    def is_within(self, factor: float) -> bool:
        return 1 / factor <= self.ratio() <= factor


def series(methods: str, questions: str, pattern: str, sizes: Iterable[int]) -> list[Series]:
    cases = [pattern.format(size) for size in sizes]
    return [Series(m, q, cases) for m in methods.split() for q in questions.split()]


def squares(family: str, sides: Iterable[int], steps_per_side: float) -> list[str]:
    """Mazes from corner to corner, so T is even."""
    return [f"maze/{family.format(n)}/{2 * round(steps_per_side * n / 2)}" for n in sides]


SERIES = [
    *series("frontier dense", "total all", "maze/open-{0}x{0}/0", range(10, 18)),
    *series("frontier", "total all", "maze/rand-{0}x{0}-w10-s1/0", range(12, 20)),
    *series("frontier", "total all", "maze/rand-{0}x{0}-w20-s2/0", range(15, 27)),
    *series("frontier", "total all", "maze/rand-{0}x{0}-w30-s1/0", range(24, 44, 2)),
    *series("frontier", "total all", "maze/braid-{0}x{0}-w15-s1/0", range(25, 45, 2)),
    *series("frontier", "total", "maze/strip-10x{}-w10-s1/0", (100, 300, 900, 2000)),
    *series("frontier dense", "all", "maze/strip-8x{}-w10-s1/0", (50, 100, 150, 220, 320)),
    *(
        Series(method, question, squares(family, sides, steps))
        for question in ("count", "odds")
        for method, family, sides, steps in (
            ("frontier", "open-{0}x{0}", range(10, 18), 3),
            ("frontier", "rand-{0}x{0}-w20-s3", range(15, 27), 6),
            ("dense", "open-{0}x{0}", range(10, 18), 5),
        )
    ),
    *series("detours", "count", "maze/open-30x30/{}", range(62, 76, 2)),
    *series("detours", "count", "maze/rand-60x60-w20-s1/{}", range(124, 144, 2)),
    *series("permanent", "count odds", "rooks/perm_n{}_s1", range(26, 38)),
    *series("subset", "count", "rooks/perm_n{}_s1", range(22, 32)),
    *series("subset", "all", "rooks/poly_n{}_s1", range(21, 29)),
    *series("ryser", "count all", "rooks/poly_n{}_s1", range(18, 28)),
    *series("frontier", "all odds", "rooks/band_n{}_w11_s1", (150, 220, 300, 420, 600, 900)),
    *series("frontier", "all", "rooks/sparse_n{}_s1", range(48, 76, 3)),
    *series("frontier", "all", "rooks/dimer_n{}", range(12, 20, 2)),
    *series("frontier", "count", "rooks/sparseperm_n{}_s1", range(80, 130, 6)),
    *series("frontier-full", "count", "rooks/domino_n{}", range(16, 28, 2)),
    *series("planar", "count", "rooks/domino_n{}", range(32, 97, 16)),
    *series("walks", "count", "rooks/sparse_n1000_k{}_s1", range(5, 12)),
    *series("small-k", "count", "rooks/smallk_n{}_k4_s1", (700, 1100, 1600, 2300)),
    *series("subset", "no-mutual one-chain", "rooks/perm_n{}_s1", range(14, 28)),
    *series("queen-rows queen-search", "queens", "rooks/queens_n{}", range(12, 19)),
    *series("queen-rows queen-search", "queens", "rooks/queensholes_n{}_s1", range(13, 20)),
]


def amount(words: str) -> float:
    number, unit = words.split()[-2:]
    return float(number) * UNITS[unit]


def costs(explanation: str, method: str) -> tuple[float, float, float] | None:
    """The estimated seconds and bytes, and the bytes taken. None unless `method` ran."""
    parts = re.findall(rf"the estimates are {method} \(([^,]+), ([^)]+)\)", explanation)
    peaks = re.findall(r"tables took at most (.+)", explanation)
    if not parts:
        return None
    seconds, most = sum(amount(p[0]) for p in parts), max(amount(p[1]) for p in parts)
    return seconds, max(most, LEAST_BYTES), max([*map(amount, peaks), LEAST_BYTES])


def under_limit(command: list[str], method: str, memory: Measure) -> Measure:
    """An estimate is of the memory that is needed, and some methods turn more into speed."""
    limit = ["--memory-limit", str(int(MEMORY_FACTOR * memory.estimated))]
    done = subprocess.run([*command, *limit], capture_output=True, text=True)
    found = costs(done.stderr, method) if done.returncode == 0 else None
    return memory._replace(measured=found[2]) if found else memory


def grow(binary: str, one: Series, enough: float) -> Iterator[tuple[str, Measure, Measure]]:
    """The time and memory of the cases that take long enough to tell."""
    command = [binary, *QUESTIONS[one.question], "--method", one.method, "--explain"]
    command += ["--threads", "1"]
    limit = partial(resource.setrlimit, resource.RLIMIT_CPU, (math.ceil(8 * enough),) * 2)
    for case in one.cases:
        path, before = case_file(case), processor_seconds()
        done = subprocess.run([*command, path], capture_output=True, text=True, preexec_fn=limit)
        seconds = processor_seconds() - before
        if done.returncode > 1:
            raise SystemExit(f"{one.method} failed on {case}:\n{done.stderr}")
        found = costs(done.stderr, one.method)
        # A run that was cut off tells something only if it is far past its estimate already.
        if found and seconds > (
            TIME_FACTOR * found[0] if done.returncode < 0 else SHORTEST_SECONDS
        ):
            memory = Measure(*found[1:])
            if memory.ratio() > MEMORY_FACTOR:
                memory = under_limit([*command, str(path)], one.method, memory)
            yield case, Measure(found[0], seconds), memory
        if seconds > enough:
            return


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("words", nargs="*", help="only the cases or methods that hold one of these")
    parser.add_argument("--binary", default=GRIDWIT)
    parser.add_argument("--enough", type=float, default=0.3, help="seconds that end a family")
    arguments = parser.parse_args()

    print("| case | question | method | time | to estimate | memory | to estimate |")
    print("| --- " * 7 + "|")
    verdicts = []
    for one in SERIES:
        if any(word in f"{one.cases[0]} {one.method}" for word in arguments.words or [""]):
            for case, time, memory in grow(arguments.binary, one, arguments.enough):
                verdicts.append((time.is_within(TIME_FACTOR), memory.is_within(MEMORY_FACTOR)))
                print(
                    f"| {case} | {one.question} | {one.method} "
                    f"| {time.measured:.2f} s | {time.ratio():.2f} "
                    f"| {memory.measured / 1e6:.0f} MB | {memory.ratio():.2f} |",
                    flush=True,
                )
    if not verdicts:
        parser.error("no case matches")
    times, memories = (sum(column) for column in zip(*verdicts, strict=True))
    both = sum(map(all, verdicts))
    print(
        f"\nOf {len(verdicts)} estimates, {times} have the time within a factor of {TIME_FACTOR},"
    )
    print(f"{memories} the memory within a factor of {MEMORY_FACTOR}, and {both} both.")
    raise SystemExit(both < SHARE_WITHIN * len(verdicts))


if __name__ == "__main__":
    main()
