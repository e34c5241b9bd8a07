"""A Game as squares: its own drawing if it has one, and otherwise a list of its next states."""

from collections.abc import Sequence
from typing import Any

from ...games import Game
from ..play.match import Turn
from ..play.picks import MAX_CHOICES
from ..words.drawings import NO_SQUARE, drawing
from ..words.moves import state_words


def squares(
    start: Game,
    turns: Sequence[Turn],
    moves: Sequence[tuple[int, Any]],
    *,
    moved_last: bool,
    hinted: Any,
) -> dict[str, Any]:
    """One part of a table, for squares.js. Each of `moves` comes with its number."""
    game = turns[-1].after if turns else start
    if len(moves) > MAX_CHOICES:
        raise ValueError(
            f"{state_words(game.state)} has {len(moves):,} moves, and a board can offer "
            f"{MAX_CHOICES:,} at most."
        )
    states = [state for _, state in moves]
    if game.draw:
        last = turns[-1].before.state if moved_last else game.state
        (_, cells, before, *options), across = _alike(
            [drawing(game, state) for state in (start.state, game.state, last, *states)]
        )
        moved = list(_changes(cells, before))
        _make_room(cells, options)
        changes = [_changes(cells, option) for option in options]
        for state, changed in zip(states, changes, strict=True):
            if changed:
                continue
            raise ValueError(
                f"No square changes from {state_words(game.state)} to {state_words(state)}, so "
                'that move cannot be tapped. Have draw show it, with "." for an empty square.'
            )
        part = {
            "moved": moved,
            "invitation": "Tap what you want to change.",
        }
    else:
        cells, across = [*map(state_words, states)], max(1, len(states))
        changes = [{number: words} for number, words in enumerate(cells)]
        part = {"moved": [], "invitation": "Tap a state to move to."}
        part["state"] = state_words(game.state)
    is_hinted = hinted is not None and hinted in states
    return part | {
        "cells": cells,
        "across": across,
        "hinted": list(changes[states.index(hinted)]) if is_hinted else [],
        "moves": [
            {"number": number, "words": state_words(state), "changes": changed}
            for (number, state), changed in zip(moves, changes, strict=True)
        ],
    }


def _alike(drawings: list[list[list[str]]]) -> tuple[list[list[str]], int]:
    """Each drawing as one list, filled out to the size of the biggest; and how wide that is."""
    down = max(map(len, drawings))
    across = max(1, *(len(row) for rows in drawings for row in rows))
    filled = [
        [cell for row in [*rows, *[[]] * (down - len(rows))] for cell in _padded(row, across)]
        for rows in drawings
    ]
    return filled, across


def _make_room(cells: list[str], options: list[list[str]]) -> None:
    """Where a move only adds to the drawing, put empty squares there to tap."""
    added = [_changes(cells, option) for option in options]
    for n in {n for new in added if all(cells[n] == NO_SQUARE for n in new) for n in new}:
        for drawn in (cells, *options):
            if drawn[n] == NO_SQUARE:
                drawn[n] = "."


def _padded(row: list[str], across: int) -> list[str]:
    return row + [NO_SQUARE] * (across - len(row))


def _changes(cells: list[str], other: list[str]) -> dict[int, str]:
    return {n: new for n, (old, new) in enumerate(zip(cells, other, strict=True)) if old != new}
