"""Frames of a game on the table, turned by hand."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from ...games import Piles
from ..play.match import Match
from ..teaching.audience import Audience
from ..teaching.coach import Hint
from ..teaching.explain import piles_words
from ..teaching.frames import Frame
from ..words.moves import table_words, taken
from .board import Board
from .table import Pick, board_card, game_table, play_area
from .ui import MAIN, Activity, Child, Effect, Node, button, h, tools


class Story(Activity):
    kept = ("frame",)

    def __init__(self, frames: Sequence[Frame], young: bool) -> None:
        self.frames, self.young, self.frame = frames, young, 0

    def preview(self) -> Sequence[Any]:
        return [self.frames[0].start, *(frame.caption for frame in self.frames)]

    def _turn_to(self, frame: int) -> None:
        self.frame = frame

    def _table(self, onward: Callable[[], None], pick: Pick | None) -> Node:
        _, start, moves, ringed, _, look = self.frames[self.frame]
        match = Match(start)
        for move in moves:
            match.play(move)
        game, hint = match.position, Hint("", move=ringed)
        audience = Audience(young=self.young)
        now = piles_words(game, audience) if isinstance(game, Piles) else table_words(game)
        below: Child = h("p.nim-unseen", f"Now: {now}.")
        if look == "pile" and isinstance(game, Piles):
            hint = Hint("", ringed.heap)
        elif look == "picking" and isinstance(game, Piles):
            take = h("span.nim-take", f"Take {taken(game, ringed)}", data_icon="✋")
            below = h("div.nim-confirm.nim-picking", take, aria_hidden="true")
        return game_table(
            start,
            match.turns,
            pick,
            replied=True,
            hint=hint,
            bundled=look == "bundled",
            bundling=look == "bundling",
            tap=None if pick else onward,
            below=below,
        )

    def scene(
        self, leave: tuple[str, str, Callable[[], None]] | None = None, pick: Pick | None = None
    ) -> Node:
        """`leave` is the name, picture and handler of the way out. With `pick` it can be played."""
        frame, is_last = self.frames[self.frame], self.frame == len(self.frames) - 1
        onward = "Next step", "▶", partial(self._turn_to, self.frame + 1)
        again = "Watch again", "🔄", partial(self._turn_to, 0)
        name, picture, press = leave if is_last and leave else again if is_last else onward
        back = partial(self._turn_to, self.frame - 1)
        # A story that is over leaves the green to whatever comes next on the page.
        look = "nim-button" if is_last and not leave else MAIN
        controls = tools(
            button(name, press, look=f"{look}.nim-onward", key=name, data_icon=picture),
            button("Step back", back, enabled=self.frame > 0, data_icon="⏪"),
            leave and not is_last and button(leave[0], leave[2], data_icon=leave[1]),
            self.young and h("speak"),
        )
        caption = h(
            "p.nim-status.nim-question.nim-told" + ".nim-large" * self.young,
            frame.caption,
            role="status",
            data_icon=frame.face,
        )
        pips = (h("i.nim-seen" if n <= self.frame else "i") for n in range(len(self.frames)))
        where = f"Step {self.frame + 1} of {len(self.frames)}"
        trail = h("div.nim-frames", pips, role="img", aria_label=where)
        table = self._table(press, pick)
        if self.young:
            return play_area(table, [caption, controls, trail])
        return play_area(table, [controls, trail], caption)

    def view(self) -> Node:
        return h("div.nim-story.nim-card", self.scene())


class Demonstration(Activity):
    """A game to watch, which turns into the learner's own."""

    kept = ("story", "board", "watching")

    def __init__(self, story: Story, board: Board) -> None:
        self.story, self.board, self.watching = story, board, True

    def preview(self) -> Sequence[Any]:
        return self.board.preview()

    def open_code(self, code: str) -> None:
        self.board.open_code(code)
        self._play()

    def _play(self) -> None:
        self.watching, self.story.frame = False, 0

    def _watch(self) -> None:
        self.watching = True

    def _pick(self, move: Any, first: int | None) -> Effect | None:
        self._play()
        return self.board.pick(move, first)

    def view(self) -> Node:
        if not self.watching:
            return self.board.view(tools(button("Watch a game", self._watch, data_icon="👀")))
        match = self.board.match
        is_same = match.position == self.story.frames[0].start and not match.computer_to_move
        pick = self._pick if is_same and not self.story.frame else None
        return board_card(self.story.scene(("My turn", "✋", self._play), pick))
