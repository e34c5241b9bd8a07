"""The one reader of notebooks: where they are, whose they are, and the exercises that they set.

To find the exercises it runs the statements that they need, or that may alter what they need.
"""

from __future__ import annotations

import ast
import builtins
import dis
import json
import linecache
import os
import re
import warnings
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import redirect_stdout, suppress
from dataclasses import dataclass
from functools import cached_property, lru_cache
from io import StringIO
from keyword import iskeyword
from pathlib import Path
from types import CodeType
from typing import Any, NamedTuple

from .play.student import call_student
from .teaching.exercises.slot import Slot
from .views.hosts import without_widgets
from .words.notation import listed

START_PAGE = "00_start_here.ipynb"
# Set when our copy of a lesson is served for someone who has a folder of their own.
OWN_FOLDER = "NIMLIB_FOLDER"
# Authors were once offered these numbers. Where one took it, our lesson's marks go to the spare.
_SPARE_NUMBERS = {13: 27, 14: 28, 15: 29, 16: 30, 17: 31}
_BLANK = "blank "
_DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)
_ALWAYS_BIND = (*_DEFINITIONS, ast.Assign, ast.Import, ast.ImportFrom)
_IMMUTABLE = {"Game", "Lesson", "PileGame", "Position", "octal", "preset"}
_HARMLESS = {"display", *dir(builtins)} - {"exec", "filter", "map", "next", "setattr"}
# These give names whose calls alter nothing that they are given.
_SHOWING = re.compile(r"(from|import) (nimlib|matplotlib|math)\b|[\w, ()]+ = plt\.")


@dataclass(frozen=True)
class Statement:
    index: int
    cell: int
    node: ast.stmt
    is_last: bool
    lab_only: bool
    where: str  # such as "Cell 3 of 06_nim_sum.ipynb"

    @cached_property
    def source(self) -> str:
        return ast.unparse(self.node)

    @cached_property
    def code(self) -> CodeType:
        try:
            return compile(ast.Module([self.node], []), self.where, "exec", dont_inherit=True)
        except SyntaxError as fault:  # it parses, but is out of place, like a stray `return`
            return compile(f"raise SyntaxError({fault.msg!r})", "<cell>", "exec")

    @cached_property
    def binds(self) -> set[str]:
        return _names(self.code, "STORE_NAME", "DELETE_NAME")

    @cached_property
    def reads(self) -> set[str]:
        """Its functions' global names too."""
        own = {self.node.target} if isinstance(self.node, ast.For) else set()
        counters = {n.id for target in own for n in ast.walk(target) if isinstance(n, ast.Name)}
        return _names(self.code, "LOAD_NAME", "LOAD_GLOBAL", "STORE_GLOBAL") - counters


def _root(node: ast.expr) -> str:
    """The name that a.b[0].c() starts with. A literal's methods are as harmless as its type."""
    while isinstance(node, (ast.Subscript, ast.Attribute, ast.Call)):
        node = node.func if isinstance(node, ast.Call) else node.value
    return node.id if isinstance(node, ast.Name) else "str"


def _names(code: CodeType, *operations: str) -> set[str]:
    return {name for operation, name in _uses(code) if operation in operations}


@lru_cache(maxsize=256)
def _uses(code: CodeType) -> set[tuple[str, str]]:
    inner = (_uses(each) for each in code.co_consts if isinstance(each, CodeType))
    named = (op for op in dis.get_instructions(code) if op.opcode in dis.hasname)
    return {(op.opname, op.argval) for op in named}.union(*inner)


def _only_looks(statement: Statement, harmless: set[str]) -> bool:
    for node in ast.walk(statement.node):
        match node:
            case ast.Call(function) if _root(function) not in harmless:
                return False
            case ast.AugAssign() | ast.Delete():
                return False
            case ast.Subscript(ctx=ast.Store()) | ast.Attribute(ctx=ast.Store()):
                return False
    return True


