"""Get Pyodide, once, and run it under Node to pack what the browser will need."""

import json
import shutil
import subprocess
import sys
import tarfile
from base64 import b64encode
from hashlib import sha512
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from zipfile import ZipFile

import segno
from platformdirs import user_cache_path

import nimlib

VERSION = "314.0.8"
SHA512 = "74Wq1kXOC+CCEzAfxuRAO701nAcCMLjf8NrwvWpu8S41dVMXwXmLQ05dYB+F4e46AdnGo0oq7YHSVUpHsoarLQ=="
_PARTS = (
    "pyodide.mjs",
    "pyodide.asm.mjs",
    "pyodide.asm.wasm",
    "pyodide-lock.json",
    "python_stdlib.zip",
)
_PATIENCE = 900
# Pyodide imports these as it starts, for an event loop and an installer that lessons never use.
# With what they import in turn, they are a third of the Python that a page would wait for.
_STAND_INS = {
    "asyncio.py": "",
    "pyodide/webloop.py": "def _initialize_event_loop(): ...",
    "pyodide/_package_loader.py": (
        "from pathlib import Path\n"
        "SITE_PACKAGES = DSO_DIR = Path('/lib')\n"
        "def init_loaded_packages(): ..."
    ),
}


def get_pyodide() -> dict[str, bytes]:
    """Its files, by name."""
    _program("node")
    archive = user_cache_path("nimlib") / f"pyodide-{VERSION}.tgz"
    if not archive.is_file() or not _is_genuine(archive):
        _download(archive)
    with tarfile.open(archive) as package:
        members = {name: package.extractfile(f"package/{name}") for name in _PARTS}
        return {name: member.read() for name, member in members.items() if member}


def _is_genuine(archive: Path) -> bool:
    return b64encode(sha512(archive.read_bytes()).digest()).decode() == SHA512


def _download(archive: Path) -> None:
    npm = _program("npm")
    print(f"Getting Pyodide {VERSION} through npm (6 MB, only this once).", file=sys.stderr)
    archive.parent.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(dir=archive.parent) as temporary:
        command = [npm, "pack", f"pyodide@{VERSION}", "--ignore-scripts", "--loglevel=error"]
        _run([*command, "--no-update-notifier"], Path(temporary), "npm could not get Pyodide")
        fetched = Path(temporary, archive.name)
        if not _is_genuine(fetched):
            raise OSError(f"What npm gave as Pyodide {VERSION} has the wrong checksum.")
        fetched.replace(archive)


def _program(name: str) -> str:
    if path := shutil.which(name):
        return path
    raise OSError(f"Building the site needs Node.js, and I cannot find `{name}`. See nodejs.org.")


def _run(command: list[str], folder: Path, failure: str) -> None:
    try:
        ended = subprocess.run(
            command,
            cwd=folder,
            capture_output=True,
            encoding="utf-8",
            errors="replace",
            timeout=_PATIENCE,
        )
    except subprocess.TimeoutExpired:
        raise OSError(f"{failure} in {_PATIENCE // 60} minutes.") from None
    if ended.returncode:
        raise OSError(f"{failure}: {' '.join(ended.stderr.split())[:300]}")


def _write_lean_library(whole: Path, lean: Path) -> None:
    with ZipFile(whole) as source, ZipFile(lean, "w") as target:
        kept = (name for name in source.namelist() if not name.startswith("asyncio/"))
        for name, content in ({name: source.read(name) for name in kept} | _STAND_INS).items():
            target.writestr(name, content)


def pack(pyodide: dict[str, bytes], job: Any, course: Path) -> tuple[Any, dict[str, bytes]]:
    """Give a job to packing.py. It answers with a report and some zips of byte code."""
    folders = {
        "/sources/nimlib": Path(nimlib.__file__).parent,
        "/sources/segno": Path(segno.__file__).parent,
        "/course": course,
    }
    with TemporaryDirectory() as temporary:
        folder = Path(temporary)
        for name, content in pyodide.items():
            (folder / name).write_bytes(content)
        _write_lean_library(folder / "python_stdlib.zip", folder / "lean.zip")
        shutil.copy(Path(__file__).with_name("pack.mjs"), folder)
        (folder / "job.json").write_text(json.dumps(job), encoding="utf-8")
        (folder / "out").mkdir()
        mounts = {inside: str(path.resolve()) for inside, path in folders.items()}
        command = [_program("node"), "pack.mjs", json.dumps({**mounts, "/job": temporary})]
        _run(command, folder, "Pyodide, which needs Node.js 20 or later, did not finish")
        report = json.loads((folder / "report.json").read_bytes())
        if "fault" in report:
            raise ValueError(report["fault"])
        return report, {path.stem: path.read_bytes() for path in (folder / "out").iterdir()}
