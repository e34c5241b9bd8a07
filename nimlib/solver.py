"""The general solver. It knows no game and no theorem: it only asks for each state's options.

`wins` and `value` are plain recursions, except that where they would call themselves, they yield
the state and are sent its answer. `settle` makes those calls on a stack of its own, because games
run deeper than Python's.
"""

from collections.abc import Callable, Container, Generator, Hashable, Iterable
from typing import Any

Known = dict[Hashable, int]
Question = Generator[Hashable, Any, int]


def wins(options: Iterable[Hashable], known: Known, misere: bool) -> Question:
    """A state is a win if some move leaves a trap. With no move at all, only misère wins."""
    stuck = True
    for option in options:
        stuck = False
        they_win = known.get(option)
        if they_win is None:
            they_win = yield option
        if not they_win:
            return True
    return stuck and misere


def value(options: Iterable[Hashable], known: Known) -> Question:
    """A state's Grundy value is the smallest that none of its options has."""
    reachable = set()
    for option in options:
        reachable.add(known[option] if option in known else (yield option))
    return mex(reachable)


def mex(values: Container[int]) -> int:
    """The smallest whole number that is missing."""
    missing = 0
    while missing in values:
        missing += 1
    return missing


def settle(
    start: Hashable, ask: Callable[[Any], Question], known: Known, path: dict[Hashable, Question]
) -> int:
    """The answer for `start`. `path` holds the states that are waiting for theirs.

    `ask` starts the question about a state. It is also where a loop or a limit stops the search.
    """
    question = path[start] = ask(start)
    answer = None
    while True:
        try:
            option = question.send(answer)
        except StopIteration as finished:
            state, _ = path.popitem()
            answer = known[state] = finished.value
            if not path:
                return known[start]
            question = next(reversed(path.values()))
        else:
            answer = None
            question = path[option] = ask(option)
