"""Solvable boards for the hunt, each for rooks and for queens.

A shape says which cells are usable. Either a full placement is planted in it, or k is the size of
one that was found there.
"""

import math
from collections.abc import Callable, Iterable
from functools import partial
from random import Random

from .hunt import Family

Cells = set[tuple[int, int]]
Shape = Callable[[int, Random], Cells]
ROOK_SIZES = (100, 500, 2000)
QUEEN_SIZES = (30, 60, 120, 300, 1000)


def where(n: int, is_usable: Callable[[int, int], object]) -> Cells:
    return {(y, x) for y in range(n) for x in range(n) if is_usable(y, x)}


def by_row(n: int, columns: Callable[[int], Iterable[int]]) -> Cells:
    return {(y, x) for y in range(n) for x in columns(y) if 0 <= x < n}


def scattered(per_row: int, n: int, rng: Random) -> Cells:
    return {(rng.randrange(n), rng.randrange(n)) for _ in range(per_row * n)}


def thinned(shape: Shape, n: int, rng: Random) -> Cells:
    """About twenty cells a row."""
    cells = sorted(shape(n, rng))
    return set(rng.sample(cells, min(len(cells), 20 * n)))


def band(n: int, rng: Random) -> Cells:
    width = rng.randint(3, 8)
    return by_row(n, lambda y: range(y - width, y + width + 1))


def cross(n: int, rng: Random) -> Cells:
    wide = n // rng.randint(6, 10)
    return where(n, lambda y, x: min(abs(y - x), abs(y + x - n)) <= wide)


def triangle(n: int, rng: Random) -> Cells:
    return by_row(n, lambda y: range(y + 1))


def staircase(n: int, rng: Random) -> Cells:
    lengths = sorted(rng.randint(1, n) for _ in range(n))
    return by_row(n, lambda y: range(lengths[y]))


def disc(n: int, rng: Random) -> Cells:
    return where(n, lambda y, x: math.hypot(2 * y + 1 - n, 2 * x + 1 - n) <= n)


def ring(n: int, rng: Random) -> Cells:
    inner = n * rng.uniform(0.6, 0.9)
    return where(n, lambda y, x: inner <= math.hypot(2 * y + 1 - n, 2 * x + 1 - n) <= n)


def diamond(n: int, rng: Random) -> Cells:
    return where(n, lambda y, x: abs(2 * y + 1 - n) + abs(2 * x + 1 - n) <= n)


def frame(n: int, rng: Random) -> Cells:
    wide = n // rng.randint(4, 8)
    return where(n, lambda y, x: min(y, x, n - 1 - y, n - 1 - x) < wide)


