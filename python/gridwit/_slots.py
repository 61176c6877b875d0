"""A worker's memory as equal slots, one for each thread, of which a share may take several."""

import contextlib
import threading
import weakref
from collections.abc import Callable, Iterator

_POLL_SECONDS = 0.1


class Slots:
    """Grants in the order of asking, so that small shares cannot starve a large one."""

    def __init__(self, total: int) -> None:
        self._free = total
        self._waiting: list[object] = []
        self._changed = threading.Condition()

    @contextlib.contextmanager
    def held(self, slots: int, check: Callable[[], None]) -> Iterator[None]:
        """Waits for so many slots. `check` may raise to end the wait."""
        ticket = object()
        with self._changed:
            self._waiting.append(ticket)
            try:
                check()
                while self._waiting[0] is not ticket or self._free < slots:
                    self._changed.wait(_POLL_SECONDS)
                    check()
                self._free -= slots
            finally:
                self._waiting.remove(ticket)
                self._changed.notify_all()
        try:
            yield
        finally:
            with self._changed:
                self._free += slots
                self._changed.notify_all()


_BY_WORKER: weakref.WeakKeyDictionary[object, Slots] = weakref.WeakKeyDictionary()


def slots_of(worker: object, total: int) -> Slots:
    """One process may hold several workers, each with memory of its own."""
    return _BY_WORKER.setdefault(worker, Slots(total))
