"""Search against easyAI, and how the formulas grow with the number and size of the piles."""

import time
from collections.abc import Iterator
from random import Random
from statistics import median

from easyAI import TranspositionTable, solve_with_depth_first_search
from easyAI.games import Nim

from nimlib import Position, best_move, is_winning, search
from nimlib.engine import lookahead

GAMES = ([1, 3, 5, 7, 9, 11], [2, 4, 7, 8, 9], [3, 4, 5, 6, 7, 8])


def timed(function, *arguments):
    start = time.perf_counter()
    result = function(*arguments)
    return time.perf_counter() - start, result


def theirs() -> list[bool]:
    """easyAI's own Nim is misère."""
    return [
        solve_with_depth_first_search(Nim(piles=heaps), 80, tt=TranspositionTable()) == 1
        for heaps in GAMES
    ]


def ours() -> list[bool]:
    answers = []
    for heaps in GAMES:
        lookahead._primes.cache_clear()
        answers.append(search(Position(heaps, misere=True)))
    return answers


def against_easyai() -> Iterator[tuple[str, str]]:
    rounds = [(timed(theirs), timed(ours)) for _ in range(5)]
    assert all(slow[1] == fast[1] for slow, fast in rounds)
    slow, fast = (median(seconds for seconds, _ in side) for side in zip(*rounds, strict=True))
    yield "search against easyAI", f"{slow / fast:.0f}× faster ({fast:.3f} s, {slow:.1f} s)"


def many_piles(how_many: int, biggest: int, rules: dict, won: bool) -> Position:
    chance = Random(0)
    twins = [chance.randrange(biggest // 2, biggest) for _ in range(how_many // 2)] * 2
    # The winning move is in the last pile, which is the slowest to find.
    return Position([*twins, 4 * biggest] if won else twins, **rules)


def solve(position: Position) -> float:
    return min(timed(lambda: (is_winning(position), best_move(position)))[0] for _ in range(7))


def growth() -> Iterator[tuple[str, str]]:
    for game, rules in (("Nim", {}), ("MisNim+", {"misere": True, "splits": 1})):
        for outcome, won in (("won", True), ("lost", False)):
            few, many, huge = (
                solve(many_piles(piles, biggest, rules, won))
                for piles, biggest in ((10_000, 1000), (100_000, 1000), (100_000, 10**18))
            )
            yield f"{game}, {outcome}: 100,000 piles against 10,000", f"{many / few:.1f}×"
            label = f"{game}, {outcome}: piles near 10^18 against near 1,000"
            yield label, f"{huge / many:.1f}× ({huge:.3f} s)"


def measure() -> list[tuple[str, str]]:
    return [*against_easyai(), *growth()]