def blocks(n: int, rng: Random) -> Cells:
    """Small squares, one in each band of rows and of columns."""
    side = rng.randint(4, 8)
    starts = rng.sample(range(0, n, side), len(range(0, n, side)))
    return by_row(n, lambda y: range(starts[y // side], starts[y // side] + side))


def chequers(n: int, rng: Random) -> Cells:
    side = rng.randint(2, n // 4)
    return where(n, lambda y, x: (y // side + x // side) % 2)


def one_colour(n: int, rng: Random) -> Cells:
    return by_row(n, lambda y: range(y % 2, n, 2))


def lattice(n: int, rng: Random) -> Cells:
    period = rng.choice((5, 7, 11))
    slope = rng.randint(2, period - 2)
    return by_row(n, lambda y: range(slope * y % period, n, period))


def circulant(n: int, rng: Random) -> Cells:
    offsets = rng.sample(range(n), 12)
    return by_row(n, lambda y: ((y + offset) % n for offset in offsets))


def knight_lines(n: int, rng: Random) -> Cells:
    offsets = rng.sample(range(n), 12)
    return by_row(n, lambda y: ((2 * y + offset) % n for offset in offsets))


def hubs(n: int, rng: Random) -> Cells:
    """A few columns are usable in most rows, and most columns in few."""
    order = rng.sample(range(n), n)
    return by_row(n, lambda y: (order[int(n * rng.random() ** 4)] for _ in range(20)))


def uneven(n: int, rng: Random) -> Cells:
    return by_row(n, lambda y: rng.sample(range(n), rng.choice((2, 3, 30))))


def intervals(n: int, rng: Random) -> Cells:
    return by_row(n, lambda y: range(start := rng.randrange(n), start + rng.randint(5, 25)))


def chain(n: int, rng: Random) -> Cells:
    """One long path through shuffled rows and columns."""
    rows, columns = rng.sample(range(n), n), rng.sample(range(n), n)
    return {(rows[i], columns[j]) for i in range(n) for j in (i, i + 1) if j < n}


def clouds(n: int, rng: Random) -> Cells:
    ripples = [[rng.uniform(-20, 20) / n for _ in range(2)] for _ in range(3)]
    return where(n, lambda y, x: sum(math.sin(a * y + b * x) for a, b in ripples) > 1)


def mirrored(n: int, rng: Random) -> Cells:
    return {cell for y, x in scattered(7, n, rng) for cell in ((y, x), (x, y))}


def strip(n: int, rng: Random) -> Cells:
    return {(y, x) for y, x in scattered(8, n, rng) if y < 2 * n // 3}


SHAPES: dict[str, Shape] = {
    "scattered-3": partial(scattered, 3),
    "scattered-7": partial(scattered, 7),
    "scattered-14": partial(scattered, 14),
    "sierpinski": lambda n, rng: where(n, lambda y, x: y & x == 0),
    "coprime": lambda n, rng: where(n, lambda y, x: math.gcd(y + 1, x + 1) == 1),
    "thin-disc": partial(thinned, disc),
    "thin-triangle": partial(thinned, triangle),
}
NAMED: list[Shape] = [band, cross, triangle, staircase, disc, ring, diamond, frame, blocks]
NAMED += [chequers, clouds, one_colour, lattice, circulant, knight_lines, hubs, uneven]
NAMED += [intervals, chain, mirrored, strip]
SHAPES |= {shape.__name__.replace("_", "-"): shape for shape in NAMED}


def lines(y: int, x: int) -> tuple[tuple[int, int], ...]:
    return (0, y), (1, x), (2, y - x), (3, y + x)


def fitted(cells: Cells, n: int, rng: Random) -> Cells:
    """Many queens: an empty row takes a cell with one attacker at most, and evicts that."""
    rows: dict[int, list[int]] = {}
    for y, x in sorted(cells):
        rows.setdefault(y, []).append(x)
    holders: dict[tuple[int, int], tuple[int, int]] = {}
    empty = list(rows)
    for _ in range(300 * n):
        if not empty:
            break
        y = empty[index := rng.randrange(len(empty))]
        x = rng.choice(rows[y])
        attackers = [holders[line] for line in lines(y, x) if line in holders]
        if len(attackers) <= 1:
            del empty[index]
            for attacker in attackers:
                empty.append(attacker[0])
                for line in lines(*attacker):
                    del holders[line]
            holders |= dict.fromkeys(lines(y, x), (y, x))
    return set(holders.values())


def full_placement(n: int, rng: Random) -> Cells:
    """n queens, by swapping columns while that adds no attack."""
    while True:
        columns = rng.sample(range(n), n)
        counts = [[0] * (2 * n), [0] * (2 * n)]

        def move(y: int, x: int, change: int, counts: list[list[int]] = counts) -> int:
            """The change in attacking pairs."""
            counts[0][y - x] += change
            counts[1][y + x] += change
            return change * (counts[0][y - x] + counts[1][y + x] - 2 * (change > 0))

        attacks = sum(move(y, x, 1) for y, x in enumerate(columns))
        for _ in range(2000 * n):
            if not attacks:
                return set(enumerate(columns))
            a = rng.randrange(n)
            if counts[0][a - columns[a]] + counts[1][a + columns[a]] == 2:
                continue
            b = (a + rng.randrange(1, n)) % n
            for _ in range(2):  # The second swap undoes a bad one.
                change = move(a, columns[a], -1) + move(b, columns[b], -1)
                columns[a], columns[b] = columns[b], columns[a]
                change += move(a, columns[a], 1) + move(b, columns[b], 1)
                attacks += change
                if change <= 0:
                    break


def board(cells: Cells, n: int, k: int) -> str:
    rows = [bytearray(b"." * n) for _ in range(n)]
    for y, x in cells:
        rows[y][x] = ord("#")
    return "\n".join([f"{n} {k}", *(row.decode() for row in rows), "-1 -1\n"])


def planted_rooks(shape: Shape, n: int, rng: Random) -> str:
    """A greedy placement is completed by further cells."""
    cells = shape(n, rng)
    rows, columns = set(range(n)), set(range(n))
    for y, x in sorted(cells, key=lambda cell: (cell[0], (cell[1] + 7919 * cell[0]) % n)):
        if y in rows and x in columns:
            rows.remove(y)
            columns.remove(x)
    return board(cells | set(zip(sorted(rows), sorted(columns), strict=True)), n, n)


def planted_queens(shape: Shape, n: int, rng: Random) -> str:
    return board(shape(n, rng) | full_placement(n, rng), n, n)


def fitted_queens(shape: Shape, n: int, rng: Random) -> str:
    """The shape as it is, with as many queens as a plain local search fits."""
    cells = shape(n, rng)
    return board(cells, n, len(fitted(cells, n, rng)))


QUEENS = ["--piece", "queen"]
FAMILIES = [
    Family(f"{name}-{kind}", partial(text, shape), sizes, options)
    for name, shape in SHAPES.items()
    for kind, text, sizes, options in (
        ("rooks", planted_rooks, ROOK_SIZES, []),
        ("planted-queens", planted_queens, QUEEN_SIZES, QUEENS),
        ("fitted-queens", fitted_queens, QUEEN_SIZES, QUEENS),
    )
]
