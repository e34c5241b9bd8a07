"""The rules of every game in the course: a position, its moves, and what a move leaves."""

import math
import operator
from bisect import bisect
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Any, NamedTuple, Self, TypeVar

from ..words.notation import amounts, count, letter, quoted, read_numbers

_MAX_ITEMS = 1_000_000
_MAX_TAKES = 1000
_P = TypeVar("_P", bound="Position")


class IllegalMoveError(ValueError):
    """A move that the rules do not allow. The message says why, in a child's words."""


class Move(NamedTuple):
    """Take `take` counters from pile `heap`. With `left` above 0 the move is a split:
    that many counters stay on the left of the gap, and the rest on the right."""

    heap: int
    take: int
    left: int = 0


@dataclass(frozen=True, init=False, repr=False)
class Position:
    """The piles, the rules in force and whose turn it is.

    take:    None for any amount, or the allowed amounts, such as [1, 2, 3].
    splits:  how many each player may make: a number, a pair, or math.inf.
    """

    heaps: tuple[int, ...]
    misere: bool
    take: tuple[int, ...] | None
    splits_left: tuple[float, float]
    to_move: int

    def __init__(
        self,
        heaps: Iterable[int],
        misere: bool = False,
        take: Iterable[int] | None = None,
        splits: float | Sequence[float] = 0,
        *,
        to_move: int = 0,
    ) -> None:
        if not isinstance(misere, bool):
            raise TypeError(f"misere must be True or False, not {quoted(misere)}.")
        if _whole(to_move, "to_move") > 1:
            raise ValueError(f"to_move must be player 0 or player 1, not {to_move}.")
        vars(self).update(
            heaps=whole_numbers(heaps, "pile"),
            misere=misere,
            take=None if take is None else _allowed_takes(take),
            splits_left=_allowances(splits),
            to_move=to_move,
        )

    @classmethod
    def parse(cls, text: str, *args: Any, **rules: Any) -> Self:
        """A position from piles as people type them: "3 4 5", "3-4-5", "3, 4 and 5"."""
        return cls(read_numbers(text), *args, **rules)

    @property
    def winner(self) -> int | None:
        """None until the player to move has no move. They then lose, or in misère they win."""
        if max(self.heaps, default=0) >= (self.take[0] if self.take else 1):
            return None
        return self.to_move if self.misere else 1 - self.to_move

    def moves(self) -> Iterator[Move]:
        """Every legal move, lazily."""
        for heap, size in enumerate(self.heaps):
            for take in takes(size, self.take):
                yield Move(heap, take)
                if self.splits_left[self.to_move]:
                    for left in range(1, size - take):
                        yield Move(heap, take, left)

    def play(self, move: Move) -> Self:
        """The position after a move. An emptied pile keeps its place; halves take their pile's."""
        heap, take, left = self._checked(move)
        rest = self.heaps[heap] - take
        splits = list(self.splits_left)
        splits[self.to_move] -= bool(left)
        parts = (left, rest - left) if left else (rest,)
        return unchecked_copy(
            self,
            heaps=self.heaps[:heap] + parts + self.heaps[heap + 1 :],
            splits_left=tuple(splits),
            to_move=1 - self.to_move,
        )

    def _checked(self, move: Move) -> Move:
        if not isinstance(move, Move):
            raise TypeError(f"A move looks like Move(heap=0, take=2), not {quoted(move)}.")
        if not all(map(_is_whole, move)):
            raise IllegalMoveError(f"A move is made of whole numbers, and {move} is not.")
        heap, take, left = move = Move(*map(operator.index, move))
        if self.winner is not None:
            raise IllegalMoveError("The game is over. Start a new one to keep playing.")
        if not 0 <= heap < len(self.heaps):
            last = len(self.heaps) - 1
            raise IllegalMoveError(
                f"There is no heap {heap}. The piles go from A (heap 0) to {letter(last)} "
                f"(heap {last})."
            )
        size, pile = self.heaps[heap], f"Pile {letter(heap)}"
        if size == 0:
            raise IllegalMoveError(f"{pile} is empty. Choose another pile.")
        if take < 1:
            raise IllegalMoveError("You must take at least 1 counter.")
        if take > size:
            raise IllegalMoveError(f"{pile} has only {count(size, 'counter')}.")
        if self.take and take not in self.take:
            raise IllegalMoveError(f"You may take {amounts(self.take)}, but not {take}.")
        if left and not self.splits_left[self.to_move]:
            raise IllegalMoveError("You have no splits left. Take from the end of a pile.")
        if left and not 0 < left < size - take:
            raise IllegalMoveError("A split must leave at least 1 counter on each side of the gap.")
        return move

    def __repr__(self) -> str:
        parts = [str(list(self.heaps))]
        if self.misere:
            parts.append("misere=True")
        if self.take:
            parts.append(f"take={list(self.take)}")
        if any(self.splits_left):
            first, second = self.splits_left
            splits = first if first == second else self.splits_left
            parts.append(f"splits={splits}".replace("inf", "math.inf"))
        if self.to_move:
            parts.append("to_move=1")
        return f"Position({', '.join(parts)})"

    def _repr_html_(self) -> str | None:
        from ..views.picture import picture

        return picture(self)