def _is_immutable(node: ast.AST, lessons: set[str]) -> bool:
    match node:
        case ast.Import() | ast.ImportFrom():
            return not re.search(r"\b(random|numpy)\b", ast.unparse(node))
        case ast.Assign(_, value):
            return _is_immutable(value, lessons)
        case ast.Tuple(parts):
            return all(_is_immutable(part, lessons) for part in parts)
        case ast.BinOp(left, _, right):
            return _is_immutable(left, lessons) and _is_immutable(right, lessons)
        case ast.Call(ast.Name(maker) | ast.Attribute(ast.Name(maker))):
            return maker in _IMMUTABLE | lessons
    return isinstance(node, (ast.Constant, ast.Lambda, *_DEFINITIONS))


def _alterations(statements: Sequence[Statement]) -> list[set[str]]:
    """What each statement may alter in place: unless it only looks, all that it can reach."""
    lessons = {name for s in statements if "Lesson" in s.reads for name in s.binds}
    assigned_by_calls = {name for s in statements for name in _names(s.code, "STORE_GLOBAL")}
    harmless = _HARMLESS | lessons
    made_from: dict[str, set[str]] = {}  # for each immutable name, such as a function's
    aliases: dict[str, set[str]] = {}  # for each mutable name, those that may share some of it
    found = []
    for statement in statements:
        node, binds, reached = statement.node, statement.binds, set(statement.reads)
        while more := {n for name in reached for n in made_from.get(name, ())} - reached:
            reached |= more
        mutable = (reached & assigned_by_calls).union(*(aliases.get(n, ()) for n in reached))
        only_looks = isinstance(node, _DEFINITIONS) or _only_looks(statement, harmless)
        found.append(set() if only_looks else mutable)
        harmless -= binds - lessons
        if not isinstance(node, _DEFINITIONS) and _SHOWING.match(statement.source):
            harmless |= binds
        elif _is_immutable(node, lessons):
            made_from |= dict.fromkeys(binds - lessons, statement.reads)
            aliases = {name: shared for name, shared in aliases.items() if name not in binds}
        else:
            aliases |= dict.fromkeys(mutable | binds, mutable | binds)
    return found


def needed(statements: Sequence[Statement], wanted: Iterable[Statement]) -> list[Statement]:
    """The wanted statements and those that they depend on, in order: a backward slice by names."""
    altered = _alterations(statements)
    chosen: set[int] = set()
    asked: set[tuple[str, int]] = set()
    waiting = [(statement, statement.index) for statement in wanted]
    while waiting:
        statement, used_at = waiting.pop()
        chosen.add(statement.index)
        # A function looks its names up when it is called, and not when it is defined.
        at = used_at if isinstance(statement.node, _DEFINITIONS) else statement.index
        for name in {name for name in statement.reads if (name, at) not in asked}:
            asked.add((name, at))
            for earlier in reversed(statements[:at]):
                match earlier.node:
                    case ast.ImportFrom(names=[ast.alias("*")]):
                        chosen.add(earlier.index)
                binds = name in earlier.code.co_names and name in earlier.binds
                if binds or name in altered[earlier.index]:
                    waiting.append((earlier, at))
                    if binds and isinstance(earlier.node, _ALWAYS_BIND):
                        break
    return [statements[index] for index in sorted(chosen)]


def _setting_exercises(statements: Iterable[Statement]) -> Iterator[Statement]:
    """Those that call .exercise(), or call a function of the notebook's that does."""
    setters = {"exercise"}
    for statement in statements:
        calls = (node.func for node in ast.walk(statement.node) if isinstance(node, ast.Call))
        if any(getattr(f, "attr", getattr(f, "id", "")) in setters for f in calls):
            if isinstance(statement.node, _DEFINITIONS):
                setters.add(statement.node.name)
            else:
                yield statement


def _blank_answers(statement: Statement) -> None:
    """A code task needs only the name of the student's function, whatever state that is in."""
    for node in ast.walk(statement.node):
        match node:
            case ast.Call(ast.Name("CodeTask") | ast.Attribute(_, "CodeTask"), arguments, named):
                for answer in [*arguments[1:2], *(k.value for k in named if k.arg == "function")]:
                    if isinstance(answer, ast.Name):
                        answer.id = _BLANK + answer.id


