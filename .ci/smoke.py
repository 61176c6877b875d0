"""Installs each download outside the checkout, and runs the README's examples without Rust."""

import os
import re
import shutil
import subprocess
import tempfile
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
EXE = ".exe" if os.name == "nt" else ""


def run(*command: str | Path, cwd: Path = ROOT, **variables: str) -> str:
    """The output of a command that must succeed, with these variables in its environment."""
    environment = {**os.environ, **variables}
    return subprocess.check_output(command, cwd=cwd, env=environment, encoding="utf-8")


def environment(folder: Path) -> Path:
    """Makes a virtual environment, and gives the folder of its programs."""
    venv.create(folder, with_pip=True, symlinks=not EXE)
    return folder / ("Scripts" if EXE else "bin")


def archive(file: Path) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        shutil.unpack_archive(file, scratch)
        (folder,) = Path(scratch).iterdir()
        command = str(folder / f"gridwit{EXE}")

        def gridwit(arguments: str) -> str:
            # The command is a right solution of each problem.
            own = {"./my_program": [command, "judge"]}
            words = [part for word in arguments.split() for part in own.get(word, [word])]
            return run(command, *words, cwd=folder, PATH=str(folder))

        readme = (folder / "README.md").read_text(encoding="utf-8")
        transcripts = re.findall(r"^\$ gridwit (.*)\n((?:(?!```|\$ ).*\n)*)", readme, re.MULTILINE)
        others = re.findall(r"\| `gridwit ([^`]*)` \|", readme)
        assert transcripts and others, "the README has lost its examples"
        for arguments, shown in transcripts:
            assert gridwit(arguments) == shown, f"gridwit {arguments} differs from the README"
        for arguments in others:
            assert gridwit(arguments), f"gridwit {arguments} printed nothing"
        for extra in [*folder.glob("completions/*"), folder / "man" / "man1" / "gridwit.1"]:
            assert "stress" in extra.read_text(encoding="utf-8"), f"{extra.name} lacks a verb"


def wheel(file: Path) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        programs = environment(Path(scratch, "user"))
        shutil.copytree(ROOT / "examples", Path(scratch, "examples"))
        readme = (ROOT / "README.md").read_text(encoding="utf-8")
        (examples,) = re.findall(r"```pycon\n(.*?)```", readme, re.DOTALL)
        Path(scratch, "readme.txt").write_text(examples, encoding="utf-8")
        for words in ["pip", "install", "--no-index", str(file)], ["doctest", "readme.txt"]:
            run(programs / "python", "-m", *words, cwd=Path(scratch), PATH=str(programs))


def playground(folder: Path) -> None:
    """Opens released links in Chromium."""
    run("node", "build/tests/released.js", cwd=ROOT / "web", PLAYGROUND=str(folder))
