"""Boards named FAMILY_nN[_wWIDTH][_bBLOCK][_kK][_shuf][_sSEED]. `shuf` permutes the lines."""

from collections.abc import Callable

from .splitmix import MASK, SplitMix

Board = list[list[bool]]


class Rng(SplitMix):
    def __init__(self, name: str) -> None:
        super().__init__(0xCBF29CE484222325)
        for byte in name.encode():
            self.state = (self.state ^ byte) * 0x100000001B3 & MASK

    def below(self, bound: int) -> int:
        return self.bits() * bound >> 64

    def permutation(self, n: int) -> list[int]:
        order = list(range(n))
        for last in range(n - 1, 0, -1):
            other = self.below(last + 1)
            order[last], order[other] = order[other], order[last]
        return order


def dimers(side: int) -> Board:
    """Rows are the black squares of a grid and columns the white, so a rook is a domino."""
    squares = [(y, x) for y in range(side) for x in range(side)]
    black, white = ([s for s in squares if sum(s) % 2 == colour] for colour in (0, 1))
    return [[abs(y - v) + abs(x - u) == 1 for v, u in white] for y, x in black]


def three_permutations(n: int, rng: Rng) -> Board:
    board = [[False] * n for _ in range(n)]
    for _ in range(3):
        order = rng.permutation(n)
        while any(row[column] for row, column in zip(board, order, strict=True)):
            order = rng.permutation(n)
        for row, column in zip(board, order, strict=True):
            row[column] = True
    return board


def build(family: str, sizes: dict[str, int], rng: Rng) -> Board:
    n = sizes["n"]
    if family in ("dimer", "domino"):
        return dimers(n)
    if family in ("sparse", "sparseperm"):
        return three_permutations(n, rng)
    if family == "ferrers":
        lengths = sorted(i + 1 + rng.below(n - i) for i in range(n))
        return [[j < length for j in range(n)] for length in lengths]
    rules: dict[str, Callable[[int, int], bool]] = {
        **dict.fromkeys(("poly", "perm", "smallk"), lambda i, j: rng.below(2) == 0),
        "band": lambda i, j: i == j or (abs(i - j) <= sizes["w"] // 2 and rng.below(4) > 0),
        "blocks": lambda i, j: i == j or (i // sizes["b"] == j // sizes["b"] and not rng.below(2)),
        "menage": lambda i, j: j not in (i, (i + 1) % n),
        "derange": lambda i, j: i != j,
        # Gift draws, with one family of b or with many. Each also excludes one other person.
        "clan": lambda i, j: max(i, j) >= sizes["b"] and j not in (i, (i + n // 2) % n),
        "office": lambda i, j: i // sizes["b"] != j // sizes["b"] and j != (i + n // 2) % n,
        "queens": lambda i, j: True,
        "queensholes": lambda i, j: rng.below(5) > 0,
        # Near the threshold: about half of these boards hold n queens.
        "blockedqueens": lambda i, j: rng.below(10 * n) < 72,
    }
    return [[rules[family](i, j) for j in range(n)] for i in range(n)]


def text(name: str) -> str:
    family, *parts = name.split("_")
    sizes = {part[0]: int(part[1:]) for part in parts if part != "shuf"}
    rng = Rng(name.replace("_shuf", ""))
    board = build(family, sizes, rng)
    n = len(board)
    if "shuf" in parts:
        rows, columns = rng.permutation(n), rng.permutation(n)
        board = [[board[i][j] for j in columns] for i in rows]
    lines = ["".join(".#"[usable] for usable in row) for row in board]
    return "\n".join([f"{n} {sizes.get('k', n)}", *lines, "-1 -1\n"])
