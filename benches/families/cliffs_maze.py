"""Solvable mazes for the hunt. Each plan gives the floor, and a naive search gives T.

S and D lie far apart on the floor's largest piece. T is the length of a path that depth-first
detours find (`long`), half way up to that (`middle`), or just above the shortest (`short`).
"""

import math
from collections.abc import Callable, Iterator
from functools import partial
from random import Random

from .hunt import Family

Cell = tuple[int, int]
Floor = set[Cell]
Plan = Callable[[int, Random], Floor]
SIZES = (30, 100, 300, 1000)
PASSES = 4


def around(cell: Cell) -> list[Cell]:
    y, x = cell
    return [(y - 1, x), (y, x + 1), (y + 1, x), (y, x - 1)]


def where(n: int, is_floor: Callable[[int, int], object]) -> Floor:
    return {(y, x) for y in range(n) for x in range(n) if is_floor(y, x)}


def box(top: int, left: int, rows: int, columns: int) -> Floor:
    return {(top + y, left + x) for y in range(rows) for x in range(columns)}


def scattered(share: float, n: int, rng: Random) -> Floor:
    return where(n, lambda y, x: rng.random() >= share)


def rooms(side: int, door: int, share: float, n: int, rng: Random) -> Floor:
    """Square rooms, with a door in this share of the walls between them."""
    floor = where(n, lambda y, x: (y + 1) % (side + 1) and (x + 1) % (side + 1))
    for y in range(0, n, side + 1):
        for x in range(0, n, side + 1):
            if rng.random() < share:
                floor |= box(y + rng.randint(0, side - door), x + side, door, 1)
            if rng.random() < share:
                floor |= box(y + side, x + rng.randint(0, side - door), 1, door)
    return floor


