"""An exercise's place in a lesson."""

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
