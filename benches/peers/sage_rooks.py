"""Rook numbers by Sage's cheapest call: the complement when dense, truncated for a single k."""

import sage.all__sagemath_modules  # noqa: F401
from sage.matrix.constructor import matrix as sage_matrix
from sage.matrix.matrix_misc import permanental_minor_polynomial
from sage.rings.integer_ring import ZZ

from .driver import matrix, pairs, serve


def solve(header: list[int], rows: list[str], question: str) -> object:
    n, k = header
    board = sage_matrix(ZZ, matrix(rows))
    dense = "".join(rows).count("#") > 0.55 * n * n
    if question == "all" or dense:
        numbers = board.rook_vector(algorithm="ButeraPernici", use_complement=dense)
        return pairs(dict(enumerate(numbers))) if question == "all" else numbers[k]
    if k == n:
        return permanental_minor_polynomial(board, permanent_only=True)
    return permanental_minor_polynomial(board, prec=k + 1)[k]


serve(solve, ([2, 2], ["#.", ".#"]))
