"""One game of each sort, for the coach and the exercises, and who wins by plain recursion."""

from functools import cache, reduce
from operator import xor

from nimlib import Game, PileGame, Position
from tests.brute_force import position_wins


def nimble(coins):
    for n, coin in enumerate(coins):
        for square in range(coin):
            yield tuple(sorted([*coins[:n], square, *coins[n + 1 :]]))


def strip(coins):
    return ["●" * coins.count(square) or "." for square in range(8)]


def countdown(n):
    return [n - take for take in (1, 3, 4) if take <= n]


def lasker(n):
    return [(k,) for k in range(n)] + [(k, n - k) for k in range(1, n // 2 + 1)]


class AtMostHalf(Position):
    def moves(self):
        return (move for move in super().moves() if 2 * move.take <= self.heaps[move.heap])


NIMBLE = Game((1, 4, 7), nimble, draw=strip)
GAMES = {
    "drawn": NIMBLE,
    "moves to 0": Game(11, countdown),
    "misère": Game(12, countdown, misere=True),
    "piles": PileGame([2, 5], lasker),
    "sum": Game((2, 3), nimble, draw=strip) + Position([5], take=[1, 2]),
    "subclass": AtMostHalf([4, 6]),
}


@cache
def wins(game):
    if type(game) is not Position:
        after = [game.play(move) for move in game.moves()]
        return not all(map(wins, after)) if after else game.misere
    if not game.take and sum(game.heaps) > 14 and max(game.heaps) > 1:
        return reduce(xor, game.heaps) != 0  # Bouton's rule, where brute force would be slow
    return position_wins(game)
