"""Small activities: rules to read aloud, a prediction, and two boards at once."""

from collections.abc import Sequence
from typing import Any

from ..teaching.exercises.base import Verdict
from .answers.forms import live_choices
from .ui import Activity, Fields, Node, h, says, submit, tools

MOODS = {Verdict.RIGHT: "right", Verdict.WRONG: "wrong", Verdict.NOT_TRIED: ""}


class ReadAloud(Activity):
    def __init__(self, lines: Sequence[str]) -> None:
        self.lines = lines

    def preview(self) -> Sequence[str]:
        return self.lines

    def view(self) -> Node:
        lines = h("ol", (h("li", line) for line in self.lines))
        return h("div.nim-aloud.nim-card", lines, tools(h("speak", text=" ".join(self.lines))))


class Prediction(Activity):
    """Not marked: saying what you expect is what makes the answer a surprise."""

    kept = ("ticked", "locked")

    def __init__(self, question: str, options: Sequence[str]) -> None:
        self.question, self.options = question, options
        self.ticked: list[int] = []
        self.locked = False

    def preview(self) -> Sequence[str]:
        return [self.question, " | ".join(self.options)]

    def _tick(self, fields: Fields) -> None:
        self.ticked, self.locked = fields.choices("choice", len(self.options))[:1], False

    def _lock(self, fields: Fields) -> None:
        self._tick(fields)
        self.locked = True

    def _reply(self) -> str:
        if not self.ticked:
            return "Choose one first."
        return f'Your prediction: "{self.options[self.ticked[0]]}". Now go and find out.'

    def view(self) -> Node:
        options = live_choices("Your prediction", self.options, self.ticked, self._tick, many=False)
        return h(
            "div.nim-card",
            h("p.nim-heading", "Predict"),
            h("p.nim-question", self.question),
            h("form", options, tools(submit("Lock it in")), on=self._lock),
            says(self._reply() if self.locked else ""),
        )


class SideBySide(Activity):
    kept = ("left", "right")

    def __init__(self, left: Activity, right: Activity) -> None:
        self.left, self.right = left, right

    def preview(self) -> Sequence[Any]:
        return [*self.left.preview(), *self.right.preview()]

    def view(self) -> Node:
        return h("div.nim-pair", h("div", self.left.view()), h("div", self.right.view()))
