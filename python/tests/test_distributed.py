"""A real scheduler and two worker processes on loopback."""

import itertools
import json
import os
import pickle
import random
import signal
import subprocess
import sys
import threading
import time
from concurrent.futures import CancelledError

import pytest
from distributed import Client, LocalCluster, get_worker

import gridwit
from gridwit import _native, distributed

RNG = random.Random(5)
BOARD = gridwit.Rooks([[RNG.getrandbits(1) for _ in range(34)] for _ in range(34)], 34)
SMALL = gridwit.Rooks([[RNG.getrandbits(1) for _ in range(22)] for _ in range(22)], 22)
PARTS = 100
LOOPBACK = {
    "protocol": "tcp",
    "host": "127.0.0.1",
    "dashboard_address": "127.0.0.1:0",
    "scheduler_kwargs": {"dashboard": False},
}


@pytest.fixture(scope="module")
def expected():
    return BOARD.count()


@pytest.fixture(scope="module")
def client():
    options = {"n_workers": 2, "threads_per_worker": 1}
    with LocalCluster(**LOOPBACK, **options) as cluster, Client(cluster) as client:
        yield client


def stored(folder):
    return {path: path.stat().st_ino for path in folder.glob("*/*/*.json")}


def wait_for_shares(folder, number):
    deadline = time.monotonic() + 120
    while len(stored(folder)) < number and time.monotonic() < deadline:
        time.sleep(0.002)


def test_whole_weights_are_split(client, tmp_path):
    rng = random.Random(6)
    board = gridwit.Rooks([[rng.randint(-9, 9) for _ in range(16)] for _ in range(16)])
    assert distributed.count(board, client, tmp_path, parts=4, progress=False) == board.count()
    assert all(json.loads(path.read_text())["split"] for path in stored(tmp_path))
    with pytest.raises(ValueError, match="whole numbers"):
        distributed.count(gridwit.Rooks([[0.5]]), client, parts=2, progress=False)


def test_a_killed_worker_changes_nothing(client, expected, tmp_path):
    victim = next(iter(client.run(os.getpid).values()))
    done_at_the_kill = []

    def kill():
        wait_for_shares(tmp_path, 3)
        os.kill(victim, signal.SIGKILL)
        done_at_the_kill.append(len(stored(tmp_path)))

    killer = threading.Thread(target=kill)
    killer.start()
    assert distributed.count(BOARD, client, tmp_path, parts=PARTS) == expected
    killer.join()
    assert 3 <= done_at_the_kill[0] < PARTS


def test_a_killed_client_is_resumed_from_the_store(client, expected, tmp_path):
    script = f"""
import pickle, distributed, gridwit.distributed
client = distributed.Client({client.scheduler.address!r})
board = pickle.loads({pickle.dumps(BOARD)!r})
gridwit.distributed.count(board, client, {str(tmp_path)!r}, parts={PARTS})
"""
    with subprocess.Popen([sys.executable, "-c", script]) as first:
        wait_for_shares(tmp_path, 3)
        first.kill()
    before = stored(tmp_path)
    assert 3 <= len(before) < PARTS

    assert distributed.count(BOARD, client, tmp_path) == expected
    after = stored(tmp_path)
    assert len(after) == PARTS and before.items() <= after.items()


def test_a_local_cluster_is_started_and_a_full_store_needs_none(tmp_path):
    assert distributed.count(SMALL, store=tmp_path, parts=4) == SMALL.count()
    assert distributed.count(SMALL, client="never used", store=tmp_path) == SMALL.count()


def test_ctrl_c_ends_a_process_whose_local_cluster_is_in_endless_shares():
    script = """
import os, random, signal, gridwit.distributed
from gridwit import _native

def share(*arguments, real=_native.share):
    if arguments[2] == 1:
        os.kill(os.getpid(), signal.SIGINT)
    return real(*arguments)

_native.share = share
signal.signal(signal.SIGINT, signal.default_int_handler)
rng = random.Random(1)
board = gridwit.Rooks([[rng.getrandbits(1) for _ in range(56)] for _ in range(56)], 56)
gridwit.distributed.count(board, parts=1)
"""
    ended = subprocess.run([sys.executable, "-c", script], capture_output=True, timeout=60)
    assert ended.returncode == -signal.SIGINT, ended.stderr.decode()