class _Names(dict[str, Any]):
    def __missing__(self, name: str) -> Callable[..., None]:
        if not name.startswith(_BLANK):
            raise KeyError(name)

        def blank(*_: object) -> None: ...

        blank.__name__ = blank.__qualname__ = name.removeprefix(_BLANK)
        return blank


def _parsed(source: str) -> list[ast.stmt]:
    """What is Python in a cell. A magic or a slip costs only the statement that it is in."""
    with suppress(SyntaxError, ValueError):
        return ast.parse(source).body
    if re.match(r"\s*%%(?!time\b|capture\b)", source):  # in another language
        return []
    source = re.sub(r"(?m)^( *)%time +", r"\1", source)
    lines = re.sub(r"(?m)^( *)(?:%%?|!)[\w./].*", r"\1pass", source).split("\n")
    edges = [n for n, line in enumerate(lines) if not n or re.match(r"[^\s#)\]}]", line)]
    edges.append(len(lines))
    body: list[ast.stmt] = []
    while len(edges) > 1:
        for end in reversed(edges[1:]):
            text = "\n" * edges[0] + "\n".join(lines[edges[0] : end])
            try:
                body += ast.parse(text).body
                break
            except (SyntaxError, ValueError) as fault:
                reason = str(fault.args[0])
        else:
            body += _failing(text.lstrip(), reason)
        edges = edges[edges.index(end) :]
    return body


def _failing(text: str, reason: str) -> list[ast.stmt]:
    """Stands for what is not Python, so that it is an error only if an exercise needs it."""
    roles = ["pass", *["lesson.exercise()"] * (".exercise(" in text)]
    if (bound := re.match(r"def (\w+)|(\w+) *=", text)) and (name := bound[1] or bound[2]):
        roles += [f"{name} = None"] * (name.isidentifier() and not iskeyword(name))
    return ast.parse(f"if __name__: raise SyntaxError({reason!r})\nelse: {'; '.join(roles)}").body


class Cell(NamedTuple):
    kind: str
    source: str
    tags: list[str]


class _Findings(NamedTuple):
    """What running a notebook's exercises found."""

    slots: list[Slot]
    optional: set[int]
    fault: str


@dataclass(frozen=True)
class Notebook:
    path: Path

    @property
    def number(self) -> int | None:
        """6 for 06_nim_sum; None for a page such as play."""
        digits = re.match(r"([0-9]+)[_ ]", self.path.name)
        return int(digits[1]) if digits else None

    @property
    def name(self) -> str:
        """nim_sum for 06_nim_sum."""
        return re.sub(r"^[0-9]+_", "", _plain(self.path.name))

    def cells(self) -> list[Cell]:
        try:
            cells = json.loads(self.path.read_bytes())["cells"]
            return [
                Cell(cell["cell_type"], "".join(cell["source"]), cell["metadata"].get("tags", []))
                for cell in cells
            ]
        except (ValueError, KeyError, TypeError, AttributeError, OSError) as fault:
            raise ValueError(
                f"{self.path.name} is damaged: it is not a readable notebook. Use a fresh copy."
            ) from fault

    def sources(self, kind: str) -> list[str]:
        """Empty for a damaged notebook, which must not break the pages that list it."""
        try:
            return [cell.source for cell in self.cells() if cell.kind == kind]
        except ValueError:
            return []

    @property
    def title(self) -> str:
        heading = re.search(r"^# (.+)", "\n".join(self.sources("markdown")), re.MULTILINE)
        return heading[1].strip() if heading else self.path.stem

    def statements(self) -> list[Statement]:
        found: list[Statement] = []
        with warnings.catch_warnings(action="ignore"):
            for place, (kind, source, tags) in enumerate(self.cells()):
                where = f"Cell {place + 1} of {self.path.name}"
                # So that an author's reference function can be printed as its task's solution.
                linecache.cache[where] = (len(source), None, source.splitlines(True), where)
                for node in (body := _parsed(source) if kind == "code" else []):
                    is_last, lab_only = node is body[-1], "lab-only" in tags
                    found.append(Statement(len(found), place, node, is_last, lab_only, where))
        return found

    def exercises(self) -> list[Slot]:
        """In the notebook's order. If one cannot be set, the error names the cell at fault."""
        reading = self._read()
        if reading.fault:
            raise ValueError(reading.fault)
        return reading.slots

    @property
    def exercise_numbers(self) -> list[int]:
        return sorted(slot.number for slot in self._read().slots)

    def _read(self) -> _Findings:
        try:
            statements = self.statements()
        except ValueError as damage:
            return _Findings([], set(), str(damage))
        setting = [*_setting_exercises(statements)]
        for statement in setting:
            _blank_answers(statement)
        names = _Names(__name__="__main__", display=lambda *_, **__: None)
        slots: dict[int, Slot] = {}
        optional, faults = set(), []
        quiet = warnings.catch_warnings(action="ignore")
        with without_widgets(), redirect_stdout(StringIO()), quiet:
            for statement in needed(statements, setting):
                try:
                    call_student(exec, statement.code, names)
                except ValueError as fault:
                    faults.append(" ".join(f"{statement.where} does not run. {fault}".split()))
                for lesson in (v for v in names.values() if type(v).__name__ == "Lesson"):
                    if statement.lab_only:
                        optional |= lesson._slots.keys() - slots.keys()
                    slots |= lesson._slots
        return _Findings([*slots.values()], optional, "".join(faults[:1]))


