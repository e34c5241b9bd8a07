"""One notebook: its cells, its title and the exercises that it sets."""

from __future__ import annotations

import json
import linecache
import re
import warnings
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from ..teaching.assignments import Assignment
from .running import Findings, find_exercises
from .statements import Statement, parsed, setting_exercises


def plain(name: str) -> str:
    return re.sub(r"[\s_-]+", "_", name.strip().lower().removesuffix(".ipynb"))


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
        digits = re.match(r"([0-9]+)[_ ]", self.path.name)
        return int(digits[1]) if digits else None

    @property
    def name(self) -> str:
        """nim_sum for 06_nim_sum."""
        return re.sub(r"^[0-9]+_", "", plain(self.path.name))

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

    def statements(self, *, in_lab: bool = True) -> list[Statement]:
        found: list[Statement] = []
        with warnings.catch_warnings(action="ignore"):
            for place, (kind, source, tags) in enumerate(self.cells()):
                where, lab_only = f"Cell {place + 1} of {self.path.name}", "lab-only" in tags
                # So that an author's reference function can be printed as its task's solution.
                linecache.cache[where] = (len(source), None, source.splitlines(True), where)
                is_run = kind == "code" and (in_lab or not lab_only)
                for node in (body := parsed(source) if is_run else []):
                    is_last = node is body[-1]
                    found.append(Statement(len(found), place, node, is_last, lab_only, where))
        return found

    def skim(self) -> Findings:
        """Quick, and enough to list the exercises. A damaged notebook has none."""
        statements = self.statements() if self.sources("code") else []
        return find_exercises(statements, self.path.parent, run_all=False)

    def read(self) -> Findings:
        """The exercises as pupils see them. If one cannot be set, the error names the cell."""
        found = find_exercises(self.statements(in_lab=False), self.path.parent, run_all=True)
        in_lab = self.statements()
        if any(each.lab_only for each in setting_exercises(in_lab)):
            # A second run, because Lab's own cells must not change what everyone else is asked.
            assignments, lab_only, faults, _ = find_exercises(
                in_lab, self.path.parent, run_all=True
            )
            found = Findings(
                assignments | found.assignments, lab_only, found.faults + faults, found.doubts
            )
        if found.faults:
            raise ValueError(found.faults[0])
        return found

    def exercises(self) -> list[Assignment]:
        return [*self.read().assignments.values()]

    @property
    def exercise_numbers(self) -> list[int]:
        return sorted(self.skim().assignments)
