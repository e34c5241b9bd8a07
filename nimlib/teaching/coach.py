"""Hints in steps during a game, and a look back at it afterwards."""

from typing import NamedTuple

from ..engine.limits import TooBigError
from ..engine.position import Move, Position, piles_in_play
from ..engine.solver import is_winning
from ..play.match import Match
from ..words.notation import dashed, letter, ordinal
from .explain import Voice, good_move, method, move_words, why_move_fails, why_move_wins, why_trap
from .misconceptions import Misconception, behind_move


class Hint(NamedTuple):
    text: str
    heap: int | None = None
    move: Move | None = None


def hints(position: Position, voice: Voice) -> list[Hint]:
    """Is there a win? Which pile? The move, and why. The game must not be over."""
    try:
        return _hints(position, voice)
    except TooBigError:
        return [Hint("This game is too big for me to work out. Ask again when it is smaller.")]


def _hints(position: Position, voice: Voice) -> list[Hint]:
    move = good_move(position)
    words = move_words(position, move)
    if not is_winning(position):
        return [
            Hint("You are in a trap: no move wins against best play."),
            Hint(f"Here is why. {why_trap(position, voice)}"),
            Hint(f"Keep going and hope for a slip. You could take {words}.", move.heap, move),
        ]
    where = f"Look at pile {letter(move.heap)}. How many should stay in it?"
    if len(piles_in_play(position)) == 1:
        where = "Try each move in your head. What could the other player do next?"
    return [
        Hint(f"Yes, you can win from here. {method(position, voice)}"),
        Hint(where, move.heap),
        Hint(f"Take {words}. {why_move_wins(position, move, voice)}", move.heap, move),
    ]


class Review(NamedTuple):
    text: str
    rewind_to: int | None = None  # how many turns to keep, for another try
    misconception: Misconception | None = None


def review(match: Match, voice: Voice) -> Review:
    """Find where a finished game turned: for the learner, or between friends for the loser."""
    try:
        return _review(match, voice)
    except TooBigError:
        return Review("This game began too big for me to work out, and I found no slip later on.")


def _review(match: Match, voice: Voice) -> Review:
    winner = match.position.winner
    assert winner is not None
    player = match.you if match.player else 1 - winner
    who = "you" if match.player else match.name(player)
    # Backwards, because the last slip decided the game and late positions are quick to solve.
    for number, (before, move, _, after) in reversed(list(enumerate(match.turns))):
        if before.to_move != player or not is_winning(before) or not is_winning(after):
            continue
        slip = f"took {move_words(before, move)}. {why_move_fails(before, move, voice)}"
        whose = "your" if match.player else f"{who}'s"
        when = f"on {whose} {ordinal(number // 2 + 1)} turn"
        if winner == player:
            belief = Misconception.WON_ONCE
            return Review(f"You won, with luck: {when} you {slip} {belief.remedy}", number, belief)
        text = f"The win slipped away {when}, when {who} {slip}"
        return Review(text, number, behind_move(before, move))
    if winner == player:
        if is_winning(match.start) == (match.start.to_move == player):
            return Review("No slips at all: you left a trap every time.")
        return Review("The game began against you, but the computer slipped and you pounced.")
    start, name = match.start, dashed(match.start.heaps)
    if start.to_move == player:
        why = f"{name} is a trap, and {who} had to go first. {why_trap(start, voice)}"
    else:
        why = f"Whoever goes first at {name} can force a win, and {who} went second."
    return Review(f"This game was lost from the start. {why} Try changing who starts.")
