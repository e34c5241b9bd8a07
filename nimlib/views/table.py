"""The green table, on which any game is laid out part by part, and the room around it."""

from collections.abc import Callable, Sequence
from typing import Any

from ..engine.base import Impartial, legal_moves
from ..engine.games import Game
from ..engine.position import Piles, Position
from ..engine.sums import PartMove, Sum
from ..play.match import Turn
from ..play.picks import in_part, parts_of, picked_move
from ..teaching.coach import Hint
from ..words.rules import rule_labels, splits_label
from .counters import counters
from .squares import squares
from .ui import Child, Effect, Fields, Node, h

# Given the move and, if it is made on counters, the first of them that was picked.
Pick = Callable[[Any, int | None], Effect | None]
_LOW_TABLE = 3  # rows
_LONG_ROW = 15


def game_table(
    start: Impartial,
    turns: Sequence[Turn] = (),
    pick: Pick | None = None,
    *,
    reply: Callable[[], Effect | None] | None = None,
    replied: bool = False,
    stamp: object = None,
    hint: Hint | None = None,
    bundled: bool = False,
    finished: bool = False,
    below: Child = None,
    names_splits: bool = True,
) -> Node:
    """The game after these turns. A new `stamp`, like a new position, drops the current pick.

    Give `pick` on a person's turn, or `reply` for the browser to call after the computer's pause.
    """
    game = turns[-1].after if turns else start
    moves = list(legal_moves(game))
    by_part: list[list[tuple[int, Any]]] = [[] for _ in parts_of(game)]
    for number, move in enumerate(moves):
        part, move_there = in_part(game, move)
        by_part[part].append((number, move_there))

    def on(fields: Fields) -> Effect | None:
        if reply or not pick:
            return reply() if reply else None
        numbers = [fields.text("part") or "0", *fields.get("pick", [])]
        match [int(n) if n.isdecimal() and len(n) < 7 else None for n in numbers]:
            case [int(), int(number)] if number < len(moves):
                return pick(moves[number], None)
            case [int(part), int(heap), int(first), int(take)] if part < len(by_part):
                if isinstance(piled := parts_of(game)[part], Piles):
                    move = picked_move(piled, heap, first, take, (m for _, m in by_part[part]))
                    return pick(PartMove(part, move) if isinstance(game, Sum) else move, first)
        return None

    piles = h(
        "piles",
        on=on if pick or reply else None,
        stamp=f"{game!r} {len(turns)} {stamp}",
        parts=[_part(start, turns, n, there, hint, bundled) for n, there in enumerate(by_part)],
        computersTurn=bool(reply),
        replied=replied,
        finished=finished,
    )
    return h("div.nim-table", _badges(start, names_splits), piles, below)


def _part(
    start: Impartial,
    turns: Sequence[Turn],
    number: int,
    moves: Sequence[tuple[int, Any]],
    hint: Hint | None,
    bundled: bool,
) -> dict[str, Any]:
    part, is_sum = parts_of(start)[number], isinstance(start, Sum)
    own = [
        Turn(parts_of(before)[number], in_part(start, move)[1], first, parts_of(after)[number], by)
        for before, move, first, after, by in turns
        if in_part(start, move)[0] == number
    ]
    moved_last = bool(turns) and in_part(start, turns[-1].move)[0] == number
    hinted = None
    if hint and hint.move is not None and in_part(start, hint.move)[0] == number:
        hinted = in_part(start, hint.move)[1]
    pointed = hint.heap if hint else None
    if isinstance(part, Piles):
        heap = None if is_sum else pointed
        data = counters(
            part, own, moves, moved_last=moved_last, pointed=heap, hinted=hinted, bundled=bundled
        )
    else:
        assert isinstance(part, Game)
        data = squares(part, own, moves, moved_last=moved_last, hinted=hinted)
    if is_sum:
        now = parts_of(turns[-1].after)[number] if turns else part
        data["caption"] = " · ".join([f"Game {number + 1}", *_own_rules(now, names_splits=True)])
        data["pointed"] = pointed == number
    return data


def _own_rules(game: Impartial, names_splits: bool) -> list[str]:
    has_splits = names_splits and isinstance(game, Position) and any(game.splits_left)
    return [*rule_labels(game)[1:], *([splits_label(game)] if has_splits else [])]


def _badges(game: Impartial, names_splits: bool) -> Node:
    ending = h("span.nim-misere" if game.misere else "span", rule_labels(game)[0])
    return h("p.nim-rules", ending, (h("span", rule) for rule in _own_rules(game, names_splits)))


def play_area(table: Node, beside: Child, words: Child = None) -> Node:
    """A table, its controls, and words that go under both if the table leaves room there."""
    (piles,) = (c for c in table.children if isinstance(c, Node) and c.tag == "piles")
    parts = piles.attrs["parts"]
    rows = [length for part in parts for length in _row_lengths(part)]
    is_broad = len(parts) > 1 or (len(rows) > 1 and max(rows) > _LONG_ROW)
    under = len(rows) <= _LOW_TABLE
    return h(
        "div.nim-play" + ".nim-broad" * is_broad,
        table,
        h("div.nim-stack", beside, not under and words),
        under and h("div.nim-stack.nim-under", words),
    )


def _row_lengths(part: dict[str, Any]) -> list[int]:
    if "rows" in part:
        return [row["length"] for row in part["rows"]]
    return [] if "state" in part else [part["across"]] * (len(part["cells"]) // part["across"])


def board_card(*children: Child, code: str | None = None) -> Node:
    """The game code rides along, so that the browser can offer it if the work cannot be kept."""
    return h("div.nim-board.nim-card", children, role="group", aria_label="Board", data_code=code)
