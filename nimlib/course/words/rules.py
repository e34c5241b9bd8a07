"""The rules in force, in words."""

import math

from ...games import Impartial
from ...nim import Position
from ...notation import amounts


def uses_sticks(game: Impartial) -> bool:
    """MisNim+ is played with sticks: any game with splits, and the misère pyramid."""
    if not isinstance(game, Position):
        return False
    pyramid = tuple(range(1, 2 * len(game.heaps), 2))
    is_pyramid = len(pyramid) > 3 and game.heaps == pyramid
    return any(game.splits_left) or (game.misere and is_pyramid)


def counter_name(game: Impartial) -> str:
    return "stick" if uses_sticks(game) else "coin"


def rule_labels(game: Impartial) -> list[str]:
    """The rules in force, a few words each. The ending comes first."""
    take = game.take if isinstance(game, Position) else None
    # Where counters can be left over, it is the last move that counts.
    if type(game) is Position and (not take or take[0] == 1):
        ending = "Last one loses" if game.misere else "Last one wins"
    else:
        ending = "Last move loses" if game.misere else "Last move wins"
    return [ending, f"Take {amounts(take)}"] if take else [ending]


def splits_label(game: Impartial) -> str:
    if not isinstance(game, Position) or not any(game.splits_left):
        return ""
    mover, other = game.splits_left[:: -1 if game.to_move else 1]
    if mover == other:
        return "Unlimited splits" if mover == math.inf else f"Splits: {mover} each"
    first, second = ("unlimited" if n == math.inf else n for n in (mover, other))
    return f"Splits: first player {first}, second {second}"


def rules_text(game: Impartial) -> str:
    return " ".join(f"{part}." for part in [*rule_labels(game), splits_label(game)] if part)
