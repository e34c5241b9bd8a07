"""On Pyodide under Node, at build time: try every page, and byte-compile what it imported.

The first views come from here, so that they are those of the very Python that will answer them.
"""

import json
import marshal
import sys
from collections.abc import Iterable
from importlib import import_module
from importlib.util import MAGIC_NUMBER
from pathlib import Path
from pkgutil import walk_packages
from typing import Any
from zipfile import ZipFile, ZipInfo

from . import worker

_JOB = Path("/job")
# Only a teacher's computer runs these. All else is packed, since a button may import it later.
_NOT_IN_BROWSERS = ("nimlib.launcher", "nimlib.classroom.paper", "nimlib.views.screen")
_UNCHECKED_PYC = MAGIC_NUMBER + (1).to_bytes(4, "little") + bytes(8)


def main() -> None:
    job = json.loads((_JOB / "job.json").read_bytes())
    try:
        report = _pack(job)
    except worker.CellFault as fault:
        report = {"fault": str(fault)}
    (_JOB / "report.json").write_text(json.dumps(report), encoding="utf-8")


def _pack(job: dict[str, Any]) -> dict[str, Any]:
    worker.prepare(job["course"])
    views = {page["name"]: worker.Page(page).views() for page in job["pages"]}
    for module in walk_packages(import_module("nimlib").__path__, "nimlib."):
        if not module.name.startswith(_NOT_IN_BROWSERS):
            import_module(module.name)
    start = set(sys.modules) - {__name__}
    worker.qr_code("")
    qr = set(sys.modules) - start - {__name__}
    _write_zip("start", start)
    _write_zip("qr", qr)
    with ZipFile(_JOB / "python_stdlib.zip") as library:
        rest = {name.split("/")[0].removesuffix(".py") for name in library.namelist()}
    return {"views": views, "spare": {"qr": sorted(qr), "library": sorted(rest)}}


def _write_zip(name: str, modules: Iterable[str]) -> None:
    specs = (getattr(sys.modules[module], "__spec__", None) for module in modules)
    found = {spec.name: spec for spec in specs if spec and spec.has_location}
    with ZipFile(_JOB / "out" / f"{name}.zip", "w") as archive:
        for module, spec in sorted(found.items()):
            path = module.replace(".", "/") + "/__init__" * bool(spec.submodule_search_locations)
            source = spec.loader.get_source(module)
            # Without docstrings the standard library is a fifth smaller.
            level = 2 * (module.partition(".")[0] in sys.stdlib_module_names)
            code = compile(source, f"{path}.py", "exec", dont_inherit=True, optimize=level)
            archive.writestr(ZipInfo(f"{path}.pyc"), _UNCHECKED_PYC + marshal.dumps(code))
