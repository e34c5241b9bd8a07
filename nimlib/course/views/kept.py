"""The names under which the browser keeps a lesson's work."""

from ...notation import without_addresses
from .hosts import running_cell
from .session import fingerprint


class WorkKeys:
    """A key comes from what the author declared, so an activity that is changed starts afresh."""

    def __init__(self, lesson: int) -> None:
        self.lesson = lesson
        self.keys: list[str] = []
        self._cells: dict[str, list[object]] = {}

    def add(self, declaration: object) -> str:
        name = fingerprint(without_addresses(repr(declaration)))
        # Twins are told apart by their order, but a cell that runs again is no twin.
        running = running_cell()
        cell, cells = running.cell if running else object(), self._cells.setdefault(name, [])
        if cell not in cells:
            cells.append(cell)
        key = f"{self.lesson}.{name}.{cells.index(cell)}"
        if key not in self.keys:
            self.keys.append(key)
        return key
