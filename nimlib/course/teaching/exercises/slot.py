"""An exercise's place in a lesson."""

from collections.abc import Collection
from random import Random
from typing import Any, NamedTuple

from ..voice import Voice
from .base import Exercise


class Slot(NamedTuple):
    lesson: int
    number: int
    label: str
    exercise: Exercise
    voice: Voice

    @property
    def heading(self) -> str:
        return f"Exercise {self.number}" + f" · {self.label}" * bool(self.label)

    def posed(self, variant: Any) -> Exercise:
        """A drawn problem. A prompt with a digit in it is about the author's own, so it goes."""
        fresh, prompt = self.exercise.posed(variant), self.exercise.prompt
        if fresh.again and fresh.has_own_numbers and any(map(str.isdigit, prompt)):
            prompt = ""
        return fresh.worded(prompt)

    def another(self, chance: Random) -> Exercise:
        return self.posed(self.exercise.draw(chance))


def optional_code(slots: Collection[Slot]) -> set[int]:
    """Code needs Lab, so beside other exercises it counts only for those who solve it."""
    code = {slot.number for slot in slots if slot.exercise.form == "code"}
    return code if len(code) < len(slots) else set()
