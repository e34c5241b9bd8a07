"""The cases for the course's code tasks, smallest first, with the engine's answers."""

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import combinations, permutations, product
from typing import Any

from ....games import PileGame
from ....nim import Move, Position, nim_sum
from ....solver import mex
from ....strategy import is_winning, winning_moves
from ....values import grundy, grundy_values
from ..conjectures import all_piles
from .referee import Case, in_any_order

Sizes = tuple[int, ...]
Scores = dict[tuple[Sizes, Sizes], float]
Cases = Iterator[Case]
_LARGE = ((22, 51), (40, 0, 17, 40), (31, 45, 50), (100, 200, 300))
_OVER = ((0,), (0, 0, 0))


def _layouts(most: int, *large: Sizes) -> list[Sizes]:
    """Each set of piles in order, out of order, and with an emptied pile before and after."""
    found = {
        layout
        for piles in all_piles(most)
        for layout in (piles, piles[::-1], (*piles[1:], piles[0]), (0, *piles), (*piles, 0))
    }
    return sorted(found | {*large}, key=lambda piles: (sum(piles), len(piles), piles))


def _left_by(position: Position, moves: Iterable[Move]) -> list[Sizes]:
    return [position.play(move).heaps for move in moves]


def _tidy(piles: Iterable[int]) -> Sizes:
    return tuple(sorted(filter(None, piles)))


# Rules and players that are handed to a student's function. A verdict shows their names.
def options(piles: Sizes) -> list[Sizes]:
    return [
        (*piles[:pile], left, *piles[pile + 1 :])
        for pile, size in enumerate(piles)
        for left in reversed(range(size))
    ]


def take_1_or_2(piles: Sizes) -> list[Sizes]:
    return [after for after in options(piles) if sum(piles) - sum(after) <= 2]


def take_1_to_3(piles: Sizes) -> list[Sizes]:
    return [after for after in options(piles) if sum(piles) - sum(after) <= 3]


def take_2_or_3(piles: Sizes) -> list[Sizes]:
    """Its games can end with counters left, so only the rules can say when one is over."""
    return [after for after in options(piles) if sum(piles) - sum(after) in (2, 3)]


def _choices(piles: Sizes) -> list[Sizes]:
    if not any(piles):
        raise ValueError("A player was asked to move when no counters were left.")
    return options(piles)


def lazy_player(piles: Sizes) -> Sizes:
    return _choices(piles)[0]


def greedy_player(piles: Sizes) -> Sizes:
    return min(_choices(piles), key=sum)


def lasker(size: int) -> list[Sizes]:
    return [(n,) for n in range(size)] + [(n, size - n) for n in range(1, size)]


def kayles(size: int) -> list[Sizes]:
    row = Position([size], take=[1, 2], splits=math.inf)
    return sorted({_tidy(after) for after in _left_by(row, row.moves())})


_RULES = {options: None, take_1_or_2: (1, 2), take_2_or_3: (2, 3)}


def nim_sums() -> Cases:
    for piles in _layouts(11, *_LARGE, (10**12, 7, 10**12 + 1)):
        yield Case(([*piles],), [nim_sum(piles)])


def perfect_moves() -> Cases:
    for position in map(Position, _layouts(11, *_LARGE)):
        yield Case((position,), winning_moves(position) or [*position.moves()])


def misere_traps() -> Cases:
    for piles in _layouts(12, *_LARGE, (1,) * 30, (1,) * 31):
        yield Case(([*piles],), [not is_winning(Position(piles, misere=True))])


def mexes() -> Cases:
    few = [values for size in range(7) for values in combinations(range(6), size)]
    rows = [*few, *((*range(size),) for size in (10, 20, 300)), (*range(120), 10**6)]
    mixed = {given for row in rows for given in (row, row[::-1], (*row[:1], *row))}
    for given in sorted(mixed, key=lambda row: (len(row), row)):
        yield Case(([*given],), [mex(given)])


