"""Every state of a step fits a projector, in type that the back row can read.

test_lessons.py checks how the steps of every lesson first appear.
"""

import pytest
from playwright.sync_api import expect

from tests.browser.answering import answer
from tests.browser.playing import open_page
from tests.browser.projector import check_fit, steps
from tests.test_exercises import answers

# The sample has every form of answer. states.js finds a button by its words, and would pass over
# one that was renamed, so each lesson lists some that must be found.
MUST_OPEN = {
    1: {"Next step", "My turn", "Check", "Another one", "Play it out", "Back to the question"},
    4: {"Test it", "Let the computer move", "Look back"},
    5: {"Bundles", "a bundle", "first or second", "Lock it in", "How did I do?"},
    10: {"Try all the rest", "Shuffle again", "line 0", "Check my list"},
    11: {"Binary", "Show the Kayles values"},
    12: {"Play 1,000 games", "Run the tournament"},
    13: {"Show the piles"},
}
EVERYWHERE = {"a move", "Hint", "Next hint", "Solution", "Start this lesson again"}


@pytest.mark.sample(*MUST_OPEN)
def test_every_state_of_every_step_fits(page, site, notebook):
    open_page(page, site, notebook.path.stem, "#present")
    exercises = {each.heading: each.exercise for each in notebook.exercises()}
    opened = set()
    for step in steps(page):
        for card in page.locator(".nim-exercise:visible").all():
            exercise = exercises[card.get_attribute("aria-label")]
            if exercise.form not in ("game", "code"):  # states.js plays the games
                answer(card, exercise, answers(exercise)[2])
                expect(card.locator(".nim-right").first).to_be_attached()
        opened.update(check_fit(page, step, "everything"))
    assert (EVERYWHERE | MUST_OPEN.get(notebook.number, set())) - opened == set()
