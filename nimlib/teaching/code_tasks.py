"""The optional "Code it" tasks: a student's function against the engine, smallest case first."""

from collections.abc import Callable, Iterator
from itertools import combinations
from typing import Any, NamedTuple

from ..engine.formulas import nim_sum
from ..engine.position import Move, Position
from ..engine.solver import is_winning, winning_moves
from ..engine.values import mex
from ..play.student import call_student
from ..words.notation import listed, quoted
from .conjectures import all_piles
from .exercises.base import Feedback, Verdict


class _Case(NamedTuple):
    given: Any
    right: list[Any]


def _nim_sums() -> Iterator[_Case]:
    for heaps in [*all_piles(16), (22, 51), (100, 200, 300)]:
        yield _Case(list(heaps), [nim_sum(heaps)])


def _perfect_moves() -> Iterator[_Case]:
    # Both ways round, so that a player cannot lean on the biggest pile being last.
    for heaps in all_piles(14):
        for position in (Position(heaps), Position(heaps[::-1]), Position((0, *heaps))):
            yield _Case(position, winning_moves(position) or list(position.moves()))


def _misere_traps() -> Iterator[_Case]:
    for heaps in all_piles(16):
        yield _Case(list(heaps), [not is_winning(Position(heaps, misere=True))])


def _mexes() -> Iterator[_Case]:
    for size in range(7):
        for values in combinations(range(7), size):
            yield _Case(list(values), [mex(values)])
            yield _Case([*values[::-1], *values[:1]], [mex(values)])


TASKS = {
    "nim-sum": _nim_sums,
    "perfect player": _perfect_moves,
    "misère fix": _misere_traps,
    "mex": _mexes,
}


def check_code(task: str, function: Callable[[Any], Any]) -> Feedback:
    cases = TASKS.get(task.replace("misere", "misère"))
    if cases is None:
        raise ValueError(f"There is no task {quoted(task)}. Choose {listed(TASKS, 'or')}.")
    passed, first_blank = 0, None
    for given, right in cases():
        name = repr(given)  # before the call, which may change a list
        try:
            answer = call_student(function, given)
        except ValueError as error:
            return Feedback(Verdict.WRONG, first_blank or f"It stops on {name}. {error}")
        if isinstance(answer, Move) == isinstance(right[0], Move) and _among(answer, right):
            passed += 1
        else:
            wanted = f"{right[0]!r}" + (" would be right" if len(right) > 1 else " is right")
            fault = first_blank or f"For {name} it gives {quoted(answer)}, but {wanted}."
            if answer is not None:
                return Feedback(Verdict.WRONG, fault)
            first_blank = fault
    if not first_blank:
        return Feedback(Verdict.RIGHT, f"Your function passed all {passed:,} cases.")
    if passed:
        return Feedback(Verdict.WRONG, first_blank)
    return Feedback(Verdict.NOT_TRIED, "Write the function above, then run the cell again.")


def _among(answer: object, right: list[Any]) -> bool:
    try:
        return answer in right
    except ValueError:  # an array, which will not say whether it is equal
        return False
