"""Small activities: rules to read aloud, a prediction, a checker's verdict, two boards at once."""

from collections.abc import Sequence

from ..engine.position import Position
from ..teaching.exercises.base import Feedback, Verdict
from .ui import Activity, Fields, Node, choices, h, says, submit, tools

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

    def __init__(self, question: str, options: Sequence[str]) -> None:
        self.question, self.options, self.reply = question, options, ""

    def preview(self) -> Sequence[str]:
        return [self.question, " | ".join(self.options)]

    def _commit(self, fields: Fields) -> None:
        self.reply = "Choose one first."
        for index in fields.choices("choice", len(self.options)):
            self.reply = f'Your prediction: "{self.options[index]}". Now go and find out.'

    def view(self) -> Node:
        options = choices("Your prediction", self.options, many=False)
        return h(
            "div.nim-card",
            h("p.nim-heading", "Predict"),
            h("p.nim-question", self.question),
            h("form", options, tools(submit("Lock it in")), on=self._commit),
            says(self.reply),
        )


class CodeVerdict(Activity):
    def __init__(self, feedback: Feedback) -> None:
        self.feedback = feedback

    def preview(self) -> Sequence[str]:
        return [self.feedback.text]

    def view(self) -> Node:
        return says(self.feedback.text, MOODS[self.feedback.verdict])


class SideBySide(Activity):
    def __init__(self, *activities: Activity) -> None:
        self.activities = activities

    def preview(self) -> Sequence[str | Position]:
        return [part for activity in self.activities for part in activity.preview()]

    def view(self) -> Node:
        return h("div.nim-pair", (h("div", activity.view()) for activity in self.activities))
