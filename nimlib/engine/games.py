"""Any impartial game, from one function that gives its options."""

import operator
from collections.abc import Callable, Hashable, Iterable, Iterator
from dataclasses import dataclass, field
from itertools import chain
from numbers import Real
from typing import Any, NamedTuple, Self

from .asking import ask
from .base import Impartial, unchecked_copy
from .checks import is_whole, whole_numbers
from .messages import function_name, quoted
from .octals import Octal, Parts
from .position import Piles, pile_name

GameFunction = Callable[[Any], Iterable[Any]]


@dataclass(frozen=True, init=False, repr=False)
class Game(Impartial):
    """A game in which function(state) gives every state one move away. Those are its moves.

    draw(state), if given, shows a state on a board as a strip or a grid of cells.
    """

    state: Any
    function: GameFunction
    misere: bool
    to_move: int
    draw: Callable[[Any], Any] | None = field(compare=False)

    def __init__(
        self,
        state: Hashable,
        function: GameFunction,
        misere: bool = False,
        *,
        draw: Callable[[Any], Any] | None = None,
        to_move: int = 0,
    ) -> None:
        _check_function(function, "Game((8, 5), wythoff)")
        if draw is not None:
            _check_function(draw, "draw=picture")
        if fault := _why_no_state(state):
            raise TypeError(f"A game cannot start from {quoted(state)}. {fault}")
        self._set_up(misere, to_move, state=state, function=function, draw=draw)

    def moves(self) -> Iterator[Any]:
        """Every state one move away, once each, smallest first."""
        return iter(sorted(next_states(self.function, self.state), key=natural_order))

    def _has_stock_move(self) -> bool:
        return bool(next_states(self.function, self.state))

    def play(self, move: Any) -> Self:
        """The game at the state that is moved to."""
        if not self._check_subclass_allows(move):
            states = next_states(self.function, self.state)
            if _why_no_state(move) or move not in states:
                raise self._refusal(f"No move goes from {quoted(self.state)} to {quoted(move)}.")
            move = states[states.index(move)]  # the function's own 1, and not an equal 1.0
        return unchecked_copy(self, state=move, to_move=1 - self.to_move)

    def _stock_outcomes(self) -> Iterator[tuple[Any, Self]]:
        turn = 1 - self.to_move  # play would ask the function again for each move
        return ((state, unchecked_copy(self, state=state, to_move=turn)) for state in self.moves())

    def __repr__(self) -> str:
        return self._repr(steady_repr(self.state), function_name(self.function))


class PileMove(NamedTuple):
    """Turn pile `heap` into these piles. With no parts, it is emptied."""

    heap: int
    parts: Parts


@dataclass(frozen=True, init=False, repr=False)
class PileGame(Piles):
    """Piles, where function(n) gives what one pile of n can become: tuples of smaller piles."""

    function: GameFunction

    def __init__(
        self,
        heaps: Iterable[int],
        function: GameFunction,
        misere: bool = False,
        *,
        to_move: int = 0,
    ) -> None:
        _check_function(function, 'PileGame([2, 5, 7], octal("0.77"))')
        self._set_up(misere, to_move, heaps=whole_numbers(heaps, "pile"), function=function)

    def moves(self) -> Iterator[PileMove]:
        """Every legal move, pile by pile."""
        for heap, size in enumerate(self.heaps):
            for parts in pile_options(self.function, size):
                yield PileMove(heap, parts)

    def _has_stock_move(self) -> bool:
        sizes = dict.fromkeys(self.heaps)
        return any(True for size in sizes for _ in pile_options(self.function, size))

    def play(self, move: PileMove) -> Self:
        """The game after a move. An emptied pile keeps its place; parts take their pile's."""
        if not isinstance(move, PileMove):
            raise TypeError(f"Play one of this game's moves(), not {quoted(move)}.")
        if not (is_whole(move.heap) and _are_piles(move.parts)):
            raise self._refusal(f"A move is made of whole numbers, and {move} is not.")
        heap, parts = move = PileMove(operator.index(move.heap), _tidied(move.parts))
        size, rule = self._size_of(heap), self.function
        if not self._check_subclass_allows(move) and not (
            rule.allows(size, parts)
            if isinstance(rule, Octal)
            else parts in pile_options(rule, size)
        ):
            become = " + ".join(map(str, parts)) or "0"
            raise self._refusal(f"Pile {pile_name(self, heap)} cannot go from {size} to {become}.")
        return self._with_pile_as(heap, parts)

    def _stock_outcomes(self) -> Iterator[tuple[PileMove, Self]]:
        return ((move, self._with_pile_as(*move)) for move in self.moves())

    def __repr__(self) -> str:
        return self._repr(str(list(self.heaps)), function_name(self.function))


