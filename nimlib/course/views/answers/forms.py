"""Answers that are filled in and then checked: ticks, steps in order, and typed numbers."""

from abc import abstractmethod
from collections.abc import Sequence
from functools import partial
from itertools import zip_longest
from typing import Any

from ....nim import Position
from ....values import why_no_values
from ...play.match import Match
from ...teaching.audience import Idea
from ...teaching.coach import Hint
from ..table import game_table, play_area, rule_badges
from ..ui import Child, Effect, Fields, Handler, Node, button, flag, h, submit, text_box, tools
from .base import Answer, Around, toggle
from .choices import live_choices, option_face

_LONG_OPTION = 30
_LONGEST_TEXT = 200


class _Form(Answer):
    @abstractmethod
    def _controls(self, around: Around) -> Child: ...

    def _read(self, fields: Fields) -> None:
        """Take in what the form holds."""

    def _draft(self, fields: Fields) -> None:
        before = self.value()
        self._read(fields)
        if self.value() != before:
            self.card.withdraw_praise()

    def _submit(self, fields: Fields) -> Effect | None:
        self._read(fields)
        self.put_back()
        return self.card.check()

    def _check_button(self, around: Around) -> Child:
        return not around.is_right and submit("Check", data_icon="✔")

    def _form(self, around: Around) -> Node:
        buttons = tools(self._check_button(around), around.play_out, around.help)
        return h("form", self._controls(around), buttons, on=self._submit)

    def view(self, around: Around) -> Node:
        rules = self.exercise.rules
        badges = rules is not None and rule_badges(rules)
        return h("div.nim-stack", badges, self._form(around), around.verdict, around.advice)


# By whether it is about the first player, and whether the game is over.
_TRIAL_NEWS = {
    (True, False): "First player's turn.",
    (False, False): "Second player's turn.",
    (True, True): "The first player wins this try.",
    (False, True): "The second player wins this try.",
}


class Ticks(_Form):
    """Options to mark, or to choose one of. A game that is given can be tried, unmarked."""

    kept = ("ticked", "jottings", "tried")

    def begin(self) -> None:
        self.ticked: list[int] = []
        self.jottings: list[str] = []
        self.tried: list[list[int]] = []  # each move's place among the moves, and its first counter

    def value(self) -> list[int]:
        return self.ticked

    def _read(self, fields: Fields) -> None:
        self.ticked = fields.choices("choice", len(self.exercise.options))
        self.jottings = _texts(fields, "jotting", len(self._piles_with_values()))

    def _piles_with_values(self) -> list[int]:
        """On a number strip, once values are known, there is room to work them out."""
        games = self.exercise.positions
        is_strip = all(len(g.heaps) == 1 and g.take and not why_no_values(g) for g in games)
        wanted = (
            is_strip and self.exercise.position is None and self.audience.knows(Idea.PILE_VALUES)
        )
        return [game.heaps[0] for game in games] if wanted else []

    def put_back(self) -> None:
        self.tried = []

    def _trial(self) -> Match:
        match = Match(self.exercise.position, "friend")
        for index, first in self.tried:
            match.play([*match.position.moves()][index], first)
        return match

    def _try(self, move: Any, first: int | None) -> None:
        match = self._trial()
        index = [*match.position.moves()].index(move)
        match.play(move, first)
        self.tried.append([index, match.turns[-1].first_picked])

    def _given(self, around: Around) -> Node:
        match, feedback = self._trial(), around.feedback
        game, hint = match.position, around.pointer
        if feedback and feedback.option is None:
            hint = Hint("", move=feedback.ringed)
        is_first = (game.to_move if game.winner is None else game.winner) == match.start.to_move
        news = _TRIAL_NEWS[is_first, game.winner is not None]
        is_over = game.winner is not None
        if self.exercise.is_about_one_move:
            news, is_over = "That was one move.", bool(self.tried)
        back = button("Put them back", self.put_back, data_icon="↩️")
        return game_table(
            match.start,
            match.turns,
            None if is_over else self._try,
            hint=None if self.tried else hint,
            tap=self.put_back if is_over else None,
            invitation="Try some moves, if you like.",
            below=bool(self.tried) and h("div.nim-confirm", h("p.nim-status", news), back),
        )

    def view(self, around: Around) -> Node:
        if self.exercise.position is None:
            return super().view(around)
        # These speak of the piles as they were given, so they wait until those are back.
        words = not self.tried and [around.verdict, around.advice]
        area = play_area(self._given(around), self._form(around), words)
        # The options get more of the room, unless they are just first and second.
        area.attrs["class"] += " nim-given" * (not self.exercise.asks_who_starts)
        return area

    def _spoken_name(self, option: str | Position) -> str:
        if isinstance(option, str):
            return option
        if self.audience.young:
            return self.exercise.name(option, self.audience)
        return ""

    def _controls(self, around: Around) -> Child:
        exercise, options, feedback = self.exercise, self.exercise.options, around.feedback
        about, ringed = (feedback.option, feedback.ringed) if feedback else (None, None)
        pointed = [] if about is None else [about]
        if around.shows_solution and not feedback:
            pointed = list(exercise.right_options)
        names = [*map(self._spoken_name, options)]
        faces = [
            option_face(exercise, index, name, ringed if index == about else None)
            for index, name in enumerate(names)
        ]
        # For a voice: a screen reader has the options themselves.
        said = f"Your choices are: {'; '.join(names)}."
        heard = self.audience.young and h("p.nim-question.nim-unseen", said, aria_hidden="true")
        is_long = any(isinstance(option, str) and len(option) > _LONG_OPTION for option in options)
        ticks = live_choices(
            "Your answer",
            faces,
            self.ticked,
            self._draft,
            many=self.exercise.form == "marks",
            lines=is_long,
            pointed=pointed,
        )
        labels = [f"Value of {size}" for size in self._piles_with_values()]
        boxes = _boxes(labels, "jotting", self.jottings, self._draft, digits_only=True)
        space = bool(labels) and h("details", h("summary", "Space to write values"), boxes)
        return [heard, ticks, space]


class Steps(_Form):
    """Each step that is tapped moves up into the proof, and a second tap takes it out."""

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
        return button(label, press, look="nim-choice", aria_pressed=flag(placed), key=str(index))

    def _controls(self, around: Around) -> Child:
        options = self.exercise.options
        if around.is_right:
            return h("ol.nim-proof", (h("li", str(options[index])) for index in self.order))
        rest = [index for index in range(len(options)) if index not in self.order]
        lists = (("Your proof", self.order), ("Steps to place", rest))
        return [
            h(
                "div.nim-choices.nim-lines.nim-proving",
                map(self._step, steps),
                role="group",
                aria_label=name,
                key=name,
            )
            for name, steps in lists
            if steps
        ]


class Blanks(_Form):
    kept = ("typed",)

    def begin(self) -> None:
        self.typed: list[str] = []

    def value(self) -> list[str]:
        return self.typed

    def _read(self, fields: Fields) -> None:
        self.typed = _texts(fields, "blank", len(self.exercise.blanks))

    def _controls(self, around: Around) -> Child:
        exercise = self.exercise
        return _boxes(exercise.blanks, "blank", self.typed, self._draft, exercise.digits_only)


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
