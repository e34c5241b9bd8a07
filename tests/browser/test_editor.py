"""Code that is edited and run on the site: its verdicts, its slips, and that it is never lost."""

import json
from pathlib import Path

import nbformat
import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect
from selenium.webdriver import Keys

from nimlib.course import syllabus
from nimlib.course.notebook import Notebook
from nimlib.course.teaching.exercises.base import Verdict
from tests.browser import other_browsers
from tests.browser.editing import CELLS, add_cell, cell_with, run, run_all, start, with_function
from tests.browser.playing import button, open_page
from tests.browser.projector import check_fit, expect_step, steps, turn_to_step

LESSON = "14_write_the_game"
FIXTURES = Path(__file__).parents[1] / "fixtures"
IS_OVER = 'def is_over(piles):\n    return {}\n\nlesson.exercise(1, CodeTask("game over", is_over))'
RIGHT = IS_OVER.format("sum(piles) == 0")


def code_of(cell):
    return cell.get_by_label("Python code")


def marks(page):
    keys = page.evaluate("Object.keys(localStorage)")
    return {key.removeprefix("nimlib.1.") for key in keys if key.startswith("nimlib.1.14.")}


def open_file(page, name, content):
    file = {"name": name, "mimeType": "application/octet-stream", "buffer": content}
    with page.expect_file_chooser() as chooser:
        button(page, "Open a file").click()
    chooser.value.set_files(file)
    return page.get_by_role("dialog")


@pytest.mark.parametrize("number", [14, 15, 16, 17])
def test_every_task_can_be_solved_and_later_cells_use_the_answers(page, site, number):
    notebook = syllabus.lessons()[number]
    open_page(page, site, notebook.path.stem)
    tasks = [assignment.exercise for assignment in notebook.exercises()]
    for task in tasks:
        box = code_of(cell_with(page, f"def {task.function_name}("))
        box.fill(with_function(box.input_value(), task.solution()))
    run_all(page)
    expect(page.locator(".nim-hand-in")).to_contain_text(f"{len(tasks)} of {len(tasks)} solved")
    expect(page.get_by_text("so a stand-in does its job")).to_have_count(0)
    pictures = page.locator(CELLS, has=page.locator(".jp-RenderedImage"))
    assert pictures.count() == pictures.filter(has_text="ready-made").count() > 0


def test_a_beginner_slips_and_is_told_why(page, site):
    task = cell_with(open_page(page, site, LESSON), "def is_over(")
    blank = code_of(task).input_value()
    outputs = run(task, RIGHT.replace("    return", "return"))
    expect(outputs).to_contain_text("Line 2:")
    expect(outputs).to_contain_text("IndentationError")
    expect(outputs).to_contain_text("Your task: Return True if no counters are left")
    expect(task.locator(".nim-code-fault")).to_have_text("return sum(piles) == 0")
    assert marks(page) == set()
    expect(run(task, IS_OVER.format("input()"))).to_contain_text("input() cannot be used here")
    expect(run(task, RIGHT).get_by_role("status")).to_contain_text("Right!")
    expect(task.get_by_role("status")).to_be_in_viewport()
    expect(button(task, "Hint")).to_be_in_viewport(ratio=1)
    assert marks(page) == {"14.1=1", "14.1=2"}

    button(task, "Put it back").click()
    expect(code_of(task)).to_have_value(blank)
    button(task, "My earlier code").click()
    expect(code_of(task)).to_have_value(RIGHT)

    own = add_cell(page)
    expect(run(own, "print('<b>hi</b>')\nis_over((0,))")).to_have_text("<b>hi</b> True")
    outputs = run(own, "print('before')\nis_first_empty(())\nprint('after' * 2)")
    expect(outputs).to_contain_text("Line 2 of another cell, in is_first_empty")
    expect(outputs).to_contain_text("before")
    expect(outputs).not_to_contain_text("afterafter")
    expect(run(own, "plt.plot([1, 2])")).to_contain_text("draws no plots")
    expect(run(own, "import numpy")).to_contain_text("only Python's standard library")
    expect(run(own, "for n in range(10**5): print(n)")).to_contain_text("is not shown")
    assert not Axe().run(page, context=".nim-code-bar, .nim-code").response["violations"]

    # A later board plays by the pupil's function.
    run(own, "def just_one(size):\n    return [size - 1] if size else []")
    board = run(own, "lesson.board(Game(7, just_one), 'friend')").locator(".nim-board")
    expect(board.locator(".nim-square")).to_have_text(["6"])
    board.locator(".nim-square").click()
    board.locator(".nim-take").click()
    expect(board.locator(".nim-square")).to_have_text(["5"])


