"""The site's host for activities. It runs on Pyodide, where worker.js carries its messages."""

import json
import random
import sys
from collections.abc import Callable, Mapping, Sequence
from importlib.machinery import ModuleSpec
from pathlib import Path
from types import ModuleType
from typing import Any, cast
from zipimport import zipimporter

from ... import _watchdog
from ...course import syllabus
from ...course.runner import Runner
from ...course.views import figures
from ...course.views.hosts import without_widgets
from ...course.views.session import Session
from ...notation import without_addresses

_LASTING = {*sys.stdlib_module_names, "__main__", "pyodide", "_pyodide", "_pyodide_core"}
_RECURSION_LIMIT = sys.getrecursionlimit()


class CellFault(Exception):
    pass


def prepare(course: Mapping[str, Any]) -> None:
    """A browser has no notebooks and no matplotlib, so it is given what was made from them."""
    figures.READY_MADE.update(course["figures"])
    syllabus.use_outline(course["outline"], course.get("questions", ()))


class Page:
    def __init__(self, page: Mapping[str, Any], runner: Runner) -> None:
        self._runner = runner
        self._sessions: list[Session] = self._runner.shown
        self._shown_by: dict[str, list[Session]] = {}
        sys.modules["IPython.display"] = cast(ModuleType, self._runner.display_module)
        with without_widgets():
            for where, source in page["cells"]:
                before = len(self._sessions)
                self._run_authors(source, where)
                self._shown_by[where] = self._sessions[before:]

    def _run_authors(self, source: str, where: str) -> None:
        self._runner.run(source, where)

    def check(self, previews: Mapping[str, list[str]]) -> None:
        """At build time: each cell must show here what it showed in a real kernel."""
        for where, sessions in self._shown_by.items():
            if [without_addresses(repr(session)) for session in sessions] == previews[where]:
                continue
            for fault in self._runner.faults:
                if fault.where == where or not fault.used_stand_in:
                    raise CellFault(
                        f"{fault.where} cannot run in a browser, which has only Python's standard "
                        f"library and nimlib ({fault.reason}). Change it, or tag it lab-only."
                    )
            raise CellFault(
                f"{where} would show something else on the site. If it is drawn by chance, call "
                "random.seed(1) first. End the cell with the activity, or give it to display()."
            )

    def view(self, activity: int) -> str:
        return self._sessions[activity].view

    def views(self) -> list[str]:
        return [session.view for session in self._sessions]

    def receive(self, activity: int, message: str) -> str:
        """The effect, as JSON."""
        effect = self._sessions[activity].receive(json.loads(message))
        return json.dumps(effect and effect._asdict())


def open_page(page: Mapping[str, Any]) -> Page:
    if "ids" not in page:
        return Page(page, Runner())
    from .code_page import CodePage  # only now, so that other pages never download it

    return CodePage(page)


def qr_code(link: str) -> str:
    import segno

    return str(segno.make_qr(link).svg_data_uri(scale=8, light="white"))


class SpareModules:
    """Finds a module that no page imported at build time, in a zip that is fetched for it."""

    def __init__(self, zips: Mapping[str, Sequence[str]], fetch: Callable[[str], None]) -> None:
        self._zips, self._fetch = zips, fetch

    def find_spec(self, name: str, *_: object) -> ModuleSpec | None:
        *packages, _last = parts = name.split(".")
        for archive, modules in self._zips.items():
            if name in modules or parts[0] in modules:
                if not Path(f"/{archive}.zip").exists():
                    self._fetch(archive)
                if spec := zipimporter("/".join([f"/{archive}.zip", *packages])).find_spec(name):
                    return spec
        return None


def start(settings: str, fetch: Callable[[str], None], set_timer: Callable[[float], None]) -> Page:
    known = json.loads(settings)
    _watchdog.browser_timer = set_timer
    sys.meta_path.append(SpareModules(known["spare"], fetch))
    prepare(known["course"])
    return open_page(known["page"])


def forget_page() -> None:
    """The next page imports nimlib and the author's modules afresh, this one among them."""
    for name in [name for name in sys.modules if name.partition(".")[0] not in _LASTING]:
        del sys.modules[name]
    sys.meta_path[:] = [each for each in sys.meta_path if not isinstance(each, SpareModules)]
    sys.setrecursionlimit(_RECURSION_LIMIT)
    random.seed()
