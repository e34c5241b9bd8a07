"""Between a game's moves and what a hand does: a run of counters, or some squares of a drawing."""

from collections.abc import Callable, Iterable
from typing import Any

from ..engine.base import IllegalMoveError, Impartial
from ..engine.checks import whole_numbers
from ..engine.games import Game
from ..engine.position import Move, Piles, Position
from ..engine.sums import Sum
from ..words.moves import pieces, taken
from ..words.notation import quoted
from .student import call_student

MAX_PILES = 26
MAX_COUNTERS = 300
MAX_SQUARES = 900
MAX_CHOICES = 1000
NO_SQUARE = " "


def parts_of(game: Impartial) -> tuple[Impartial, ...]:
    return tuple(game.parts) if isinstance(game, Sum) else (game,)


def in_part(game: Impartial, move: Any) -> tuple[int, Any]:
    """Which part a move is in, and the move there. A game that is no sum is its own part 0."""
    return (move.part, move.move) if isinstance(game, Sum) else (0, move)


def fits_a_board(game: Impartial) -> bool:
    piles = [size for part in parts_of(game) if isinstance(part, Piles) for size in part.heaps]
    return len(piles) <= MAX_PILES and sum(piles) <= MAX_COUNTERS


def taken_counters(game: Piles, move: Any) -> range:
    """Which of its pile's counters a move is shown to take: the last ones, unless it splits."""
    first = next(iter(pieces(game, move)), 0)
    return range(first, first + taken(game, move))


def split_places(game: Piles, move: Any) -> tuple[int, ...]:
    """Where the gap of a split in two may start. A PileGame need not list mirror images."""
    halves = pieces(game, move)
    if len(halves) != 2 or sum(halves) > game.heaps[move.heap]:
        return ()
    return halves[:1] if isinstance(move, Move) else halves


def picked_move(
    game: Piles, heap: int, first: int, take: int, moves: Iterable[Any] | None = None
) -> Any:
    """The move made by picking a run of counters: a split if one is allowed just there."""
    offered = game.moves() if moves is None else moves
    alike = [move for move in offered if move.heap == heap and taken(game, move) == take]
    splits = [move for move in alike if first in split_places(game, move)]
    splits.sort(key=lambda move: pieces(game, move)[0] != first)
    found = splits or [move for move in alike if len(pieces(game, move)) < 2]
    if found and 0 <= first <= game.heaps[heap] - take:
        return found[0]
    if isinstance(game, Position):
        game.play(Move(heap, take))  # which says why, if it can
    raise IllegalMoveError("The rules do not allow that pick. Try other counters.")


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


def piles_behind(game: Impartial, piles: Callable[[Any], Iterable[int]]) -> list[int]:
    """The Nim piles of a disguised game. `piles` is given its state, or each part's in a sum."""
    states = tuple(
        p.heaps if isinstance(p, Piles) else getattr(p, "state", p) for p in parts_of(game)
    )
    state = states if isinstance(game, Sum) else states[0]
    return [
        size for size in whole_numbers(call_student(lambda: list(piles(state))), "pile") if size
    ]
