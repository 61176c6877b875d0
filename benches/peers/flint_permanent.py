"""Exact permanents by FLINT. python-flint has no permanent, but the library inside it does."""

import ctypes
from pathlib import Path

import flint

from .driver import matrix, serve

folder = Path(flint.__file__).parents[1] / "python_flint.libs"
library = ctypes.CDLL(str(next(folder.glob("libflint*"))))
library.fmpz_mat_entry.restype = ctypes.c_void_p
library.fmpz_get_str.restype = ctypes.c_char_p


def permanent(rows: list[list[int]]) -> int:
    word, square, result = ctypes.c_long, ctypes.create_string_buffer(64), ctypes.c_long()
    library.fmpz_mat_init(square, word(len(rows)), word(len(rows)))
    for i, row in enumerate(rows):
        for j, entry in enumerate(row):
            address = library.fmpz_mat_entry(square, word(i), word(j))
            library.fmpz_set_si(ctypes.c_void_p(address), word(entry))
    library.fmpz_mat_permanent(ctypes.byref(result), square)
    return int(library.fmpz_get_str(None, 10, ctypes.byref(result)))


if __name__ == "__main__":
    serve(lambda header, rows, question: permanent(matrix(rows)), ([2, 2], ["##", "##"]))
