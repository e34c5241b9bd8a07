"""Progress in the browser."""

from playwright.sync_api import expect

from tests.browser.playing import (
    button,
    open_page,
)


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
