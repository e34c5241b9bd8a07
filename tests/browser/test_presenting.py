"""One step at a time, on a projector."""

import pytest
from playwright.sync_api import expect

from nimlib import syllabus
from tests.browser.playing import (
    button,
    heaps,
    leave,
    make_move,
    open_page,
)

every_lesson = pytest.mark.parametrize(
    "notebook", syllabus.lessons().values(), ids=lambda nb: nb.path.stem
)
every_page = pytest.mark.parametrize("notebook", syllabus.notebooks(), ids=lambda nb: nb.path.stem)

SMALLEST_TYPE = """() => Math.min(...[...document.querySelectorAll('.nim-step *')]
    .filter(e => e.checkVisibility() && !e.closest('.nim-unseen'))
    .filter(e => [...e.childNodes].some(n => n.nodeType === 3 && n.data.trim()))
    .map(e => parseFloat(getComputedStyle(e).fontSize)))"""
STEP_BOTTOM = (
    "() => [...document.querySelectorAll('.nim-step')].at(-1).getBoundingClientRect().bottom"
)


@every_lesson
def test_every_presenting_step_fits_the_projector_in_big_type(page, course, notebook):
    open_page(page, course, notebook.path.stem, "#present")
    expect(page.locator(".jp-RenderedMarkdown details[open]")).to_have_count(0)
    page.evaluate(
        "document.querySelectorAll('.jp-RenderedMarkdown details').forEach(d => d.open = true)"
    )
    steps = int(page.locator(".nim-steps span").inner_text().split()[-1])
    widgets = 0
    for step in range(1, steps + 1):
        assert page.evaluate(SMALLEST_TYPE) >= 28, step
        assert page.evaluate(STEP_BOTTOM) <= 720, step
        widgets += page.locator(".nim:visible").count()
        page.keyboard.press("ArrowRight" if step % 2 else "PageDown")
    assert widgets == page.locator(".nim").count()
    leave(page)


def test_when_presenting_the_computer_waits_for_the_teacher(page, course):
    open_page(page, course, "06_nim_sum")
    button(page, "Present").click()
    board = page.locator(".nim-board").first
    make_move(board, 0, 0, 1)
    page.wait_for_timeout(1500)
    assert heaps(board) == [2, 5, 7]
    button(board, "Let the computer move").click()
    expect(board.get_by_role("status")).to_contain_text("Computer took")
    board.locator(".nim-counter").first.click()
    page.keyboard.press("ArrowRight")
    expect(board).to_be_hidden()
    page.keyboard.press("PageUp")
    expect(board.locator('[aria-pressed="true"].nim-counter')).to_have_count(1)
