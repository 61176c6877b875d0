"""Domino tilings of a square by Kasteleyn's determinant in FLINT, dense and exact.

It is told the geometry: the lines are the black and the white squares, in reading order.
"""

import math

from flint import fmpz_mat

from .driver import serve


def solve(header: list[int], rows: list[str], question: str) -> object:
    n = header[0]
    half = math.isqrt(2 * n) // 2
    matrix = fmpz_mat(n, n)
    for black, row in enumerate(rows):
        y = black // half
        x = 2 * (black % half) + y % 2
        white = -1
        while (white := row.find("#", white + 1)) >= 0:
            is_upright = white // half != y
            matrix[black, white] = -1 if is_upright and x % 2 else 1
    return abs(matrix.det())


serve(solve, ([2, 2], ["##", "##"]))
