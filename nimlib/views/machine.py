"""The learning machine on screen, and the tournament."""

from collections.abc import Sequence
from functools import partial
from random import Random

from ..engine.position import Position
from ..play.machine import Label, Machine
from ..play.match import Match
from ..play.opponents import LEVELS, Computer, Player
from ..play.tournament import Standing, round_robin
from ..teaching.explain import Voice
from ..words.notation import count, dashed
from .board import Board
from .figures import figure_node, learning_curve
from .ui import MAIN, Activity, Child, Node, button, chip_list, data_table, h, says, tools

_READINGS_PER_PRESS = 10
_MOST_READINGS = 200


class HandTraining(Activity):
    """Play the machine, and watch it throw a bead away each time it loses."""

    def __init__(self, start: Position, voice: Voice, seed: int) -> None:
        self.machine = Machine(start, seed)
        self.game = Board(Match(self.machine.start, self.machine), voice, (), self._learn)
        self.news = ""

    def preview(self) -> Sequence[str | Position]:
        return [f"A machine of {len(self.machine.boxes)} matchboxes.", self.machine.start]

    def _learn(self, match: Match) -> None:
        positions = [match.start, *(turn.after for turn in match.turns)]
        self.news = "It keeps all its beads."
        if thrown := self.machine.learn(positions, player=1 - match.you):
            box, bead = map(_label, thrown)
            self.news = f"It lost, so it throws bead {bead} out of box {box}."

    def view(self) -> Node:
        def box(label: Label, beads: list[Label]) -> Node:
            chips = [h("span.nim-chip", _label(bead)) for bead in beads]
            return h("div.nim-box", h("b", f"{_label(label)} →"), chips or h("i", "empty"))

        over = self.game.match.position.winner is not None
        shelf = h("div.nim-shelf", (box(*item) for item in self.machine.boxes.items()))
        played = h("p.nim-quiet", f"Its matchboxes after {count(self.machine.games, 'game')}:")
        news = says(self.news if over else "", key="news")
        return self.game.view(panel=[news, played, shelf])


def _label(box: Label) -> str:
    return dashed(box) if box else "0"


class SelfTraining(Activity):
    """Let the machine play itself, and mark its work against the solver."""

    def __init__(self, start: Position, seed: int) -> None:
        self.start, self.seed = start, seed
        self._reset()

    def _reset(self) -> None:
        self.machine = Machine(self.start, self.seed)
        self.curve: list[tuple[int, float]] = []
        self.figure: Node | None = None

    def preview(self) -> Sequence[str | Position]:
        return [f"A machine of {len(self.machine.boxes)} matchboxes.", self.start]

    def _practise(self, games: int) -> None:
        self.curve = self.curve or [(0, self.machine.skill())]
        for _ in range(_READINGS_PER_PRESS):
            self.machine.practise(games // _READINGS_PER_PRESS)
            self.curve.append((self.machine.games, self.machine.skill()))
        if len(self.curve) > _MOST_READINGS:
            del self.curve[1:-1:2]
        self.figure = figure_node(learning_curve(self.curve))

    def view(self) -> Node:
        machine = self.machine
        beads = sum(map(len, machine.boxes.values()))
        news = (
            f"{count(machine.games, 'game')} played. {beads:,} beads in {len(machine.boxes)} boxes."
        )
        if self.curve:
            percent = int(100 * self.curve[-1][1])
            news += f" Where it can win, it draws a winning move {percent}% of the time."
        presses = (
            button(f"Play {n:,} games", partial(self._practise, n), look=MAIN) for n in (100, 1000)
        )
        side = h(
            "div.nim-stack",
            tools(presses, button("Start again", self._reset)),
            h("p", news, role="status"),
            chip_list("Empty boxes:", [*map(dashed, machine.empty_boxes)]),
        )
        return h("div.nim-card", h("div.nim-play", side, self.figure))


class Tournament(Activity):
    def __init__(self, start: Position, entrant: Player | None, seed: int) -> None:
        self.start, self.entrant, self.chance = start, entrant, Random(seed)
        self.standings: list[Standing] = []

    def preview(self) -> Sequence[str]:
        return [f"A tournament with piles up to {dashed(self.start.heaps)}."]

    def _run(self) -> None:
        players: dict[str, Player] = {f"The {n} computer": Computer(n, self.chance) for n in LEVELS}
        for games in (0, 5000):
            machine = Machine(self.start, self.chance.getrandbits(32))
            machine.practise(games)
            players[f"The machine after {games:,} games"] = machine
        if self.entrant:
            players["Your player"] = self.entrant
        labels = sorted(machine.boxes, key=sum)[-40:]
        starts = [machine.position(box) for box in self.chance.sample(labels, min(10, len(labels)))]
        self.standings = round_robin(players, starts)

    def view(self) -> Node:
        rows: list[list[Child]] = [
            [name, f"{won} of {played}"] for name, won, played in self.standings
        ]
        caption = "Every pair plays the same positions, once from each side."
        return h(
            "div.nim-card",
            tools(button("Run the tournament", self._run, look=MAIN)),
            bool(rows) and data_table("nim-list", ["Player", "Games won"], rows, caption),
        )
