import io
import itertools
import math
import pickle
from fractions import Fraction

import networkx
import numpy as np
import pytest
import scipy.sparse

import gridwit
from gridwit import Rooks


def exact_permanent(rows):
    permutations = itertools.permutations(range(len(rows)))
    return sum(math.prod(row[at] for row, at in zip(rows, p, strict=True)) for p in permutations)


FORMS = [
    np.asarray,
    np.asfortranarray,
    lambda a: a[::-1].T,
    lambda a: a.astype(a.dtype.newbyteorder()),
    lambda a: pickle.loads(pickle.dumps(a)),
    lambda a: a.astype(object),
    lambda a: a.tolist(),
    lambda a: [list(row) for row in a],
    scipy.sparse.csr_array,
    scipy.sparse.lil_matrix,
]


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize(
    "dtype, kind",
    [("i8", int), ("i1", int), ("f8", float), ("f4", float), ("c16", complex), ("c8", complex)],
)
def test_every_form_gives_its_own_type(form, dtype, kind):
    rng = np.random.default_rng(1)
    parts = rng.integers(-4, 5, (2, 5, 5))
    matrix = (parts[0] + 1j * parts[1] if kind is complex else parts[0]).astype(dtype)
    for options in ({}, {"verify": True}):
        found = gridwit.permanent(form(matrix), **options)
        assert type(found) is kind
        assert found == pytest.approx(exact_permanent(matrix.tolist()), rel=1e-12)
    polynomial = gridwit.rook_polynomial(form(matrix))
    assert {type(coefficient) for coefficient in polynomial} == {kind}
    assert polynomial[:2] == pytest.approx([1, matrix.sum()])


@pytest.mark.parametrize("dtype", [bool, "u1", "i8", "f8", "c16"])
@pytest.mark.parametrize("form", [np.asarray, np.ndarray.tolist, scipy.sparse.coo_array])
def test_zeros_and_ones_give_an_int(dtype, form):
    found = gridwit.permanent(form((1 - np.eye(5)).astype(dtype)))
    assert (type(found), found) == (int, 44)


@pytest.mark.parametrize("n", range(1, 13))
def test_small_arrays_agree_with_boards(n):
    rng = np.random.default_rng(n)
    real, imaginary = rng.normal(size=(2, n, n))
    for matrix in (real, real + 1j * imaginary):
        assert gridwit.permanent(matrix) == pytest.approx(Rooks(matrix).count(), rel=1e-8)
    for matrix in (rng.integers(-most, most, (n, n)) for most in (3, 100, 2**62)):
        assert gridwit.permanent(matrix) == Rooks(matrix).count()


def test_integers_never_overflow():
    for dtype in ("i8", "u8"):
        most = int(np.iinfo(dtype).max)
        assert gridwit.permanent(np.full((4, 4), most, dtype)) == 24 * most**4
    rows = [[-(2**64), 10**40], [2**63, -(2**200)]]
    assert gridwit.permanent(rows) == exact_permanent(rows)
    assert gridwit.permanent(np.full((12, 12), -3)) == math.factorial(12) * 3**12


def test_the_error_holds():
    rng = np.random.default_rng(2)
    for n in [2, 3, 4, 5] * 10:
        matrix = rng.choice([-1, 1], (n, n)) * 10 ** rng.uniform(-30, 30, (n, n))
        truth = exact_permanent([[Fraction(entry) for entry in row] for row in matrix])
        total = Rooks(matrix).total_weight()
        assert abs(Fraction(total.value) - truth) <= total.error <= 1e-7 * abs(truth)
        assert gridwit.permanent(matrix) == pytest.approx(float(truth), rel=1e-7, abs=0)


def test_cancelling_and_vanishing_totals():
    assert gridwit.permanent(np.array([[1e8 + 1, 1e8], [1e8, 1 - 1e8]])) == 1
    assert gridwit.rook_polynomial([[0.5, 0], [1.5, 0]]) == [1.0, 2.0, 0.0]
    board = Rooks([[1, 1], [1, -1]])
    assert board.solve() and board.count_all() == {0: 1, 1: 2, 2: 0}


def test_a_weighted_board_answers_every_question():
    board = gridwit.load(io.StringIO(",a,b\nx,2,1\ny,3,5\n"))
    assert board == Rooks([[2, 1], [3, 5]]) != Rooks([[2, 1], [3, 4]])
    assert board == Rooks(["##", "##"], weights={(0, 0): 2, (1, 0): 3, (1, 1): 5})
    assert (board.count(), board.count_total()) == (13, 25)
    assert board.total_weights(verify=True)[1] == gridwit.TotalWeight(11, 0)
    odds = board.odds()
    assert (odds.count, odds.uses[0, 0], odds.pairs["x", "b"]) == (13, 10, 3 / 13)
    assert 700 < board.sample(1000, seed=1).count([(0, 0), (1, 1)]) < 840
    assert gridwit.load(io.StringIO("2,1\n3,5\n"), pattern=True).count() == 2
    assert Rooks([[2, 1], [3, 5]], placed=[(0, 1)]).count() == 3
    assert Rooks([[0.5, 1], [1, 2]]).odds().shares[0, 0] == pytest.approx(0.5)


def test_permanent_can_be_sent_to_another_process():
    assert pickle.loads(pickle.dumps(gridwit.permanent)) is gridwit.permanent


def test_graphs_and_duplicate_entries():
    graph = networkx.Graph([(0, "a", {"weight": 2.5}), (0, "b"), (1, "a"), (1, "b")])
    assert gridwit.permanent(graph) == 3.5
    assert gridwit.permanent(scipy.sparse.coo_array(([1, 1], ([0, 0], [0, 0])))) == 2


@pytest.mark.parametrize("weight", [-(10**30), 0.1, 1j])
def test_weights_survive_a_pickle(weight):
    board = Rooks([[weight, 0, 1], [2, 1, 1]], placed=[(0, 0)])
    for copy in (pickle.loads(pickle.dumps(board)), eval(repr(board))):
        assert (copy, copy.weights, copy.count()) == (board, board.weights, board.count())


@pytest.mark.parametrize(
    "call, words",
    [
        (lambda: gridwit.permanent([[1, Fraction(1, 3)], [1, 1]]), r"entry \[0, 1\] is Fraction"),
        (lambda: gridwit.permanent([[2, None], [1, 1]]), r"entry \[0, 1\] is None"),
        (lambda: gridwit.permanent(scipy.sparse.csr_array([[complex(1, math.inf)]])), "finite"),
        (lambda: gridwit.permanent(np.full((3, 3), 1e200)), "beyond a double's range"),
        (lambda: gridwit.permanent(np.full((3, 3), 1e-200)), "beyond a double's range"),
        (lambda: gridwit.permanent(np.ones((1, 4))), "square"),
        (lambda: gridwit.permanent(np.ones((4, 2, 2))), "two dimensions"),
        (lambda: Rooks(["#."], weights={(0, 1): 2}), "no usable cell"),
        (lambda: Rooks([[-1]]).odds(), "negative"),
        (lambda: Rooks([[1j]]).sample(), "complex"),
        (lambda: Rooks([[2]], piece="queen").count(), "queens"),
        (lambda: Rooks([[2, 2], [2, 2]], rule="one-chain").count(), "gifts"),
        (lambda: Rooks([[2]]).estimate_count(), "cannot be estimated"),
    ],
)
def test_refusals(call, words):
    with pytest.raises(ValueError, match=words):
        call()