def endings() -> Cases:
    for piles in _layouts(5, *_OVER, *_LARGE):
        yield Case((piles,), [Position(piles).winner is not None])


def takings() -> Cases:
    for piles in _layouts(4, (3, 4, 5), _LARGE[1]):
        position = Position(piles)
        for move in position.moves():
            yield Case((piles, move.heap, move.take), _left_by(position, [move]))


def nim_options() -> Cases:
    for position in map(Position, _layouts(6, *_OVER, *_LARGE)):
        yield Case((position.heaps,), [_left_by(position, position.moves())])


def greedy_moves() -> Cases:
    for position in map(Position, _layouts(7, (3, 4, 5), *_LARGE)):
        moves = [move for move in position.moves() if move.take == max(position.heaps)]
        yield Case((position.heaps,), _left_by(position, moves))


def finishing_moves() -> Cases:
    for position in map(Position, _layouts(7, (0, 0, 75), *_LARGE)):
        left = _left_by(position, position.moves())
        yield Case((position.heaps,), [after for after in left if not any(after)] or left)


def winners() -> Cases:
    pairs = permutations((lazy_player, greedy_player))
    for piles, players in product(_layouts(6, *_LARGE[:2]), pairs):
        after, turn = piles, 1
        while any(after):
            turn = 1 - turn
            after = players[turn](after)
        yield Case((piles, *players), [turn])


def outcomes() -> Cases:
    for piles in _layouts(6, *_OVER, (4, 4), (4, 1, 3), (2, 3, 4)):
        yield Case((piles,), [is_winning(Position(piles))])


def _good_options(layouts: Iterable[Sizes]) -> Cases:
    for position in map(Position, layouts):
        moves = winning_moves(position) or position.moves()
        yield Case((position.heaps,), _left_by(position, moves))


def perfect_options() -> Cases:
    return _good_options(_layouts(6, (4, 4), (4, 1, 3), (2, 3, 4)))


def perfect_options_at_any_size() -> Cases:
    return _good_options(_layouts(9, (3, 4, 5), *_LARGE, (1000, 2000, 4000)))


def _under_each_rule(answer: Callable[[Position], Any], misere: bool = False) -> Cases:
    """The largest of these cannot be solved in time without a cache."""
    layouts = _layouts(6, *_OVER, (3, 4, 5), (20, 20), (12, 5, 9))
    for piles, (rules, take) in product(layouts, _RULES.items()):
        yield Case((piles, rules), [answer(Position(piles, misere, take))])


def outcomes_by_any_rules() -> Cases:
    return _under_each_rule(is_winning)


def misere_outcomes() -> Cases:
    return _under_each_rule(is_winning, misere=True)


def values() -> Cases:
    return _under_each_rule(grundy)


def third_piles() -> Cases:
    """Two rules, so that Nim's formula will not do, and a far answer for a search that gives up."""
    for a, b in [*sorted(product(range(8), repeat=2), key=sum), (9, 6), (8, 12), (1, 32)]:
        yield Case((a, b, options), [nim_sum([a, b])])
        yield Case((a, b, take_1_to_3), [grundy(Position([a, b], take=[1, 2, 3]))])


def halves() -> Cases:
    for size in (*range(10), 30):
        row = Position([size], splits=1)
        yield Case((size,), [_left_by(row, (move for move in row.moves() if move.left))])


def misnim_options() -> Cases:
    for piles, splits in product(_layouts(5, (0,), (1, 3, 5, 7)), [(0, 1), (1, 0), (2, 2)]):
        position = Position(piles, True, splits=splits)
        after = map(position.play, position.moves())
        states = {(_tidy(left.heaps), *left.splits_left[::-1]) for left in after}
        yield Case(((piles, *splits),), [sorted(states)])


def king_moves() -> Cases:
    for x, y in [*sorted(product(range(4), repeat=2), key=sum), (70, 0), (45, 90)]:
        squares = [(x - 1, y), (x, y - 1), (x - 1, y - 1)]
        yield Case(((x, y),), [[square for square in squares if min(square) >= 0]])


