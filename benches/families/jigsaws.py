"""Jigsaws named FAMILY_ROWSxCOLUMNS_sSEED.

An assembly is a bit for each inner edge, 1 where the left or upper piece has the jut.

uniform    every bit a fair coin
skew       every bit 1 with probability 0.9
ice        every inner piece has two juts and two cavities
automaton  a piece's right and bottom are a function of its top and left
noeuler    unsolvable: the top strip balances but falls into two runs that nothing joins
"""

import random
from collections.abc import Callable

Piece = list[int | None]
Bit = Callable[[int, int], int]
Pair = tuple[int, int]
PAIRS = [(0, 0), (0, 1), (1, 0), (1, 1)]


def cut(n: int, m: int, right_of: Bit, below: Bit) -> list[Piece]:
    across: list[Piece] = [[*(right_of(i, j) for j in range(m - 1)), None] for i in range(n)]
    down: list[Piece] = [[below(i, j) for j in range(m)] for i in range(n - 1)]
    down.append([None] * m)
    places = ((i, j) for i in range(n) for j in range(m))
    return [[down[i - 1][j], across[i][j], down[i][j], across[i][j - 1]] for i, j in places]


def by_rule(n: int, m: int, rng: random.Random, rule: dict[Pair, list[Pair]]) -> list[Piece]:
    """`rule[top, left]` lists the (right, bottom) that an inner piece may have."""
    across, down = ([[rng.getrandbits(1) for _ in range(m)] for _ in range(n)] for _ in range(2))
    for i in range(1, n - 1):
        for j in range(1, m - 1):
            across[i][j], down[i][j] = rng.choice(rule[down[i - 1][j], across[i][j - 1]])
    return cut(n, m, lambda i, j: across[i][j], lambda i, j: down[i][j])


def build(family: str, n: int, m: int, rng: random.Random) -> list[Piece]:
    if family == "ice":
        return by_rule(n, m, rng, {a: [b for b in PAIRS if sum(a) == sum(b)] for a in PAIRS})
    if family == "automaton":
        x, y, ignores_top = (rng.getrandbits(1) for _ in range(3))
        rule = {(t, s): [(t ^ s ^ x, (0 if ignores_top else t) ^ s ^ y)] for t, s in PAIRS}
        return by_rule(n, m, rng, rule)
    if family == "noeuler":
        pieces = cut(n, m, lambda i, j: i and rng.getrandbits(1), lambda i, j: rng.getrandbits(1))
        for j in rng.sample(range(1, m - 1), max(1, (m - 2) // 2)):
            pieces[j][1] = pieces[j][3] = 1
        return pieces
    chance = {"uniform": 0.5, "skew": 0.9}[family]

    def coin(i: int, j: int) -> int:
        return int(rng.random() < chance)

    return cut(n, m, coin, coin)


def text(name: str) -> str:
    family, size, seed = name.split("_")
    n, m = map(int, size.split("x"))
    rng = random.Random(f"{family} {n} {m} {seed[1:]}")
    return shuffled(n, m, build(family, n, m, rng), rng)


def shuffled(n: int, m: int, pieces: list[Piece], rng: random.Random) -> str:
    rng.shuffle(pieces)
    near, far = {None: "F", 0: "O", 1: "I"}, {None: "F", 0: "I", 1: "O"}
    lines = (near[top] + far[right] + far[down] + near[left] for top, right, down, left in pieces)
    return "\n".join([f"{n} {m}", *lines, "", "0 0\n"])
