"""Answer an exercise by what is on the screen."""

from playwright.sync_api import expect

from tests.browser.playing import (
    button,
    pick,
    play_to_the_end,
    take_button,
)


def answer(card, exercise, right):
    if exercise.form == "game":
        position = exercise.position
        play_to_the_end(
            card, **({"misere": position.misere, "take": position.take} | kayles(position))
        )
    elif exercise.form in ("move", "moves"):
        if not right:
            button(card, "No move wins").click()
        for number, move in enumerate(right, 1):
            pick(card, move.heap, move.left, move.take)
            take_button(card).click()
            if exercise.form == "moves":
                expect(card.get_by_role("button", name="Remove")).to_have_count(number)
        if exercise.form == "moves" and right:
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
