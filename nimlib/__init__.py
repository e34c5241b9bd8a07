"""Nim, MisNim+ and any impartial game: the rules, perfect play, and a board for notebooks."""

from typing import TYPE_CHECKING, Any

from .engine.base import IllegalMoveError, Plugs
from .engine.formulas import nim_sum
from .engine.games import Game, PileGame
from .engine.octals import octal
from .engine.position import Move, Position
from .engine.presets import preset
from .engine.solver import best_move, grundy, is_winning, search, winning_moves
from .engine.values import grundy_values, period
from .words.notation import read_numbers

if TYPE_CHECKING:
    from .views.board import board

__all__ = [
    "Game",
    "IllegalMoveError",
    "Move",
    "PileGame",
    "Position",
    "best_move",
    "board",
    "grundy",
    "grundy_values",
    "is_winning",
    "nim_sum",
    "octal",
    "period",
    "preset",
    "search",
    "winning_moves",
]


def _picture(game: Any) -> str | None:
    from .views.picture import picture

    return picture(game)


Plugs.read_numbers = read_numbers
Plugs.picture = _picture


def __getattr__(name: str) -> Any:
    # The engine works without Jupyter, so widgets are imported only when a board is asked for.
    if name == "board":
        from .views.board import board

        return board
    raise AttributeError(f"module 'nimlib' has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
