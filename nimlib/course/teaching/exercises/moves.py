"""Exercises about one game, which may be any game."""

from collections.abc import Sequence
from copy import copy
from random import Random
from typing import Any, Self

from ....games import Impartial
from ....nim import Move, Position, is_plain_position
from ....notation import count
from ....strategy import is_winning, winning_moves
from ...play.match import Match
from ...words.moves import game_words, move_words
from .. import coach
from ..audience import Audience
from ..explain import (
    balance,
    good_move,
    is_split,
    method,
    sentence,
    verdict_words,
    why_move_fails,
    why_move_wins,
    why_not_trap,
    why_trap,
)
from ..frames import Frame, is_drawn, played_out
from ..misconceptions import Misconception, behind_marks, behind_move
from . import dealing
from .arithmetic import Bundles
from .base import Exercise, Feedback, Form, GivenPiles, Verdict, as_game, as_position, refutation

_SHARE_OF_TRAPS = 0.2  # so that "No move wins" is sometimes right
_MOST_LISTED = 12


class _OfAGame(Exercise):
    position: Impartial

    def __init__(self, piles: GivenPiles | Impartial, **rules: Any) -> None:
        self.position = as_game(piles, rules)
        if self.position.winner is not None:
            raise ValueError(f"There is no move to make at {game_words(self.position)}.")

    def frames(self, audience: Audience) -> Sequence[Frame]:
        return self._played_from(self.position, audience)

    def _played_from(self, game: Impartial, audience: Audience) -> Sequence[Frame]:
        move = self.solution_move()
        if move is not None and self.form != "moves" and is_drawn(game, move):
            return played_out(
                game, sentence(f"{move_words(game, move)}, as marked"), audience, move
            )
        return played_out(game, self.solution(audience), audience, move)

    def posed(self, variant: dealing.Variant) -> Self:
        return type(self)(dealing.posed(self.position, variant))


def _named_move(game: Impartial) -> Any:
    """The move that is named to show that a game is no trap."""
    return good_move(game) if game.winner is None and is_winning(game) else None


class WhoWins(_OfAGame):
    """Predict: is it better to go first or second?"""

    form: Form = "choice"
    stock_question = "You want to win, and both of you play well. Would you go first or second?"
    options = ("Go first", "Go second")
    asks_who_starts = True

    def check(self, answer: Sequence[int], audience: Audience) -> Feedback:
        if not answer:
            return Feedback(Verdict.NOT_TRIED, "Choose first or second.")
        game, says_trap = self.position, answer[0] == 1
        reason, move = self._why(audience), _named_move(game)
        if says_trap != is_winning(game):
            return Feedback(Verdict.RIGHT, reason, ringed=move)
        belief = behind_marks([game], [says_trap])
        return Feedback(Verdict.WRONG, reason, belief, refutation(game), ringed=move)

    def _why(self, audience: Audience) -> str:
        game = self.position
        if not audience.young:
            return verdict_words(game, audience)
        if is_winning(game):
            return f"Go first. {why_not_trap(game, audience)}"
        return f"This is a trap, so go second. {why_trap(game, audience)}"

    def hints(self, audience: Audience) -> tuple[str, str]:
        nudge = "Try every first move. Is there one that the other player cannot answer?"
        return method(self.position, audience), balance(self.position, audience) or nudge

    def solution(self, audience: Audience) -> str:
        right = self.options[not is_winning(self.position)]
        return self._why(audience) if audience.young else f"{right}. {self._why(audience)}"

    def deal(self, chance: Random) -> dealing.Variant:
        return dealing.deal(self.position, chance, winning=chance.random() < 0.5)


