"""Every lesson in Voilà: worked through, on a phone, on a projector, and read by axe-core."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from nimlib import Move, syllabus
from nimlib.teaching.progress import Mark, Progress
from tests.browser.playing import (
    button,
    heaps,
    leave,
    make_move,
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

SMALLEST_TYPE = """() => Math.min(...[...document.querySelectorAll('.nim-step *')]
    .filter(e => e.checkVisibility() && !e.closest('.nim-unseen'))
    .filter(e => [...e.childNodes].some(n => n.nodeType === 3 && n.data.trim()))
    .map(e => parseFloat(getComputedStyle(e).fontSize)))"""
STEP_BOTTOM = (
    "() => [...document.querySelectorAll('.nim-step')].at(-1).getBoundingClientRect().bottom"
)
STICKING_OUT = """() => [...document.querySelectorAll('.nim *, .jp-RenderedMarkdown *')]
    .filter(e => e.checkVisibility() && !e.closest('.nim-scroll *, option, .nim-unseen'))
    .filter(e => e.getBoundingClientRect().right > innerWidth).map(e => e.outerHTML.slice(0, 80))"""


def answer(card, exercise, right):
    if exercise.form == "game":
        position = exercise.position
        play_to_the_end(
            card, **({"misere": position.misere, "take": position.take} | kayles(position))
        )
    elif exercise.form in ("move", "moves"):
        for number, move in enumerate([right] if isinstance(right, Move) else right, 1):
            pick(card, move.heap, move.left, move.take)
            take_button(card).click()
            if exercise.form == "moves":
                expect(card.get_by_role("button", name="Remove")).to_have_count(number)
        if exercise.form == "moves":
            button(card, "Check my list").click()
    else:
        for number, item in enumerate(right):
            if exercise.form == "numbers":
                card.get_by_role("textbox").nth(number).fill(item)
            else:
                card.locator(".nim-choice").nth(item).click()
            if exercise.form == "order":
                expect(card.locator('[aria-pressed="true"]')).to_have_count(number + 1)
        button(card, "Check").click()


def kayles(position):
    """Splits matter to the best move only where takes are limited."""
    return {"splits": position.splits_left} if position.take else {}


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


def test_progress_outlasts_the_kernel_moves_by_code_and_can_be_cleared(new_page, course):
    page = open_page(new_page(), course, "06_nim_sum")
    card = page.locator(".nim-exercise").first
    for typed, reply in (("", "Not tried"), ("8", "never carries"), ("6", "Right!")):
        card.get_by_role("textbox").fill(typed)
        button(card, "Check").click()
        expect(card.get_by_role("status")).to_contain_text(reply)
    assert sorted(page.evaluate("Object.keys(localStorage)")) == [
        "nimlib.1.6.1=1",
        "nimlib.1.6.1=2",
        "nimlib.1.6:CARRIES",
    ]
    progress = open_page(page, course, "00_start_here").locator(".nim-progress")
    expect(progress.get_by_role("row", name="nim-sum")).to_contain_text("1 of 6")

    elsewhere = open_page(new_page(), course, "00_start_here").locator(".nim-progress")
    elsewhere.get_by_label("Paste a progress code").fill(progress.locator(".nim-code").inner_text())
    button(elsewhere, "Add it").click()
    expect(elsewhere.get_by_role("row", name="nim-sum")).to_contain_text("1 of 6")

    button(progress, "Clear my progress").click()
    button(progress, "Yes, clear every lesson").click()
    expect(progress.get_by_role("row", name="nim-sum")).to_contain_text("0 of 6")
    assert page.evaluate("Object.keys(localStorage)") == []


@pytest.mark.parametrize("on_this_device", [True, False])
def test_the_rules_are_spoken_only_by_a_voice_on_this_device(page, course, on_this_device):
    page.add_init_script(
        f"""speechSynthesis.getVoices = () =>
            [{{lang: "en-GB", localService: {int(on_this_device)}}}];
        window.SpeechSynthesisUtterance = function (text) {{ this.text = text; }};
        speechSynthesis.speak = (utterance) => {{ window.spoken = utterance.text; }};"""
    )
    speak = button(open_page(page, course, "01_how_to_play").locator(".nim-aloud"), "Read it to me")
    expect(speak).to_have_count(int(on_this_device))
    if on_this_device:
        speak.click()
        assert page.evaluate("spoken").startswith("Make piles of 3, 4 and 5 coins.")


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
