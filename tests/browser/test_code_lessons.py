"""A code task in Lab, from blank to marked, and a stock slider."""

import shutil

import pytest
from playwright.sync_api import expect

from nimlib.course import syllabus
from tests.browser.labs import open_in_lab, run_all
from tests.browser.playing import button
from tests.servers import lab, write_notebook

ENDLESS_CLASS = """\
from nimlib import Position
from nimlib.course import Lesson
def endless(position):
    while True: pass
Lesson(18).tournament(Position([1, 2]), dict.fromkeys(["Ada", "Ben", "Cy"], endless))"""
NOTE_ALARMS = """new MutationObserver(() => {
    window.wasAlarmed ||= !!document.querySelector(".nim-error");
}).observe(document.body, { childList: true, subtree: true })"""


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    root = tmp_path_factory.mktemp("lab")
    shutil.copytree(syllabus.packaged_folder(), root / "notebooks")
    write_notebook(root / "notebooks" / "18_endless.ipynb", code=ENDLESS_CLASS)
    with lab(root, "/user/ada/") as running:
        yield running


def answer(page, name, body):
    """Replace the last line of a task's function, run its cell, and give its card."""
    cell = page.locator(".jp-CodeCell", has_text=f"def {name}(")
    cell.locator(".cm-line", has_text="return").click()
    for key in ("End", "Shift+Home"):
        page.keyboard.press(key)
    page.keyboard.insert_text(body)
    page.keyboard.press("Control+Enter")
    return cell.locator(".nim-exercise")


def marks(page):
    keys = page.evaluate("Object.keys(localStorage)")
    return {key.removeprefix("nimlib.1.") for key in keys if key.startswith("nimlib.1.14.")}


def test_running_a_cell_marks_its_task(new_page, server):
    page = new_page(viewport={"width": 1280, "height": 16000})
    run_all(open_in_lab(page, server, "14_write_the_game"))
    expect(page.locator(".nim").last).to_contain_text("0 of 6 solved")
    picture = page.locator(".jp-CodeCell", has_text="def plot_games").locator("img")
    before = picture.get_attribute("src")
    page.locator(".noUi-base").click()
    expect(page.get_by_role("slider")).not_to_have_attribute("aria-valuenow", "1000.0")
    expect(picture).not_to_have_attribute("src", before)
    assert marks(page) == set()

    card = answer(page, "is_over", "return input('Is it over? ')")
    expect(card).to_contain_text("input() cannot be used here")
    card = answer(page, "is_over", "return None\n    piles = 0")
    expect(card).to_contain_text('Delete the line "return None"')
    card = answer(page, "is_over", "return piles[1] == 0")
    expect(card).to_contain_text('error at the line "return piles[1] == 0"')
    card = answer(page, "is_over", "return piles[0] == 0")
    expect(card).to_contain_text("is_over((0, 1)) gives True.")
    card = answer(page, "is_over", "return sum(piles) == 0")
    expect(card).to_contain_text("Done")
    card = answer(page, "greedy_player", "return min(options(piles), key=sum)")
    expect(card).to_contain_text("Done")
    assert marks(page) == {"14.1=1", "14.1=2", "14.4=3"}


def test_a_tournament_waits_for_its_endless_players_and_advises_no_restart(page, server):
    run_all(open_in_lab(page, server, "18_endless"))
    page.evaluate(NOTE_ALARMS)
    button(page, "Run the tournament").click()
    expect(page.get_by_role("progressbar", name="Working")).to_be_visible()
    expect(page.get_by_text("Cy forfeited")).to_be_visible(timeout=120_000)
    assert page.evaluate("window.wasAlarmed") is False
