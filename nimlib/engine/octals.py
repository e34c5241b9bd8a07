"""Octal games: their codes, their Grundy values, and the periods that can be proven."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import chain
from operator import xor

from . import limits
from .general import mex
from .messages import quoted

Parts = tuple[int, ...]
# A digit adds up what its take may leave.
NO_PILE, ONE_PILE, TWO_PILES = 1, 2, 4


@dataclass(frozen=True, repr=False)
class Octal:
    """A PileGame's function. It holds (take, digit) for each digit that is not 0, in order."""

    digits: tuple[tuple[int, int], ...]

    def __call__(self, size: int) -> Iterator[Parts]:
        for take, digit in self.digits:
            yield from _leavings(size - take, digit, range(1, size - take))

    def allows(self, size: int, parts: Parts) -> bool:
        digit = dict(self.digits).get(size - sum(parts), 0)
        return parts in _leavings(sum(parts), digit, parts[:1]) and min(parts, default=1) > 0

    def __repr__(self) -> str:
        digits = dict(self.digits)
        code = "".join(str(digits.get(take, 0)) for take in range(1, max(digits, default=1) + 1))
        return f"octal('0.{code}')"


def octal(code: str) -> Octal:
    """The function for a PileGame with this code. Kayles is "0.77".

    Digit k says what taking k from a pile may leave: add 1 for nothing, 2 for one pile, 4 for two.
    """
    if not isinstance(code, str):
        raise TypeError(f'Give an octal code as text, like "0.77", not {quoted(code)}.')
    found = re.fullmatch(rf"0?\.([0-7]{{1,{limits.TAKES}}})", code.strip())
    if not found:
        raise ValueError(
            f'{quoted(code)} is not an octal code. Write "0." and then up to {limits.TAKES:,} '
            'digits from 0 to 7, like "0.137".'
        )
    return Octal(tuple((take, int(d)) for take, d in enumerate(found[1], 1) if d != "0"))


def _leavings(rest: int, digit: int, lefts: Iterable[int]) -> Iterator[Parts]:
    if rest == 0 and digit & NO_PILE:
        yield ()
    if rest > 0 and digit & ONE_PILE:
        yield (rest,)
    if digit & TWO_PILES:
        yield from ((left, rest - left) for left in lefts)


class Table:
    """The values of single piles, worked out as far as is needed or until they provably repeat."""

    def __init__(self, rule: Octal) -> None:
        self.digits = rule.digits
        self.biggest_take = max((take for take, _ in rule.digits), default=0)
        self.splitting = sum(bool(digit & TWO_PILES) for _, digit in rule.digits)
        self.values = [0]
        self.cycle: tuple[int, int] | None = None
        if len(rule.digits) == self.biggest_take and all(d & 3 == 3 for _, d in rule.digits):
            # Taking 1 to k is Nim up to k. With no splits, it then starts again.
            self.values = list(range(self.biggest_take + 1))
            self.cycle = None if self.splitting else (0, self.biggest_take + 1)

    def value(self, size: int) -> int:
        if size >= len(self.values) and not self.cycle:
            self.extend(size)
        if size < len(self.values):
            return self.values[size]
        if not self.cycle:
            raise limits.TooBigError(
                f"A pile of {size:,} is too big to work out under these rules. Their values show "
                f"no period in piles of up to {len(self.values) - 1:,}."
            )
        start, length = self.cycle
        return self.values[start + (size - start) % length]

    def extend(self, biggest: float) -> None:
        """Work out piles up to this one, unless a period is proven or the effort runs out."""
        values, steps = self.values, limits.effort(limits.GRUNDY_STEPS)
        while not self.cycle and (size := len(values)) <= biggest:
            if size * (20 + 5 * len(self.digits) + size // 4 * self.splitting) > steps:
                self.cycle = self._proven_cycle()
                return
            reachable = set()
            for take, digit in self.digits:
                rest = size - take
                if rest < 0:
                    break
                if digit & (ONE_PILE if rest else NO_PILE):
                    reachable.add(values[rest])
                if digit & TWO_PILES and rest > 1:  # each left part, with its right part
                    reachable.update(map(xor, values[1 : rest // 2 + 1], values[rest - 1 :: -1]))
            values[size : size + 1] = [mex(reachable)]  # not append: Lab may have two askers
            if size & (size - 1) == 0:
                self.cycle = self._proven_cycle()

    def _proven_cycle(self) -> tuple[int, int] | None:
        """Guy and Smith: if G(n + p) = G(n) for n from s ≥ 1 to 2s + p + t, it holds for ever.

        With N the last pile in the table, that is so if the values from (N - t) / 2 to N have all
        appeared p places earlier. Searching backwards, as text, finds the least such p.
        """
        values = self.values
        half = (len(values) - 1 - self.biggest_take) // 2
        backwards = "".join(map(chr, values[:0:-1]))
        length = backwards.find(backwards[: len(values) - half], 1) if half > 1 else -1
        if length < 0:
            return None
        start = half - length
        while start and values[start - 1] == values[start - 1 + length]:
            start -= 1
        return start, length

    def alike(self, size: int) -> int:
        """The smallest pile that we know to reach the same values by the same takes."""
        if not self.cycle:
            return size
        start, length = self.cycle
        settled = self.biggest_take + 1 + (2 * (start + length) if self.splitting else start)
        return min(size, settled + (size - settled) % length)

    def leavings_worth(self, target: int, rest: int, digit: int) -> Iterator[Parts]:
        """The ways to leave `rest` counters with this value, without trying every split."""
        value = self.value

        def wins(left: int) -> bool:
            return value(left) ^ value(rest - left) == target

        lefts: Iterable[int] = filter(wins, range(1, rest))
        if digit & TWO_PILES and self.cycle and rest > 3 * (edge := 1 + sum(self.cycle)):
            # Away from both ends, a split that wins does so again one period further on.
            length, last = self.cycle[1], rest - edge
            ends = filter(wins, chain(range(1, edge), range(last, rest)))
            firsts = filter(wins, range(edge, edge + length))
            lefts = chain(ends, (left for first in firsts for left in range(first, last, length)))
        if rest < 0 or value(rest) != target:
            digit &= TWO_PILES
        return _leavings(rest, digit, lefts)


table_for = lru_cache(maxsize=8)(Table)
