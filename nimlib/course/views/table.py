"""The green table, on which any game is laid out part by part, and the room around it."""

from collections.abc import Callable, Sequence
from typing import Any

from ..._subclasses import legal_moves
from ...games import Game, Impartial, PartMove, Piles, Sum
from ...nim import Position
from ...notation import amounts
from ..play.match import Turn
from ..play.picks import in_part, parts_of, picked_move
from ..teaching.coach import Hint
from ..words.rules import rule_labels, splits_label
from .counters import counters
from .squares import squares
from .ui import Child, Effect, Fields, Node, dots, h

# Given the move and, if it is made on counters, the first of them that was picked.
Pick = Callable[[Any, int | None], Effect | None]
_LOW_TABLE = 3  # rows
_LONG_ROW = 15
_MOST_PICTURED_TAKE = 6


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
    bundling: bool = False,
    finished: bool = False,
    tap: Callable[[], Effect | None] | None = None,
    invitation: str = "",
    below: Child = None,
    names_splits: bool = True,
) -> Node:
    """The game after these turns. A new `stamp`, like a new position, drops the current pick.

    Give `pick` on a person's turn, or `reply` for the browser to call after the computer's pause.
    With `tap` the table is a picture, and a tap anywhere calls that. With `bundling`, what is
    taken from a lone pile stays on the table as bundles.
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

    parts = [_part(start, turns, n, there, hint, bundled) for n, there in enumerate(by_part)]
    badges: Child = rule_badges(start, names_splits)
    if invitation:
        parts[0]["invitation"] = invitation
    if bundling:
        badges, below = _as_bundling(parts[0], start), [_tray(turns), below]
    piles = h(
        "piles",
        on=on if pick or reply else None,
        stamp=f"{game!r} {len(turns)} {stamp}",
        parts=parts,
        computersTurn=bool(reply),
        replied=replied,
        finished=finished or bool(tap),
        pictured=bool(tap),
    )
    return h("div.nim-table", badges, piles, below, on=(lambda _: tap()) if tap else None)


def _as_bundling(part: dict[str, Any], start: Any) -> Node:
    """Reword a part, and give the rule to show above it."""
    rule = f"A bundle holds {amounts(start.take)}"
    part |= {"verb": "Bundle", "invitation": "Tap the coins for one bundle."}
    part["rows"][0]["piles"][0]["refusal"] = f"{rule}."
    return h("p.nim-rules", h("span", rule))


def bundle(size: int) -> Node:
    columns = 1 << size.bit_length() // 2
    return h("span.nim-bundle", dots(size), h("b", str(size)), style=f"--across:{columns}")


def _tray(turns: Sequence[Turn]) -> Node:
    made = (bundle(turn.move.take) for turn in turns)
    return h("div.nim-tray", made, role="group", aria_label="Your bundles", aria_live="polite")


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


def rule_badges(game: Impartial, names_splits: bool = True) -> Node:
    look, picture = ("span.nim-misere", "💥") if game.misere else ("span", "🏆")
    badges = [h("span", rule) for rule in _own_rules(game, names_splits)]
    if isinstance(game, Position) and game.take and game.take[-1] <= _MOST_PICTURED_TAKE:
        badges[0] = h("span.nim-takes", badges[0].children, map(dots, game.take), data_icon="✋")
    return h("p.nim-rules", h(look, rule_labels(game)[0], data_icon=picture), badges)


def play_area(table: Node, beside: Child, words: Child = None) -> Node:
    """A table, its controls, and words that go under both if the table leaves room there."""
    piles = (c for c in table.children if isinstance(c, Node) and c.tag == "piles")
    parts = [part for node in piles for part in node.attrs["parts"]]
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
