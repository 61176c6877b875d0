"""Running a CP-SAT model on one worker."""

from typing import Any

from ortools.sat.python import cp_model


def decide(model: Any) -> str:
    solver = cp_model.CpSolver()
    solver.parameters.num_workers = 1
    # Leaving out the linear relaxation was fastest on the cases tried.
    solver.parameters.linearization_level = 0
    return "NO" if solver.solve(model) == cp_model.INFEASIBLE else "YES"
