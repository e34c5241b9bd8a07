"""A code task on screen: its question, the verdict on the cell's function, hints and a solution."""

from collections.abc import Sequence
from functools import partial

from ..teaching.assignments import Assignment
from ..teaching.code_tasks.exercise import CodeTask
from ..teaching.exercises.base import Verdict
from ..teaching.progress import Mark, Progress
from .cards import MOODS
from .ui import Activity, Child, Effect, Node, button, h, says, tools


class CodeCard(Activity):
    kept = ("hints_shown", "solution_shown")

    def __init__(self, assignment: Assignment | None, task: CodeTask) -> None:
        """With no assignment, it stores no mark."""
        self.assignment, self.task = assignment, task
        self.heading = assignment.heading if assignment else "Code it"
        self.hints_shown, self.solution_shown = 0, False
        self.facts = None
        self._earned: Mark | None = None
        self._is_stored = False

    def preview(self) -> Sequence[str]:
        return [self.heading, self.task.question, self.task.result.feedback.text]

    def _facts(self, *marks: Mark) -> list[str]:
        if (assignment := self.assignment) is None:
            return []
        return [
            Progress({(assignment.lesson, assignment.number): mark}).facts()[0] for mark in marks
        ]

    def _remember(self) -> Child:
        """A node that asks the browser to store this run's mark.

        A right answer's mark depends on the stored marks, so it waits for them. The node goes once
        the mark is stored, or the next pupil would get the mark after progress is cleared.
        """
        verdict, known = self.task.result.feedback.verdict, {*(self.facts or ())}
        if verdict is Verdict.NOT_TRIED or self.assignment is None:
            return None
        # Set here and not in __init__, so that a blank task does not ask for its stored marks.
        self.fact_prefixes = [f"{self.assignment.lesson}.{self.assignment.number}="]
        if verdict is Verdict.WRONG:
            self._earned = Mark.TRIED
        elif self._earned is None and self.facts is not None:
            was_helped = known.intersection(self._facts(Mark.TRIED, Mark.SOLVED))
            self._earned = Mark.SOLVED if was_helped else Mark.FIRST_TIME
        if self._earned is None:
            return None
        self._is_stored |= known.issuperset(self._facts(self._earned))
        return not self._is_stored and h("remember", facts=self._facts(self._earned))

    def _show_solution(self) -> Effect | None:
        self.solution_shown = not self.solution_shown
        return Effect("remember", self._facts(Mark.TRIED)) if self.solution_shown else None

    def view(self) -> Node:
        task = self.task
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
        done = h("done", facts=self._facts(Mark.SOLVED, Mark.FIRST_TIME))
        return h(
            "div.nim-exercise.nim-card",
            h("p.nim-heading", self.heading, done),
            h("p.nim-question", task.question),
            _listing("For example", "\n".join(task.examples), wraps=True),
            verdict,
            bool(printed) and _listing("It printed", printed),
            tools(hint, button(label, self._show_solution, key="solution")),
            says("\n".join(task.hints()[: self.hints_shown]), key="advice"),
            self.solution_shown and _listing("One solution", task.solution()),
            self._remember(),
            role="group",
            aria_label=self.heading,
        )


def _listing(title: str, code: str, *, wraps: bool = False) -> Node:
    """Code scrolls sideways, since wrapping would muddle Python's indents."""
    tag = "pre.nim-wraps" if wraps else "pre"
    lines = h(tag, code, tabindex=0, role="group", aria_label=title)
    return h("figure.nim-listing", h("figcaption.nim-quiet", title), lines, key=title)
