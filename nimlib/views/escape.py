"""Try every move out of a trap, looking for one that leaves another trap."""

from collections.abc import Sequence
from random import Random

from ..engine.position import Move, Position
from ..engine.solver import is_winning
from ..play.match import playable
from ..teaching.exercises.base import similar
from ..teaching.explain import Voice, why_move_fails
from ..words.notation import dashed
from .table import board_card, game_table
from .ui import Activity, Node, button, h, tools


class Escape(Activity):
    """Where splits are allowed, only splits are counted: the other moves are already known."""

    def __init__(self, trap: Position, voice: Voice) -> None:
        if is_winning(playable(trap)) or trap.winner is not None:
            raise ValueError(f"{dashed(trap.heaps)} is not a trap to escape from. Try 1-2-3.")
        self.declared, self.voice, self.chance = trap, voice, Random(0)
        self._set(trap)

    def _set(self, trap: Position) -> None:
        self.trap, self.last, self.tries = trap, "", 0
        moves = list(trap.moves())
        self.moves = [move for move in moves if move.left] or moves
        self.noun = "splits" if self.moves[0].left else "moves"
        self.escapes: dict[Move, bool] = {}

    def preview(self) -> Sequence[str | Position]:
        return [f"Try the {len(self.moves)} {self.noun} out of this trap.", self.trap]

    def _try(self, moves: Sequence[Move]) -> None:
        self.escapes |= {move: not is_winning(self.trap.play(move)) for move in moves}
        self.last = ""

    def _pick(self, move: Move, _first: int | None) -> None:
        self.tries += 1
        self._try([move] if move in self.moves else [])
        self.last = why_move_fails(self.trap, move, self.voice)
        if move not in self.moves:
            self.last = "That was not a split. Pick from the inside of a row."

    def _another(self) -> None:
        self._set(similar(self.declared, self.chance, avoid=[self.trap]))

    def view(self) -> Node:
        score = (
            f"Tried {len(self.escapes)} of {len(self.moves)} {self.noun}. "
            f"Escapes found: {sum(self.escapes.values())}."
        )
        chips = (
            h("span.nim-chip", dashed(self.trap.play(m).heaps) if m in self.escapes else "?")
            for m in self.moves
        )
        untried = len(self.escapes) < len(self.moves)
        side = h(
            "div.nim-stack",
            h("p.nim-status", f"{score}\n{self.last}", role="status"),
            tools(
                # A few by hand first: the search is only convincing to someone who has tried.
                button(
                    "Try all the rest",
                    lambda: self._try(self.moves),
                    enabled=untried and self.tries > 2,
                ),
                button("Another trap", self._another),
            ),
            h("div.nim-tried.nim-tools", chips),
        )
        table = game_table(self.trap, (), self._pick, stamp=self.tries)
        return board_card(h("div.nim-play", table, side))
