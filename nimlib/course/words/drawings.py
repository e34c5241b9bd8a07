"""Calling a Game's `draw`, and reading the labels in what it returns."""

from typing import Any

from ...games import Game
from ...notation import function_name, quoted
from ..student import advice_for, call_student, failing_line, without_traceback

MAX_SQUARES = 900
NO_SQUARE = " "
COIN = "●"


def drawing(game: Game, state: object) -> list[list[str]]:
    """The rows of squares that a game's `draw` gives for a state."""
    assert game.draw
    try:
        drawn: Any = call_student(game.draw, state)
    except ValueError as error:
        where = f"draw stopped at {quoted(state)}."
        if line := failing_line(error, function_name(game.draw)):
            where = f'draw stopped at {quoted(state)}, on the line "{line}".'
        message = f"{error}\n{where}\n{advice_for(error)}".strip()
        raise without_traceback(ValueError(message)) from error
    if isinstance(drawn, str):
        drawn = [list(line) for line in drawn.strip("\n").split("\n")]
    if not isinstance(drawn, list | tuple):
        message = (
            f"For {quoted(state)}, draw gave {quoted(drawn)}. Return a strip, like "
            '["●", ".", "●"], or a grid: a list of strips.'
        )
        raise without_traceback(TypeError(message))
    is_grid = any(isinstance(row, list | tuple) for row in drawn)
    rows = [[str(cell) or NO_SQUARE for cell in row] for row in (drawn if is_grid else [drawn])]
    if len(rows) * max(map(len, rows)) > MAX_SQUARES:
        message = f"For {quoted(state)}, draw gave over {MAX_SQUARES} squares."
        raise without_traceback(ValueError(message))
    return rows


def is_label(text: str) -> bool:
    return text.endswith(":")


def labelled_places(game: Game, state: object) -> dict[str, str]:
    """Each labelled row or square and its contents, as in {"square 0": "", "square 1": "●"}.

    Empty unless the game has a drawing that gives each place a label of its own.
    """
    if not game.draw:
        return {}
    rows = drawing(game, state)
    if all(row and is_label(row[0]) and not any(map(is_label, row[1:])) for row in rows):
        named = [(f"row {label[:-1]}", cells) for label, *cells in rows]
    elif len(rows) == 2 and len(rows[0]) == len(rows[1]) and all(map(is_label, rows[1])):
        named = [(f"square {label[:-1]}", [cell]) for cell, label in zip(*rows, strict=True)]
    else:
        return {}
    places = {name: "".join(c for c in cells if c not in (".", NO_SQUARE)) for name, cells in named}
    return places if len(places) == len(named) else {}
