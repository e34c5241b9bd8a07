"""What an option looks like, and what it is called."""

from collections.abc import Collection, Sequence
from typing import Any, cast

from ....games import pile_name
from ....nim import Position
from ....notation import dashed
from ...play.match import Persona
from ...play.picks import taken_counters
from ...teaching.exercises.base import Exercise
from ..ui import Child, Handler, Node, choices, h

_MOST_COINS = 30


def live_choices(
    label: str,
    options: Sequence[Child],
    ticked: Sequence[int],
    on: Handler,
    *,
    many: bool,
    lines: bool = False,
    pointed: Collection[int] = (),
) -> Node:
    """Choices that tell Python of each tick, and show those that it holds."""
    node = choices(label, options, many=many, lines=lines)
    for index, choice in enumerate(cast(list[Node], node.children)):
        cast(Node, choice.children[0]).attrs["checked"] = index in ticked
        choice.attrs["data-pointed"] = index in pointed
    node.attrs["draft"] = True
    return node._replace(handler=on)


def option_name(option: str | Position) -> str:
    return option if isinstance(option, str) else dashed(option.heaps, zeros=True)


def option_face(exercise: Exercise, index: int, name: str = "", ringed: Any = None) -> Child:
    """A picture wherever there is one. `name` is said in place of the notation."""
    option = exercise.options[index]
    if isinstance(option, Position):
        if max(option.heaps) > _MOST_COINS:
            return option_name(option)
        title = h("span.nim-unseen", name) if name else h("b", option_name(option))
        if len(option.heaps) == 1:
            title = h("span.nim-unseen", name or option_name(option))
        return h("span.nim-pictured", title, _piles(option, ringed, labelled=bool(name)))
    if exercise.asks_who_starts:
        order = (Persona.YOU, Persona.COMPUTER)[:: -1 if index else 1]
        seats = (
            h("span" + ".nim-you" * (persona is Persona.YOU), persona.face, h("b", str(place)))
            for place, persona in enumerate(order, 1)
        )
        return h("span.nim-pictured", h("span.nim-order", seats, aria_hidden="true"), option)
    if exercise.positions:  # so this option is "None of these"
        return h("span.nim-pictured.nim-none", option, data_icon="🚫")
    return option


def _piles(game: Position, ringed: Any, labelled: bool) -> Node:
    is_lone = len(game.heaps) == 1

    def row(heap: int, size: int) -> Node:
        rings = taken_counters(game, ringed) if ringed and ringed.heap == heap else ()
        coins = h("span.nim-dots", (h("i.nim-ringed" if n in rings else "i") for n in range(size)))
        name = h(
            "span.nim-name", not is_lone and h("b", pile_name(game, heap)), h("span", str(size))
        )
        return h("span", (labelled or is_lone) and name, coins)

    rows = (row(heap, size) for heap, size in enumerate(game.heaps))
    return h("span.nim-mini" + ".nim-lone" * is_lone, rows, aria_hidden="true")
