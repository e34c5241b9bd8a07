"""The teacher's buttons for worksheets, answer keys and rules cards."""

import re
from collections.abc import Sequence
from functools import partial

from ... import syllabus
from ...views.ui import (
    Activity,
    Effect,
    Fields,
    Node,
    button,
    download,
    h,
    menu,
    says,
    submit,
    text_box,
    tools,
)
from ...words.notation import plain_text
from .pdf import Document
from .worksheets import SEED_DIGITS, rules_cards, worksheets

_CARDS = {"Nim rules card": "nim-rules", "MisNim+ rules card": "misnim-plus-rules"}


class WorksheetMaker(Activity):
    def __init__(self) -> None:
        self.lessons = {notebook.title: notebook for notebook in syllabus.lessons().values()}
        self.message = ""

    def preview(self) -> Sequence[str]:
        return ["Buttons for worksheets, answer keys and rules cards show here."]

    def _save(self, name: str, document: Document) -> Effect:
        self.message = f"Look for {name}.pdf in your downloads."
        return download(f"{name}.pdf", "application/pdf", document.pdf())

    def _make(self, fields: Fields) -> Effect:
        if not (notebook := self.lessons.get(fields.text("lesson"))):
            raise ValueError("Choose a lesson first.")
        sheet, key = worksheets(notebook, _seed(fields.text("seed"))).items()
        return self._save(*(key if fields.text("paper") == "key" else sheet))

    def _card(self, name: str) -> Effect:
        return self._save(name, rules_cards()[name])

    def view(self) -> Node:
        form = h(
            "form.nim-tools",
            menu("Lesson", self.lessons, next(iter(self.lessons), ""), name="lesson"),
            text_box("Seed (optional)", "seed", inputmode="numeric"),
            tools(submit("Worksheet"), submit("Answer key", name="paper", value="key")),
            on=self._make,
        )
        cards = (button(words, partial(self._card, name)) for words, name in _CARDS.items())
        return h("div.nim-worksheets.nim-card", form, tools(cards), says(self.message, "right"))


def _seed(text: str) -> int | None:
    text = plain_text(text).strip()
    if text and not re.fullmatch(rf"-?\d{{1,{SEED_DIGITS}}}", text):
        raise ValueError("A seed is a whole number, like 7. Leave it empty to match the screen.")
    return int(text) if text else None
