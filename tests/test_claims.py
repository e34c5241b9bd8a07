"""Each claim that the lessons make about a game, quoted beside a check of it.

`trap` and `wins` ask both the engine and the brute force. Claims about every position are checked
on all small ones; lessons 7 and 10 hold the proofs.
"""

import math
import re
from functools import reduce
from itertools import combinations, product
from itertools import combinations_with_replacement as multisets
from operator import xor

import pytest

from nimlib import Move, Position, grundy, is_winning, nim_sum, preset, syllabus, winning_moves
from nimlib.engine.presets import PRESETS
from nimlib.engine.values import mex
from nimlib.play.machine import Machine
from nimlib.teaching.conjectures import all_twins, clue, try_rule
from nimlib.teaching.explain import bundles
from nimlib.teaching.misconceptions import Misconception
from tests import brute_force
from tests.test_notebooks import prose

SMALL = brute_force.piles_up_to(13)
UP_TO_3, UP_TO_2 = {"take": [1, 2, 3]}, {"take": [1, 2]}
MISERE, KAYLES = {"misere": True}, {"take": [1, 2], "splits": math.inf}
SPLITS = {"misere": True, "splits": 1}


def trap(*heaps, **rules):
    position = Position(heaps, **rules)
    assert is_winning(position) == brute_force.position_wins(position)
    return not is_winning(position)


def leaves(moves, position):
    return {tuple(sorted(n for n in position.play(move).heaps if n)) for move in moves}


def options(*heaps, **rules):
    position = Position(heaps, **rules)
    return leaves(position.moves(), position)


def wins(*heaps, **rules):
    """What the winning moves leave."""
    position = Position(heaps, **rules)
    assert trap(*heaps, **rules) != bool(winning_moves(position))
    return leaves(winning_moves(position), position)


def lone_traps(below, **rules):
    return [n for n in range(1, below) if trap(n, **rules)]


def big_piles(heaps):
    return sum(n > 1 for n in heaps)


def one_big_pile_loses(**rules):
    return all(
        any(big_piles(after) == 0 for after in wins(*heaps, **rules))
        for heaps in SMALL
        if big_piles(heaps) == 1
    )


def partnered(heaps):
    everything = [bundle for size in heaps for bundle in bundles(size)]
    return all(everything.count(bundle) % 2 == 0 for bundle in everything)


def recipe(heaps):
    total = nim_sum(heaps)
    return [
        Move(n, size - (size ^ total))
        for n, size in enumerate(heaps)
        if total and size & bundles(total)[0]
    ]


def bouton():
    return all(trap(*heaps) == (nim_sum(heaps) == 0) for heaps in SMALL)


def balance_breaks_and_returns():
    return all(
        (nim_sum(h) != 0) == any(nim_sum(after) == 0 for after in options(*h)) for h in SMALL
    )


def misere_rule():
    return all(
        trap(*h, **MISERE) == (nim_sum(h) == 0 if big_piles(h) else len(h) % 2 == 1) for h in SMALL
    )


def splits_change_nothing():
    pairs = list(product([0, 1, 2, math.inf], repeat=2))
    return all(
        trap(*h, misere=True, splits=pair) == trap(*h, **MISERE) for h in SMALL for pair in pairs
    )


