"""A folder of finished shares. Each file holds the line that `gridwit count --part` prints.

    STORE/PUZZLE-QUESTION/PLAN/I-of-N.json

A plan has a folder of its own, so the shares of another release or another N are kept, never mixed.
"""

import json
import os
import tempfile
from dataclasses import dataclass, field
from pathlib import Path


@dataclass
class Split:
    """The finished shares of one plan, by their number: each file's name and line."""

    parts: int
    shares: dict[int, tuple[str, str]] = field(default_factory=dict)

    def missing(self) -> list[int]:
        return [part for part in range(1, self.parts + 1) if part not in self.shares]


class Store:
    """The shares of one count. Without a folder they are only kept in memory."""

    def __init__(self, folder: Path | None, fingerprint: str, question: str) -> None:
        self._folder = folder and folder / f"{fingerprint}-{question}"
        self._count = (fingerprint, question)
        self.splits: dict[str, Split] = {}
        if self._folder:
            self._folder.mkdir(parents=True, exist_ok=True)
            for path in sorted(self._folder.glob("*/*.json")):
                try:
                    self._note(str(path), path.read_text(encoding="utf-8"))
                except (ValueError, KeyError, TypeError) as error:
                    raise ValueError(
                        f"{str(path)!r} is not a whole share of this count; "
                        "remove it to compute it again"
                    ) from error

    def add(self, line: str) -> Split:
        """Keeps a new share, and gives the split that it belongs to."""
        share = json.loads(line)
        name = f"{share['part']}-of-{share['parts']}.json"
        if self._folder:
            path = self._folder / share["plan"] / name
            _write_atomically(path, line + "\n")
            name = str(path)
        return self._note(name, line)

    def _note(self, name: str, line: str) -> Split:
        share = json.loads(line)
        if (share["input"], share["question"]) != self._count:
            raise ValueError("the share is of another count")
        split = self.splits.setdefault(share["plan"], Split(share["parts"]))
        split.shares[share["part"]] = (name, line)
        return split


def _write_atomically(path: Path, text: str) -> None:
    """Whenever the process dies, the file is either whole or absent."""
    path.parent.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory(dir=path.parent, prefix=".writing-") as scratch:
        draft = Path(scratch, "share")
        with draft.open("w", encoding="utf-8") as file:
            file.write(text)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
