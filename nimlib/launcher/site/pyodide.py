"""Get Pyodide, fit it for iPads, and run it under Node to pack what the browser will need."""

import json
import re
import shutil
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from zipfile import ZipFile

import segno

import nimlib

from . import npm

PYODIDE = npm.Package(
    "pyodide",
    "314.0.8",
    "sha512-74Wq1kXOC+CCEzAfxuRAO701nAcCMLjf8NrwvWpu8S41dVMXwXmLQ05dYB+F4e46AdnGo0oq7YHSVUpHsoarLQ==",
)
_PARTS = (
    "pyodide.mjs",
    "pyodide.asm.mjs",
    "pyodide.asm.wasm",
    "pyodide-lock.json",
    "python_stdlib.zip",
)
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
# zipimport reads each module twice, first only to name its file, and again for every page.
_READ_MODULES_ONCE = {
    "sitecustomize.py": (
        "import functools, zipimport\n"
        "zipimport._get_module_code = functools.cache(zipimport._get_module_code)"
    )
}
# iOS 18 accepts wasm-gc and may then crash (Pyodide's issue 5428, WebKit's bug 293113). Each script
# tries one such module, and falls back if that throws. notices/pyodide.txt tells of the change.
_WASM_GC_TRIALS = {
    "pyodide.mjs": (
        b"let e=await WebAssembly.compile(G);return await WebAssembly.instantiate(e)}"
        b"catch(e){if(e instanceof WebAssembly.CompileError)return;"
    ),
    "pyodide.asm.mjs": b"trampolineModule=getWasmTrampolineModule()}catch(e){return 0}",
}
_REFUSAL = b"if(globalThis.nimlibAvoidsWasmGc)throw new WebAssembly.CompileError();"
_EMBEDDED_MODULE = re.compile(rb"AGFzbQ|0061736d")  # WebAssembly's signature, in base 64 or hex


def get_pyodide() -> dict[str, bytes]:
    """Its files, by name."""
    npm.find_program("node")
    package = PYODIDE.files()
    parts = {name: package[name] for name in _PARTS}
    for name, trial in _WASM_GC_TRIALS.items():
        if parts[name].count(trial) != 1 or len(_EMBEDDED_MODULE.findall(parts[name])) != 1:
            raise ValueError(
                f"{name} in Pyodide {PYODIDE.version} has changed how it uses wasm-gc, which can "
                f"crash an iPad. Bring _WASM_GC_TRIALS up to date in {__file__}."
            )
        parts[name] = parts[name].replace(trial, _REFUSAL + trial)
    return parts


def _write_lean_library(whole: Path, lean: Path) -> None:
    with ZipFile(whole) as source, ZipFile(lean, "w") as target:
        kept = (name for name in source.namelist() if not name.startswith("asyncio/"))
        library = {name: source.read(name) for name in kept}
        for name, content in (library | _STAND_INS | _READ_MODULES_ONCE).items():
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
        command = ["node", "pack.mjs", json.dumps({**mounts, "/job": temporary})]
        npm.run(command, folder, "Pyodide, which needs Node.js 20 or later, did not finish")
        report = json.loads((folder / "report.json").read_bytes())
        if "fault" in report:
            raise ValueError(report["fault"])
        return report, {path.stem: path.read_bytes() for path in (folder / "out").iterdir()}
