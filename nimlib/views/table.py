"""The green table: where each counter lies, and what may be picked."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from ..engine.position import Position, takes
from ..play.match import Turn, taken_counters
from ..teaching.coach import Hint
from ..teaching.explain import bundles
from ..words.notation import amounts, letter
from ..words.rules import counter_name, rule_labels, splits_label
from .ui import Child, Effect, Fields, Node, h

Pick = Callable[[int, int, int], Effect | None]  # the pile, its first picked counter, how many


class _Place(NamedTuple):
    row: int
    offset: int  # the slot of the pile's first counter
    mark: int = 0  # for the right half of a split, the slot that shows its name


def _places(start: Position, turns: Sequence[Turn]) -> tuple[list[_Place], dict[int, list[int]]]:
    """Where each pile lies now, and the slots that the last move emptied, by row."""
    places = [_Place(row, 0) for row in range(len(start.heaps))]
    gone = {}
    for before, (heap, take, left), first, _ in turns:
        place, size = places[heap], before.heaps[heap]
        if left:
            right = place.offset + left + take
            places.insert(heap + 1, _Place(place.row, right, right - 1))
        elif first == 0:
            places[heap] = place._replace(offset=place.offset + take)
        else:
            first = size - take  # an inside pick closes up, so the hole ends up at the far end
        gone = {place.row: [place.offset + first, place.offset + first + take]}
    return places, gone


def game_table(
    start: Position,
    turns: Sequence[Turn] = (),
    pick: Pick | None = None,
    *,
    reply: Callable[[], Effect | None] | None = None,
    replied: bool = False,
    stamp: object = None,
    hint: Hint | None = None,
    bundled: bool = False,
    finished: bool = False,
    ending: Child = None,
    names_splits: bool = True,
) -> Node:
    """The piles after these turns. A new `stamp`, like a new position, drops the current pick.

    Give `pick` on a person's turn, or `reply` for the browser to call after the computer's pause.
    """
    position = turns[-1].after if turns else start
    places, gone = _places(start, turns)
    rows: list[dict[str, Any]] = [
        {"length": size, "piles": [], "gone": gone.get(row)} for row, size in enumerate(start.heaps)
    ]
    for heap, (size, place) in enumerate(zip(position.heaps, places, strict=True)):
        pile = {"heap": heap, "name": letter(heap), "size": size, **place._asdict()}
        pile["takes"] = list(takes(size, position.take))
        if bundled:
            pile["bundles"] = bundles(size)
        if hint and hint.heap == heap:
            pile["pointed"] = True
            if hint.move:
                pile["hinted"] = list(taken_counters(position, hint.move))
        rows[place.row]["piles"].append(pile)

    def on(fields: Fields) -> Effect | None:
        if reply:
            return reply()
        numbers = fields.get("pick", [])
        if pick and len(numbers) == 3 and all(n.isdecimal() and len(n) < 5 for n in numbers):
            return pick(*map(int, numbers))
        return None

    no_split = "No splits left, so the" if any(start.splits_left) else "The"
    piles = h(
        "piles",
        on=on if pick or reply else None,
        computersTurn=bool(reply),
        replied=replied,
        rows=rows,
        stamp=f"{position!r} {len(turns)} {stamp}",
        noun=counter_name(start),
        finished=finished,
        refusal=position.take and f"You may take {amounts(position.take)}.",
        splitNote="That uses a split." if position.splits_left[position.to_move] else None,
        closeUpNote=f"{no_split} pile will close up.",
    )
    return h("div.nim-table", _badges(start, names_splits), piles, ending)


def _badges(position: Position, names_splits: bool) -> Node:
    ending, *others = rule_labels(position)
    if names_splits and any(position.splits_left):
        others.append(splits_label(position))
    first = h("span.nim-misere" if position.misere else "span", ending)
    return h("p.nim-rules", first, (h("span", label) for label in others))


def board_card(*children: Child, code: str | None = None) -> Node:
    """The game code rides along, so that the browser can offer it if the kernel goes."""
    return h("div.nim-board.nim-card", children, role="group", aria_label="Board", data_code=code)
