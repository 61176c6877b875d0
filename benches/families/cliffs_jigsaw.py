"""Solvable jigsaws for the hunt. Each is cut from a board, and is tried with and without turning.

A cut gives a bit for the joint to the right of a place (`down` is 0) and below it (`down` is 1).
"""

import math
from collections.abc import Callable
from functools import partial
from random import Random

from . import jigsaws
from .hunt import Family

Cut = Callable[[int, int, int], int]
Design = Callable[[int, Random], Cut]
SIZES = (30, 100, 300, 1000)


def classic(y: int, x: int, down: int) -> int:
    """The shops' alternating cut."""
    return y + x + down


def texture(rng: Random, longest: int = 3) -> Cut:
    """A random periodic cut."""
    tall, wide = rng.randint(1, longest), rng.randint(1, longest)
    bits = [[rng.getrandbits(2) for _ in range(wide)] for _ in range(tall)]
    return lambda y, x, down: bits[y % tall][x % wide] >> down


def flawed(cut: Cut, chance: float, rng: Random) -> Cut:
    return lambda y, x, down: cut(y, x, down) + (rng.random() < chance)


def textured(region: Callable[[int, int], int], textures: int, rng: Random) -> Cut:
    """Regions that take turns among a few textures."""
    cuts = [texture(rng, 2) for _ in range(textures)]
    return lambda y, x, down: cuts[region(y, x) % textures](y, x, down)


