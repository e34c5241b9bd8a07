"""The course's proofs, for OrderProof, and Sam's flawed arguments, for FindTheFlaw."""

from collections.abc import Callable
from typing import NamedTuple

from ...nim import Move, Position, nim_sum
from ...notation import dashed
from ...strategy import is_winning
from ..teaching.explain import good_move, xor_line
from ..teaching.misconceptions import Misconception
from ..words.moves import move_name

# Each proof is its claim and its steps, written as an author would give them to OrderProof.
PROOFS: dict[str, tuple[str, list[str | tuple[str, list[int]]]]] = {
    "balance breaks": (
        "every move from nim-sum 0 leaves a nim-sum that is not 0",
        [
            "Start with nim-sum 0, so every column is even.",
            "From there, make any move. Just one pile changes.",
            "That pile is a new number, so some digit of it has flipped.",
            "Nothing else in that digit's column changed, so it is now odd.",
            "With that odd column, the nim-sum is not 0.",
        ],
    ),
    "balance returns": (
        "when the nim-sum is not 0, some move makes it 0",
        [
            "The nim-sum is not 0, so find the leftmost odd column.",
            "That column holds at least one 1. Choose a pile with a 1 there.",
            "In the chosen pile, flip the digit in every odd column.",
            "After the flips, every column is even.",
            ("The leftmost flip was from 1 to 0, so the pile got smaller.", [3]),
            ("So the flips are a legal move, and they leave nim-sum 0.", [4, 5]),
        ],
    ),
    "no escape": (
        "a split always changes the nim-sum",
        [
            "Split a pile of n into piles of a and b.",
            "That split removed at least one stick, so a + b < n.",
            ("For those two piles, a ⊕ b ≤ a + b, as a nim-sum only drops bundles.", [1]),
            ("Put the two inequalities together: a ⊕ b < n.", [2, 3]),
            "So a ⊕ b is not n, and swapping n for a and b changes the nim-sum.",
        ],
    ),
}


class Argument(NamedTuple):
    """One of Sam's arguments, about particular piles."""

    lines: list[str]
    flaw: int  # the index of the first wrong line
    why: str
    evidence: Position | None = None  # a game to play that shows the flaw
    belief: Misconception | None = None


def blunders(position: Position) -> list[Move]:
    """The moves that let the other player win."""
    return [move for move in position.moves() if is_winning(position.play(move))]


def _opening(position: Position) -> str:
    return f"The nim-sum is {xor_line([size for size in position.heaps if size])}."


def _from_an_even_total(position: Position) -> Argument | None:
    total = sum(position.heaps)
    if total % 2 or not is_winning(position):
        return None
    lines = [
        "Any piles with an even total have nim-sum 0.",
        f"These piles hold {total} in all, which is even.",
        "So their nim-sum is 0.",
        "So they are a trap.",
        "So I should go second.",
    ]
    why = f"An even total balances only the 1s column. {_opening(position)}"
    return Argument(lines, 0, why, position, Misconception.EVEN_TOTAL)


def _from_subtracting(position: Position) -> Argument | None:
    total = nim_sum(position.heaps)
    move = next((move for move in blunders(position) if move.take == total), None)
    if move is None:
        return None
    after = position.play(move)
    lines = [
        _opening(position),
        f"Taking {total} from any pile lowers the nim-sum by {total}.",
        f"So this move leaves nim-sum 0: {move_name(position, move, by_size=True)}.",
        "So I leave a trap.",
        "So that move wins.",
    ]
    why = f"Subtracting can flip other columns: it leaves {xor_line(after.heaps)}."
    return Argument(lines, 1, why, after)


def _from_every_pile(position: Position) -> Argument | None:
    total = nim_sum(position.heaps)
    size = next((size for size in position.heaps if 0 < size < size ^ total), None)
    if size is None:
        return None
    lines = [
        _opening(position),
        f"Changing a pile from n to n ⊕ {total} makes the nim-sum 0.",
        "That change is a legal move in every pile.",
        "So each pile holds a winning move.",
        "So it does not matter which pile I choose.",
    ]
    why = f"{size} ⊕ {total} = {size ^ total}, and a pile of {size} cannot grow."
    return Argument(lines, 2, why)


def _from_one_game(position: Position) -> Argument | None:
    move = next(iter(blunders(position)), None)
    if move is None:
        return None
    name, after = dashed(position.heaps), position.play(move)
    lines = [
        "A trap is a position where every move has a winning answer.",
        f"Suppose you try this: {move_name(position, move, by_size=True)}.",
        f"My answer leaves nim-sum 0 and wins: {move_name(after, good_move(after), by_size=True)}.",
        "That shows that every move has a winning answer.",
        f"So {name} is a trap.",
    ]
    why = f"{name} really is a trap, but one example does not prove it."
    if is_winning(position):
        win = move_name(position, good_move(position), by_size=True)
        why = f"Sam has no answer to this one: {win}."
    return Argument(lines, 3, f"Sam tried only one move. {why}", position, Misconception.WON_ONCE)


def _from_going_first(position: Position) -> Argument | None:
    move = next(iter(blunders(position)), None)
    if move is None or not is_winning(position):
        return None
    after = position.play(move)
    lines = [
        _opening(position),
        "That is not 0, so these piles are no trap.",
        "So some move leaves nim-sum 0.",
        "So I can win if I go first.",
        "So any first move that I make wins.",
    ]
    left, blunder = xor_line(after.heaps), move_name(position, move, by_size=True)
    why = f"Only some moves win. Try this one: {blunder}. It leaves {left}."
    return Argument(lines, 4, why, after)


# Each returns None for piles that it does not fit. The keys are stored in saved work.
ARGUMENTS: dict[str, Callable[[Position], Argument | None]] = {
    "even total": _from_an_even_total,
    "subtracting": _from_subtracting,
    "every pile": _from_every_pile,
    "one game": _from_one_game,
    "going first": _from_going_first,
}
