"""The course's figures in one style. Each is drawn, and described in words, from the same data.

matplotlib doubles a kernel's memory and start-up, so it is imported only to draw.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from functools import cache
from io import StringIO
from itertools import groupby
from typing import TYPE_CHECKING, Any, NamedTuple

from ...games import piles_in_play, with_heaps
from ...nim import Position, nim_sum
from ...notation import dashed, listed, quoted
from ...strategy import is_winning
from ...values import valuer
from .picture import data_address
from .ui import MAIN, Activity, Node, button, h, tools

if TYPE_CHECKING:
    from matplotlib.axes import Axes

# From Okabe and Ito's colour-blind-safe palette. Shapes and labels repeat whatever colour says.
BLUE, ORANGE, PALE = "#0072B2", "#E69F00", "#EEEEEE"
_STYLE = {
    "font.size": 15,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "svg.hashsalt": "nim",  # the same file each time
}


class Chart(NamedTuple):
    alt: str
    draw: Callable[[Axes], None]
    size: tuple[float, float] = (7.5, 4.2)


def game_tree(start: Position) -> Chart:
    """Every way a small game can go, with each position drawn once."""
    after: dict[tuple[int, ...], list[tuple[int, ...]]] = {}
    waiting = [tuple(piles_in_play(start))]
    while waiting:
        position = with_heaps(start, heaps := waiting.pop())
        if heaps not in after:
            after[heaps] = sorted(
                {tuple(piles_in_play(position.play(m))) for m in position.moves()}
            )
            waiting += after[heaps]
    spots = {}
    for total, group in groupby(sorted(after, key=lambda heaps: (sum(heaps), heaps)), key=sum):
        column = list(group)
        for row, heaps in enumerate(column):
            # Lone positions zigzag, so that no arrow passes behind one.
            spots[heaps] = (-total, 2 * row - len(column) + 1 or 0.55 * (total % 3 - 1))
    traps = {heaps for heaps in after if not is_winning(with_heaps(start, heaps))}

    def draw(axes: Axes) -> None:
        boxes = {}
        for heaps, (x, y) in spots.items():
            trap = heaps in traps
            box = {"boxstyle": "round,pad=0.4", "fc": BLUE if trap else PALE, "ec": "black"}
            words = "★ " * trap + dashed(heaps)
            colour = "white" if trap else "black"
            boxes[heaps] = axes.text(x, y, words, ha="center", va="center", bbox=box, color=colour)
        for heaps, options in after.items():
            for option in options:
                ends = {
                    "patchA": boxes[heaps].get_bbox_patch(),
                    "patchB": boxes[option].get_bbox_patch(),
                }
                width, colour = (3, ORANGE) if option in traps else (1, "black")
                arrow = {"arrowstyle": "-|>", "lw": width, "color": colour, **ends}
                axes.annotate("", spots[option], spots[heaps], arrowprops=arrow, zorder=4)
        axes.set(xlim=(-sum(start.heaps) - 0.5, 0.6), ylim=(-1.4, 1.4))
        axes.set_title("★ is a trap. Thick arrows are winning moves.")
        axes.axis("off")

    steps = [
        f"{dashed(heaps)}{', a trap,' * (heaps in traps)} can become "
        f"{listed(map(dashed, options), 'or')}."
        for heaps, options in sorted(after.items(), key=lambda item: (-sum(item[0]), item[0]))
        if options
    ]
    return Chart(" ".join(steps), draw)


def _label_grid(axes: Axes, sizes: range) -> None:
    axes.set(xticks=sizes, yticks=sizes, xlabel="Pile B", ylabel="Pile A", aspect="equal")
    axes.set(xlim=(-0.6, sizes[-1] + 0.6), ylim=(sizes[-1] + 0.6, -0.6))


def _two_pile_traps(sizes: range, misere: bool) -> list[tuple[int, int]]:
    return [(a, b) for a in sizes for b in sizes if not is_winning(Position([a, b], misere))]


def _pairs(traps: Sequence[tuple[int, int]]) -> str:
    return listed(f"{a}-{b}" for a, b in traps)


def trap_grid() -> Chart:
    sizes = range(9)
    traps = _two_pile_traps(sizes, misere=False)

    def draw(axes: Axes) -> None:
        axes.scatter([b for _, b in traps], [a for a, _ in traps], 380, BLUE, marker="*", zorder=2)
        axes.grid(color=PALE)
        axes.set_title("★ is a trap")
        _label_grid(axes, sizes)

    return Chart(
        f"With two piles up to {sizes[-1]}, the traps are {_pairs(traps)}.", draw, (5, 4.8)
    )


def misere_grid() -> Chart:
    sizes = range(7)
    normal, misere = _two_pile_traps(sizes, misere=False), _two_pile_traps(sizes, misere=True)

    def draw(axes: Axes) -> None:
        rings: dict[str, Any] = {"facecolors": "none", "edgecolors": BLUE, "linewidths": 2.5}
        axes.scatter(
            [b for _, b in normal], [a for a, _ in normal], 620, label="last one wins", **rings
        )
        axes.scatter(
            [b for _, b in misere],
            [a for a, _ in misere],
            190,
            ORANGE,
            marker="X",
            label="last one loses",
        )
        axes.legend(
            title="A trap when the",
            loc="center left",
            bbox_to_anchor=(1, 0.5),
            labelspacing=1.2,
            frameon=False,
        )
        _label_grid(axes, sizes)

    alt = (
        f"Traps under both endings: {_pairs([t for t in normal if t in misere])}. "
        f"Only when the last one wins: {_pairs([t for t in normal if t not in misere])}. "
        f"Only when it loses: {_pairs([t for t in misere if t not in normal])}."
    )
    return Chart(alt, draw)


def nim_sum_table() -> Chart:
    sizes = range(8)
    rows = [[nim_sum([a, b]) for b in sizes] for a in sizes]

    def draw(axes: Axes) -> None:
        axes.pcolormesh(sizes, sizes, rows, cmap="cividis")
        for a in sizes:
            for b in sizes:
                colour = "white" if rows[a][b] < 4 else "black"
                axes.text(b, a, str(rows[a][b]), ha="center", va="center", color=colour)
        axes.set_title("A ⊕ B")
        _label_grid(axes, sizes)

    lines = (f"Row {a}: {' '.join(map(str, row))}." for a, row in enumerate(rows))
    return Chart(f"Nim-sums of two piles from 0 to {sizes[-1]}. {' '.join(lines)}", draw, (5, 4.8))


def kayles_values() -> Chart:
    rows, period = 132, 12
    value = valuer(Position([rows], take=[1, 2], splits=math.inf))
    pattern = {n % period: value(n) for n in range(rows - period, rows)}
    usual = [n for n in range(rows) if value(n) == pattern[n % period]]
    unusual = [n for n in range(rows) if n not in usual]

    def draw(axes: Axes) -> None:
        axes.scatter(usual, [*map(value, usual)], 22, BLUE, label=f"repeats every {period}")
        axes.scatter(unusual, [*map(value, unusual)], 80, ORANGE, marker="X", label="exception")
        axes.set(xlabel="Sticks in the row", ylabel="Value", xticks=range(0, rows, 2 * period))
        axes.legend(loc="lower center", bbox_to_anchor=(0.5, 1), ncols=2, frameon=False)

    alt = (
        f"Kayles values for rows of 0 to {rows - 1}. They repeat "
        f"{' '.join(str(pattern[n]) for n in range(period))}, except at rows {listed(unusual)}."
    )
    return Chart(alt, draw)


class Drawing(NamedTuple):
    alt: str
    address: str


def learning_curve(points: Sequence[tuple[int, float]]) -> Drawing:
    """Games played, against the chance of drawing a winning move.

    It changes as a pupil trains the machine, on any host, so it is drawn without matplotlib.
    """
    most = max(points[-1][0], 1)
    left, right, top, bottom = 78, 590, 20, 280

    def x(games: float) -> str:
        return f"{left + (right - left) * games / most:.1f}"

    def y(skill: float) -> str:
        return f"{bottom - (bottom - top) * skill:.1f}"

    power = 10 ** (len(str(most)) - 1)
    step = next(s for s in (power // 5, power // 2, power, 2 * power) if s and most <= 5 * s)
    parts = [
        *(
            f'<path d="M{left} {y(n / 100)}H{right}" stroke="#ddd"/>'
            f'<text x="{left - 8}" y="{y(n / 100)}" dy="6" text-anchor="end">{n}%</text>'
            for n in range(0, 101, 25)
        ),
        *(
            f'<path d="M{x(n)} {bottom}v6" stroke="#000"/><text x="{x(n)}" y="305">{n:,}</text>'
            for n in range(0, most + 1, step)
        ),
        f'<path d="M{left} {top}V{bottom}H{right}" fill="none" stroke="#000"/>',
        f'<path d="M{left} {top}H{right}" stroke="{ORANGE}" stroke-width="3" '
        'stroke-dasharray="8"/>',
        f'<text x="{left + 8}" y="{top + 22}" text-anchor="start">perfect play</text>',
        f'<polyline points="{" ".join(f"{x(n)},{y(skill)}" for n, skill in points)}" fill="none" '
        f'stroke="{BLUE}" stroke-width="4" stroke-linejoin="round"/>',
        f'<circle cx="{x(points[-1][0])}" cy="{y(points[-1][1])}" r="6" fill="{BLUE}"/>',
        '<text x="334" y="334">Games played</text>',
        '<text transform="translate(20 150) rotate(-90)">Winning moves</text>',
    ]
    svg = (
        '<svg xmlns="http://www.w3.org/2000/svg" width="630" height="346" viewBox="0 0 630 346" '
        'font-family="sans-serif" font-size="18" text-anchor="middle">'
        f'<rect width="630" height="346" fill="#fff"/>{"".join(parts)}</svg>'
    )
    samples = (points[n] for n in sorted({round(n * (len(points) - 1) / 4) for n in range(5)}))
    readings = (f"{math.floor(100 * skill)}% after {games:,} games" for games, skill in samples)
    alt = f"The chance of drawing a winning move is {listed(readings)}."
    return Drawing(alt, data_address(svg))


FIGURES: dict[str, Callable[[], Chart]] = {
    "game tree": lambda: game_tree(Position([2, 2])),
    "trap grid": trap_grid,
    "nim-sum table": nim_sum_table,
    "misère grid": misere_grid,
    "Kayles values": kayles_values,
}


# The address of each figure's picture, for a host that has no matplotlib.
READY_MADE: dict[str, str] = {}


def to_svg(chart: Chart) -> str:
    import matplotlib.style
    from matplotlib.figure import Figure

    with matplotlib.style.context(_STYLE, after_reset=True):
        figure = Figure(chart.size, layout="constrained")
        chart.draw(figure.add_subplot())
        figure.savefig(text := StringIO(), format="svg", metadata={"Date": None, "Creator": None})
    return text.getvalue()


def figure_node(drawing: Drawing) -> Node:
    picture = h("img", src=drawing.address, alt=drawing.alt)
    words = h("details", h("summary", "The picture in words"), h("p", drawing.alt))
    return h("figure.nim-figure", picture, words)


@cache
def _drawing(name: str) -> Drawing:
    chart = FIGURES[name]()
    return Drawing(chart.alt, READY_MADE.get(name) or data_address(to_svg(chart)))


class FigureCard(Activity):
    """Drawn on request, which also keeps it from giving a discovery away."""

    kept = ("shown",)

    def __init__(self, name: str) -> None:
        if name not in FIGURES:
            raise ValueError(f"There is no figure {quoted(name)}. Choose {listed(FIGURES, 'or')}.")
        self.name, self.shown = name, False

    def preview(self) -> Sequence[str]:
        return [f"A picture: the {self.name}."]

    def _show(self) -> None:
        self.shown = True

    def view(self) -> Node:
        if self.shown:
            return h("div.nim-card", figure_node(_drawing(self.name)))
        show = button(f"Show the {self.name}", self._show, look=MAIN, data_icon="🖼️")
        return h("div.nim-card", tools(show))
