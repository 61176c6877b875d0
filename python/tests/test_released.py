"""A program written against the released package still runs, with its pickles and Dask store."""

import subprocess
import sys
from pathlib import Path

PROGRAM = Path(__file__).parents[2] / "tests" / "released" / "program.py"


def test_the_released_program_runs() -> None:
    done = subprocess.run([sys.executable, PROGRAM], capture_output=True, text=True, timeout=300)
    assert (done.returncode, done.stdout) == (0, "ok\n"), done.stderr
