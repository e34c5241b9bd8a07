"""What is proven: Bouton's theorem for both endings, and one pile with a limit.

Splits need no rule of their own. Splitting n into a and b gives a ⊕ b ≤ a + b < n, so a split
changes the nim-sum like any other move and never leads from a trap to a trap.
"""

from collections.abc import Iterable, Iterator
from functools import reduce
from operator import xor

from .checks import whole_numbers
from .position import Move, Position, is_plain_position


def nim_sum(heaps: Iterable[int]) -> int:
    """Add the piles in binary without carrying: nim_sum([3, 4, 5]) is 2."""
    return reduce(xor, whole_numbers(heaps, "pile"), 0)


def take_limit(position: Position) -> int | None:
    """k, if the allowed takes are exactly 1 to k."""
    take = position.take if is_plain_position(position) else None
    return len(take) if take and take[-1] == len(take) else None


def takes_freely(game: object) -> bool:
    """Whether this is Nim where any amount can be taken: no limit, or no pile over it."""
    return is_plain_position(game) and (
        game.take is None or max(game.heaps, default=0) <= (take_limit(game) or 0)
    )


def is_misere_endgame(position: Position) -> bool:
    return position.misere and max(position.heaps, default=0) <= 1


def is_trap(position: Position) -> bool | None:
    """Whether the player to move loses, or None where no formula is proven."""
    heaps = position.heaps
    if takes_freely(position):
        # In the endgame the nim-sum of the single counters is 1 when their number is odd.
        return reduce(xor, heaps, 0) == (1 if is_misere_endgame(position) else 0)
    limit = take_limit(position)
    if limit and sum(heaps) == max(heaps) and not any(position.splits_left):
        return sum(heaps) % (limit + 1) == (1 if position.misere else 0)
    return None


def moves_to_traps(position: Position) -> Iterator[Move]:
    """Every winning move when any amount can be taken, each pile's plain move first."""
    total = reduce(xor, position.heaps, 0)
    big_piles = sum(size > 1 for size in position.heaps)
    for heap, size in enumerate(position.heaps):
        others = total ^ size  # the pile must become this, to balance the others
        others_are_single = position.misere and big_piles == (size > 1)
        target = others ^ 1 if others_are_single else others
        if target < size:
            yield Move(heap, size - target)
        if position.splits_left[position.to_move]:
            for left, right in _halves(others, size):
                if not (others_are_single and left == right == 1):
                    yield Move(heap, size - left - right, left)
            if others_are_single and others == 1 and size > 2:
                yield Move(heap, size - 2, 1)


def _halves(target: int, size: int) -> Iterator[tuple[int, int]]:
    """Each a, b ≥ 1 with a ⊕ b = target and a + b < size, without counting up to size.

    The halves share out the target's bundles between them, and hold any others in common.
    """
    common = 0
    while target + 2 * common < size:
        share = 0
        while True:
            left, right = common | share, common | (target ^ share)
            if left and right:
                yield left, right
            if share == target:
                break
            share = (share - target) & target  # the next subset of the target's bundles
        common = ((common | target) + 1) & ~target  # the next number with none of them