class PairBundles(WhoWins):
    """Find each bundle's partner, and then say who wins."""

    form: Form = "partners"
    reminder = Bundles.reminder
    stock_question = (
        "Pair up bundles of the same size, as far as you can. Then would you go first or second?"
    )

    def __init__(self, piles: GivenPiles) -> None:
        position = as_position(piles, {})
        if position != Position(position.heaps):
            raise ValueError("Bundles pair up in ordinary Nim, so give piles alone.")
        super().__init__(position)

    def hints(self, audience: Audience) -> tuple[str, str]:
        return "Start with the biggest bundles.", "In a trap, no bundle is left on its own."


class WinningMove(_OfAGame):
    """Make a winning move. In a trap, the right answer is to say that there is none."""

    form: Form = "move"
    stock_question = "It is your turn. Make a winning move, if there is one."

    def check(self, answer: Sequence[Any] | None, audience: Audience) -> Feedback:
        """None is a blank, and an empty list is the claim that no move wins."""
        game, wins = self.position, winning_moves(self.position)
        if answer is None:
            return Feedback(Verdict.NOT_TRIED, "Make a move on the board first.")
        for move in answer:
            if move not in wins:
                reason = why_move_fails(game, move, audience)
                if self.form == "moves":
                    reason = f'Look again at "{move_words(game, move)}". {reason}'
                belief = behind_move(game, move) if wins else Misconception.FIRST_WINS
                after = game.play(move)
                reply = _named_move(after) if self.form == "move" else None
                return Feedback(Verdict.WRONG, reason, belief, refutation(after), ringed=reply)
        if not wins:
            return Feedback(Verdict.RIGHT, self.solution(audience))
        if not answer:
            reason = "There is a winning move here. Keep looking."
            return Feedback(Verdict.WRONG, reason, None, refutation(game))
        return self._judge_wins(answer, audience)

    def _judge_wins(self, moves: Sequence[Any], audience: Audience) -> Feedback:
        return Feedback(Verdict.RIGHT, why_move_wins(self.position, moves[0], audience))

    def hints(self, audience: Audience) -> tuple[str, str]:
        if is_winning(self.position):
            return method(self.position, audience), coach.where_to_look(self.position, audience)
        return method(self.position, audience), "Can you be sure that a winning move exists?"

    def solution(self, audience: Audience) -> str:
        game, wins = self.position, self._distinct_wins()
        if not wins:
            return f"No move wins, because this is a trap. {why_trap(game, audience)}"
        first, *others = wins
        text = f"{sentence(move_words(game, first))} {why_move_wins(game, first, audience)}"
        if others and not audience.young:
            more = [move_words(game, move) for move in others[:_MOST_LISTED]]
            more += ["and more"] * (len(others) > _MOST_LISTED)
            text += f" Also winning: {'; '.join(more)}."
        return text

    def solution_move(self) -> Any:
        return next(iter(self._distinct_wins()), None)

    def _distinct_wins(self) -> list[Any]:
        wins: dict[object, Any] = {}
        for move in sorted(winning_moves(self.position), key=is_split):
            wins.setdefault(self._likeness(move), move)
        return list(wins.values())

    def _likeness(self, move: Any) -> object:
        """A split and its mirror image are one idea, so finding either is enough."""
        if not is_plain_position(self.position) or not isinstance(move, Move):
            return move
        right = self.position.heaps[move.heap] - move.take - move.left
        return move.heap, move.take, min(move.left, right)

    def deal(self, chance: Random) -> dealing.Variant:
        return dealing.deal(self.position, chance, chance.random() > _SHARE_OF_TRAPS, self._suits)

    def _suits(self, game: Impartial) -> bool:
        return True


