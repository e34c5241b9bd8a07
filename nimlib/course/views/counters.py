"""Piles as rows of counters: where each lies, and which picks its game allows."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from ...games import Piles, pile_name
from ...nim import Position
from ...notation import amounts
from ..play.match import Turn
from ..play.picks import split_places, taken_counters
from ..teaching.explain import bundles
from ..words.moves import pieces, taken
from ..words.rules import counter_name


@dataclass
class _Place:
    row: int
    offset: int  # the slot of the pile's first counter
    mark: int = 0  # for a pile that a split made, the slot that shows its name


def _lay_out(start: Piles, turns: Sequence[Turn]) -> tuple[list[_Place], list[dict[str, Any]]]:
    """Where each pile lies now, and each row's length and the slots that the last move emptied."""
    places = [_Place(row, 0) for row in range(len(start.heaps))]
    rows: list[dict[str, Any]] = [{"length": size, "piles": []} for size in start.heaps]
    for before, move, first, *_ in turns:
        place, left, take = places[move.heap], pieces(before, move), taken(before, move)
        end, row = place.offset + before.heaps[move.heap], rows[place.row]
        if len(left) < 2 and first:
            first = left[0]  # an inside pick closes up, so the hole ends up at the far end
        for other in rows:
            other["gone"] = [place.offset + first, place.offset + first + take] * (other is row)
        if len(left) < 2:
            place.offset += 0 if first else take
            continue
        order = 1 if first == left[0] else -1  # a mirror image lies the other way round
        laid: list[_Place] = []
        slot = place.offset
        for size in left[::order]:
            laid.append(_Place(place.row, slot, slot - 1 if laid else place.mark))
            slot += size + max(1, take if len(laid) == 1 else 1)
        # A split that takes nothing needs room for its gap.
        growth = laid[-1].offset + left[::order][-1] - end
        for other_place in places:
            if other_place.row == place.row and other_place.offset > place.offset:
                other_place.offset += growth
                other_place.mark += growth
        row["length"] += growth
        places[move.heap : move.heap + 1] = laid[::order]
    return places, rows


def _picks(game: Piles, moves: Sequence[tuple[int, Any]]) -> list[dict[str, Any]]:
    """For each pile: the amounts that may be taken, and where each may make a split.

    A move that leaves over two piles, or more counters, has no gesture, and is offered by name.
    """
    piles: list[dict[str, Any]] = [{"takes": [], "splits": {}, "others": []} for _ in game.heaps]
    for number, move in moves:
        pile, left, take = piles[move.heap], pieces(game, move), taken(game, move)
        if len(left) < 2:
            pile["takes"].append(take)
        elif not split_places(game, move):
            label = f"Take {take or 'nothing'} and leave {' + '.join(map(str, left))}"
            pile["others"].append({"take": take, "label": label, "pick": [number]})
        for first in split_places(game, move):
            ranges = pile["splits"].setdefault(take, [])
            if ranges and ranges[-1][1] == first - 1:
                ranges[-1][1] = first
            else:
                ranges.append([first, first])
    return piles


def _refusal(pile: dict[str, Any], noun: str) -> str:
    allowed = pile["takes"] and f"You may take {amounts(tuple(sorted(pile['takes'])))}."
    if 0 in pile["splits"]:
        return f"{allowed or ''} To split, tap just the {noun} before the gap.".strip()
    if any(take not in pile["takes"] for take in pile["splits"]) or pile["others"]:
        return f"The rules do not allow that. Try other {noun}s."
    return allowed or "This pile has no move."


def _can_split(game: Piles) -> bool:
    if isinstance(game, Position):
        return any(game.splits_left)
    return any(len(pieces(game, move)) > 1 for move in game.moves())


def counters(
    start: Piles,
    turns: Sequence[Turn],
    moves: Sequence[tuple[int, Any]],
    *,
    moved_last: bool,
    pointed: int | None,
    hinted: Any,
    bundled: bool,
) -> dict[str, Any]:
    """One part of a table, for counters.js. Each of `moves` comes with its number."""
    game = turns[-1].after if turns else start
    places, rows = _lay_out(start, turns)
    noun = counter_name(start)
    for heap, (size, place, pile) in enumerate(
        zip(game.heaps, places, _picks(game, moves), strict=True)
    ):
        pile |= {"heap": heap, "name": pile_name(game, heap), "size": size, **vars(place)}
        pile |= {"refusal": _refusal(pile, noun), "pointed": heap == pointed}
        if any(pile["splits"]):
            pile["apartNote"] = f"Pick {noun}s that are next to each other."
        if bundled:
            pile["bundles"] = bundles(size)
        if hinted is not None and hinted.heap == heap:
            pile["hinted"] = list(span := taken_counters(game, hinted))
            pile["hintedCut"] = not span and span.start
        rows[place.row]["piles"].append(pile)
    for row in rows:
        row["piles"].sort(key=lambda pile: pile["offset"])
        row["gone"] = moved_last and row.get("gone") or None
    has_tokens = isinstance(start, Position) and any(start.splits_left)
    in_hand = any(pile["splits"] for row in rows for pile in row["piles"])
    invitation = f"Tap the {noun}s you want."
    if in_hand and not any(taken(game, move) for _, move in moves):
        invitation = f"Tap the {noun} before your gap."
    return {
        "rows": [row for row in rows if row["length"]],
        "noun": noun,
        "named": len(game.heaps) > 1,
        "staysWhole": noun == "coin" and not _can_split(start),
        "invitation": invitation,
        "splitNote": "That uses a split." if has_tokens else "",
        "closeUpNote": "No splits left, so the pile will close up." * (has_tokens and not in_hand),
    }
