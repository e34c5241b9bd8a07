"""What a code task is made of."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple

from .referee import Case, Judge, exactly


class Task(NamedTuple):
    question: str
    hints: tuple[str, str]
    solution: str  # as text, since a byte-compiled package has no source to show
    cases: Callable[[], Iterable[Case]]
    examples: Sequence[tuple[Any, ...]] = ()  # the arguments of the cases that the card shows
    judge: Judge = exactly
