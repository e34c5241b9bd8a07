"""A board beside a map of traps, which fills in as games are played."""

from collections.abc import Sequence
from functools import partial

from ..engine.formulas import take_limit
from ..engine.position import Position, piles_in_play, unchecked_copy, with_heaps
from ..engine.solver import is_winning
from ..play.match import Match
from ..teaching.explain import Voice
from ..words.notation import dashed
from .board import Board
from .ui import (
    Activity,
    Child,
    Fields,
    Node,
    button,
    chip_list,
    data_table,
    flag,
    h,
    menu,
    submit,
    text_box,
)

_STRIP, _GRID = 20, 6
_LIMITS = {f"1 to {most}": most for most in range(2, 7)}
_KEY = "★ means a trap."


class Hunt(Activity):
    """One pile gets a number strip, two a grid, and more a list. `revealed` fills the map in."""

    def __init__(self, match: Match, voice: Voice, revealed: bool = False) -> None:
        self.revealed = revealed
        offers = ("hint", "undo", "review", "players")
        self.game = Board(match, voice, offers, None if revealed else self._note_finds)
        self._clear(match.start)

    def _clear(self, start: Position) -> None:
        self.start = start
        self.traps: dict[tuple[int, ...], bool] = {}

    def preview(self) -> Sequence[str | Position]:
        return [self.start]

    def _note_finds(self, match: Match) -> None:
        for position in (turn.before for turn in match.turns):
            # Part-way through a game, spent splits would make it a different game to the map's.
            if position.splits_left == match.start.splits_left:
                self.traps[tuple(piles_in_play(position))] = not is_winning(position)

    def _set_limit(self, label: str) -> None:
        self._clear(unchecked_copy(self.start, take=tuple(range(1, _LIMITS[label] + 1))))
        self.game.begin(self.start)

    def _cell(self, *heaps: int) -> Node:
        position = with_heaps(self.start, heaps)
        trap = self.traps.get(tuple(piles_in_play(position)))
        if self.revealed:
            trap = not is_winning(position)
        look, sign, words = {
            True: (".nim-trap", "★", "a trap"),
            False: (".nim-win", "·", "not a trap"),
            None: ("", " ", "not known yet"),
        }[trap]
        return button(
            f"{heaps[0]}\n{sign}" if len(heaps) == 1 else sign,
            partial(self.game.begin, position),
            enabled=position.winner is None,
            look=f"nim-cell{look}",
            key=str(heaps),
            aria_label=f"{' and '.join(map(str, heaps))}: {words}",
            aria_current=flag(heaps == self.game.match.position.heaps),
        )

    def _strip(self) -> Child:
        limit = take_limit(self.start)
        can_change = not self.revealed and limit in _LIMITS.values()
        return [
            h("p.nim-quiet", f"Tap to start there. {_KEY}"),
            h("div.nim-strip", map(self._cell, range(1, _STRIP + 1))),
            can_change and menu("You may take", _LIMITS, f"1 to {limit}", self._set_limit),
        ]

    def _grid(self) -> Child:
        sizes = range(_GRID + 1)
        rows: list[list[Child]] = [[str(a), *(self._cell(a, b) for b in sizes)] for a in sizes]
        caption = f"A down, B across. {_KEY}"
        return data_table(
            "nim-map", [h("span.nim-unseen", "Pile A"), *map(str, sizes)], rows, caption
        )

    def _list(self) -> Child:
        def play_typed(fields: Fields) -> None:
            self.game.begin(with_heaps(self.start, Position.parse(fields.text("piles")).heaps))

        found = sorted(
            (heaps for heaps, trap in self.traps.items() if trap), key=lambda t: (len(t), t)
        )
        chips = [f"★ {dashed(heaps)}" for heaps in found]
        box = text_box("Try other piles", "piles", " ".join(map(str, self.start.heaps)))
        return [
            h("form.nim-tools", box, submit("Set up"), on=play_typed),
            chip_list("Traps found:", chips),
        ]

    def view(self) -> Node:
        pile_count = len(self.start.heaps)
        if pile_count == 1:
            return self.game.view(self._strip(), wide=True)
        if pile_count == 2 or self.revealed:
            return self.game.view(self._grid(), wide=True)
        return self.game.view(self._list())
