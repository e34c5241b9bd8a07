"""Open and run notebooks in JupyterLab, by its menus."""

from playwright.sync_api import expect


def open_in_lab(page, server, name):
    page.goto(f"{server.url}lab/workspaces/{name}/tree/notebooks/{name}.ipynb?reset")
    expect(page.get_by_text("| Idle")).to_be_visible()
    return page


def choose(page, menu, command):
    page.get_by_role("menuitem", name=menu, exact=True).click()
    page.locator(".lm-Menu").get_by_text(command, exact=True).click()


def run_all(page):
    """Lab then jumps to the last cell, up to three seconds later. A click made then is lost."""
    choose(page, "Run", "Run All Cells")
    notebook = page.locator(".jp-Notebook:visible")
    expect(notebook.locator(".jp-Cell").last).to_be_focused()
    expect(notebook.locator(".jp-InputPrompt", has_text="*")).to_have_count(0)
