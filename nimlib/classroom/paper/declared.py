"""A lesson's exercises, found by running its notebook, so that a teacher's edits count."""

import ast
from contextlib import redirect_stdout
from io import StringIO
from typing import Any

from ...course import Lesson
from ...syllabus import Notebook
from ...views.exercise import ExerciseCard


def declared_exercises(notebook: Notebook) -> list[ExerciseCard]:
    names: dict[str, Any] = {"__name__": "__main__", "display": lambda *_, **__: None}
    with redirect_stdout(StringIO()):
        for number, (kind, source, tags) in enumerate(notebook.cells(), 1):
            if kind != "code" or "lab-only" in tags:
                continue
            try:
                _run(source, names)
            except Exception as fault:
                # Other cells may need Jupyter. If an exercise depends on one, it fails in turn.
                if ".exercise(" in source:
                    reason = " ".join(f"{type(fault).__name__}: {fault}".split())
                    raise ValueError(
                        f"Cell {number} of {notebook.path.name} does not run. {reason}"
                    ) from fault
    lessons = [value for value in names.values() if isinstance(value, Lesson)]
    cards = {number: card for lesson in lessons for number, card in lesson._exercises.items()}
    if not cards:
        raise ValueError(
            f"{notebook.path.name} has no exercises to print. Give a lesson's number, or rules."
        )
    return list(cards.values())


def _run(source: str, names: dict[str, Any]) -> None:
    for statement in ast.parse(source).body:
        match statement:
            case ast.Expr(ast.Call(ast.Attribute(ast.Name(name), method))) if (
                isinstance(names.get(name), Lesson) and method != "exercise"
            ):
                continue  # boards, figures and testers only take time
        exec(compile(ast.Module([statement], []), "<cell>", "exec"), names)
