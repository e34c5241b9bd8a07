"""Exercises about arguments: put a proof in order, or find the flaw in one."""

from collections.abc import Iterator, Sequence
from copy import copy
from itertools import islice
from random import Random
from typing import Self

from ....games import with_heaps
from ....nim import Position
from ....notation import dashed, listed, quoted
from ...content.proofs import ARGUMENTS, PROOFS, blunders
from ..audience import Audience
from . import dealing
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
_MOST_ORDERS = 4  # that an answer key lists


class OrderProof(Exercise):
    """Put a proof in order. Any order is right if each step follows those it leans on.

    Give one of PROOFS by name, or a claim and its steps. A step leans on the one before it,
    unless it is a pair of its text and the numbers, from 1, of the steps that it leans on.
    """

    form: Form = "order"
    again = "Shuffle again"

    def __init__(self, name: str, steps: Sequence[Step] | None = None) -> None:
        if steps is not None:
            claim = as_text(name, "The claim").removesuffix(".")
            self._first_hint = (
                "Start with a step that needs no other. Then ask what follows from it."
            )
        elif as_text(name, "The claim, which comes before the steps,") in PROOFS:
            claim, steps = PROOFS[name]
            self._first_hint = 'Words such as "that" and "so" point back to an earlier step.'
        else:
            raise ValueError(
                f"There is no proof {quoted(name)}. Choose {listed(PROOFS, 'or')}, "
                "or give your own steps after the claim."
            )
        self.steps = _parse_steps(steps)
        self.stock_question = f"Put the steps in order, to prove that {claim}."
        self._offer(self.deal(Random(name)))

    def _offer(self, order: list[int]) -> None:
        self.offered_order = order
        self.options = [self.steps[step][0] for step in order]

    @property
    def identity(self) -> str:
        return "\n".join(text for text, _ in self.steps)

    def deal(self, chance: Random) -> list[int]:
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

    def check(self, answer: Sequence[int], audience: Audience) -> Feedback:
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

    def hints(self, audience: Audience) -> tuple[str, str]:
        ends = f'Begin with "{self.steps[0][0]}" End with "{self.steps[-1][0]}"'
        return self._first_hint, ends

    def solution(self, audience: Audience) -> str:
        return "\n".join(f"{n}. {text}" for n, (text, _) in enumerate(self.steps, 1))

    def printed_solution(self, audience: Audience) -> str:
        """On paper the steps stay in place, and the pupil numbers them."""
        steps = range(len(self.options))
        orders = islice(self.orders(), _MOST_ORDERS + 1)
        ways = [" ".join(str(order.index(step) + 1) for step in steps) for order in orders]
        if len(ways) > _MOST_ORDERS:
            how = f"From the top, {ways[0]}, or any order with each step after those that it needs."
        else:
            how = f"From the top, the boxes read {listed(ways, 'or')}."
        return f"{how}\n{self.solution(audience)}"


def _parse_steps(steps: Sequence[Step]) -> list[tuple[str, set[int]]]:
    """Each step's text, with the indexes of the steps that it leans on."""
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


class FindTheFlaw(Exercise):
    """Find the first wrong step in an argument about a game of ordinary Nim."""

    form: Form = "choice"
    position: Position
    stock_question = "Sam's argument about these piles goes wrong. Which is the first wrong step?"

    def __init__(self, piles: GivenPiles) -> None:
        position = as_position(piles, {})
        if position != Position(position.heaps):
            raise ValueError("Sam's arguments are about ordinary Nim, so give piles alone.")
        if not blunders(position):
            raise ValueError(f"Every move wins at {dashed(position.heaps)}. Choose other piles.")
        self._argue("one game", position)

    def _argue(self, name: str, position: Position) -> None:
        argument = ARGUMENTS[name](position)
        assert argument is not None
        self._name, self.position = name, position
        self.argument, self.options = argument, argument.lines

    @property
    def identity(self) -> str:
        return f"{self._name} {game_identity(self.position)}"

    def check(self, answer: Sequence[int], audience: Audience) -> Feedback:
        if not answer:
            return Feedback(Verdict.NOT_TRIED, "Choose a step first.")
        _, flaw, why, evidence, belief = self.argument
        if answer[0] == flaw:
            return Feedback(Verdict.RIGHT, why)
        reason = "That step is sound. Read on."
        if answer[0] > flaw:
            reason = "That step only builds on what came before. The trouble starts earlier."
        return Feedback(Verdict.WRONG, reason, belief, refutation(evidence) if evidence else None)

    def hints(self, audience: Audience) -> tuple[str, str]:
        words = 'Be wary of the words "every" and "any". Has Sam shown that much?'
        return "Test each step on the piles, one at a time.", words

    def solution(self, audience: Audience) -> str:
        return f'The flaw is "{self.argument.lines[self.argument.flaw]}" {self.argument.why}'

    def deal(self, chance: Random) -> tuple[str, list[int]]:
        """The argument first and then piles to fit it, since each goes wrong at another step."""
        for name, argue in chance.sample(list(ARGUMENTS.items()), len(ARGUMENTS)):
            heaps = dealing.deal(self.position, chance, suits=argue)
            if argue(with_heaps(self.position, heaps)):
                return name, heaps
        return self._name, list(self.position.heaps)

    def posed(self, variant: tuple[str, list[int]]) -> Self:
        other = copy(self)
        other._argue(variant[0], with_heaps(self.position, variant[1]))
        return other
