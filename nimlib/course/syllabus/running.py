"""Running a notebook's statements with no kernel and no screen, to get its exercises."""

from __future__ import annotations

import ast
import builtins
import sys
import warnings
from collections.abc import Callable, Iterator, Sequence
from contextlib import chdir, contextmanager, redirect_stdout
from dataclasses import replace
from io import StringIO
from pathlib import Path
from types import ModuleType
from typing import Any, NamedTuple, NoReturn

from ..student import call_student
from ..teaching.assignments import Assignment
from ..views.hosts import without_widgets
from .statements import Statement, needed, setting_exercises

_BLANK = "blank "
_FOR_SCREENS = ("IPython", "ipywidgets", "matplotlib")


class Findings(NamedTuple):
    assignments: dict[int, Assignment]
    lab_only: set[int]
    faults: list[str]  # in statements that the exercises are seen to need
    doubts: list[str]  # in the others


def find_exercises(statements: Sequence[Statement], folder: Path, *, run_all: bool) -> Findings:
    """Only with `run_all` is it certain that they are as a kernel would make them."""
    setting = {statement.index for statement in setting_exercises(statements)}
    statements = [_with_blank_answers(s) if s.index in setting else s for s in statements]
    chosen = needed(statements, (statements[index] for index in setting))
    found = Findings({}, set(), [], [])
    names = _Names(__name__="__main__", __builtins__=vars(builtins) | {"__import__": _import})
    names["display"] = _Unseen()
    quiet = warnings.catch_warnings(action="ignore")
    with _working_in(folder), without_widgets(), redirect_stdout(StringIO()), quiet:
        for statement in statements if run_all else chosen:
            try:
                call_student(exec, statement.code, names)
            except ValueError as fault:
                told = " ".join(f"{statement.where} does not run. {fault}".split())
                if statement in chosen:
                    found.faults.append(told)
                elif any(isinstance(names.get(name), _Unseen) for name in statement.reads):
                    names |= dict.fromkeys(statement.binds, _Unseen())  # the stand-in fell short
                else:
                    found.doubts.append(told)
            for lesson in (v for v in names.values() if type(v).__name__ == "Lesson"):
                if statement.lab_only:
                    found.lab_only.update(lesson._assignments.keys() - found.assignments.keys())
                found.assignments.update(lesson._assignments)
    return found


def forget_modules(folder: Path) -> dict[str, ModuleType]:
    """Take out the author's own, so that each notebook imports them afresh, as in a kernel."""
    tops = {path.stem for path in folder.iterdir()} - {"nimlib"}
    own = [
        name
        for name, module in sys.modules.copy().items()
        if name.partition(".")[0] in tops
        and Path(getattr(module, "__file__", None) or "").is_relative_to(folder)
    ]
    return {name: sys.modules.pop(name) for name in own}


@contextmanager
def _working_in(folder: Path) -> Iterator[None]:
    folder, path = folder.resolve(), sys.path[:]
    in_use = forget_modules(folder)
    sys.path.append(str(folder))
    sys.path_importer_cache.pop(str(folder), None)  # a file may be newer than its listing
    try:
        with chdir(folder):
            yield
    finally:
        forget_modules(folder)
        sys.modules.update(in_use)
        sys.path[:] = path


class _Unseen:
    """Stands in for whatever would draw, and does nothing. It never passes for a value."""

    def __getattr__(self, name: str) -> _Unseen:
        if name.startswith("__"):
            raise AttributeError(name)
        return self

    def __call__(self, *_: object, **__: object) -> _Unseen:
        return self

    __getitem__ = __enter__ = __call__

    def __exit__(self, *_: object) -> None: ...

    def __iter__(self) -> Iterator[_Unseen]:
        return iter((self, self))  # a figure and its axes

    def __repr__(self) -> NoReturn:
        raise TypeError("Off screen, a plot or a slider has no value.")

    __bool__ = __index__ = __repr__


def _import(name: str, *rest: Any, **named: Any) -> Any:
    return _Unseen() if name.partition(".")[0] in _FOR_SCREENS else __import__(name, *rest, **named)


def _with_blank_answers(statement: Statement) -> Statement:
    """A code task needs only the name of the student's function, whatever state that is in."""
    for node in ast.walk(statement.node):
        match node:
            case ast.Call(ast.Name("CodeTask") | ast.Attribute(_, "CodeTask"), arguments, named):
                for answer in [*arguments[1:2], *(k.value for k in named if k.arg == "function")]:
                    if isinstance(answer, ast.Name):
                        answer.id = _BLANK + answer.id
    return replace(statement)  # to be compiled again


class _Names(dict[str, Any]):
    def __missing__(self, name: str) -> Callable[..., None]:
        if not name.startswith(_BLANK):
            raise KeyError(name)

        def blank(*_: object) -> None: ...

        blank.__name__ = blank.__qualname__ = name.removeprefix(_BLANK)
        return blank
