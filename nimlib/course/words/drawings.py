"""What a Game's `draw` shows, and a state or a move told by the labels on it."""

from typing import Any

from ...games import Game
from ...notation import count, listed, quoted
from ..student import call_student

MAX_SQUARES = 900
NO_SQUARE = " "
_COIN = "●"
_MOST_CHANGES = 3


def drawing(game: Game, state: object) -> list[list[str]]:
    """The rows of squares that a game's `draw` gives for a state."""
    assert game.draw
    try:
        drawn: Any = call_student(game.draw, state)
    except ValueError as error:
        raise ValueError(f"draw stopped at {quoted(state)}. {error}") from error
    if isinstance(drawn, str):
        drawn = [list(line) for line in drawn.strip("\n").split("\n")]
    if not isinstance(drawn, list | tuple):
        raise TypeError(
            f"For {quoted(state)}, draw gave {quoted(drawn)}. Return a strip, like "
            '["●", ".", "●"], or a grid: a list of strips.'
        )
    is_grid = any(isinstance(row, list | tuple) for row in drawn)
    rows = [[str(cell) or NO_SQUARE for cell in row] for row in (drawn if is_grid else [drawn])]
    if len(rows) * max(map(len, rows)) > MAX_SQUARES:
        raise ValueError(f"For {quoted(state)}, draw gave over {MAX_SQUARES} squares.")
    return rows


def labelled_state(game: Game) -> str:
    """ "a coin on square 2 and H on square 5", or nothing if the labels cannot tell it."""
    places = _places(drawing(game, game.state)) if game.draw else {}
    filled = [f"{_things(held)} on {place}" for place, held in places.items() if held]
    return listed(filled) if filled else ""


def labelled_move(game: Game, move: object, *, past: bool) -> str:
    """ "move a coin from square 7 to square 5", or nothing if the labels cannot tell it."""
    if not game.draw or not (before := _places(drawing(game, game.state))):
        return ""

    def words(state: object) -> str:
        return _change(before, _places(drawing(game, state)), past)

    told = words(move)
    # Advice must name just one move. News need not, and is told for every turn at each repaint.
    if told and not past and [*map(words, game.moves())].count(told) > 1:
        return ""
    return told


def is_label(text: str) -> bool:
    return text.endswith(":")


def _places(rows: list[list[str]]) -> dict[str, str]:
    """What each labelled row holds, or each square of a strip that has a strip of labels."""
    if all(row and is_label(row[0]) and not any(map(is_label, row[1:])) for row in rows):
        named = [(f"row {label[:-1]}", held) for label, *held in rows]
    elif len(rows) == 2 and len(rows[0]) == len(rows[1]) and all(map(is_label, rows[1])):
        named = [(f"square {label[:-1]}", [held]) for held, label in zip(*rows, strict=True)]
    else:
        return {}
    places = {name: "".join(t for t in held if t not in (".", NO_SQUARE)) for name, held in named}
    return places if len(places) == len(named) else {}


def _things(held: str) -> str:
    if set(held) != {_COIN}:
        return held
    return "a coin" if held == _COIN else count(len(held), "coin")


def _change(before: dict[str, str], after: dict[str, str], past: bool) -> str:
    if before.keys() != after.keys():
        return ""
    changed = [place for place in before if before[place] != after[place]]
    held = [side[place] for side in (before, after) for place in changed]
    if len(changed) == 2 and set("".join(held)) == {_COIN}:
        (change, source), (gain, target) = sorted(
            (len(after[place]) - len(before[place]), place) for place in changed
        )
        if gain == -change:
            return (
                f"{'moved' if past else 'move'} {_things(_COIN * gain)} from {source} to {target}"
            )
    if 0 < len(changed) <= _MOST_CHANGES and all(len(t) == 1 and t != _COIN for t in held):
        each = (f"{place} into {after[place]}" for place in changed)
        return f"{'turned' if past else 'turn'} {listed(each)}"
    return ""
