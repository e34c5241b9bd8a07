"""Answers that are played on the table: one move, a list of moves, or a whole game."""

from functools import partial
from typing import Any

from ...play.match import Match
from ...teaching import coach
from ...teaching.exercises.moves import BeatComputer
from ...words.moves import move_label
from ..board import Board
from ..table import game_table, play_area
from ..ui import MAIN, Child, Effect, Node, button, h, says, tools
from .base import Answer, Around, helping, toggle


class _Moves(Answer):
    kept: tuple[str, ...] = ("moves", "none_wins")

    def begin(self) -> None:
        self.moves: list[int] = []  # by their place among the game's moves
        self.none_wins = False

    @property
    def _legal(self) -> list[Any]:
        return list(self.exercise.position.moves())

    def value(self) -> list[Any] | None:
        legal = self._legal
        return [legal[index] for index in self.moves] if self.moves or self.none_wins else None

    def _none_wins_button(self) -> Node:
        def claim() -> Effect | None:
            self.none_wins = True
            return self.card.check()

        return button("No move wins", claim, data_icon="🚫")

    def _laid_out(self, table: Node, controls: Child, around: Around) -> Node:
        beside = [tools(controls, around.play_out), helping(around)]
        return play_area(table, beside, [around.verdict, around.advice])


class OneMove(_Moves):
    kept = (*_Moves.kept, "first_picked")

    def begin(self) -> None:
        super().begin()
        self.first_picked: int | None = None

    def _pick(self, move: Any, first_picked: int | None) -> Effect | None:
        self.moves, self.first_picked = [self._legal.index(move)], first_picked
        self.none_wins = False
        return self.card.check()

    def put_back(self) -> None:
        if self.moves:
            self.begin()
            self.card.unmark()

    def view(self, around: Around) -> Node:
        match = Match(self.exercise.position)
        for move in self.value() or ():
            match.play(move, self.first_picked)
        is_open = not match.turns and not around.is_right
        is_wrong = bool(match.turns) and not around.is_right
        reply = coach.Hint("", move=around.feedback.ringed) if around.feedback else None
        table = game_table(
            match.start,
            match.turns,
            self._pick if is_open else None,
            hint=reply if match.turns else around.pointer,
            finished=not is_open,
            tap=self.put_back if is_wrong else None,
        )
        controls: Child = is_open and self._none_wins_button()
        if is_wrong:
            controls = button("Try again", self.put_back, look=MAIN, data_icon="↩️")
            around = around._replace(advice=says("", key="advice"))  # it spoke of the piles before
        return self._laid_out(table, controls, around)


class MoveList(_Moves):
    _picks = 0  # each one clears the table, even if the move was listed already

    def _toggle(self, index: int) -> None:
        toggle(self.moves, index)
        self.none_wins = False
        self.card.unmark()

    def _add(self, move: Any, _first_picked: int | None) -> None:
        self._picks += 1
        if (index := self._legal.index(move)) not in self.moves:
            self._toggle(index)

    def _entry(self, index: int, move: Any) -> Node:
        words = move_label(self.exercise.position, move)
        remove = button("Remove", partial(self._toggle, index), aria_label=f"Remove: {words}")
        return h("li", h("span", words), remove, key=str(index))

    def view(self, around: Around) -> Node:
        game, mark = self.exercise.position, around.pointer
        table = game_table(game, (), self._add, stamp=self._picks, hint=mark)
        check: Child = button("Check my list", self.card.check, look=MAIN, data_icon="✔")
        check = not around.is_right and check
        if self.moves:
            entries = map(self._entry, self.moves, self.value() or ())
            controls = [h("ul.nim-move-list", entries, aria_label="Your list"), check]
        else:
            how = h("p.nim-quiet", "Each move that you make joins your list.")
            controls = [how, check, self._none_wins_button()]
        return self._laid_out(table, controls, around)


class WholeGame(Answer):
    exercise: BeatComputer

    def begin(self) -> None:
        match = Match(self.exercise.position, "perfect", self.exercise.first)
        self.board = Board(
            match, self.audience, ("review",), lambda _: self.card.check(), on_move=self._moved
        )

    def _moved(self, match: Match) -> Effect | None:
        """The star goes at the slip, so that leaving the game before its end cannot save it."""
        turn = match.turns[-1]
        return self.card.spoil() if coach.is_slip(turn.before, turn.after) else None

    def value(self) -> Match:
        return self.board.match

    def save(self) -> dict[str, Any]:
        return self.board.save()

    def restore(self, saved: dict[str, Any]) -> None:
        self.board.restore(saved)

    @property
    def on_screen(self) -> BeatComputer:
        return self.exercise.during(self.board.match)

    def still_is(self, marked: dict[str, Any]) -> bool:
        return bool(marked["match"] == self.save()["match"])

    def view(self, around: Around) -> Node:
        words = [around.verdict, around.advice]
        self.board.offers = () if around.is_right else ("review",)  # a win here has no slip
        return self.board.view(helping(around), words=words, hint=around.pointer)
