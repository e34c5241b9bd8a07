"""The rules in force, in words."""

from ..engine.position import Position
from .notation import amounts


def uses_sticks(position: Position) -> bool:
    """MisNim+ is played with sticks: any game with splits, and the misère pyramid."""
    pyramid = tuple(range(1, 2 * len(position.heaps), 2))
    is_pyramid = len(pyramid) > 3 and position.heaps == pyramid
    return any(position.splits_left) or (position.misere and is_pyramid)


def counter_name(position: Position) -> str:
    return "stick" if uses_sticks(position) else "coin"


def rule_labels(position: Position) -> list[str]:
    """The rules in force, a few words each."""
    labels = ["Last one loses" if position.misere else "Last one wins"]
    if position.take:
        labels.append(f"Take {amounts(position.take)}")
        if position.take[0] > 1:  # counters can be left over, so it is the last move that counts
            labels[0] = labels[0].replace("one", "move")
    return labels


def splits_label(position: Position) -> str:
    first, second = position.splits_left
    mover, other = (f"{n}".replace("inf", "unlimited") for n in (first, second))
    if position.to_move:
        mover, other = other, mover
    if first != second:
        return f"Splits: first player {mover}, second {other}"
    return {"0": "", "unlimited": "Unlimited splits"}.get(mover, f"Splits: {mover} each")


def rules_text(position: Position) -> str:
    return " ".join(f"{part}." for part in [*rule_labels(position), splits_label(position)] if part)
