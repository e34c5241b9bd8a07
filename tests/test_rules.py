import math
import pickle
from itertools import count, islice

import numpy as np
import pytest
from hypothesis import given

from nimlib import IllegalMoveError, Move, Position, preset, winning_moves
from nimlib.games import pile_name, with_heaps
from nimlib.nim import PRESETS
from nimlib.notation import letter
from tests import brute_force
from tests.strategies import positions


@given(positions)
def test_moves_and_what_they_leave_match_the_brute_force(position):
    mover = position.to_move
    expected = brute_force.options(position.heaps, position.take, position.splits_left[mover])
    assert list(position.moves()) == sorted(move for move, _, _ in expected)
    for move, heaps, used in expected:
        after = position.play(Move(*move))
        assert after.heaps == heaps
        assert after.to_move == 1 - mover
        assert after.splits_left[mover] == position.splits_left[mover] - used
        assert after.splits_left[1 - mover] == position.splits_left[1 - mover]
    assert position.winner == (None if expected else mover if position.misere else 1 - mover)


@given(positions)
def test_every_other_move_is_refused(position):
    legal = set(position.moves())
    for heap in range(-1, len(position.heaps) + 1):
        for move in (Move(heap, take, left) for take in range(-1, 8) for left in range(-1, 7)):
            if move not in legal:
                with pytest.raises(IllegalMoveError):
                    position.play(move)


@pytest.mark.parametrize(
    ("position", "move", "message"),
    [
        (Position([3, 4]), Move(1, 5), "Pile B has only 4 counters"),
        (Position([1, 4]), Move(0, 2), "Pile A has only 1 counter."),
        (Position([0, 4]), Move(0, 1), "Pile A is empty"),
        (Position([3, 4]), Move(0, 0), "at least 1"),
        (Position([3, 4]), Move(2, 1), "no heap 2"),
        (Position([9], take=[1, 3, 4]), Move(0, 2), "1, 3 or 4, but not 2"),
        (Position([5]), Move(0, 1, 2), "no splits left"),
        (Position([5], splits=(0, 1)), Move(0, 1, 2), "no splits left"),
        (Position([5], splits=1), Move(0, 1, 4), "each side"),
        (Position([5]), Move(0, 1.5), "whole numbers"),
        (Position([5]), Move(0, True), "whole numbers"),
        (Position([0]), Move(0, 1), "game is over"),
    ],
)
def test_an_illegal_move_says_why(position, move, message):
    with pytest.raises(ValueError, match=message) as caught:
        position.play(move)
    assert caught.type is IllegalMoveError


@pytest.mark.parametrize(
    ("heaps", "rules", "error", "message"),
    [
        ([3, -4], {}, ValueError, "cannot be negative"),
        ([3, 4.5], {}, TypeError, "whole number, not 4.5"),
        ([True], {}, TypeError, "whole number"),
        ("3 4 5", {}, TypeError, "Position.parse"),
        (7, {}, TypeError, "as a list"),
        (count(), {}, ValueError, "too many piles"),
        ([3], {"misere": "no"}, TypeError, "True or False"),
        ([3], {"take": 3}, TypeError, "as a list"),
        ([3], {"take": []}, ValueError, "at least one take"),
        ([3], {"take": [0, 1]}, ValueError, "nobody may pass"),
        ([3], {"take": range(1, 1002)}, ValueError, "at most 1,000"),
        ([3], {"splits": -1}, ValueError, "cannot be negative"),
        ([3], {"splits": 1.5}, TypeError, "whole number"),
        ([3], {"splits": math.nan}, TypeError, "whole number"),
        ([3], {"splits": (1, 2, 3)}, ValueError, "a pair"),
        ([3], {"to_move": 2}, ValueError, "player 0 or player 1"),
    ],
)
def test_a_bad_set_up_says_why(heaps, rules, error, message):
    with pytest.raises(error, match=message):
        Position(heaps, **rules)


