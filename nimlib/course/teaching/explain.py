"""Why a game is or is not a trap, in the words that the course has taught so far."""

from collections.abc import Sequence
from typing import Any

from ..._subclasses import has_own_rules
from ...games import Impartial, Piles, Sum
from ...nim import Move, Position, is_misere_endgame, is_plain_position, nim_sum, takes_freely
from ...notation import dashed, listed
from ...strategy import best_move, is_winning, winning_moves
from ...values import grundy, valuer, why_no_values
from ..play.picks import piles_behind
from ..words.moves import game_words, move_words
from .audience import Audience, Idea
from .conjectures import all_twins


def bundles(size: int) -> list[int]:
    """13 is [8, 4, 1]."""
    return [1 << place for place in reversed(range(size.bit_length())) if size >> place & 1]


def xor_line(numbers: Sequence[int]) -> str:
    """1 ⊕ 4 ⊕ 5 = 0, or just the number if it is alone."""
    if len(numbers) < 2:
        return str(nim_sum(numbers))
    return f"{' ⊕ '.join(map(str, numbers))} = {nim_sum(numbers)}"


def sentence(phrase: str) -> str:
    return f"{phrase[:1].upper()}{phrase[1:]}."


def move_off_the_board(game: Impartial, move: Any) -> str:
    return move_words(game, move, on_board=False)


def piles_words(game: Impartial, audience: Audience, *, zeros: bool = False) -> str:
    """The youngest have not met 2-3, and hear "piles of 2 and 3"."""
    if not isinstance(game, Piles):
        return game_words(game)
    sizes = [size for size in game.heaps if size or zeros]
    if not audience.young or not sizes:
        return dashed(sizes, zeros=zeros)
    return f"piles of {listed(sizes)}" if len(sizes) > 1 else f"a pile of {sizes[0]}"


def is_split(move: object) -> bool:
    return isinstance(move, Move) and move.left > 0


def good_move(game: Impartial) -> Any:
    """best_move in a game that is not over, and no split where a plain move wins too."""
    move = best_move(game)
    if is_split(move):
        return min(winning_moves(game), key=is_split, default=move)
    return move


def hidden_piles(game: Impartial, audience: Audience) -> list[int] | None:
    """The Nim piles that the author says are behind a game, if they do tell who wins it."""
    if audience.piles is None or game.misere or not audience.knows(Idea.NIM_SUM):
        return None
    piles = piles_behind(game, audience.piles)
    return piles if (nim_sum(piles) != 0) == is_winning(game) else None


def _values(game: Impartial, audience: Audience) -> list[int] | None:
    """The values of a game's piles or parts, where they exist and have been met."""
    if not audience.knows(Idea.PILE_VALUES) or why_no_values(game) or has_own_rules(game):
        return None
    if isinstance(game, Piles):
        return [*map(valuer(game), filter(None, game.heaps))]
    if isinstance(game, Sum) and audience.knows(Idea.GAME_VALUES):
        return [*map(grundy, game.parts)]
    return None


def balance(game: Impartial, audience: Audience) -> str:
    """What the lesson's idea says about a game, or nothing if it does not apply."""
    if piles := hidden_piles(game, audience):
        return f"In Nim piles it is {dashed(piles)}, with nim-sum {xor_line(piles)}."
    if is_plain_position(game) and takes_freely(game):
        return _nim_balance(game, audience) if audience.ideas else ""
    values = _values(game, audience)
    if not values:
        return ""
    if len(values) == 1:
        return f"Its value is {values[0]}."
    if isinstance(game, Sum):
        return f"The values of its parts give {xor_line(values)}."
    return f"The values of its piles give {xor_line(values)}."


def _nim_balance(position: Position, audience: Audience) -> str:
    heaps = [size for size in position.heaps if size]
    if is_misere_endgame(position):
        parity = "odd" if len(heaps) % 2 else "even"
        return f"Only piles of 1 are left, and there is an {parity} number of them."
    match audience.columns(position), bundles(nim_sum(heaps)):
        case "binary", _:
            return f"Its nim-sum is {xor_line(heaps)}."
        case "bundles", []:
            return "Every bundle has a partner."
        case "bundles", alone:
            return f"There is no partner for a bundle of {listed(alone, 'or')}."
    return ""


def why_trap(game: Impartial, audience: Audience) -> str:
    if game.winner is not None:
        return "The next player has no move, and so has lost."
    if audience.young:
        return _why_trap_simply(game, audience)
    idea = balance(game, audience)
    if is_plain_position(game) and game.misere:
        if sum(game.heaps) == 1:
            return "The next player must take the last one, and that loses."
        if idea and is_misere_endgame(game):
            return f"{idea} They go one at a time, so the next player gets the last, and loses."
        if idea and takes_freely(game):
            return f"{idea} That still counts in misère, because a pile bigger than 1 is left."
    if is_plain_position(game) and not idea and audience.knows(Idea.TWINS) and _can_copy(game):
        return "Every pile has a twin. Whatever the next player takes, the other can copy."
    return idea or _every_move_has_an_answer(game, audience)