def in_disc(n: int, y: int, x: int) -> int:
    return int(math.dist((y, x), (n // 2, n // 2)) < n / 3)


def rings(n: int, rng: Random) -> Cut:
    width = rng.randint(2, 12)
    return lambda y, x, _: min(y, x, n - 1 - y, n - 1 - x) // width


def disc(n: int, rng: Random) -> Cut:
    centre = [rng.randint(n // 4, 3 * n // 4) for _ in range(2)]
    return lambda y, x, _: int(math.dist((y, x), centre) < n / 3)


def target(n: int, rng: Random) -> Cut:
    width = rng.uniform(n / 20, n / 6)
    return lambda y, x, _: int(math.dist((y, x), (n / 2, n / 2)) / width)


def diamond(n: int, rng: Random) -> Cut:
    radius = rng.randint(n // 4, n // 2)
    return lambda y, x, _: int(abs(y - n // 2) + abs(x - n // 2) < radius)


def spiral(n: int, rng: Random) -> Cut:
    pitch = rng.uniform(n / 12, n / 5)

    def cut(y: int, x: int, _: int) -> int:
        y, x = y - n // 2, x - n // 2
        return math.floor(math.hypot(y, x) / pitch + math.atan2(y, x) / math.pi)

    return cut


def slope(n: int, rng: Random) -> Cut:
    rise = rng.uniform(0.2, 0.9)
    return textured(lambda y, x: int(y > rise * x + n / 10), 2, rng)


def stripes(n: int, rng: Random) -> Cut:
    rise, width = rng.randint(1, 3), rng.randint(3, 15)
    return lambda y, x, _: (rise * y + x) // width


def waves(n: int, rng: Random) -> Cut:
    length, width = rng.uniform(n / 30, n / 8), rng.uniform(n / 12, n / 4)
    return lambda y, x, _: math.floor((y + width * math.sin(x / length)) / width)


def chequers(n: int, rng: Random) -> Cut:
    tall, wide = rng.randint(3, n // 4), rng.randint(3, n // 4)
    return lambda y, x, _: y // tall + x // wide


def bricks(n: int, rng: Random) -> Cut:
    tall, wide = rng.randint(3, 8), rng.randint(3, 8)
    return lambda y, x, down: y % tall == 0 if down else (x + y // tall * wide) % (2 * wide) == 0


def plaid(n: int, rng: Random) -> Cut:
    rows, columns = ([rng.getrandbits(1) for _ in range(n)] for _ in range(2))
    return lambda y, x, _: rows[y] + columns[x]


def threads(n: int, rng: Random) -> Cut:
    """A joint keeps its direction along a whole row or column."""
    rows, columns = ([rng.random() < 0.3 for _ in range(n)] for _ in range(2))
    return lambda y, x, down: columns[x] if down else rows[y]


def cells(n: int, rng: Random) -> Cut:
    """Voronoi cells of three textures."""
    sites = [complex(rng.randrange(n), rng.randrange(n)) for _ in range(6)]
    return textured(lambda y, x: min(range(6), key=lambda i: abs(sites[i] - x - y * 1j)), 3, rng)


def quarters(n: int, rng: Random) -> Cut:
    row, column = (rng.randint(n // 4, 3 * n // 4) for _ in range(2))
    return textured(lambda y, x: 2 * (y < row) + (x < column), 4, rng)


def clouds(n: int, rng: Random) -> Cut:
    ripples = [[rng.uniform(-20, 20) / n for _ in range(2)] for _ in range(4)]
    return lambda y, x, _: sum(math.sin(a * y + b * x + a * n) for a, b in ripples) > 0


def boxes(n: int, rng: Random) -> Cut:
    """Rectangles, each of which reverses the joints in it."""
    rows, columns = [0] * n, [0] * n
    for box in range(5):
        for lines in (rows, columns):
            for line in range(*sorted(rng.sample(range(n), 2))):
                lines[line] |= 1 << box
    return lambda y, x, _: (rows[y] & columns[x]).bit_count()


def dots(n: int, rng: Random) -> Cut:
    pitch = rng.randint(7, 14)
    return lambda y, x, _: math.dist((y % pitch, x % pitch), (pitch / 2, pitch / 2)) < pitch / 3


def quasiperiodic(n: int, rng: Random) -> Cut:
    a, b = rng.random(), rng.random()
    return lambda y, x, down: math.floor(a * y + b * x + down / 2)


def noisy_patch(n: int, rng: Random) -> Cut:
    return lambda y, x, down: rng.getrandbits(1) if in_disc(n, y, x) else classic(y, x, down)


def fading(n: int, rng: Random) -> Cut:
    return lambda y, x, down: classic(y, x, down) + (rng.random() < (x / n) ** 4 / 2)


def few_flaws(n: int, rng: Random) -> Cut:
    cut, flaws = texture(rng), {(rng.randrange(n), rng.randrange(n), i % 2) for i in range(5)}
    return lambda y, x, down: cut(y, x, down) + ((y, x, down) in flaws)


DESIGNS: dict[str, Design] = {
    "flawed-classic": lambda n, rng: flawed(classic, 0.01, rng),
    "worn-classic": lambda n, rng: flawed(classic, 0.08, rng),
    "flawed-texture": lambda n, rng: flawed(texture(rng, 4), 0.005, rng),
    "flawed-disc": lambda n, rng: flawed(disc(n, rng), 0.002, rng),
    "long-period": lambda n, rng: texture(rng, 12),
    "textured-disc": lambda n, rng: textured(partial(in_disc, n), 2, rng),
    "classic-disc": lambda n, rng: lambda y, x, down: classic(y, x, down) + in_disc(n, y, x),
    "sierpinski": lambda n, rng: lambda y, x, _: y & x == 0,
    "hyperbolas": lambda n, rng: lambda y, x, _: y * x // (4 * n),
} | {
    design.__name__.replace("_", "-"): design
    for group in (
        (rings, disc, target, diamond, spiral, slope, stripes, waves, chequers, bricks, plaid),
        (threads, cells, quarters, clouds, boxes, dots, quasiperiodic),
        (noisy_patch, fading, few_flaws),
    )
    for design in group
}


def designed(design: Design, n: int, rng: Random) -> str:
    cut = design(n, rng)
    pieces = jigsaws.cut(n, n, lambda y, x: cut(y, x, 0) & 1, lambda y, x: cut(y, x, 1) & 1)
    return jigsaws.shuffled(n, n, pieces, rng)


def grown(family: str, n: int, rng: Random) -> str:
    return jigsaws.shuffled(n, n, jigsaws.build(family, n, n, rng), rng)


TEXTS = {name: partial(designed, design) for name, design in DESIGNS.items()}
TEXTS |= {name: partial(grown, name) for name in ("uniform", "skew", "ice", "automaton")}
FAMILIES = [Family(name, text, SIZES) for name, text in TEXTS.items()]
FAMILIES += [Family(f"{name}-turned", text, SIZES, ["--turn"]) for name, text in TEXTS.items()]