def drawn(width: int, loops: float, n: int, rng: Random) -> Floor:
    """A depth-first maze with corridors of this width, and a share of its walls knocked out."""
    pitch = width + 1
    unseen = where((n + 1) // pitch, lambda y, x: y or x)
    floor, stack = rooms(width, width, loops, n, rng), [(0, 0)]
    while stack:
        if ways := [cell for cell in around(stack[-1]) if cell in unseen]:
            (y, x), (v, u) = stack[-1], rng.choice(ways)
            floor |= box(
                min(y, v) * pitch + abs(y - v), min(x, u) * pitch + abs(x - u), width, width
            )
            unseen.remove((v, u))
            stack.append((v, u))
        else:
            stack.pop()
    return floor


def caves(n: int, rng: Random) -> Floor:
    """The majority rule of roguelike games."""
    near = box(-1, -1, 3, 3)

    def smoothed(floor: Floor) -> Floor:
        return where(n, lambda y, x: sum((y + v, x + u) in floor for v, u in near) > 4)

    return smoothed(smoothed(scattered(0.46, n, rng)))


def dungeon(n: int, rng: Random) -> Floor:
    """Rooms, each with corridors to two that are near."""
    floor: Floor = set()
    for _ in range(n * n // 120):
        y, x = rng.randrange(n), rng.randrange(n)
        floor |= box(y, x, rng.randint(3, 8), rng.randint(3, 8))
        floor |= box(y, x - 16, 1, 24) | box(y - 16, x, 24, 1)
    return floor


def offices(n: int, rng: Random) -> Floor:
    """Recursive division, with two doors in each wall."""
    floor, pending = box(0, 0, n, n), [(0, 0, n, n)]
    while pending:
        top, left, rows, columns = pending.pop()
        if max(rows, columns) < 9:
            continue
        at = rng.randint(3, max(rows, columns) - 4)
        if rows > columns:
            wall = box(top + at, left, 1, columns)
            pending += [(top, left, at, columns), (top + at + 1, left, rows - at - 1, columns)]
        else:
            wall = box(top, left + at, rows, 1)
            pending += [(top, left, rows, at), (top, left + at + 1, rows, columns - at - 1)]
        floor -= wall - set(rng.sample(sorted(wall), 2))
    return floor


def obstacles(shape: Callable[[Random], Floor], area: int, n: int, rng: Random) -> Floor:
    """One obstacle for every `area` cells."""
    floor = box(0, 0, n, n)
    for _ in range(n * n // area):
        y, x = rng.randrange(n), rng.randrange(n)
        floor -= {(y + v, x + u) for v, u in shape(rng)}
    return floor


def stick(rng: Random) -> Floor:
    return box(0, 0, *rng.sample((1, rng.randint(4, 12)), 2))


def slash(rng: Random) -> Floor:
    slope = rng.choice((-1, 1))
    return {(k, k * slope) for k in range(rng.randint(3, 9))}


def disc(rng: Random) -> Floor:
    radius = rng.uniform(1, 5)
    return {cell for cell in box(-5, -5, 11, 11) if math.hypot(*cell) < radius}


def tunnels(n: int, rng: Random) -> Floor:
    """The trace of a random walk on a torus."""
    floor: Floor = set()
    cell = (0, 0)
    while len(floor) < n * n * 0.45:
        y, x = rng.choice(around(cell))
        floor.add(cell := (y % n, x % n))
    return floor


def rings(n: int, rng: Random) -> Floor:
    def depth(y: int, x: int) -> int:
        return min(y, x, n - 1 - y, n - 1 - x)

    return where(n, lambda y, x: depth(y, x) % 4 < 3 or rng.random() < 1 / (n - 2 * depth(y, x)))


def carpet(n: int, rng: Random) -> Floor:
    """Sierpinski's."""
    ones = [sum(1 << k for k in range(7) if i // 3**k % 3 == 1) for i in range(n)]
    return where(n, lambda y, x: not ones[y] & ones[x])


def diamonds(n: int, rng: Random) -> Floor:
    """Rooms with slanting walls, each of which has far more cells of one colour."""
    return where(n, lambda y, x: (y + x) % 14 and (y - x) % 14 or rng.random() < 0.2)


PLANS: dict[str, Plan] = {
    **{f"walls-{p}": partial(scattered, p / 100) for p in (10, 25, 34, 38, 40)},
    "closets": partial(rooms, 3, 1, 0.7),
    "rooms": partial(rooms, 7, 1, 0.7),
    "halls": partial(rooms, 15, 1, 0.9),
    "double-doors": partial(rooms, 6, 2, 0.6),
    "lattice": partial(rooms, 1, 1, 0.6),
    "few-loops": partial(drawn, 1, 0.02),
    "many-loops": partial(drawn, 1, 0.2),
    "wide-corridors": partial(drawn, 2, 0.05),
    "sticks": partial(obstacles, stick, 30),
    "slashes": partial(obstacles, slash, 40),
    "discs": partial(obstacles, disc, 50),
    "warehouse": lambda n, rng: where(n, lambda y, x: y % 3 == 0 or x % 11 == 0),
    "honeycomb": lambda n, rng: where(n, lambda y, x: y % 2 == 0 or (x + y) % 4 == 1),
    "pillars": lambda n, rng: where(n, lambda y, x: (x + 2 * y) % 5),
    "one-colour": lambda n, rng: where(n, lambda y, x: (y + x) % 2 or rng.random() < 0.65),
    "fading": lambda n, rng: where(n, lambda y, x: rng.random() > 0.5 * x / n),
    "strip": lambda n, rng: {cell for cell in box(0, 0, 12, 5 * n) if rng.random() > 0.12},
    **{p.__name__: p for p in (caves, dungeon, offices, tunnels, rings, carpet, diamonds)},
}


def flood(floor: Floor, source: Cell) -> dict[Cell, Cell]:
    """The cell before each on a shortest path from `source`, in order of distance."""
    before, queue = {source: source}, [source]
    for cell in queue:
        for other in around(cell):
            if other in floor and other not in before:
                before[other] = cell
                queue.append(other)
    return before


def far_path(floor: Floor) -> list[Cell]:
    """A shortest path between opposite corners of the largest piece."""
    left, largest = set(floor), dict[Cell, Cell]()
    for cell in sorted(floor, key=lambda cell: (sum(cell), cell)):
        if cell in left:
            piece = flood(floor, cell)
            left -= piece.keys()
            largest = max(largest, piece, key=len)
    path = [max(largest, key=sum)]
    while largest[path[-1]] != path[-1]:
        path.append(largest[path[-1]])
    return path


def detours(floor: Floor, path: list[Cell], rng: Random) -> Iterator[int]:
    """Leads `path` along the best depth-first detour from each cell, and gives each new length."""
    old, place = path[:], {cell: index for index, cell in enumerate(path)}
    free, index, steps = floor - place.keys(), 0, len(path) - 1
    path.clear()
    while index < len(old):
        stack, before = [old[index]], dict[Cell, Cell]()
        best = (0, index + 1, old[index])
        while stack:
            if ways := [cell for cell in around(stack[-1]) if cell in free]:
                free.remove(cell := rng.choice(ways))
                before[cell] = stack[-1]
                stack.append(cell)
                for end in (place.get(other, 0) for other in around(cell)):
                    if end > index:
                        best = max(best, (len(stack) - end + index, end, cell))
            else:
                stack.pop()
        gain, index, cell = best if best[0] else (0, index + 1, old[index])
        detour = [cell]
        while detour[-1] in before:
            detour.append(before[detour[-1]])
        path += reversed(detour)
        yield (steps := steps + gain)


def text(plan: Plan, share: float, n: int, rng: Random) -> str:
    """T is the first length of the naive search that has this share of all that it gains."""
    floor = {(y, x) for y, x in plan(n, rng) if 0 <= y < n and x >= 0}
    path = far_path(floor)
    marks = dict.fromkeys(floor, ".") | {path[0]: "S", path[-1]: "D"}
    lengths = [len(path) - 1]
    for _ in range(PASSES):
        lengths += detours(floor, path, rng)
        path.reverse()
    steps = next(t for t in lengths if t >= lengths[0] + share * (lengths[-1] - lengths[0]))
    rows, columns = (max(axis) + 1 for axis in zip(*floor, strict=True))
    grid = ["".join(marks.get((y, x), "X") for x in range(columns)) for y in range(rows)]
    return "\n".join([f"{rows} {columns} {steps}", *grid, "0 0 0\n"])


FAMILIES = [
    Family(f"{name}-{level}", partial(text, plan, share), SIZES)
    for name, plan in PLANS.items()
    for level, share in (("long", 1.0), ("middle", 0.5), ("short", 1e-9))
]
