"""Using the site's code editor."""

from playwright.sync_api import expect

from tests.browser.playing import button

CELLS = ".jp-CodeCell.nim-code"


def cell_with(page, text):
    """It goes on meaning the same cell, whatever is typed there."""
    found = page.locator(CELLS, has=page.locator(".pce-line", has_text=text)).first
    place = found.evaluate("cell => cell.closest('[data-place]').dataset.place")
    return page.locator(f"[data-place='{place}'] {CELLS}").first


def add_cell(page):
    button(page, "Add a cell").click()
    return page.locator(CELLS).last


def start(cell, code=None):
    if code is not None:
        cell.get_by_label("Python code").fill(code)
    cell.get_by_label("Python code").press("Shift+Enter")


def run(cell, code=None):
    """Gives its outputs."""
    start(cell, code)
    expect(cell.page.locator(".nim-code-running")).to_have_count(0, timeout=180_000)
    return cell.locator(".nim-code-outputs")


def run_all(page):
    button(page, "Run all").click()
    expect(page.get_by_text("All the cells have run.")).to_be_visible(timeout=180_000)


def with_function(cell_source, function):
    """A task's cell, with this in place of its blank function."""
    return f"{function}\n\n\n{cell_source[cell_source.index('lesson.exercise(') :]}"
