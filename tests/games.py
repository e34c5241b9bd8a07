"""Games of every kind, as a notebook would write them."""

import math

from nimlib import Game, PileGame, Position, octal


def lasker(n):
    return [(rest,) for rest in range(n)] + [(a, n - a) for a in range(1, n // 2 + 1)]


def shatter(n):
    """Leaves three piles, or more counters than there were."""
    return [(n - 1,), *[(1, 1, n - 3), (n - 1, n - 2)] * (n > 3)]


def wythoff(state):
    a, b = state
    both = [(a - k, b - k) for k in range(1, min(state) + 1)]
    return [(k, b) for k in range(a)] + [(a, k) for k in range(b)] + both


def queen(state):
    return [["♛" if (x, y) == state else "." for x in range(6)] for y in reversed(range(5))]


def chomp(rows):
    bites = [(r, c) for r, length in enumerate(rows) for c in range(length) if r or c]
    return [tuple(min(n, c) if i >= r else n for i, n in enumerate(rows)) for r, c in bites]


def bar(rows):
    return [["■"] * length for length in reversed(rows)]


def letters(word):
    return {word - {letter} for letter in word}


class Half(Position):
    def moves(self):
        return (move for move in super().moves() if 2 * move.take <= self.heaps[move.heap])


GAMES = {
    "splits": Position([3, 7], misere=True, splits=(2, 1)),
    "lasker": PileGame([2, 5, 7], lasker),
    "kayles": PileGame([4, 6], octal("0.77"), misere=True),
    "shatter": PileGame([5, 2], shatter),
    "list": Game((5, 3), wythoff),
    "sets": Game(frozenset("abc"), letters),
    "queen": Game((5, 4), wythoff, draw=queen),
    "chomp": Game((4, 4, 4), chomp, draw=bar),
    "subclass": Half([7, 4]),
    "sum": Game((3, 1), wythoff, draw=queen)
    + PileGame([3], lasker)
    + Position([4], take=[1, 2], splits=math.inf),
}
