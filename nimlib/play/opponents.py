"""Computer players. A player is a function from a position to a move."""

import math
from collections.abc import Callable
from random import Random

from ..engine.limits import TooBigError
from ..engine.position import Move, Position
from ..engine.solver import stubborn_moves, winning_moves
from .student import call_student

Player = Callable[[Position], Move]
LEVELS = ("easy", "medium", "perfect")
_MEDIUM_SEES_THE_END = 6  # counters


class Computer:
    """easy moves at random unless it can finish; medium plays well half of the time, and
    always near the end; perfect never lets a win go."""

    def __init__(self, level: str, chance: Random) -> None:
        self.level = level
        self.chance = chance
        self.guessed = False
        self._most_solvable: float = math.inf
        self._last_replies: dict[Position, Move] = {}

    def __call__(self, position: Position) -> Move:
        counters = sum(position.heaps)
        tries = self.level == "perfect" or (
            self.level == "medium"
            and (counters <= _MEDIUM_SEES_THE_END or self.chance.random() < 0.5)
        )
        if tries and counters <= self._most_solvable:
            try:
                self.guessed = False
                return self._best(position)
            except TooBigError:
                # Finding that out takes seconds, so wait until the game has shrunk a little.
                self._most_solvable = counters * 0.9
        self.guessed = tries
        return self._careless(position)

    def _best(self, position: Position) -> Move:
        if wins := winning_moves(position):
            return self.chance.choice(wins)
        # A learner who wins must not be able to win again by repeating the same game.
        stubborn = stubborn_moves(position)
        choices = stubborn[: 3 if len(stubborn) > 5 else 2]
        last = self._last_replies.pop(position, None)
        move = self.chance.choice([move for move in choices if move != last] or choices)
        self._last_replies = dict([*self._last_replies.items(), (position, move)][-50:])
        return move

    def _careless(self, position: Position) -> Move:
        moves = list(position.moves())
        winners = {move: position.play(move).winner for move in moves if not move.left}
        finishing = [move for move in winners if winners[move] == position.to_move]
        harmless = [move for move in moves if winners.get(move) is None]
        return self.chance.choice(finishing or harmless or moves)


def move_from(player: Player, position: Position) -> Move:
    """The player's move, checked to be legal."""
    move = call_student(player, position)
    call_student(position.play, move)
    return Move(*map(int, move))
