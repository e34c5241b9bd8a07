"""Piles on paper: coins or sticks, big enough to cross out."""

from ...engine.position import Move, Position
from ...play.match import taken_counters
from ...words.notation import letter
from ...words.rules import uses_sticks
from .layout import Box, cell, flow, inside, label, row, shape, stack


def counter(stick: bool, size: float, crossed: bool = False) -> Box:
    drawn = shape("stick", size / 4, size) if stick else shape("coin", size, size)
    whole = inside(Box(size, size), drawn)
    return inside(whole, shape("cross", 0.9 * size, 0.9 * size)) if crossed else whole


def pile_rows(position: Position, size: float, width: float, move: Move | None = None) -> list[Box]:
    """A row for each pile, with its letter and size, and `move` crossed out. Long piles wrap."""
    sticks, gap, type_size = uses_sticks(position), size / 4, max(9, 0.6 * size)
    many = len(position.heaps) > 1
    names = [
        label(f"{letter(heap)}: {n}" if many else str(n), type_size)
        for heap, n in enumerate(position.heaps)
    ]
    indent = max(name.width for name in names) + 2 * gap
    piles = []
    for heap, n in enumerate(position.heaps):
        taken = taken_counters(position, move) if move and move.heap == heap else ()
        counters = (counter(sticks, size, index in taken) for index in range(n))
        room = width - indent
        if room < n * (size + gap) and n <= 100:
            room = min(room, 10 * (size + gap))  # tens are easy to count
        piles.append(stack(flow(counters, room, gap), gap))
    widest = max(pile.width for pile in piles)
    return [
        row([cell(name, indent), cell(pile, widest, 0.5 if sticks else 0)])
        for name, pile in zip(names, piles, strict=True)
    ]


def small_piles(position: Position, size: float) -> Box:
    """Just the counters, to go under a name such as 3-4-5."""
    one = counter(uses_sticks(position), size)
    return stack((row([Box(0, size), *[one] * n], size / 4) for n in position.heaps), size / 3)
