"""A game's rules as text: the labels that state them, and reading the ones that people type."""

import math
import re

from ...games import Impartial
from ...nim import Position, splits_in_hand
from ...notation import amounts, plain_text, read_numbers

_NO_LIMIT = ("any", "all", "no limit", "unlimited", "infinite", "inf", "∞")
_MOST_IN_A_RANGE = 1000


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
    # "Last one" would be untrue of a game that can end with counters left over.
    if type(game) is Position and (not take or take[0] == 1):
        ending = "Last one loses" if game.misere else "Last one wins"
    else:
        ending = "Last move loses" if game.misere else "Last move wins"
    return [ending, f"Take {amounts(take)}"] if take else [ending]


def splits_label(game: Impartial) -> str:
    if not isinstance(game, Position) or not any(game.splits_left):
        return ""
    mover, other = splits_in_hand(game)
    if mover == other:
        return "Unlimited splits" if mover == math.inf else f"Splits: {mover} each"
    first, second = ("unlimited" if n == math.inf else n for n in (mover, other))
    return f"Splits: first player {first}, second {second}"


def rules_text(game: Impartial) -> str:
    return " ".join(f"{part}." for part in [*rule_labels(game), splits_label(game)] if part)


def read_takes(text: str) -> list[int] | None:
    text = " ".join(plain_text(text).lower().split()).replace(" or ", " ")
    if text in ("", *_NO_LIMIT):
        return None
    numbers = read_numbers(text.replace(" to ", " "), "takes", example="1 2 3")
    if " to " in text and len(numbers) == 2 and numbers[0] <= numbers[1] <= _MOST_IN_A_RANGE:
        return list(range(numbers[0], numbers[1] + 1))
    if " to " in text:
        raise ValueError(f'Write a run of takes like "1 to 3", up to {_MOST_IN_A_RANGE:,} at most.')
    if "-" in text and len(numbers) == 2 and numbers[1] > numbers[0] + 1:
        low, high = numbers
        raise ValueError(f'That could mean two things. Write "{low} to {high}" or "{low}, {high}".')
    return numbers


def read_splits(text: str) -> float | list[float]:
    text = " ".join(plain_text(text).lower().split())
    if text in ("", "none"):
        return 0
    splits: list[float] = []
    for part in re.split(rf"(?<!\w)({'|'.join(_NO_LIMIT)})(?!\w)", text):
        if part in _NO_LIMIT:
            splits.append(math.inf)
        elif part.strip(" ,;()") not in ("", "and"):
            splits += read_numbers(part, "splits", example="2")
    return splits[0] if len(splits) == 1 else splits
