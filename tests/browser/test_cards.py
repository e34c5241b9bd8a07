"""What only a browser shows of the cards: unchecked answers, and stars, outliving the page."""

import inspect

import nbformat
from playwright.sync_api import expect

from nimlib.course import BeatComputer
from tests.browser.answering import answer
from tests.browser.playing import button, open_page
from tests.sample_games import NIMBLE
from tests.servers import present

CELLS = """
from nimlib import Game; from nimlib.course import *; lesson = Lesson(18)
lesson.exercise(1, MarkTraps("1-2", "2-2", "3-3"))
lesson.exercise(2, NumberAnswer("What is half of 1?", 0.5))
lesson.exercise(3, WhoWins("2-2"))
lesson.exercise(4, BeatComputer(Game((1, 4, 7), nimble, draw=strip)), piles=list)
lesson.predict("Who will win?", "Me", "The computer")
lesson.tester("the total is even", piles=3)
lesson.hand_in()
"""


def test_unchecked_answers_and_a_seen_solution_outlive_a_reload(page, tmp_path):
    games = [inspect.getsource(NIMBLE.function), inspect.getsource(NIMBLE.draw)]
    cells = [*map(nbformat.v4.new_code_cell, [*games, *CELLS.strip().splitlines()])]
    nbformat.write(nbformat.v4.new_notebook(cells=cells), tmp_path / "18_cards.ipynb")
    with present("18_cards.ipynb", cwd=tmp_path) as server:
        open_page(page, server, "18_cards")
        ticks, typed, seen, game = page.locator(".nim-exercise").all()
        rule = page.get_by_label("A trap is when")
        ticks.locator(".nim-choice").nth(1).click()
        typed.get_by_role("textbox").press_sequentially("1/2")
        page.get_by_text("The computer", exact=True).click()
        rule.select_option("two piles are equal")
        button(seen, "Solution").click()
        answer(game, BeatComputer(NIMBLE), None)
        expect(game).to_contain_text("Right!")

        open_page(page, server, "18_cards")
        expect(game).to_contain_text("Right!")
        expect(ticks.get_by_role("checkbox").nth(1)).to_be_checked()
        expect(typed.get_by_role("textbox")).to_have_value("1/2")
        expect(page.get_by_role("radio", name="The computer")).to_be_checked()
        expect(rule).to_have_value("two piles are equal")
        button(typed, "Check").click()
        button(seen, "Back to the question").click()
        seen.get_by_role("radio", name="Go second").click()
        button(seen, "Check").click()
        expect(page.locator(".nim-hand-in .nim-pips")).to_have_text("○★●★")
        button(ticks, "Another one").click()
        expect(ticks.get_by_role("checkbox", checked=True)).to_have_count(0)


def test_squares_say_what_they_hold_and_which_the_solution_marks(page, site):
    card = open_page(page, site, "13_nim_in_disguise").get_by_label("Exercise 3")
    expect(button(card, "Step 1, square 1: 1 coin")).to_be_visible()
    button(card, "Solution").click()
    for name in ("Step 1, square 1: 1 coin, marked", "Step 0, square 1: empty, marked"):
        expect(card.get_by_label(name, exact=True)).to_be_visible()
