"""The course's code tasks. They live here so that a lesson's cells give nothing away."""

from functools import partial

from ....nim import Position
from . import cases
from .referee import in_any_order
from .task import Task

# What the worked solutions use that the lessons supply.
GIVEN = """
from functools import cache
from random import choice
from nimlib import nim_sum

def random_player(piles):
    return choice(options(piles))

def tidy(piles):
    return tuple(sorted(size for size in piles if size > 0))

def splits(piles):
    return [piles[:n] + two + piles[n + 1:] for n, size in enumerate(piles) for two in halves(size)]

def worth(parts, values):
    return nim_sum([values[part] for part in parts])

def score(scores, piles, after):
    return scores.get((piles, after), 0)
"""

_CODE_IT = {
    "nim-sum": Task(
        "Return the nim-sum of a list of piles.",
        (
            "Keep a running total, as you would to add the piles up. It starts at 0.",
            "Loop over the piles with for, and write total = total ^ size. Return after the loop.",
        ),
        """\
def my_nim_sum(heaps):
    total = 0
    for size in heaps:
        total = total ^ size
    return total""",
        cases.nim_sums,
        [([1, 2],), ([1, 3, 5],)],
    ),
    "perfect player": Task(
        "Return a Move that leaves a trap. If there is none, return any legal Move.",
        (
            "Try each move in position.moves(). position.play(move).heaps is what it leaves.",
            "Return the first move that leaves nim-sum 0. After the loop, return any move.",
        ),
        """\
def my_player(position):
    for move in position.moves():
        total = 0
        for size in position.play(move).heaps:
            total = total ^ size
        if total == 0:
            return move
    return move  # a trap, so the last move tried will do""",
        cases.perfect_moves,
        [(Position([1, 2]),), (Position([2, 2]),)],
    ),
    "misère fix": Task(
        "Return True if a list of piles is a trap when the last one loses, and False if not.",
        (
            "There are two cases. Which positions differ from ordinary Nim?",
            "If no pile is bigger than 1, is the total odd? Otherwise use the nim-sum.",
        ),
        """\
def is_misere_trap(heaps):
    total = 0
    for size in heaps:
        total = total ^ size
    if max(heaps) < 2:
        return total == 1  # an odd number of single counters
    return total == 0""",
        cases.misere_traps,
        [([1, 1],), ([2, 2],)],
    ),
    "mex": Task(
        "Return the smallest whole number, from 0 up, that is not in the list.",
        (
            "Try 0, then 1, then 2. The list may be in any order, and may hold a number twice.",
            "Start at 0. While your number is in the list, add 1 to it.",
        ),
        """\
def mex(values):
    number = 0
    while number in values:
        number = number + 1
    return number""",
        cases.mexes,
        [([1, 2],), ([3, 1, 0],)],
    ),
}

