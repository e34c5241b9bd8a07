"""Answers that are filled in and then checked: ticks, steps in order, and typed numbers."""

from abc import abstractmethod
from collections.abc import Sequence
from functools import partial
from itertools import zip_longest
from typing import cast

from ...engine.position import Position
from ...engine.values import why_no_values
from ...teaching.voice import Idea
from ...words.notation import dashed
from ...words.rules import rules_text
from ..table import game_table
from ..ui import (
    Child,
    Effect,
    Fields,
    Handler,
    Node,
    button,
    choices,
    dots,
    flag,
    h,
    submit,
    text_box,
    tools,
)
from .base import Answer, Around, toggle

_MOST_DOTS = 15
_LONG_OPTION = 30
_LONGEST_TEXT = 200


class _Form(Answer):
    @abstractmethod
    def _controls(self) -> Child: ...

    def _read(self, fields: Fields) -> None:
        """Take in what the form holds."""

    def _draft(self, fields: Fields) -> None:
        before = self.value()
        self._read(fields)
        if self.value() != before:
            self.card.changed()

    def _submit(self, fields: Fields) -> Effect | None:
        self._read(fields)
        return self.card.check()

    def view(self, around: Around) -> Node:
        buttons = tools(submit("Check"), around.help, around.play_out)
        form = h("form", self._controls(), buttons, on=self._submit)
        answer = h("div.nim-stack", form, around.verdict, around.advice)
        game, rules = self.exercise.position, self.exercise.rules
        if game is not None:
            return h("div.nim-play.nim-given", game_table(game, finished=True), answer)
        return h("div.nim-stack", rules is not None and h("p.nim-quiet", rules_text(rules)), answer)


class Ticks(_Form):
    """Tick boxes, or radio buttons where just one option is right."""

    kept = ("ticked", "jottings")

    def begin(self) -> None:
        self.ticked: list[int] = []
        self.jottings: list[str] = []

    def value(self) -> list[int]:
        return self.ticked

    def _read(self, fields: Fields) -> None:
        self.ticked = fields.choices("choice", len(self.exercise.options))
        self.jottings = _texts(fields, "jotting", len(self._piles_with_values()))

    def _piles_with_values(self) -> list[int]:
        """On a number strip, once values are known, there is room to work them out."""
        games = [option for option in self.exercise.options if isinstance(option, Position)]
        is_strip = all(len(g.heaps) == 1 and g.take and not why_no_values(g) for g in games)
        wanted = is_strip and self.exercise.position is None and self.voice.knows(Idea.PILE_VALUES)
        return [game.heaps[0] for game in games] if wanted else []

    def _controls(self) -> Child:
        options = self.exercise.options
        is_long = any(isinstance(option, str) and len(option) > _LONG_OPTION for option in options)
        ticks = live_choices(
            "Your answer",
            [*map(_option, options)],
            self.ticked,
            self._draft,
            many=self.exercise.form == "marks",
            lines=is_long,
        )
        labels = [f"Value of {size}" for size in self._piles_with_values()]
        boxes = _boxes(labels, "jotting", self.jottings, self._draft, digits_only=True)
        return [ticks, bool(labels) and h("details", h("summary", "Space to write values"), boxes)]


class Steps(_Form):
    kept = ("order",)

    def begin(self) -> None:
        self.order: list[int] = []

    def value(self) -> list[int]:
        return self.order

    def _toggle(self, index: int) -> None:
        toggle(self.order, index)
        self.card.unmark()

    def _step(self, index: int) -> Node:
        placed = index in self.order
        place = h("span.nim-place", str(self.order.index(index) + 1) if placed else "")
        label: Child = [place, str(self.exercise.options[index])]
        press = partial(self._toggle, index)
        return button(label, press, look="nim-choice", aria_pressed=flag(placed))

    def _controls(self) -> Child:
        return h("div.nim-choices.nim-lines", map(self._step, range(len(self.exercise.options))))


class Blanks(_Form):
    kept = ("typed",)

    def begin(self) -> None:
        self.typed: list[str] = []

    def value(self) -> list[str]:
        return self.typed

    def _read(self, fields: Fields) -> None:
        self.typed = _texts(fields, "blank", len(self.exercise.blanks))

    def _controls(self) -> Child:
        exercise = self.exercise
        return _boxes(exercise.blanks, "blank", self.typed, self._draft, exercise.digits_only)


def live_choices(
    label: str,
    options: Sequence[Child],
    ticked: Sequence[int],
    on: Handler,
    *,
    many: bool,
    lines: bool = False,
) -> Node:
    """Choices that tell Python of each tick, and show those that it holds."""
    node = choices(label, options, many=many, lines=lines)
    for index, choice in enumerate(node.children):
        box = cast(Node, cast(Node, choice).children[0])
        box.attrs["checked"] = index in ticked
    node.attrs["draft"] = True
    return node._replace(handler=on)


def _texts(fields: Fields, name: str, how_many: int) -> list[str]:
    return [text[:_LONGEST_TEXT] for text in fields.get(name, [])[:how_many]]


def _boxes(
    labels: Sequence[str], name: str, typed: Sequence[str], on: Handler, digits_only: bool
) -> Node:
    keys = "numeric" if digits_only else None
    boxes = (
        text_box(label, name, text, inputmode=keys, maxlength=_LONGEST_TEXT, live=True)
        for label, text in zip_longest(labels, typed, fillvalue="")
    )
    return h("div.nim-blanks.nim-tools", boxes, on=on, draft=True)


def option_name(option: str | Position) -> str:
    return option if isinstance(option, str) else dashed(option.heaps, zeros=True)


def _option(option: str | Position) -> Child:
    if isinstance(option, str) or len(option.heaps) == 1 or max(option.heaps) > _MOST_DOTS:
        return option_name(option)
    return h("span.nim-mini", option_name(option), map(dots, option.heaps))
