"""Games side by side: a turn is one move in any one of them."""

import operator
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple, Self

from .base import Impartial, checked_game, has_own_rules, legal_moves, outcomes, unchecked_copy
from .checks import is_whole
from .messages import quoted


class PartMove(NamedTuple):
    """Make this move in this part of a sum."""

    part: int
    move: Any


@dataclass(frozen=True, init=False, repr=False)
class Sum(Impartial):
    """What `+` makes. The first part says whose turn it is, and then it is theirs in every part."""

    parts: tuple[Impartial, ...]
    misere: bool
    to_move: int

    def __init__(self, games: Iterable[Impartial]) -> None:
        parts: list[Impartial] = []
        for game in map(checked_game, games):
            parts += game.parts if isinstance(game, Sum) and not has_own_rules(game) else [game]
        first = parts[0]
        for part in parts:
            if part.misere != first.misere:
                misere, normal = (part, first) if part.misere else (first, part)
                raise ValueError(
                    f"The parts of a sum must share an ending. The last move wins in "
                    f"{quoted(normal)}, but it loses (misère) in {quoted(misere)}."
                )
        self._set_up(first.misere, first.to_move, parts=_with_turn(parts, first.to_move))

    def moves(self) -> Iterator[PartMove]:
        """Every legal move, part by part."""
        for index, part in enumerate(self.parts):
            for move in legal_moves(part):
                yield PartMove(index, move)

    def _has_stock_move(self) -> bool:
        return any(part.winner is None for part in self.parts)

    def play(self, move: PartMove) -> Self:
        """The sum after a move in one part."""
        if not isinstance(move, PartMove):
            raise TypeError(f"Play one of this sum's moves(), not {quoted(move)}.")
        parts = self.parts
        if not (is_whole(move.part) and 0 <= move.part < len(parts)):
            raise self._refusal(
                f"There is no part {quoted(move.part)}. They go from 0 to {len(parts) - 1}."
            )
        index = operator.index(move.part)
        if parts[index].winner is not None:
            raise self._refusal("That part has no moves left. Choose another.")
        self._check_subclass_allows(move)
        return self._with_part_as(index, parts[index].play(move.move))

    def _stock_outcomes(self) -> Iterator[tuple[PartMove, Self]]:
        for index, part in enumerate(self.parts):
            for move, after in outcomes(part):
                yield PartMove(index, move), self._with_part_as(index, after)

    def _with_part_as(self, index: int, after: Impartial) -> Self:
        parts, turn = (*self.parts[:index], after, *self.parts[index + 1 :]), 1 - self.to_move
        return unchecked_copy(self, parts=_with_turn(parts, turn), to_move=turn)

    def __repr__(self) -> str:
        return " + ".join(map(repr, self.parts))


def _with_turn(parts: Iterable[Impartial], to_move: int) -> tuple[Impartial, ...]:
    return tuple(unchecked_copy(part, to_move=to_move) for part in parts)