def packaged_folder() -> Path:
    """The notebooks that came with nimlib: inside a wheel, or beside the package in a clone."""
    package = Path(__file__).resolve().parent
    inside = package / "notebooks"
    return inside if inside.is_dir() else package.parent / "notebooks"


def course_folder() -> Path:
    """The current folder if it is a copy of the course, so that a teacher's edits count."""
    return Path.cwd() if Path(START_PAGE).is_file() else packaged_folder()


def _own_folder() -> Path:
    here = Path.cwd()
    return Path(os.environ.get(OWN_FOLDER, here)) if here == packaged_folder() else here


def notebooks(folder: Path | None = None) -> list[Notebook]:
    # By stem, so that 06_nim_sum comes before a student's 06_nim_sum-Copy1.
    paths = sorted((folder or course_folder()).glob("[!.]*.ipynb"), key=lambda path: path.stem)
    return [Notebook(path) for path in paths]


def _plain(name: str) -> str:
    return re.sub(r"[\s_-]+", "_", name.strip().lower().removesuffix(".ipynb"))


def _is_about_nim(notebook: Notebook) -> bool:
    """Outside a copy of the course, 06_x may be about another subject. A damaged one counts."""
    if notebook.path.with_name(START_PAGE).is_file():
        return True
    code = notebook.sources("code")
    return not code or any("nimlib" in source for source in code)


def _ours(number: int) -> Notebook | None:
    return next(map(Notebook, packaged_folder().glob(f"{number:02}_*.ipynb")), None)


def _authors(number: int, folder: Path) -> list[Notebook]:
    """The lessons with this number that are neither ours nor a renamed copy of ours."""
    ours = _ours(number)
    return [
        each
        for each in notebooks(folder)
        if each.number == number
        and not (ours and (ours.name in each.name or ours.title == each.title))
        and _is_about_nim(each)
    ]


def _claimants(number: int, folder: Path) -> list[Notebook]:
    """Whose a number may be, likeliest first. An author's lesson keeps it against ours."""
    found = _authors(number, folder) or [
        each for each in notebooks(folder) if each.number == number and _is_about_nim(each)
    ]
    stems, ours = {each.path.stem for each in found}, _ours(number)
    originals = (n for n in found if n.path.stem.rpartition("-Copy")[0] not in stems)
    return sorted(originals, key=lambda each: not ours or each.name != ours.name)


def would_clash(ours: Path, folder: Path) -> bool:
    """Whether our notebook, copied to the folder, would write to the marks of an author's."""
    number = Notebook(ours).number
    return bool(number and number not in _SPARE_NUMBERS and _authors(number, folder))


