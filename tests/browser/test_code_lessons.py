"""A code task in Lab, from blank to marked, and a stock slider."""

import shutil

import pytest
from playwright.sync_api import expect

from nimlib import syllabus
from tests.browser.test_lab import open_in_lab, run_all
from tests.servers import lab


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    root = tmp_path_factory.mktemp("lab")
    shutil.copytree(syllabus.packaged_folder(), root / "notebooks")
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

    card = answer(page, "is_over", "return piles[1] == 0")
    expect(card).to_contain_text('error at the line "return piles[1] == 0"')
    card = answer(page, "is_over", "return piles[0] == 0")
    expect(card).to_contain_text("is_over((0, 1)) gives True.")
    card = answer(page, "is_over", "return sum(piles) == 0")
    expect(card).to_contain_text("Done")
    card = answer(page, "greedy_player", "return min(options(piles), key=sum)")
    expect(card).to_contain_text("Done")
    assert marks(page) == {"14.1=1", "14.1=2", "14.4=3"}
