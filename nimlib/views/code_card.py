"""A code task on screen: its question, the verdict on the cell's function, hints and a solution."""

from collections.abc import Sequence
from functools import partial

from ..teaching.code_tasks.exercise import CodeTask
from ..teaching.exercises.base import Verdict
from ..teaching.exercises.slot import Slot
from ..teaching.progress import Mark, Progress
from .cards import MOODS
from .ui import Activity, Child, Effect, Node, button, h, says, tools


class CodeCard(Activity):
    kept = ("hints_shown", "solution_shown")

    def __init__(self, slot: Slot, task: CodeTask) -> None:
        self.slot, self.task = slot, task
        self.hints_shown, self.solution_shown = 0, False
        self.fact_prefixes = [f"{slot.lesson}.{slot.number}="]
        self.facts = None
        self._earned: Mark | None = None

    def preview(self) -> Sequence[str]:
        return [self.slot.heading, self.task.question, self.task.result.feedback.text]

    def _facts(self, mark: Mark) -> list[str]:
        return Progress({(self.slot.lesson, self.slot.number): mark}).facts()

    def _remember(self) -> Child:
        """The mark for this run of the cell. It is settled once the earlier marks are known."""
        verdict = self.task.result.feedback.verdict
        if verdict is Verdict.NOT_TRIED:
            return None
        if verdict is Verdict.WRONG:
            self._earned = Mark.TRIED
        elif self._earned is None and self.facts is not None:
            before = Progress.from_facts(self.facts).mark(self.slot.lesson, self.slot.number)
            self._earned = Mark.SOLVED if before in (Mark.TRIED, Mark.SOLVED) else Mark.FIRST_TIME
        return self._earned is not None and h("remember", facts=self._facts(self._earned))

    def _show_solution(self) -> Effect | None:
        self.solution_shown = not self.solution_shown
        return Effect("remember", self._facts(Mark.TRIED)) if self.solution_shown else None

    def view(self) -> Node:
        task, voice, heading = self.task, self.slot.voice, self.slot.heading
        feedback, printed = task.result
        verdict = says(feedback.text, MOODS[feedback.verdict], key="verdict")
        verdict.attrs["role"] = "status"
        hint = button(
            "Next hint" if self.hints_shown == 1 else "Hint",
            partial(setattr, self, "hints_shown", self.hints_shown + 1),
            enabled=self.hints_shown < 2,
            key="hint",
        )
        label = "Hide the solution" if self.solution_shown else "Solution"
        done = h("done", facts=self._facts(Mark.SOLVED) + self._facts(Mark.FIRST_TIME))
        return h(
            "div.nim-exercise.nim-card",
            h("p.nim-heading", heading, done),
            h("p.nim-question", task.question),
            _listing("For example", "\n".join(task.examples)),
            verdict,
            bool(printed) and _listing("It printed", printed),
            tools(hint, button(label, self._show_solution, key="solution")),
            says("\n".join(task.hints(voice)[: self.hints_shown]), key="advice"),
            self.solution_shown and _listing("One solution", task.solution(voice)),
            self._remember(),
            role="group",
            aria_label=heading,
        )


def _listing(title: str, code: str) -> Node:
    return h("figure.nim-listing", h("figcaption.nim-quiet", title), h("pre", code), key=title)
