"""Prints gridwit beside its peers, as Markdown tables. `benches/run` builds what this needs."""

import argparse
import importlib
import subprocess
import sys
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from pathlib import Path

import suite
from boards import boards
from odds import odds, odds_memory, seeds
from timing import HERE, PEERS, WORK, case_file, command_for, execute, ours, peak_megabytes, show

Table = Iterator[Iterable[str]]

# The seconds after which a peer is stopped.
PATIENCE = 60


def side_by_side(rows: list[suite.Row]) -> Table:
    yield "case", "question", "gridwit", "peer", "its time", "ratio"
    decided: list[tuple[str | None, float, float]] = []
    for case, question, peer in rows:
        path = case_file(case)
        mine = ours(path, question)
        theirs = PEERS[peer](path, question, PATIENCE)
        if theirs.answer not in (None, mine.answer):
            raise SystemExit(f"{peer} and gridwit disagree on {case}")
        decided.append((theirs.answer, mine.seconds, theirs.seconds))
        over = "> " if theirs.answer is None else ""
        ratio = theirs.seconds / mine.seconds
        shown = f"{ratio:,.0f}" if ratio >= 10 else f"{ratio:.1f}"
        yield (
            Path(case).name if Path(case).is_absolute() else case.partition("/")[2],
            question,
            show(mine.seconds),
            peer,
            over + show(theirs.seconds),
            over + shown,
        )
    # A search's luck on one case says little, so groups of decisions are summed too.
    for answers in ("YES", "NO"), ("NO",):
        times = [(mine, theirs) for answer, mine, theirs in decided if answer in answers]
        if times and len({row.peer for row in rows}) == 1:
            our_sum, their_sum = map(sum, zip(*times, strict=True))
            label = f"the peer's {len(times)} cases of {' or '.join(answers)}"
            yield label, "", show(our_sum), "", show(their_sum), f"{their_sum / our_sum:,.1f}"


def large() -> Table:
    yield "case", "question", "time", "peak memory"
    for case, question in suite.LARGE:
        path = case_file(case)
        yield (
            case,
            question,
            show(min(ours(path, question).seconds for _ in range(3))),
            f"{peak_megabytes(path, question):.0f} MB",
        )


def threads() -> Table:
    yield "case", "question", "one thread", "two threads", "ratio"
    for case, question in suite.THREADED:
        commands = [command_for(question, number) for number in (1, 2)]
        rounds = [[execute(c, case_file(case)).wall_seconds for c in commands] for _ in range(9)]
        one, two = map(min, zip(*rounds, strict=True))
        yield case, question, show(one), show(two), f"{one / two:.2f}"


def python() -> Table:
    # Built only here, as it takes minutes.
    install = [sys.executable, "-m", "pip", "install", "--quiet", ".[distributed]"]
    subprocess.run(install, cwd=HERE.parent, check=True)
    importlib.invalidate_caches()
    import python_package

    yield "measure", "figure"
    yield from python_package.figures()


def weights() -> Table:
    tools = WORK / "venv-weighted" / "bin"
    subprocess.run([sys.executable, "-m", "venv", tools.parent], check=True)
    install = ["install", "--quiet", "-r", "benches/requirements-weighted.txt", "."]
    subprocess.run([tools / "pip", *install], cwd=HERE.parent, check=True)
    # It prints its own tables.
    sys.stdout.flush()
    subprocess.run([tools / "python", HERE / "weights.py"], check=True)
    yield from ()


def plot() -> Table:
    import scaling

    yield ("plot",)
    yield (str(scaling.draw()),)


def main() -> None:
    groups: dict[str, Callable[[], Table]] = {
        **{name: partial(side_by_side, rows) for name, rows in suite.COMPARISONS.items()},
        **{group.__name__: group for group in (large, boards, threads, python, weights, plot)},
        "odds": odds,
        "odds-memory": odds_memory,
        "seeds": seeds,
    }
    parser = argparse.ArgumentParser(prog="benches/run", description=__doc__)
    parser.add_argument("groups", nargs="*", help=f"any of {', '.join(groups)}; all by default")
    parser.add_argument(
        "--judge-file",
        nargs=2,
        action="append",
        default=[],
        metavar=("PUZZLE", "FILE"),
        help="a file of your own for the judge group",
    )
    parser.add_argument(
        "--queens-folder",
        type=Path,
        metavar="FOLDER",
        help="judge files of one board each, with k = n, to take the place of the queens group's",
    )
    arguments = parser.parse_args()
    if unknown := set(arguments.groups) - set(groups):
        parser.error(f"no such group: {', '.join(sorted(unknown))}")
    for puzzle, file in arguments.judge_file:
        suite.COMPARISONS["judge"].append(
            suite.Row(str(Path(file).resolve()), "judge", f"textbook {puzzle}")
        )
    if arguments.queens_folder:
        files = sorted(arguments.queens_folder.resolve().iterdir())
        queens = suite.COMPARISONS["queens"]
        queens[:] = [queens[0]._replace(case=str(file)) for file in files]
    for name in arguments.groups or groups:
        print(f"\n## {name}\n")
        for index, row in enumerate(map(list, groups[name]())):
            print("| " + " | ".join(row) + " |", flush=True)
            if index == 0:
                print("| --- " * len(row) + "|")


if __name__ == "__main__":
    main()
