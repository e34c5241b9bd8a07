"""Stock `voila notebooks`, on a busy computer that calls scripts text, as Windows may."""

import re
import shutil

import pytest
from playwright.sync_api import expect

from nimlib.course import syllabus
from tests.browser import code_lesson
from tests.browser.playing import button, open_page, play_to_the_end
from tests.servers import WINDOWS_TYPES, voila


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    folder = shutil.copytree(syllabus.packaged_folder(), tmp_path_factory.mktemp("voila") / "nim")
    code_lesson.write(folder)
    with voila(folder, first=f"{WINDOWS_TYPES}\n{code_lesson.BUSY_SERVER}") as running:
        yield running


def test_a_whole_game_is_played_with_no_code_in_sight(page, server):
    board = open_page(page, server, "00_start_here").locator(".nim-board")
    assert not re.search("import |Run All", page.locator("body").inner_text())
    expect(page.locator(".jp-InputArea-editor")).to_have_count(0)
    status = board.get_by_role("status").element_handle()
    assert "You win!" in play_to_the_end(board)
    assert status.evaluate("node => node.isConnected"), "one lasting status node"
    button(board, "Play again").click()
    expect(board.locator(".nim-counter")).to_have_count(12)


def test_a_slider_redraws_its_plot(page, server):
    page.goto(server.address("14_code"))
    code_lesson.check(page)


def test_a_lesson_about_code_shows_it_and_fits_a_phone(new_page, server):
    page = open_page(new_page(viewport={"width": 390, "height": 664}), server, "14_write_the_game")
    expect(page.locator(".jp-InputArea-editor", has_text="def ").first).to_be_visible()
    expect(page.locator(".jp-RenderedText").first).to_be_visible()
    expect(page.get_by_text("To change the code")).to_have_count(1)
    assert page.locator("#rendered_cells").evaluate("e => e.scrollWidth <= innerWidth")
