"""Exercises about arguments: put a proof in order, or find the flaw in one."""

from collections.abc import Sequence
from copy import copy
from random import Random
from typing import NamedTuple, Self

from ...engine.formulas import nim_sum
from ...engine.position import Move, Position
from ...engine.solver import is_winning
from ...words.notation import dashed, listed, quoted
from ..explain import Voice, good_move, move_words, xor_line
from ..misconceptions import Misconception
from .base import Exercise, Feedback, Form, Piles, Verdict, as_position, refutation, similar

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
    """Put a proof in order. Any order is right if each step follows those it leans on."""

    form: Form = "order"
    again = "Shuffle again"

    def __init__(self, name: str) -> None:
        if name not in PROOFS:
            raise ValueError(f"There is no proof {quoted(name)}. Choose {listed(PROOFS, 'or')}.")
        claim, self.steps = PROOFS[name]
        self.stock_question = f"Put the steps in order, to prove that {claim}."
        self._shuffle(Random(name))

    def _shuffle(self, chance: Random) -> None:
        self.shown_order = list(range(len(self.steps)))
        while self.shown_order[0] == 0:
            chance.shuffle(self.shown_order)
        self.options = [self.steps[step][0] for step in self.shown_order]

    def check(self, answer: Sequence[int], voice: Voice) -> Feedback:
        done: set[int] = set()
        for step in (self.shown_order[index] for index in answer):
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
        return 'Words such as "that" and "so" point back to an earlier step.', ends

    def solution(self, voice: Voice) -> str:
        return "\n".join(f"{n}. {text}" for n, (text, _) in enumerate(self.steps, 1))

    def another(self, chance: Random) -> Self:
        other = copy(self)
        while other.shown_order == self.shown_order:
            other._shuffle(chance)
        return other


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

    def __init__(self, piles: Piles) -> None:
        position = self.position = as_position(piles, {})
        if position != Position(position.heaps):
            raise ValueError("Sam's arguments are about ordinary Nim, so give piles alone.")
        self.arguments = _flawed_arguments(position)
        if not self.arguments:
            raise ValueError(f"Every move wins at {dashed(position.heaps)}. Choose other piles.")
        self._use(self.arguments[0])

    def _use(self, argument: _Argument) -> None:
        self.argument, self.options = argument, argument.lines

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

    def another(self, chance: Random) -> Self:
        fresh = similar(self.position, chance)
        other = type(self)(fresh if _flawed_arguments(fresh) else self.position)
        other._use(chance.choice(other.arguments))
        return other


def _flawed_arguments(position: Position) -> list[_Argument]:
    heaps, total = [size for size in position.heaps if size], nim_sum(position.heaps)
    opening = f"The nim-sum is {xor_line(heaps)}."
    blunders = [move for move in position.moves() if is_winning(position.play(move))]
    arguments = [_from_one_game(position, blunders[0])] if blunders else []
    for size in [size for size in heaps if size ^ total > size][:1]:
        lines = [
            opening,
            f"Changing a pile from n to n ⊕ {total} makes the nim-sum 0.",
            "That change is a legal move in every pile.",
            "So each pile holds a winning move.",
        ]
        why = f"{size} ⊕ {total} = {size ^ total}, and a pile of {size} cannot grow."
        arguments.append(_Argument(lines, 2, why))
    for move in [move for move in blunders if move.take == total][:1]:
        after = position.play(move)
        lines = [
            opening,
            f"Taking {total} from any pile lowers the nim-sum by {total}.",
            f"So taking {move_words(position, move, on_board=False)} leaves nim-sum 0.",
            "So that move wins.",
        ]
        why = f"Subtracting can flip other columns: it leaves {xor_line(after.heaps)}."
        arguments.append(_Argument(lines, 1, why, after))
    return arguments


def _from_one_game(position: Position, move: Move) -> _Argument:
    name, after = dashed(position.heaps), position.play(move)
    reply = good_move(after)
    lines = [
        "A trap is a position where every move has a winning answer.",
        f"Suppose you take {move_words(position, move, on_board=False)}.",
        f"I take {move_words(after, reply, on_board=False)}, which leaves nim-sum 0 and wins.",
        "That shows that every move has a winning answer.",
        f"So {name} is a trap.",
    ]
    why = "Sam tried only one move. "
    if is_winning(position):
        why += f"Taking {move_words(position, good_move(position), on_board=False)} has no answer."
    else:
        why += f"{name} really is a trap, but one example does not prove it."
    return _Argument(lines, 3, why, position, Misconception.WON_ONCE)
