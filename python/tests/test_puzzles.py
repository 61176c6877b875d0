import base64
import collections
import copy
import doctest
import gc
import itertools
import math
import os
import pickle
import random
import signal
import subprocess
import sys
import threading
import time
import xml.etree.ElementTree as ElementTree
from pathlib import Path

import numpy as np
import pytest
import scipy.sparse

import gridwit
from gridwit import Jigsaw, Maze, Rooks

ROOT = Path(__file__).parents[2]
HEAP = ["FOOF", "OFFI", "FFII", "IOFF"]
PUZZLES = [
    Maze(["S...", "....", "...D"], 7),
    Rooks(["##.#", "####", ".###"], 2),
    Rooks(["#####"] * 5, 5, piece="queen"),
    Jigsaw(2, 2, HEAP),
    Jigsaw(2, 2, HEAP, turn=True),
]


def random_matrix(n, seed):
    rng = random.Random(seed)
    return [[rng.getrandbits(1) for _ in range(n)] for _ in range(n)]


HARD = Rooks(random_matrix(50, 1), 50)


@pytest.mark.parametrize("puzzle", PUZZLES, ids=repr)
def test_the_questions_agree(puzzle):
    solutions = list(puzzle.solutions())
    assert len(solutions) == puzzle.count() == puzzle.count(verify=True) > 0
    answer = puzzle.solve()
    assert answer and answer.reason is None
    assert all(puzzle.check(s) for s in [answer.solution, *solutions, *puzzle.sample(20, seed=1)])
    assert puzzle.sample(5, seed=7) == puzzle.sample(5, 7, threads=1)


@pytest.mark.parametrize("puzzle", PUZZLES, ids=repr)
def test_puzzles_pickle_and_print(puzzle):
    twins = [pickle.loads(pickle.dumps(puzzle, protocol)) for protocol in range(6)]
    assert {puzzle, copy.deepcopy(puzzle), eval(repr(puzzle)), *twins} == {puzzle}
    assert pickle.loads(pickle.dumps(puzzle.solve())) == puzzle.solve()


def test_a_pickle_of_version_1_opens():
    stored = (
        "gASVNwEAAAAAAABdlCiMB2dyaWR3aXSUjARNYXpllJOUKYGUSwFdlCiMBFMuLi6UjAQuLi4ulIwELi4uRJRlSweG"
        "lH2Uh5RiaAGMBVJvb2tzlJOUKYGUSwFdlCiMBCMjLiOUjAQjIyMjlIwELiMjI5RlSwKGlH2Uh5RiaA0pgZRLAV2U"
        "KIwFIyMjIyOUjAUjIyMjI5SMBSMjIyMjlIwFIyMjIyOUjAUjIyMjI5RlSwWGlH2UjAVwaWVjZZSMBXF1ZWVulHOH"
        "lGJoAYwGSmlnc2F3lJOUKYGUSwFLAksCXZQojARGT09GlIwET0ZGSZSMBEZGSUmUjARJT0ZGlGWHlH2Uh5RiaCMp"
        "gZRLAUsCSwJdlCiMBEZPT0aUjARPRkZJlIwERkZJSZSMBElPRkaUZYeUfZSMBHR1cm6UiHOHlGJlLg=="
    )
    assert pickle.loads(base64.b64decode(stored)) == PUZZLES


@pytest.mark.parametrize("puzzle", PUZZLES, ids=repr)
def test_puzzles_and_answers_draw_themselves(puzzle):
    blank, solved = puzzle._repr_svg_(), puzzle.solve()._repr_svg_()
    assert blank != solved
    assert all(ElementTree.fromstring(svg).tag.endswith("svg") for svg in (blank, solved))


def test_a_no_has_its_reason():
    answer = Maze("S..\n...\n..D", 5).solve()
    assert not answer and answer.solution is None and answer.reason.kind == "parity"
    assert Maze("S.. ... ..D", 5).sample(3) == []