def test_the_referee_stops_a_loop_without_slowing_every_function_by_tracing_it(page, site):
    task = cell_with(open_page(page, site, LESSON), "def is_over(")
    untraced = "import sys\n" + IS_OVER.format("sum(piles) == 0 and not sys.gettrace()")
    expect(run(task, untraced).get_by_role("status")).to_contain_text("Right!")
    endless = RIGHT.replace("    return", "    while True: pass\n    return")
    expect(run(task, endless).get_by_role("status")).to_contain_text("so I stopped it")
    expect(run(task, RIGHT).get_by_role("status")).to_contain_text("Right!")


@pytest.mark.parametrize("engine", other_browsers.ENGINES)
def test_code_is_typed_run_and_stopped_in_another_browser(site, engine):
    with other_browsers.other_browser(engine) as driver:
        driver.get(site.address(LESSON))
        for typed, shown in [
            ("def stuck(n):\nwhile True: pass", "It ran"),
            ("lesson.exercise(8, CodeTask('game over', stuck))", "so I stopped it"),
            ("for n in (6, 7):\nprint(n * 7)", r"42\s49"),
        ]:
            other_browsers.click(driver, other_browsers.find(driver, "button", "Add a cell"))
            keys = typed.replace("\n", Keys.RETURN) + Keys.SHIFT + Keys.RETURN
            driver.switch_to.active_element.send_keys(keys)
            other_browsers.find(driver, ".nim-code-outputs", shown)


def test_code_runs_and_stops_with_no_network(page, site):
    open_page(page, site, "00_start_here")
    expect(page.locator("#nim-site-offline")).to_contain_text("is ready to use offline")
    page.context.set_offline(True)
    own = add_cell(open_page(page, site, LESSON))
    start(own, "print('going')\nwhile True: pass")
    expect(own.locator(".nim-code-printed")).to_have_text("going")
    button(own, "Stop").click()
    expect(run(own, "from statistics import mean\nmean([1, 3])")).to_have_text("2")


@pytest.mark.sample(14, 16)
def test_on_a_projector_code_can_be_read_typed_and_run(page, site, notebook):
    open_page(page, site, notebook.path.stem, "#present")
    with_code = []
    for step in steps(page):
        check_fit(page, step, "nothing")
        for cell in page.locator(f"{CELLS}:has(.nim-code-run:visible)").all():
            expect(cell.locator(".pce-line").first).to_be_in_viewport()
            with_code.append(step)
    assert len(with_code) == page.locator(CELLS).count()

    turn_to_step(page, with_code[1])
    cell = page.locator(f"{CELLS}:has(.nim-code-run:visible)")
    code_of(cell).fill("")
    for key in ["6", "Space", "7", "ArrowLeft", "*", "Shift+Enter"]:
        page.keyboard.press(key)
    expect(cell.get_by_text("42", exact=True)).to_be_in_viewport()
    expect_step(page, with_code[1])

    # A task's code and its card take turns.
    task = cell_with(page, "CodeTask(")
    for step in with_code:
        turn_to_step(page, step)
        if button(task, "Run").is_visible():
            break
    start(task, code_of(task).input_value().replace("None", "-1"))
    expect(task.get_by_role("status").filter(has_text="Not yet")).to_be_in_viewport()
    expect_step(page, step + 1)


def test_the_keyboard_indents_runs_and_is_never_trapped(page, site):
    own = add_cell(open_page(page, site, LESSON))
    page.keyboard.type("if True:\nprint(1)\n")
    for key in ("Backspace", "Tab"):
        page.keyboard.press(key)
    page.keyboard.type("print(2)")
    expect(code_of(own)).to_have_value("if True:\n    print(1)\n    print(2)")
    page.keyboard.press("Escape")
    expect(button(own, "Run")).to_be_focused()
    page.keyboard.press("Enter")
    expect(own.locator(".nim-code-outputs")).to_have_text("1 2")
    page.keyboard.press("Shift+Tab")
    expect(code_of(own)).to_be_focused()
    page.keyboard.press("Tab")
    expect(button(own, "Run")).to_be_focused()


