"""Where the notebooks are, and which lesson each number means. Nothing here runs their code."""

from __future__ import annotations

import os
import re
from collections.abc import Collection, Iterable, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from ..notation import listed
from .notebook import Notebook as Notebook
from .notebook import plain_name

START_PAGE = "00_start_here.ipynb"
# Set when our copy of a lesson is served for someone who has a folder of their own.
OWN_FOLDER = "NIMLIB_FOLDER"
# Authors were once offered these numbers. Where one took it, our lesson's marks go to the spare.
_SPARE_NUMBERS = {13: 27, 14: 28, 15: 29, 16: 30, 17: 31}
FIRST_FOR_AUTHORS = min(_SPARE_NUMBERS)
_CONTESTED = {*_SPARE_NUMBERS, *_SPARE_NUMBERS.values()}


def packaged_folder() -> Path:
    """The notebooks that came with nimlib: inside a wheel, or beside the package in a clone."""
    package = Path(__file__).resolve().parents[1]
    inside = package / "notebooks"
    return inside if inside.is_dir() else package.parent / "notebooks"


def course_folder() -> Path:
    """The current folder if it is a copy of the course, so that a teacher's edits count."""
    return Path.cwd() if Path(START_PAGE).is_file() else packaged_folder()


def _own_folder() -> Path:
    here = Path.cwd()
    return Path(os.environ.get(OWN_FOLDER, here)) if here == packaged_folder() else here


def notebooks(folder: Path | None = None) -> list[Notebook]:
    paths = (folder or course_folder()).glob("[!.]*.ipynb")
    return [Notebook(path) for path in sorted(paths, key=lambda path: path.stem)]


def _is_about_nim(notebook: Notebook) -> bool:
    """Outside a copy of the course, 06_x may be about another subject. A damaged one counts."""
    if notebook.path.with_name(START_PAGE).is_file():
        return True
    code = notebook.sources("code")
    return not code or any("nimlib" in source for source in code)


def _is_authors(notebook: Notebook, number: int) -> bool:
    """Whether this lesson is neither ours nor a copy of ours."""
    if number in _CONTESTED:
        declared = notebook.declaration
        return bool(notebook.sources("code")) and not (declared and declared.has_name)
    ours = packaged_folder().glob(f"{number:02}_*.ipynb")
    return all(Notebook(path).title != notebook.title for path in ours)


def _numbered(folder: Path) -> dict[int, list[Notebook]]:
    """Lessons by the number in their file's name, or where ours could clash, by Lesson's."""
    found: dict[int, list[Notebook]] = {}
    for notebook in notebooks(folder):
        number, declared = notebook.number, notebook.declaration
        if declared and not declared.has_name and declared.number in _CONTESTED:
            number = declared.number
        original = notebook.path.with_name(notebook.path.stem.rpartition("-Copy")[0] + ".ipynb")
        if number is not None and _is_about_nim(notebook) and not original.is_file():
            found.setdefault(number, []).append(notebook)
    return found


def _authors(number: int, rivals: Iterable[Notebook]) -> list[Notebook]:
    return [notebook for notebook in rivals if _is_authors(notebook, number)]


def _originals_first(rivals: Iterable[Notebook]) -> list[Notebook]:
    return sorted(rivals, key=lambda each: not (packaged_folder() / each.path.name).is_file())


def would_clash(ours: Path, folder: Path) -> bool:
    """Whether our notebook, copied to the folder, would write to the marks of an author's."""
    number = Notebook(ours).number
    if not number or number in _SPARE_NUMBERS:
        return False
    return bool(_authors(number, _numbered(folder).get(number, [])))


def misnumbering(notebook: Notebook) -> str:
    """A warning if its name says one number and its Lesson another, as in a half-edited copy."""
    declared = notebook.declaration
    if not declared or notebook.number in (None, declared.number):
        return ""
    advice = "Give the file and Lesson the same number."
    if declared.has_name:
        advice = "Give the file and Lesson the same number, and leave out name=."
    number = declared.number
    return (
        f"{notebook.path.name} says Lesson({number}), so its marks go to lesson {number}. {advice}"
    )


def _taken(folder: Path) -> set[int]:
    """The contested numbers that authors have here, or beside our own copy of the course."""
    folders = {_own_folder() if folder == packaged_folder() else folder, packaged_folder()}
    numbered = (pair for each in folders for pair in _numbered(each).items())
    return {n for n, rivals in numbered if n in _CONTESTED and _authors(n, rivals)}


