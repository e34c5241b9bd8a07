"""The answers that the course's code tasks accept, against the engine's on every case."""

import math
from copy import deepcopy

import pytest

from nimlib import Game, Move, PileGame, Position, grundy, grundy_values, is_winning, nim_sum, octal
from nimlib.course.content.tasks import TASKS
from tests.claims.checks import code_of

TAKES = {"options": None, "take_1_or_2": (1, 2), "take_1_to_3": (1, 2, 3), "take_2_or_3": (2, 3)}


def tidy(piles):
    return tuple(sorted(size for size in piles if size))


def left_by_each_move(position):
    return [position.play(move).heaps for move in position.moves()]


def options(piles):
    return left_by_each_move(Position(piles))


def those_or_all(candidates, is_good):
    return [one for one in candidates if is_good(one)] or candidates


def position(piles, rules, misere=False):
    name = rules.__name__
    if name in TAKES:
        return Position(piles, misere, TAKES[name])
    return Game(piles, misnim if name == "misnim" else getattr(code_of(16), name), misere)


def perfect_moves(start):
    return those_or_all(list(start.moves()), lambda move: not is_winning(start.play(move)))


def perfect_options(piles):
    return those_or_all(options(piles), lambda after: not is_winning(Position(after)))


def greedy_options(piles):
    fewest = min(map(sum, options(piles)))
    return [after for after in options(piles) if sum(after) == fewest]


def taken(piles, pile, amount):
    return Position(piles).play(Move(pile, amount)).heaps


def winner(piles, mover, other):
    after = mover(piles)
    return 1 - winner(after, other, mover) if any(after) else 0


def halves(size):
    return [after for after in left_by_each_move(Position([size], splits=1)) if len(after) == 2]


def misnim(state):
    piles, *splits = state
    start = Position(piles, misere=True, splits=splits)
    later = map(start.play, start.moves())
    return [(tidy(after.heaps), after.splits_left[1], after.splits_left[0]) for after in later]


def king(square):
    near = [(square[0] - left, square[1] - down) for left in (0, 1) for down in (0, 1)]
    return [(x, y) for x, y in near if x >= 0 and y >= 0 and (x, y) != square]


def kayles(size):
    return left_by_each_move(Position([size], take=[1, 2], splits=math.inf))


def pile_values(rule, biggest):
    if rule.__name__ == "kayles":
        return grundy_values(PileGame([1], octal("0.77")), biggest)
    return grundy_values(PileGame([1], rule), biggest)


def repeats_from(row, gap):
    return next(n for n in range(len(row)) if row[n + gap :] == row[n : len(row) - gap])


def best_score(scores, piles):
    return max((scores.get((piles, after), 0) for after in options(piles)), default=-1)


def favourites(scores, piles):
    best = best_score(scores, piles)
    return [after for after in options(piles) if scores.get((piles, after), 0) == best]


def new_score(scores, piles, after, rate):
    return (1 - rate) * scores.get((piles, after), 0) - rate * best_score(scores, after)


def mistakes(player, starts):
    winnable = [piles for piles in starts if is_winning(Position(piles))]
    return [piles for piles in winnable if is_winning(Position(player(piles)))]


ONE_ANSWER = {
    "nim-sum": nim_sum,
    "misère fix": lambda heaps: not is_winning(Position(heaps, misere=True)),
    "mex": lambda values: min(set(range(len(values) + 1)) - set(values)),
    "game over": lambda piles: Position(piles).winner is not None,
    "take": taken,
    "winner": lambda *given: winner(*deepcopy(given)),
    "wins": lambda piles: is_winning(Position(piles)),
    "fast wins": lambda piles, rules: is_winning(position(piles, rules)),
    "third pile": lambda a, b, rules: grundy(position([a, b], rules)),
    "misère wins": lambda piles, rules: is_winning(position(piles, rules, misere=True)),
    "value": lambda piles, rules: grundy(position(piles, rules)),
    "pile values": pile_values,
    "repeats from": repeats_from,
    "best score": best_score,
    "nudge": lambda old, target, rate: pytest.approx((1 - rate) * old + rate * target),
    "new score": lambda *given: pytest.approx(new_score(*given)),
}
ONE_LIST_IN_ANY_ORDER = {
    "options": options,
    "halves": halves,
    "MisNim+": misnim,
    "king": king,
    "Kayles": kayles,
    "mistakes": mistakes,
}
SEVERAL_ANSWERS = {
    "perfect player": perfect_moves,
    "greedy player": greedy_options,
    "sharp player": lambda piles: those_or_all(options(piles), lambda after: not any(after)),
    "best option": perfect_options,
    "favourite": favourites,
    "champion": perfect_options,
}


@pytest.mark.parametrize("task", TASKS)
def test_a_task_accepts_the_engines_answers_and_no_others(task):
    for arguments, right in TASKS[task].answered_cases():
        if task in SEVERAL_ANSWERS:
            assert sorted(right) == sorted(SEVERAL_ANSWERS[task](*arguments)), arguments
        elif task in ONE_LIST_IN_ANY_ORDER:
            (found,), expected = right, ONE_LIST_IN_ANY_ORDER[task](*arguments)
            if task == "Kayles":
                found, expected = map(tidy, found), map(tidy, expected)
            assert set(found) == set(expected), arguments
        else:
            assert right == [ONE_ANSWER[task](*arguments)], arguments