class AllWinningMoves(WinningMove):
    """Find every winning move."""

    form: Form = "moves"

    def __init__(self, piles: GivenPiles | Impartial, **rules: Any) -> None:
        super().__init__(piles, **rules)
        self.stock_question = "It is your turn. Find every winning move."
        if isinstance(self.position, Position) and any(self.position.splits_left):
            self.stock_question += " A split and its mirror image count as one."

    def _judge_wins(self, moves: Sequence[Any], audience: Audience) -> Feedback:
        found = set(map(self._likeness, moves))
        if len(found) == len(self._distinct_wins()):
            return Feedback(Verdict.RIGHT, "Every move on your list wins, and no other does.")
        belief = Misconception.ONE_WAY if len(found) == 1 else None
        reason = "Everything on your list wins, but it is not complete."
        return Feedback(Verdict.WRONG, reason, belief)

    def hints(self, audience: Audience) -> tuple[str, str]:
        if wins := self._distinct_wins():
            return method(self.position, audience), f"Your list needs {count(len(wins), 'move')}."
        return super().hints(audience)

    def _suits(self, game: Impartial) -> bool:
        return len(winning_moves(game)) > 1


class BeatComputer(_OfAGame):
    """Win a whole game against perfect play. The learner always gets the side that can win."""

    form: Form = "game"
    _match: Match | None = None

    @property
    def first(self) -> str:
        return "you" if is_winning(self.position) else "computer"

    @property
    def question(self) -> str:
        starts = "You start." if self.first == "you" else "It starts."
        return self.prompt or f"Beat the perfect computer. {starts}"

    def during(self, match: Match) -> Self:
        """The same exercise, with help that speaks of this match as it stands."""
        other = copy(self)
        other._match = match
        return other

    def check(self, answer: Match | None, audience: Audience) -> Feedback:
        if answer is None or answer.position.winner is None:
            return Feedback(Verdict.NOT_TRIED, "Play the game to its end.")
        if answer.position.winner == answer.you:
            return Feedback(Verdict.RIGHT, "You left a trap every time.")
        found = coach.review(answer, audience)
        return Feedback(Verdict.WRONG, found.text, found.misconception)

    def _now(self) -> tuple[Impartial, bool]:
        """The game on screen, and whether the learner is to move in it."""
        if self._match is None:
            return self.position, self.first == "you"
        return self._match.position, self._match.position.to_move == self._match.you

    def hints(self, audience: Audience) -> tuple[str, str]:
        game, own_turn = self._now()
        plan = "Leave a trap after every one of your turns."
        if game.winner is not None:
            return plan, "This game is over. Start a new one to try that out."
        if is_winning(game) != own_turn:
            return plan, "The computer cannot lose from here. Play on, or start a new game."
        return plan, method(game, audience)

    def solution(self, audience: Audience) -> str:
        game, own_turn = self._now()
        then = "Answer each of their moves by leaving another trap."
        if game.winner is not None:
            return "This game is over. Start a new one, and the solution will follow each move."
        if is_winning(game) != own_turn:
            lost = "You are in a trap." if own_turn else "You did not leave a trap."
            return f"{lost} No move can save this game, so start a new one."
        if own_turn:
            then *= _goes_on(game) and not audience.young
            return f"{WinningMove(game).solution(audience)} {then}".strip()
        why = "" if audience.young else f"{why_trap(game, audience)} "
        return f"Your opponent has to move from a trap. {why}{then}"

    def frames(self, audience: Audience) -> Sequence[Frame]:
        """From the game as it stands, or if that cannot be won, from its start."""
        game, own_turn = self._now()
        if game.winner is None and is_winning(game) == own_turn:
            # From the start, so that sticks stay sticks and gaps stay where they are.
            made = tuple(turn.move for turn in self._match.turns) if self._match else ()
            frames = self._played_from(game, audience)
            return [f._replace(start=self.position, moves=made + f.moves) for f in frames]
        return played_out(self.position, "Here is how to win from the start.", audience)

    def solution_move(self) -> Any:
        game, own_turn = self._now()
        return WinningMove(game).solution_move() if own_turn and game.winner is None else None

    def deal(self, chance: Random) -> dealing.Variant:
        return dealing.deal(self.position, chance, is_winning(self.position))


def _goes_on(game: Impartial) -> bool:
    return all(game.play(move).winner is None for move in winning_moves(game))
