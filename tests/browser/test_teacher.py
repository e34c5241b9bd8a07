"""The teacher's page in a real browser, through Voilà and on the site."""

import csv

from playwright.sync_api import expect
from pypdf import PdfReader

from nimlib.course.syllabus import lessons
from nimlib.course.teaching.progress import Progress

CODE = Progress.from_facts(["6.1=3", "6.2=1", "6:CARRIES"]).hand_in_code(6)
MARKUP = "<img src=x onerror=alert(1)><b>Ada</b>"


def downloaded(page, button):
    with page.expect_download() as download:
        page.get_by_role("button", name=button, exact=True).click()
    return download.value.suggested_filename, download.value.path()


def show_results(page, text):
    page.get_by_role("textbox", name="Hand-in codes").fill(text)
    page.get_by_role("button", name="Show results").click()


def test_paper_downloads(page, course):
    errors = []
    page.goto(course.address("teacher"))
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
    saved = []
    page.on("download", lambda download: saved.append(download.suggested_filename))
    with page.expect_download(lambda download: "key" in download.suggested_filename):
        page.get_by_role("button", name="Worksheet").evaluate(
            "sheet => { sheet.click(); setTimeout(() => sheet.nextSibling.click(), 250); }"
        )
    assert saved == ["06_nim_sum-seed-7-sheet.pdf", "06_nim_sum-seed-7-key.pdf"]


def saved_labels(page):
    name, path = downloaded(page, "Download CSV")
    assert name == "nim-results.csv"
    with path.open(encoding="utf-8-sig", newline="") as file:
        return [row["Label"] for row in csv.DictReader(file)]


def test_results_on_a_phone(new_page, host):
    page = new_page(viewport={"width": 360, "height": 740})
    page.goto(host.address("teacher"))
    show_results(page, f"{MARKUP}\t{CODE}\n=1+1\t{CODE.lower()}\nBen\t{CODE[:-1]}\nZoë\t{CODE}")
    panel = page.locator(".nim-results")
    expect(panel.get_by_role("rowheader").first).to_have_text(MARKUP)
    expect(panel.locator("img, b")).to_have_count(0)
    expect(panel).to_contain_text("Line 3: “Ben")
    expect(panel).to_contain_text("“The nim-sum carries” (3 of 3)")
    assert saved_labels(page) == [MARKUP, "'=1+1", "Zoë", f"Ben {CODE[:-1]}"]

    panel.get_by_role("textbox").fill(f"Number,Name,Code\n7,{'Long' * 30},{CODE}\n8,Ben,{CODE}")
    assert saved_labels(page)[1] == "Ben"
    for card in page.locator(".nim-worksheets, .nim-results").all():
        box = card.bounding_box()
        assert box["x"] >= 0 and box["x"] + box["width"] <= 360
        assert card.evaluate("card => card.scrollWidth <= card.clientWidth")
    panel.get_by_label("Names from").select_option("A")
    expect(panel.get_by_role("rowheader").first).to_have_text("7")
    panel.get_by_role("button", name="Edit names").click()
    panel.get_by_label("Name on line 3").press("End")
    panel.get_by_label("Name on line 3").press_sequentially(" Benjamin Lee")
    assert saved_labels(page) == ["7", "8 Benjamin Lee"]
    assert "Ben" not in page.evaluate("JSON.stringify([localStorage, sessionStorage])")


def test_the_site_has_its_paper_ready(page, site):
    page.goto(site.address("teacher"))
    with page.expect_download() as download:
        page.get_by_role("link", name=f"Key: {lessons()[6].title}").click()
    assert "Answer:" in PdfReader(download.value.path()).pages[0].extract_text()
    page.get_by_role("link", name="Teacher's guide").first.click()
    expect(page.get_by_role("heading", name=lessons()[6].title)).to_be_visible()
