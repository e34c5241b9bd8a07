"""What every exercise offers, on screen and on paper."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Sequence
from copy import copy
from dataclasses import dataclass
from enum import Enum
from random import Random
from typing import Any, Literal, NamedTuple, Self

from ...engine.formulas import is_misere_endgame
from ...engine.position import Position, piles_in_play, with_heaps
from ...engine.solver import is_winning, winning_moves
from ...play.match import fits_a_board, playable
from ..conjectures import all_twins, has_twins
from ..misconceptions import Misconception
from ..voice import Voice

Piles = Position | str | int | Iterable[int]
# How it is answered, and so what `check` is given:
#   move: a Move          moves: a list of them      game: a finished Match
#   marks, choice, order: a list of indexes into `options`      numbers: a text for each blank
Form = Literal["move", "moves", "game", "marks", "choice", "order", "numbers", "code"]


class Verdict(Enum):
    NOT_TRIED = "Not tried yet."
    WRONG = "Not yet."
    RIGHT = "Right!"


class Refutation(NamedTuple):
    """A game against perfect play that shows why an answer is wrong."""

    position: Position
    first: str


@dataclass(frozen=True)
class Feedback:
    verdict: Verdict
    reason: str
    misconception: Misconception | None = None
    refutation: Refutation | None = None

    @property
    def text(self) -> str:
        remedy = self.misconception.remedy if self.misconception else ""
        return (
            f"{self.verdict.value} {self.reason} {'' if remedy in self.reason else remedy}".strip()
        )


class Exercise(ABC):
    form: Form
    stock_question: str
    prompt = ""  # the author's own question
    has_own_numbers = True  # whether `another` changes what a prompt could be about
    position: Position | None = None  # drawn with the question
    rules: Position | None = None  # whose rules are stated, if no position is drawn
    options: Sequence[str | Position] = ()
    blanks: Sequence[str] = ()
    first = "you"  # who moves first, where there is a board
    again = "Another one"
    _arguments: list[str]

    def __new__(cls, *args: object, **named: object) -> Self:
        exercise = super().__new__(cls)
        exercise._arguments = [*map(repr, args), *(f"{k}={v!r}" for k, v in sorted(named.items()))]
        return exercise

    def __repr__(self) -> str:
        """As its author wrote it. Saved work is kept for as long as this stays the same."""
        return f"{type(self).__name__}({', '.join(self._arguments)})"

    @property
    def question(self) -> str:
        return self.prompt or self.stock_question

    def worded(self, prompt: str) -> Self:
        other = copy(self)
        other.prompt = prompt
        return other

    @abstractmethod
    def check(self, answer: Any, voice: Voice) -> Feedback: ...

    @abstractmethod
    def hints(self, voice: Voice) -> tuple[str, str]: ...

    @abstractmethod
    def solution(self, voice: Voice) -> str: ...

    @abstractmethod
    def another(self, chance: Random) -> Self:
        """A fresh problem of the same difficulty."""


def as_position(heaps: Piles, rules: dict[str, Any]) -> Position:
    """A position however a notebook gives it: "3-4-5", [3, 4, 5], 15, or a Position."""
    if isinstance(heaps, Position):
        if rules:
            raise TypeError(
                "A Position has its own rules. Give either a Position or piles and rules."
            )
        position = heaps
    elif isinstance(heaps, str):
        position = Position.parse(heaps, **rules)
    else:
        position = Position([heaps] if isinstance(heaps, int) else heaps, **rules)
    if not any(position.heaps):
        raise ValueError("An exercise needs some counters.")
    return playable(position)


def refutation(position: Position) -> Refutation | None:
    """Give the computer whichever side wins."""
    if position.winner is not None:
        return None
    return Refutation(position, "computer" if is_winning(position) else "you")


def nearby(position: Position, chance: Random) -> list[Position]:
    """Other positions under the same rules, with as many piles of about the same size."""
    if is_misere_endgame(position):  # bigger piles would be a different kind of problem
        singles = sum(position.heaps)
        counts = [n for n in range(max(1, singles - 2), singles + 3) if n != singles]
        rows = [with_heaps(position, [1] * n) for n in chance.sample(counts, len(counts))]
        return [*filter(fits_a_board, rows)]
    reach = max(2, max(position.heaps) // 3, *(position.take or ())[-1:])
    found = {}
    for _ in range(150):
        heaps = [n and chance.randint(max(1, n - reach), n + reach) for n in position.heaps]
        found[tuple(sorted(heaps))] = with_heaps(position, heaps)
    found.pop(tuple(sorted(position.heaps)), None)
    return [other for other in found.values() if fits_a_board(other) and other.winner is None]


def similar(
    position: Position,
    chance: Random,
    *,
    winning: bool | None = None,
    avoid: Sequence[Position] = (),
    same: Callable[[Position], bool] = bool,
) -> Position:
    """A nearby position with the same outcome (or the one asked for), as alike as can be found."""
    winning = is_winning(position) if winning is None else winning
    wanted, used = _traits(position), [piles_in_play(other) for other in avoid]
    best, best_likeness = position, -1
    for other in nearby(position, chance):
        if (
            is_winning(other) == winning
            and piles_in_play(other) not in used
            and same(other) == same(position)
        ):
            likeness = sum(a == b for a, b in zip(_traits(other), wanted, strict=True))
            if likeness > best_likeness:
                best, best_likeness = other, likeness
            if likeness == len(wanted):
                break
    return best


def _traits(position: Position) -> tuple[int, ...]:
    """What makes a position easier or harder to work out."""
    return (
        all_twins(position),
        has_twins(position),
        min(2, sum(size > 1 for size in position.heaps)),
        0 if position.take else max(3, max(position.heaps).bit_length()),
        min(4, len(winning_moves(position))),
    )
