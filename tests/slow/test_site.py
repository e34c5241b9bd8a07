"""`nimlib site` as a teacher runs it."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.browser import code_lesson
from tests.servers import PATIENCE, fetch
from tests.sites import contents, copy_of_course, run_site, served, write_lesson

LESSON = "from nimlib import Position\nfrom nimlib.course import Lesson\nlesson = Lesson(20)"


@pytest.fixture(scope="module")
def shared(tmp_path_factory):
    course = copy_of_course(tmp_path_factory.mktemp("course"), "01_how_to_play", "teacher")
    (folder := tmp_path_factory.mktemp("site")).joinpath("marks.csv").write_text("Ada,10")
    with served(folder, "--share", course) as server:
        yield server


def test_sharing_serves_the_site_without_anything_of_the_teachers(shared):
    statuses = {name: fetch(shared.url + name)[0] for name in contents(shared.folder)}
    assert {name for name, status in statuses.items() if status != 200} == {
        *("teacher.html", "teacher-guide.html", "marks.csv", ".nimlib-site.json"),
        *(name for name in statuses if name.endswith(".pdf")),
    }
    assert "teacher-paper/01_how_to_play-key.pdf" in statuses
    assert "not shared with the class" in fetch(shared.address("teacher"))[1]
    assert fetch(shared.url)[1] == fetch(shared.address("00_start_here"))[1]
    assert "Teaching a class" not in fetch(shared.url)[1]
    assert "Teaching a class" in (shared.folder / "index.html").read_text(encoding="utf-8")


def test_the_projectors_page_is_for_this_computer_only(shared):
    assert "Join the lesson" in fetch(f"{shared.url}join")[1]
    assert fetch(f"{shared.url}join", Host="classroom.test")[0] == 404


@pytest.mark.parametrize(
    ("cell", "reason"),
    [
        ("lesson.bord(Position([3]))", "Cell 2 of 20_mine.ipynb does not run. AttributeError"),
        (
            "import numpy\nlesson.board(Position(numpy.arange(3).tolist()))",
            "Cell 2 of 20_mine.ipynb cannot run in a browser, which has only Python's standard "
            "library and nimlib (ModuleNotFoundError: No module named 'numpy')",
        ),
    ],
    ids=["typo", "numpy"],
)
def test_a_failed_build_names_the_cell_and_leaves_the_last_site_whole(
    shared, tmp_path, cell, reason
):
    before = contents(shared.folder)
    write_lesson(copy_of_course(tmp_path) / "20_mine.ipynb", LESSON, cell)
    failed = run_site(shared.folder, cwd=tmp_path)
    assert failed.returncode == 1
    assert failed.stderr.startswith(f"nimlib: {reason}") and failed.stderr.count("\n") == 1
    assert contents(shared.folder) == before


def test_the_pages_workflow_passes_actionlint():
    actionlint = shutil.which("actionlint")
    assert actionlint, "This test needs actionlint, which `make test-all` installs."
    subprocess.run(
        [actionlint, Path(__file__).parents[2] / ".github/workflows/pages.yml"], check=True
    )


def test_a_busy_build_does_not_wait_on_a_slider_that_has_been_drawn(tmp_path):
    code_lesson.write(tmp_path)
    script = f"""{code_lesson.BUSY_SERVER}
from pathlib import Path
from nimlib.launcher.site import running
from nimlib.course.syllabus import Notebook
running.CELL_SECONDS = None  # or the wait would end by itself
print(running.execute([Notebook(Path("14_code.ipynb").resolve())])[0].node.cells[1].outputs)"""
    command = [sys.executable, "-c", script]
    assert b"image/png" in subprocess.check_output(command, cwd=tmp_path, timeout=PATIENCE)