def kayles_options() -> Cases:
    return (Case((size,), [kayles(size)]) for size in (*range(9), 30))


def same_piles(answer: Any, right: Sequence[Any]) -> str:
    """For a pile's options, in which mirror images and empty piles make no difference."""
    if isinstance(answer, list):
        for parts in answer:
            if not isinstance(parts, tuple) or any(type(part) is not int for part in parts):
                return "Each option should be a tuple of whole numbers, like (1, 2) or (3,)."
            if min(parts, default=0) < 0:
                return f"{parts} should not be there, since no part can be less than 0."
        answer = [*map(_tidy, answer)]
    return in_any_order(answer, right, repeats=True)


def pile_values() -> Cases:
    for biggest in (*range(9), 60):
        sizes = range(biggest + 1)
        rows = [Position([size], take=[1, 2], splits=math.inf) for size in sizes]
        yield Case((kayles, biggest), [[*map(grundy, rows)]])
        yield Case((lasker, biggest), [grundy_values(PileGame([1], lasker), biggest)])


def repeats() -> Cases:
    short = [row for size in (4, 5) for row in product((0, 1), repeat=size)]
    for row, gap in product([*short, (7, 7, 0, 1, 0, 1), (5, 9, *(0, 1, 2) * 60)], (1, 2, 3)):
        starts = (n for n in range(len(row)) if row[n + gap :] == row[n : len(row) - gap])
        yield Case(([*row], gap), [next(starts)])


def nudges() -> Cases:
    for old, target, rate in product((0, 0.5, -1, 40), (1, -1, 0), (0.5, 0.25, 1, 0)):
        yield Case((old, target, rate), [(1.0 - rate) * old + rate * target])


def _notebooks() -> Iterator[tuple[Scores, Sizes, dict[Sizes, float]]]:
    """Some scores, a position, and the score there of each option."""
    for piles in [(1,), (2,), (0, 2), (1, 1), (2, 1), (2, 0, 2), (9, 30)]:
        first, last = options(piles)[0], options(piles)[-1]
        elsewhere = (*piles[:-1], piles[-1] + 1), last
        lost = {first: -1.0, last: -1.0}  # as in a trap, after long practice
        poor = {last: -0.25, first: -0.75}
        for known in ({}, {last: 0.5}, {first: -0.5}, poor, {first: 1.0}, lost):
            scores = {(piles, after): score for after, score in known.items()}
            marks = dict.fromkeys(options(piles), 0.0) | known
            yield scores, piles, marks
            yield scores | {elsewhere: 0.75}, piles, marks


def best_scores() -> Cases:
    yield from (Case(({}, over), [-1.0]) for over in _OVER)
    for scores, piles, marks in _notebooks():
        yield Case((scores, piles), [max(marks.values())])


def favourites() -> Cases:
    for scores, piles, marks in _notebooks():
        yield Case((scores, piles), [one for one in marks if marks[one] == max(marks.values())])


def new_scores() -> Cases:
    yield Case(({}, (1,), (0,), 0.5), [0.5])
    for (scores, after, marks), old, rate in product(_notebooks(), (0, -0.5), (0.5, 0.25)):
        piles = (after[0] + 2, *after[1:])
        known = scores | ({(piles, after): old} if old else {})
        yield Case((known, piles, after, rate), [(1 - rate) * old - rate * max(marks.values())])


def mistakes() -> Cases:
    layouts = _layouts(4, *_LARGE)
    lists = [[], *([piles] for piles in layouts), [(2,), (1, 1), (1, 2)], layouts]
    for starts, player in product(lists, (lazy_player, greedy_player)):
        missed = [
            piles
            for piles in starts
            if is_winning(Position(piles)) and is_winning(Position(player(piles)))
        ]
        yield Case((player, starts), [missed])
