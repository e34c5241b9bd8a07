"""Progress in the browser, and the start page's map of it."""

import shutil

from playwright.sync_api import expect

from nimlib.course import syllabus
from tests.browser.labs import run_all
from tests.browser.playing import button, open_page
from tests.servers import lab


def tile(scope, name):
    return scope.locator(".nim-stop", has_text=name)


def test_progress_outlasts_the_page_moves_by_code_and_can_be_cleared(new_page, host):
    page = open_page(new_page(), host, "00_start_here")
    expect(page.locator(".nim-carry-on")).to_have_text("Start here 1. How to play")
    tile(page, "The nim-sum").click()
    card = page.locator(".nim-exercise").first
    for typed, reply in (("8", "never carries"), ("6", "Right!")):
        card.get_by_role("textbox").fill(typed)
        button(card, "Check").click()
        expect(card.get_by_role("status")).to_contain_text(reply)
    facts = {key for key in page.evaluate("Object.keys(localStorage)") if "!" not in key}
    marks = {key for key in facts if key.startswith("nimlib.1.")}
    assert marks == {"nimlib.1.6.1=1", "nimlib.1.6.1=2", "nimlib.1.6:CARRIES"}
    progress = open_page(page, host, "00_start_here").locator(".nim-progress")
    expect(tile(progress, "The nim-sum")).to_contain_text("1 of")
    expect(page.locator(".nim-carry-on")).to_have_text("Carry on where you left off 6. The nim-sum")

    elsewhere = open_page(new_page(), host, "00_start_here").locator(".nim-progress")
    elsewhere.get_by_label("Paste a progress code").fill(
        progress.locator(".nim-copy-text").inner_text()
    )
    button(elsewhere, "Add it").click()
    expect(tile(elsewhere, "The nim-sum")).to_contain_text("1 of")
    expect(elsewhere.locator(".nim-carry-on")).to_contain_text("6. The nim-sum")

    button(progress, "Clear my progress").click()
    button(progress, "Yes, clear every lesson").click()
    expect(tile(progress, "The nim-sum")).to_contain_text("0 of")
    expect(page.locator(".nim-carry-on")).to_contain_text("Start here")
    assert page.evaluate("Object.keys(localStorage)") == []


def test_in_lab_the_map_opens_a_lesson_in_a_tab_before_and_after_it_has_run(page, tmp_path):
    shutil.copytree(syllabus.packaged_folder(), tmp_path / "my course")
    with lab(tmp_path, "/user/ada/") as server:
        page.goto(f"{server.url}lab/tree/my course/{syllabus.START_PAGE}")
        tabs = page.locator("#jp-main-dock-panel").get_by_role("tab")
        page.locator("summary", has_text="No map yet?").click()
        page.get_by_role("link", name="2. One pile").click()
        expect(tabs.filter(has_text="02_one_pile")).to_be_visible()

        tabs.filter(has_text="00_start_here").click()
        expect(page.locator(".jp-StatusBar-TextItem", has_text="| Idle")).to_be_visible()
        run_all(page)
        with page.context.expect_page() as opened:
            tile(page, "Two piles").click()
        expect(opened.value.get_by_role("heading", name="3. Two piles")).to_be_visible()
