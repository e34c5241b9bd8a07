"""Exercises answered on a board."""

from collections.abc import Sequence
from random import Random
from typing import Any, Self

from ...engine.position import Move, Position
from ...engine.solver import is_winning, winning_moves
from ...play.match import Match
from ...words.notation import count, dashed
from .. import coach
from ..explain import Voice, method, move_words, why_move_fails, why_move_wins, why_trap
from ..misconceptions import Misconception, behind_move
from .base import Exercise, Feedback, Form, Piles, Verdict, as_position, refutation, similar


class _OnABoard(Exercise):
    position: Position

    def __init__(self, piles: Piles, **rules: Any) -> None:
        self.position = as_position(piles, rules)
        if self.position.winner is not None:
            raise ValueError(f"There is no move to make at {dashed(self.position.heaps)}.")

    def another(self, chance: Random) -> Self:
        return type(self)(similar(self.position, chance))


class WinningMove(_OnABoard):
    """Make a winning move. If the piles are a trap, the right answer is to say so."""

    form: Form = "move"
    stock_question = "It is your turn. Make a winning move."

    def check(self, answer: Move | Sequence[Move] | None, voice: Voice) -> Feedback:
        """None is a blank, and an empty list is the claim that no move wins."""
        position, wins = self.position, winning_moves(self.position)
        if answer is None:
            return Feedback(Verdict.NOT_TRIED, "Tap some counters, then press Take.")
        moves = [answer] if isinstance(answer, Move) else answer
        for move in moves:
            if move not in wins:
                reason = why_move_fails(position, move, voice)
                if self.form == "moves":
                    reason = f"Look again at taking {move_words(position, move)}. {reason}"
                belief = behind_move(position, move) if wins else Misconception.FIRST_WINS
                return Feedback(Verdict.WRONG, reason, belief, refutation(position.play(move)))
        if not wins:
            return Feedback(Verdict.RIGHT, self.solution(voice))
        if not moves:
            reason = "There is a winning move here. Keep looking."
            return Feedback(Verdict.WRONG, reason, None, refutation(position))
        return self._judge_wins(moves, voice)

    def _judge_wins(self, moves: Sequence[Move], voice: Voice) -> Feedback:
        return Feedback(Verdict.RIGHT, why_move_wins(self.position, moves[0], voice))

    def hints(self, voice: Voice) -> tuple[str, str]:
        if is_winning(self.position):
            return method(self.position, voice), coach.hints(self.position, voice)[1].text
        return method(self.position, voice), "Can you be sure that a winning move exists?"

    def solution(self, voice: Voice) -> str:
        position, wins = self.position, self._distinct_wins()
        if not wins:
            return f"No move wins, because this is a trap. {why_trap(position, voice)}"
        first, *others = wins.values()
        text = f"Take {move_words(position, first)}. {why_move_wins(position, first, voice)}"
        if others:
            more = "; ".join(f"take {move_words(position, move)}" for move in others[:12])
            text += f" These win too: {more}{'; and more' if len(others) > 12 else ''}."
        return text

    def _distinct_wins(self) -> dict[object, Move]:
        wins: dict[object, Move] = {}
        for move in sorted(winning_moves(self.position), key=lambda move: move.left):
            wins.setdefault(self._likeness(move), move)
        return wins

    def _likeness(self, move: Move) -> object:
        """A split and its mirror image are one idea, so finding either is enough."""
        right = self.position.heaps[move.heap] - move.take - move.left
        return move.heap, move.take, min(move.left, right)


class AllWinningMoves(WinningMove):
    """Find every winning move."""

    form: Form = "moves"

    def __init__(self, piles: Piles, **rules: Any) -> None:
        super().__init__(piles, **rules)
        self.stock_question = "It is your turn. Find every winning move."
        if any(self.position.splits_left):
            self.stock_question += " A split and its mirror image count as one."

    def _judge_wins(self, moves: Sequence[Move], voice: Voice) -> Feedback:
        found, wins = set(map(self._likeness, moves)), self._distinct_wins()
        if len(found) == len(wins):
            return Feedback(Verdict.RIGHT, f"That is all of them. {self.solution(voice)}")
        belief = Misconception.ONE_WAY if len(found) == 1 else None
        return Feedback(
            Verdict.WRONG, "Everything on your list wins, but it is not complete.", belief
        )

    def hints(self, voice: Voice) -> tuple[str, str]:
        wins = self._distinct_wins().values()
        if not wins:
            return super().hints(voice)
        return method(self.position, voice), f"Your list needs {count(len(wins), 'move')}."


class BeatComputer(_OnABoard):
    """Win a whole game against perfect play. The learner always gets the side that can win."""

    form: Form = "game"

    def __init__(self, piles: Piles, **rules: Any) -> None:
        super().__init__(piles, **rules)
        self.first = "you" if is_winning(self.position) else "computer"
        starts = "You start." if self.first == "you" else "It starts."
        self.stock_question = f"Beat the perfect computer. {starts}"

    def check(self, answer: Match | None, voice: Voice) -> Feedback:
        if answer is None or answer.position.winner is None:
            return Feedback(Verdict.NOT_TRIED, "Play the game to its end.")
        if answer.position.winner == answer.you:
            return Feedback(Verdict.RIGHT, "You beat perfect play: you left a trap every time.")
        found = coach.review(answer, voice)
        return Feedback(Verdict.WRONG, found.text, found.misconception)

    def hints(self, voice: Voice) -> tuple[str, str]:
        return "Leave a trap after every one of your turns.", method(self.position, voice)

    def solution(self, voice: Voice) -> str:
        if self.first == "you":
            opening = WinningMove(self.position).solution(voice)
        else:
            opening = f"Your opponent starts in a trap. {why_trap(self.position, voice)}"
        return f"{opening} Answer each of their moves by leaving another trap."
