"""How a position draws itself and states its rules. Plain strings, so the rules need no views."""

from __future__ import annotations

from base64 import b64encode
from html import escape
from typing import TYPE_CHECKING

from .notation import amounts, letter, listed

if TYPE_CHECKING:
    from .position import Move, Position

MAX_PILES = 26
MAX_COUNTERS = 300
_STEP = 40
_ACROSS = 20


def fits_a_board(position: Position) -> bool:
    return len(position.heaps) <= MAX_PILES and sum(position.heaps) <= MAX_COUNTERS


def uses_sticks(position: Position) -> bool:
    """MisNim+ is played with sticks: any game with splits, and the misère pyramid."""
    pyramid = tuple(range(1, 2 * len(position.heaps), 2))
    is_pyramid = len(pyramid) > 3 and position.heaps == pyramid
    return any(position.splits_left) or (position.misere and is_pyramid)


def counter_name(position: Position) -> str:
    return "stick" if uses_sticks(position) else "coin"


def taken_counters(position: Position, move: Move) -> range:
    """Which of its pile's counters a move is shown to take: the last ones, unless it splits."""
    first = move.left or position.heaps[move.heap] - move.take
    return range(first, first + move.take)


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


def image(svg: str, alt: str) -> str:
    """An <img>, because an untrusted notebook blanks inline SVG."""
    return f'<img src="{data_address(svg)}" alt="{escape(alt)}">'


def data_address(svg: str) -> str:
    return "data:image/svg+xml;base64," + b64encode(svg.encode()).decode()


def picture(position: Position) -> str | None:
    """HTML showing the piles and the rules, or None if there is too much to draw."""
    if not position.heaps or not fits_a_board(position):
        return None
    sticks, rules = uses_sticks(position), rules_text(position)
    across = min(max(position.heaps), _ACROSS)
    width = max(90 + across * _STEP, 32 + 8 * len(rules))
    shapes, y = [], 62
    for heap, size in enumerate(position.heaps):
        shapes.append(f'<text x="16" y="{y + 6}">{letter(heap)} {size}</text>')
        indent = (across - min(size, across)) * _STEP // 2 if sticks else 0
        for index in range(size):
            line, place = divmod(index, _ACROSS)
            shapes.append(_counter(90 + indent + place * _STEP, y + line * _STEP, sticks))
        y += 4 + _STEP * max(1, -(-size // _ACROSS))
    svg = (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{y - 12}" '
        f'viewBox="0 0 {width} {y - 12}" font-family="sans-serif" font-size="15" fill="#fff">'
        '<rect width="100%" height="100%" rx="16" fill="#14554f"/>'
        f'<text x="16" y="26">{rules}</text>{"".join(shapes)}</svg>'
    )
    return image(svg, f"Piles: {listed(position.heaps)}. {rules}")


def _counter(x: int, y: int, stick: bool) -> str:
    if stick:
        return (
            f'<path d="M{x} {y - 13}v26" stroke="#f6cf8d" stroke-width="9" stroke-linecap="round"/>'
        )
    return f'<circle cx="{x}" cy="{y}" r="16" fill="#ffc93c" stroke="#d9950b" stroke-width="3"/>'
