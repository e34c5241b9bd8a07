"""One step at a time, on a projector: the keys, the full screen, and the next class."""

import re

from playwright.sync_api import expect

from tests.browser.playing import button, heaps, make_move, open_page

IS_FULL_SCREEN = "Boolean(document.fullscreenElement)"


def expect_step(scope, step):
    expect(scope.locator(".nim-steps-count")).to_have_text(re.compile(rf"^{step}\s+of"))


def turn_to(page, target):
    for _ in range(40):
        if target.is_visible():
            return int(page.locator(".nim-steps-count").inner_text().split()[0])
        page.keyboard.press("PageDown")
    raise AssertionError("No step shows it.")


def test_the_computer_waits_for_the_teacher_and_the_lesson_starts_again(page, host):
    open_page(page, host, "06_nim_sum")
    button(page, "Present").click()
    board = page.locator(".nim-board").first
    make_move(board, 0, 0, 1)
    page.wait_for_timeout(1500)
    assert heaps(board) == [2, 5, 7]
    button(board, "Let the computer move").click()
    expect(board.get_by_role("status").first).to_contain_text("Computer took")

    reveal = page.locator(".jp-RenderedMarkdown details").first
    turn_to(page, reveal)
    reveal.locator("summary").click()
    page.evaluate("localStorage.setItem('nimlib.1.6.1=3', '')")
    button(page, "Start again").click()
    expect(page.get_by_role("alert")).to_contain_text("Marks stay")
    button(page, "Yes, start again").click()
    expect_step(page, 1)
    expect(board.locator(".nim-counter")).to_have_count(15)
    expect(reveal).not_to_have_attribute("open", "")
    assert "nimlib.1.6.1=3" in page.evaluate("Object.keys(localStorage)")


def test_type_that_shrank_for_a_hint_holds_still_until_the_step_is_turned(page, site):
    board = open_page(page, site, "play", "#present").locator(".nim-board")
    usual = board.evaluate("board => getComputedStyle(board).fontSize")
    button(board, "Hint").click()
    expect(board).not_to_have_css("font-size", usual)
    smaller = board.evaluate("board => getComputedStyle(board).fontSize")
    make_move(board, 0, 1, 2)
    expect(board).to_have_css("font-size", smaller)
    page.keyboard.press("PageDown")
    page.keyboard.press("PageUp")
    expect(board).to_have_css("font-size", usual)


def test_after_a_click_arrows_turn_the_page_and_leave_the_control_alone(page, site):
    open_page(page, site, "10_the_split_puzzle", "#present")
    value = "control => [control.value, control.checked, control.ariaPressed]"
    for selector in (".nim-counter", "select", "input[type=radio]"):
        control = page.locator(f".nim {selector}").first
        page.evaluate("location.hash = '#present'")
        expect_step(page, 1)
        step = turn_to(page, control)
        control.click()
        if selector == "select":
            control.click()  # which closes its list again
        before = control.evaluate(value)
        page.keyboard.press("ArrowRight")
        expect_step(page, step + 1)
        page.keyboard.press("ArrowLeft")
        expect_step(page, step)
        assert control.evaluate(value) == before, selector

    # Someone who came by Tab still chooses with the arrows.
    page.evaluate("location.hash = '#present'")
    expect_step(page, 1)
    page.keyboard.press("PageUp")
    for _ in range(20):
        if not page.locator(".nim-counter:focus").count():
            page.keyboard.press("Tab")
    first = page.locator(".nim-counter:focus").element_handle()
    page.keyboard.press("ArrowDown")
    expect_step(page, 1)
    assert first.evaluate("first => first !== document.activeElement")


def test_the_full_screen_lasts_from_lesson_to_lesson_until_escape(page, host):
    open_page(page, host, "05_bundles")
    button(page, "Present").click()
    page.wait_for_function(IS_FULL_SCREEN)
    page.keyboard.press("Escape")
    page.wait_for_function(f"!{IS_FULL_SCREEN}")
    assert "#" not in page.url

    button(page, "Present").click()
    page.wait_for_function(IS_FULL_SCREEN)
    lesson = page
    for name in ("06_nim_sum", "07_why_it_works"):
        turn_to(page, button(lesson, "Next lesson"))
        button(lesson, "Next lesson").click()
        lesson = page.frame_locator("iframe")
        expect(page).to_have_url(host.address(name) + "#present-1")
        expect(lesson.locator(".nim-counter").first).to_be_visible()
        page.keyboard.press("ArrowRight")
        expect_step(lesson, 2)
        assert page.evaluate(IS_FULL_SCREEN)

    page.evaluate("document.exitFullscreen()")  # what a browser does at Escape, which it keeps
    expect(button(lesson, "Present")).to_be_attached()
    expect(page).to_have_url(host.address("07_why_it_works"))
    lesson.get_by_role("link", name="Start page").click()
    expect(page).to_have_url(host.address("00_start_here"))
    expect(page.locator("iframe")).to_have_count(0)


def test_present_never_lies_over_a_card(page, course):
    open_page(page, course, "06_nim_sum")
    for width in (768, 1024, 1280):
        page.set_viewport_size({"width": width, "height": 720})
        card = page.locator(".nim").nth(1)
        card.evaluate("card => card.scrollIntoView()")
        present, box = button(page, "Present").bounding_box(), card.bounding_box()
        assert present["y"] + present["height"] <= 0 or present["x"] >= box["x"] + box["width"]
