"""Files, labels, and the questions beyond solving and counting."""

import collections
import io
import itertools
import pickle
import random
import xml.etree.ElementTree as ElementTree

import networkx as nx
import pandas as pd
import pytest

import gridwit
from gridwit import Jigsaw, Maze, Rooks

OPEN = ["S..", "...", "..D"]
ROTA = pd.DataFrame([[1, 0], [1, 1]], index=["Ada", "<Ben>"], columns=[2026, ("Tue", 1)])


def load(text, **options):
    return gridwit.load(io.StringIO(text), **options)


def hopeless():
    rng = random.Random(1)
    return Rooks([[rng.random() < 0.5 for _ in range(60)] for _ in range(60)])


def test_load_reads_a_path_and_keeps_its_names(tmp_path):
    path = tmp_path / "people.csv"
    path.write_text("name,excluded,email\nAda,Ben,a\nBen,,b\nZoë,,c\n", encoding="utf-16")
    with pytest.warns(UserWarning, match="email") as caught:
        board = gridwit.load(path)
    assert caught[0].filename == __file__
    assert board.solve().pairs == [("Ada", "Zoë"), ("Ben", "Ada"), ("Zoë", "Ben")]


def test_load_takes_the_commands_options():
    assert load("..\n.#\n", blocked="#") == Rooks(["##", "#."])
    assert load("2,0\n3,0\n", pattern=True, k="max") == Rooks(["#.", "#."], 1)
    assert load("[[1,0],[-1,2]]", start=1, door=(1, 1), blocked=-1) == Maze(["S.", "XD"])
    assert load("S.#\n..E\n", steps="full").steps == 4
    assert load("a b\nb a\n", read="pairs", rule="no-mutual").count() == 0
    assert load("FOFF FFFI", turn=True) == Jigsaw(1, 2, ["FOFF", "FFFI"], turn=True)
    assert len(gridwit.load_all(io.BytesIO(b"1 1\n#\n1 0\n#\n-1 -1\n"))) == 2


def test_load_refuses():
    with pytest.raises(gridwit.ReadError, match="--blocked(.|\n)*keyword") as caught:
        load("\n..\n.#\n")
    assert caught.value.line == 2
    with pytest.raises(ValueError, match="load_all"):
        load("1 1\n#\n1 0\n#\n")
    with pytest.raises(TypeError, match="step"):
        load("S.D", step=2)


@pytest.mark.parametrize(
    "steps, count",
    [(None, 12), (6, 4), ("full", 2), (range(5, 8), 4), ((6, None), 6), ((None, 6), 10)],
)
def test_the_steps_may_be_a_range(steps, count):
    maze = Maze(OPEN, steps)
    assert maze.count() == len(list(maze.solutions())) == maze.odds().count == count


def test_extremes_and_sizes():
    maze = Maze(OPEN)
    longest = maze.longest()
    assert (longest.steps, longest.proved, maze.shortest().steps) == (8, True, 4)
    assert maze.check(longest.solution)
    assert not Maze(["SXD"]).longest()
    assert maze.sizes() == [4, 6, 8]
    assert Rooks(["###"] * 3, piece="queen").sizes() == [0, 1, 2]
    assert Rooks(["###"] * 3, "max", piece="queen").k == 2


def test_repair():
    repair = Jigsaw(1, 2, ["FOFF", "FFFO"]).repair()
    assert len(repair.replacements) == 1 and repair.proved
    assert repair.jigsaw.check(repair.solution)


def test_generate():
    mazes = gridwit.generate("maze", 3, kind="unique", size=(4, 5), seed=1)
    assert [(maze.shape, maze.count()) for maze in mazes] == [((4, 5), 1)] * 3
    assert mazes == gridwit.generate("maze", 3, kind="unique", size=(4, 5), seed=1)
    assert gridwit.generate("maze", base=Maze(OPEN), seed=1)[0].count() == 1
    with pytest.raises(ValueError, match="kind"):
        gridwit.generate("maze", kind="easy")


def test_a_dataframe_keeps_its_labels():
    board = Rooks(ROTA)
    assert board.solve().pairs == [("Ada", 2026), ("<Ben>", ("Tue", 1))]
    assert board.odds().pairs == {("Ada", 2026): 1, ("<Ben>", ("Tue", 1)): 1}
    assert board == Rooks(ROTA.to_numpy(), 2)
    assert "Ada" in Rooks(ROTA * [0, 1]).solve().reason.message