_THE_GAME = {
    "game over": Task(
        "Return True if no counters are left, and False if some are.",
        (
            "How many counters are there in all when the game is over?",
            "Compare sum(piles) with 0, using ==, and return the result.",
        ),
        """\
def is_over(piles):
    return sum(piles) == 0""",
        cases.endings,
        [((0, 0, 0),), ((0, 2),)],
    ),
    "take": Task(
        "Return the piles that are left when this amount is taken from this pile.",
        (
            "Start from a copy of empty_pile. Only its middle line needs to change.",
            "The pile's new size is piles[pile] - amount. Remember tuple(...) at the end.",
        ),
        """\
def take(piles, pile, amount):
    after = list(piles)
    after[pile] = piles[pile] - amount
    return tuple(after)""",
        cases.takings,
        [((3, 4, 5), 0, 2), ((3, 4, 5), 2, 5)],
    ),
    "options": Task(
        "Return a list of everything that one move can leave, in any order.",
        (
            "Do what pile_options does, for every pile. range(len(piles)) counts through them.",
            "Put the loop over amounts inside a loop over piles. Return after both have finished.",
        ),
        """\
def options(piles):
    found = []
    for pile in range(len(piles)):
        for amount in range(1, piles[pile] + 1):
            found.append(take(piles, pile, amount))
    return found""",
        cases.nim_options,
        [((0, 0, 0),), ((1, 2),)],
        in_any_order,
    ),
    "greedy player": Task(
        "Take the whole of the biggest pile, and return what is left. In a tie, choose either.",
        (
            "Start from lazy_player. Which pile should it stop at, and how much should it take?",
            "Stop where piles[pile] == max(piles), and take piles[pile] counters.",
        ),
        """\
def greedy_player(piles):
    for pile in range(len(piles)):
        if piles[pile] == max(piles):
            return take(piles, pile, piles[pile])""",
        cases.greedy_moves,
        [((2, 2),), ((3, 4, 5),)],
    ),
    "winner": Task(
        "Let two players take turns. Return 0 if the first takes the last counter, "
        "and 1 if the second does.",
        (
            "Start from game_length. Keep a variable for whose turn it is, 0 or 1.",
            "turn = 1 - turn swaps it. When the loop ends, the player whose turn it is has lost.",
        ),
        """\
def winner(piles, first, second):
    players = (first, second)
    turn = 0
    while not is_over(piles):
        player = players[turn]
        piles = player(piles)
        turn = 1 - turn
    return 1 - turn  # whoever moved last""",
        cases.winners,
        [
            ((2,), cases.lazy_player, cases.greedy_player),
            ((2,), cases.greedy_player, cases.lazy_player),
        ],
    ),
    "sharp player": Task(
        "If a move ends the game, return what it leaves. Otherwise return any of the options.",
        (
            "Loop over options(piles), and ask is_over about each one.",
            "Return an option as soon as it is over. After the loop, return random_player(piles).",
        ),
        """\
def sharp_player(piles):
    for after in options(piles):
        if is_over(after):
            return after
    return random_player(piles)""",
        cases.finishing_moves,
        [((0, 3),), ((2, 2),)],
    ),
}

_THE_SOLVER = {
    "wins": Task(
        "Return True if the player to move can force a win, and False in a trap.",
        (
            "You win if some option leaves the other player unable to win. Ask wins about each.",
            "In the loop: if not wins(after), return True. Return False only after the loop.",
        ),
        """\
def wins(piles):
    for after in options(piles):
        if not wins(after):
            return True
    return False  # every option loses, or there are none""",
        cases.outcomes,
        [((0, 0, 0),), ((1, 2),)],
    ),
    "best option": Task(
        "Return an option that is a trap. If there is none, return any of the options.",
        (
            "It is the same loop as in wins, but it returns the option itself.",
            "Return after as soon as wins(after) is False. After the loop, use options(piles)[0].",
        ),
        """\
def perfect_player(piles):
    for after in options(piles):
        if not wins(after):
            return after
    return options(piles)[0]""",
        cases.perfect_options,
        [((1, 2),), ((2, 2),)],
    ),
    "fast wins": Task(
        "Like wins, but for any rules, and fast enough for piles of 20.",
        (
            "Copy wins. Use rules where it used options, and put @cache on the line above def.",
            "It must call itself, fast_wins(after, rules), and not the slow wins.",
        ),
        """\
@cache
def fast_wins(state, rules):
    for after in rules(state):
        if not fast_wins(after, rules):
            return True
    return False""",
        cases.outcomes_by_any_rules,
        [((3,), cases.options), ((3,), cases.take_1_or_2)],
    ),
    "third pile": Task(
        "Return the smallest size c that makes (a, b, c) a trap under these rules.",
        (
            "Try c = 0, then 1, then 2, until the position is a trap. It may be bigger than both.",
            "While fast_wins((a, b, c), rules) is True, add 1 to c.",
        ),
        """\
def third_pile(a, b, rules):
    c = 0
    while fast_wins((a, b, c), rules):
        c = c + 1
    return c""",
        cases.third_piles,
        [(1, 4, cases.options), (1, 4, cases.take_1_to_3)],
    ),
    "misère wins": Task(
        "Like fast_wins, but whoever makes the last move loses.",
        (
            "Only the end changes. If the rules give you no move, who made the last one?",
            "Begin with: if len(rules(state)) == 0, return True. Then loop, calling misere_wins.",
        ),
        """\
@cache
def misere_wins(state, rules):
    if len(rules(state)) == 0:
        return True  # the other player made the last move
    for after in rules(state):
        if not misere_wins(after, rules):
            return True
    return False""",
        cases.misere_outcomes,
        [((1,), cases.options), ((2,), cases.options)],
    ),
    "halves": Task(
        "Return a list of every pair (left, right) that splitting one row can leave.",
        (
            "Both halves hold at least 1 stick, and at least 1 stick is taken from between them.",
            "Loop over left, then over right, from 1. Keep a pair if left + right < size.",
        ),
        """\
def halves(size):
    found = []
    for left in range(1, size):
        for right in range(1, size):
            if left + right < size:
                found.append((left, right))
    return found""",
        cases.halves,
        [(2,), (4,)],
        in_any_order,
    ),
    "MisNim+": Task(
        "Return a list of every state that one move of MisNim+ can leave, with its piles tidied.",
        (
            "Start from no_splits. If mine > 0, there is one more state for each of splits(piles).",
            "After a split the state is (tidy(after), theirs, mine - 1), as the turn has passed.",
        ),
        """\
def misnim(state):
    piles, mine, theirs = state
    found = []
    for after in options(piles):
        found.append((tidy(after), theirs, mine))
    if mine > 0:
        for after in splits(piles):
            found.append((tidy(after), theirs, mine - 1))
    return found""",
        cases.misnim_options,
        [(((3,), 0, 1),), (((3,), 1, 0),)],
        partial(in_any_order, repeats=True),
    ),
}