def next_states(function: GameFunction, state: Hashable) -> list[Hashable]:
    """What a Game's function gives, checked, and without repeats."""
    name = function_name(function)
    given = ask(function, name, state, list)
    for option in given:
        if fault := _why_no_state(option):
            raise TypeError(f"At {quoted(state)}, {name} gave {quoted(option)}. {fault}")
    states = dict.fromkeys(given)
    if state in states:
        raise ValueError(
            f"At {quoted(state)}, {name} gave the same state again. That is a loop, so the game "
            "might never end."
        )
    return list(states)


def pile_options(function: GameFunction, size: int) -> Iterable[Parts]:
    """What a pile can become, checked, and without repeats or empty parts."""
    if isinstance(function, Octal):
        return function(size)
    return sorted(set(map(_tidied, given_parts(function, size))))


def given_parts(function: GameFunction, size: int) -> list[Parts]:
    """What a PileGame's function gives, checked. An empty pile is out of play."""
    name = function_name(function)
    given = ask(function, name, size, list) if size else []
    if set(map(type, given)) <= {tuple}:  # a table asks about millions, so check them in bulk
        piles = [0, *chain.from_iterable(given)]
        if set(map(type, piles)) == {int} and min(piles) >= 0 and max(piles) < size:
            return given
    for parts in given:
        gave = f"For a pile of {size}, {name} gave {quoted(parts)}."
        if not _are_piles(parts):
            raise TypeError(
                f"{gave} Each option must be a tuple of whole numbers: (3,) for one pile, "
                "(1, 2) for two, or () for none."
            )
        if any(part < 0 for part in parts):
            raise ValueError(f"{gave} A pile cannot be negative.")
        if any(part >= size for part in parts):
            raise ValueError(
                f"{gave} Each new pile must be smaller than {size}. If a pile grows or stays the "
                "same, the game might never end."
            )
    return list(map(_tidied, given))


def natural_order(state: object) -> tuple[int, Any]:
    """A key that sorts any states, in the same way in every run."""
    if isinstance(state, tuple):
        return 2, tuple(map(natural_order, state))
    if isinstance(state, int | Real):
        return 0, state
    if isinstance(state, frozenset):
        return 3, sorted(map(natural_order, state))
    return 1, state if isinstance(state, str) else steady_repr(state)


def steady_repr(state: object) -> str:
    """repr, but the same in every run: with a set's members in order, and with no address."""
    if type(state) is frozenset and state:
        return f"frozenset({{{', '.join(map(steady_repr, sorted(state, key=natural_order)))}}})"
    if type(state) is tuple:
        return f"({', '.join(map(steady_repr, state))}{',' * (len(state) == 1)})"
    held = getattr(state, "__dict__", None)
    kind = type(state)
    if held and kind.__repr__ is object.__repr__ and kind.__eq__ is not object.__eq__:
        return f"{kind.__name__}({', '.join(f'{k}={steady_repr(v)}' for k, v in held.items())})"
    return repr(state)


def _why_no_state(state: object) -> str | None:
    if state is None:
        return "None is not a state. Leave out a move that cannot be made."
    try:
        hash(state)
    except TypeError:
        return "A state must be hashable: use a tuple, not a list, and a frozenset, not a set."
    return None


def _are_piles(parts: object) -> bool:
    return isinstance(parts, tuple | list) and all(map(is_whole, parts))


def _tidied(parts: Iterable[int]) -> Parts:
    return tuple(map(operator.index, filter(None, parts)))


def _check_function(function: object, example: str) -> None:
    if not callable(function):
        raise TypeError(f"I need a function, as in {example}, not {quoted(function)}.")
