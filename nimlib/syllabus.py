"""Where the course's notebooks are, and what each holds."""

import json
import re
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

START_PAGE = "00_start_here.ipynb"


def packaged_folder() -> Path:
    """The notebooks that came with nimlib: inside a wheel, or beside the package in a clone."""
    package = Path(__file__).resolve().parent
    inside = package / "notebooks"
    return inside if inside.is_dir() else package.parent / "notebooks"


def course_folder() -> Path:
    """The current folder if it is a copy of the course, so that a teacher's edits count."""
    return Path.cwd() if Path(START_PAGE).is_file() else packaged_folder()


class Cell(NamedTuple):
    kind: str
    source: str
    tags: list[str]


@dataclass(frozen=True)
class Notebook:
    path: Path

    @property
    def number(self) -> int | None:
        """6 for 06_nim_sum; None for a page such as play."""
        digits = re.match(r"([0-9]+)_", self.path.name)
        return int(digits[1]) if digits else None

    def cells(self) -> list[Cell]:
        try:
            cells = json.loads(self.path.read_text(encoding="utf-8"))["cells"]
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
        return heading[1] if heading else self.path.stem

    @property
    def exercise_numbers(self) -> list[int]:
        code = "\n".join(self.sources("code"))
        return sorted({int(n) for n in re.findall(r"^[^#\n]*\.exercise\(\s*(\d+)", code, re.M)})


def notebooks() -> list[Notebook]:
    # By stem, so that 06_nim_sum comes before a student's 06_nim_sum-Copy1.
    paths = sorted(course_folder().glob("*.ipynb"), key=lambda path: path.stem)
    return [Notebook(path) for path in paths]


def lessons() -> dict[int, Notebook]:
    """The numbered lessons, without the start page."""
    found: dict[int, Notebook] = {}
    for notebook in notebooks():
        if notebook.number:
            found.setdefault(notebook.number, notebook)
    return found


def find_notebook(name: str | int) -> Notebook:
    """A notebook by its number or its name: 6, "06", "06_nim_sum.ipynb", "nim sum", "play"."""
    wanted = re.sub(r"[\s-]+", "_", Path(str(name).strip()).name.lower()).removesuffix(".ipynb")
    for notebook in notebooks():
        stem = notebook.path.stem.lower()
        names = {stem, stem.lstrip("0123456789_")}
        if notebook.number is not None:
            names |= {str(notebook.number), f"{notebook.number:02}"}
        if wanted in names:
            return notebook
    raise ValueError(
        f"There is no lesson {str(name)!r}. Give a number from 0 to {max(lessons(), default=0)}, "
        "or a name such as 06_nim_sum or play."
    )
