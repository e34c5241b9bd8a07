"""Choose a preset, or the piles and the rules, and get a board."""

import math
import re
from collections.abc import Sequence

from ..engine.position import Position
from ..engine.presets import PRESETS
from ..play.match import Match
from ..teaching.explain import Voice
from ..words.notation import plain_text, read_numbers
from .board import Board
from .hunt import Hunt
from .ui import Activity, Fields, Node, h, menu, submit, text_box

_CUSTOM = "my own"
_ENDINGS = ("wins", "loses")
_NO_LIMIT = ("any", "all", "no limit", "unlimited", "infinite", "inf", "∞")
_MOST_IN_A_RANGE = 1000


class Designer(Activity):
    def __init__(self, match: Match, voice: Voice, trap_map: bool = False) -> None:
        self.voice, self.trap_map = voice, trap_map
        self.serial = 0
        self._show(match)

    def _show(self, match: Match) -> None:
        hunt = Hunt(match, self.voice, revealed=True) if self.trap_map else None
        self.game = hunt.game if hunt else Board(match, self.voice)
        self.shown: Activity = hunt or self.game

    def preview(self) -> Sequence[str | Position]:
        return self.shown.preview()

    def _choose_preset(self, name: str) -> None:
        if name in PRESETS:
            self._show(self.game.match.rematch(PRESETS[name]))
            self.serial += 1  # so that half-typed boxes are refilled

    def _set_up(self, fields: Fields) -> None:
        start = Position.parse(
            fields.text("piles"),
            misere=fields.text("ending") == "loses",
            take=_read_takes(fields.text("take")),
            splits=_read_splits(fields.text("splits")),
        )
        if any(start.heaps) and start.winner is not None:
            raise ValueError("Nobody could move: every pile is smaller than the smallest take.")
        self._show(self.game.match.rematch(start))

    def view(self) -> Node:
        start = self.game.match.start
        name = next((name for name, known in PRESETS.items() if known == start), _CUSTOM)
        splits = " ".join(f"{n}".replace("inf", "any") for n in _one_if_equal(start.splits_left))
        form = h(
            "form.nim-setup.nim-tools",
            text_box("Piles", "piles", " ".join(map(str, start.heaps))),
            menu("Last one", _ENDINGS, _ENDINGS[start.misere], name="ending"),
            text_box("Takes", "take", " ".join(map(str, start.take or ["any"]))),
            text_box("Splits each", "splits", splits),
            submit("Set up"),
            on=self._set_up,
            key=f"setup{self.serial}",
        )
        presets = menu("Game", [*PRESETS, _CUSTOM], name, self._choose_preset)
        return h("div.nim-card", h("div.nim-designer.nim-tools", presets, form), self.shown.view())


def _one_if_equal(pair: tuple[float, float]) -> tuple[float, ...]:
    return pair[:1] if pair[0] == pair[1] else pair


def _read_takes(text: str) -> list[int] | None:
    text = " ".join(plain_text(text).lower().split()).replace(" or ", " ")
    if text in ("", *_NO_LIMIT):
        return None
    numbers = read_numbers(text.replace(" to ", " "), "takes")
    if " to " in text and len(numbers) == 2 and numbers[0] <= numbers[1] <= _MOST_IN_A_RANGE:
        return list(range(numbers[0], numbers[1] + 1))
    if " to " in text:
        raise ValueError(f'Write a run of takes like "1 to 3", up to {_MOST_IN_A_RANGE:,} at most.')
    if "-" in text and len(numbers) == 2 and numbers[1] > numbers[0] + 1:
        low, high = numbers
        raise ValueError(f'That could mean two things. Write "{low} to {high}" or "{low}, {high}".')
    return numbers


def _read_splits(text: str) -> float | list[float]:
    text = " ".join(plain_text(text).lower().split())
    if text in ("", "none"):
        return 0
    splits: list[float] = []
    for part in re.split(rf"(?<!\w)({'|'.join(_NO_LIMIT)})(?!\w)", text):
        if part in _NO_LIMIT:
            splits.append(math.inf)
        elif part.strip(" ,;()") not in ("", "and"):
            splits += read_numbers(part, "splits")
    return splits[0] if len(splits) == 1 else splits
