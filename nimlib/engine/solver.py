"""Who wins, and how: by a formula where one is proven, then Grundy values, then search."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache, reduce
from itertools import islice
from operator import xor

from ..words.notation import quoted
from . import formulas
from .limits import SEARCH_POSITIONS, WINNING_MOVES, TooBigError
from .lookahead import Known, Lookahead
from .position import Move, Position, takes
from .values import moves_to_value_zero, valuer, why_no_values

_MOST_COUNTERS_TO_RANK = 60
_MOVES_TO_RANK = 12


def is_winning(position: Position) -> bool:
    """Whether the player to move can force a win. If not, the position is a trap."""
    return _is_winning(position, _lookahead(position))


def winning_moves(position: Position) -> list[Move]:
    """Every move that leaves a trap."""
    moves = list(islice(each_winning_move(position), WINNING_MOVES + 1))
    if len(moves) > WINNING_MOVES:
        raise TooBigError(
            f"There are too many winning moves to list: over {WINNING_MOVES:,}. "
            "best_move gives one of them."
        )
    return sorted(moves)


def best_move(position: Position) -> Move | None:
    """A winning move; in a trap, the move that resists best; None when the game is over."""
    if _checked(position).winner is not None:
        return None
    return next(each_winning_move(position), None) or stubborn_moves(position)[0]


def search(position: Position) -> bool:
    """is_winning by looking ahead alone, from nothing: it uses no theorem and no cache."""
    return Lookahead(_checked(position)).is_winning(position)


def grundy(position: Position) -> int:
    """The size of the one Nim pile that this position behaves like. It is 0 in a trap."""
    return reduce(xor, map(valuer(_checked(position)), position.heaps), 0)


def each_winning_move(position: Position, lookahead: Lookahead | None = None) -> Iterator[Move]:
    lookahead = lookahead or _lookahead(position)
    if formulas.takes_freely(position):
        yield from formulas.moves_to_traps(position)
    elif _is_winning(position, lookahead):
        if why_no_values(position):
            yield from (m for m in position.moves() if not _is_winning(position.play(m), lookahead))
        else:
            yield from moves_to_value_zero(position)


def stubborn_moves(position: Position) -> list[Move]:
    """Some moves out of a trap, the hardest to answer first.

    Among the smallest takes, which keep the game long, prefer the one that leaves the smallest
    share of winning replies.
    """
    if sum(position.heaps) > _MOST_COUNTERS_TO_RANK:
        # Ranking would be slow. In Nim, 1 from the pile with the smallest bundle lasts longest.
        least = position.take[0] if position.take else 1
        piles = [heap for heap, size in enumerate(position.heaps) if size >= least]
        piles.sort(key=lambda heap: position.heaps[heap] & -position.heaps[heap])
        return [Move(heap, least) for heap in piles[:_MOVES_TO_RANK]]
    lookahead = _lookahead(position)

    def ease_of_reply(move: Move) -> float:
        after = position.play(move)
        if after.winner is not None:
            return 2  # easier still than a position where every reply wins
        return len(list(each_winning_move(after, lookahead))) / _count_moves(after)

    moves = sorted(position.moves(), key=lambda move: (move.take, move.left))[:_MOVES_TO_RANK]
    with suppress(TooBigError):
        moves = sorted(moves, key=ease_of_reply)
    return moves


def _count_moves(position: Position) -> int:
    splits = position.splits_left[position.to_move]
    return sum(
        max(1, size - take) if splits else 1
        for size in position.heaps
        for take in takes(size, position.take)
    )


def _is_winning(position: Position, lookahead: Lookahead) -> bool:
    trap = formulas.is_trap(position)
    if trap is not None:
        return not trap
    if why_no_values(position):
        return lookahead.is_winning(position)
    return grundy(position) != 0


def _lookahead(position: Position) -> Lookahead:
    known = _known(_checked(position).misere, position.take)
    if sum(map(len, known.values())) > SEARCH_POSITIONS:
        known.clear()
    return Lookahead(position, known)


@lru_cache(maxsize=3)
def _known(misere: bool, take: tuple[int, ...] | None) -> Known:
    """What earlier searches settled under these rules, so a game is not solved afresh each move."""
    return defaultdict(dict)


def _checked(position: Position) -> Position:
    if not isinstance(position, Position):
        raise TypeError(f"I need a position, like Position([3, 4, 5]), not {quoted(position)}.")
    return position
