"""Progress kept in the browser: the whole course on the start page, and one lesson's hand-in."""

from collections.abc import Sequence

from .. import syllabus
from ..teaching.progress import MARK_WORDS, Mark, Progress
from .ui import (
    Activity,
    Child,
    Effect,
    Fields,
    Node,
    button,
    data_table,
    h,
    says,
    submit,
    text_box,
    tools,
)

PIPS = {Mark.NOT_TRIED: "○", Mark.TRIED: "◐", Mark.SOLVED: "●", Mark.FIRST_TIME: "★"}
# Wide spaces between the entries, and no line break inside one.
PIP_KEY = "\u2003".join(
    f"{PIPS[m]} {text}".replace(" ", "\u00a0") for m, text in MARK_WORDS.items()
)


class _FromBrowser(Activity):
    fact_prefixes = ("",)

    def __init__(self) -> None:
        self.confirming = False

    def _clear_buttons(self) -> Node:
        def ask(confirming: bool) -> None:
            self.confirming = confirming

        def clear() -> Effect:
            self.confirming = False
            return Effect("forget")

        if not self.confirming:
            return tools(button("Clear my progress", lambda: ask(True), enabled=bool(self.facts)))
        # Keep comes first, so that the second half of a double click cannot clear anything.
        keep = button("No, keep my progress", lambda: ask(False))
        return tools(keep, button("Yes, clear every lesson", clear))


def _pips(progress: Progress, lesson: int, exercises: Sequence[int]) -> Child:
    marks = [progress.mark(lesson, number) for number in exercises]
    pips = h("span.nim-pips", "".join(PIPS[mark] for mark in marks), aria_hidden="true")
    solved = sum(mark >= Mark.SOLVED for mark in marks)
    return [pips, f" {solved}\u00a0of\u00a0{len(marks)}"]


class CourseProgress(_FromBrowser):
    def __init__(self) -> None:
        super().__init__()
        self.lessons = {n: (nb.title, nb.exercise_numbers) for n, nb in syllabus.lessons().items()}
        self.message = ""

    def preview(self) -> Sequence[str]:
        return ["Your progress through the lessons shows here."]

    def _load(self, fields: Fields) -> Effect:
        facts = Progress.from_code(fields.text("code")).facts()
        self.message = "That progress has been added to what was here."
        return Effect("remember", facts)

    def view(self) -> Node:
        progress = Progress.from_facts(self.facts)
        rows = [
            [title, _pips(progress, n, numbers)] for n, (title, numbers) in self.lessons.items()
        ]
        paste = text_box("Paste a progress code", "code")
        moving = h(
            "div.nim-stack",
            h("p", "To carry on somewhere else, take this progress code with you."),
            h("copy", text=progress.code(), name="progress code"),
            h("form.nim-tools", paste, submit("Add it"), on=self._load),
            says(self.message, "right"),
            self._clear_buttons(),
        )
        lessons = data_table("nim-list", ["Lesson", "Solved"], rows, PIP_KEY)
        return h("div.nim-progress.nim-card", h("div.nim-play", lessons, moving))


class HandIn(_FromBrowser):
    def __init__(self, lesson: int, exercises: Sequence[int], work_keys: Sequence[str]) -> None:
        super().__init__()
        self.work_keys = work_keys  # for Effect("restart", work_keys)
        self.lesson, self.exercises = lesson, exercises

    def preview(self) -> Sequence[str]:
        return [
            f"Your hand-in code for exercises {', '.join(map(str, self.exercises))} shows here."
        ]

    def view(self) -> Node:
        progress = Progress.from_facts(self.facts)
        return h(
            "div.nim-hand-in.nim-card",
            h("p.nim-heading", "Your hand-in code"),
            h("p", _pips(progress, self.lesson, self.exercises), " solved."),
            h(
                "p.nim-quiet",
                f"{PIP_KEY}\nIf your teacher asks, give them this code. It holds no name.",
            ),
            h("copy", text=progress.hand_in_code(self.lesson), name="hand-in code"),
            self._clear_buttons(),
        )
