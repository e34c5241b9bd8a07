"""An exercise on screen: its question, a way to answer, feedback, hints and a solution."""

from collections.abc import Sequence
from random import Random
from typing import Any

from ...games import Impartial
from ..play.match import Match
from ..teaching import coach
from ..teaching.assignments import Assignment, Attempts
from ..teaching.exercises.base import Exercise, Feedback, Verdict
from ..teaching.progress import Mark
from ..words.rules import rules_text
from .answers import ANSWERS
from .answers.base import Around
from .answers.choices import option_name
from .board import Board
from .cards import MOODS
from .story import Story
from .ui import Activity, Child, Effect, Node, button, h, says, tools

_MOST_DEALS = 12
_PICTURES = {Verdict.RIGHT: "🎉", Verdict.WRONG: "❌", Verdict.NOT_TRIED: "👆"}


class ExerciseCard(Activity):
    feedback: Feedback | None
    marked: dict[str, Any] | None  # the answer that the feedback is about
    replay: Board | None  # the game that shows why it was wrong
    story: Story | None  # the solution, while it is being played out

    def __init__(self, assignment: Assignment) -> None:
        self.assignment, self.audience = assignment, assignment.audience
        self._prefix = f"{assignment.lesson}.{assignment.number}"
        self.fact_prefixes = [self._prefix]
        self.deals = 0
        self._pose(None)

    def _pose(self, variant: Any) -> None:
        """Start on a dealt problem, or with None on the declared one."""
        self.variant = variant
        self.exercise = (
            self.assignment.exercise if variant is None else self.assignment.posed(variant)
        )
        self.answer = ANSWERS[self.exercise.form](self.exercise, self.audience, self)
        self.hints_shown, self.solution_shown, self.story = 0, False, None
        self.unmark()

    def save(self) -> dict[str, Any]:
        return {
            "draws": self.deals,
            "problem": self.variant,
            "answer": self.answer.save(),
            "marked": self.marked,
            "hints": self.hints_shown,
            "solution": self.solution_shown,
            "replay": self.replay and self.replay.save(),
        } | (self.story.save() if self.story else {})

    def restore(self, saved: dict[str, Any]) -> None:
        self.deals = saved["draws"]
        self._pose(saved["problem"])
        if saved["marked"]:
            self.answer.restore(saved["marked"])
            self._mark()
        if saved["replay"]:
            self._play_out()
        if self.replay:
            self.replay.restore(saved["replay"])
        self.answer.restore(saved["answer"])
        self.hints_shown, self.solution_shown = saved["hints"], saved["solution"]
        self.story = self._solution_story() if "frame" in saved else None
        if self.story:
            self.story.restore(saved)

    @property
    def _attempts(self) -> Attempts:
        return Attempts(self.assignment, self.facts)

    def _remember(self, facts: list[str]) -> Effect:
        own = (fact for fact in facts if fact.startswith(self._prefix))
        self.facts = sorted({*self.facts, *own})  # ahead of the browser, which will say the same
        return Effect("remember", facts)

    def _mark(self) -> Feedback:
        self.feedback = self.exercise.check(self.answer.value(), self.audience)
        self.marked = self.answer.save()
        return self.feedback

    def check(self) -> Effect | None:
        self.unmark()  # an answer that cannot be read must not stand beside an old verdict
        feedback = self._mark()
        if feedback.verdict is Verdict.RIGHT:
            self.hints_shown, self.solution_shown = 0, False  # they have done their work
            return self._remember(self._attempts.facts_when_solved(self.exercise))
        if feedback.verdict is Verdict.WRONG:
            return self._remember(
                self._attempts.facts_when_spoiled(self.exercise, feedback.misconception)
            )
        return None

    def withdraw_praise(self) -> None:
        # The reason why an answer was wrong stays, to be read while mending it.
        if self.feedback and self.feedback.verdict is Verdict.RIGHT:
            self.unmark()

    def unmark(self) -> None:
        self.feedback = self.marked = self.replay = None

    def spoil(self) -> Effect:
        return self._remember(self._attempts.facts_when_spoiled(self.exercise))

    def another(self) -> None:
        """Dealt from the declared problem, so that the difficulty does not drift."""
        self.deals += 1
        chance, attempts = (
            Random(f"{self.assignment.lesson}.{self.assignment.number} {self.deals}"),
            self._attempts,
        )

        def worth(variant: Any) -> tuple[bool, ...]:
            fresh, now = self.assignment.posed(variant), self.exercise
            return (
                fresh.identity != now.identity,
                not attempts.is_spoiled(fresh),
                face(fresh) != face(now),
            )

        dealt = []
        for _ in range(_MOST_DEALS):
            dealt.append(self.assignment.exercise.deal(chance))
            if all(worth(dealt[-1])):
                break
        self._pose(max(dealt, key=worth))

    def _hint(self) -> None:
        self.hints_shown += 1
        self.solution_shown = False
        self.answer.put_back()

    def _show_solution(self) -> Effect:
        self.hints_shown, self.solution_shown = 0, True
        self.answer.put_back()
        self.story = self._solution_story()
        return self.spoil()

    def _solution_story(self) -> Story | None:
        frames = [*self.answer.on_screen.frames(self.audience)]
        if not frames:
            return None
        frames[0] = frames[0]._replace(caption=f"Solution: {frames[0].caption}")
        return Story(frames, self.audience.young)

    def _play_out(self) -> None:
        assert self.feedback and self.feedback.refutation
        game, first = self.feedback.refutation
        self.replay = Board(Match(game, "perfect", first), self.audience, offers=("undo",))

    def _back(self) -> None:
        self.replay = self.story = None
        self.answer.put_back()

    def _help_buttons(self) -> Child:
        shown, most, again = self.hints_shown, self.exercise.hint_count, self.exercise.again
        hint = "Next hint" if 0 < shown < most else "Hint"
        return [
            most > 0 and button(hint, self._hint, enabled=shown < most, key="hint", data_icon="💡"),
            button("Solution", self._show_solution, data_icon="👀"),
            again and button(again, self.another, data_icon="🎲"),
            self.audience.young and h("speak"),
        ]

    def _advice(self) -> str:
        exercise, audience = self.answer.on_screen, self.audience
        if self.solution_shown:
            return f"Solution: {exercise.brief_solution(audience)}"
        hints = exercise.hints(audience)[: self.hints_shown] if self.hints_shown else ()
        return "\n".join(hints[-1:] if audience.young else hints)

    def _pointer(self) -> coach.Hint | None:
        exercise = self.answer.on_screen
        if self.solution_shown:
            return coach.Hint("", move=exercise.solution_move())
        if self.hints_shown > 1 and exercise.form == "move":
            return coach.hints(exercise.position, self.audience)[1]
        return None

    def _around(self) -> Around:
        feedback = self.feedback if self.marked and self.answer.still_is(self.marked) else None
        verdict = says("")
        if feedback:
            text = feedback.brief if self.audience.young else feedback.text
            verdict = says(text, MOODS[feedback.verdict])
            verdict.attrs["data-icon"] = _PICTURES[feedback.verdict]
        verdict.attrs.update(role="status", key="verdict")
        is_refuted = feedback is not None and feedback.refutation is not None
        return Around(
            verdict,
            feedback is not None and feedback.verdict is Verdict.RIGHT,
            is_refuted and button("Play it out", self._play_out, data_icon="🎮"),
            self._help_buttons(),
            says(self._advice(), key="advice"),
            self.solution_shown,
            feedback,
            self._pointer(),
        )

    def view(self) -> Node:
        attempts, heading = self._attempts, self.assignment.heading
        done = h(
            "done", facts=attempts.facts_for(Mark.SOLVED) + attempts.facts_for(Mark.FIRST_TIME)
        )
        question, back = self.exercise.question, "Back to the question"
        if self.story:
            body = h("div.nim-story", self.story.scene((back, "↩️", self._back)))
        elif self.replay:
            question = "Play it out, and see what happens."
            way_back = button(back, self._back, data_icon="❓")
            body = h(
                "div.nim-replay",
                self.replay.view(tools(way_back, self.audience.young and h("speak"))),
            )
        else:
            body = self.answer.view(self._around())
        body.attrs["stamp"] = f"{self.deals} {self.variant}"
        return h(
            "div.nim-exercise.nim-card" + ".nim-young" * self.audience.young,
            h("p.nim-heading", heading, done),
            not self.story and h("p.nim-question", question),
            body,
            role="group",
            aria_label=heading,
        )

    def preview(self) -> Sequence[Any]:
        return [self.assignment.heading, *face(self.exercise)]


def face(exercise: Exercise) -> list[str | Impartial]:
    """All that a learner is shown of a problem."""
    parts: list[str | Impartial] = [exercise.question]
    if exercise.position is not None:
        parts.append(exercise.position)
    elif exercise.rules:
        parts.append(rules_text(exercise.rules))
    if offered := [*map(option_name, exercise.options), *exercise.blanks]:
        parts.append(" | ".join(offered))
    return parts