def _free_number(number: int, taken: set[int]) -> int:
    if number not in _SPARE_NUMBERS or number not in taken:
        return number
    # Lesson 0 has no exercises, so that marks there are nobody's.
    return 0 if _SPARE_NUMBERS[number] in taken else _SPARE_NUMBERS[number]


def marks_number(number: int, name: str) -> int:
    """The number under which our lesson keeps its marks: its own, unless an author has that."""
    if _ready_made is not None:
        file = f"{number:02}_{name}.ipynb"
        return next((lesson.number for lesson in _ready_made if lesson.file == file), number)
    return _free_number(number, _taken(Path.cwd()))


def lessons(folder: Path | None = None) -> dict[int, Notebook]:
    """The lessons in order, by the number that their marks are kept under."""
    folder = folder or course_folder()
    found: dict[int, Notebook] = {}
    taken = _taken(folder)
    for number, rivals in sorted(_numbered(folder).items()):
        authors = _authors(number, rivals)
        for notebook in [*authors, *_originals_first(rivals)]:
            found.setdefault(
                number if notebook in authors else _free_number(number, taken), notebook
            )
    found.pop(0, None)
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
            rivals = _numbered(folder).get(int(asked), [])
            found = _authors(int(asked), rivals) or _originals_first(rivals)
        else:
            named = (
                n
                for n in notebooks(folder)
                if plain_name(asked) in (n.name, plain_name(n.path.name))
            )
            found = [*filter(_is_about_nim, named)]
        if len(found) > 1:
            files = listed((each.path.name for each in found), "or")
            raise ValueError(f"Lesson {asked} could be {files}. Give the name of one.")
        if found:
            return found[0]
    last = max(_numbered(packaged_folder()) | _numbered(Path.cwd()))
    raise ValueError(
        f"There is no lesson {asked!r}. Give a number from 0 to {last}, "
        "a name such as 06_nim_sum or play, or the path of a notebook."
    )


def optional_code(code_tasks: set[int], exercises: Collection[int]) -> set[int]:
    """Code needs Lab, so beside other exercises it counts only for those who solve it."""
    return code_tasks if len(code_tasks) < len(exercises) else set()


class Outline(NamedTuple):
    """All that the start page and the results need of a lesson, in plain values."""

    number: int  # that its marks are kept under
    file: str
    title: str
    exercises: Sequence[int]
    optional: Sequence[int]  # those that need Lab

    @classmethod
    def of(cls, number: int, notebook: Notebook) -> Outline:
        cells = {n: cell for cell in notebook.cells_of("code") for n in cell.exercise_numbers}
        code_tasks = {n for n in cells if "CodeTask(" in cells[n].code}
        optional = {n for n in cells if cells[n].is_lab_only} | optional_code(code_tasks, cells)
        asked = sorted(cells.keys() - optional)
        return cls(number, notebook.path.name, notebook.title, asked, sorted(optional))


class Question(NamedTuple):
    """What an exercise asks, and where. On the site, only the teacher's page is given these."""

    lesson: int
    exercise: int
    text: str  # empty if the notebook was saved without its outputs
    cell_id: str


_ready_made: list[Outline] | None = None
_ready_made_questions: list[Question] = []


def outline(folder: Path | None = None) -> list[Outline]:
    if _ready_made is not None:
        return _ready_made
    return [Outline.of(number, notebook) for number, notebook in lessons(folder).items()]


def _marked_lessons() -> dict[int, Notebook]:
    """The lesson that marks with each number are for: the one here, or else ours."""
    return lessons(packaged_folder()) | lessons(_own_folder())


def outlines_by_number() -> dict[int, Outline]:
    if _ready_made is not None:
        return {lesson.number: lesson for lesson in _ready_made}
    return {number: Outline.of(number, notebook) for number, notebook in _marked_lessons().items()}


def questions() -> list[Question]:
    if _ready_made is not None:
        return _ready_made_questions
    return [
        Question(lesson, exercise, cell.question(exercise), cell.id)
        for lesson, notebook in _marked_lessons().items()
        for cell in notebook.cells_of("code")
        for exercise in cell.exercise_numbers
    ]


def use_outline(rows: Iterable[Sequence[Any]] | None, asked: Iterable[Sequence[Any]] = ()) -> None:
    """For the site, which has no notebooks: `outline()` and `questions()` from build time."""
    global _ready_made, _ready_made_questions
    _ready_made = None if rows is None else [Outline(*row) for row in rows]
    _ready_made_questions = [Question(*row) for row in asked]


def is_ready_made() -> bool:
    return _ready_made is not None
