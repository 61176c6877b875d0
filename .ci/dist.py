#!/usr/bin/env python3
"""Builds what users download into `dist`, and tries each file as they would."""

import argparse
import json
import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Any

import smoke
from smoke import EXE, ROOT, run

DIST = ROOT / "dist"
COMPLETIONS = {
    "bash": "gridwit.bash",
    "zsh": "_gridwit",
    "fish": "gridwit.fish",
    "powershell": "_gridwit.ps1",
}
DOCUMENTS = ["README.md", "CONTRIBUTING.md", "LICENSE-APACHE", "LICENSE-MIT"]
NOTICES = "THIRD-PARTY-LICENSES"


def metadata(*options: str) -> Any:
    return json.loads(run("cargo", "metadata", "--locked", "--format-version=1", *options))


def version() -> str:
    return str(metadata("--no-deps")["packages"][0]["version"])


def host() -> str:
    return run("rustc", "--print", "host-tuple").strip()


def licences(package: str, target: str) -> str:
    """The licence texts of the crates that are linked into `package`."""
    tree = ["--locked", "--edges=normal,no-proc-macro", "--prefix=none", f"--target={target}"]
    linked = run("cargo", "tree", f"--package={package}", *tree).splitlines()
    names = {tuple(line.split()[:2]) for line in linked}
    texts = []
    for crate in metadata(f"--filter-platform={target}")["packages"]:
        if crate["source"] and (crate["name"], f"v{crate['version']}") in names:
            texts.append(f"==== {crate['name']} {crate['version']}: {crate['license']}\n")
            files = sorted(Path(crate["manifest_path"]).parent.iterdir())
            kept = [f for f in files if f.name.upper().startswith(("LICEN", "COPY", "NOTICE"))]
            texts += [file.read_text(encoding="utf-8") for file in kept if file.is_file()]
    return "\n".join(texts)


def archive(scratch: Path) -> None:
    """The command with its completions, manual page, manual and examples."""
    run("cargo", "build", "--release", "--locked", "--bin", "gridwit")
    folder = scratch / f"gridwit-{version()}-{host()}"
    for name in "docs", "examples":
        shutil.copytree(ROOT / name, folder / name)
    for name in DOCUMENTS:
        shutil.copy(ROOT / name, folder)
    built = Path(metadata("--no-deps")["target_directory"], "release", f"gridwit{EXE}")
    command = shutil.copy(built, folder)
    texts = {
        f"completions/{file}": run(command, "completions", shell)
        for shell, file in COMPLETIONS.items()
    }
    texts |= {"man/man1/gridwit.1": run(command, "man"), NOTICES: licences("gridwit", host())}
    for name, text in texts.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(text.encode())
    form = "zip" if EXE else "gztar"
    smoke.archive(Path(shutil.make_archive(str(DIST / folder.name), form, scratch, folder.name)))


def python(scratch: Path) -> None:
    """The source distribution, and the abi3 wheel that is built from it, which tests both."""
    tools = smoke.environment(scratch / "tools")
    pinned = ROOT / "python" / "requirements-dev.txt"
    run(tools / "python", "-m", "pip", "install", "--quiet", "--constraint", pinned, "maturin")
    run(tools / "maturin", "sdist", "--out", DIST)
    shutil.unpack_archive(DIST / f"gridwit-{version()}.tar.gz", scratch)
    source = scratch / f"gridwit-{version()}"
    (source / "python" / "gridwit" / NOTICES).write_bytes(
        licences("gridwit-python", host()).encode()
    )
    # Archives hold fixed file times, by which cargo would take a cached build for current.
    for file in source.rglob("*"):
        os.utime(file)
    options = ["--release", "--target-dir", metadata("--no-deps")["target_directory"]]
    run(tools / "maturin", "build", *options, "--out", scratch / "wheel", cwd=source)
    (wheel,) = (scratch / "wheel").glob("*-abi3-*.whl")
    smoke.wheel(Path(shutil.copy(wheel, DIST)))


def playground(_scratch: Path) -> None:
    """A folder for any static host."""
    npm, web, folder = shutil.which("npm") or "npm", ROOT / "web", DIST / "playground"
    run(npm, "ci", "--no-audit", "--no-fund", cwd=web)
    print(run(npm, "run", "build", cwd=web).splitlines()[-1])
    shutil.rmtree(folder, ignore_errors=True)
    shutil.copytree(web / "dist", folder)
    (folder / NOTICES).write_bytes(licences("gridwit-web", "wasm32-unknown-unknown").encode())
    smoke.playground(folder)


PARTS: dict[str, Callable[[Path], None]] = {
    "archive": archive,
    "python": python,
    "playground": playground,
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", help=f"any of {', '.join(PARTS)} [default: all]")
    parser.add_argument("--tag", help="fail unless this is v and the version")
    arguments = parser.parse_args()
    if unknown := set(arguments.parts) - set(PARTS):
        parser.error(f"there is no part {min(unknown)!r}")
    if arguments.tag not in (None, f"v{version()}"):
        parser.error(f"the tag is {arguments.tag!r}, but Cargo.toml has {version()}")
    DIST.mkdir(exist_ok=True)
    for part in arguments.parts or PARTS:
        with tempfile.TemporaryDirectory() as scratch:
            PARTS[part](Path(scratch))
        print(f"{part}: built into {DIST}, and tried")


if __name__ == "__main__":
    try:
        main()
    except subprocess.CalledProcessError as error:
        sys.exit(f"{error.stdout}{error}")
