"""Runs gridwit and its peers on a case, and times them."""

import json
import os
import resource
import signal
import subprocess
import sys
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import families

HERE = Path(__file__).resolve().parent
WORK = HERE.parent / "target" / "bench"
GRIDWIT = str(HERE.parent / "target" / "release" / "gridwit")
ONE_THREAD = {f"{library}_NUM_THREADS": "1" for library in ("OMP", "OPENBLAS")}
VERBS = {
    "judge": ["judge"],
    "solve": ["solve", "--format", "json"],
    "turn": ["solve", "--format", "json", "--turn"],
    "place": ["solve", "--format", "json", "--piece", "queen"],
    "count": ["count"],
    "all": ["count", "--all"],
    "total": ["count", "--total"],
    "odds": ["odds"],
    "sample": ["sample"],
    "queens": ["count", "--piece", "queen"],
}


@dataclass(frozen=True)
class Run:
    """`answer` is None for a run that was stopped after `seconds`."""

    answer: str | None
    seconds: float
    wall_seconds: float = 0.0


Peer = Callable[[Path, str, float], Run]


def show(seconds: float) -> str:
    return f"{seconds * 1000:.3g} ms" if seconds < 0.9995 else f"{seconds:.3g} s"


def case_file(name: str) -> Path:
    """A file under benches/, or a generated case, which is kept for later runs."""
    if (HERE / name).is_file():
        return HERE / name
    path = WORK / "cases" / (name.replace("/", "_") + ".txt")
    if not path.exists():
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(families.text(name))
    return path


def processor_seconds() -> float:
    """Of all child processes that have ended."""
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def execute(command: list[str], path: Path) -> Run:
    """One whole process, with the file on standard input."""
    with path.open("rb") as file:
        before, started = processor_seconds(), time.perf_counter()
        done = subprocess.run(command, stdin=file, capture_output=True, text=True, check=True)
    return Run(done.stdout.strip(), processor_seconds() - before, time.perf_counter() - started)


def best_of_several(command: list[str], path: Path) -> Run:
    """The quickest of the runs that fit in a second, and of at most thirty."""
    runs = [execute(command, path)]
    while len(runs) < 30 and sum(run.wall_seconds for run in runs) < 1:
        runs.append(execute(command, path))
    return min(runs, key=lambda run: run.seconds)


def command_for(question: str, threads: int = 1) -> list[str]:
    return [GRIDWIT, *VERBS[question], "--threads", str(threads)]


def ours(path: Path, question: str) -> Run:
    run = best_of_several(command_for(question), path)
    if "json" in VERBS[question] and run.answer:
        return Run(json.loads(run.answer)["answer"].upper(), run.seconds)
    return run


def peak_megabytes(path: Path, question: str, *options: str) -> float:
    # Asked through GNU time, since a child of this process would start with our own peak.
    report = WORK / f"peak-{os.getpid()}"
    execute(["time", "-f", "%M", "-o", str(report), *command_for(question), *options], path)
    return int(report.read_text()) * 1024 / 1e6


def compiled(name: str, *arguments: str) -> Peer:
    return lambda path, *_: best_of_several([str(WORK / name), *arguments], path)


def scripted(module: str) -> Peer:
    def run(path: Path, question: str, patience: float) -> Run:
        command = [sys.executable, "-m", f"peers.{module}", str(path), question, str(patience)]
        done = subprocess.run(
            command, cwd=HERE, env=os.environ | ONE_THREAD, capture_output=True, text=True
        )
        if done.returncode == -signal.SIGALRM:
            return Run(None, patience)
        if done.returncode:
            raise SystemExit(f"{module} failed on {path.name}:\n{done.stderr}")
        answer, seconds = done.stdout.splitlines()
        return Run(answer, float(seconds))

    return run


PEERS: dict[str, Peer] = {
    "textbook jigsaw": compiled("textbook_jigsaw"),
    "textbook counter": compiled("textbook_jigsaw", "--count"),
    "textbook maze": compiled("textbook_maze"),
    "textbook rooks": compiled("textbook_rooks"),
    "bitmask counter": compiled("queens_bitmask", "/dev/stdin"),
    "FLINT": scripted("flint_permanent"),
    "FLINT determinant": scripted("flint_dominoes"),
    "Sage": scripted("sage_rooks"),
    "Graphillion": scripted("graphillion_paths"),
    "CP-SAT circuit": scripted("cpsat_maze"),
    "CaDiCaL": scripted("cadical_queens"),
    "CP-SAT": scripted("cpsat_jigsaw"),
}
