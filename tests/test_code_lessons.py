"""Lessons 14 to 17, run as a student who has solved every task would run them."""

import re

import pytest

from nimlib import Position, best_move
from nimlib.course import Lesson, syllabus
from nimlib.course.content.tasks import TASKS
from nimlib.course.teaching.exercises.base import Verdict
from nimlib.course.views import tournament
from nimlib.course.views.board import Board
from nimlib.course.views.code_card import CodeCard
from nimlib.course.views.hosts import without_widgets
from tests.claims.checks import code_of
from tests.course import press, run_cells, words

BLANK = re.compile(r"def .*:\n    return None\n")


def solved(source):
    if task := re.search(r'CodeTask\("(.+?)"', source):
        task = TASKS[task[1]]
        solution = task.source(task.reference.__name__)
        assert BLANK.search(source)[0].splitlines()[0] in solution.splitlines()
        return BLANK.sub(lambda _: solution + "\n", source)
    return source


def activities(number):
    with without_widgets():
        shown = run_cells(map(solved, syllabus.lessons()[number].sources("code"))).shown
    return [session.activity for session in shown]


@pytest.mark.parametrize("number", [14, 15, 16, 17])
def test_solved_tasks_pass_and_the_students_own_functions_play_on_the_boards(number, capsys):
    shown = activities(number)
    verdicts = [card.task.result.feedback for card in shown if isinstance(card, CodeCard)]
    assert len(verdicts) >= 6 and [v for v in verdicts if v.verdict is not Verdict.RIGHT] == []
    assert "stand-in" not in capsys.readouterr().out
    boards = [board for board in shown if isinstance(board, Board)]
    assert boards
    for board in boards:
        while board.match.position.winner is None:
            if board.match.computer_to_move:
                board.reply()
            else:
                board.pick(best_move(board.match.position))
            assert board.view() and not board.fault
        # Wherever the student starts, the game can be won.
        assert (board.match.position.winner == board.match.you) == board.match.you_start


@pytest.mark.parametrize("number", [14, 15, 16, 17])
def test_run_all_prints_no_answer_next_to_a_prediction(number):
    notebook = syllabus.lessons()[number]
    assert not re.search(r"Predict\b[,:]|Guess how", "".join(notebook.sources("markdown")))
    for until_outcome in re.findall(
        r"lesson\.predict\((.*?)lesson\.outcome\(", "".join(notebook.sources("code")), re.DOTALL
    ):
        assert re.search("CodeTask|@interact.*plt.show.*print", until_outcome, re.DOTALL)


def test_the_chessboard_numbers_its_squares_as_the_hints_do():
    rows = code_of(16).chessboard((7, 5))
    (row,) = (row for row in rows if "♛" in row)
    assert (rows[-1][row.index("♛")], row[0]) == ("7:", "5:")


def test_the_learner_is_trained_though_no_plot_is_drawn():
    with without_widgets():
        names = run_cells(syllabus.lessons()[17].sources("code")).names
    assert names["learner"]((0, 4, 2)) == (0, 2, 2)


def test_a_class_enters_by_files_and_a_broken_one_only_forfeits(tmp_path, monkeypatch):
    cells = syllabus.lessons()[17].sources("code")
    files = {
        "Ada": "def player(piles):\n    n = piles.index(max(piles))\n    return empty(piles, n)\n"
        "def empty(piles, n):\n    return (*piles[:n], 0, *piles[n + 1:])",
        "Ben": "def player(piles)\n    return",
        "Cy": "def player(piles):\n    return piles",
        "Di": "def player(piles):\n    return [0, *piles[1:]]",
        "Ed": "def champion(piles):\n    return piles",
        "Flo": "def player(piles):\n    return input('Which pile? ')",
    }
    (tmp_path / "players").mkdir()
    for name, source in files.items():
        (tmp_path / "players" / f"{name}.py").write_text(source, encoding="utf-8")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(tournament, "_MACHINES", {"The machine": 0})
    names = {"Position": Position, "players": {}, "lesson": Lesson(17)}
    entrant = next(cell for cell in cells if "def entrant" in cell).partition("learner =")[0]
    setup, _, last = next(cell for cell in cells if "run_path" in cell).rpartition("\n")
    exec(f"{entrant}\n{setup}", names)
    screen = eval(last, names)
    press(screen, "Run")
    faults = {one.name: one.fault for one in screen.activity.standings}
    assert faults["Ada"] == "" and "SyntaxError" in faults["Ben"] and "No move" in faults["Cy"]
    assert "must return a tuple" in faults["Di"] and "input() cannot" in faults["Flo"]
    assert "Ed.py has no function called player" in faults["Ed"]
    assert re.match(r"At [\d-]+: ", faults["Cy"]) and "A forfeit is a win" in words(screen)
