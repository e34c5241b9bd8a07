"""The rules of Nim and MisNim+: a position, its moves, and what a move leaves."""

import math
import operator
from bisect import bisect
from collections.abc import Iterable, Iterator, Mapping, Sequence, Set
from dataclasses import dataclass, field
from itertools import islice
from typing import Any, NamedTuple, Self, TypeGuard, TypeVar

from . import limits
from .base import IllegalMoveError, Impartial, Plugs, has_own_rules, unchecked_copy
from .checks import is_whole, whole, whole_numbers
from .messages import amounts, letter, quoted

_P = TypeVar("_P", bound="Piles")


class Move(NamedTuple):
    """Take `take` counters from pile `heap`. With `left` above 0 the move is a split:
    that many counters stay on the left of the gap, and the rest on the right."""

    heap: int
    take: int
    left: int = 0


@dataclass(frozen=True, init=False, repr=False)
class Piles(Impartial):
    """A game played on piles. An emptied pile keeps its place, and parts take their pile's."""

    heaps: tuple[int, ...]
    misere: bool
    to_move: int
    # Which letter each pile has, once a split has put them out of order.
    _letters: tuple[int, ...] = field(default=(), compare=False, init=False)

    def _with_pile_as(self, heap: int, parts: tuple[int, ...], **fields: object) -> Self:
        heaps, letters = self.heaps, self._letters
        if len(parts) > 1:
            letters = letters or tuple(range(len(heaps)))
            fresh = range(len(heaps), len(heaps) + len(parts) - 1)
            letters = (*letters[: heap + 1], *fresh, *letters[heap + 1 :])
        heaps = heaps[:heap] + (parts or (0,)) + heaps[heap + 1 :]
        return unchecked_copy(
            self, heaps=heaps, _letters=letters, to_move=1 - self.to_move, **fields
        )

    def _size_of(self, heap: int) -> int:
        """The size of a pile that someone wants to move in."""
        if not 0 <= heap < len(self.heaps):
            last = len(self.heaps) - 1
            raise self._refusal(f"There is no heap {heap}. They go from heap 0 to heap {last}.")
        if not self.heaps[heap]:
            raise self._refusal(f"Pile {pile_name(self, heap)} is empty. Choose another pile.")
        return self.heaps[heap]


@dataclass(frozen=True, init=False, repr=False)
class Position(Piles):
    """The piles, the rules in force and whose turn it is.

    take:    None for any amount, or the allowed amounts, such as [1, 2, 3].
    splits:  how many each player may make: a number, a pair, or math.inf.
    """

    take: tuple[int, ...] | None
    splits_left: tuple[float, float]

    def __init__(
        self,
        heaps: Iterable[int],
        misere: bool = False,
        take: Iterable[int] | None = None,
        splits: float | Sequence[float] = 0,
        *,
        to_move: int = 0,
    ) -> None:
        if isinstance(heaps, str):
            raise TypeError(
                'Give the piles as a list, like [3, 4, 5], or use Position.parse("3 4 5").'
            )
        self._set_up(
            misere,
            to_move,
            heaps=whole_numbers(heaps, "pile"),
            take=None if take is None else _allowed_takes(take),
            splits_left=_allowances(splits),
        )

    @classmethod
    def parse(cls, text: str, *args: Any, **rules: Any) -> Self:
        """A position from piles as people type them: "3 4 5", "3-4-5", "3, 4 and 5"."""
        return cls(Plugs.read_numbers(text), *args, **rules)

    def moves(self) -> Iterator[Move]:
        """Every legal move, lazily."""
        for heap, size in enumerate(self.heaps):
            for take in takes(size, self.take):
                yield Move(heap, take)
                if self.splits_left[self.to_move]:
                    for left in range(1, size - take):
                        yield Move(heap, take, left)

    def _has_stock_move(self) -> bool:
        return bool(takes(max(self.heaps, default=0), self.take))

    def play(self, move: Move) -> Self:
        """The position after a move. An emptied pile keeps its place; halves take their pile's."""
        heap, take, left = self._checked(move)
        rest = self.heaps[heap] - take
        splits = list(self.splits_left)
        splits[self.to_move] -= bool(left and splits[self.to_move])
        parts = (left, rest - left) if left else (rest,)
        return self._with_pile_as(heap, parts, splits_left=tuple(splits))

    def _checked(self, move: Move) -> Move:
        if not isinstance(move, Move):
            raise TypeError(f"A move looks like Move(heap=0, take=2), not {quoted(move)}.")
        if not all(type(number) is int or is_whole(number) for number in move):
            raise IllegalMoveError(f"A move is made of whole numbers, and {move} is not.")
        heap, take, left = move = Move(*map(operator.index, move))
        size = self._size_of(heap)
        if take > size:
            only = "1 counter" if size == 1 else f"{size:,} counters"
            raise self._refusal(f"Pile {pile_name(self, heap)} has only {only}.")
        if not self._check_subclass_allows(move):
            if take < 1:
                raise self._refusal("You must take at least 1 counter.")
            if self.take and take not in self.take:
                raise self._refusal(f"You may take {amounts(self.take)}, but not {take}.")
            if left and not self.splits_left[self.to_move]:
                raise self._refusal("You have no splits left. Take from the end of a pile.")
        if left and not 0 < left < size - take:
            raise self._refusal("A split must leave at least 1 counter on each side of the gap.")
        return move

    def __repr__(self) -> str:
        rules = [f"take={list(self.take)}"] if self.take else []
        if any(self.splits_left):
            first, second = self.splits_left
            splits = first if first == second else self.splits_left
            rules.append(f"splits={splits}".replace("inf", "math.inf"))
        return self._repr(str(list(self.heaps)), rules=rules)


def is_plain_position(game: object) -> TypeGuard[Position]:
    """Whether this is a Position with the stock rules, which are all that our theorems cover."""
    return isinstance(game, Position) and not has_own_rules(game)


def takes(size: int, allowed: tuple[int, ...] | None) -> Sequence[int]:
    """The amounts that may be taken from a pile of this size."""
    return range(1, size + 1) if allowed is None else allowed[: bisect(allowed, size)]


def with_heaps(game: _P, heaps: Iterable[int]) -> _P:
    """The same rules with other piles, lettered from A."""
    return unchecked_copy(game, heaps=tuple(heaps), _letters=())


def piles_in_play(game: Piles) -> list[int]:
    """The piles still in play, smallest first."""
    return sorted(size for size in game.heaps if size)


def pile_name(game: Piles, heap: int) -> str:
    """A pile's name on screen. The left part of a split keeps it; the others get new letters."""
    return letter(game._letters[heap] if game._letters else heap)


def _allowed_takes(take: Iterable[int]) -> tuple[int, ...]:
    allowed = tuple(sorted(set(whole_numbers(take, "take"))))
    if not allowed:
        raise ValueError("Allow at least one take, like [1, 2, 3], or use None for any amount.")
    if len(allowed) > limits.TAKES:
        raise ValueError(f"Allow at most {limits.TAKES:,} takes, or use None for any amount.")
    if allowed[0] == 0:
        raise ValueError("A take of 0 would be a pass, and nobody may pass. Start from 1.")
    return allowed


def _allowances(splits: Any) -> tuple[float, float]:
    is_pair = isinstance(splits, Iterable) and not isinstance(splits, str | Set | Mapping)
    pair = list(islice(splits, 3)) if is_pair else [splits, splits]
    if len(pair) != 2:
        raise ValueError("Give one number of splits for both players, or a pair like (1, 2).")
    first, second = (math.inf if n == math.inf else whole(n, "The number of splits") for n in pair)
    return first, second
