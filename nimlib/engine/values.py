"""Grundy values: the Nim pile that a pile under other rules behaves like."""

import math
from collections.abc import Callable, Container, Iterator
from functools import cache, lru_cache, reduce
from operator import xor

from .formulas import take_limit, takes_freely
from .limits import GRUNDY_STEPS, TooBigError
from .position import Move, Position, takes, with_heaps


def mex(values: Container[int]) -> int:
    """The smallest whole number that is missing."""
    missing = 0
    while missing in values:
        missing += 1
    return missing


def why_no_values(position: Position) -> str | None:
    if position.misere:
        return "Grundy values need the last move to win. In misère, piles do not add up that way."
    if position.splits_left not in ((0, 0), (math.inf, math.inf)):
        return (
            "Grundy values need both players to have the same moves in separate piles. With a "
            "limited allowance, a split in one pile changes what can be done in the others."
        )
    return None


def valuer(position: Position) -> Callable[[int], int]:
    """A function giving the Grundy value of any pile up to this position's biggest."""
    if reason := why_no_values(position):
        raise ValueError(f"{reason} Use is_winning or search instead.")
    if position.take is None or takes_freely(position):
        return lambda size: size
    splits, limit = any(position.splits_left), take_limit(position)
    if limit and not splits:
        return lambda size: size % (limit + 1)
    return _table(position.take, splits, max(position.heaps)).__getitem__


def moves_to_value_zero(position: Position) -> Iterator[Move]:
    """Every winning move. A move changes one pile, so each size is tried alone, and once."""
    value = valuer(position)
    total = reduce(xor, map(value, position.heaps), 0)

    @cache
    def wins(size: int) -> list[Move]:
        return [
            move
            for move in with_heaps(position, [size]).moves()
            if value(move.left) ^ value(size - move.take - move.left) == total ^ value(size)
        ]

    for heap, size in enumerate(position.heaps):
        yield from (move._replace(heap=heap) for move in wins(size))


@lru_cache(maxsize=8)
def _table(allowed: tuple[int, ...], splits: bool, biggest: int) -> list[int]:
    steps_per_take = 5 + (biggest // 4 if splits else 0)
    if biggest * (20 + len(allowed) * steps_per_take) > GRUNDY_STEPS:
        raise TooBigError(f"A pile of {biggest:,} is too big to work out under these rules.")
    table: list[int] = []
    for size in range(biggest + 1):
        reachable = set()
        for take in takes(size, allowed):
            rest = size - take
            reachable.add(table[rest])
            if splits:  # each left half, paired with the right half that goes with it
                reachable.update(map(xor, table[: rest // 2 + 1], table[rest::-1]))
        table.append(mex(reachable))
    return table
