"""The one reader of notebooks. This file knows where they are, and whose each number is."""

from __future__ import annotations

import os
import re
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from ...notation import listed
from ..teaching.assignments import optional_code
from .notebook import Notebook as Notebook
from .notebook import plain
from .statements import needed as needed

START_PAGE = "00_start_here.ipynb"
# Set when our copy of a lesson is served for someone who has a folder of their own.
OWN_FOLDER = "NIMLIB_FOLDER"
# Authors were once offered these numbers. Where one took it, our lesson's marks go to the spare.
_SPARE_NUMBERS = {13: 27, 14: 28, 15: 29, 16: 30, 17: 31}
FIRST_FOR_AUTHORS = min(_SPARE_NUMBERS)
_CONTESTED = {*_SPARE_NUMBERS, *_SPARE_NUMBERS.values()}
_DECLARATION = re.compile(r"(?m)^[^#\n]*\bLesson\(\s*(?:number *= *)?([0-9]+)(,\s*name *=)?")


def packaged_folder() -> Path:
    """The notebooks that came with nimlib: inside a wheel, or beside the package in a clone."""
    package = Path(__file__).resolve().parents[2]
    inside = package / "notebooks"
    return inside if inside.is_dir() else package.parent / "notebooks"


def course_folder() -> Path:
    """The current folder if it is a copy of the course, so that a teacher's edits count."""
    return Path.cwd() if Path(START_PAGE).is_file() else packaged_folder()


def _own_folder() -> Path:
    here = Path.cwd()
    return Path(os.environ.get(OWN_FOLDER, here)) if here == packaged_folder() else here


def _stem(path: Path) -> str:
    """To sort by, so that 06_nim_sum comes before a student's 06_nim_sum-Copy1."""
    return path.stem


def notebooks(folder: Path | None = None) -> list[Notebook]:
    paths = sorted((folder or course_folder()).glob("[!.]*.ipynb"), key=_stem)
    return [Notebook(path) for path in paths]


def _is_about_nim(notebook: Notebook) -> bool:
    """Outside a copy of the course, 06_x may be about another subject. A damaged one counts."""
    if notebook.path.with_name(START_PAGE).is_file():
        return True
    code = notebook.sources("code")
    return not code or any("nimlib" in source for source in code)


def _declaration(notebook: Notebook) -> re.Match[str] | None:
    return _DECLARATION.search("\n".join(notebook.sources("code")))


def _gives_way(notebook: Notebook) -> bool:
    """Only our lessons on offered numbers, and copies of them, give Lesson a name."""
    return bool((declared := _declaration(notebook)) and declared[2])


def _numbered(folder: Path) -> dict[int, list[Notebook]]:
    """A file's name gives its number. But where ours could clash, its marks decide."""
    found: dict[int, list[Notebook]] = {}
    for notebook in notebooks(folder):
        number, declared = notebook.number, _declaration(notebook)
        if declared and not declared[2] and int(declared[1]) in _CONTESTED:
            number = int(declared[1])
        if number is not None and _is_about_nim(notebook):
            found.setdefault(number, []).append(notebook)
    return found


def _ours(number: int) -> Notebook | None:
    """In a clone, an author's lesson may be right beside it."""
    found = map(Notebook, sorted(packaged_folder().glob(f"{number:02}_*.ipynb"), key=_stem))
    return next(filter(_gives_way, found) if number in _SPARE_NUMBERS else found, None)


def _authors(number: int, found: Iterable[Notebook]) -> list[Notebook]:
    """Of the lessons with this number, those that are neither ours nor a renamed copy of ours."""
    ours = _ours(number)

    def is_ours(notebook: Notebook) -> bool:
        if number in _CONTESTED and _declaration(notebook):
            return _gives_way(notebook)
        return bool(ours and (ours.name in notebook.name or ours.title == notebook.title))

    return [notebook for notebook in found if not is_ours(notebook)]


def _claimants(number: int, found: list[Notebook]) -> list[Notebook]:
    """Whose a number may be, likeliest first. An author's lesson keeps it against ours."""
    found = _authors(number, found) or found
    stems, ours = {each.path.stem for each in found}, _ours(number)
    originals = (n for n in found if n.path.stem.rpartition("-Copy")[0] not in stems)
    return sorted(originals, key=lambda each: not ours or each.name != ours.name)


def would_clash(ours: Path, folder: Path) -> bool:
    """Whether our notebook, copied to the folder, would write to the marks of an author's."""
    number = Notebook(ours).number
    if not number or number in _SPARE_NUMBERS:
        return False
    return bool(_authors(number, _numbered(folder).get(number, [])))


def misnumbering(notebook: Notebook) -> str:
    """A warning if its name says one number and its Lesson another, as in a half-edited copy."""
    declared = _declaration(notebook)
    if not declared or notebook.number in (None, int(declared[1])):
        return ""
    number, also = declared[1], ", and leave out name=" if declared[2] else ""
    return (
        f"{notebook.path.name} says Lesson({number}), so its marks go to lesson {number}. "
        f"Give the file and Lesson the same number{also}."
    )


def _taken(folder: Path) -> set[int]:
    """The numbers that authors have here, or beside our own copy of the course."""
    folders = {_own_folder() if folder == packaged_folder() else folder, packaged_folder()}
    numbered = (pair for each in folders for pair in _numbered(each).items())
    return {n for n, found in numbered if n in _CONTESTED and _authors(n, found)}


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
    for number, numbered in sorted(_numbered(folder).items()):
        authors = _authors(number, numbered)
        for notebook in _claimants(number, authors)[:1]:
            found[number] = notebook
        for notebook in _claimants(number, [n for n in numbered if n not in authors])[:1]:
            found.setdefault(_free_number(number, taken), notebook)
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
            found = _claimants(int(asked), _numbered(folder).get(int(asked), []))
        else:
            named = (n for n in notebooks(folder) if plain(asked) in (n.name, plain(n.path.name)))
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


class Outline(NamedTuple):
    """All that the start page and the results need of a lesson, in plain values."""

    number: int  # that its marks are kept under
    file: str
    title: str
    exercises: Sequence[int]
    optional: Sequence[int]  # those that need Lab

    @classmethod
    def of(cls, number: int, notebook: Notebook) -> Outline:
        assignments, lab_only, *_ = notebook.skim()
        optional = lab_only | optional_code(assignments.values())
        asked = sorted(assignments.keys() - optional)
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
    notebook = lessons(_own_folder()).get(number) or lessons(packaged_folder()).get(number)
    return Outline.of(number, notebook) if notebook else None


def use_outline(rows: Iterable[Sequence[Any]] | None) -> None:
    """For the site, which has no notebooks to read: `outline()` as it was at build time."""
    global _ready_made
    _ready_made = None if rows is None else [Outline(*row) for row in rows]


def is_ready_made() -> bool:
    return _ready_made is not None