def _why_trap_simply(game: Impartial, audience: Audience) -> str:
    if is_plain_position(game) and audience.knows(Idea.TWINS) and _can_copy(game):
        return "Every pile has a twin, so the second player can copy."
    left = [game.play(move) for move in game.moves()]
    if all(a.winner is None and a.play(good_move(a)).winner is not None for a in left):
        return "Whatever one player takes, the other takes the rest."
    return "Whatever one player takes, the other can still win."


def _winning_line_simply(game: Impartial) -> str:
    move = good_move(game)
    then = "leave a trap" if game.play(move).winner is None else "win"
    return f"{move_words(game, move)} and {then}"


def _can_copy(position: Position) -> bool:
    return all_twins(position) and not position.misere and not any(position.splits_left)


def _every_move_has_an_answer(game: Impartial, audience: Audience) -> str:
    words = "Every move from there has an answer."
    if is_plain_position(game) and audience.columns(game) == "binary" and not takes_freely(game):
        words = "Takes are limited, so the nim-sum of the piles does not decide. " + words
    move = good_move(game)
    after = game.play(move)
    if after.winner is not None:
        return "The next player has to make the last move, and that loses."
    tried = move_off_the_board(game, move)
    return f"{words} If you {tried}, the other player can {_winning_line(after)}."


def _winning_line(game: Impartial) -> str:
    move = good_move(game)
    after, words = game.play(move), move_off_the_board(game, move)
    if after.winner is not None:
        return f"{words} and win"
    return f"{words}, which leaves {_a_trap(after)}"


def _a_trap(game: Impartial) -> str:
    """Other games' moves already name what they leave."""
    return f"{game_words(game)}, a trap" if isinstance(game, Piles) else "a trap"


def why_move_wins(game: Impartial, move: Any, audience: Audience) -> str:
    after = game.play(move)
    if after.winner is not None:
        return "That is the last move, and it wins."
    if audience.young:
        return f"That leaves a trap: {piles_words(after, audience)}."
    return f"That leaves {_a_trap(after)}. {why_trap(after, audience)}"


def why_not_trap(game: Impartial, audience: Audience) -> str:
    if game.winner is not None:
        return "The game is over, and making the last move loses."
    if audience.young:
        return f"You can {_winning_line_simply(game)}."
    words = f"Whoever moves next can {_winning_line(game)}."
    return f"{balance(game, audience)} {words}".strip()


def why_move_fails(game: Impartial, move: Any, audience: Audience) -> str:
    after = game.play(move)
    if after.winner is not None:
        return "That is the last move, and in this game the last move loses."
    if audience.young:
        return f"Now the other player can {_winning_line_simply(after)}."
    if isinstance(game, Piles):
        return (
            f"That leaves {game_words(after)}, which is not a trap. {why_not_trap(after, audience)}"
        )
    return f"That does not leave a trap. {why_not_trap(after, audience)}"


def verdict_words(game: Impartial, audience: Audience) -> str:
    name = game_words(game) if isinstance(game, Piles) else "This"
    if audience.young and isinstance(game, Piles):
        name = f"The game with {piles_words(game, audience)}"
    if is_winning(game):
        return f"{name} is not a trap. {why_not_trap(game, audience)}"
    return f"{name} is a trap. {why_trap(game, audience)}"


def method(game: Impartial, audience: Audience) -> str:
    """A nudge towards the lesson's way of telling traps, which settles nothing by itself."""
    if audience.young:
        return "Which little game would you hate to be given?"
    if hidden_piles(game, audience):
        return "This is Nim in disguise. Find its piles, and work out their nim-sum."
    if is_plain_position(game) and takes_freely(game):
        return _nim_method(game, audience)
    if not _values(game, audience):
        return "Work backwards from the end. Which small games would you hate to be given?"
    if isinstance(game, Sum):
        return "Work out the value of each part. In a trap, the values have nim-sum 0."
    return "Work backwards from the end, or use the value of each pile."


def _nim_method(position: Position, audience: Audience) -> str:
    if position.misere and sum(size > 1 for size in position.heaps) < 2:
        return "The end is near. Think who would get the last one if only piles of 1 were left."
    match audience.columns(position):
        case "binary":
            return "Write the piles in binary. Which columns hold an odd number of 1s?"
        case "bundles":
            return "Put each pile into bundles of 8, 4, 2 and 1. Count the bundles of each size."
    if any(position.splits_left):
        return "Think of the traps that you know. Then check whether a split gets out of them."
    return "Think about the other player's next turn. What would you hate to be given?"
