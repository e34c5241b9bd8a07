"""Nim, misère Nim and MisNim+: the rules, perfect play, and a board for notebooks."""

from typing import TYPE_CHECKING, Any

from .engine.formulas import nim_sum
from .engine.position import IllegalMoveError, Move, Position
from .engine.presets import preset
from .engine.solver import best_move, grundy, is_winning, search, winning_moves

if TYPE_CHECKING:
    from .views.board import board

__all__ = [
    "IllegalMoveError",
    "Move",
    "Position",
    "best_move",
    "board",
    "grundy",
    "is_winning",
    "nim_sum",
    "preset",
    "search",
    "winning_moves",
]


def __getattr__(name: str) -> Any:
    # The engine works without Jupyter, so widgets are imported only when a board is asked for.
    if name == "board":
        from .views.board import board

        return board
    raise AttributeError(f"module 'nimlib' has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
