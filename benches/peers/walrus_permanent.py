"""Permanents by thewalrus, in floating point, so their last digits are wrong."""

import numpy
import thewalrus

from .driver import matrix, serve


def solve(header: list[int], rows: list[str], question: str) -> object:
    return float(thewalrus.perm(numpy.array(matrix(rows), dtype=float), method="bbfg"))


serve(solve, ([6, 6], ["######"] * 6))
