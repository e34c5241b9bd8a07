"""A real browser that may not leave this computer, one built site, and a run that skips nothing."""

from __future__ import annotations

import os
import re
import shutil
import sys
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING

import pytest
from hypothesis import settings

if TYPE_CHECKING:
    from playwright.sync_api import Browser, Page, Route

    from tests.sites import Site

settings.register_profile("repeatable", derandomize=True, deadline=None, database=None)
settings.load_profile("repeatable")

# They need more than Python, so they run only when named, as `make test-all` does.
collect_ignore = ["browser", "slow"]
# Where `make test-all` puts the programs that pip cannot install.
os.environ["PATH"] += f"{os.pathsep}{Path(sys.prefix, 'tools', 'bin')}"

BROWSERS = (
    "chromium-headless-shell",  # first, because it opens pages far sooner
    "chromium",
    "chromium-browser",
    "google-chrome",
    "google-chrome-stable",
    "chrome",
)
# With None, Playwright uses its own.
CHROMIUM = next(filter(None, map(shutil.which, BROWSERS)), None)
OUTSIDE = re.compile(r"^(https?|wss?)://(?!(127\.0\.0\.1|localhost|\[::1\])(:\d+)?/)")
# Stops what routing cannot see: web sockets, prefetches and the browser's own traffic.
NO_LOOKUPS = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost"
# Every page starts Pyodide afresh, and V8 would optimise much of it for the seconds that it lasts.
OPTIMISE_LATER = "--js-flags=--wasm-tiering-budget=500000000"
PATIENCE_MS = 60_000  # a kernel on a busy machine is slow, not broken


def pytest_addoption(parser: pytest.Parser) -> None:
    parser.addoption(
        "--every-lesson", action="store_true", help="run the sampling tests on every lesson"
    )
    parser.addoption(
        "--built-site", type=Path, metavar="FOLDER", help="test this site, and do not build one"
    )


@pytest.fixture(scope="session")
def browser() -> Iterator[Browser]:
    from playwright.sync_api import Error, expect, sync_playwright

    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright:
        try:
            chromium = playwright.chromium.launch(
                executable_path=CHROMIUM, args=[NO_LOOKUPS, OPTIMISE_LATER]
            )
        except Error as error:
            pytest.fail(f"No browser: install Chromium, or `playwright install chromium`.\n{error}")
        yield chromium
        chromium.close()


@pytest.fixture
def new_page(browser: Browser) -> Iterator[Callable[..., Page]]:
    """Makes pages, each in a fresh context. A request to another host fails the test."""
    contexts = []
    outside: list[str] = []

    def refuse(route: Route) -> None:
        outside.append(route.request.url)
        route.abort()

    def watch_sockets(page: Page) -> None:
        page.on("websocket", lambda ws: outside.append(ws.url) if OUTSIDE.match(ws.url) else None)

    def make(**options) -> Page:
        context = browser.new_context(**{"viewport": {"width": 1280, "height": 720}, **options})
        contexts.append(context)
        context.set_default_timeout(PATIENCE_MS)
        context.route(OUTSIDE, refuse)
        context.on("page", watch_sockets)
        context.on("console", lambda message: print(message.text))  # shown if the test fails
        return context.new_page()

    yield make
    for context in contexts:
        context.close()
    assert not outside, f"The page asked for something outside: {outside}"


@pytest.fixture
def page(new_page: Callable[..., Page]) -> Page:
    return new_page()


@pytest.fixture(scope="session")
def site(tmp_path_factory: pytest.TempPathFactory, pytestconfig: pytest.Config) -> Iterator[Site]:
    """The real course as a site, under a sub-path of a plain static host.

    It is built once for the whole run, so a test that would change `site.folder` must copy it.
    """
    import fcntl  # not on Windows, where the quick tests must still run

    from tests.sites import build, hosted

    run = tmp_path_factory.getbasetemp()
    if hasattr(pytestconfig, "workerinput"):  # each xdist worker has a folder inside the run's
        run = run.parent
    folder = run / "host" / "school" / "nim"
    with (run / "site.lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not folder.exists():
            if given := pytestconfig.getoption("built_site"):
                shutil.copytree(given, folder)
            else:
                build(folder)
    with hosted(folder) as server:
        yield server


def pytest_sessionfinish(session: pytest.Session) -> None:
    reporter = session.config.pluginmanager.get_plugin("terminalreporter")
    skipped = reporter.stats.get("skipped", []) if reporter else []
    if skipped and session.exitstatus == pytest.ExitCode.OK:
        reporter.write_line(f"\nA skipped test fails the run: {skipped[0].nodeid}", red=True)
        session.exitstatus = pytest.ExitCode.TESTS_FAILED
