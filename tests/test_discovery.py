"""The conjecture tester, the "Code it" checkers and the learning machine."""

from functools import reduce
from operator import xor
from random import Random

import pytest

import nimlib
from nimlib import Move, Position, best_move, preset
from nimlib.play import machine as machine_module
from nimlib.play.machine import Machine
from nimlib.play.opponents import Computer
from nimlib.play.tournament import round_robin
from nimlib.teaching.code_tasks import TASKS, check_code
from nimlib.teaching.conjectures import CLUES, all_piles, clue, joined, try_rule
from nimlib.teaching.exercises.base import Verdict
from tests import brute_force

NIM = [preset("classic")]


def test_the_tester_looks_at_every_set_of_piles_once():
    assert sorted(all_piles(12)) == sorted(heaps[::-1] for heaps in brute_force.piles_up_to(12))


@pytest.mark.parametrize("name", CLUES)
def test_a_counterexample_is_real_and_none_is_smaller(name):
    found = try_rule(clue(name), NIM).counterexample
    wrong = [
        h for h in brute_force.piles_up_to(10) if clue(name)(Position(h)) == brute_force.wins(h)
    ]
    if wrong:
        assert found.heaps[::-1] in wrong and sum(found.heaps) == sum(wrong[0])
    else:
        assert found is None


def test_the_misere_rule_can_be_assembled():
    rule = joined("the nim-sum is 0", "but the other way round if", "no pile is bigger than 1")
    trial = try_rule(rule, [preset("misere")])
    assert (trial.counterexample, trial.checked) == (None, len(brute_force.piles_up_to(18)))


@pytest.mark.parametrize(
    ("rule", "message"),
    [
        (lambda p: None, "Not tried yet"),
        (lambda p: "yes", "gave 'yes'"),
        (lambda p: p.heaps[1], "stopped at 1. IndexError"),
    ],
)
def test_a_faulty_rule_is_explained(rule, message):
    with pytest.raises(ValueError, match=message):
        try_rule(rule, NIM)


RIGHT = {
    "nim-sum": lambda heaps: reduce(xor, heaps),
    "perfect player": best_move,
    "misère fix": lambda heaps: reduce(xor, heaps) == (max(heaps) == 1),
    "mex": lambda values: min(set(range(9)) - set(values)),
}
WRONG = {
    "nim-sum": (sum, "For [1, 1] it gives 2, but 0 is right."),
    "perfect player": (lambda p: next(p.moves()), "For Position([2]) it gives Move(heap=0, take=1"),
    "misère fix": (lambda heaps: reduce(xor, heaps) == 0, "For [1] it gives False, but True is"),
    "mex": (len, "For [0, 0] it gives 2, but 1 is right."),
}


@pytest.mark.parametrize("task", TASKS)
def test_code_it_with_a_blank_a_wrong_and_a_right_answer(task):
    assert check_code(task, lambda given: None).verdict is Verdict.NOT_TRIED
    assert check_code(task, RIGHT[task]).verdict is Verdict.RIGHT
    function, smallest = WRONG[task]
    wrong = check_code(task, function)
    assert wrong.verdict is Verdict.WRONG and wrong.reason.startswith(smallest)
    assert "ZeroDivisionError" in check_code(task, lambda given: 1 / 0).reason


def test_a_player_that_gives_up_in_a_trap_is_wrong_not_blank():
    feedback = check_code("perfect player", lambda p: (nimlib.winning_moves(p) or [None])[0])
    assert feedback.verdict is Verdict.WRONG and "Position([1, 1])" in feedback.reason


@pytest.mark.parametrize("start", [Position([3, 5, 7]), preset("misere"), preset("fifteen")])
def test_the_machine_finds_the_traps_by_play_alone(start, monkeypatch):
    machine = Machine(start)
    untrained = machine.skill()
    with monkeypatch.context() as blindfold:
        blindfold.setattr(machine_module, "is_winning", None)
        machine.practise(6000)
    traps = [box for box in machine.boxes if not brute_force.position_wins(machine.position(box))]
    assert machine.empty_boxes == traps
    assert untrained < 0.5 and machine.skill() == 1


def test_the_machine_never_throws_away_a_winning_bead():
    machine = Machine(Position([2, 3, 4]), seed=5)
    for _ in range(300):
        machine.practise(1)
        for box, beads in machine.boxes.items():
            assert all(brute_force.wins(bead) for bead in set(machine.all_beads(box)) - set(beads))


def test_a_tournament_is_fair_and_names_a_cheat():
    chance = Random(0)
    players = {"one": Computer("perfect", chance), "two": Computer("perfect", chance)}
    starts = [preset("classic"), Position([2, 2])]
    assert [standing[1:] for standing in round_robin(players, starts)] == [(2, 4), (2, 4)]
    with pytest.raises(ValueError, match="cheat could not move.*Pile A"):
        round_robin(players | {"cheat": lambda position: Move(0, 9)}, starts)
