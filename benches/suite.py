"""What is compared with what."""

from typing import NamedTuple


class Row(NamedTuple):
    case: str
    question: str
    peer: str
    patience: float | None = None
    """The peer's seconds. By default, enough to tell whether it is 100 times slower."""


def rows(
    puzzle: str, question: str, peer: str, names: str, patience: float | None = None
) -> list[Row]:
    return [Row(f"{puzzle}/{name}", question, peer, patience) for name in names.split()]


POLYNOMIALS = """
    poly_n16_s1 poly_n20_s1 poly_n24_s1 poly_n26_s1 band_n60_w5_s1 band_n60_w5_shuf_s1
    band_n300_w11_s1 band_n300_w11_shuf_s1 ferrers_n30_s1 ferrers_n300_shuf_s1 blocks_n120_b12_s1
    blocks_n120_b12_shuf_s1 sparse_n40_s1 sparse_n60_s1 menage_n30 menage_n300 menage_n300_shuf
    dimer_n8 dimer_n10 dimer_n12 dimer_n16
"""
ROOK_NUMBERS = """
    perm_n24_s1 perm_n28_s1 perm_n32_s1 perm_n34_s1 perm_n36_s1 sparseperm_n80_s1
    smallk_n100_k2_s1 smallk_n300_k3_s1 smallk_n300_k4_s1 derange_n300 domino_n12
"""
BLOCKED_QUEENS = " ".join(f"blockedqueens_n{n}_s{s}" for n in (48, 52, 56) for s in range(1, 5))
PATH_COUNTS = "rand-16x16-w20-s1/102 rand-20x20-w30-s1/130 strip-8x100-w10-s1/366"
PATHS = """
    rand-20x20-w20-s2/298 rand-20x20-w20-s2/300 rand-30x30-w10-s1/392 rand-30x30-w10-s1/798
    rand-30x30-w10-s1/800 rand-30x30-w30-s4/508 rand-30x30-w30-s4/510 free-50x50-s1/2498
    rand-50x50-w20-s1/1808 rand-50x50-w20-s1/1826 rooms-30x30-w10-s1/194 braid-41x41-w15-s1/550
"""
ASSEMBLIES = """
    uniform_20x20_s1 uniform_40x40_s1 skew_50x50_s1 skew_100x100_s1 ice_30x30_s1
    automaton_20x20_s1 automaton_50x50_s1 noeuler_100x100_s1
"""

COMPARISONS = {
    "judge": [
        Row(f"judge/{p}-hard.in", "judge", f"textbook {p}") for p in ("jigsaw", "maze", "rooks")
    ],
    "rooks": [
        *rows("rooks", "count", "PARI", "perm_n26_s1", patience=60),
        *rows("rooks", "count", "thewalrus", "perm_n26_s1 perm_n28_s1 perm_n30_s1", patience=60),
        *rows("rooks", "queens", "bitmask counter", "queens_n16 queensholes_n16_s1"),
        *rows("rooks", "all", "Sage", "poly_n18_s1", patience=60),
        *rows("rooks", "all", "Sage", POLYNOMIALS, patience=3),
        *rows("rooks", "count", "Sage", ROOK_NUMBERS, patience=3),
    ],
    "structured": [
        *rows("rooks", "count", "FLINT determinant", "domino_n32 domino_n48", patience=60),
        *rows("rooks", "count", "Sage", "sparse_n1000_k5_s1 sparse_n300_k8_s1", patience=3),
    ],
    "queens": rows("rooks", "place", "CaDiCaL", BLOCKED_QUEENS, patience=30),
    "maze-counts": [
        *rows("maze", "all", "Graphillion", "open-8x8/0 open-9x9/0 rand-10x10-w10-s1/0"),
        *rows("maze", "count", "Graphillion", PATH_COUNTS),
        *rows("maze", "total", "Graphillion", "open-13x13/0"),
    ],
    "maze-paths": rows("maze", "solve", "CP-SAT circuit", PATHS),
    "jigsaw": [
        *rows("jigsaw", "solve", "CP-SAT", ASSEMBLIES),
        *rows("jigsaw", "count", "textbook counter", "uniform_7x7_s1"),
    ],
}

# Alone, with memory: (case, question).
LARGE = [
    ("rooks/poly_n1", "count"),  # The cost of starting the process.
    ("rooks/poly_n26_s1", "all"),
    ("rooks/domino_n100_shuf", "count"),
    ("maze/open-14x14/0", "all"),
    ("maze/open-16x16/0", "total"),
    ("maze/rand-316x316-w20-s1/62000", "solve"),
    ("maze/rand-1000x1000-w20-s1/620000", "solve"),
    *((f"jigsaw/{f}_1000x1000_s1", q) for f in ("uniform", "skew") for q in ("solve", "turn")),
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
