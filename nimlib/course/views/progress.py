"""Progress kept in the browser: a lesson's hand-in card, and what the start page shares with it."""

from collections.abc import Sequence
from functools import partial

from ..teaching.progress import MARK_WORDS, Mark, Progress
from .ui import Action, Activity, Child, Effect, Node, button, h, tools

PIPS = {Mark.NOT_TRIED: "○", Mark.TRIED: "◐", Mark.SOLVED: "●", Mark.FIRST_TIME: "★"}
# Wide spaces between the entries, and no line break inside one.
PIP_KEY = "\u2003".join(
    f"{PIPS[m]} {text}".replace(" ", "\u00a0") for m, text in MARK_WORDS.items()
)


def lesson_marks(
    progress: Progress, lesson: int, exercises: Sequence[int], optional: Sequence[int]
) -> list[Mark]:
    """An optional task counts only once it is solved, so it never makes anyone look unfinished."""
    extras = [n for n in optional if progress.mark(lesson, n) >= Mark.SOLVED]
    return [progress.mark(lesson, number) for number in sorted({*exercises, *extras})]


def score(marks: Sequence[Mark]) -> Child:
    pips = h("span.nim-pips", "".join(PIPS[mark] for mark in marks), aria_hidden=True)
    solved = sum(mark >= Mark.SOLVED for mark in marks)
    return [pips, f" {solved}\u00a0of\u00a0{len(marks)}"]


class ProgressCard(Activity):
    """Shows the browser's progress, and asks before it throws any away."""

    fact_prefixes = ("",)
    asking = ""  # the name of the effect that awaits confirmation

    def _ask(self, effect: str) -> None:
        self.asking = effect

    def _confirmation(self, text: str, no: str, yes: str, do: Action) -> Node:
        def agree() -> Effect | None:
            self.asking = ""
            return do()

        # No comes first, so that the second half of a double click cannot do anything.
        answers = tools(button(no, partial(self._ask, ""), primary=True), button(yes, agree))
        return h("div.nim-stack.nim-asking", h("p", text, role="alert"), answers)

    def _clear_button(self, *beside: Node) -> Node:
        if self.asking != "forget":
            ask = partial(self._ask, "forget")
            return tools(beside, button("Clear my progress", ask, data_icon="🗑️"))
        return self._confirmation(
            "Clear the marks, games and answers of every lesson from this browser?",
            "No, keep my progress",
            "Yes, clear every lesson",
            partial(Effect, "forget"),
        )


class HandIn(ProgressCard):
    def __init__(
        self,
        lesson: int,
        exercises: Sequence[int],
        work_keys: Sequence[str],
        optional: Sequence[int] = (),
    ) -> None:
        self.lesson, self.exercises, self.optional = lesson, exercises, optional
        self.work_keys = work_keys

    def preview(self) -> Sequence[str]:
        numbers = [str(number) for number in self.exercises or self.optional]
        if len(numbers) == 1:
            return [f"Your hand-in code for exercise {numbers[0]} shows here."]
        return [f"Your hand-in code for exercises {', '.join(numbers)} shows here."]

    def _restart_button(self) -> Node:
        if self.asking != "restart":
            ask = partial(self._ask, "restart")
            css = "nim-button.nim-restart"
            return self._clear_button(
                button("Start this lesson again", ask, css=css, data_icon="🔄")
            )
        return self._confirmation(
            "Start this lesson again? Its games and answers go back to the start. Marks stay.",
            "No, carry on",
            "Yes, start again",
            partial(Effect, "restart", list(self.work_keys)),
        )

    def view(self) -> Node:
        progress = Progress.from_facts(self.facts)
        marks = lesson_marks(progress, self.lesson, self.exercises, self.optional)
        return h(
            "div.nim-hand-in.nim-card",
            h("p.nim-heading", "Your hand-in code"),
            bool(marks) and h("p", score(marks), " solved."),
            h(
                "p.nim-quiet",
                f"{PIP_KEY}\nIf your teacher asks, give them this code. It holds no name.",
            ),
            h("copy", text=progress.hand_in_code(self.lesson), name="hand-in code"),
            self._restart_button(),
            data_lesson=self.lesson,
        )
