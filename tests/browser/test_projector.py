"""Every state of every step fits a 1280×720 projector, in type that the back row can read."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

from nimlib.course import syllabus
from nimlib.course.views.exercise import ExerciseCard
from tests.browser.answering import answer
from tests.browser.playing import leave, open_page
from tests.course import run
from tests.test_exercises import answers

STATES = Path(__file__).with_name("states.js").read_text(encoding="utf-8").partition("\n")[2]
SMALLEST_TYPE = 20


@pytest.mark.parametrize("notebook", syllabus.lessons().values(), ids=lambda nb: nb.path.stem)
def test_every_state_of_every_step_fits(page, course, notebook):
    open_page(page, course, notebook.path.stem, "#present")
    cards = [s.activity for s in run(notebook) if isinstance(s.activity, ExerciseCard)]
    exercises = {card.assignment.heading: card.exercise for card in cards}
    faults, opened, widgets = {}, set(), 0
    for step in range(1, int(page.locator(".nim-steps-count").inner_text().split()[-1]) + 1):
        seen = [page.evaluate(STATES, False)]
        for card in page.locator(".nim-exercise:visible").all():
            exercise = exercises.get(card.get_attribute("aria-label"))
            if exercise and exercise.form != "game":  # which states.js plays
                answer(card, exercise, answers(exercise)[2])
                expect(card.locator(".nim-right").first).to_be_attached()
        seen.append(page.evaluate(STATES, True))
        for states in seen:
            opened.update(states["opened"])
            if states["faults"] or states["smallest"] < SMALLEST_TYPE:
                faults.setdefault(step, []).append((states["smallest"], states["faults"]))
        widgets += page.locator(".nim:visible").count()
        page.keyboard.press("PageDown")
    assert not faults, str(faults)
    assert widgets == page.locator(".nim").count()
    assert "a move" in opened or "Let the computer move" in opened
    assert not page.locator(".nim-exercise").count() or "Solution" in opened
    leave(page)
