"""Moves told by a drawing's labels. Doing as the words say must make the move."""

import re
from collections import Counter

import pytest

from nimlib import Game, board
from nimlib.course.teaching import coach
from nimlib.course.teaching.audience import audience_of
from nimlib.course.words.moves import move_name, table_words
from tests import course
from tests.claims.checks import code_of
from tests.claims.lessons_11_to_13 import nimbles, rows_of_turtles, staircases


def told(states, function, draw):
    for state in states:
        game = Game(state, function, draw=draw)
        yield from ((state, move_name(game, move), move) for move in game.moves())


def test_a_slide_names_its_two_squares():
    for coins, words, after in told(nimbles(3), code_of(13).nimble, code_of(13).strip):
        source, target = re.fullmatch(
            r"move a coin from square (\d) to square (\d)", words
        ).groups()
        assert Counter(coins) - Counter([int(source)]) + Counter([int(target)]) == Counter(after)


def test_a_move_downstairs_names_its_coins_and_rows():
    for steps, words, after in told(staircases(3, 3), code_of(13).staircase, code_of(13).stairs):
        found = re.fullmatch(r"move (?:a coin|([2-9]) coins) from row (\d) to row (\d)", words)
        coins, source, target = map(int, found.groups("1"))
        obeyed = list(steps)
        obeyed[source] -= coins
        obeyed[target] += coins
        assert tuple(obeyed) == after


def test_a_turn_names_each_square_and_its_new_face():
    for row, words, after in told(rows_of_turtles(5), code_of(13).turtles, code_of(13).faces):
        obeyed = list(row)
        for change in words.removeprefix("turn ").split(" and "):
            square, face = re.fullmatch(r"square (\d) into ([HT])", change).groups()
            obeyed[int(square) - 1] = face
        assert "".join(obeyed) == after


@pytest.mark.parametrize(
    "drawings",
    [
        ("●.", ".●"),  # no labels
        ([["1:", "●"], ["2:", "."], [" ", "a:"]], [["1:", "."], ["2:", "●"], [" ", "a:"]]),
        ([["●", ".", "."], ["a:", "a:", "b:"]], [[".", ".", "●"], ["a:", "a:", "b:"]]),
        ([["●●", "."], ["a:", "b:"]], [[".", "●"], ["a:", "b:"]]),  # a coin is lost on the way
        ([["●", "."], ["a:", "b:"]], [[".", "●"], ["b:", "c:"]]),
        ([["a:", "●", "."]], [["a:", ".", "●"]]),  # within one row
        ([["X", "X"], ["a:", "b:"]], [["X", "."], ["a:", "b:"]]),
    ],
)
def test_a_move_that_the_labels_cannot_tell_is_named_by_its_state(drawings):
    game = Game(1, range, draw=lambda state: drawings[1 - state])
    assert move_name(game, 0) == "move to 0"


def test_advice_never_fits_two_moves():
    def draw(state):
        return [[".", "●"] if state == 2 else ["●", "."], ["a:", "b:"]]

    game = Game(2, range, draw=draw)
    assert [move_name(game, move) for move in game.moves()] == ["move to 0", "move to 1"]


def test_the_news_tells_a_labelled_move_and_its_game():
    code = code_of(13)
    game = Game((1,), code.nimble, draw=code.strip) + Game("T", code.turtles, draw=code.faces)
    screen = board(game, first="computer")
    course.use(screen, course.find(screen, "piles"))
    news = "Game 1: Computer moved a coin from square 1 to square 0. No move is left."
    assert news in course.words(screen)


def test_a_screen_reader_hears_the_table_by_its_labels():
    code = code_of(13)
    game = Game((2, 5, 5), code.nimble, draw=code.strip) + Game("TH", code.turtles, draw=code.faces)
    heard = "Now: a coin on square 2 and 2 coins on square 5; with T on square 1 and H on square 2."
    assert heard in course.words(board(game))
    stairs = Game((0, 3, 0, 1), code.staircase, draw=code.stairs)
    assert table_words(stairs) == "a coin on row 3 and 3 coins on row 1"
    assert table_words(Game(4, range)) == table_words(Game(4, range, draw=str)) == "4"


def test_help_in_the_lesson_with_no_code_shows_no_python():
    audience = audience_of(13)
    exercises = [
        card.assignment.exercise for card in course.cards() if card.assignment.lesson == 13
    ]
    assert len(exercises) == 6
    for exercise in exercises:
        said = [
            exercise.solution(audience),
            *(frame.caption for frame in exercise.frames(audience)),
        ]
        said += [hint.text for hint in coach.hints(exercise.position, audience)]
        assert not re.search(r"\(\d|[HT]{3}|moved\.", " ".join(said))
