import math
import re
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from nimlib import Move, Position, nim_sum, preset
from nimlib.course import voice_of
from nimlib.engine import limits
from nimlib.play.match import Match
from nimlib.teaching import coach
from nimlib.teaching.explain import verdict_words
from nimlib.teaching.misconceptions import Misconception, behind_marks, behind_move
from nimlib.teaching.voice import Idea, Voice
from tests.brute_force import position_wins
from tests.strategies import unfinished
from tests.test_match import finish, random_player

voices = st.sampled_from(range(18)).map(voice_of)
SPOILERS = {
    Idea.TWINS: "twin",
    Idea.BUNDLES: "bundle|partner",
    Idea.NIM_SUM: "nim-sum|binary|⊕",
    Idea.PILE_VALUES: "value",
}


def spoilers(text, position, voice):
    unmet = [words for idea, words in SPOILERS.items() if not voice.knows(idea)]
    return [word for words in unmet for word in re.findall(words, text, re.IGNORECASE)]


def assert_true_and_unspoilt(text, position, voice):
    assert not spoilers(text, position, voice), text
    for terms, total in re.findall(r"((?:\d+ ⊕ )+\d+) = (\d+)", text):
        assert nim_sum(map(int, terms.split(" ⊕ "))) == int(total)
    if position.take and max(position.heaps) > max(position.take) + 1 and position.misere:
        assert "Its value" not in text


@settings(max_examples=500)
@given(unfinished, voices)
def test_hints_are_right_and_spoil_nothing(position, voice):
    whether, where, what = coach.hints(position, voice)
    wins = position_wins(position)
    assert whether.text.startswith("Yes") == wins
    assert (whether.heap, whether.move, where.move) == (None, None, None)
    assert position_wins(position.play(what.move)) != wins
    if wins:
        assert where.heap == what.move.heap and what.text.startswith(f"Take {what.move.take}")
    for hint in (whether, where, what):
        assert_true_and_unspoilt(hint.text, position, voice)


@settings(max_examples=300)
@given(unfinished, voices, st.sampled_from(["you", "computer"]), st.integers(0, 99))
def test_a_review_rewinds_to_the_move_that_gave_the_win_away(start, voice, first, seed):
    match = finish(Match(start, "medium", first, seed), random_player(Random(seed)))
    slips = [
        number
        for number, turn in enumerate(match.turns)
        if turn.before.to_move == match.you
        and position_wins(turn.before)
        and position_wins(turn.after)
    ]
    found = coach.review(match, voice)
    assert found.rewind_to == max(slips, default=None)
    lost = match.position.winner != match.you
    assert ("lost from the start" in found.text) == (lost and not slips)
    assert (found.misconception is Misconception.WON_ONCE) == bool(slips and not lost)
    assert_true_and_unspoilt(found.text, start, voice)


@pytest.mark.parametrize(
    ("position", "voice", "words"),
    [
        (Position([4, 4]), voice_of(3), "Every pile has a twin"),
        (Position([1, 2, 3]), voice_of(3), "Every move from there has an answer"),
        (Position([3, 5, 6]), voice_of(5), "Every bundle has a partner"),
        (Position([3, 4, 5]), voice_of(5), "no partner for a bundle of 2"),
        (Position([3, 5, 6]), voice_of(6), "3 ⊕ 5 ⊕ 6 = 0"),
        (Position([1, 1, 1], True), voice_of(6), "is a trap. Only piles of 1 are left"),
        (Position([1, 1], True), voice_of(6), "not a trap. Only piles of 1 are left"),
        (Position([2, 2], True), voice_of(6), "a pile bigger than 1 is left"),
        (Position([1, 5], take=[1, 2, 3]), voice_of(6), "nim-sum of the piles does not decide"),
        (
            Position([1, 4], False, [1, 2], math.inf),
            Voice.VALUES,
            "values of its piles give 1 ⊕ 1 = 0",
        ),
        (Position([3], False, [1, 2], 1), Voice.VALUES, "take 1, splitting it into 1 + 1"),
    ],
)
def test_each_kind_of_game_gets_its_own_reason(position, voice, words):
    assert words in verdict_words(position, voice)


def test_the_voice_follows_the_lesson():
    nim, splits = preset("classic"), preset("standard")
    assert [voice_of(n).columns(nim) for n in (4, 5, 6, 10)] == [None, "bundles", *["binary"] * 2]
    assert [voice_of(n).columns(splits) for n in (9, 10, 11)] == [None, None, "binary"]
    assert [n for n in range(32) if voice_of(n).young] == [1, 2, 3]
    assert voice_of(17) == Voice.VALUES


def test_between_friends_the_review_is_for_the_loser():
    match = Match(Position([2, 3]), "friend")
    for move in (Move(0, 2), Move(1, 3)):
        match.play(move)
    assert (
        "Player 1's 1st turn, when Player 1 chose to take 2 from pile A"
        in coach.review(match, voice_of(3)).text
    )


def test_the_coach_admits_when_a_game_is_too_big(monkeypatch):
    monkeypatch.setattr(limits, "SEARCH_POSITIONS", 10)
    (hint,) = coach.hints(Position([30, 31], True, [1, 2, 7]), Voice.VALUES)
    assert "too big" in hint.text


@pytest.mark.parametrize(
    ("position", "move", "belief"),
    [
        (preset("classic"), Move(2, 2), "BIGGEST_PILE"),
        (Position([1, 3, 6]), Move(2, 2), "SUM_RULE"),
        (Position([1, 2], True), Move(1, 1), "KEEP_COPYING"),
        (Position([5], True, splits=1), Move(0, 3, 1), "EVEN_SPLIT"),
        (Position([2, 4, 7], take=[1, 2]), Move(2, 1), "IGNORES_LIMIT"),
    ],
)
def test_a_blunder_is_traced_to_its_belief(position, move, belief):
    assert position_wins(position) and position_wins(position.play(move))
    assert behind_move(position, move) is Misconception[belief]


@pytest.mark.parametrize(
    ("heaps", "misere", "marks", "belief"),
    [
        ([[2, 2]], False, [False], "FIRST_WINS"),
        ([[1, 1, 4], [1, 2, 4], [2, 2, 2]], False, [True, False, True], "EVEN_TOTAL"),
        ([[1, 3, 4], [3, 5, 6]], False, [True, False], "SUM_RULE"),
        ([[2, 2], [1, 2, 3]], False, [True, False], "ONLY_TWINS"),
        ([[2, 2]], True, [False], "MISERE_REVERSES"),
        ([[1, 1], [2, 2]], True, [True, True], "KEEP_COPYING"),
    ],
)
def test_wrong_marks_are_traced_to_their_belief(heaps, misere, marks, belief):
    assert behind_marks([Position(h, misere) for h in heaps], marks) is Misconception[belief]
