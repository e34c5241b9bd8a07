"""One exercise on paper: as a pupil's problem, and as the teacher's answer."""

from collections.abc import Iterable, Sequence
from itertools import permutations

from ...engine.position import Position
from ...engine.solver import winning_moves
from ...teaching.exercises.arithmetic import Bundles, MexTable, NimSum
from ...teaching.exercises.base import Exercise, Verdict
from ...teaching.explain import Voice
from ...words.notation import dashed, listed
from ...words.rules import counter_name, rules_text
from .counters import pile_rows, small_piles
from .layout import Box, cell, flow, inside, label, paragraph, row, shape, stack
from .pdf import GAP, WIDTH

KEY_TYPE = 9.5
_KEY_PILES = 195
_MOST_SMALL_COUNTERS = 15
_MOST_SMALL_PILES = 8


def reminders(exercises: Sequence[Exercise]) -> list[str]:
    """What the lesson's own pages say and these exercises rely on. It gives no discovery away."""
    games = [game for exercise in exercises if (game := _game(exercise))]
    amount = "an allowed number" if any(g.take for g in games) else "one or more"
    lines = [
        f"Take turns. On your turn, take {amount} from just one pile.",
        "In a trap, the player who moves next loses if the other plays well.",
    ]
    if any(any(game.splits_left) for game in games):
        lines.append("A split takes neighbours from the inside of a pile, and leaves two piles.")
    if any(isinstance(exercise, NimSum) for exercise in exercises):
        lines.append("For a nim-sum (⊕), use binary. A column with an odd number of 1s gives 1.")
    if any(isinstance(exercise, MexTable) for exercise in exercises):
        lines.append(
            "A pile's value is the smallest whole number, from 0 up, that is missing from the "
            "values it can reach in one move. Two piles have the nim-sum of their values."
        )
    return lines


def problem(heading: str, exercise: Exercise, size: float) -> list[Box]:
    """`size` is the size of the type."""
    boxes = _opening(heading, exercise, size)
    if not exercise.position:
        return boxes + _answer_space(exercise, size, WIDTH)
    piles = pile_rows(exercise.position, 1.5 * size, WIDTH)
    drawn = stack(piles, GAP)
    wordy = any(len(str(option)) > 30 for option in exercise.options if isinstance(option, str))
    pictures = any(isinstance(option, Position) for option in exercise.options)
    left = max(drawn.width + 2 * size, 0.45 * WIDTH)
    if wordy or pictures or WIDTH - left < 12 * size or len(piles) > _MOST_SMALL_PILES:
        return [*boxes, *piles, Box(0, 0), *_answer_space(exercise, size, WIDTH)]
    beside = stack(_answer_space(exercise, size, WIDTH - left), GAP)
    return [*boxes, row([cell(drawn, left), beside], align=0)]


def answer(heading: str, exercise: Exercise, voice: Voice) -> list[Box]:
    boxes, position = _opening(heading, exercise, KEY_TYPE), exercise.position
    piles = []
    if position:
        wins = winning_moves(position) if exercise.form in ("move", "moves", "game") else []
        # The same move that the solution names first.
        shown = min(wins, key=lambda move: move.left, default=None)
        piles = pile_rows(position, KEY_TYPE, _KEY_PILES, shown)
    solution = exercise.solution(voice)
    if exercise.form == "order":
        solution = f"From the top, the boxes read {_orders(exercise, voice)}.\n{solution}"
    elif exercise.form == "move" and position and any(position.splits_left):
        solution += " The mirror image of a winning split wins too."
    first, *rest = solution.split("\n")
    beside = 0 < len(piles) <= _MOST_SMALL_PILES and not rest
    width = WIDTH - _KEY_PILES - GAP if beside else WIDTH
    lead = paragraph(f"Answer: {first.removeprefix('The answer is ')}", KEY_TYPE, width, bold=True)
    if beside:
        return [*boxes, row([cell(stack(piles, 2), _KEY_PILES), lead], GAP, align=0)]
    working = [paragraph("\n".join(rest), KEY_TYPE - 0.5, WIDTH)] if rest else []
    return [*boxes, *piles, lead, *working]


def _orders(exercise: Exercise, voice: Voice) -> str:
    """Every right way to number the steps."""
    steps = range(len(exercise.options))
    right = (o for o in permutations(steps) if exercise.check(o, voice).verdict is Verdict.RIGHT)
    return listed((" ".join(str(order.index(step) + 1) for step in steps) for order in right), "or")


