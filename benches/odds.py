"""What odds cost beside a count, and how much a sampler's time depends on its seed."""

import statistics
from collections.abc import Iterable, Iterator

import suite
from timing import best_of_several, case_file, command_for, execute, peak_megabytes, show

SEEDS = range(1, 21)
MOST_SPREAD = 10


def verdict(figure: float, most: float) -> str:
    return f"{most:g}" if figure <= most else f"{most:g}: missed"


def odds() -> Iterator[Iterable[str]]:
    yield "case", "options", "count", "odds", "odds in counts", "at most"
    for case, options, most in suite.ODDS:
        count, odds = (
            best_of_several([*command_for(question), *options.split()], case_file(case)).seconds
            for question in ("count", "odds")
        )
        ratio = odds / count
        yield case, options, show(count), show(odds), f"{ratio:.1f}", verdict(ratio, most)


def odds_memory() -> Iterator[Iterable[str]]:
    """The peaks leave out that of a 1 x 1 board, which the limit does not cover either."""
    yield "case", "options", "time", "peak MB", "limit MB", "time within it", "peak MB within it"
    start = peak_megabytes(case_file("rooks/poly_n1"), "odds")
    for case, options, megabytes in suite.ODDS_IN_LITTLE_MEMORY:
        path, free = case_file(case), options.split()
        limited = [*free, "--memory-limit", str(megabytes * 10**6)]
        runs = [execute([*command_for("odds"), *more], path) for more in (free, limited)]
        if runs[0].answer != runs[1].answer:
            raise SystemExit(f"the memory limit changes the odds of {case}")
        peaks = [peak_megabytes(path, "odds", *more) - start for more in (free, limited)]
        shown = [(show(run.seconds), f"{peak:.0f}") for run, peak in zip(runs, peaks, strict=True)]
        yield case, options, *shown[0], verdict(peaks[1], megabytes), *shown[1]


def seeds() -> Iterator[Iterable[str]]:
    yield "case", "options", "median", "slowest", "ratio", "at most"
    for case, options in suite.SAMPLED:
        command = [*command_for("sample"), *options.split(), "--seed"]
        times = [execute([*command, str(seed)], case_file(case)).seconds for seed in SEEDS]
        median, slowest = statistics.median(times), max(times)
        ratio = slowest / median
        bound = verdict(ratio, MOST_SPREAD)
        yield case, options, show(median), show(slowest), f"{ratio:.1f}", bound