def test_the_shares_on_a_worker_together_stay_within_its_memory(monkeypatch):
    limit = 8 * 10**9
    real, claims, totals = _native.share, {}, []

    def hungry(puzzle, question, part, parts, limits, check):
        if part % 3 == 0 and limits["memory_limit"] < limit / 2:
            raise gridwit.MemoryLimitError(gridwit.Reason("memory-limit", "too little"))
        claims[part] = limits["memory_limit"]
        time.sleep(0.05)
        totals.append(sum(list(claims.values())))
        del claims[part]
        return real(puzzle, question, part, parts, limits, check)

    monkeypatch.setattr(_native, "share", hungry)
    options = {"processes": False, "n_workers": 1, "threads_per_worker": 4, "memory_limit": limit}
    with LocalCluster(**LOOPBACK, **options) as cluster, Client(cluster) as client:
        assert distributed.count(SMALL, client, parts=12) == SMALL.count()
    assert limit / 2 < max(totals) <= 0.7 * limit


@pytest.mark.parametrize("how", ["lifetime", "scaling down"])
def test_a_worker_that_retires_in_the_middle_of_a_share_changes_nothing(monkeypatch, how):
    real, in_share, turns = _native.share, threading.Event(), itertools.count()
    victims, cancelled = [], []

    def lingering(puzzle, question, part, parts, limits, check):
        worker = get_worker()
        # A worker that holds a result takes a while to retire, as it must hand that on.
        if len(worker.data) > 0 and next(turns) == 0:
            victims.append(worker)
            in_share.set()
            while worker.status.name == "running":
                time.sleep(0.001)
            try:
                check()
            except CancelledError:
                # Whether this aborts the count depends on a race with the worker's end.
                cancelled.append(part)
                raise
        return real(puzzle, question, part, parts, limits, check)

    def retire(cluster):
        in_share.wait()
        if how == "lifetime":
            victims[0].loop.add_callback(victims[0].close_gracefully)
        else:
            # What adaptive scaling calls.
            cluster.sync(cluster.scheduler.retire_workers, names=[victims[0].name], remove=True)
            cluster.sync(cluster.scale_down, [victims[0].name])

    monkeypatch.setattr(_native, "share", lingering)
    options = {"processes": False, "n_workers": 2, "threads_per_worker": 1}
    with LocalCluster(**LOOPBACK, **options) as cluster, Client(cluster) as client:
        retiring = threading.Thread(target=retire, args=[cluster])
        retiring.start()
        assert distributed.count(SMALL, client, parts=8) == SMALL.count()
        retiring.join()
        assert victims[0].status.name != "running" and not cancelled


def test_a_damaged_share_is_named(client, tmp_path):
    distributed.count(SMALL, client, tmp_path, parts=3)
    path = min(stored(tmp_path))
    whole = path.read_text()
    for damaged in (whole[:50], whole.replace('"divisor":"', '"divisor":"1')):
        path.write_text(damaged)
        with pytest.raises(ValueError, match=path.name):
            distributed.count(SMALL, client, tmp_path)


def test_unfinished_shares_of_an_older_plan_are_kept_but_not_mixed(client, tmp_path):
    distributed.count(SMALL, client, tmp_path, parts=3)
    first, *others = sorted(stored(tmp_path))
    first.write_text(json.dumps({**json.loads(first.read_text()), "plan": "older"}))
    older = first.parent.rename(first.parent.with_name("older"))
    for path in others:
        (older / path.name).unlink()
    assert distributed.count(SMALL, client, tmp_path) == SMALL.count()
    assert len(stored(tmp_path)) == 4


def test_other_questions_and_a_count_that_does_not_split(client):
    maze = gridwit.Maze(["S......", *["......."] * 5, "......D"], 20)
    assert distributed.count_all(maze, client, parts=3) == maze.count_all()
    assert distributed.count_total(maze, client, parts=3) == maze.count_total()
    with pytest.warns(UserWarning, match="does not split"):
        assert distributed.count(gridwit.Jigsaw(1, 1, "FFFF"), client, parts=3) == 1
