"""Answers made of bundles: grouping a pile's coins, and finding partners."""

from functools import partial

from ....games import pile_name
from ....nim import Move
from ...play.match import Match
from ...teaching.exercises.arithmetic import Bundles
from ...teaching.explain import bundles
from ..table import bundle, game_table, play_area, rule_badges
from ..ui import Child, Effect, Node, button, flag, h, says, tools
from .base import Answer, Around, helping
from .choices import option_face

_SIGNS = "♥★◆▲●■♣✚☾♠✿♪"  # partners wear the same one


class Grouping(Answer):
    exercise: Bundles
    kept = ("made",)

    def begin(self) -> None:
        self.made: list[list[int]] = []  # each bundle's size, and the first of its coins

    def value(self) -> list[int]:
        return [self.exercise.sizes.index(size) for size, _ in self.made]

    def _group(self, move: Move, first: int | None) -> Effect | None:
        self.made.append([move.take, first or 0])
        return self.card.check() if sum(n for n, _ in self.made) == self.exercise.size else None

    def _undo(self) -> None:
        self.made.pop()
        self.card.unmark()

    def view(self, around: Around) -> Node:
        match = Match(self.exercise.loose)
        for size, first in self.made:
            match.play(Move(0, size), first)
        is_done = match.position.winner is not None
        pick = None if is_done else self._group
        table = game_table(match.start, match.turns, pick, bundling=True, finished=is_done)
        undo = button("Undo", self._undo, enabled=bool(self.made), data_icon="↩️")
        beside = [tools(not around.is_right and undo), helping(around)]
        return play_area(table, beside, [around.verdict, around.advice])


class Pairing(Answer):
    kept = ("pairs", "held", "chosen", "note")

    def begin(self) -> None:
        heaps = self.exercise.position.heaps
        self._bundles = [(heap, n) for heap, size in enumerate(heaps) for n in bundles(size)]
        self.pairs: list[list[int]] = []  # by their places in _bundles
        self.held: int | None = None
        self.chosen: list[int] = []
        self.note = ""

    def value(self) -> list[int]:
        return self.chosen

    def _pair_of(self, place: int) -> list[int] | None:
        return next((pair for pair in self.pairs if place in pair), None)

    def _tap(self, place: int) -> None:
        held, self.held, self.note = self.held, None, ""
        self.card.unmark()
        if pair := self._pair_of(place):
            self.pairs.remove(pair)
        elif held is None:
            self.held = place
        elif self._bundles[held][1] != self._bundles[place][1]:
            self.held, self.note = place, "Partners must be the same size."
        elif held != place:
            self.pairs.append([held, place])

    def _choose(self, option: int) -> Effect | None:
        alone = [n for place, (_, n) in enumerate(self._bundles) if not self._pair_of(place)]
        if len(set(alone)) < len(alone):
            self.note = "Some bundles can still be partners. Tap one, and then its partner."
            return None
        self.chosen, self.held, self.note = [option], None, ""
        return self.card.check()

    def _bundle(self, place: int) -> Node:
        (heap, size), pair = self._bundles[place], self._pair_of(place)
        name = f"Pile {pile_name(self.exercise.position, heap)}, bundle of {size}"
        return button(
            bundle(size),
            partial(self._tap, place),
            look="nim-partner",
            key=str(place),
            aria_label=name + ", has a partner" * bool(pair),
            aria_pressed=flag(place == self.held),
            data_size=size,
            data_pair=pair and _SIGNS[min(pair) % len(_SIGNS)],
        )

    def view(self, around: Around) -> Node:
        game = self.exercise.position
        rows: Child = [
            h(
                "div.nim-partners",
                h("span.nim-name", h("b", pile_name(game, heap)), h("span", str(size))),
                (self._bundle(n) for n, (own, _) in enumerate(self._bundles) if own == heap),
            )
            for heap, size in enumerate(game.heaps)
            if size
        ]
        options = (
            button(option_face(self.exercise, n), partial(self._choose, n), look="nim-choice")
            for n in range(len(self.exercise.options))
        )
        beside = [not around.is_right and h("div.nim-choices", options), helping(around)]
        words = [says(self.note, key="note"), around.verdict, around.advice]
        return play_area(h("div.nim-table", rule_badges(game), rows), beside, words)