def values_decide():
    return all(
        trap(*h, **rules) == (nim_sum(grundy(Position([n], **rules)) for n in h) == 0)
        for h in SMALL
        for rules in (KAYLES, UP_TO_2, {"take": [1, 3, 4]})
    )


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
    1: {
        "At 2-2, the first player cannot beat a careful friend.": lambda: trap(2, 2),
    },
    2: {
        "The traps are 4, 8, 12 and so on. They come every four.": lambda: (
            lone_traps(41, **UP_TO_3) == [*range(4, 41, 4)]
        ),
        "They take 1? You take 3. They take 2? You take 2. They take 3? You take 1.": lambda: all(
            winning_moves(Position([12 - n], **UP_TO_3)) == [Move(0, 4 - n)] for n in (1, 2, 3)
        ),
        "Take up to 2, and they come every three.": lambda: (
            lone_traps(40, **UP_TO_2) == [*range(3, 40, 3)]
        ),
    },
    3: {
        "With two piles, the traps are twins": lambda: all(
            trap(a, b) == (a == b) for a, b in multisets(range(10), 2)
        ),
        "You can always copy, so you get the last coin.": lambda: all(
            wins(a, b) == {(a, a)} for a, b in combinations(range(1, 10), 2)
        ),
        "Your friend can shrink it to 1 coin, or take it all. One of those moves wins.": one_big_pile_loses,
        "a lone pile of 4 was a trap": lambda: trap(4, **UP_TO_3),
    },
    4: {
        "1-2-3 is a trap, and it has no twins at all! There are six first moves.": lambda: (
            trap(1, 2, 3) and len(options(1, 2, 3)) == 6
        ),
        "the other player can make twins: either 1-1 or 2-2": lambda: all(
            options(*after) & {(1, 1), (2, 2)} for after in options(1, 2, 3)
        ),
        "If you can leave 1-2-3, you are winning.": lambda: trap(1, 2, 3),
        "breaks at 1-1-2, where you can take the whole 2": lambda: wins(1, 1, 2) == {(1, 1)},
        "it fits 1-2-3, 1-4-5 and 2-4-6": lambda: trap(1, 2, 3) and trap(1, 4, 5) and trap(2, 4, 6),
        "1-3-4 is no trap, and 3-5-6 is one": lambda: not trap(1, 3, 4) and trap(3, 5, 6),
        "two traps side by side": lambda: all(
            trap(*a, *b) for a, b in multisets([(1, 1), (2, 2), (1, 2, 3)], 2)
        ),
        "just seven traps: 1-2-3, 1-4-5, 1-6-7, 2-4-6, 2-5-7, 3-4-7 and 3-5-6": lambda: (
            ["".join(map(str, h)) for h in multisets(range(1, 8), 3) if trap(*h)]
            == ["123", "145", "167", "246", "257", "347", "356"]
        ),
        "two pairs of twins always make a trap": lambda: all(
            trap(a, a, b, b) for a, b in multisets(range(1, 7), 2)
        ),
        "So does 1-3-5-7.": lambda: trap(1, 3, 5, 7),
    },
    5: {
        "Every pile has exactly one way to be bundled with no size used twice.": lambda: (
            sorted(sum(some) for n in range(5) for some in combinations([1, 2, 4, 8], n))
            == [*range(16)]
        ),
        "Take one coin from a pile of 8, and its bundle falls apart into 4 + 2 + 1.": lambda: (
            bundles(7) == [4, 2, 1]
        ),
        "it leaves you a trap every time": lambda: trap(3, 5, 6),
        "such as 1-2-3 and 1-4-5": lambda: trap(1, 2, 3) and trap(1, 4, 5),
        "In a trap, every bundle has a partner": lambda: all(
            trap(*h) == partnered(h) for h in SMALL
        ),
        "Look at 3-5-6. The piles are 2 + 1, then 4 + 1, then 4 + 2.": lambda: (
            [*map(bundles, (3, 5, 6))] == [[2, 1], [4, 1], [4, 2]]
        ),
        "In 3-4-5 the only lonely bundle is the 2": lambda: nim_sum([3, 4, 5]) == 2,
        "the only winning move takes 2 from the 3": lambda: wins(3, 4, 5) == {(1, 4, 5)},
        "go to a pile that holds the biggest of them": lambda: all(
            winning_moves(Position(h)) == recipe(h) for h in SMALL
        ),
    },
    6: {
        "so we write 101": lambda: f"{5:b}" == "101",
        "a position is a trap exactly when its nim-sum is 0": bouton,
        "the piles 6-3-5 are a trap": lambda: trap(6, 3, 5),
        "For 2-5-9 it is 2 ⊕ 5 ⊕ 9 = 14, or 1110 in binary.": lambda: (
            f"{nim_sum([2, 5, 9]):b}" == "1110"
        ),
        "So take 2 from the 9.": lambda: winning_moves(Position([2, 5, 9])) == [Move(2, 2)],
        "3-5-7 has three winning moves. Its nim-sum is 1": lambda: (
            wins(3, 5, 7) == {(2, 5, 7), (3, 4, 7), (3, 5, 6)}
        ),
        "The number of winning moves is always the number of 1s in the leftmost odd column.": lambda: (
            all(winning_moves(Position(h)) == recipe(h) for h in SMALL)
        ),
    },
    7: {
        "every way that 2-2 can go": lambda: options(2, 2) == {(1, 2), (2,)},
        "Each bundle is bigger than all the smaller bundles put together": lambda: all(
            2**n > sum(2**k for k in range(n)) for n in range(20)
        ),
        "the traps are exactly the balanced positions": bouton,
        "Balance always breaks, and it can always be restored.": balance_breaks_and_returns,
    },
    8: {
        "While some pile is bigger than 1, a trap is still nim-sum 0.": misere_rule,
        "Then shrink it to 1, or take it all, to leave an odd number of single coins.": lambda: (
            one_big_pile_loses(**MISERE)
        ),
        "A position with just one big pile never has nim-sum 0": lambda: all(
            nim_sum(h) for h in SMALL if big_piles(h) == 1
        ),
        "Twins such as 2-2 are still a trap, but 1-1 is not.": lambda: all(
            trap(n, n, **MISERE) == (n > 1) for n in range(1, 9)
        ),
        "If your opponent leaves a pile of 1, take all of the other pile.": lambda: all(
            wins(1, n, **MISERE) == {(1,)} for n in range(2, 9)
        ),
        "If they empty a pile, leave just 1 in the other.": lambda: all(
            wins(0, n, **MISERE) == {(1,)} for n in range(2, 9)
        ),
        "Leaving just one pile bigger than 1 loses under both endings.": lambda: (
            one_big_pile_loses() and one_big_pile_loses(**MISERE)
        ),
        "it has rows bigger than 1, so it is a trap": lambda: trap(1, 3, 5, 7, **MISERE),
    },
    9: {
        "Without a split there is just one way to win here.": lambda: wins(5, **MISERE) == {(1,)},
        "take the middle stick and leave 2-2, which is a trap": lambda: (
            wins(5, **SPLITS) == {(1,), (2, 2)}
        ),
        "splitting it into 1-1 loses": lambda: (1, 1) in options(5, **SPLITS) - wins(5, **SPLITS),
        "Easy has no splits. Standard gives each player one split, Challenge gives two, and Infinite has no limit.": lambda: (
            [preset(n).splits_left[0] for n in ("easy", "standard", "challenge", "infinite")]
            == [0, 1, 2, math.inf]
        ),
        "On the small pyramid, 1-3-5-7, go second.": lambda: all(
            trap(1, 3, 5, 7, misere=True, splits=n) for n in (0, 1, 2, math.inf)
        ),
        "On the big pyramid, 1-3-5-7-9, go first. There are 75 first moves": lambda: (
            len(list(preset("standard+").moves())) == 75
        ),
        "Take the whole row of 9, or split it into 1 + 1, 2 + 2, 3 + 3 or 4 + 4.": lambda: (
            wins(1, 3, 5, 7, 9, **SPLITS)
            == {tuple(sorted([1, 3, 5, 7] + [n, n] * (n > 0))) for n in range(5)}
        ),
    },
    10: {
        "from 16 to 38": lambda: (
            [len(list(preset(n).moves())) for n in ("easy", "standard")] == [16, 38]
        ),
        "Without splits, this is a trap.": lambda: trap(3, 5, 6, **MISERE),
        "It checked 4,788 positions": lambda: (
            vars(
                try_rule(
                    clue("it is a trap without splits"),
                    [*map(preset, ("standard", "challenge", "infinite"))],
                )
            )
            == {"checked": 4788, "most_counters": 18, "counterexample": None}
        ),
        "a ⊕ b ≤ a + b": lambda: all(nim_sum([a, b]) <= a + b for a, b in multisets(range(130), 2)),
        "so there are two such rows": lambda: all(
            big_piles(h) != 1 for h in SMALL if nim_sum(h) == 0
        ),
        "Splits never change who wins MisNim+": splits_change_nothing,
        "The winner never needs one": lambda: all(
            trap(*h, misere=True, splits=(0, math.inf)) == trap(*h, **MISERE) for h in SMALL
        ),
    },
    11: {
        "A lone 3 is a trap without splits. With one, you take the middle stick and leave 1-1.": lambda: (
            trap(3, **UP_TO_2) and wins(3, take=[1, 2], splits=1) == {(1, 1)}
        ),
        "From 1-3-5-7, taking 1 or 2, the first player wins with no splits, loses with one each, and wins with two each.": lambda: (
            [trap(1, 3, 5, 7, take=[1, 2], splits=n) for n in (0, 1, 2)] == [False, True, False]
        ),
        "A pile that can reach values 0, 1 and 3 has value 2.": lambda: mex({0, 1, 3}) == 2,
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


def plain(notebook):
    return prose(notebook).replace("*", "")


@pytest.mark.parametrize(
    ("lesson", "words"), [(n, words) for n, claims in CLAIMS.items() for words in claims]
)
def test_a_claim_is_made_and_is_true(lesson, words):
    assert words in plain(syllabus.lessons()[lesson])
    assert CLAIMS[lesson][words]() is True


@pytest.mark.parametrize("notebook", syllabus.lessons().values(), ids=lambda nb: nb.path.stem)
def test_sums_are_right_and_no_position_is_named_outside_a_claim(notebook):
    text = plain(notebook)
    for sign, operation in (("⊕", xor), ("+", int.__add__)):
        terms = rf"(?:\d+ {re.escape(sign)} )+\d+"
        pairs = re.findall(rf"({terms}) = (\d+)", text)
        for left, total in pairs + [pair[::-1] for pair in re.findall(rf"(\d+) = ({terms})", text)]:
            assert reduce(operation, map(int, left.split(sign))) == int(total)
    for words in sorted(CLAIMS.get(notebook.number, {}), key=len, reverse=True):
        text = text.replace(words, "")
    assert re.findall(r".{0,30}\d+-\d+.{0,30}", text) == []


def test_the_play_pages_tables_are_the_presets():
    text = prose(syllabus.find_notebook("play"))
    rows = re.findall(r"^\| (\S+) \| ([\d ]+) \| (\w+) \| (.+) \| (\w+) \|$", text, re.MULTILINE)
    assert {
        name: Position.parse(
            heaps,
            misere=ending == "loses",
            take=None if take == "any" else map(int, take.split()),
            splits=math.inf if splits == "any" else int(splits),
        )
        for name, heaps, ending, take, splits in rows
    } == PRESETS


def test_the_examples_in_feedback_are_true():
    assert "1-1-2 is even, and it is no trap" in Misconception.EVEN_TOTAL.remedy
    assert "1-3-4 is no trap" in Misconception.SUM_RULE.remedy
    assert "2-2 is a trap both ways" in Misconception.MISERE_REVERSES.remedy
    assert not trap(1, 1, 2) and not trap(1, 3, 4) and trap(2, 2) and trap(2, 2, **MISERE)
    assert all(trap(*h) for h in SMALL if all_twins(Position(h)))
