"""The site's host for activities. It runs on Pyodide, where worker.js carries its messages."""

import ast
import json
import linecache
import sys
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from importlib.machinery import ModuleSpec
from pathlib import Path
from types import ModuleType
from typing import Any
from zipimport import zipimporter

from ...course import syllabus
from ...course.views import figures
from ...course.views.hosts import without_widgets
from ...course.views.session import Session

# What else a cell may display beside an activity. The page already holds it.
_STILL = ("HTML", "Image", "Latex", "Markdown", "Math", "SVG")


class CellFault(Exception):
    pass


def prepare(course: Mapping[str, Any]) -> None:
    """A browser has no notebooks and no matplotlib, so it is given what was made from them."""
    figures.READY_MADE.update(course["figures"])
    syllabus.use_outline(course["outline"])


class Page:
    def __init__(self, page: Mapping[str, Any]) -> None:
        """Run the statements that a page's activities need."""
        self._sessions: list[Session] = []
        self._names = {"__name__": "__main__", "display": self._display}
        sys.modules["IPython.display"] = stand_in = ModuleType("IPython.display")
        vars(stand_in).update(dict.fromkeys(_STILL, lambda *_, **__: None), display=self._display)
        for index, source, outputs in page["cells"]:
            where = f"Cell {index + 1} of {page['name']}.ipynb"
            before = len(self._sessions)
            try:
                self._run(source, where, has_result="execute_result" in outputs)
            except Exception as fault:
                raise CellFault(
                    f"{where} cannot run in a browser, which has only Python's standard library "
                    f"and nimlib ({type(fault).__name__}: {fault}). Change it, or tag it lab-only."
                ) from fault
            if len(self._sessions) - before != len(outputs):
                raise CellFault(
                    f"{where} shows an activity in a way that the site cannot follow. "
                    "End the cell with the activity, or give it to display()."
                )

    def _run(self, source: str, name: str, *, has_result: bool) -> None:
        # As IPython does, so that an author's function can be shown as a worked solution.
        linecache.cache[name] = (len(source), None, f"{source}\n".splitlines(keepends=True), name)
        module = ast.parse(source)
        last = module.body.pop() if has_result else None
        with without_widgets():
            exec(compile(module, name, "exec"), self._names)
            if isinstance(last, ast.Expr):
                self._display(eval(compile(ast.Expression(last.value), name, "eval"), self._names))

    def _display(self, *things: object, **_: object) -> None:
        self._sessions += [thing for thing in things if isinstance(thing, Session)]

    def view(self, activity: int) -> str:
        return self._sessions[activity].view

    def views(self) -> list[str]:
        return [session.view for session in self._sessions]

    def receive(self, activity: int, message: str) -> str:
        """The effect, as JSON."""
        effect = self._sessions[activity].receive(json.loads(message))
        return json.dumps(effect and effect._asdict())


def rehearse(page: Mapping[str, Any]) -> None:
    """In the build's kernel: print a page's views. A fault is for Pyodide to find and report."""
    real, views = sys.modules["IPython.display"], []
    with suppress(CellFault):
        views = Page(page).views()
    sys.modules["IPython.display"] = real
    print(f"\n{json.dumps(views)}")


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


def start(settings: str, fetch: Callable[[str], None]) -> Page:
    known = json.loads(settings)
    sys.meta_path.append(SpareModules(known["spare"], fetch))
    prepare(known["course"])
    return Page(known["page"])
