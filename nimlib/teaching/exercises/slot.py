"""An exercise's place in a lesson."""

from random import Random
from typing import NamedTuple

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

    def another(self, chance: Random) -> Exercise:
        """A fresh problem. A prompt with a digit in it is about the author's own, so it goes."""
        fresh, prompt = self.exercise.another(chance), self.exercise.prompt
        if fresh.has_own_numbers and any(map(str.isdigit, prompt)):
            prompt = ""
        return fresh.worded(prompt)
