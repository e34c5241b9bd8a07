"""The reference functions of the course's code tasks, written as a beginner would write them.

A docstring is the task's question, and the rest of the source is shown as its solution. Each
function calls the others by the names that they have in the lessons. The site ships this one
module as source, and the rest of the package as byte code.
"""

# mypy: allow-untyped-defs, no-check-untyped-defs
# ruff: noqa: RET503, SIM110

from functools import cache
from random import choice

from ...nim import nim_sum


# Helpers that the lessons give to the pupil.
def random_player(piles):
    return choice(options(piles))


def tidy(piles):
    return tuple(sorted(size for size in piles if size > 0))


def splits(piles):
    found = []
    for pile, size in enumerate(piles):
        found += [piles[:pile] + rows + piles[pile + 1 :] for rows in halves(size)]
    return found


def worth(parts, values):
    return nim_sum([values[part] for part in parts])


def score(scores, piles, after):
    return scores.get((piles, after), 0)


# Lessons 6, 8 and 11
def my_nim_sum(heaps):
    """Return the nim-sum of a list of piles."""
    total = 0
    for size in heaps:
        total = total ^ size
    return total


def my_player(position):
    """Return a Move that leaves a trap. If there is none, return any legal Move."""
    for move in position.moves():
        total = 0
        for size in position.play(move).heaps:
            total = total ^ size
        if total == 0:
            return move
    return move  # a trap, so the last move tried will do


def is_misere_trap(heaps):
    """Return True if a list of piles is a trap when the last one loses, and False if not."""
    total = 0
    for size in heaps:
        total = total ^ size
    if max(heaps) < 2:
        return total == 1  # an odd number of single counters
    return total == 0


def mex(values):
    """Return the smallest whole number, from 0 up, that is not in the list."""
    number = 0
    while number in values:
        number = number + 1
    return number


# Lesson 14
def is_over(piles):
    """Return True if no counters are left, and False if some are."""
    return sum(piles) == 0


def take(piles, pile, amount):
    """Return the piles that are left when this amount is taken from this pile."""
    after = list(piles)
    after[pile] = piles[pile] - amount
    return tuple(after)


def options(piles):
    """Return a list of everything that one move can leave, in any order."""
    found = []
    for pile in range(len(piles)):
        for amount in range(1, piles[pile] + 1):
            found.append(take(piles, pile, amount))
    return found


def greedy_player(piles):
    """Take the whole of the biggest pile, and return what is left. In a tie, choose either."""
    for pile in range(len(piles)):
        if piles[pile] == max(piles):
            return take(piles, pile, piles[pile])


def winner(piles, first, second):
    """Let two players take turns. Return 0 if the first takes the last counter, and 1 if the
    second does."""
    players = (first, second)
    turn = 0
    while not is_over(piles):
        player = players[turn]
        piles = player(piles)
        turn = 1 - turn
    return 1 - turn  # whoever moved last


def sharp_player(piles):
    """If a move ends the game, return what it leaves. Otherwise return any of the options."""
    for after in options(piles):
        if is_over(after):
            return after
    return random_player(piles)


# Lesson 15
def wins(piles):
    """Return True if the player to move can force a win, and False in a trap."""
    for after in options(piles):
        if not wins(after):
            return True
    return False  # every option loses, or there are none


def perfect_player(piles):
    """Return an option that is a trap. If there is none, return any of the options."""
    for after in options(piles):
        if not wins(after):
            return after
    return options(piles)[0]


@cache
def fast_wins(state, rules):
    """Like wins, but for any rules, and fast enough for piles of 20."""
    for after in rules(state):
        if not fast_wins(after, rules):
            return True
    return False


def third_pile(a, b, rules):
    """Return the smallest size c that makes (a, b, c) a trap under these rules."""
    c = 0
    while fast_wins((a, b, c), rules):
        c = c + 1
    return c


@cache
def misere_wins(state, rules):
    """Like fast_wins, but whoever makes the last move loses."""
    if len(rules(state)) == 0:
        return True  # the other player made the last move
    for after in rules(state):
        if not misere_wins(after, rules):
            return True
    return False


def halves(size):
    """Return a list of every pair (left, right) that splitting one row can leave."""
    found = []
    for left in range(1, size):
        for right in range(1, size):
            if left + right < size:
                found.append((left, right))
    return found


def misnim(state):
    """Return a list of every state that one move of MisNim+ can leave, with its piles tidied."""
    piles, mine, theirs = state
    found = []
    for after in options(piles):
        found.append((tidy(after), theirs, mine))
    if mine > 0:
        for after in splits(piles):
            found.append((tidy(after), theirs, mine - 1))
    return found


# Lesson 16
@cache
def value(state, rules):
    """Return a state's Grundy value: the mex of the values of its options."""
    return mex([value(after, rules) for after in rules(state)])


def king(square):
    """Return a list of the squares that a king can reach: one step left, down or both."""
    x, y = square
    steps = [(x - 1, y), (x, y - 1), (x - 1, y - 1)]
    return [step for step in steps if min(step) >= 0]


def kayles(size):
    """Return a list of what a row can become when 1 skittle, or 2 neighbours, are knocked down."""
    found = []
    for amount in (1, 2):
        for left in range(size - amount + 1):
            found.append((left, size - amount - left))
    return found


def pile_values(rule, biggest):
    """Return a list of the Grundy values of single piles, from 0 up to biggest."""
    values = []
    for size in range(biggest + 1):
        values.append(mex([worth(parts, values) for parts in rule(size)]))
    return values


def repeats_from(values, gap):
    """Return the place where the repeating begins: just after the last value that differs from
    the one gap places later, or 0 if none does."""
    start = 0
    for n in range(len(values) - gap):
        if values[n] != values[n + gap]:
            start = n + 1
    return start


# Lesson 17
def best_score(scores, piles):
    """Return the highest score of any move from these piles, or -1 if there is no move."""
    if len(options(piles)) == 0:
        return -1
    return max([score(scores, piles, after) for after in options(piles)])


def favourite(scores, piles):
    """Return the option with the highest score. In a tie, choose any of the best."""
    best = best_score(scores, piles)
    for after in options(piles):
        if score(scores, piles, after) == best:
            return after


def nudge(old, target, rate):
    """Return the number that lies this share (the rate) of the way from old to target."""
    return old + rate * (target - old)


def new_score(scores, piles, after, rate):
    """Return this move's score, nudged towards minus the other player's best score after it."""
    old = score(scores, piles, after)
    target = -best_score(scores, after)
    return nudge(old, target, rate)


def mistakes(player, positions):
    """Return a list of the positions where the player could leave a trap, but does not."""
    found = []
    for piles in positions:
        if nim_sum(piles) != 0 and nim_sum(player(piles)) != 0:
            found.append(piles)
    return found


def champion(piles):
    """Return an option that is a trap, or any option if there is none, for piles of any size."""
    for after in options(piles):
        if nim_sum(after) == 0:
            return after
    return options(piles)[0]
