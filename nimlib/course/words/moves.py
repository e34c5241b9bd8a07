"""Any game's position and moves, in words."""

from typing import Any

from ...games import Game, Impartial, Piles, Sum, pile_name
from ...nim import Move
from ...notation import dashed, steady_repr
from .drawings import labelled_move, labelled_state

_LONGEST_STATE = 60


def pieces(game: Piles, move: Any) -> tuple[int, ...]:
    """What a move leaves of its pile."""
    if not isinstance(move, Move):
        return tuple(move.parts)
    rest = game.heaps[move.heap] - move.take
    return (move.left, rest - move.left) if move.left else (rest,) if rest else ()


def taken(game: Piles, move: Any) -> int:
    return max(0, int(game.heaps[move.heap]) - sum(pieces(game, move)))


def state_words(state: object) -> str:
    text = str(state)
    if text in ("", repr(state)):
        text = steady_repr(state)
    return text if len(text) <= _LONGEST_STATE else f"{text[: _LONGEST_STATE - 1]}…"


def game_words(game: Impartial) -> str:
    """3-4-5 for piles, a Game's state as Python writes it, and the parts of a sum joined."""
    if isinstance(game, Sum):
        return " with ".join(map(game_words, game.parts))
    if isinstance(game, Piles):
        return dashed(game.heaps)
    return state_words(game.state if isinstance(game, Game) else game)


def table_words(game: Impartial) -> str:
    """For someone who cannot see the table: what it shows, where its labels can tell that."""
    if isinstance(game, Sum):
        return "; with ".join(map(table_words, game.parts))
    return (isinstance(game, Game) and labelled_state(game)) or game_words(game)


def move_words(game: Impartial, move: Any, *, past: bool = False, on_board: bool = True) -> str:
    """ "take 2 from pile A". Letters name the piles on a board, and sizes name them elsewhere."""
    if isinstance(game, Sum):
        inner = move_words(game.parts[move.part], move.move, past=past, on_board=on_board)
        return f"{inner} in game {move.part + 1}"
    if isinstance(game, Game) and (words := labelled_move(game, move, past=past)):
        return words
    if not isinstance(game, Piles):
        return f"{'moved' if past else 'move'} to {state_words(move)}"
    size, take, left = game.heaps[move.heap], taken(game, move), pieces(game, move)
    pile = f"pile {pile_name(game, move.heap)}" if on_board else f"the {size}"
    is_alone = sum(on_board or n > 0 for n in game.heaps) == 1
    halves = " + ".join(map(str, left))
    if sum(left) > size:
        return f"{'turned' if past else 'turn'} {pile} into {halves}"
    if not take:
        return f"split {'the pile' if is_alone else pile} into {halves}"
    what = str(take) if is_alone else f"{take} from {pile}"
    if take == size and not (on_board or is_alone):
        what = f"the pile of {size}"
    words = f"{'took' if past else 'take'} {what}"
    return f"{words}, splitting it into {halves}" if len(left) > 1 else words
