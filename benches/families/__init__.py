"""Seeded families of cases. A name such as `perm_n30_s1` stands for the same case everywhere."""

from . import jigsaws, mazes, rooks


def text(name: str) -> str:
    """The judge file for `rooks/NAME`, `maze/NAME/T` or `jigsaw/NAME`."""
    puzzle, _, rest = name.partition("/")
    return {"rooks": rooks.text, "maze": mazes.text, "jigsaw": jigsaws.text}[puzzle](rest)
