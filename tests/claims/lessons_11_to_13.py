# ruff: noqa: E501 (a quotation is easier to find in one piece)


from nimlib import Position, grundy, nim_sum
from nimlib.engine.values import mex
from nimlib.play.machine import Machine
from tests.claims.checks import (
    KAYLES,
    SMALL,
    UP_TO_2,
    options,
    table_rows,
    trap,
    wins,
)


def values_decide():
    return all(
        trap(*h, **rules) == (nim_sum(grundy(Position([n], **rules)) for n in h) == 0)
        for h in SMALL
        for rules in (KAYLES, UP_TO_2, {"take": [1, 3, 4]})
    )


def mex_table_is_right():
    def value(pile):
        return grundy(Position([pile], **UP_TO_2))

    def row(pile):
        after = sorted(sum(heaps) for heaps in options(pile, **UP_TO_2))
        lists = ", ".join(map(str, after)), ", ".join(str(value(n)) for n in after)
        return [str(pile), lists[0] or "nothing", lists[1] or "none", str(value(pile))]

    return table_rows(11)[1:] == [row(pile) for pile in range(5)]


def kayles_exceptions():
    value = [grundy(Position([n], **KAYLES)) for n in range(200)]
    return [n for n in range(200) if value[n] != value[180 + n % 12]]


def trained(position, games):
    machine = Machine(position)
    machine.practise(games)
    return machine


def machine_finds_the_traps():
    machine = trained(Position([3, 5, 7]), 5000)
    return machine.empty_boxes == [box for box in machine.boxes if trap(*box)] and all(
        set(beads) == wins(*box) for box, beads in machine.boxes.items()
    )


CLAIMS = {
    11: {
        "A lone 3 is a trap without splits. With one, you take the middle stick and leave 1-1.": lambda: (
            trap(3, **UP_TO_2) and wins(3, take=[1, 2], splits=1) == {(1, 1)}
        ),
        "From 1-3-5-7, taking 1 or 2, when the last one wins, the first player wins with no splits, loses with one each, and wins with two each.": lambda: (
            [trap(1, 3, 5, 7, take=[1, 2], splits=n) for n in (0, 1, 2)] == [False, True, False]
        ),
        "A pile that can reach values 0, 1 and 3 has value 2.": lambda: mex({0, 1, 3}) == 2,
        "| Pile | Can become | Their values | Its value |": mex_table_is_right,
        "A trap is when the values have nim-sum 0.": values_decide,
        # By Guy and Smith's periodicity theorem, holding up to row 2 × (71 + 12) + 2 is enough.
        "After a row of 70, the values repeat every 12, for ever. There are 14 exceptions, and 70 is the last.": lambda: (
            (max(kayles_exceptions()), len(kayles_exceptions())) == (70, 14)
        ),
    },
    12: {
        "play until you cannot beat it any more": lambda: (
            (3, 3) in trained(Position([3, 3]), 500).empty_boxes
        ),
        "The empty boxes are the traps. There are 1-2-3, 1-4-5, 2-4-6 and all the twins that fit.": lambda: (
            machine_finds_the_traps() and all(trap(*h) for h in [(1, 2, 3), (1, 4, 5), (2, 4, 6)])
        ),
    },
}
