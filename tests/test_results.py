"""Hand-in codes as they are really pasted, what they add up to, and the CSV."""

import csv
import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

from nimlib import syllabus
from nimlib.classroom.results.panel import ClassResults
from nimlib.classroom.results.pasted import MAX_LABEL, read_pasted
from nimlib.classroom.results.summary import as_csv, by_lesson
from nimlib.play.codes import ALPHABET, write_code
from nimlib.teaching.misconceptions import Misconception
from nimlib.teaching.progress import Mark, Progress
from nimlib.views.ui import Fields
from nimlib.words.notation import MAX_TEXT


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


def found(text):
    reading = read_pasted(text)
    return [(e.label, e.progress.hand_in_code(e.lesson)) for e in reading.entries]


def rows_of(text):
    reading = read_pasted(text)
    content = as_csv(by_lesson(reading.entries, syllabus.lessons()), reading)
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
    assert not read_pasted(text).mistakes


@pytest.mark.parametrize("delimiter", ",;\t")
@pytest.mark.parametrize("quoting", [csv.QUOTE_MINIMAL, csv.QUOTE_ALL])
@pytest.mark.parametrize("order", [1, -1])
def test_a_spreadsheet(delimiter, quoting, order):
    file = io.StringIO()
    rows = [["Timestamp", "Name", "Code"], [], ["", "", ""]]
    rows += [["3/14/2026 9:05:07", label, A] for label in LABELS]
    csv.writer(file, delimiter=delimiter, quoting=quoting).writerows(r[::order] for r in rows)
    reading = read_pasted("\ufeff" + file.getvalue())
    assert [(e.line, e.label) for e in reading.entries] == list(enumerate(LABELS, 4))
    assert (reading.heading.line, reading.mistakes, reading.codeless) == (1, [], [])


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
    reading = read_pasted("\r\n".join([*lines, f"Flo {BAD}, Gus {B}", f"{A}7"]))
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
    reading = read_pasted(f"Ada {wrong}\nBen {B}")
    assert [entry.label for entry in reading.entries] == ["Ben"]
    assert [unread.line for unread in reading.mistakes + reading.codeless] == [1]


@given(st.lists(st.text() | st.sampled_from([A, BAD, "H1", *'",;\t\n- ', "\ud800", "9:12"])))
def test_no_line_is_lost_whatever_is_pasted(parts):
    text = "".join(parts).translate(dict.fromkeys(map(ord, "\r\u2028\u2029")))
    reading = read_pasted(text)
    seen = [*reading.entries, *reading.mistakes, *reading.codeless, reading.heading]
    holding = {n for n, line in enumerate(text.split("\n"), 1) if any(map(str.isalnum, line))}
    labelled = {entry.line - 1 for entry in reading.entries if entry.label}
    assert holding <= {item.line for item in seen if item} | labelled
    assert len(rows_of(text)) == len(seen) - 1


@pytest.mark.parametrize("filler", ["H1", "H1AB-", " ", '"', ',"', "1", "9:12 ", "a\n", "-", "("])
def test_text_at_the_limit_is_read(filler):
    text = f"{A} {filler * MAX_TEXT}"[: MAX_TEXT - 20] + f" {B}"
    assert [right for _, right in found(text)] == [A, B]
    assert all(len(label) <= MAX_LABEL for label, _ in found(text))


def test_text_over_the_limit_is_refused_and_old_results_go():
    panel = ClassResults()
    assert "Ada" in quoted(panel, f"Ada {A}")
    page = quoted(panel, "x" * (MAX_TEXT + 1))
    assert "too long" in page and "Ada" not in page


def test_a_huge_class_is_counted_in_full_but_not_all_drawn():
    page = quoted(ClassResults(), f"{A}\n" * 1000 + "absent\n" * 100)
    assert "Read 1,000 codes. 100 lines to check." in page
    assert "800 more are counted" in page and "And 60 more" in page


def test_what_to_reteach():
    first, sixth = by_lesson(read_pasted(f"{A}\n{B}\n{C}").entries, syllabus.lessons())
    assert (first.number, first.weakest(), first.misconceptions()) == (1, [], [])
    assert sixth.exercises == syllabus.lessons()[6].exercise_numbers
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