def _game(exercise: Exercise) -> Position | None:
    return None if isinstance(exercise, Bundles) else exercise.position or exercise.rules


def _opening(heading: str, exercise: Exercise, size: float) -> list[Box]:
    game = _game(exercise)
    title = [paragraph(heading, size, WIDTH, bold=True)]
    if game:
        title.append(paragraph(rules_text(game), size, WIDTH))
    top = stack(flow(title, WIDTH, 1.5 * size))
    return [shape("line", WIDTH), stack([top, paragraph(_question(exercise), size, WIDTH)], 2)]


def _question(exercise: Exercise) -> str:
    counters = f"{counter_name(exercise.position)}s" if exercise.position else ""
    match exercise.form:
        case "move":
            return f"It is your turn. Cross out {counters} to make a winning move."
        case "game":
            starts = "You start." if exercise.first == "you" else "Your partner starts."
            return f"Beat a partner. {starts} Take turns to cross out {counters}."
        case "order":
            return f"{exercise.question} Number the boxes."
    return exercise.question


def _answer_space(exercise: Exercise, size: float, width: float) -> list[Box]:
    def ticks(options: Iterable[str | Position]) -> list[Box]:
        return flow((_option(option, exercise, size, width) for option in options), width, 2 * size)

    def blank(words: str) -> Box:
        lead = label(words, size)
        line = shape("line", width - lead.width - GAP)
        return row([lead._replace(height=lead.height - 3), stack([Box(0, 1.8 * size), line])], 4, 1)

    match exercise.form:
        case "move":
            return [blank("I leave"), Box(0, 0), *ticks(["No move wins"])]
        case "moves":
            return [blank("Winning moves:"), blank(""), blank(""), *ticks(["No move wins"])]
        case "game":
            return [blank("Who won?"), blank("My plan:"), blank("")]
        case "choice" | "order":
            return [box for option in exercise.options for box in ticks([option])]
        case "numbers" if isinstance(exercise, NimSum):
            return _columns(exercise, size)
        case "numbers":
            frame = shape("frame", 4.5 * size, 2.4 * size)
            boxes = (stack([label(name, 0.9 * size), frame], 2, 0.5) for name in exercise.blanks)
            return flow(boxes, width, size)
    lone = [o for o in exercise.options if isinstance(o, Position) and len(o.heaps) == 1]
    if len(lone) > 1 and len(lone) == len(exercise.options) - 1 and _same_rules(lone, exercise):
        return [*flow((_square(p, size) for p in lone), width, 3), *ticks(exercise.options[-1:])]
    return ticks(exercise.options)


def _same_rules(positions: Iterable[Position], exercise: Exercise) -> bool:
    game = _game(exercise)
    return game is not None and all(rules_text(p) == rules_text(game) for p in positions)


def _square(pile: Position, size: float) -> Box:
    """One place on a number strip, to colour or ring."""
    number = label(str(pile.heaps[0]), size)
    return inside(shape("frame", max(2.4 * size, number.width + GAP), 2.4 * size), number)


def _option(option: str | Position, exercise: Exercise, size: float, width: float) -> Box:
    side = size * (1.7 if exercise.form == "order" else 1.2)
    room = width - side - GAP
    if isinstance(option, str):
        face = paragraph(option, size, room)
    else:
        name = dashed(option.heaps, zeros=True)
        own_rules = "" if _same_rules([option], exercise) else f" ({rules_text(option)})"
        face = paragraph(name + own_rules, size, room)
        if max(option.heaps) <= _MOST_SMALL_COUNTERS and len(option.heaps) <= _MOST_SMALL_PILES:
            face = stack([face, small_piles(option, 0.75 * size), Box(0, size / 2)], 3)
    return row([shape("frame", side, side), face], GAP, align=0)


def _columns(exercise: NimSum, size: float) -> list[Box]:
    """An empty table for the binary digits, if they fit across the page."""
    frame = shape("frame", 2.4 * size, 1.6 * size)
    result = row([label("Nim-sum:", size), shape("frame", 5 * size, 2 * size)], GAP)
    if exercise.width > 8 or len(exercise.heaps) > _MOST_SMALL_PILES:
        return [Box(0, 6 * size), result]
    places = [1 << place for place in reversed(range(exercise.width))]
    heads = row((cell(label(f"{n}s", 0.9 * size), frame.width, 0.5) for n in places), 2)
    lines = (
        row([label(f"{name} ", size), *[frame] * len(places)], 2) for name in [*exercise.heaps, "⊕"]
    )
    return [row([stack([heads, *lines], 2, align=1), result], 3 * size, align=1)]
