"""What every game has: an ending, a player to move, moves, and what a move leaves."""

from collections.abc import Callable, Iterable, Iterator
from contextvars import ContextVar, copy_context
from functools import partial, wraps
from typing import TYPE_CHECKING, Any, Self, TypeVar

from .asking import ask, guarded
from .checks import boolean, whole
from .messages import quoted

if TYPE_CHECKING:
    from .sums import Sum

_G = TypeVar("_G", bound="Impartial")
_T = TypeVar("_T")
_RULES = ("moves", "play", "winner")
_being_asked: ContextVar[object] = ContextVar("being_asked", default=None)
_just_offered: ContextVar[tuple[object, object]] = ContextVar("just_offered", default=(None, None))


class IllegalMoveError(ValueError):
    """A move that the rules do not allow. The message says why, in a child's words."""


class Plugs:
    """The two things that games offer but the engine cannot do. nimlib/__init__.py fills them."""

    read_numbers: Callable[[str], list[int]]
    picture: Callable[[Any], str | None]


class Impartial:
    """An immutable game for two. A subclass changes the rules by overriding moves() or play()."""

    misere: bool
    to_move: int

    def __init_subclass__(cls, **options: Any) -> None:
        super().__init_subclass__(**options)
        if not _is_stock(cls) and cls.moves is not stock_class(cls).moves:
            cls.moves = _flagged(cls.moves)  # type: ignore[method-assign, assignment]

    def _set_up(self, misere: bool, to_move: int, **fields: object) -> None:
        to_move = whole(to_move, "to_move")
        if to_move > 1:
            raise ValueError(f"to_move must be player 0 or player 1, not {to_move}.")
        vars(self).update(fields, misere=boolean(misere, "misere"), to_move=to_move)

    def moves(self) -> Iterator[Any]:
        """Every legal move."""
        raise NotImplementedError

    def play(self, move: Any) -> Self:
        """The game after a move."""
        raise NotImplementedError

    @property
    def winner(self) -> int | None:
        """None until the player to move has no move. They then lose, or in misère they win."""
        if self._can_move():
            return None
        return self.to_move if self.misere else 1 - self.to_move

    def _can_move(self) -> bool:
        if self._asks_subclass():
            return self._ask_subclass(lambda moves: any(True for _ in moves))
        return self._has_stock_move()

    def _has_stock_move(self) -> bool:
        return any(True for _ in stock_class(type(self)).moves(self))

    def _stock_outcomes(self) -> Iterator[tuple[Any, Self]]:
        return ((move, self.play(move)) for move in self.moves())

    def _asks_subclass(self) -> bool:
        # A subclass's moves() may itself use play() or winner. Those get the stock rules.
        return has_own_rules(self) and _being_asked.get() is not self

    def _ask_subclass(self, use: Callable[[Iterator[Any]], _T]) -> _T:
        return ask(lambda _: self.moves(), f"{type(self).__name__}.moves", self, use)

    def _check_subclass_allows(self, move: object) -> bool:
        """Refuse a move that a subclass does not offer. False if the stock rules are to judge."""
        if not self._asks_subclass():
            return False
        game, offered = _just_offered.get()  # which saves listing the moves again for each one
        if not (game is self and move == offered or self._ask_subclass(lambda all_: move in all_)):
            raise self._refusal(f"The rules of this game do not allow {quoted(move)} here.")
        return True

    def _refusal(self, why: str) -> IllegalMoveError:
        over = "The game is over. Start a new one to keep playing."
        return IllegalMoveError(why if self._can_move() else over)

    def __add__(self, other: "Impartial") -> "Sum":
        from .sums import Sum  # which is itself an Impartial

        return Sum([self, other]) if isinstance(other, Impartial) else NotImplemented

    def _repr(self, *arguments: str, rules: Iterable[str] = ()) -> str:
        ending, turn = ["misere=True"] * self.misere, ["to_move=1"] * self.to_move
        return f"{type(self).__name__}({', '.join([*arguments, *ending, *rules, *turn])})"

    def _repr_html_(self) -> str | None:
        return Plugs.picture(self)


def _flagged(moves: Callable[[Any], Any]) -> Callable[[Any], Any]:
    """A subclass's moves(), with _being_asked set whenever it is running."""

    @wraps(moves)
    def flagged(self: Impartial) -> Any:
        context, end = copy_context(), object()
        context.run(_being_asked.set, self)
        given = context.run(moves, self)
        if not isinstance(given, Iterator):
            return given
        return iter(partial(context.run, next, given, end), end)

    return flagged


def _is_stock(kind: type) -> bool:
    return kind.__module__.startswith(f"{__package__}.")


def stock_class(kind: type[Impartial]) -> type[Impartial]:
    """The engine's own class that this one comes from."""
    return next(filter(_is_stock, kind.__mro__))


def has_own_rules(game: Impartial) -> bool:
    """Whether a subclass has changed the rules, so that no formula or shortcut can be trusted."""
    kind = type(game)
    return not _is_stock(kind) and any(
        getattr(kind, rule) is not getattr(stock_class(kind), rule) for rule in _RULES
    )


def unchecked_copy(game: _G, **fields: Any) -> _G:
    """A copy with some fields replaced, unchecked: for values that are already known to be good."""
    copy = object.__new__(type(game))
    vars(copy).update(vars(game), **fields)
    return copy


def checked_game(game: _G) -> _G:
    if not isinstance(game, Impartial):
        raise TypeError(f"I need a position, like Position([3, 4, 5]), not {quoted(game)}.")
    if has_own_rules(game) and type(game).winner is not Impartial.winner:
        raise TypeError(
            f"{type(game).__name__} has a winner of its own, and I cannot solve that. A game ends "
            "when there is no move, so change moves() instead."
        )
    return game


def legal_moves(game: Impartial) -> Iterable[Any]:
    """game.moves(), guarded against the faults of a subclass."""
    return game._ask_subclass(list) if has_own_rules(game) else game.moves()


def outcomes(game: _G) -> Iterator[tuple[Any, _G]]:
    """Each move, with the game that it leaves, guarded against the faults of a subclass."""
    if not has_own_rules(game):
        return game._stock_outcomes()
    return ((move, _subclass_plays(game, move)) for move in legal_moves(game))


def _subclass_plays(game: _G, move: object) -> _G:
    def subject() -> str:
        return f"At {quoted(game)}, given its own move {quoted(move)}, {type(game).__name__}.play"

    token = _just_offered.set((game, move))
    try:
        after = guarded(lambda: game.play(move), subject)
    finally:
        _just_offered.reset(token)
    if not isinstance(after, Impartial) or after.to_move == game.to_move:
        raise TypeError(
            f"{subject()} gave {quoted(after)}. It must give the game after the move, with the "
            "other player to move."
        )
    if after.misere != game.misere:
        raise ValueError(f"{subject()} changed the ending. It must stay the same all game.")
    return after