def test_invalid_solutions_are_false():
    maze, rooks, _, jigsaw, _ = PUZZLES
    claims = [
        (maze, [(0, 0), (2, 3)]),
        (rooks, [(0, 0), (1, 0)]),
        (rooks, [(-1, 0), (1, 1)]),
        (jigsaw, [[0, 1], [2, 3]]),
        (jigsaw, [[0, 2, 3, 1]]),
    ]
    for puzzle, claim in claims:
        verdict = puzzle.check(claim)
        assert not verdict and verdict.reason.message
    assert rooks.check(np.array([[0, 0], [1, 1]])) and jigsaw.check(np.array([[0, 2], [3, 1]]))


def test_counts_are_python_integers_of_any_size():
    assert gridwit.permanent(np.ones((300, 300))) == math.factorial(300)
    maze = Maze(["S..", "...", "..D"], 4)
    assert maze.count_all() == {4: 6, 6: 4, 8: 2} and maze.count_total() == 12


def test_solutions_are_lazy_and_samples_cover_them():
    assert len(next(Rooks(["#" * 40] * 40, 40).solutions())) == 40
    drawn = collections.Counter(map(tuple, Rooks(["###"] * 3, 3).sample(600, seed=2)))
    assert len(drawn) == 6 and min(drawn.values()) > 60


@pytest.mark.parametrize("seed", range(10))
def test_every_form_of_a_matrix_gives_its_permanent(seed):
    matrix = random_matrix(6, seed)
    orders = itertools.permutations(range(6))
    expected = sum(all(matrix[i][j] for i, j in enumerate(order)) for order in orders)
    text = ["".join(".#"[entry] for entry in row) for row in matrix]
    array = np.array(matrix)
    forms = [matrix, text, "\n".join(text), [list(row) for row in text], np.array(text)]
    forms += [array, array.astype(bool), array.astype(float), np.asfortranarray(array)]
    forms += [array.astype(object), array.astype(float).tolist(), list(array), map(tuple, matrix)]
    forms += [scipy.sparse.csr_matrix(array), scipy.sparse.coo_array(array)]
    forms += [np.array([list(row) for row in text])]
    assert [gridwit.permanent(form) for form in forms] == [expected] * len(forms)
    assert Rooks(np.asfortranarray(array), 3) == Rooks(text, 3)


def test_empty_and_rectangular_matrices():
    assert gridwit.permanent([]) == gridwit.permanent(np.zeros((0, 0))) == 1
    assert gridwit.rook_polynomial([]) == gridwit.rook_polynomial(np.zeros((0, 3))) == [1]
    assert gridwit.rook_polynomial([[1, 1, 1], [0, 0, 0]]) == [1, 3, 0]


def test_a_maze_from_a_matrix():
    assert Maze([[1, 0], [1, 1]], 2, start=(0, 0), door=(1, 1)) == Maze("SX .D", 2)


@pytest.mark.parametrize(
    "call, words",
    [
        (lambda: Maze([[1, 2], [0, 1]], start=(0, 0), door=(1, 1)), r"entry \[0, 1\] is 2"),
        (lambda: gridwit.permanent(np.array([[1, 0], [np.inf, 1]])), r"entry \[1, 0\] is inf"),
        (lambda: gridwit.permanent(np.array([[np.nan]])), "nan"),
        (lambda: gridwit.permanent(scipy.sparse.eye(10**5)), "too large"),
        (lambda: gridwit.permanent([[1, 1]]), "square"),
        (lambda: gridwit.permanent([[1, 1], [1]]), "row 1"),
        (lambda: gridwit.permanent(np.ones(3)), "two dimensions"),
        (lambda: gridwit.permanent(np.ma.array([[1]], mask=True)), "masked"),
        (lambda: gridwit.rook_polynomial([["", "#"], ["#", ""]]), "one character"),
        (lambda: Maze(["S."], 1), "no D"),
        (lambda: Maze(["SD"], -1), "steps"),
        (lambda: Maze([[1, 0]], 1, start=(0, 0), door=(0, 1)), "floor"),
        (lambda: Rooks(["#?"], 1), "column 2"),
        (lambda: Jigsaw(2, 2, HEAP[:3]), "4 pieces"),
        (lambda: PUZZLES[0].count(time_limit=-1), "time_limit"),
        (lambda: PUZZLES[0].count(memory_limit="lots"), "memory_limit"),
    ],
)
def test_bad_arguments_are_value_errors(call, words):
    with pytest.raises(ValueError, match=words):
        call()


