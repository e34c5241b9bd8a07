"""A star is for a problem that this learner has never got wrong or seen solved."""

from collections.abc import Iterable
from zlib import crc32

from .exercises.base import Exercise
from .exercises.slot import Slot
from .misconceptions import Misconception
from .progress import Mark, Progress


def fingerprint(problem: Exercise) -> str:
    return f"{crc32(problem.identity.encode(errors='replace')):08x}"


class Record:
    """What the progress facts say of one exercise. A spoiled problem is the fact 6.2!1c291ca3."""

    def __init__(self, slot: Slot, facts: Iterable[str]) -> None:
        self.slot, facts = slot, list(facts)
        self._prefix = f"{slot.lesson}.{slot.number}!"
        self._spoiled = {f.removeprefix(self._prefix) for f in facts if f.startswith(self._prefix)}
        mark = Progress.from_facts(facts).mark(slot.lesson, slot.number)
        if not self._spoiled and mark in (Mark.TRIED, Mark.SOLVED):
            # Older releases and progress codes give the mark alone.
            self._spoiled.add(fingerprint(slot.exercise))

    def is_spoiled(self, problem: Exercise) -> bool:
        return fingerprint(problem) in self._spoiled

    def spoiling(self, problem: Exercise, belief: Misconception | None = None) -> list[str]:
        """The facts to remember when a problem is got wrong, or its solution is shown."""
        spoiled = sorted(self._spoiled | {fingerprint(problem)})
        return [*(self._prefix + name for name in spoiled), *self.facts_for(Mark.TRIED, belief)]

    def solving(self, problem: Exercise) -> list[str]:
        return self.facts_for(Mark.SOLVED if self.is_spoiled(problem) else Mark.FIRST_TIME)

    def facts_for(self, mark: Mark, belief: Misconception | None = None) -> list[str]:
        lesson, number = self.slot.lesson, self.slot.number
        return Progress({(lesson, number): mark}, {(lesson, belief)} if belief else set()).facts()