@given(positions)
def test_a_position_is_a_value(position):
    copy = eval(repr(position), {"Position": Position, "math": math})
    assert {position: "found"}[copy] == "found"
    assert pickle.loads(pickle.dumps(position)) == position
    with pytest.raises(AttributeError):
        position.heaps = (1,)


def test_positions_differ_by_any_rule():
    rules = [{}, {"misere": True}, {"take": [1]}, {"splits": 1}, {"splits": (1, 0)}, {"to_move": 1}]
    assert len({Position([3], **rule) for rule in rules}) == len(rules)


def test_moves_are_lazy():
    moves = Position([10**18], splits=1).moves()
    assert list(islice(moves, 2)) == [Move(0, 1), Move(0, 1, 1)]


def test_a_position_draws_itself_unless_it_is_huge():
    assert 'alt="Piles: 1, 3, 5 and 7. Last one loses.' in preset("standard")._repr_html_()
    assert Position([10**18])._repr_html_() is None


NINE = [Move(4, 1, 4), Move(4, 3, 3), Move(4, 5, 2), Move(4, 7, 1), Move(4, 9)]
PRESET_FACTS = {
    "classic": (12, [Move(0, 2)]),
    "misere": (12, [Move(0, 2)]),
    "bigger": (18, [Move(1, 4), Move(2, 4), Move(3, 4)]),
    "fifteen": (3, [Move(0, 3)]),
    "easy": (16, []),
    "standard": (38, []),
    "challenge": (38, []),
    "infinite": (38, []),
    "standard+": (75, NINE),
    "challenge+": (75, NINE),
    "infinite+": (75, NINE),
}


@pytest.mark.parametrize("name", PRESETS)
def test_presets_have_their_first_moves(name):
    position = preset(f" {name.upper()} ")
    assert (len(list(position.moves())), winning_moves(position)) == PRESET_FACTS[name]
    splits = {"standard": 1, "challenge": 2, "infinite": math.inf}.get(name.rstrip("+"), 0)
    assert position.splits_left == (splits, splits)
    assert position.misere == (name not in ("classic", "bigger", "fifteen"))


def test_an_unknown_preset_lists_the_real_ones():
    with pytest.raises(ValueError, match="no preset 'hard'.*classic.*infinite\\+"):
        preset("hard")


def test_a_split_renames_no_other_pile():
    def names(position):
        return "".join(pile_name(position, heap) for heap in range(len(position.heaps)))

    once = Position([7, 3, 4], splits=2).play(Move(0, 1, 2))
    twice = once.play(Move(1, 1, 1))
    assert (names(once), names(twice), names(twice.play(Move(0, 2)))) == ("ADBC", "ADEBC", "ADEBC")
    with pytest.raises(IllegalMoveError, match="Pile B has only 3"):
        once.play(Move(2, 4))
    afresh = with_heaps(once, once.heaps)
    assert names(afresh) == "ABCD"
    assert (afresh, hash(afresh), repr(afresh)) == (once, hash(once), repr(once))


def test_numpy_numbers_and_booleans_become_pythons():
    one = np.int64(1)
    position = Position(np.array([3, 5]), np.True_, np.arange(1, 3), np.array([0, 2]), to_move=one)
    assert repr(position) == "Position([3, 5], misere=True, take=[1, 2], splits=(0, 2), to_move=1)"
    after = position.play(Move(one, one, np.uint8(2)))
    assert after.heaps == (3, 2, 2) and after.misere is True
    assert {type(n) for n in (*after.heaps, *after.splits_left, after.to_move)} == {int}
    for bad in (np.True_, np.float64(1), np.array([1])):
        with pytest.raises(TypeError, match="whole number"):
            Position([bad])
    with pytest.raises(TypeError, match="True or False"):
        Position([3], misere=np.array([True]))


def test_piles_past_z_have_names():
    assert [letter(n) for n in (0, 25, 26, 27, 702)] == ["A", "Z", "AA", "AB", "AAA"]
