"""Why a position is or is not a trap, in the words that the course has taught so far."""

from collections.abc import Sequence

from ..engine.formulas import is_misere_endgame, nim_sum, takes_freely
from ..engine.position import Move, Position, piles_in_play
from ..engine.solver import best_move
from ..engine.values import valuer, why_no_values
from ..words.notation import dashed, letter, listed
from .conjectures import all_twins
from .voice import Idea
from .voice import Voice as Voice


def bundles(size: int) -> list[int]:
    """13 is [8, 4, 1]."""
    return [1 << place for place in reversed(range(size.bit_length())) if size >> place & 1]


def xor_line(numbers: Sequence[int]) -> str:
    """1 ⊕ 4 ⊕ 5 = 0, or just the number if it is alone."""
    if len(numbers) < 2:
        return str(nim_sum(numbers))
    return f"{' ⊕ '.join(map(str, numbers))} = {nim_sum(numbers)}"


def move_words(position: Position, move: Move, *, on_board: bool = True) -> str:
    """What follows "take". Letters name the piles on a board, and sizes name them elsewhere."""
    size = position.heaps[move.heap]
    words = str(move.take)
    if len(position.heaps if on_board else piles_in_play(position)) > 1:
        if on_board:
            words += f" from pile {letter(move.heap)}"
        else:
            words = f"the pile of {size}" if move.take == size else f"{words} from the {size}"
    if move.left:
        words += f", splitting it into {move.left} + {size - move.take - move.left}"
    return words


def good_move(position: Position) -> Move:
    """best_move, for a game that is known not to be over."""
    move = best_move(position)
    assert move is not None
    return move


def balance(position: Position, voice: Voice) -> str:
    """What the lesson's idea says about a position, or nothing if it does not apply."""
    heaps = [size for size in position.heaps if size]
    if not voice.ideas:
        return ""
    if not takes_freely(position):
        if not voice.knows(Idea.PILE_VALUES) or why_no_values(position):
            return ""
        values = [*map(valuer(position), heaps)]
        if len(values) == 1:
            return f"Its value is {values[0]}."
        return f"The values of its piles give {xor_line(values)}."
    if is_misere_endgame(position):
        parity = "odd" if len(heaps) % 2 else "even"
        return f"Only piles of 1 are left, and there is an {parity} number of them."
    if voice.columns(position) == "binary":
        return f"Its nim-sum is {xor_line(heaps)}."
    if voice.columns(position) == "bundles":
        if alone := bundles(nim_sum(heaps)):
            return f"There is no partner for a bundle of {listed(alone, 'or')}."
        return "Every bundle has a partner."
    return ""


def why_trap(position: Position, voice: Voice) -> str:
    if position.winner is not None:
        return "The next player has no move, and so has lost."
    if position.misere and sum(position.heaps) == 1:
        return "The next player must take the last one, and that loses."
    idea = balance(position, voice)
    if takes_freely(position) and position.misere and idea:
        if is_misere_endgame(position):
            return f"{idea} They go one at a time, so the next player gets the last, and loses."
        return f"{idea} That still counts in misère, because a pile bigger than 1 is left."
    if idea:
        return idea
    can_copy = all_twins(position) and not position.misere and not any(position.splits_left)
    if can_copy and voice.knows(Idea.TWINS):
        return "Every pile has a twin. Whatever the next player takes, the other can copy."
    return _every_move_has_an_answer(position, voice)


def _every_move_has_an_answer(position: Position, voice: Voice) -> str:
    words = "Every move from there has an answer."
    if voice.columns(position) == "binary" and not takes_freely(position):
        words = "Takes are limited, so the nim-sum of the piles does not decide. " + words
    move = good_move(position)
    after = position.play(move)
    if after.winner is not None:
        return "The next player has to make the last move, and that loses."
    reply = good_move(after)
    return (
        f"{words} If one player takes {move_words(position, move, on_board=False)}, the other "
        f"takes {move_words(after, reply, on_board=False)}{_and_leaves(after.play(reply))}."
    )


def _and_leaves(position: Position) -> str:
    return " and wins" if position.winner is not None else f" and leaves {dashed(position.heaps)}"


def why_move_wins(position: Position, move: Move, voice: Voice) -> str:
    after = position.play(move)
    if after.winner is not None:
        return "That is the last move, and it wins."
    return f"That leaves {dashed(after.heaps)}, a trap. {why_trap(after, voice)}"


def why_not_trap(position: Position, voice: Voice) -> str:
    if position.winner is not None:
        return "The game is over, and making the last move loses."
    move = good_move(position)
    after = position.play(move)
    ending = "win" if after.winner is not None else f"leave {dashed(after.heaps)}, a trap"
    words = (
        f"Whoever moves next can take {move_words(position, move, on_board=False)} and {ending}."
    )
    return f"{balance(position, voice)} {words}".strip()


def why_move_fails(position: Position, move: Move, voice: Voice) -> str:
    after = position.play(move)
    if after.winner is not None:
        return "That is the last move, and in this game the last move loses."
    return f"That leaves {dashed(after.heaps)}, which is not a trap. {why_not_trap(after, voice)}"


def verdict_words(position: Position, trap: bool, voice: Voice) -> str:
    name = dashed(position.heaps)
    if trap:
        return f"{name} is a trap. {why_trap(position, voice)}"
    return f"{name} is not a trap. {why_not_trap(position, voice)}"


def method(position: Position, voice: Voice) -> str:
    """A nudge towards the lesson's way of telling traps, which settles nothing by itself."""
    if not takes_freely(position):
        if voice.knows(Idea.PILE_VALUES) and not why_no_values(position):
            return "Work backwards from the end, or use the value of each pile."
        return "Work backwards from the end. Which small games would you hate to be given?"
    if position.misere and sum(size > 1 for size in position.heaps) < 2:
        return "The end is near. Think who would get the last one if only piles of 1 were left."
    if voice.columns(position) == "binary":
        return "Write the piles in binary. Which columns hold an odd number of 1s?"
    if voice.columns(position) == "bundles":
        return "Put each pile into bundles of 8, 4, 2 and 1. Count the bundles of each size."
    return "Think about the other player's next turn. What would you hate to be given?"
