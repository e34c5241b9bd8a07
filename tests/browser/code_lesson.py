"""A stand-in for a lesson about code, and what must be true of it wherever Voilà shows it."""

import re

import nbformat
from playwright.sync_api import expect

from tests.servers import write_notebook

CODE = """\
import matplotlib.pyplot as plt
from ipywidgets import interact

def draw(piles=3):
    print(f"Drew {piles} piles")
    plt.bar(range(piles), range(piles))
    plt.show()

print("One line,", end=" ", flush=True)
print("in two pieces")
interact(draw, piles=(1, 9));"""
# The cell has ended before the server sends a slider's plot back to the kernel.
BUSY_SERVER = """\
import time
from nbclient.output_widget import OutputWidget
sync = OutputWidget.sync_state
OutputWidget.sync_state = lambda widget: (time.sleep(1), sync(widget))"""


def write(folder):
    write_notebook(folder / "14_code.ipynb", code=CODE, show_code=True)
    notebook = nbformat.read(folder / "14_code.ipynb", as_version=4)
    notebook.metadata.title = "The lesson that this is a copy of"
    nbformat.write(notebook, folder / "14_code.ipynb")


def check(page):
    listing = page.locator(".jp-InputArea-editor")
    expect(listing).to_be_visible()
    expect(page).to_have_title("Page 14_code")
    expect(listing).to_contain_text("plt.bar(range(piles), range(piles))")
    expect(page.get_by_text("open this lesson in JupyterLab")).to_be_visible()
    expect(page.locator("textarea, .cm-content")).to_have_count(0)
    expect(page.locator("pre", has_text="One line, in two pieces")).to_be_visible()
    expect(page.locator(".widget-label")).to_have_css("font-family", re.compile("sans-serif"))
    expect(page.locator("body")).to_have_css("background-color", "rgb(255, 255, 255)")
    expect(page.get_by_text("Drew 3 piles")).to_be_visible()
    plot = page.locator(".widget-output img")
    before = plot.get_attribute("src")
    page.get_by_role("slider").press("ArrowRight")
    expect(page.get_by_text("Drew 4 piles")).to_be_visible()
    expect(plot).not_to_have_attribute("src", before)
    expect(plot).to_be_visible()
