"""An exercise on screen: its question, a way to answer, feedback, hints and a solution."""

from collections.abc import Sequence
from functools import partial
from random import Random
from typing import Any

from ..engine.position import Move, Position
from ..play.match import Match
from ..teaching.exercises.base import Exercise, Feedback, Verdict
from ..teaching.explain import Voice, move_words
from ..teaching.progress import Mark, Progress
from ..words.notation import dashed
from ..words.rules import rules_text
from .board import Board
from .cards import MOODS
from .table import game_table
from .ui import (
    MAIN,
    Activity,
    Child,
    Effect,
    Fields,
    Node,
    button,
    choices,
    dots,
    flag,
    h,
    says,
    submit,
    text_box,
    tools,
)

_LAST_READ_ALOUD_LESSON = 3
_MOST_DOTS = 15


class ExerciseCard(Activity):
    def __init__(
        self, lesson: int, number: int, exercise: Exercise, label: str, voice: Voice
    ) -> None:
        self.lesson, self.number, self.declared = lesson, number, exercise
        self.heading = f"Exercise {number}" + f" · {label}" * bool(label)
        self.voice = voice
        self.chance = Random(f"{lesson}.{number}")
        self.serial = 0
        self._pose(exercise)

    def _pose(self, exercise: Exercise) -> None:
        self.exercise = exercise
        self.serial += 1
        self.help_shown = 0  # one or two hints, or 3 for the solution
        self.helped = False
        self.answer: list[Any] = []  # the moves listed, or the steps put in order
        self._retry()

    def _retry(self) -> None:
        self.feedback: Feedback | None = None
        self.replay: Board | None = None
        exercise = self.exercise
        if exercise.position and exercise.form in ("move", "game"):
            match = Match(exercise.position, "perfect", exercise.first, self.chance.getrandbits(32))
            self.game = Board(match, self.voice, offers=("review",), on_finish=self.check)

    def another(self) -> None:
        # Drawn from the declared problem, so that the difficulty does not drift.
        for _ in range(5):
            fresh = self.declared.another(self.chance)
            if _face(fresh) != _face(self.exercise):
                break
        self._pose(fresh)

    def check(self, answer: Any) -> Effect | None:
        feedback = self.feedback = self.exercise.check(answer, self.voice)
        if feedback.verdict is Verdict.NOT_TRIED:
            return None
        if feedback.verdict is Verdict.WRONG:
            mark, self.helped = Mark.TRIED, True
        else:
            mark = Mark.SOLVED if self.helped else Mark.FIRST_TIME
        beliefs = {(self.lesson, feedback.misconception)} if feedback.misconception else set()
        return Effect("remember", Progress({(self.lesson, self.number): mark}, beliefs).facts())

    def _help(self, step: int) -> None:
        self.help_shown = step
        self.helped |= step == 3
        if self.exercise.form == "move" and self.game.match.turns:
            self._retry()  # help speaks of the piles as they were set

    def _play_out(self) -> None:
        if self.feedback and self.feedback.refutation:
            position, first = self.feedback.refutation
            match = Match(position, "perfect", first, self.chance.getrandbits(32))
            self.replay = Board(match, self.voice, offers=("undo",))

    def _pick_one(self, move: Any, first: int | None) -> Effect | None:
        self.game.match.play(move, first)
        return self.check(self.game.match.turns[-1].move)

    def _toggle(self, item: Move | int) -> None:
        self.feedback = None
        if item in self.answer:
            self.answer.remove(item)
        else:
            self.answer.append(item)

    def _move_form(self, position: Position) -> tuple[Node, Child]:
        turns = self.game.match.turns
        table = game_table(
            position,
            turns,
            None if turns else self._pick_one,
            stamp=self.serial,
            finished=bool(turns),
        )
        if turns:
            return table, button("Try again", self._retry)
        return table, button("No move wins", partial(self.check, []))

    def _moves_form(self, position: Position) -> tuple[Node, Child]:
        def add(move: Any, _first: int | None) -> None:
            self.serial += 1
            if move not in self.answer:
                self._toggle(move)

        def entry(move: Move) -> Node:
            words = move_words(position, move)
            return button(f"{words} ✕", partial(self._toggle, move), aria_label=f"Remove {words}")

        check = button("Check my list", lambda: self.check(self.answer or None), look=MAIN)
        none = not self.answer and button("No move wins", partial(self.check, []))
        how = not self.answer and h("p.nim-quiet", "Each move that you make joins your list.")
        return game_table(position, (), add, stamp=self.serial), [
            how,
            map(entry, self.answer),
            check,
            none,
        ]

    def _form(self, help_buttons: Child) -> Node:
        exercise = self.exercise
        if exercise.form == "order":
            body = h("div.nim-choices.nim-lines", map(self._step, range(len(exercise.options))))
        elif exercise.form == "numbers":
            boxes = (text_box(label, "blank", inputmode="numeric") for label in exercise.blanks)
            body = h("div.nim-blanks.nim-tools", boxes)
        else:
            options = [_option(option) for option in exercise.options]
            long = any(isinstance(option, str) and len(option) > 30 for option in exercise.options)
            body = choices("Your answer", options, many=exercise.form == "marks", lines=long)
        body.attrs["key"] = f"problem{self.serial}"

        def on(fields: Fields) -> Effect | None:
            if exercise.form == "numbers":
                return self.check(fields.get("blank", [])[: len(exercise.blanks)])
            if exercise.form == "order":
                return self.check(self.answer)
            return self.check(fields.choices("choice", len(exercise.options)))

        return h("form", body, tools(submit("Check"), help_buttons), on=on)

    def _step(self, index: int) -> Node:
        placed = index in self.answer
        place = h("span.nim-place", str(self.answer.index(index) + 1) if placed else "")
        label: Child = [place, str(self.exercise.options[index])]
        press = partial(self._toggle, index)
        return button(label, press, look="nim-choice", aria_pressed=flag(placed))

    def _help_buttons(self) -> Child:
        shown = self.help_shown
        hint = "Next hint" if shown == 1 else "Hint"
        return [
            button(hint, partial(self._help, shown % 3 + 1), enabled=shown != 2, key="hint"),
            button("Solution", partial(self._help, 3), enabled=shown < 3),
            button(self.exercise.again, self.another),
            self.lesson <= _LAST_READ_ALOUD_LESSON and h("speak", text=self.exercise.question),
        ]

    def _verdict(self) -> Node:
        playing_again = self.exercise.form == "game" and self.game.match.position.winner is None
        feedback = None if playing_again else self.feedback
        node = says(feedback.text, MOODS[feedback.verdict]) if feedback else says("")
        node.attrs.update(role="status", key="verdict")
        return node

    def _play_out_button(self) -> Child:
        refuted = bool(self.feedback and self.feedback.refutation)
        return refuted and button("Play it out", self._play_out)

    def _advice(self) -> Node:
        if self.help_shown == 3:
            return says(f"Solution: {self.exercise.solution(self.voice)}", key="advice")
        hints = self.exercise.hints(self.voice)[: self.help_shown] if self.help_shown else ()
        return says("\n".join(hints), key="advice")

    def _body(self) -> Node:
        exercise, position = self.exercise, self.exercise.position
        helping = h("div.nim-help.nim-tools", self._help_buttons())
        if exercise.form == "game":
            return self.game.view([self._verdict(), helping, self._advice()])
        if position and exercise.form in ("move", "moves"):
            form = self._move_form if exercise.form == "move" else self._moves_form
            table, controls = form(position)
            controls = tools(controls, self._play_out_button())
            side = h("div.nim-stack", self._verdict(), controls, helping, self._advice())
            return h("div.nim-play", table, side)
        form_node = self._form([self._help_buttons(), self._play_out_button()])
        answer = h("div.nim-stack", form_node, self._verdict(), self._advice())
        if position:
            return h("div.nim-play.nim-given", game_table(position, finished=True), answer)
        rules = h("p.nim-quiet", rules_text(exercise.rules)) if exercise.rules else None
        return h("div.nim-stack", rules, answer)

    def view(self) -> Node:
        solved = [
            Progress({(self.lesson, self.number): mark}).facts()[0]
            for mark in (Mark.SOLVED, Mark.FIRST_TIME)
        ]
        body = self._body()
        body.attrs["hidden"] = bool(self.replay)  # not removed, which would lose the answer so far
        question = "Play it out, and see what happens." if self.replay else self.exercise.question
        return h(
            "div.nim-exercise.nim-card",
            h("p.nim-heading", self.heading, h("done", facts=solved)),
            h("p.nim-question", question),
            body,
            self.replay is not None
            and h(
                "div.nim-replay",
                self.replay.view(tools(button("Back to the question", self._retry))),
            ),
            role="group",
            aria_label=self.heading,
        )

    def preview(self) -> Sequence[str | Position]:
        return [self.heading, *_face(self.exercise)]


def _face(exercise: Exercise) -> list[str | Position]:
    """All that a learner is shown of a problem."""
    face: list[str | Position] = [exercise.question]
    if exercise.position:
        face.append(exercise.position)
    elif exercise.rules:
        face.append(rules_text(exercise.rules))
    if offered := [*map(_option_name, exercise.options), *exercise.blanks]:
        face.append(" | ".join(offered))
    return face


def _option_name(option: str | Position) -> str:
    return option if isinstance(option, str) else dashed(option.heaps, zeros=True)


def _option(option: str | Position) -> Child:
    if isinstance(option, str) or len(option.heaps) == 1 or max(option.heaps) > _MOST_DOTS:
        return _option_name(option)
    return h("span.nim-mini", _option_name(option), map(dots, option.heaps))