@pytest.mark.parametrize("board", [[{0, 1}, {0, 1}], {(0, 1): 1, (1, 0): 0}, [{0: 1}], [1], None])
def test_what_is_no_board_is_a_type_error(board):
    with pytest.raises(TypeError, match="expected a board"):
        gridwit.permanent(board)


def test_read():
    with pytest.warns(UserWarning, match="line 1"):
        assert gridwit.read("Sample\r\n1 2 1\r\nsd\r\n") == [Maze("SD", 1)]
    with pytest.raises(gridwit.ReadError) as raised:
        gridwit.read("2 2\n##\n#\n")
    assert (raised.value.line, raised.value.column) == (3, 2)


def test_limits_raise():
    with pytest.raises(TimeoutError) as raised:
        HARD.count(time_limit=0.05)
    assert pickle.loads(pickle.dumps(raised.value)).reason.kind == "time-limit"
    with pytest.raises(gridwit.MemoryLimitError):
        Maze(np.ones((30, 30)), 0, start=(0, 0), door=(29, 29)).count_all(memory_limit="1M")


@pytest.mark.parametrize("threads", [1, 2])
def test_ctrl_c_from_another_thread_stops_a_long_call(threads):
    # The timer can only run if the GIL is released.
    threading.Timer(0.2, os.kill, (os.getpid(), signal.SIGINT)).start()
    with pytest.raises(KeyboardInterrupt):
        HARD.count(threads=threads, time_limit=60)


@pytest.mark.parametrize(
    "call",
    [lambda board: board.sample(10**9, time_limit=5), lambda b: list(b.solutions(time_limit=5))],
)
def test_ctrl_c_stops_a_long_run_of_quick_solutions(call):
    gc.collect()  # Python drops an interrupt that arrives while it finalises old garbage.
    threading.Timer(0.05, os.kill, (os.getpid(), signal.SIGINT)).start()
    with pytest.raises(KeyboardInterrupt) as raised:
        # Were the signal only seen once the limit has ended the call, it would surface here too.
        try:
            call(Rooks(["#" * 14] * 14, 14))
        except TimeoutError:
            time.sleep(1)
    assert raised.value.__context__ is None


def test_the_examples_in_the_manual():
    results = [doctest.testmod(gridwit), doctest.testfile(str(ROOT / "docs/python.md"), False)]
    assert all(result.attempted and not result.failed for result in results)


def test_jigsaw_faults_have_the_commands_kinds_and_evidence():
    jigsaw = Jigsaw(2, 2, HEAP)
    assert jigsaw.check([[-1, 1], [2, 3]]).reason.kind == "no-such-piece"
    evidence = jigsaw.check([[0, 1], [2]]).reason.evidence
    assert evidence == {"found": 3, "needed": 4, "row_lengths": [2, 1]}


def test_spaced_marks_on_one_line_are_refused():
    with pytest.raises(ValueError, match="a row or a column"):
        Maze("S . . D", 3)
    assert Maze("S. .D", 2) == Maze("S .\n. D", 2)


def test_variants_can_be_read_back():
    assert [Rooks("#", 1).piece, Rooks("#", 1, piece="queen").piece] == ["rook", "queen"]
    assert [Jigsaw(2, 2, HEAP).turn, Jigsaw(2, 2, HEAP, turn=True).turn] == [False, True]


@pytest.mark.skipif(sys.platform != "linux", reason="sets a limit that only Linux reports")
def test_the_default_memory_limit_follows_the_system():
    script = """
import re, resource, time, gridwit
maze = gridwit.Maze(["S" + "." * 23, *["." * 24] * 22, "." * 23 + "D"])
for gibibytes in 2, 1:
    resource.setrlimit(resource.RLIMIT_DATA, (gibibytes << 30, gibibytes << 30))
    time.sleep(0.1)
    try:
        maze.count_all(time_limit=20)
    except gridwit.MemoryLimitError as error:
        print(re.search("limit of [^ ]+ (.iB)", str(error))[1])
"""
    ended = subprocess.run([sys.executable, "-c", script], capture_output=True, timeout=60)
    assert ended.stdout.split() == [b"GiB", b"MiB"], ended.stderr.decode()
