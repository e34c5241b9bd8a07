"""Hints in steps during a game, and a look back at it afterwards."""

from typing import Any, NamedTuple

from ..._limits import TooBigError
from ...games import Impartial, PileGame, Piles, Sum, pile_name
from ...nim import Position
from ...notation import count, dashed
from ...strategy import is_winning, winning_moves
from ..play.match import Match
from ..words.moves import move_words
from .audience import Audience
from .explain import (
    good_move,
    hidden_piles,
    is_split,
    method,
    sentence,
    why_move_fails,
    why_move_wins,
    why_trap,
)
from .misconceptions import Misconception, behind_move


class Hint(NamedTuple):
    text: str
    heap: int | None = None  # or in a sum, the part
    move: Any = None


def hints(game: Impartial, audience: Audience) -> list[Hint]:
    """Is there a win? Where? The move, and why. The game must not be over."""
    try:
        return _hints(game, audience)
    except TooBigError:
        return [Hint("This game is too big for me to work out. Ask again when it is smaller.")]


def _hints(game: Impartial, audience: Audience) -> list[Hint]:
    move = good_move(game)
    words, heap = move_words(game, move), _heap(game, move)
    if not is_winning(game):
        return [
            Hint("You are in a trap: no move wins against a careful player."),
            Hint(f"Here is why. {why_trap(game, audience)}"),
            Hint(f"Keep going and hope for a slip. You could {words}.", heap, move),
        ]
    return [
        Hint(f"Yes, you can win from here. {method(game, audience)}"),
        Hint(where_to_look(game, audience), heap),
        Hint(f"{sentence(words)} {why_move_wins(game, move, audience)}", heap, move),
    ]


def _heap(game: Impartial, move: Any) -> int | None:
    if isinstance(game, Sum):
        return int(move.part)
    return move.heap if isinstance(game, Piles) else None


def where_to_look(game: Impartial, audience: Audience) -> str:
    """Narrows the hunt for a winning move, in a game that has one, without naming it."""
    move = good_move(game)
    if piles := hidden_piles(game, audience):
        return f"In Nim piles this is {dashed(piles)}. Which move makes their nim-sum 0?"
    if isinstance(game, Sum):
        return f"There is a winning move in game {move.part + 1}."
    if isinstance(game, Piles) and sum(map(bool, game.heaps)) > 1:
        look = f"Look at pile {pile_name(game, move.heap)}."
        if is_split(move):
            return f"{look} Only a split wins here. Where should the gap go?"
        if isinstance(game, PileGame):
            return f"{look} Try each thing that it can become."
        return f"{look} How many should stay in it?"
    if is_split(move):
        return "Only a split wins here. Where should the gap go?"
    nudge = "Try each move in your head. What could the other player do next?"
    if isinstance(game, Position):
        return nudge
    choice, wins = count(len(list(game.moves())), "move"), len(winning_moves(game))
    return f"You have {choice}, and {wins} of them would win. {nudge}"


def is_slip(before: Impartial, after: Impartial) -> bool:
    """Whether a move gave a win away."""
    return is_winning(before) and is_winning(after)


class Review(NamedTuple):
    text: str
    rewind_to: int | None = None  # how many turns to keep, for another try
    misconception: Misconception | None = None


def review(match: Match, audience: Audience) -> Review:
    """Find where a finished game turned: for the learner, or between friends for the loser."""
    try:
        return _review(match, audience)
    except TooBigError:
        return Review("This game began too big for me to work out, and I found no slip later on.")


def _ordinal(number: int) -> str:
    if 11 <= number % 100 <= 13:
        return f"{number}th"
    return str(number) + {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")


def _review(match: Match, audience: Audience) -> Review:
    winner = match.position.winner
    assert winner is not None
    player = match.you if match.computer else 1 - winner
    who = "you" if match.computer else match.name(player)
    # Backwards, because the last slip decided the game and late positions are quick to solve.
    for number, turn in reversed(list(enumerate(match.turns))):
        before, move = turn.before, turn.move
        if before.to_move != player or not is_slip(before, turn.after):
            continue
        slip = (
            f"{who} chose to {move_words(before, move)}. {why_move_fails(before, move, audience)}"
        )
        if audience.young:
            lucky = winner == player
            belief = Misconception.WON_ONCE if lucky else behind_move(before, move)
            chose = f"Here {who} chose to {move_words(before, move)}, but another move is better."
            return Review("You won, with luck! " * lucky + chose, number, belief)
        whose = "your" if match.computer else f"{who}'s"
        when = f"on {whose} {_ordinal(number // 2 + 1)} turn"
        if winner == player:
            belief = Misconception.WON_ONCE
            return Review(f"You won, with luck: {when} {slip} {belief.remark}", number, belief)
        text = f"The win slipped away {when}, when {slip}"
        return Review(text, number, behind_move(before, move))
    start = match.start
    if winner == player:
        if is_winning(start) == (start.to_move == player):
            return Review("No slips at all: you left a trap every time.")
        return Review("The game began against you, but the computer slipped and you pounced.")
    if audience.young:
        return Review("This game was lost from the start. Try changing who starts.")
    if start.to_move == player:
        why = f"It began as a trap, and {who} had to go first. {why_trap(start, audience)}"
    else:
        why = f"Whoever goes first can force a win, and {who} went second."
    return Review(f"This game was lost from the start. {why} Try changing who starts.")
