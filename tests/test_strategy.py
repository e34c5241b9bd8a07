import math
from itertools import combinations, product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from nimlib import (
    Move,
    Position,
    _fast,
    _limits,
    best_move,
    grundy,
    is_winning,
    nim,
    nim_sum,
    octal,
    search,
    strategy,
    winning_moves,
)
from tests import brute_force
from tests.strategies import positions, unfinished

INF = math.inf
TAKES = [None, (1,), (1, 2), (1, 2, 3), (1, 3, 4), (2, 3)]


@pytest.mark.parametrize("misere", [False, True])
@pytest.mark.parametrize("take", TAKES, ids=str)
def test_every_small_position_agrees_with_the_brute_force(misere, take):
    for heaps, (mine, theirs) in product(
        brute_force.piles_up_to(9), product([0, 1, 2, INF], repeat=2)
    ):
        position = Position(heaps, misere, take, (mine, theirs))
        expected = sorted(
            move
            for move, after, used in brute_force.options(heaps, take, mine)
            if not brute_force.wins(after, misere, take, theirs, mine - used)
        )
        truth = brute_force.wins(heaps, misere, take, mine, theirs)
        assert (is_winning(position), search(position)) == (truth, truth), position
        assert winning_moves(position) == expected, position


@pytest.mark.parametrize("misere", [False, True])
def test_the_formula_lists_every_winning_split_of_bigger_piles(misere):
    for heaps in product(range(20), [0, 1, 2, 5, 12], [0, 1]):
        position = Position(heaps, misere, splits=1)
        assert winning_moves(position) == [
            move for move in position.moves() if not is_winning(position.play(move))
        ]


@given(positions)
def test_either_player_may_be_the_one_to_move(position):
    assert is_winning(position) == search(position) == brute_force.position_wins(position)


@given(unfinished)
def test_best_move_is_legal_and_wins_when_it_can(position):
    after = position.play(best_move(position))
    assert brute_force.position_wins(after) != brute_force.position_wins(position)


@given(st.lists(st.integers(0, 10**18), max_size=8), st.booleans())
def test_huge_piles_need_no_search(heaps, misere):
    won = Position([*heaps, 2**61], misere, splits=1)
    trap = won.play(best_move(won))
    assert is_winning(won) and not is_winning(trap)
    assert trap.winner is not None or is_winning(trap.play(best_move(trap)))