def marks_number(number: int, name: str, folder: Path | None = None) -> int:
    """The number under which our lesson keeps its marks: its own, unless an author has that."""
    if _ready_made is not None:
        file = f"{number:02}_{name}.ipynb"
        return next((lesson.number for lesson in _ready_made if lesson.file == file), number)
    folder = folder or _own_folder()
    if number not in _SPARE_NUMBERS or not _authors(number, folder):
        return number
    # Lesson 0 has no exercises, so that marks there are nobody's.
    return 0 if _authors(_SPARE_NUMBERS[number], folder) else _SPARE_NUMBERS[number]


def lessons(folder: Path | None = None) -> dict[int, Notebook]:
    """The lessons in order, by the number that their marks are kept under."""
    folder = folder or course_folder()
    found: dict[int, Notebook] = {}
    for number in sorted({each.number or 0 for each in notebooks(folder)} - {0}):
        for notebook in _claimants(number, folder)[:1]:
            found[number] = notebook
        if (ours := _ours(number)) and (folder / ours.path.name).is_file():
            spare = marks_number(number, ours.name, folder)
            found.setdefault(spare or number, Notebook(folder / ours.path.name))
    return found


def find_notebook(name: str | int) -> Notebook:
    """By path, or by number or name (6, "06", "nim sum", "play"): here first, then among ours."""
    asked = str(name).strip()
    path = Path(asked).expanduser() if asked.startswith(("~/", "~\\")) else Path(asked)
    for file in (path, Path(f"{path}.ipynb")):
        if file.suffix.lower() == ".ipynb" and file.is_file():
            return Notebook(file.parent.resolve() / file.name)
    if path.name != asked:
        raise ValueError(f"There is no notebook at {asked}. Check the folder and the name.")
    for folder in (Path.cwd(), packaged_folder()):
        if re.fullmatch(r"[0-9]{1,9}", asked):
            found = _claimants(int(asked), folder)
        else:
            named = (n for n in notebooks(folder) if _plain(asked) in (n.name, _plain(n.path.name)))
            found = [*filter(_is_about_nim, named)]
        if len(found) > 1:
            files = listed((each.path.name for each in found), "or")
            raise ValueError(f"Lesson {asked} could be {files}. Give the name of one.")
        if found:
            return found[0]
    last = max(lessons(packaged_folder()) | lessons(Path.cwd()))
    raise ValueError(
        f"There is no lesson {asked!r}. Give a number from 0 to {last}, "
        "a name such as 06_nim_sum or play, or the path of a notebook."
    )


class Outline(NamedTuple):
    """All that the start page and the results need of a lesson, in plain values."""

    number: int  # that its marks are kept under
    file: str
    title: str
    exercises: Sequence[int]
    optional: Sequence[int]  # set in lab-only cells, which a pupil in Voilà never sees

    @classmethod
    def of(cls, number: int, notebook: Notebook) -> Outline:
        slots, optional, _ = notebook._read()
        asked = sorted({slot.number for slot in slots} - optional)
        return cls(number, notebook.path.name, notebook.title, asked, sorted(optional))


_ready_made: list[Outline] | None = None


def outline(folder: Path | None = None) -> list[Outline]:
    if _ready_made is not None:
        return _ready_made
    return [Outline.of(number, notebook) for number, notebook in lessons(folder).items()]


def outline_of(number: int) -> Outline | None:
    """The lesson that marks with this number are for: the one here, or else ours."""
    if _ready_made is not None:
        return next((lesson for lesson in _ready_made if lesson.number == number), None)
    notebook = lessons(_own_folder()).get(number) or _ours(number)
    return Outline.of(number, notebook) if number and notebook else None


def use_outline(rows: Iterable[Sequence[Any]] | None) -> None:
    """For the site, which has no notebooks to read: `outline()` as it was at build time."""
    global _ready_made
    _ready_made = None if rows is None else [Outline(*row) for row in rows]


def is_ready_made() -> bool:
    return _ready_made is not None