_ANY_GAME = {
    "value": Task(
        "Return a state's Grundy value: the mex of the values of its options.",
        (
            "Start from longest. It also makes a list with one number for each option.",
            "List value(after, rules) for each option, and return the mex of that. Keep @cache.",
        ),
        """\
@cache
def value(state, rules):
    return mex([value(after, rules) for after in rules(state)])""",
        cases.values,
        [((3,), cases.options), ((3,), cases.take_1_or_2)],
    ),
    "king": Task(
        "Return a list of the squares that a king can reach: one step left, down or both.",
        (
            "There are at most three. Neither x nor y may go below 0.",
            "List all three steps. Then keep only those whose smaller number is at least 0.",
        ),
        """\
def king(square):
    x, y = square
    steps = [(x - 1, y), (x, y - 1), (x - 1, y - 1)]
    return [step for step in steps if min(step) >= 0]""",
        cases.king_moves,
        [((0, 2),), ((3, 2),)],
        in_any_order,
    ),
    "Kayles": Task(
        "Return a list of what a row can become when 1 skittle, or 2 neighbours, are knocked down.",
        (
            "What stays is a left part and a right part. Either may be 0, as in (0, 3).",
            "For each amount, 1 and 2, left runs from 0 to size - amount. The rest is the right.",
        ),
        """\
def kayles(size):
    found = []
    for amount in (1, 2):
        for left in range(size - amount + 1):
            found.append((left, size - amount - left))
    return found""",
        cases.kayles_options,
        [(1,), (4,)],
        cases.same_piles,
    ),
    "pile values": Task(
        "Return a list of the Grundy values of single piles, from 0 up to biggest.",
        (
            "Start with an empty list, and append one value for each size. Parts are smaller, "
            "so their values are already there.",
            "A size's value is the mex of worth(parts, values) for each parts in rule(size).",
        ),
        """\
def pile_values(rule, biggest):
    values = []
    for size in range(biggest + 1):
        values.append(mex([worth(parts, values) for parts in rule(size)]))
    return values""",
        cases.pile_values,
        [(cases.kayles, 4), (cases.lasker, 4)],
    ),
    "repeats from": Task(
        "Return the place where the repeating begins: just after the last value that differs "
        "from the one gap places later, or 0 if none does.",
        (
            "One match proves nothing, so go through the whole list, and remember the last miss.",
            "Start at 0. Loop n over range(len(values) - gap), and set start = n + 1 at each miss.",
        ),
        """\
def repeats_from(values, gap):
    start = 0
    for n in range(len(values) - gap):
        if values[n] != values[n + gap]:
            start = n + 1
    return start""",
        cases.repeats,
        [([0, 1, 0, 1], 2), ([7, 7, 0, 1, 0, 1], 2)],
    ),
}

