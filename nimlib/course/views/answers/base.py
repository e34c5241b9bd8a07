"""What every way of answering offers to the card around it."""

from abc import ABC, abstractmethod
from copy import deepcopy
from typing import Any, NamedTuple, Protocol

from ...teaching.audience import Audience
from ...teaching.coach import Hint
from ...teaching.exercises.base import Exercise, Feedback
from ..ui import Child, Effect, Node, h


class Card(Protocol):
    def check(self) -> Effect | None:
        """Mark the answer as it stands."""

    def withdraw_praise(self) -> None:
        """The answer is no longer the one that was marked."""

    def unmark(self) -> None:
        """Take the verdict away."""

    def spoil(self) -> Effect:
        """This problem can no longer earn a star."""


class Around(NamedTuple):
    """The card's own parts, for an answer to lay out with its controls."""

    verdict: Node
    is_right: bool
    play_out: Child
    help: Child
    advice: Node
    shows_solution: bool
    feedback: Feedback | None
    pointer: Hint | None  # what the advice speaks of, on the table


def helping(around: Around) -> Node:
    return h("div.nim-help.nim-tools", around.help)


class Answer(ABC):
    kept: tuple[str, ...] = ()  # as in an Activity

    def __init__(self, exercise: Exercise, audience: Audience, card: Card) -> None:
        self.exercise, self.audience, self.card = exercise, audience, card
        self.begin()

    @abstractmethod
    def begin(self) -> None:
        """Become blank."""

    @abstractmethod
    def value(self) -> Any:
        """What the exercise's `check` is given."""

    @abstractmethod
    def view(self, around: Around) -> Node: ...

    @property
    def on_screen(self) -> Exercise:
        """The exercise that hints and the solution should speak of."""
        return self.exercise

    def still_is(self, marked: dict[str, Any]) -> bool:
        """Whether the verdict on what was marked belongs beside this answer."""
        return True

    def put_back(self) -> None:  # noqa: B027
        """Show the problem as it was set, if this answer has changed it."""

    def save(self) -> dict[str, Any]:
        return {name: deepcopy(getattr(self, name)) for name in self.kept}

    def restore(self, saved: dict[str, Any]) -> None:
        for name in self.kept:
            setattr(self, name, deepcopy(saved[name]))


def toggle(items: list[int], item: int) -> None:
    if item in items:
        items.remove(item)
    else:
        items.append(item)
