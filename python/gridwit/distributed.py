"""Counts that outgrow one machine, run in shares on a Dask cluster.

This module needs the extra `gridwit[distributed]`.
"""

import contextlib
import json
import os
import uuid
import warnings
from collections.abc import Iterator
from concurrent.futures import CancelledError
from pathlib import Path
from typing import Any

from . import _native
from ._puzzles import Jigsaw, Maze, Rooks
from ._questions import natural
from ._results import MemoryLimitError
from ._slots import slots_of
from ._store import Split, Store

try:
    import distributed as dask
    from tqdm.auto import tqdm
except ImportError as error:
    raise ImportError("gridwit.distributed needs: pip install 'gridwit[distributed]'") from error

__all__ = ["count", "count_all", "count_total"]

Folder = str | os.PathLike[str]

# Enough shares that the last ones keep few workers waiting, and that a lost one costs little.
_FEWEST_PARTS = 64
_PARTS_PER_THREAD = 8
# Dask pauses a worker at 80% of its memory limit.
_MEMORY_SHARE = 0.7


def count(
    puzzle: Jigsaw | Maze | Rooks,
    client: dask.Client | None = None,
    store: Folder | None = None,
    *,
    parts: int | None = None,
    progress: bool = True,
) -> int:
    """What `puzzle.count()` gives, computed in `parts` shares on the workers of `client`.

    Without a client, a local cluster is started and closed again. With `store`, each finished
    share is written to that folder, and a later call computes only those that are missing.
    """
    result: int = _tally(puzzle, "count", client, store, parts, progress)
    return result


def count_all(
    puzzle: Maze | Rooks,
    client: dask.Client | None = None,
    store: Folder | None = None,
    *,
    parts: int | None = None,
    progress: bool = True,
) -> dict[int, int]:
    """What `puzzle.count_all()` gives, computed as by `count`."""
    result: dict[int, int] = _tally(puzzle, "all", client, store, parts, progress)
    return result


def count_total(
    puzzle: Maze | Rooks,
    client: dask.Client | None = None,
    store: Folder | None = None,
    *,
    parts: int | None = None,
    progress: bool = True,
) -> int:
    """What `puzzle.count_total()` gives, computed as by `count`."""
    result: int = _tally(puzzle, "total", client, store, parts, progress)
    return result


def _tally(
    puzzle: Jigsaw | Maze | Rooks,
    question: str,
    client: Any,
    folder: Folder | None,
    parts: int | None,
    progress: bool,
) -> Any:
    if not isinstance(puzzle, Maze | Rooks if question != "count" else Jigsaw | Maze | Rooks):
        raise TypeError(f"expected a puzzle that has this count, not {type(puzzle).__name__}")
    if parts is not None and natural("parts", parts) == 0:
        raise ValueError("parts is 0; expected 1 or more")
    fingerprint = _native.fingerprint(puzzle._native)
    store = Store(None if folder is None else Path(folder).expanduser(), fingerprint, question)
    split = _furthest_along(store, parts)
    if split is None or split.missing():
        with _connected(client) as connected:
            threads = sum(connected.nthreads().values())
            split = split or Split(parts or max(_FEWEST_PARTS, _PARTS_PER_THREAD * threads))
            split = _run(connected, puzzle, question, store, split, progress)
            # Stored shares of an older plan cannot be completed; the current plan can.
            if split.missing():
                split = _run(connected, puzzle, question, store, split, progress)
    return _native.merge(list(split.shares.values()))


def _furthest_along(store: Store, parts: int | None) -> Split | None:
    splits = [s for s in store.splits.values() if parts in (None, s.parts) or not s.missing()]
    return max(splits, key=lambda split: len(split.shares) / split.parts, default=None)


@contextlib.contextmanager
def _connected(client: Any) -> Iterator[Any]:
    if client is not None:
        yield client
        return
    # Shares release the GIL, so threads use every core, and a script needs no __main__ guard.
    library: Any = dask
    options = {"dashboard_address": "127.0.0.1:0", "scheduler_kwargs": {"dashboard": False}}
    with (
        library.LocalCluster(
            processes=False, protocol="tcp", host="127.0.0.1", **options
        ) as cluster,
        library.Client(cluster, set_as_default=False) as local,
    ):
        yield local


def _run(client: Any, puzzle: Any, question: str, store: Store, split: Split, show: bool) -> Split:
    """Computes the shares that `split` lacks, and gives the split that they turn out to be of."""
    missing, run = split.missing(), uuid.uuid4().hex
    futures = [
        client.submit(_share, puzzle, question, part, split.parts, key=("gridwit-" + run, part))
        for part in missing
    ]
    library: Any = dask
    bar = tqdm(total=split.parts, initial=len(split.shares), unit="share", disable=not show)
    try:
        for future in library.as_completed(futures, loop=client.loop):
            line = future.result()
            split = store.add(line)
            bar.update()
            if not json.loads(line)["split"] and future is futures[-1] and len(futures) > 1:
                warnings.warn("this count does not split, so one worker does it all", stacklevel=4)
    finally:
        bar.close()
        client.cancel(futures)
    return split


def _share(puzzle: Any, question: str, part: int, parts: int) -> str:
    """Runs on one thread of a worker."""
    library: Any = dask
    worker = library.get_worker()
    task = worker.state.tasks.get(worker.get_current_task())

    def abandon_if_unwanted() -> None:
        # Dask cannot stop a running task, and a share may run for hours. A worker that is
        # `closing_gracefully` still hands on its results, so its shares go on.
        if getattr(task, "state", None) == "cancelled":
            raise CancelledError
        if worker.status.name in ("closing", "closed"):
            raise library.Reschedule

    threads = worker.state.nthreads
    memory = _MEMORY_SHARE * (worker.memory_manager.memory_limit or library.system.MEMORY_LIMIT)

    def compute(slots: int) -> str:
        with slots_of(worker, threads).held(slots, abandon_if_unwanted):
            limits = {"threads": 1, "memory_limit": int(memory * slots / threads)}
            return _native.share(puzzle._native, question, part, parts, limits, abandon_if_unwanted)

    # Every share holds a whole frontier, so a worker may not have room for one on each thread.
    if threads > 1:
        with contextlib.suppress(MemoryLimitError):
            return compute(1)
    return compute(threads)
