"""A few frames of a game, each with a caption: a game to watch, a rule, or a solution."""

from collections.abc import Iterator, Sequence
from random import Random
from typing import Any, Literal, NamedTuple

from ...games import Game, Impartial
from ...notation import quoted
from ...strategy import is_winning
from ..play.match import Persona
from ..play.picks import in_part, parts_of
from ..words.drawings import labelled_move
from ..words.moves import move_words
from ..words.rules import counter_name
from .audience import Audience
from .explain import balance, good_move

Line = str | tuple[Any, ...]  # words, and then any moves that show them
_MOST_MOVES = 30
_CUP = "🏆"


class Frame(NamedTuple):
    caption: str
    start: Impartial
    moves: tuple[Any, ...] = ()  # made so far
    ringed: Any = None  # a move that could come next
    face: str = "👀"
    look: Literal["", "picking", "pile", "bundled", "bundling"] = ""


def _face(persona: Persona, after: Impartial) -> str:
    return persona.face + _CUP * (after.winner is not None and not after.misere)


def is_drawn(game: Impartial, move: Any) -> bool:
    part = parts_of(game)[in_part(game, move)[0]]
    return isinstance(part, Game) and part.draw is not None


def move_news(game: Impartial, move: Any) -> str:
    """Of a move on show. Its squares tell it better than its state's Python would."""
    number, inner = in_part(game, move)
    part = parts_of(game)[number]
    if isinstance(part, Game) and part.draw and not labelled_move(part, inner, past=True):
        return "moved"
    return move_words(game, move, past=True)


def played_out(
    start: Impartial, caption: str, audience: Audience, first: Any = None
) -> list[Frame]:
    """The learner takes the side that wins, opens with `first` if given, and plays to the end."""
    look: Literal["", "bundled"] = "bundled" if audience.columns(start) == "bundles" else ""
    you_start = is_winning(start)
    if you_start and first is None:
        first = good_move(start)
    frames = [Frame(caption, start, (), first, look=look)]
    game, chance = start, Random(0)
    while game.winner is None and len(frames) <= _MOST_MOVES:
        persona = Persona.YOU if (game.to_move == start.to_move) == you_start else Persona.COMPUTER
        if persona is Persona.YOU:
            move = first if game is start else good_move(game)
        else:
            move = chance.choice([*game.moves()])
        words, game = f"{persona.title} {move_news(game, move)}.", game.play(move)
        if game.winner is not None:
            words += f" {Persona.YOU.win}"
        elif persona is Persona.YOU:
            words = f"{words} That leaves a trap. {balance(game, audience)}".strip()
        moves = (*frames[-1].moves, move)
        frames.append(Frame(words, start, moves, None, _face(persona, game), look))
    return frames


def _persona(start: Impartial, game: Impartial) -> Persona:
    return Persona.YOU if game.to_move == start.to_move else Persona.COMPUTER


def demonstrated(start: Impartial, moves: Sequence[Any]) -> list[Frame]:
    """A game between the fox and the robot. The first move shows how a move is made."""
    if not isinstance(moves, list | tuple) or not moves:
        raise TypeError(f"demo must be a list of moves, like [Move(0, 2)], not {quoted(moves)}.")
    names = {Persona.YOU: "Fox", Persona.COMPUTER: "Robot"}
    how = f"Fox taps some {counter_name(start)}s in one pile, and presses Take."
    frames = [
        Frame("Watch Fox and Robot play. Press the green button.", start),
        Frame(how, start, (), moves[0], Persona.YOU.face, "picking"),
    ]
    game = start
    for count, move in enumerate(moves, 1):
        persona, after = _persona(start, game), game.play(move)
        words, game = f"{names[persona]} {move_news(game, move)}.", after
        if game.winner is not None:
            winner = Persona.YOU if game.winner == start.to_move else Persona.COMPUTER
            words = f"{names[persona]} took the last one. {names[winner]} wins!"
        frames.append(Frame(words, start, tuple(moves[:count]), None, _face(persona, game)))
    return frames


def illustrated(start: Impartial, lines: Sequence[Line]) -> Iterator[Frame]:
    """A line with no move points at the pile of the next line's, if it has one."""
    if not lines:
        raise ValueError("Give some lines to read.")
    parts = [line if isinstance(line, tuple) else (line,) for line in lines]
    game, made = start, []
    for line, following in zip(parts, [*parts[1:], ()], strict=True):
        if not line or not isinstance(line[0], str):
            raise TypeError(f'A line is "words" or ("words", move), not {quoted(line)}.')
        face = "👀"
        for move in line[1:]:
            persona, game = _persona(start, game), game.play(move)
            face = _face(persona, game)
            made.append(move)
        if len(line) == 1 and following[1:]:
            yield Frame(
                line[0], start, tuple(made), following[1], _persona(start, game).face, "pile"
            )
        else:
            yield Frame(line[0], start, tuple(made), None, face)
