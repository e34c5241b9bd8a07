"""Exercises about arguments: put a proof in order, or find the flaw in one."""

from collections.abc import Callable, Iterator, Sequence
from copy import copy
from random import Random
from typing import NamedTuple, Self

from ....games import with_heaps
from ....nim import Move, Position, nim_sum
from ....notation import dashed, listed, quoted
from ....strategy import is_winning
from ..explain import good_move, move_off_the_board, xor_line
from ..misconceptions import Misconception
from ..voice import Voice
from . import drawing
from .base import (
    Exercise,
    Feedback,
    Form,
    GivenPiles,
    Verdict,
    as_position,
    as_text,
    as_texts,
    game_identity,
    refutation,
)

Step = str | tuple[str, Sequence[int]]

# Each proof is its claim and its steps. A step lists the earlier steps that it leans on.
PROOFS: dict[str, tuple[str, list[tuple[str, set[int]]]]] = {
    "balance breaks": (
        "every move from nim-sum 0 leaves a nim-sum that is not 0",
        [
            ("Start with nim-sum 0, so every column is even.", set()),
            ("From there, make any move. Just one pile changes.", {0}),
            ("That pile is a new number, so some digit of it has flipped.", {1}),
            ("Nothing else in that digit's column changed, so it is now odd.", {2}),
            ("With that odd column, the nim-sum is not 0.", {3}),
        ],
    ),
    "balance returns": (
        "when the nim-sum is not 0, some move makes it 0",
        [
            ("The nim-sum is not 0, so find the leftmost odd column.", set()),
            ("That column holds at least one 1. Choose a pile with a 1 there.", {0}),
            ("In the chosen pile, flip the digit in every odd column.", {1}),
            ("After the flips, every column is even.", {2}),
            ("The leftmost flip was from 1 to 0, so the pile got smaller.", {2}),
            ("So the flips are a legal move, and they leave nim-sum 0.", {3, 4}),
        ],
    ),
    "no escape": (
        "a split always changes the nim-sum",
        [
            ("Split a pile of n into piles of a and b.", set()),
            ("That split removed at least one stick, so a + b < n.", {0}),
            ("For those two piles, a ⊕ b ≤ a + b, as a nim-sum only drops bundles.", {0}),
            ("Put the two inequalities together: a ⊕ b < n.", {1, 2}),
            ("So a ⊕ b is not n, and swapping n for a and b changes the nim-sum.", {3}),
        ],
    ),
}


class OrderProof(Exercise):
    """Put a proof in order. Any order is right if each step follows those it leans on.

    Give one of PROOFS by name, or a claim and its steps. A step leans on the one before it,
    unless it is a pair of its text and the numbers, from 1, of the steps that it leans on.
    """

    form: Form = "order"
    again = "Shuffle again"
    has_own_numbers = False

    def __init__(self, name: str, steps: Sequence[Step] | None = None) -> None:
        self._pointers = 'Words such as "that" and "so" point back to an earlier step.'
        if steps is not None:
            claim, self.steps = as_text(name, "The claim").removesuffix("."), _own_steps(steps)
            self._pointers = "Start with a step that needs no other. Then ask what follows from it."
        elif as_text(name, "The claim, which comes before the steps,") in PROOFS:
            claim, self.steps = PROOFS[name]
        else:
            raise ValueError(
                f"There is no proof {quoted(name)}. Choose {listed(PROOFS, 'or')}, "
                "or give your own steps after the claim."
            )
        self.stock_question = f"Put the steps in order, to prove that {claim}."
        self._offer(self.draw(Random(name)))

    def _offer(self, order: list[int]) -> None:
        self.offered_order = order
        self.options = [self.steps[step][0] for step in order]

    @property
    def identity(self) -> str:
        return "\n".join(text for text, _ in self.steps)

    def draw(self, chance: Random) -> list[int]:
        order = list(range(len(self.steps)))
        while not self.steps[order[0]][1]:  # a step that leans on another cannot come first
            chance.shuffle(order)
        return order

    def posed(self, variant: list[int]) -> Self:
        other = copy(self)
        other._offer(variant)
        return other

    def orders(self, begun: Sequence[int] = ()) -> Iterator[list[int]]:
        """Every right answer, lazily."""
        if len(begun) == len(self.steps):
            yield list(begun)
        done = {self.offered_order[index] for index in begun}
        for step, (_, leans_on) in enumerate(self.steps):
            if step not in done and leans_on <= done:
                yield from self.orders([*begun, self.offered_order.index(step)])

    def check(self, answer: Sequence[int], voice: Voice) -> Feedback:
        done: set[int] = set()
        for step in (self.offered_order[index] for index in answer):
            text, leans_on = self.steps[step]
            if missing := leans_on - done:
                needed = self.steps[max(missing)][0]
                return Feedback(Verdict.WRONG, f'"{text}" comes too soon. It needs "{needed}"')
            done.add(step)
        if len(done) < len(self.steps):
            return Feedback(Verdict.NOT_TRIED, "Tap every step, in the order that you want.")
        return Feedback(Verdict.RIGHT, "Each step rests only on the steps before it.")

    def hints(self, voice: Voice) -> tuple[str, str]:
        ends = f'Begin with "{self.steps[0][0]}" End with "{self.steps[-1][0]}"'
        return self._pointers, ends

    def solution(self, voice: Voice) -> str:
        return "\n".join(f"{n}. {text}" for n, (text, _) in enumerate(self.steps, 1))


