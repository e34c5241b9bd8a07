"""A round robin in which both players get both sides of every position."""

from collections.abc import Mapping, Sequence
from itertools import permutations
from typing import NamedTuple

from ..engine.position import Position
from .opponents import Player, move_from


class Standing(NamedTuple):
    name: str
    won: int
    played: int


def round_robin(players: Mapping[str, Player], starts: Sequence[Position]) -> list[Standing]:
    """The table, best first. A player that fails or cheats stops the tournament, by name."""
    wins = dict.fromkeys(players, 0)
    for pair in permutations(players, 2):
        for position in starts:
            while position.winner is None:
                name = pair[position.to_move]
                try:
                    position = position.play(move_from(players[name], position))
                except ValueError as error:
                    raise ValueError(f"{name} could not move in {position}. {error}") from error
            wins[pair[position.winner]] += 1
    played = 2 * (len(players) - 1) * len(starts)
    return sorted((Standing(name, won, played) for name, won in wins.items()), key=lambda s: -s.won)
