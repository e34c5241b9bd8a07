"""Hand-in codes as they are really pasted, what they add up to, and the CSV."""

import csv
import io
import json
from base64 import b64decode

import pytest
from hypothesis import given
from hypothesis import strategies as st

from nimlib.classroom import class_results
from nimlib.classroom.results.entries import MAX_LABEL
from nimlib.classroom.results.panel import ClassResults
from nimlib.classroom.results.reading import read_class_list
from nimlib.classroom.results.summary import as_csv, by_lesson
from nimlib.course import syllabus
from nimlib.course.play.codes import ALPHABET, write_code
from nimlib.course.teaching.misconceptions import Misconception
from nimlib.course.teaching.progress import Mark, Progress
from nimlib.course.views.ui import Fields
from nimlib.launcher.cli import main
from nimlib.notation import MAX_TEXT
from tests import course


def code(lesson, marks, *beliefs):
    facts = [f"{lesson}.{n}={mark}" for n, mark in enumerate(marks, 1)]
    return Progress.from_facts(facts + [f"{lesson}:{b}" for b in beliefs]).hand_in_code(lesson)


A, B, C = code(6, "331", "CARRIES"), code(6, "2310", "CARRIES", "ONE_WAY"), code(1, "33333")
BAD = A[:-1] + ("2" if A[-1] != "2" else "3")
LABELS = [
    *("Ada", "Hilary Hill", "H", "H1", "7H1", "Class H1 no. 12", "Philip H.", "12", "007"),
    *("Núñez, José", "O'Neil", 'Bo "B" Lee', "Anne-Marie", "Hill-Ward-Rose", "ユーキ", "李明"),
    *("مریم\u200cزاده", "Дарья", "Strauß", "S1234567890", "H1234567", "ada12@school.example"),
    *("=SUM(1,2)", "-5", "<b>Ada</b>", "Ada 🎲", "May", "Ada (7B)"),
]


@pytest.fixture(autouse=True, scope="module")
def read_the_course_once():
    syllabus.use_outline(syllabus.outline())
    yield
    syllabus.use_outline(None)


def found(text):
    reading = read_class_list(text)
    return [(e.label, e.progress.hand_in_code(e.lesson)) for e in reading.entries]


def rows_of(text):
    reading = read_class_list(text)
    content = as_csv(by_lesson(reading.entries), reading)
    assert content.startswith(b"\xef\xbb\xbf")
    return list(csv.DictReader(io.StringIO(content.decode("utf-8-sig"), newline="")))


def words(node):
    return node if isinstance(node, str) else " ".join(map(words, node.children))


def quoted(panel, text):
    panel.view().children[0].handler(Fields(codes=[text]))
    return words(panel.view())


@pytest.mark.parametrize("label", LABELS)
@pytest.mark.parametrize(
    "line", ["{label} {code}", "{code} {label}", "{label}: {code}", "{code} - {label}"]
)
def test_a_label_before_or_after(label, line):
    text = line.format(label=label, code=A)
    assert found(text) == [(label, A)]
    assert not read_class_list(text).mistakes


@pytest.mark.parametrize("delimiter", ",;\t")
@pytest.mark.parametrize("quoting", [csv.QUOTE_MINIMAL, csv.QUOTE_ALL])
@pytest.mark.parametrize("order", [1, -1])
def test_a_spreadsheet(delimiter, quoting, order):
    file = io.StringIO()
    rows = [["Timestamp", "Name", "Code"], [], ["", "", ""]]
    rows += [["3/14/2026 9:05:07", label, A] for label in LABELS]
    csv.writer(file, delimiter=delimiter, quoting=quoting).writerows(r[::order] for r in rows)
    reading = read_class_list("\ufeff" + file.getvalue())
    assert [(e.line, e.label) for e in reading.entries] == list(enumerate(LABELS, 4))
    assert [heading.line for heading in reading.headings] == [1]
    assert reading.mistakes == reading.codeless == []


@pytest.mark.parametrize(
    "line",
    [
        "[09:12, 14/03/2026] Ada: {}",
        "14/03/2026, 09:12 - Ada: {}",
        "2026-03-14T09:12:05Z,Ada,{}",
        "2026/03/14 9:12:05 AM GMT+1\tAda\t{}",
        "14 Mar 2026;Ada;{}",
        "Ada 9:12 PM {}",
        "| Ada | {} |",
        "Ada ({})",
        "Ada={}",
        "Ada{}",
        "Ada：{}.",
    ],
)
def test_chats_and_forms(line):
    assert found(line.format(A)) == [("Ada", A)]


