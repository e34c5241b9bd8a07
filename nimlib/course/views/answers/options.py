"""What one of an exercise's options looks like."""

from typing import Any

from ....games import pile_name
from ....nim import Position
from ....notation import dashed
from ...play.match import Persona
from ...play.picks import taken_counters
from ...teaching.exercises.base import Exercise
from ..ui import Child, Node, dots, h

_MOST_COINS = 30


def option_text(option: str | Position) -> str:
    return option if isinstance(option, str) else dashed(option.heaps, zeros=True)


def option_picture(exercise: Exercise, index: int, spoken: str = "", ringed: Any = None) -> Child:
    """Its picture if it has one, and otherwise its text. `spoken` replaces the notation."""
    option = exercise.options[index]
    if isinstance(option, Position):
        if max(option.heaps) > _MOST_COINS:
            return option_text(option)
        has_sizes = bool(spoken) or len(option.heaps) == 1
        title = h("span.nim-unseen" if has_sizes else "b", spoken or option_text(option))
        return h("span.nim-pictured", title, _small_piles(option, ringed, has_sizes))
    if exercise.asks_who_starts:
        you = h("span.nim-you", Persona.YOU.face, h("b", "1" if index == 0 else "2"))
        other = h("span", Persona.COMPUTER.face, h("b", "2" if index == 0 else "1"))
        order = [you, other] if index == 0 else [other, you]
        return h("span.nim-pictured", h("span.nim-order", order, aria_hidden=True), option)
    if exercise.positions:  # so this option is "None of these"
        return h("span.nim-pictured.nim-none", option, data_icon="🚫")
    return option


def pile_label(game: Position, heap: int, with_letter: bool = True) -> Node:
    letter = with_letter and h("b", pile_name(game, heap))
    return h("span.nim-name", letter, h("span", str(game.heaps[heap])))


def _small_piles(game: Position, ringed: Any, has_sizes: bool) -> Node:
    is_lone, rows = len(game.heaps) == 1, []
    for heap, size in enumerate(game.heaps):
        rings = taken_counters(game, ringed) if ringed and ringed.heap == heap else ()
        rows.append(h("span", has_sizes and pile_label(game, heap, not is_lone), dots(size, rings)))
    return h("span.nim-mini", rows, classes={"nim-lone": is_lone}, aria_hidden=True)
