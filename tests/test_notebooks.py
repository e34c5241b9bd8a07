"""What every notebook must be like, and that nbval really compares every cell."""

import json
import re
import subprocess
import sys

import pytest

from nimlib import syllabus
from nimlib.views.exercise import ExerciseCard
from tests.course import find, run

LESSONS = syllabus.lessons()
every_notebook = pytest.mark.parametrize(
    "notebook", syllabus.notebooks(), ids=lambda nb: nb.path.stem
)
every_lesson = pytest.mark.parametrize("notebook", LESSONS.values(), ids=lambda nb: nb.path.stem)


def cells(notebook, cell_type):
    found = json.loads(notebook.path.read_text(encoding="utf-8"))["cells"]
    return [cell for cell in found if cell["cell_type"] == cell_type]


def prose(notebook):
    """The text that shows in Voilà, reveals included."""
    shown = [
        c for c in cells(notebook, "markdown") if "lab-only" not in c["metadata"].get("tags", [])
    ]
    return "\n\n".join("".join(cell["source"]) for cell in shown)


def test_released_notebooks_keep_their_names():
    assert {notebook.path.stem for notebook in syllabus.notebooks()} >= {
        *("00_start_here", "01_how_to_play", "02_one_pile", "03_two_piles", "04_three_piles"),
        *("05_bundles", "06_nim_sum", "07_why_it_works", "08_misere", "09_misnim_splits"),
        *("10_the_split_puzzle", "11_invent_a_game", "12_learning_machine", "play", "teacher"),
    }


@every_notebook
def test_no_code_cell_escapes_comparison(notebook):
    for cell in cells(notebook, "code"):
        assert cell["execution_count"], "never run: use `make refresh`"
        assert not re.search("nbval|PYTEST_VALIDATE|raises-exception", str(cell), re.IGNORECASE)
        # nbval skips pictures and live widgets, and a saved widget opens as "model not found".
        assert [set(output["data"]) for output in cell["outputs"]] == [{"text/plain", "text/html"}]


@every_notebook
def test_a_notebook_asks_for_our_template_and_saves_no_widgets(notebook):
    metadata = json.loads(notebook.path.read_text(encoding="utf-8"))["metadata"]
    assert metadata["voila"] == {"template": "nimlib"} and "widgets" not in metadata


def test_nbval_notices_a_changed_board(tmp_path):
    text = LESSONS[1].path.read_text(encoding="utf-8")
    (tmp_path / "changed.ipynb").write_text(text.replace("[2, 2]", "[2, 3]"), encoding="utf-8")
    command = [sys.executable, "-m", "pytest", "--nbval", "--nbval-current-env", "-q"]
    assert (
        "1 failed" in subprocess.run(command, cwd=tmp_path, capture_output=True, text=True).stdout
    )


@every_notebook
def test_links_lead_to_notebooks_and_text_about_code_is_for_lab_only(notebook):
    text = prose(notebook)
    for target in re.findall(r"\]\((.*?)\)", text):
        assert target.endswith(".ipynb") and (notebook.path.parent / target).is_file()
    assert not re.search(r"Run All|Shift\+Enter|Code it|\bcells?\b|!\[", text)


@every_lesson
def test_a_lesson_has_the_shape_that_the_course_promises(notebook):
    text, number = prose(notebook), notebook.number
    word_count = len(re.findall(r"[\w⊕'-]+", re.sub(r"<.*?>|\]\(.*?\)", " ", text)))
    assert 150 <= word_count <= 260 if number <= 3 else 400 <= word_count <= 700
    assert "## Recap" in text and "## With real counters" in text
    neighbours = [LESSONS[n].path.name for n in (number - 1, number + 1) if n in LESSONS]
    assert all(f"]({name})" in text for name in neighbours)

    screens = run(notebook)
    first_board = find(screens[0], "piles")
    assert "action" in first_board and not first_board["attrs"]["computersTurn"]
    exercises = [s.activity for s in screens if isinstance(s.activity, ExerciseCard)]
    assert len(exercises) >= 4 and exercises[-1].heading.endswith("Exit question")
    numbers = [(number, n) for n in notebook.exercise_numbers]
    assert [(card.lesson, card.number) for card in exercises] == numbers
    assert screens[-1].activity.exercises == notebook.exercise_numbers


def test_no_lesson_loads_matplotlib_until_a_figure_is_asked_for():
    script = (
        "import sys; from tests.course import run, syllabus;"
        "[run(notebook) for notebook in syllabus.notebooks()];"
        "print({'matplotlib', 'numpy'} & set(sys.modules))"
    )
    folder = syllabus.packaged_folder().parent
    assert (
        subprocess.check_output([sys.executable, "-c", script], cwd=folder, text=True) == "set()\n"
    )


@pytest.mark.parametrize("name", [6, "6", "06", " 06_nim_sum.ipynb", "Nim Sum", "nim-sum"])
def test_a_lesson_is_found_by_number_or_name(name):
    assert syllabus.find_notebook(name) == LESSONS[6]
