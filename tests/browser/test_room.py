"""The room and `nimlib lab`, as pupils meet them in a browser."""

import sys

import pytest
from playwright.sync_api import expect

from tests.servers import free_port, kernel_pid, present, serve, small_course


@pytest.fixture
def course(tmp_path):
    return small_course(tmp_path / "course")


def count(page, to):
    page.get_by_role("button", name=f"Count {to - 1}").click()
    expect(page.get_by_role("button", name=f"Count {to}")).to_be_visible()


def is_given_back(server, pid):
    return server.wait_until(
        lambda: pid not in [kernel.pid for kernel in server.kernels()], "stop the kernel"
    )


def test_pupils_follow_the_shared_link_to_games_of_their_own(course, new_page):
    with present(6, "--class-size", 2, "--share", cwd=course) as server:
        link = server.wait_for_output(r"http://127\.0\.0\.1\S+")[0]
        ada, bob = new_page(), new_page()
        bob.goto(server.url)
        expect(bob.get_by_role("heading", name="You need the whole link")).to_be_visible()
        ada.goto(link)
        bob.goto(link)
        count(ada, 1)
        count(ada, 2)
        count(bob, 1)

        # Links between lessons carry no token.
        ada.goto(server.url + "voila/render/00_start_here.ipynb")
        ada.get_by_role("link", name="Lesson six").click()
        expect(ada.get_by_role("heading", name="Page 06_nim_sum")).to_be_visible()
        count(ada, 1)
        ada.goto(server.url + "voila/render/teacher.ipynb")
        expect(ada.get_by_role("heading", name="not open in this room")).to_be_visible()


def test_reloaded_and_closed_tabs_give_their_kernels_back(course, new_page):
    with present(cwd=course) as server:
        for leave in (
            lambda page: page.reload(),
            lambda page: page.close(run_before_unload=True),
            lambda page: page.close(),  # with no beforeunload, as on a phone
        ):
            page = new_page()
            pid = kernel_pid(page.goto(server.url + "voila/render/06_nim_sum.ipynb").text())
            count(page, 1)
            leave(page)
            assert is_given_back(server, pid)


def test_reloading_a_page_that_never_loaded_does_not_fill_the_room(course, page):
    page.route("**/voila.js", lambda route: route.abort())
    with present(6, "--class-size", 1, cwd=course) as server:
        statuses = [page.goto(server.url).status, *(page.reload().status for _ in range(5))]
        assert statuses == [200] * 6


def test_a_full_room_lets_the_next_pupil_in_when_one_leaves(course, new_page):
    with present(6, "--class-size", 1, cwd=course) as server:
        tabs = [new_page() for _ in range(5)]
        for tab in tabs:
            tab.goto(server.url)
        expect(tabs[4].get_by_role("heading", name="The room is full")).to_be_visible()
        count(tabs[0], 1)
        tabs[0].close()
        tabs[4].get_by_role("link", name="try again").click()
        count(tabs[4], 1)


def test_a_game_goes_on_after_its_connection_drops(course, page):
    page.add_init_script(
        """window.WebSocket = class extends WebSocket {
            constructor(...args) { super(...args); window.lastSocket = this; }
        }"""
    )
    with present(cwd=course) as server:
        page.goto(server.url)
        count(page, 1)
        page.evaluate("(window.dropped = lastSocket).close()")
        page.wait_for_function("lastSocket !== dropped && lastSocket.readyState === 1")
        count(page, 2)


def test_lab_opens_at_the_start_page_and_runs_it(course, page):
    port = free_port()
    command = [sys.executable, "-m", "nimlib.launcher", "lab", course, "--no-browser"]
    with serve([*command, "--port", port], port) as server:
        page.goto(server.wait_for_output(r"http://127\.0\.0\.1\S+token=\w+")[0])
        expect(page.get_by_role("heading", name="Page 00_start_here")).to_be_visible()
        expect(page.get_by_text("| Idle")).to_be_visible()
        page.get_by_role("menuitem", name="Run", exact=True).click()
        page.get_by_text("Run All Cells", exact=True).click()
        count(page, 1)


def test_a_move_on_the_real_lesson_changes_nobody_elses_board(new_page):
    with present(6, "--class-size", 1) as server:
        boards = []
        for page in (new_page(), new_page()):
            page.goto(server.url)
            boards.append(page.locator(".nim-board").first)
            expect(boards[-1].locator(".nim-counter").first).to_be_visible()
        mine, theirs = (board.locator(".nim-counter") for board in boards)
        before = mine.count()
        mine.last.click()
        boards[0].get_by_role("button", name="Take").first.click()
        expect(mine).not_to_have_count(before)
        expect(theirs).to_have_count(before)
