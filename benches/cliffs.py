"""Hunts for cliffs: solves seeded solvable cases at growing sizes, and prints the slowest.

It needs only a built gridwit. A family stops growing once a case of it is left unsolved.
"""

import argparse
import importlib
import json
import pkgutil
import random
import subprocess
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import families
from families.hunt import Family
from timing import GRIDWIT, WORK, processor_seconds

PREFIX = "cliffs_"


@dataclass(frozen=True)
class Outcome:
    case: str
    answer: str
    seconds: float


def registered() -> Iterator[tuple[str, Family]]:
    """Every family, under the name PUZZLE/FAMILY."""
    for module in pkgutil.iter_modules(families.__path__):
        if module.name.startswith(PREFIX):
            for family in importlib.import_module(f"families.{module.name}").FAMILIES:
                yield f"{module.name.removeprefix(PREFIX)}/{family.name}", family


def solve(case: str, command: list[str], path: Path) -> Outcome:
    before = processor_seconds()
    done = subprocess.run([*command, str(path)], capture_output=True, text=True)
    seconds = processor_seconds() - before
    answer = json.loads(done.stdout).get("answer") if done.stdout else None
    if answer not in ("yes", "unknown"):
        raise SystemExit(f"{path} is solvable, but the answer is {answer}\n{done.stderr}")
    return Outcome(case, answer, seconds)


def grow(name: str, family: Family, arguments: argparse.Namespace) -> Iterator[Outcome]:
    """Keeps the file of each case that is left unsolved."""
    command = [arguments.binary, "solve", "--format", "json", "--threads", "1"]
    command += ["--time-limit", str(arguments.time_limit), *family.options]
    for size in (size for size in family.sizes if size <= arguments.largest):
        is_stuck = False
        for seed in range(1, arguments.seeds + 1):
            case = f"{name}-{size}-s{seed}"
            path = WORK / "cliffs" / f"{case}.txt"
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(family.text(size, random.Random(case)))
            outcome = solve(case, command, path)
            if outcome.answer == "yes":
                path.unlink()
            else:
                is_stuck = True
            yield outcome
        if is_stuck:
            return


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("words", nargs="*", help="only the families whose names hold one of these")
    parser.add_argument("--binary", default=GRIDWIT)
    parser.add_argument("--seeds", type=int, default=2, help="cases of each size")
    parser.add_argument("--largest", type=int, default=sys.maxsize, help="skip larger sizes")
    parser.add_argument("--time-limit", type=float, default=10, help="seconds for each case")
    parser.add_argument("--slowest", type=int, default=20, help="how many cases to print")
    arguments = parser.parse_args()

    outcomes = []
    for name, family in registered():
        if any(word in name for word in arguments.words or [""]):
            for outcome in grow(name, family, arguments):
                print(f"{outcome.case} {outcome.answer} {outcome.seconds:.2f} s", file=sys.stderr)
                outcomes.append(outcome)
    if not outcomes:
        parser.error("no case matches")

    outcomes.sort(key=lambda outcome: (outcome.answer == "yes", -outcome.seconds))
    solved = sum(outcome.answer == "yes" for outcome in outcomes)
    print(f"{solved} of {len(outcomes)} cases solved. The unsolved stay in {WORK / 'cliffs'}.\n")
    print("| case | answer | time |\n| --- | --- | --- |")
    for outcome in outcomes[: arguments.slowest]:
        print(f"| {outcome.case} | {outcome.answer} | {outcome.seconds:.2f} s |")


if __name__ == "__main__":
    main()
