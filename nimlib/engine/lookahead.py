"""The search, tuned for a plain Position. It knows the rules and no theorem:

    a position is a win if some move leaves a trap, and a trap if none does.

To recognise a position that it has met before, it gives every size of pile its own prime and
multiplies them. Piles of 1, 2 and 3 are named 2 × 3 × 5 = 30 in any order, no other piles share
that name, and a move changes it with one division and one multiplication.
"""

import math
from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache
from itertools import compress

from . import limits
from .position import Position, is_plain_position, takes

# For each (mover's splits, other player's splits): whether the piles with this name are a win.
Known = defaultdict[tuple[float, float], dict[int, bool]]
Questions = Iterator[tuple[list[int], int, float, float]]


class Lookahead:
    """A search under one ending and one set of takes. It remembers every position it settles."""

    def __init__(self, rules: Position, known: Known | None = None) -> None:
        self.rules = rules
        self.known: Known = defaultdict(dict) if known is None else known
        self.moves_left = limits.effort(limits.SEARCH_MOVES)
        self.positions_left = limits.effort(limits.SEARCH_POSITIONS)

    def is_winning(self, position: Position) -> bool:
        if not is_plain_position(position):
            raise TypeError("The tuned search knows only the stock rules. Use search instead.")
        heaps = [size for size in position.heaps if size]
        biggest = max(heaps, default=0)
        self.moves_left -= len(position.heaps)
        if len(heaps) > limits.SEARCH_PILES or biggest > limits.SEARCH_PILE or self.moves_left < 0:
            raise limits.too_big_to_search()
        self.prime = _primes(1 << biggest.bit_length())
        name = math.prod(self.prime[size] for size in heaps)
        mine, theirs = position.splits_left[:: -1 if position.to_move else 1]
        known = self.known[mine, theirs]

        # Our own stack of open questions, not recursion: games run deeper than Python allows.
        stack = [] if name in known else [self._settle(heaps, name, mine, theirs)]
        while stack:
            if self.moves_left < 0 or self.positions_left < 0:
                raise limits.too_big_to_search()
            if question := next(stack[-1], None):
                stack.append(self._settle(*question))
            else:
                stack.pop()
        return known[name]

    def _settle(self, heaps: list[int], name: int, mine: float, theirs: float) -> Questions:
        """Record whether these piles are a win, pausing to ask about any that are not yet known."""
        prime, allowed = self.prime, self.rules.take
        cost = 1 + len(heaps) // 16  # many piles take more time and memory
        self.positions_left -= cost
        can_move, wins_after_take = False, self.known[theirs, mine]
        # Big piles and big takes come first, because small games settle soonest.
        for size in sorted(set(heaps), reverse=True):
            others = name // prime[size]
            for take in reversed(takes(size, allowed)):
                can_move, rest = True, size - take
                self.moves_left -= cost
                after = others * prime[rest]
                if after not in wins_after_take:
                    yield _replaced(heaps, size, 0, rest), after, theirs, mine
                if not wins_after_take[after]:
                    self.known[mine, theirs][name] = True
                    return
                if not mine:
                    continue
                wins_after_split = self.known[theirs, mine - 1]
                for left in range(1, rest // 2 + 1):
                    self.moves_left -= cost
                    after = others * prime[left] * prime[rest - left]
                    if after not in wins_after_split:
                        yield _replaced(heaps, size, left, rest - left), after, theirs, mine - 1
                    if not wins_after_split[after]:
                        self.known[mine, theirs][name] = True
                        return
        self.known[mine, theirs][name] = self.rules.misere and not can_move


def _replaced(heaps: list[int], size: int, left: int, right: int) -> list[int]:
    after = heaps + ([left, right] if left else [right] if right else [])
    after.remove(size)
    return after


@lru_cache(maxsize=4)
def _primes(how_many: int) -> list[int]:
    """1, for an empty pile, then at least this many primes, by the sieve of Eratosthenes."""
    end = 4 + how_many * how_many.bit_length()
    sieve = bytearray([1]) * end
    for n in range(2, math.isqrt(end) + 1):
        sieve[n * n :: n] = bytes(len(range(n * n, end, n)))
    return list(compress(range(1, end), sieve[1:]))