@pytest.mark.parametrize(
    ("text", "labels"),
    [
        (f"{A} {B}", ["", ""]),
        (f"{A}{B}".replace("-", ""), ["", ""]),
        (f"Ada {A}, Ben {B}", ["Ada", "Ben"]),
        (f"{A} Ada; {B} Ben", ["Ada", "Ben"]),
        (f"Ada\t{A}\t{B}", ["Ada", "Ada"]),
        (f"Ada 9:12 AM\n{A}\n\nBen 9:13 AM\n{B}", ["Ada", "Ben"]),
        (f"Ada\n{A}\nBen {B}", ["", "Ben"]),
    ],
)
def test_several_codes(text, labels):
    assert found(text) == list(zip(labels, [A, B], strict=True))


def test_mistakes_are_named_by_line_and_the_rest_load():
    progress, game = Progress.from_facts(["6.1=3"]).code(), write_code("G", [1, 2, 3, 4, 5])
    lines = [f"Ada {A}", f"Ben {BAD}", "", f"Cy {progress}", game, A[:-2], "Di", f"Eve {A}"]
    reading = read_class_list("\r\n".join([*lines, f"Flo {BAD}, Gus {B}", f"{A}7"]))
    assert [(e.line, e.label) for e in reading.entries] == [(1, "Ada"), (8, "Eve"), (9, "Gus")]
    expected = {2: "wrong", 4: "progress code", 5: "game code", 6: "has 10", 9: "wrong", 10: "13"}
    assert [mistake.line for mistake in reading.mistakes] == list(expected)
    assert all(expected[line] in reason for line, _, reason in reading.mistakes)
    assert [(unread.line, unread.text) for unread in reading.codeless] == [(7, "Di")]


@st.composite
def codes(draw):
    lesson = draw(st.integers(1, 12))
    beliefs = draw(st.sets(st.sampled_from(list(Misconception.__members__))))
    return code(lesson, draw(st.text("0123", max_size=8)), *beliefs)


@given(codes(), st.sampled_from(LABELS), st.randoms(use_true_random=False))
def test_any_code_survives_being_copied_by_hand(right, label, chance):
    ways = {"0": "0Oo", "1": "1Il１", "-": ["-", "", " ", " – ", "\u00a0"]}
    copied = "".join(chance.choice(ways.get(c, [c, c.lower(), c + " "])) for c in right)
    assert found(f"{label}\t{copied}") == [(label, right)]


@given(codes(), st.sampled_from([n for n in range(14) if n % 5 != 4]), st.sampled_from(ALPHABET))
def test_one_wrong_character_is_always_reported(right, place, symbol):
    wrong = right[:place] + (symbol if symbol != right[place] else "") + right[place + 1 :]
    reading = read_class_list(f"Ada {wrong}\nBen {B}")
    assert [entry.label for entry in reading.entries] == ["Ben"]
    assert [unread.line for unread in reading.mistakes + reading.codeless] == [1]


@given(st.lists(st.text() | st.sampled_from([A, BAD, "H1", *'",;\t\n- ', "\ud800", "9:12"])))
def test_no_code_is_lost_whatever_is_pasted(parts):
    text = "".join(parts) + f"\nZed {C}"
    reading = read_class_list(text)
    assert found(text)[-1][1] == C
    rows = rows_of(text)
    assert len(rows) == len(reading.entries + reading.mistakes + reading.codeless)


