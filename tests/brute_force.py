"""The games written out again from the rules, sharing nothing with nimlib, to test it against."""

from functools import cache


def options(heaps, take, mine):
    """((heap, take, left), piles after, splits used) for each run of neighbouring counters."""
    found = {}
    for heap, size in enumerate(heaps):
        for start in range(size):
            for stop in range(start + 1, size + 1):
                inside = start > 0 and stop < size
                if (take is not None and stop - start not in take) or (inside and mine == 0):
                    continue
                parts = (start, size - stop) if inside else (size - (stop - start),)
                move = (heap, stop - start, start if inside else 0)
                found[move] = (move, heaps[:heap] + parts + heaps[heap + 1 :], int(inside))
    return list(found.values())


def wins(heaps, misere=False, take=None, mine=0, theirs=0):
    return _wins(tuple(sorted(n for n in heaps if n)), misere, take and tuple(take), mine, theirs)


@cache
def _wins(heaps, misere, take, mine, theirs):
    moves = options(heaps, take, mine)
    if not moves:
        return misere
    return any(not wins(after, misere, take, theirs, mine - used) for _, after, used in moves)


def position_wins(position):
    mine, theirs = (position.splits_left[n] for n in (position.to_move, 1 - position.to_move))
    return wins(position.heaps, position.misere, position.take, mine, theirs)


def recursion(options, misere=False):
    """wins(state) and value(state), as a textbook writes them."""

    @cache
    def wins(state):
        after = list(options(state))
        return any(not wins(option) for option in after) if after else misere

    @cache
    def value(state):
        reachable = {value(option) for option in options(state)}
        return min(set(range(len(reachable) + 1)) - reachable)

    return wins, value


def octal_options(code, size):
    for take, digit in enumerate(code[2:], 1):
        rest = size - take
        if rest == 0 and digit in "1357":
            yield ()
        if rest > 0 and digit in "2367":
            yield (rest,)
        if digit in "4567":
            yield from ((left, rest - left) for left in range(1, rest))


def partitions(total, biggest=None):
    if total == 0:
        yield ()
    for first in range(min(total, biggest or total), 0, -1):
        for rest in partitions(total - first, first):
            yield (first, *rest)


def piles_up_to(counters):
    return [heaps for total in range(1, counters + 1) for heaps in partitions(total)]
