"""Games, and ways of playing them, that no lesson has."""

from nimlib import Game, Position, board
from nimlib.course import Lesson
from tests import course


class Count:
    """A state with no repr of its own."""

    def __init__(self, n):
        self.n = n

    def __eq__(self, other):
        return self.n == other.n

    def __hash__(self):
        return self.n


def fewer(count):
    return [Count(n) for n in reversed(range(count.n))]


def test_an_object_as_a_state_is_named_ordered_and_kept():
    game = Game(Count(4), fewer)
    assert [move.n for move in game.moves()] == [0, 1, 2, 3]
    screen = Lesson(20).board(game, "friend")
    course.use(screen, course.find(screen, "piles"), pick=["2"])
    again = course.reloaded(screen, Lesson(20).board(game, "friend"))
    assert "Player 1 moved to Count(n=2)." in course.words(again)


def test_a_drawing_that_grows_has_squares_to_tap():
    game = Game(1, lambda n: range(n + 1, 4), draw=lambda n: "x" * n)
    (part,) = course.find(Lesson(20).board(game), "piles")["attrs"]["parts"]
    assert part["cells"] == ["x", ".", "."]
    assert [move["changes"] for move in part["moves"]] == [{"1": "x"}, {"1": "x", "2": "x"}]


def test_redo_gives_no_win_to_an_opponent_who_did_not_play():
    screen = board(Position([1, 1]), "friend")
    course.pick(screen, 0, 0, 1)
    course.pick(screen, 1, 0, 1)
    course.press(screen, "Undo")
    course.choose(screen, "Play against", "easy")
    course.press(screen, "Redo")
    assert "Player 2 wins!" in course.words(screen) and "Computer wins" not in course.words(screen)
