"""Any game's position and moves, in words."""

from typing import Any, NamedTuple

from ...games import Game, Impartial, Piles, Sum, pile_name
from ...nim import Move
from ...notation import count, dashed, listed, steady_repr
from .drawings import COIN, labelled_places

_LONGEST_STATE = 60
_MOST_TURNED = 3


class _Wording(NamedTuple):
    """The two templates for one kind of move."""

    name: str
    news: str


_TAKE = _Wording("take {take}", "{player} took {take}.")
_TAKE_FROM = _Wording("take {take} from {pile}", "{player} took {take} from {pile}.")
_TAKE_PILE = _Wording("take the pile of {take}", "{player} took the pile of {take}.")
_TAKE_AND_SPLIT = _Wording(
    "take {take}, splitting it into {parts}", "{player} took {take}, splitting it into {parts}."
)
_TAKE_FROM_AND_SPLIT = _Wording(
    "take {take} from {pile}, splitting it into {parts}",
    "{player} took {take} from {pile}, splitting it into {parts}.",
)
_SPLIT = _Wording("split {pile} into {parts}", "{player} split {pile} into {parts}.")
_GROW = _Wording("turn {pile} into {parts}", "{player} turned {pile} into {parts}.")
_SLIDE = _Wording(
    "move {coins} from {source} to {target}", "{player} moved {coins} from {source} to {target}."
)
_TURN = _Wording("turn {changes}", "{player} turned {changes}.")
_MOVE_TO = _Wording("move to {state}", "{player} moved to {state}.")

_Description = tuple[_Wording, dict[str, object]]  # with the values for its slots


def move_name(game: Impartial, move: Any, *, by_size: bool = False) -> str:
    """A name such as "take 2 from pile A". It goes after a colon or in quotes, never in a clause.

    Use `by_size` for a position that is not on screen, whose piles have no letters to go by.
    """
    if isinstance(game, Sum):
        name = move_name(game.parts[move.part], move.move, by_size=by_size)
        return f"{name} ({part_name(move.part)})"
    wording, slots = _describe(game, move, by_size)
    if wording in (_SLIDE, _TURN):
        descriptions = [_describe(game, other) for other in game.moves()]
        if descriptions.count((wording, slots)) > 1:  # the drawing cannot tell two moves apart
            return _MOVE_TO.name.format(state=state_words(move))
    return wording.name.format(**slots)


def move_label(game: Impartial, move: Any) -> str:
    """The move's name with a capital, to stand alone."""
    name = move_name(game, move)
    return name[0].upper() + name[1:]


def move_news(game: Impartial, move: Any, player: str, *, is_shown: bool = False) -> str:
    """A sentence that reports a move, such as "Computer took 2 from pile A."

    With `is_shown` the move is highlighted on screen, so a drawn game's raw state is left out.
    """
    if isinstance(game, Sum):
        news = move_news(game.parts[move.part], move.move, player, is_shown=is_shown)
        return f"{part_name(move.part)}: {news}"
    wording, slots = _describe(game, move)
    if is_shown and wording is _MOVE_TO and isinstance(game, Game) and game.draw:
        return f"{player} moved."
    return wording.news.format(player=player, **slots)


def part_name(part: int) -> str:
    return f"Game {part + 1}"


def _describe(game: Impartial, move: Any, by_size: bool = False) -> _Description:
    if isinstance(game, Piles):
        return _describe_pile_move(game, move, by_size)
    if isinstance(game, Game) and (description := _describe_drawn_move(game, move)):
        return description
    return _MOVE_TO, {"state": state_words(move)}


def _describe_pile_move(game: Piles, move: Any, by_size: bool) -> _Description:
    size, take, parts = game.heaps[move.heap], taken(game, move), pieces(game, move)
    if by_size:
        pile, is_only_pile = f"the {size}", size == sum(game.heaps)
    else:
        pile, is_only_pile = f"pile {pile_name(game, move.heap)}", len(game.heaps) == 1
    if sum(parts) > size:
        wording = _GROW
    elif not take:
        wording, pile = _SPLIT, "the pile" if is_only_pile else pile
    elif len(parts) > 1:
        wording = _TAKE_AND_SPLIT if is_only_pile else _TAKE_FROM_AND_SPLIT
    elif is_only_pile:
        wording = _TAKE
    else:
        wording = _TAKE_PILE if by_size and take == size else _TAKE_FROM
    return wording, {"take": take, "pile": pile, "parts": " + ".join(map(str, parts))}


def _describe_drawn_move(game: Game, move: object) -> _Description | None:
    """The move as coins that slide or squares that turn, if the drawing's labels show that."""
    before, after = labelled_places(game, game.state), labelled_places(game, move)
    if before.keys() != after.keys():
        return None
    changed = [place for place in before if before[place] != after[place]]
    contents = [places[place] for places in (before, after) for place in changed]
    if len(changed) == 2 and set("".join(contents)) == {COIN}:
        gains = {place: len(after[place]) - len(before[place]) for place in changed}
        source, target = sorted(gains, key=lambda place: gains[place])
        if gains[source] == -gains[target]:
            return _SLIDE, {"coins": _coins(gains[target]), "source": source, "target": target}
    if 0 < len(changed) <= _MOST_TURNED and all(len(c) == 1 and c != COIN for c in contents):
        return _TURN, {"changes": listed(f"{place} into {after[place]}" for place in changed)}
    return None


def _coins(number: int) -> str:
    return "a coin" if number == 1 else count(number, "coin")


def pieces(game: Piles, move: Any) -> tuple[int, ...]:
    """The piles that a move leaves in place of the one that it is made in."""
    if not isinstance(move, Move):
        return tuple(move.parts)
    rest = game.heaps[move.heap] - move.take
    if move.left:
        return move.left, rest - move.left
    return (rest,) if rest else ()


def taken(game: Piles, move: Any) -> int:
    return max(0, int(game.heaps[move.heap]) - sum(pieces(game, move)))


def state_words(state: object) -> str:
    text = str(state)
    if text in ("", repr(state)):
        text = steady_repr(state)
    return text if len(text) <= _LONGEST_STATE else f"{text[: _LONGEST_STATE - 1]}…"


def game_words(game: Impartial) -> str:
    """3-4-5 for piles, a Game's state as Python writes it, and the parts of a sum joined."""
    if isinstance(game, Sum):
        return " with ".join(map(game_words, game.parts))
    if isinstance(game, Piles):
        return dashed(game.heaps)
    return state_words(game.state if isinstance(game, Game) else game)


def table_words(game: Impartial) -> str:
    """The position for a screen reader: by its drawing's labels if it has any."""
    if isinstance(game, Sum):
        return "; with ".join(map(table_words, game.parts))
    places = labelled_places(game, game.state) if isinstance(game, Game) else {}
    filled = [
        f"{_coins(len(contents)) if set(contents) == {COIN} else contents} on {place}"
        for place, contents in places.items()
        if contents
    ]
    return listed(filled) if filled else game_words(game)
