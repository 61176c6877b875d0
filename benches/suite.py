"""What is compared with what."""

from typing import NamedTuple


class Row(NamedTuple):
    case: str
    question: str
    peer: str


def rows(puzzle: str, question: str, peer: str, names: str) -> list[Row]:
    return [Row(f"{puzzle}/{name}", question, peer) for name in names.split()]


BLOCKED_QUEENS = " ".join(f"blockedqueens_n{n}_s{s}" for n in (48, 52, 56) for s in range(1, 5))
PATHS = "rand-20x20-w20-s2/298 rand-20x20-w20-s2/300 rand-30x30-w10-s1/800"

# Each job beside its strongest peer, at sizes which that peer finishes.
COMPARISONS = {
    "judge": [
        Row(f"judge/{p}-hard.in", "judge", f"textbook {p}") for p in ("jigsaw", "maze", "rooks")
    ],
    "rooks": [
        *rows("rooks", "count", "FLINT", "perm_n26_s1 perm_n30_s1"),
        *rows("rooks", "all", "Sage", "poly_n16_s1 dimer_n12 menage_n30 menage_n300"),
        *rows("rooks", "count", "FLINT determinant", "domino_n32 domino_n48"),
        *rows("rooks", "queens", "bitmask counter", "queens_n16 queensholes_n16_s1"),
    ],
    "queens": rows("rooks", "place", "CaDiCaL", BLOCKED_QUEENS),
    "maze-counts": [
        *rows("maze", "all", "Graphillion", "rand-10x10-w10-s1/0"),
        *rows("maze", "count", "Graphillion", "rand-20x20-w30-s1/130"),
    ],
    "maze-paths": rows("maze", "solve", "CP-SAT circuit", PATHS),
    "jigsaw": [
        *rows("jigsaw", "solve", "CP-SAT", "automaton_20x20_s1 skew_100x100_s1 noeuler_100x100_s1"),
        *rows("jigsaw", "count", "textbook counter", "uniform_7x7_s1"),
    ],
}

# Alone, with memory: (case, question).
LARGE = [
    ("rooks/poly_n1", "count"),  # The cost of starting the process.
    ("rooks/perm_n36_s1", "count"),
    ("rooks/poly_n26_s1", "all"),
    ("rooks/band_n300_w11_shuf_s1", "all"),
    ("rooks/sparse_n60_s1", "all"),
    ("rooks/sparse_n1000_k5_s1", "count"),
    ("rooks/domino_n100_shuf", "count"),
    ("maze/strip-8x100-w10-s1/366", "count"),
    ("maze/rand-30x30-w30-s4/510", "solve"),
    ("maze/rand-1000x1000-w20-s1/620000", "solve"),
    ("jigsaw/uniform_1000x1000_s1", "solve"),
    ("jigsaw/uniform_1000x1000_s1", "turn"),
]

THREADED = [
    ("rooks/perm_n34_s1", "count"),
    ("rooks/queens_n16", "queens"),
    ("maze/open-14x14/0", "all"),
]

# (case, options, the most counts that all its odds may cost).
ODDS = [
    *((f"rooks/perm_n{n}_s1", "", 30) for n in (26, 30, 32)),
    ("rooks/band_n300_w17_s1", "", 5),
    ("rooks/domino_n20", "--method frontier-full", 5),
    ("rooks/band_n200_w11_k150_s1", "", 5),
    ("rooks/sparse_n60_k45_s1", "", 5),
    ("rooks/queens_n16", "--piece queen", 5),
    ("maze/rand-16x16-w20-s1/102", "", 5),
    ("maze/rand-20x20-w20-s1/150", "", 5),
    ("maze/strip-8x100-w10-s1/366", "", 5),
    ("maze/open-12x12/84", "", 5),
    ("maze/open-15x15/0", "--steps ..", 5),
]

# (case, options, a limit in megabytes that is well below what it takes without one).
ODDS_IN_LITTLE_MEMORY = [
    ("rooks/sparse_n60_k45_s1", "", 100),
    ("maze/strip-8x100-w10-s1/366", "", 20),
    ("maze/open-14x14/0", "--steps ..", 60),
]

# Each is sampled with twenty seeds: (case, options).
SAMPLED = [
    ("rooks/perm_n40_s1", "--samples 1000"),
    ("rooks/perm_n100_s1", "--samples 1000"),
    ("rooks/poly_n40_k20_s1", "--samples 100"),
    ("rooks/band_n1000_w5_s1", "--samples 100"),
    ("rooks/clan_n60_b25", "--samples 10"),
    ("rooks/office_n300_b4", "--one-chain"),
    ("rooks/office_n300_b4", "--no-mutual"),
    ("maze/open-13x13/100", "--samples 10"),
]