def test_a_hundred_thousand_piles():
    trap = Position([10**18 + n // 2 for n in range(100_000)], misere=True, splits=INF)
    assert not is_winning(trap)
    won = trap.play(best_move(trap))
    assert not is_winning(won.play(best_move(won)))


def test_a_finished_game_has_no_best_move():
    assert best_move(Position([0, 0])) is None
    assert best_move(Position([1], take=[2], misere=True)) is None


def test_in_a_trap_best_move_resists():
    assert best_move(Position([9, 9])).take == 1
    trap = Position([1, 3, 5, 7])

    def share(move):
        after = trap.play(move)
        return len(winning_moves(after)) / len(list(after.moves()))

    assert share(best_move(trap)) == min(map(share, trap.moves()))
    assert best_move(Position([96, 33, 65])) in (Move(1, 1), Move(2, 1))


def test_search_uses_no_theorem(monkeypatch):
    for module, name in ((strategy, "is_trap"), (nim, "reduce"), (strategy, "values_of")):
        monkeypatch.setattr(module, name, None)
    assert search(Position([1, 3, 5, 7, 9], misere=True))
    assert not search(Position([1, 3, 5, 7]))


def test_boutons_safe_triples():
    """Bouton (1901); OEIS A363166."""
    traps = [heaps for heaps in combinations(range(1, 16), 3) if not is_winning(Position(heaps))]
    assert (len(traps), traps[0], traps[-1]) == (35, (1, 2, 3), (7, 11, 12))


def test_kayles():
    """OEIS A002186."""
    published = "0 1 2 3 1 4 3 2 1 4 2 6 4 1 2 7 1 4 3 2 1 4 6 7 4 1 2 8 5 4 7 2 1 8 6 7"
    found = [grundy(Position([n], take=[1, 2], splits=INF)) for n in range(200)]
    assert found[:36] == [int(value) for value in published.split()]
    assert found[71:-12] == found[83:] and found[70] != found[82]


def test_fergusons_examples():
    """Ferguson, Game Theory, part I, 1.4 and chapter 2."""
    for n in range(100):
        assert is_winning(Position([n], take=[1, 3, 4])) == (n % 7 not in (0, 2))
    assert nim_sum([22, 51]) == 37
    assert len(winning_moves(Position([13, 12, 8]))) == 3


@given(st.lists(st.integers(0, 9), max_size=3), st.sampled_from(TAKES), st.sampled_from([0, INF]))
def test_a_grundy_value_is_the_mex_of_its_options(heaps, take, splits):
    position = Position(heaps, take=take, splits=splits)
    reached = {grundy(position.play(move)) for move in position.moves()}
    assert grundy(position) == min(set(range(99)) - reached)


@pytest.mark.parametrize(
    ("rules", "why"),
    [
        ({"misere": True}, "misère"),
        ({"splits": 1}, "allowance"),
        ({"splits": (INF, 0)}, "allowance"),
    ],
)
def test_grundy_refuses_games_without_values(rules, why):
    with pytest.raises(ValueError, match=why):
        grundy(Position([3], **rules))


@pytest.mark.parametrize("function", [is_winning, winning_moves, best_move, search, grundy])
def test_bare_piles_are_refused_with_an_example(function):
    with pytest.raises(TypeError, match="like Position"):
        function([3, 4, 5])


def test_a_long_thin_game_is_searched():
    assert not search(Position([5000], take=[1, 2, 3]))
    assert search(Position([5000], take=[1, 2, 3], misere=True))


@pytest.mark.parametrize(
    ("function", "position"),
    [
        (search, Position([10**18], take=[1, 2, 3])),
        (search, Position([2] * 1001)),
        (search, Position([20, 30, 40, 50, 60], misere=True, splits=2)),
        (search, Position([99_999, 100_000] * 400, take=[1, 2])),
        (is_winning, Position([10**18], take=[1, 10**9])),
        (grundy, Position([10_000], take=[1, 10**9], splits=INF)),
        (winning_moves, Position([10**18], splits=1)),
    ],
    ids=lambda value: getattr(value, "__name__", ""),
)
def test_past_a_limit_comes_a_clear_refusal(function, position):
    with _limits.briefly(), pytest.raises(ValueError, match="too (big|many)"):
        function(position)


def test_a_brief_question_gives_up_where_a_full_one_answers():
    position = Position([3000], take=[1, 2, 3])
    with _limits.briefly(0.001), pytest.raises(_limits.TooBigError):
        search(position)
    assert not search(position)


def test_only_the_latest_rules_are_remembered():
    def remembered():
        table = _fast.table_for(octal("0.303"))
        return len(table.values) > 1, bool(_fast._known(True, (1, 3)))

    def solve(take):
        is_winning(Position([40], take=[1, take]))
        is_winning(Position([take + 9, 8], misere=True, take=[1, take]))

    solve(3)
    assert remembered() == (True, True)
    for take in range(4, 30):
        solve(take)
    assert remembered() == (False, False)


def test_a_full_memory_of_searches_is_emptied(monkeypatch):
    def remembered():
        return len(_fast._known(True, (1, 2)))

    is_winning(Position([20, 20], misere=True, take=[1, 2]))
    assert remembered() > 50
    monkeypatch.setattr(_limits, "SEARCH_POSITIONS", 50)
    is_winning(Position([3, 3], misere=True, take=[1, 2]))
    assert 0 < remembered() < 50


@pytest.mark.parametrize("rules", [{}, {"misere": True, "take": [1, 2]}], ids=str)
@pytest.mark.parametrize("heaps", [(4, 4), (4, 5)], ids=str)
def test_empty_piles_are_not_copied_for_each_move(monkeypatch, heaps, rules):
    expected, played, play = best_move(Position(heaps, **rules)), [], Position.play
    monkeypatch.setattr(Position, "play", lambda p, m: played.append(len(p.heaps)) or play(p, m))
    move = best_move(Position([0] * 1000 + list(heaps), **rules))
    assert move == expected._replace(heap=expected.heap + 1000)
    assert max(played, default=0) <= 2
