"""The teacher's page in a real browser, through Voilà."""

import csv

import pytest
from playwright.sync_api import expect
from pypdf import PdfReader

from nimlib.syllabus import lessons
from nimlib.teaching.progress import Progress
from tests.servers import present

CODE = Progress.from_facts(["6.1=3", "6.2=1", "6:CARRIES"]).hand_in_code(6)
MARKUP = "<img src=x onerror=alert(1)><b>Ada</b>"


@pytest.fixture(scope="module")
def address():
    with present("teacher") as server:
        yield server.url + "voila/render/teacher.ipynb"


def downloaded(page, button):
    with page.expect_download() as download:
        page.get_by_role("button", name=button, exact=True).click()
    return download.value.suggested_filename, download.value.path()


def show_results(page, text):
    page.get_by_role("textbox", name="Hand-in codes").fill(text)
    page.get_by_role("button", name="Show results").click()


def test_paper_downloads(page, address):
    errors = []
    page.goto(address)
    page.get_by_label("Lesson", exact=True).select_option(lessons()[6].title)
    page.on("pageerror", lambda error: errors.append(error))
    seed = page.get_by_role("textbox", name="Seed")
    seed.fill("seven")
    page.get_by_role("button", name="Worksheet").click()
    expect(page.get_by_role("alert")).to_contain_text("A seed is a whole number")
    seed.fill("7")
    for button, name, words in [
        ("Worksheet", "06_nim_sum-seed-7-sheet.pdf", "Seed 7"),
        ("Answer key", "06_nim_sum-seed-7-key.pdf", "Answer:"),
        ("MisNim+ rules card", "misnim-plus-rules.pdf", "SPLIT"),
    ]:
        saved_as, path = downloaded(page, button)
        assert saved_as == name
        assert words in PdfReader(path).pages[0].extract_text()
    assert not errors


def test_results_and_their_csv(page, address):
    page.goto(address)
    show_results(page, f"{MARKUP}\t{CODE}\n=1+1\t{CODE.lower()}\nBen\t{CODE[:-1]}\nZoë\t{CODE}")
    panel = page.locator(".nim-results")
    expect(panel.get_by_role("rowheader").first).to_have_text(MARKUP)
    expect(panel.locator("img, b")).to_have_count(0)
    expect(panel).to_contain_text("Line 3: “Ben")
    expect(panel).to_contain_text("“The nim-sum carries” (3 of 3)")
    name, path = downloaded(page, "Download CSV")
    with path.open(encoding="utf-8-sig", newline="") as file:
        labels = [row["Label"] for row in csv.DictReader(file)]
    assert name == "nim-results.csv"
    assert labels == [MARKUP, "'=1+1", "Zoë", f"Ben {CODE[:-1]}"]


def test_it_fits_a_phone(new_page, address):
    page = new_page(viewport={"width": 360, "height": 740})
    page.goto(address)
    show_results(page, f"{'Long' * 30} {CODE}\n{'x' * 200}")
    expect(page.locator(".nim-results table")).to_be_visible()
    for panel in (".nim-worksheets", ".nim-results"):
        box = page.locator(panel).bounding_box()
        assert box["x"] >= 0 and box["x"] + box["width"] <= 360
        assert page.locator(panel).evaluate("panel => panel.scrollWidth <= panel.clientWidth")