def takes(size: int, allowed: tuple[int, ...] | None) -> Sequence[int]:
    """The amounts that may be taken from a pile of this size."""
    return range(1, size + 1) if allowed is None else allowed[: bisect(allowed, size)]


def unchecked_copy(position: _P, **fields: Any) -> _P:
    """A copy with some fields replaced, unchecked: for values that are already known to be good."""
    copy = object.__new__(type(position))
    vars(copy).update(vars(position), **fields)
    return copy


def with_heaps(position: Position, heaps: Iterable[int]) -> Position:
    """The same rules with other piles."""
    return unchecked_copy(position, heaps=tuple(heaps))


def piles_in_play(position: Position) -> list[int]:
    """The piles still in play, smallest first."""
    return sorted(size for size in position.heaps if size)


def pile_name(position: Position, heap: int) -> str:
    """A pile's name on screen."""
    return letter(heap)


def whole_numbers(values: Iterable[int], what: str) -> tuple[int, ...]:
    if isinstance(values, str) and what == "pile":
        raise TypeError('Give the piles as a list, like [3, 4, 5], or use Position.parse("3 4 5").')
    if isinstance(values, str | bytes | Mapping) or not isinstance(values, Iterable):
        raise TypeError(f"Give the {what}s as a list, like [1, 2, 3], not {quoted(values)}.")
    name = f"A {what}"
    numbers = tuple(_whole(value, name) for value in islice(values, _MAX_ITEMS + 1))
    if len(numbers) > _MAX_ITEMS:
        raise ValueError(f"That is too many {what}s. The most is {_MAX_ITEMS:,}.")
    return numbers


def _is_whole(value: object) -> bool:
    return hasattr(value, "__index__") and not isinstance(value, bool)


def _whole(value: Any, name: str) -> int:
    if not _is_whole(value):
        raise TypeError(f"{name} must be a whole number, not {quoted(value)}.")
    if value < 0:
        raise ValueError(f"{name} cannot be negative, and {value} is.")
    return operator.index(value)


def _allowed_takes(take: Iterable[int]) -> tuple[int, ...]:
    allowed = tuple(sorted(set(whole_numbers(take, "take"))))
    if not allowed:
        raise ValueError("Allow at least one take, like [1, 2, 3], or use None for any amount.")
    if len(allowed) > _MAX_TAKES:
        raise ValueError(f"Allow at most {_MAX_TAKES:,} takes, or use None for any amount.")
    if allowed[0] == 0:
        raise ValueError("A take of 0 would be a pass, and nobody may pass. Start from 1.")
    return allowed


def _allowances(splits: float | Sequence[float]) -> tuple[float, float]:
    pair = splits if isinstance(splits, tuple | list) else (splits, splits)
    if len(pair) != 2:
        raise ValueError("Give one number of splits for both players, or a pair like (1, 2).")
    first, second = (math.inf if n == math.inf else _whole(n, "The number of splits") for n in pair)
    return first, second