def _own_steps(steps: Sequence[Step]) -> list[tuple[str, set[int]]]:
    if not isinstance(steps, list | tuple):
        raise TypeError(f"Give the steps as a list, in a right order, not {quoted(steps)}.")
    texts, needs = [], []
    for number, step in enumerate(steps, 1):
        match step:
            case [text, list() | tuple() | set() as leans_on]:
                if not all(earlier in range(1, number) for earlier in leans_on):
                    raise ValueError(
                        f"Step {number} can lean only on earlier steps, not on {quoted(leans_on)}."
                    )
            case [_, *_]:
                raise TypeError(f'Write step {number} as text, or like ("So it is.", [1, 2]).')
            case _:
                text, leans_on = step, [number - 1] if number > 1 else []
        texts.append(text)
        needs.append({earlier - 1 for earlier in leans_on})
    checked = as_texts(texts, "steps", 2, 12)
    if not any(needs):
        raise ValueError("No step leans on another, so every order would be right.")
    return list(zip(checked, needs, strict=True))


class _Argument(NamedTuple):
    lines: list[str]
    flaw: int
    why: str
    evidence: Position | None = None
    belief: Misconception | None = None


class FindTheFlaw(Exercise):
    """Find the first wrong step in an argument about a game of ordinary Nim."""

    form: Form = "choice"
    position: Position
    stock_question = "Sam's argument about these piles goes wrong. Which is the first wrong step?"

    def __init__(self, piles: GivenPiles) -> None:
        position = as_position(piles, {})
        if position != Position(position.heaps):
            raise ValueError("Sam's arguments are about ordinary Nim, so give piles alone.")
        if not _blunders(position):
            raise ValueError(f"Every move wins at {dashed(position.heaps)}. Choose other piles.")
        self._argue("one game", position)

    def _argue(self, name: str, position: Position) -> None:
        argument = _ARGUMENTS[name](position)
        assert argument is not None
        self._name, self.position = name, position
        self.argument, self.options = argument, argument.lines

    @property
    def identity(self) -> str:
        return f"{self._name} {game_identity(self.position)}"

    def check(self, answer: Sequence[int], voice: Voice) -> Feedback:
        if not answer:
            return Feedback(Verdict.NOT_TRIED, "Choose a step first.")
        _, flaw, why, evidence, belief = self.argument
        if answer[0] == flaw:
            return Feedback(Verdict.RIGHT, why)
        reason = "That step is sound. Read on."
        if answer[0] > flaw:
            reason = "That step only builds on what came before. The trouble starts earlier."
        return Feedback(Verdict.WRONG, reason, belief, refutation(evidence) if evidence else None)

    def hints(self, voice: Voice) -> tuple[str, str]:
        words = 'Be wary of the words "every" and "any". Has Sam shown that much?'
        return "Test each step on the piles, one at a time.", words

    def solution(self, voice: Voice) -> str:
        return f'The flaw is "{self.argument.lines[self.argument.flaw]}" {self.argument.why}'

    def draw(self, chance: Random) -> tuple[str, list[int]]:
        """The argument first and then piles to fit it, since each goes wrong at another step."""
        for name, argue in chance.sample(list(_ARGUMENTS.items()), len(_ARGUMENTS)):
            position = drawing.alike(self.position, chance, argue)
            if argue(position):
                return name, list(position.heaps)
        raise AssertionError("The declared piles always fit the argument from one game.")

    def posed(self, variant: tuple[str, list[int]]) -> Self:
        other = copy(self)
        other._argue(variant[0], with_heaps(self.position, variant[1]))
        return other


def _blunders(position: Position) -> list[Move]:
    return [move for move in position.moves() if is_winning(position.play(move))]


def _opening(position: Position) -> str:
    return f"The nim-sum is {xor_line([size for size in position.heaps if size])}."


def _from_an_even_total(position: Position) -> _Argument | None:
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
    return _Argument(lines, 0, why, position, Misconception.EVEN_TOTAL)


def _from_subtracting(position: Position) -> _Argument | None:
    total = nim_sum(position.heaps)
    move = next((move for move in _blunders(position) if move.take == total), None)
    if move is None:
        return None
    after = position.play(move)
    lines = [
        _opening(position),
        f"Taking {total} from any pile lowers the nim-sum by {total}.",
        f"So if I {move_off_the_board(position, move)}, I leave nim-sum 0.",
        "So I leave a trap.",
        "So that move wins.",
    ]
    why = f"Subtracting can flip other columns: it leaves {xor_line(after.heaps)}."
    return _Argument(lines, 1, why, after)


def _from_every_pile(position: Position) -> _Argument | None:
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
    return _Argument(lines, 2, why)


def _from_one_game(position: Position) -> _Argument | None:
    move = next(iter(_blunders(position)), None)
    if move is None:
        return None
    name, after = dashed(position.heaps), position.play(move)
    lines = [
        "A trap is a position where every move has a winning answer.",
        f"Suppose you {move_off_the_board(position, move)}.",
        f"I {move_off_the_board(after, good_move(after))}, which leaves nim-sum 0 and wins.",
        "That shows that every move has a winning answer.",
        f"So {name} is a trap.",
    ]
    why = f"{name} really is a trap, but one example does not prove it."
    if is_winning(position):
        why = f"If you {move_off_the_board(position, good_move(position))}, Sam has no answer."
    return _Argument(lines, 3, f"Sam tried only one move. {why}", position, Misconception.WON_ONCE)


def _from_going_first(position: Position) -> _Argument | None:
    move = next(iter(_blunders(position)), None)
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
    left = xor_line(after.heaps)
    why = f"Only some moves win. If you {move_off_the_board(position, move)}, you leave {left}."
    return _Argument(lines, 4, why, after)


# Saved work names them.
_ARGUMENTS: dict[str, Callable[[Position], _Argument | None]] = {
    "even total": _from_an_even_total,
    "subtracting": _from_subtracting,
    "every pile": _from_every_pile,
    "one game": _from_one_game,
    "going first": _from_going_first,
}