def test_stop_ends_any_loop_and_loses_nothing(page, site):
    task = cell_with(open_page(page, site, LESSON), "def is_over(")
    button(run(task, RIGHT + "\n"), "Hint").click()
    run(cell_with(page, "def is_first_empty("), "mine = 42")
    own = add_cell(page)
    start(own, "print('going')\nsum(range(10**15))")
    expect(own.locator(".nim-code-printed")).to_have_text("going")
    button(own, "Stop").click()
    expect(own).to_contain_text("You stopped this cell")
    expect(run(own, "mine")).to_have_text("42")
    expect(task.get_by_role("status")).to_contain_text("Right!")
    button(task, "Next hint").click()
    expect(button(task, "Hint")).to_be_disabled()

    # This overflows the browser's own stack, which ends Python.
    endless = "from functools import cache\n@cache\ndef f(n): return max([n + 1], key=f)\nf(1)"
    expect(run(own, endless)).to_contain_text("keeps calling itself")
    expect(run(own, "mine")).to_have_text("42")

    # What hangs is kept, and does not run by itself.
    code_of(own).fill("while True: pass")
    page.reload()
    expect(code_of(own)).to_have_value("while True: pass")
    expect(page.get_by_text("Your code is back")).to_be_visible()
    expect(run(task).get_by_role("status")).to_contain_text("Right!")
    assert marks(page) == {"14.1=3"}

    # The next pupil finds neither the code nor its functions.
    button(page, "Clear my progress").click()
    with page.expect_navigation():
        page.locator(".nim-asking button").last.click()
    expect(page.locator(CELLS, has_text="mine = 42")).to_have_count(0)
    expect(run(add_cell(page), "mine")).to_contain_text("NameError")
    expect(run(task, RIGHT + "\n")).to_contain_text("Done")


def test_code_goes_to_a_file_that_runs_and_comes_back_on_another_device(new_page, site, tmp_path):
    page = open_page(new_page(), site, LESSON)
    code_of(cell_with(page, "def is_over(")).fill(RIGHT)
    code_of(add_cell(page)).fill("print('Zoë' * 2)")
    with page.expect_download() as saved:
        button(page, "Download").click()
    saved.value.save_as(path := tmp_path / saved.value.suggested_filename)
    file = nbformat.read(path, as_version=4)
    nbformat.validate(file)
    assert Notebook(path).exercises()[0].exercise.result.feedback.verdict is Verdict.RIGHT

    page = open_page(new_page(), site, LESSON)
    task = cell_with(page, "def is_over(")
    code_of(task).fill("# begun here")
    refusals = {
        b"": "not a notebook",
        path.read_bytes()[:-40]: "damaged",
        b'{"cells": [{"cell_type": "code", "source": 1}]}': "damaged",
        syllabus.lessons()[15].path.read_bytes(): 'belongs to the lesson "15. Write the solver"',
        syllabus.lessons()[14].path.read_bytes(): "no code that is not here already",
    }
    for content, message in refusals.items():
        expect(open_file(page, "work.ipynb", content)).to_contain_text(message)
        button(page, "Close").click()
    button(open_file(page, path.name, path.read_bytes()), "No, keep this page").click()
    expect(code_of(task)).to_have_value("# begun here")

    # As Lab or Notepad might save it, with a heading of her own and a cell added in the middle.
    file.cells[0].source = file.cells[0].source.replace("game", "game, by Zoë", 1)
    file.cells.insert(5, nbformat.v4.new_code_cell("helper = 1"))
    content = nbformat.writes(file).replace("\n", "\r\n").encode("utf-8-sig")
    dialog = open_file(page, "copy (1).txt", content)
    expect(dialog).to_contain_text("It changes 3 cells")
    button(dialog, "Yes, bring it in").click()
    page.reload()
    expect(code_of(task)).to_have_value(RIGHT)
    expect(code_of(page.locator(CELLS).nth(2))).to_have_value("helper = 1")
    expect(open_file(page, "again.ipynb", content)).to_contain_text("not here already")
    button(page, "Close").click()
    assert marks(page) == set() and not page.get_by_text("ZoëZoë").count()
    run_all(page)
    expect(page.get_by_text("ZoëZoë")).to_be_visible()
    button(task, "My earlier code").click()
    expect(code_of(task)).to_have_value("# begun here")


def test_kept_cells_open_and_a_full_browser_says_so(page, site):
    kept = json.loads((FIXTURES / "cells_v1.json").read_bytes())
    page.add_init_script(f"Object.assign(localStorage, {json.dumps(kept)})")
    page.add_init_script("Storage.prototype.setItem = () => { throw new Error('full'); }")
    open_page(page, site, LESSON)
    codes = code_of(page).evaluate_all("boxes => boxes.map((box) => box.value)")
    assert {json.loads(value)["code"] for value in kept.values()} <= set(codes)
    code_of(page).first.press("x")
    expect(page.get_by_text("This browser is not keeping your code")).to_be_visible()


def test_other_pages_load_no_editor(page, site):
    asked = []
    page.on("request", lambda request: asked.append(request.url))
    expect(open_page(page, site, "13_nim_in_disguise").locator(CELLS)).to_have_count(0)
    assert asked and not [address for address in asked if "editor" in address]
    open_page(page, site, LESSON)
    assert [address for address in asked if "editor" in address]