def test_a_rule_pairs_rows_and_columns_by_label():
    ring = pd.DataFrame([[1, 0, 0], [0, 1, 0], [0, 0, 1]], index=list("abc"), columns=list("bca"))
    assert Rooks(ring, rule="one-chain").count() == 1
    assert Rooks(ring.to_numpy(), rule="one-chain").count() == 0
    with pytest.raises(ValueError, match="same label"):
        Rooks(ring, rule="one-chain", row_labels="aab")


@pytest.mark.parametrize("seed", range(10))
def test_a_graph_gives_its_matchings(seed):
    graph = nx.bipartite.random_graph(3, 4, 0.6, seed=seed)
    matchings = [
        sum(nx.is_matching(graph, set(edges)) for edges in itertools.combinations(graph.edges, k))
        for k in range(4)
    ]
    assert gridwit.rook_polynomial(graph) == matchings
    assert nx.is_matching(graph, set(Rooks(graph, "max").solve().pairs))


def test_the_sides_of_a_graph_are_found_or_it_is_refused():
    assert gridwit.rook_polynomial(nx.grid_2d_graph(2, 2)) == [1, 4, 2]
    assert gridwit.permanent(nx.grid_2d_graph(8, 8)) == 12_988_816
    stars = nx.disjoint_union(nx.star_graph(2), nx.star_graph(2))
    for graph in (nx.cycle_graph(3), nx.DiGraph([(0, 1)]), nx.MultiGraph([(0, 1)]), stars):
        with pytest.raises(ValueError):
            gridwit.rook_polynomial(graph)


def test_what_only_iterates_like_rows_is_refused():
    graph = nx.grid_2d_graph(2, 2)
    edges = nx.path_graph(2).edges
    for board in (graph.nodes, edges, edges([0]), collections.UserDict({(0, 1): 1})):
        with pytest.raises(TypeError):
            gridwit.rook_polynomial(board)
    with pytest.raises(TypeError):
        Maze(graph, start=(0, 0), door=(1, 1))
    assert gridwit.rook_polynomial(iter([(1, 1), iter([1, 1])])) == [1, 4, 2]


@pytest.mark.parametrize(
    "puzzle",
    [
        Maze(OPEN),
        Maze(OPEN, (6, 6)),
        Rooks(ROTA),
        Rooks(["####"] * 4, piece="queen", placed=[(0, 1)]),
        Rooks(["####"] * 4, rule="no-mutual", row_labels="abcd", column_labels="dcba"),
    ],
)
def test_new_questions_pickle_and_print(puzzle):
    for again in (pickle.loads(pickle.dumps(puzzle)), eval(repr(puzzle))):
        assert (again, repr(again), again.count()) == (puzzle, repr(puzzle), puzzle.count())
    odds = pickle.loads(pickle.dumps(puzzle.odds()))
    assert odds.uses == collections.Counter(itertools.chain(*puzzle.solutions()))
    assert ElementTree.fromstring(odds._repr_svg_()).tag.endswith("svg")


def test_estimates_have_intervals():
    derangements = Rooks([[row != column for column in range(6)] for row in range(6)])
    assert derangements.estimate_count(seed=1) == gridwit.Estimate(265, 265, 265, 1)
    assert derangements.odds().table()[0] == [0] + [0.2] * 5
    estimate = hopeless().estimate_count(precision=0.3, seed=1)
    assert not estimate.exact and estimate.low < estimate.value < estimate.high
    odds = hopeless().odds(estimate=True, precision=0.3, seed=1)
    assert odds.count is None and odds.intervals.keys() == odds.shares.keys()


def test_a_hopeless_count_warns_at_once_and_reports_progress():
    class Enough(Exception):
        pass

    def watch(task, fraction):
        if caught:
            raise Enough

    with pytest.warns(gridwit.LongRunWarning, match="days|years") as caught, pytest.raises(Enough):
        hopeless().count(progress=watch)
    assert caught[0].filename == __file__


@pytest.mark.filterwarnings("ignore::gridwit.LongRunWarning")
def test_progress_shows_on_standard_error(capsys, monkeypatch):
    monkeypatch.setattr(gridwit._watching, "_PATIENCE_SECONDS", 0)
    with pytest.raises(gridwit.TimeLimitError):
        hopeless().count(progress=True, time_limit=1)
    assert " s" in capsys.readouterr().err