@pytest.mark.parametrize("filler", ["H1", "H1AB-", " ", '"', ',"', "1", "9:12 ", "a\n", "-", "("])
def test_a_long_run_of_anything_is_read(filler):
    text = f"{A} {filler * MAX_TEXT}"[: MAX_TEXT // 5] + f" {B}"
    assert [right for _, right in found(text)] == [A, B]
    assert all(len(label) <= MAX_LABEL for label, _ in found(text))


def test_text_over_the_limit_is_refused_and_old_results_go():
    panel = ClassResults()
    assert "Ada" in quoted(panel, f"Ada {A}")
    page = quoted(panel, "x" * (MAX_TEXT + 1))
    assert "too long" in page and "Ada" not in page


def test_a_huge_class_is_counted_in_full_but_not_all_drawn():
    page = quoted(ClassResults(), f"Ada {A}\n" * 1000 + "absent\n" * 100)
    assert "Read 1,000 codes. 100 lines to check." in page
    assert "800 more are counted" in page and "And 60 more" in page


def test_what_to_reteach():
    first, sixth = by_lesson(read_class_list(f"{A}\n{B}\n{C}").entries)
    assert (first.number, first.weakest(), first.misconceptions()) == (1, [], [])
    assert sixth.exercises == syllabus.outline_of(6).exercises
    assert sixth.weakest() == [3, 1]
    assert sixth.tally(1) == {Mark.FIRST_TIME: 1, Mark.SOLVED: 1}
    assert sixth.misconceptions() == [(Misconception.CARRIES, 2), (Misconception.ONE_WAY, 1)]


def test_the_panel_says_it_in_words():
    page = quoted(ClassResults(), f"Ada {A}\nAda {B}\n{code(30, '03')}\nBen {BAD}")
    for expected in (
        "Exercise 3: 2 still stuck",
        "“The nim-sum carries” (2 of 2)",
        "Reteach with lesson 6",
        "More than one code is counted for Ada",
        "Lesson 30 · 1 code",
        f"Line 4: “Ben {BAD}”",
        "self-reported, not tamper-proof",
    ):
        assert expected in page


def test_the_csv_has_every_pupil_and_every_problem():
    zoe, ben = rows_of(f"Name,Code\nZoë,{B}\nBen,{BAD}")
    assert (zoe["Label"], zoe["Lesson"], zoe["Solved"], zoe["Problem"]) == ("Zoë", "6", "2", "")
    marks = [zoe[f"Exercise {n}"] for n in range(1, 5)]
    assert marks == ["solved", "right first time", "tried", "not tried"]
    assert zoe["Misconceptions"] == "The nim-sum carries; There is only one winning move"
    assert (ben["Line"], ben["Solved"]) == ("3", "") and "wrong" in ben["Problem"]


@pytest.mark.parametrize("label", ["=1+1", "+1", "-2+3", "@SUM(A1)", "＝1+1", "007", "3-4", "1e5"])
def test_labels_stay_text_in_a_spreadsheet(label):
    assert [row["Label"] for row in rows_of(f"{label}\t{A}\n12\t{A}")] == [f"'{label}", "12"]
    assert rows_of(f"@{label}")[0]["Label"] == f"'@{label}"


@pytest.mark.parametrize(
    ("text", "labels"),
    [
        (f"Class 7B\n{A}\nAda\n{B}\nBen\n{C}\nCy", ["", "", ""]),
        (f"{A}\nAda\n{B}\nBen", ["Ada", "Ben"]),
        (f"Class 7B\nAda\n{A}\nBen\n{B}", ["Ada", "Ben"]),
        (f"Ada\n{A}\nBen\nthanks\n{B}", ["", ""]),
        (f"Ada\n9:12\n{A}\nBen\n{BAD}\nCy\n{C}", ["Ada", "Cy"]),
        (f"Codes\n{A}\n{B}", ["", ""]),
        (f'Ada,"it was fun\nBen helped me",{A}', ["Ada"]),
        (f'Ada,"it was fun,{A}\nBen,fine,{B}', ["Ada", "Ben"]),
        (f"Ada\t{A}\tgood\t{B}", ["Ada", "Ada"]),
        (f"Ada,{A},Ben had {B}\nBen,{B},", ["Ada", "Ben"]),
        (f"Ada,my code is {A}\nBen,{B}", ["Ada", "Ben"]),
        (f"Ada,good,{A}\n,too hard,{B}", ["Ada", ""]),
        (f"Ada\t{A}\tBen\t{B}", ["Ada", ""]),
        (f"Ada\t{A}\tGood\t{C}", ["Ada", "Ada"]),
        (f"[09:12, 14/03/2026] Ada: {A}\n[09:13, 14/03/2026] Ben: hi, {B}", ["Ada", "Ben"]),
        (f"09:12 From Ada:\n\t{A}\n09:13 From Ben:\n\t{B}", ["From Ada", "From Ben"]),
        (f'Ada,"Note: hard",{A}\nBen,,{B}', ["Ada", "Ben"]),
        (f"Ada,{A}\nBen {B}", ["Ada", "Ben"]),
        (f'Ben: {B}\nAda: Reacted to "{B}" with 👍', ["Ben"]),
        (f"Ada: Liked “my code is {B}”\nBen: my code is {B}", ["Ben"]),
        (f"Ben: {B}\n> {B}", ["Ben"]),
        (f'Ada: Reacted to "{B}" with 👍', [""]),
        (f"Ben: {B}\nAda: mine is {B}\nCy: {B} done!", ["Ben", "Ada", "Cy"]),
        (f"Name: Ada Code: {A}", [""]),
        (f"Ada: my code: {A}", ["Ada"]),
        (f"Ada: {A} and {C}", ["Ada", "Ada"]),
        (f"1. Ada {A}\n2. {B} Ben", ["Ada", "Ben"]),
        (f"Student 1,\nStudent 2,{A}", ["Student 2"]),
        (f"ID,Name,Code\n1,Ada,{A}\n2,Ada,{B}", ["Ada", "Ada"]),
        (f"Partner's name,Your name,Code\nBen,Ada,{A}", ["Ada"]),
        (f"Student ID;Wer;Code\n17;Ada;{A}", ["Ada"]),
        (f"7B,S017,ada@school.example,Ada,{A}\n7B,S018,ben@school.example,Ben,{B}", ["Ada", "Ben"]),
        (f"3/14/2026 9:05:07,{A}", [""]),
        (f"Email,How was it?,Hand-in code\nada@school.example,Fun,{A}", ["ada@school.example"]),
        (f"Name,How was it?,Code\n,Ben helped,{A}", [""]),
    ],
)
def test_a_name_is_right_or_blank(text, labels):
    assert [label for label, _ in found(text)] == labels


def test_a_blank_name_says_why_and_the_teacher_can_settle_it():
    text = f"Class 7B\n{A}\nAda\n{B}\nBen"
    assert "cannot tell which line holds the name" in rows_of(text)[0]["Problem"]
    screen = pasted(text)
    assert "Lines 2 and 4: I cannot tell" in course.words(screen)
    course.choose(screen, "Names from", "below")
    assert labels_saved(screen, text) == ["Ada", "Ben", "Class 7B"]


@pytest.mark.parametrize("first", ["Student 1,", "Student 1,absent", "Student 1", "Ada,no code"])
def test_a_pupil_with_no_code_is_not_a_heading(first):
    reading = read_class_list(f"{first}\nStudent 2,{A}")
    assert not reading.headings and [unread.line for unread in reading.codeless] == [1]


def test_a_pupil_who_sends_twice_is_noticed():
    page = course.words(pasted(f"ID,Name,Code\n1,Ada,{A}\n2,Ben,{A}\n3,ada,{B}"))
    assert "More than one code is counted for Ada." in page


def pasted(text, screen=None, **fields):
    screen = screen or class_results()
    course.use(screen, course.find(screen, "form"), codes=[text], **fields)
    return screen


def labels_saved(screen, text):
    form = screen.activity.view().children[0]
    saved = form.handler(Fields(codes=[text], then=["download"])).value["base64"]
    return [row[0] for row in csv.reader(b64decode(saved).decode().splitlines())][1:]


def test_a_download_is_of_what_the_box_holds_now():
    assert labels_saved(pasted(f"Ada {A}"), f"Ben {B}") == ["Ben"]


def test_the_teacher_can_say_that_a_chat_names_its_senders_above():
    assert [e.label for e in read_class_list(f"Ada\nmine is {A}", "above").entries] == ["Ada"]


def test_the_teacher_can_choose_the_column():
    text = f"Name,Number,Code\nAda,17,{A}\nBen,18,{B}"
    screen = pasted(text)
    course.choose(screen, "Names from", "B")
    assert labels_saved(screen, text) == ["17", "18"]
    assert labels_saved(screen, f"Cy,fun,{A}\nDi,hard,{B}") == ["Cy", "Di"]


def test_a_correction_outlasts_a_late_pupil_but_not_the_next_class():
    text = f"{A}\n{B}\n{C}"
    screen = pasted(text)
    course.press(screen, "Edit names")
    course.choose(screen, "Name on line 1", "Ada")
    assert labels_saved(screen, f"{text}\nDi {A}") == ["", "Ada", "", "Di"]  # lesson 1 is first
    sent = json.loads(screen.view)
    assert sent["key"] is sent["work"] is None  # so that the browser stores no name
    assert "dropped 1 corrected name" in course.words(pasted(f"{A}\n{A}\n{A}", screen))
    assert labels_saved(screen, f"{A}\n{A}\n{A}") == ["", "", ""]


def test_a_task_that_needs_lab_counts_only_for_those_who_solved_it(monkeypatch):
    monkeypatch.setattr(syllabus, "_ready_made", [syllabus.Outline(6, "", "Six", [1, 2], [7, 8])])
    text = f"Ada {code(6, '33')}\nBen {code(6, '3300003')}\nCy {code(6, '33')}"
    [tried] = rows_of(f"Di {code(6, '3300001')}")
    assert (tried["Out of"], tried["Exercise 7"]) == ("2", "tried")
    scores = [(row["Solved"], row["Out of"], row["Exercise 7"]) for row in rows_of(text)]
    assert scores == [("2", "2", ""), ("3", "3", "right first time"), ("2", "2", "")]
    assert "did not try" not in course.words(pasted(text))


FORM = f'Class 7B\r\n\r\nID;Name;Comment;Code\r\n1;Zoë;"fun;\nreally";{A}\r\n2;José;;{B}\r\n;;;\r\n'


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_the_command_prints_the_pages_csv(tmp_path, capsysbinary, encoding):
    (file := tmp_path / "class 7B.csv").write_bytes(FORM.encode(encoding))
    assert main(["results", str(file)]) == 0
    printed, said = capsysbinary.readouterr()
    reading = read_class_list(FORM)
    assert printed == as_csv(by_lesson(reading.entries), reading)
    assert [row["Label"] for row in rows_of(FORM)] == ["Zoë", "José"]
    assert b"Column B (Name)" in said
    assert (b"windows-1252" in said) == (encoding == "cp1252")


@pytest.mark.parametrize("column", ["a", "ID"])
def test_the_command_takes_another_column(tmp_path, capsys, column):
    (file := tmp_path / "class.csv").write_text(FORM, encoding="utf-8", newline="")
    assert main(["results", str(file), "--names", column]) == 0
    assert [row[0] for row in csv.reader(capsys.readouterr().out.splitlines())][1:] == ["1", "2"]


@pytest.mark.parametrize(
    ("content", "options", "advice"),
    [
        (None, [], "I cannot read"),
        (b"", [], "holds no hand-in code"),
        (b"PK\3\4\0\0", [], "save it as CSV"),
        (b"x" * 2_000_001, [], "over 2 MB"),
        (FORM.encode(), ["--names", "Z"], "B for “Column B (Name)”"),
        (f"Ada {A}".encode(), ["--names", "B"], "leave out --names"),
    ],
    ids=["missing", "empty", "workbook", "huge", "no such column", "no columns"],
)
def test_the_command_says_what_is_wrong(tmp_path, capsys, content, options, advice):
    file = tmp_path / "class.csv"
    if content is not None:
        file.write_bytes(content)
    assert main(["results", str(file), *options]) == 1
    printed, said = capsys.readouterr()
    assert not printed and advice in said.splitlines()[-1]


@pytest.mark.parametrize(
    "text",
    [
        f"Ada\nMy code is {A}\nBen\nhere you go {B}",
        f"Name: Ada\nCode: {A}\nName: Ben\nCode: {B}",
        f"Class 7B: Ada {A} Ben {B}",
        f"Ada {A} good {B}",
    ],
)
def test_words_beside_a_code_that_may_not_be_its_owner(text):
    entries = read_class_list(text).entries
    assert [(entry.label, bool(entry.doubt)) for entry in entries] == [("", True)] * 2


def test_the_teacher_settles_it():
    text = f"Ada\nMy code is {A}\nBen\nhere you go {B}"
    assert [entry.label for entry in read_class_list(text, "above").entries] == ["Ada", "Ben"]
