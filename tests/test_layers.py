"""Imports point one way, and the public names are the ones that were promised."""

import ast
import subprocess
import sys
from pathlib import Path

import pytest

import nimlib
import nimlib.classroom
import nimlib.course

PACKAGE = Path(nimlib.__file__).parent
# Each may import only those before it. "engine" is the files at the top of the package.
LAYERS = [
    "engine",
    "course.student",
    "course.runner",
    "course.words",
    "course.play",
    "course.teaching",
    "course.content",
    "course.teaching.exercises.proofs",  # these two look up the course's content by name
    "course.teaching.code_tasks.exercise",
    "course.views",
    "course",
    "classroom",
    "launcher",
]
LIBRARIES = {
    "course.content": {"matplotlib"},
    "course.views": {"anywidget", "ipywidgets", "traitlets", "matplotlib"},
}
# The engine imports these only when a notebook asks for a board or a picture.
ON_REQUEST = {"nimlib.course.views.board.board", "nimlib.course.views.picture.picture"}


def layer_of(parts):
    longest_first = (".".join(parts[:length]) for length in range(len(parts), 0, -1))
    return next((name for name in longest_first if name in LAYERS), "engine")


def imports(path):
    package = path.relative_to(PACKAGE.parent).parts[:-1]
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name.split(".") for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            base = [*package[: len(package) - node.level + 1]] if node.level else []
            base += node.module.split(".") if node.module else []
            yield from ([*base, alias.name] for alias in node.names)


@pytest.mark.parametrize(
    "path", sorted(PACKAGE.rglob("*.py")), ids=lambda path: str(path.relative_to(PACKAGE))
)
def test_a_module_imports_only_from_below(path):
    layer = layer_of(path.relative_to(PACKAGE).with_suffix("").parts)
    for top, *rest in imports(path):
        if top == "nimlib":
            is_lower = LAYERS.index(layer_of(rest)) <= LAYERS.index(layer)
            assert is_lower or (layer == "engine" and ".".join([top, *rest]) in ON_REQUEST)
        elif layer not in ("classroom", "launcher"):
            assert top in sys.stdlib_module_names | LIBRARIES.get(layer, set())
            assert top not in ("threading", "subprocess", "multiprocessing", "socket", "urllib")


def test_importing_nimlib_loads_only_the_engine():
    unwanted = "{'ipywidgets', 'IPython', 'nimlib.course', 'nimlib.classroom', 'nimlib.launcher'}"
    script = f"import sys, nimlib; print({unwanted} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "set()\n"


def test_public_names_are_few_and_documented():
    assert set(nimlib.__all__) == {
        *("Position", "Move", "IllegalMoveError", "preset", "nim_sum", "is_winning"),
        *("winning_moves", "best_move", "search", "grundy", "board"),
        *("Game", "PileGame", "octal", "grundy_values", "period"),
    }
    docs = "".join(
        path.read_text(encoding="utf-8") for path in (PACKAGE.parent / "docs").glob("*.md")
    )
    methods = [name for name in vars(nimlib.course.Lesson) if not name.startswith("_")]
    for name in [*nimlib.__all__, *nimlib.course.__all__, *nimlib.classroom.__all__, *methods]:
        assert f"`{name}" in docs or f".{name}(" in docs, name
