"""Support for a subclass that changes a game's rules by overriding moves() or play().

The engine's own classes have the stock rules. An overriding moves() may itself call play() or
winner. Those calls get the stock rules, or they would recurse for ever.
"""

from collections.abc import Callable, Iterable, Iterator
from contextvars import ContextVar, copy_context
from functools import partial, wraps
from typing import Any, TypeVar

from ._guards import ask, guarded
from .notation import quoted

_T = TypeVar("_T")
_RULES = ("moves", "play", "winner")
_listing_moves: ContextVar[object] = ContextVar("listing_moves", default=None)
_known_legal: ContextVar[tuple[object, object]] = ContextVar("known_legal", default=(None, None))


def _is_stock(kind: type) -> bool:
    return kind.__module__.startswith(f"{__package__}.")


def stock_class(kind: type) -> Any:
    """The engine's own class that this one comes from."""
    return next(filter(_is_stock, kind.__mro__))


def overrides(kind: type, name: str) -> bool:
    return not _is_stock(kind) and getattr(kind, name) is not getattr(stock_class(kind), name)


def has_own_rules(game: object) -> bool:
    """Whether a subclass has changed the rules, so that no formula or shortcut can be trusted."""
    return not _is_stock(type(game)) and any(overrides(type(game), rule) for rule in _RULES)


def subclass_decides(game: object) -> bool:
    """Whether play() and winner must follow a subclass's moves() just now."""
    return has_own_rules(game) and _listing_moves.get() is not game


def with_stock_rules_inside(moves: Callable[[Any], Any]) -> Callable[[Any], Any]:
    """Wrap an overriding moves(), which may be a generator, so that we know while it runs."""

    @wraps(moves)
    def wrapper(game: object) -> Any:
        context, end = copy_context(), object()
        context.run(_listing_moves.set, game)
        given = context.run(moves, game)
        if not isinstance(given, Iterator):
            return given
        return iter(partial(context.run, next, given, end), end)

    return wrapper


def ask_subclass(game: Any, use: Callable[[Iterator[Any]], _T]) -> _T:
    return ask(lambda _: game.moves(), f"{type(game).__name__}.moves", game, use)


def subclass_allows(game: object, move: object) -> bool:
    known_game, known_move = _known_legal.get()  # saves listing the moves again for each one
    if known_game is game and known_move == move:
        return True
    return ask_subclass(game, lambda moves: move in moves)


def legal_moves(game: Any) -> Iterable[Any]:
    """game.moves(), guarded against the faults of a subclass."""
    moves: Iterable[Any] = ask_subclass(game, list) if has_own_rules(game) else game.moves()
    return moves


def outcomes(game: Any) -> Iterable[tuple[Any, Any]]:
    """Each move, with the game that it leaves, guarded against the faults of a subclass."""
    if has_own_rules(game):
        return ((move, _checked_play(game, move)) for move in legal_moves(game))
    pairs: Iterable[tuple[Any, Any]] = game._stock_outcomes()
    return pairs


def _checked_play(game: Any, move: object) -> Any:
    def subject() -> str:
        return f"At {quoted(game)}, given its own move {quoted(move)}, {type(game).__name__}.play"

    token = _known_legal.set((game, move))
    try:
        after = guarded(lambda: game.play(move), subject)
    finally:
        _known_legal.reset(token)
    if getattr(after, "to_move", None) != 1 - game.to_move:
        raise TypeError(
            f"{subject()} gave {quoted(after)}. It must give the game after the move, with the "
            "other player to move."
        )
    if after.misere != game.misere:
        raise ValueError(f"{subject()} changed the ending. It must stay the same all game.")
    return after
