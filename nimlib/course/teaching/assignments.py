"""An exercise as a lesson sets it, and a learner's attempts at it."""

from collections.abc import Iterable
from random import Random
from typing import Any, NamedTuple
from zlib import crc32

from .audience import Audience
from .exercises.base import Exercise
from .misconceptions import Misconception
from .progress import Mark, Progress


class Assignment(NamedTuple):
    """An exercise with its place in a lesson. Progress is stored under lesson and number."""

    lesson: int
    number: int
    label: str
    exercise: Exercise
    audience: Audience

    @property
    def heading(self) -> str:
        if self.label:
            return f"Exercise {self.number} · {self.label}"
        return f"Exercise {self.number}"

    def posed(self, variant: Any) -> Exercise:
        """A variant's problem. A prompt with a digit describes the declared one, so is dropped."""
        fresh, prompt = self.exercise.posed(variant), self.exercise.prompt
        if fresh.again and fresh.has_own_numbers and any(map(str.isdigit, prompt)):
            prompt = ""
        return fresh.worded(prompt)

    def another(self, chance: Random) -> Exercise:
        return self.posed(self.exercise.deal(chance))


def fingerprint(problem: Exercise) -> str:
    return f"{crc32(problem.identity.encode(errors='replace')):08x}"


class Attempts:
    """Reads and writes the progress facts of one exercise.

    A problem that was got wrong or seen solved is spoiled: it can no longer earn a star. Each is
    stored as a fact that holds its fingerprint, such as 6.2!1c291ca3.
    """

    def __init__(self, assignment: Assignment, facts: Iterable[str]) -> None:
        self.assignment, facts = assignment, list(facts)
        self._prefix = f"{assignment.lesson}.{assignment.number}!"
        self._spoiled = {f.removeprefix(self._prefix) for f in facts if f.startswith(self._prefix)}
        mark = Progress.from_facts(facts).mark(assignment.lesson, assignment.number)
        if not self._spoiled and mark in (Mark.TRIED, Mark.SOLVED):
            # Older releases and progress codes give the mark alone.
            self._spoiled.add(fingerprint(assignment.exercise))

    def is_spoiled(self, problem: Exercise) -> bool:
        return fingerprint(problem) in self._spoiled

    def facts_when_spoiled(
        self, problem: Exercise, belief: Misconception | None = None
    ) -> list[str]:
        spoiled = sorted(self._spoiled | {fingerprint(problem)})
        return [*(self._prefix + name for name in spoiled), *self.facts_for(Mark.TRIED, belief)]

    def facts_when_solved(self, problem: Exercise) -> list[str]:
        return self.facts_for(Mark.SOLVED if self.is_spoiled(problem) else Mark.FIRST_TIME)

    def facts_for(self, mark: Mark, belief: Misconception | None = None) -> list[str]:
        lesson, number = self.assignment.lesson, self.assignment.number
        return Progress({(lesson, number): mark}, {(lesson, belief)} if belief else set()).facts()
