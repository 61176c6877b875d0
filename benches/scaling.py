"""The plot of time against size."""

from pathlib import Path
from typing import NamedTuple

from matplotlib import rc_context
from matplotlib.figure import Figure

from timing import HERE, PEERS, case_file, ours

PATIENCE = 8


class Panel(NamedTuple):
    title: str
    case: str
    question: str
    sizes: list[int]
    peers: list[str]


PANELS = [
    Panel(
        "Permanent of a half-full n x n board",
        "rooks/perm_n{n}_s1",
        "count",
        [*range(16, 39, 2)],
        ["FLINT"],
    ),
    Panel(
        "Paths by length in an open n x n maze",
        "maze/open-{n}x{n}/0",
        "all",
        [*range(6, 16)],
        ["Graphillion"],
    ),
    Panel(
        "Assembling a random n x n jigsaw",
        "jigsaw/uniform_{n}x{n}_s1",
        "solve",
        [10, 20, 30, 50, 100, 300, 1000, 2000],
        ["CP-SAT"],
    ),
]


def series(panel: Panel, solver: str) -> dict[int, float]:
    """The solver's times, up to the first size that exhausts our patience."""
    times = {}
    for n in panel.sizes:
        path = case_file(panel.case.format(n=n))
        run = (
            ours(path, panel.question)
            if solver == "gridwit"
            else PEERS[solver](path, panel.question, PATIENCE)
        )
        if run.answer is None:
            break
        times[n] = run.seconds
        if run.seconds > PATIENCE / 2:
            break
    return times


def draw() -> Path:
    figure = Figure(figsize=(11, 3.6), layout="constrained")
    for panel, axes in zip(PANELS, figure.subplots(1, len(PANELS), sharey=True), strict=True):
        for solver, marker in zip(["gridwit", *panel.peers], "os^", strict=False):
            times = series(panel, solver)
            axes.plot(list(times), list(times.values()), marker=marker, label=solver)
        axes.set(
            title=panel.title,
            xlabel="n",
            yscale="log",
            xscale="log" if panel.sizes[-1] > 100 else "linear",
        )
        axes.grid(alpha=0.3)
        axes.legend(loc="lower right")
    figure.axes[0].set_ylabel("CPU seconds, one thread")
    path = HERE.parent / "docs" / "scaling.svg"
    with rc_context({"svg.fonttype": "none", "svg.hashsalt": "gridwit"}):
        figure.savefig(path, metadata={"Date": None})
    return path.relative_to(HERE.parent)