_LEARNING = {
    "best score": Task(
        "Return the highest score of any move from these piles, or -1 if there is no move.",
        (
            "Deal with the end of the game first. Then make a list of the scores of the options.",
            "Return the max of score(scores, piles, after) for each after in options(piles).",
        ),
        """\
def best_score(scores, piles):
    if len(options(piles)) == 0:
        return -1
    return max([score(scores, piles, after) for after in options(piles)])""",
        cases.best_scores,
        [({}, (0,)), ({((2,), (0,)): 0.5}, (2,))],
    ),
    "favourite": Task(
        "Return the option with the highest score. In a tie, choose any of the best.",
        (
            "You can already find the highest score. Which option has it?",
            "Loop over the options. Return one whose score equals best_score(scores, piles).",
        ),
        """\
def favourite(scores, piles):
    best = best_score(scores, piles)
    for after in options(piles):
        if score(scores, piles, after) == best:
            return after""",
        cases.favourites,
        [({((2,), (0,)): 0.5}, (2,)), ({((2,), (1,)): -0.5}, (2,))],
    ),
    "nudge": Task(
        "Return the number that lies this share (the rate) of the way from old to target.",
        (
            "The whole way is target - old. The example goes half of it.",
            "Add rate times the whole way to old.",
        ),
        """\
def nudge(old, target, rate):
    return old + rate * (target - old)""",
        cases.nudges,
        [(0, 1, 0.25), (0.5, -1, 0.5)],
    ),
    "new score": Task(
        "Return this move's score, nudged towards minus the other player's best score after it.",
        (
            "You need the old score and a target. The other player moves from after, not piles.",
            "Nudge score(scores, piles, after) towards -best_score(scores, after).",
        ),
        """\
def new_score(scores, piles, after, rate):
    old = score(scores, piles, after)
    target = -best_score(scores, after)
    return nudge(old, target, rate)""",
        cases.new_scores,
        [({}, (1,), (0,), 0.5), ({((1,), (0,)): 1.0}, (3,), (1,), 0.5)],
    ),
    "mistakes": Task(
        "Return a list of the positions where the player could leave a trap, but does not.",
        (
            "In a trap nothing can be done, so no move there is a mistake.",
            "Keep piles if nim_sum(piles) != 0 and nim_sum(player(piles)) != 0.",
        ),
        """\
def mistakes(player, positions):
    found = []
    for piles in positions:
        if nim_sum(piles) != 0 and nim_sum(player(piles)) != 0:
            found.append(piles)
    return found""",
        cases.mistakes,
        [
            (cases.lazy_player, [(2,), (1, 1), (1, 2)]),
            (cases.greedy_player, [(2,), (1, 1), (1, 2)]),
        ],
        in_any_order,
    ),
    "champion": Task(
        "Return an option that is a trap, or any option if there is none, for piles of any size.",
        (
            "The learner will never reach piles of 4,000. What do you know that it does not?",
            "Return the first option whose nim_sum is 0. After the loop, return any option.",
        ),
        """\
def champion(piles):
    for after in options(piles):
        if nim_sum(after) == 0:
            return after
    return options(piles)[0]""",
        cases.perfect_options_at_any_size,
        [((3, 4, 5),), ((1000, 2000, 4000),)],
    ),
}

TASKS = _CODE_IT | _THE_GAME | _THE_SOLVER | _ANY_GAME | _LEARNING
