"""Every lesson in Voilà: worked through, on a phone, on a projector, and read by axe-core."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from nimlib import syllabus
from nimlib.teaching.progress import Mark, Progress
from tests.browser.answering import answer
from tests.browser.playing import (
    button,
    leave,
    open_page,
    pick,
    play_to_the_end,
    take_button,
)
from tests.course import cards
from tests.test_exercises import answers

every_lesson = pytest.mark.parametrize(
    "notebook", syllabus.lessons().values(), ids=lambda nb: nb.path.stem
)
every_page = pytest.mark.parametrize("notebook", syllabus.notebooks(), ids=lambda nb: nb.path.stem)

STICKING_OUT = """() => [...document.querySelectorAll('.nim *, .jp-RenderedMarkdown *')]
    .filter(e => e.checkVisibility() && !e.closest('.nim-scroll *, option, .nim-unseen'))
    .filter(e => e.getBoundingClientRect().right > innerWidth).map(e => e.outerHTML.slice(0, 80))"""


@every_lesson
def test_a_lesson_works_to_its_hand_in_code_without_typing_code(page, course, notebook):
    open_page(page, course, notebook.path.stem)
    lesson = [card for card in cards() if card.lesson == notebook.number]
    for card, shown in zip(lesson, page.locator(".nim-exercise").all(), strict=True):
        right = None if card.declared.form == "game" else answers(card.declared)[2]
        answer(shown, card.declared, right)
        expect(shown.locator(".nim-right")).to_contain_text("Right!")
        expect(shown).to_contain_text("✓ Done")
    for figure in page.get_by_role("button", name="Show the").all():
        figure.click()
        expect(page.locator(".nim-figure img")).to_be_visible()
    perfect = Progress({(card.lesson, card.number): Mark.FIRST_TIME for card in lesson})
    expect(page.locator(".nim-hand-in")).to_contain_text(perfect.hand_in_code(notebook.number))
    leave(page)


@every_page
def test_a_page_fits_a_phone_and_passes_axe_in_light_and_dark(new_page, course, notebook):
    for theme, size in (("light", (360, 640)), ("dark", (1280, 720))):
        page = new_page(viewport=dict(zip(("width", "height"), size, strict=True)))
        open_page(page, course, notebook.path.stem, f"?theme={theme}")
        if theme == "dark":
            expect(page.locator("#rendered_cells")).to_have_css(
                "background-color", "rgb(33, 33, 33)"
            )
        if notebook.number is not None:
            expect(page.locator(".nim-counter").first).to_be_in_viewport(ratio=1)
        page.evaluate("document.querySelectorAll('details').forEach(d => d.open = true)")
        for shown in page.locator(".nim-exercise").all():
            button(shown, "Solution").click()
            expect(shown).to_contain_text("Solution:")
        assert page.evaluate(STICKING_OUT) == []
        found = Axe().run(page, context="#rendered_cells, .nim-steps").response["violations"]
        serious = [rule for rule in found if rule["impact"] in ("serious", "critical")]
        assert [(rule["id"], rule["nodes"][0]["html"]) for rule in serious] == []
        leave(page)


def test_the_summit_the_computer_checks_thousands_and_claims_no_proof(page, course):
    open_page(page, course, "10_the_split_puzzle")
    hunt = page.locator(".nim-board").nth(1)
    for tried, first in enumerate((1, 2, 3), 1):
        pick(hunt, 2, first, 1)
        take_button(hunt).click()
        expect(hunt.get_by_role("status")).to_contain_text(f"Tried {tried} of 17 splits")
    button(hunt, "Try all the rest").click()
    expect(hunt.get_by_role("status")).to_contain_text("Tried 17 of 17 splits. Escapes found: 0.")
    button(page, "Test it").click()
    expect(page.locator(".nim-tester")).to_contain_text("No counterexample in 4,788 positions")
    expect(page.locator(".nim-tester")).to_contain_text("not a proof")


def test_the_machine_learns_from_a_lost_game_and_enters_the_tournament(page, course):
    board = open_page(page, course, "12_learning_machine").locator(".nim-board").first
    beads = board.locator(".nim-chip").count()
    while "You win!" not in play_to_the_end(board):
        button(board, "Play again").click()
        expect(board.locator(".nim-counter")).to_have_count(6)
    expect(board.locator(".nim-chip")).to_have_count(beads - 1)
    button(page, "Play 1,000 games").click()
    expect(page.get_by_alt_text("after 1,000 games")).to_be_visible()
    button(page, "Run the tournament").click()
    expect(page.get_by_role("row", name="The perfect computer")).to_be_visible()
