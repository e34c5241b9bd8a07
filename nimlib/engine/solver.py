"""Who wins, and how: by a formula where one is proven, then Grundy values, then search."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import lru_cache
from itertools import islice
from typing import Any

from . import formulas, limits
from .base import Impartial, checked_game, has_own_rules, legal_moves, outcomes
from .games import Game, PileGame, natural_order
from .graphs import Search
from .lookahead import Known, Lookahead
from .position import Move, Piles, Position, is_plain_position, with_heaps
from .sums import Sum
from .values import values_of, why_no_values

_MOST_COUNTERS_TO_RANK = 60
_MOVES_TO_RANK = 12
_MOVES_TO_COUNT = 2000


def is_winning(position: Impartial) -> bool:
    """Whether the player to move can force a win. If not, the position is a trap."""
    return _Solver(position).wins(position)


def winning_moves(position: Impartial) -> list[Any]:
    """Every move that leaves a trap."""
    moves = list(islice(_Solver(position).winning_moves(position), limits.WINNING_MOVES + 1))
    if len(moves) > limits.WINNING_MOVES:
        raise limits.TooBigError(
            f"There are too many winning moves to list: over {limits.WINNING_MOVES:,}. "
            "best_move gives one of them."
        )
    return sorted(moves, key=None if is_plain_position(position) else natural_order)


def best_move(position: Impartial) -> Any:
    """A winning move; in a trap, the move that resists best; None when the game is over."""
    solver = _Solver(position)
    if position.winner is not None:
        return None
    move = next(solver.winning_moves(position), None)
    return solver.stubborn_moves(position)[0] if move is None else move


def search(position: Impartial) -> bool:
    """is_winning by looking ahead alone, from nothing: it uses no theorem and no cache."""
    if is_plain_position(position):
        return Lookahead(position).is_winning(position)
    return bool(Search(_checked(position), limits.Clock()).answer(position))


def grundy(position: Impartial) -> int:
    """The size of the one Nim pile that this position behaves like. It is 0 in a trap."""
    return values_of(_checked(position), limits.Clock()).of(position)


def stubborn_moves(position: Impartial) -> list[Any]:
    """Some moves out of a trap, the hardest to answer first."""
    return _Solver(position).stubborn_moves(position)


class _Solver:
    """One question about a game and all that it can become, with one memory and one clock."""

    def __init__(self, game: Impartial) -> None:
        self.clock = limits.Clock()
        self.values = values_of(game, self.clock) if _adds_up(_checked(game)) else None
        if is_plain_position(game):
            self.search: Callable[[Any], int] = _lookahead(game).is_winning
        else:
            self.search = Search(game, self.clock).answer

    def wins(self, game: Any) -> bool:
        if is_plain_position(game) and (trap := formulas.is_trap(game)) is not None:
            return not trap
        return bool(self.values.of(game) if self.values else self.search(game))

    def winning_moves(self, game: Any) -> Iterator[Any]:
        if formulas.takes_freely(game):
            yield from formulas.moves_to_traps(game)
        elif not self.wins(game):
            return
        elif self.values:
            yield from self.values.moves_to(0, game)
        elif is_plain_position(game):
            live, heaps = _live_piles(game)
            yield from (move._replace(heap=heaps[move.heap]) for move in self._tried(live))
        else:
            yield from self._tried(game)

    def _tried(self, game: Impartial) -> Iterator[Any]:
        return (move for move, after in outcomes(game) if not self.wins(after))

    def stubborn_moves(self, game: Impartial) -> list[Any]:
        """Of the moves that keep the game long, first those with the fewest good replies."""
        if not is_plain_position(game):
            choices = list(islice(outcomes(game), 5 * _MOVES_TO_RANK))
            choices.sort(key=lambda choice: -_count(legal_moves(choice[1])))
            return self._ranked(choices[:_MOVES_TO_RANK])
        live, heaps = _live_piles(game)
        if sum(live.heaps) > _MOST_COUNTERS_TO_RANK:
            # Ranking would be slow. In Nim, 1 from the pile with the smallest bundle lasts longest.
            heaps.sort(key=lambda heap: game.heaps[heap] & -game.heaps[heap])
            return [Move(heap, game.take[0] if game.take else 1) for heap in heaps[:_MOVES_TO_RANK]]
        moves = sorted(live.moves(), key=lambda move: (move.take, move.left))[:_MOVES_TO_RANK]
        ranked = self._ranked([(move, live.play(move)) for move in moves])
        return [move._replace(heap=heaps[move.heap]) for move in ranked]

    def _ranked(self, choices: list[tuple[Any, Impartial]]) -> list[Any]:
        def ease_of_reply(choice: tuple[Any, Impartial]) -> float:
            replies = _count(legal_moves(choice[1]))
            # A finished game is easier still than one where every reply wins.
            return _count(self.winning_moves(choice[1])) / replies if replies else 2

        with suppress(limits.TooBigError):
            choices = sorted(choices, key=ease_of_reply)
        return [move for move, _ in choices]


def _live_piles(position: Position) -> tuple[Position, list[int]]:
    """Just the piles that can be moved in, and where each was. A move copies every pile."""
    least = position.take[0] if position.take else 1
    heaps = [heap for heap, size in enumerate(position.heaps) if size >= least]
    return with_heaps(position, [position.heaps[heap] for heap in heaps]), heaps


def _count(moves: Iterable[object]) -> int:
    return len(list(islice(moves, _MOVES_TO_COUNT)))


def _adds_up(game: Impartial) -> bool:
    """Whether Grundy values are sure to be valid, and there is more than one thing to add."""
    if has_own_rules(game) or why_no_values(game):
        return False
    if isinstance(game, Sum):
        return not any(map(has_own_rules, game.parts))
    return isinstance(game, Piles)


def _checked(game: Impartial) -> Impartial:
    """The solver stops at the first winning move, so look for a fault in all the first moves."""
    checked_game(game)
    for part in game.parts if isinstance(game, Sum) else [game]:
        if isinstance(part, Game | PileGame) or has_own_rules(part):
            _count(legal_moves(part))
    return game


def _lookahead(position: Position) -> Lookahead:
    known = _known(position.misere, position.take)
    if sum(map(len, known.values())) > limits.SEARCH_POSITIONS:
        known.clear()
    return Lookahead(position, known)


@lru_cache(maxsize=3)
def _known(misere: bool, take: tuple[int, ...] | None) -> Known:
    """What earlier searches settled under these rules, so a game is not solved afresh each move."""
    return defaultdict(dict)
