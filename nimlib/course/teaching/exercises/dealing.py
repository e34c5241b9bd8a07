"""Dealing a game like a given one, so that no habit keeps giving the right answer.

What is dealt is a variant, which JSON can hold: other piles in Nim, and in any other game the
moves that lead to it from the given one.
"""

from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import nullcontext, suppress
from random import Random
from typing import Any

from ...._limits import Clock, TooBigError, briefly
from ...._subclasses import outcomes
from ....games import Impartial, piles_in_play, with_heaps
from ....nim import Position, is_plain_position
from ....strategy import best_move, is_winning, winning_moves
from ...play.match import playable
from ...play.picks import fits_a_board
from ..conjectures import all_twins, has_twins

Variant = list[int]
_SAMPLES = 150
_SAMPLES_OF_OTHER_GAMES = 60  # which no formula solves
_HAND = 8


def posed(game: Impartial, variant: Variant) -> Impartial:
    if is_plain_position(game):
        return playable(with_heaps(game, variant))
    for index in variant:
        game = _next_games(game)[index]
    return game


def deal(
    game: Impartial,
    chance: Random,
    winning: bool,
    suits: Callable[[Any], bool] = lambda _: True,
) -> Variant:
    """A game with that outcome, and one that `suits`, as far as there is one."""
    wishes: list[Callable[[Any], bool]] = [
        lambda other: is_winning(other) == winning and suits(other),
        lambda other: is_winning(other) == winning,
        lambda other: True,
    ]
    is_nim, clock = is_plain_position(game), Clock()
    try:
        with briefly() if is_nim else nullcontext():
            candidates = _candidates(game, chance, winning)
            for wish in wishes:
                if hand := _hand(candidates, wish, clock):
                    return chance.choice(hand)
    except TooBigError:
        # Something smaller, which can be marked without a long wait.
        if is_plain_position(game) and max(game.heaps) > 1:
            return deal(
                with_heaps(game, [(n + 1) // 2 for n in game.heaps]), chance, winning, suits
            )
        if not is_nim and (others := _reachable(game, chance)):
            return others[-1][0]
    return list(game.heaps) if is_plain_position(game) else []


def alike(position: Position, chance: Random, suits: Callable[[Position], object]) -> Position:
    """The position most like this one that `suits`, or failing that this one."""
    with suppress(TooBigError), briefly():
        return next((other for _, other in _nearby(position, chance) if suits(other)), position)
    return position


def _candidates(game: Impartial, chance: Random, winning: bool) -> list[tuple[Variant, Any]]:
    if not is_plain_position(game):
        return _reachable(game, chance)
    twins = _twins_in_reach(game)
    if twins is None:
        others = _nearby(game, chance)
        if not winning and is_winning(game):  # in case no trap is near, as with 2-7
            left = game.play(best_move(game))
            others += _nearby(left, chance) if any(left.heaps) else []
        return others
    # Whoever can do this one may know only the twins, so the others must need no more.
    others = _nearby(game if winning or not any(twins.heaps) else twins, chance)
    return [pair for pair in others if _twins_in_reach(pair[1])] or others


def _twins_in_reach(position: Position) -> Position | None:
    """In ordinary Nim, the trap of twins that this is, or that one move leaves."""
    if position.misere or position.take:
        return None
    sizes = Counter(piles_in_play(position))
    odd = [size for size, times in sizes.items() if times % 2]
    if len(odd) > 2:
        return None
    sizes.subtract(odd)
    return with_heaps(position, [*sizes.elements(), *odd[:-1] * 2])


def _hand(
    candidates: list[tuple[Variant, Any]], suits: Callable[[Any], bool], clock: Clock
) -> list[Variant]:
    """The first few that suit, of which no habit wins more than half."""
    hand: list[Variant] = []
    used: Counter[object] = Counter()
    for variant, game in candidates:
        if clock.has_run_out():
            raise TooBigError("These games take too long to solve.")
        if suits(game) and all(used[habit] < _HAND // 2 for habit in _habits(game)):
            used.update(set(_habits(game)))
            hand.append(variant)
            if len(hand) == _HAND:
                break
    return hand


def _habits(game: Impartial) -> Iterator[object]:
    """Each way of winning here without thought, such as emptying the biggest pile."""
    for move in winning_moves(game):
        yield move
        if is_plain_position(game):
            size = game.heaps[move.heap]
            for end in (max, min):
                if size == end(piles_in_play(game)):
                    yield end, "take", move.take, move.left
                    yield end, "leave", size - move.take, move.left


def _nearby(position: Position, chance: Random) -> list[tuple[Variant, Position]]:
    """Other piles under the same rules, the most alike first."""
    found: dict[tuple[int, ...], Variant] = {}
    for _ in range(_SAMPLES):
        heaps = _other_piles(position, chance)
        found[tuple(sorted(filter(None, heaps)))] = heaps
    found.pop(tuple(piles_in_play(position)), None)
    others = [(heaps, with_heaps(position, heaps)) for heaps in found.values()]
    others = [pair for pair in others if fits_a_board(pair[1]) and pair[1].winner is None]
    chance.shuffle(others)
    wanted = _traits(position)
    return sorted(others, key=lambda o: sum(map(int.__ne__, _traits(o[1]), wanted)))


def _other_piles(position: Position, chance: Random) -> Variant:
    heaps, most = piles_in_play(position), (position.take or (0,))[-1]
    big = [size for size in heaps if size > 1]
    reach = max(2, heaps[-1] // 3, most)
    if position.misere and len(big) < 2 and not most:
        # Near a misère ending, the question is how many piles of 1 there are.
        singles = chance.randint(max(0, len(heaps) - 3), max(3, len(heaps) + 1))
        heaps = [1] * singles + [chance.randint(max(2, n - reach), n + reach) for n in big]
    else:
        if len(heaps) == 1 and most and not any(position.splits_left):
            reach = 2 * most + 2  # far enough to meet other traps
        elif len(heaps) == 1:
            heaps *= 2  # a lone pile is hardly ever a trap
        heaps = [chance.randint(max(1, n - reach), n + reach) for n in heaps]
    return chance.sample(heaps, len(heaps))


def _traits(position: Position) -> tuple[int, ...]:
    """What makes a position easier or harder to work out."""
    if position.take:
        return (all_twins(position),)
    biggest = max(3, max(position.heaps).bit_length())
    return has_twins(position) and not position.misere, all_twins(position), biggest


def _reachable(game: Impartial, chance: Random) -> list[tuple[Variant, Impartial]]:
    """Unfinished games up to three moves on, those with most choice first."""
    found: dict[Impartial, Variant] = {}
    layer = {game: Variant()}
    for _ in range(3):
        parents = chance.sample(list(layer.items()), min(4, len(layer)))
        layer = {
            after: [*path, index]
            for before, path in parents
            for index, after in enumerate(_next_games(before))
            if after.winner is None
        }
        found |= layer
    others = chance.sample(list(found), min(_SAMPLES_OF_OTHER_GAMES, len(found)))
    others.sort(key=lambda other: -len(list(other.moves())) * chance.uniform(1, 2))
    return [(found[other], other) for other in others]


def _next_games(game: Impartial) -> list[Impartial]:
    return [after for _, after in outcomes(game)]
