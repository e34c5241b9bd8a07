import pytest
from hypothesis import given
from hypothesis import strategies as st

from nimlib import Position
from nimlib.notation import MAX_TEXT, read_numbers

WAYS_TO_TYPE_3_4_5 = [
    "3 4 5",
    "3,4,5",
    "3-4-5",
    "3 - 4 - 5",
    "(3, 4, 5)",
    "[3,4,5]",
    "3; 4; 5",
    "3, 4 and 5",
    "3, 4, AND 5.",
    "3\n4\n5\n",
    "3\r\n4\r\n5",
    "3\t4\t5",
    "3–4–5",
    "3 — 4 — 5",
    "３ ４ ５",
    "３，４，５",
    "３、４、５",
    "\ufeff 3\u00a04\u3000 5\u200b ",
    '"3","4","5"',
    "03 04 05",
    "٣ ٤ ٥",
]


@pytest.mark.parametrize("text", WAYS_TO_TYPE_3_4_5)
def test_piles_are_read_as_people_type_them(text):
    assert Position.parse(text, misere=True) == Position([3, 4, 5], misere=True)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("3 -4 5", "'-4' is negative"),
        ("-3", "negative"),
        ("- 3", "negative"),
        ("3, −4", "negative"),
        ("(-3, 4)", "negative"),
        ("3.5 4", "'3.5' is a fraction"),
        (".5", "fraction"),
        ("1/2", "fraction"),
        ("3½", "fraction"),
        ("３．５", "fraction"),
        ("3²", "cannot read '3²'"),
        ("three", "cannot read 'three'"),
        ("1e3", "cannot read"),
        ("1_0", "cannot read"),
        ("1,000", "no comma"),
        (" , ", "Type the piles"),
        ("9" * 5000, "too long"),
        ("1 " * MAX_TEXT, "too long"),
    ],
    ids=lambda value: value[:12],
)
def test_unreadable_piles_name_the_cause(text, cause):
    with pytest.raises(ValueError, match=cause):
        Position.parse(text)


@pytest.mark.parametrize("text", ["two", "", "-1", "1.5"])
def test_a_box_suggests_its_own_example(text):
    with pytest.raises(ValueError, match=r"like 2\.$"):
        read_numbers(text, "splits", example="2")


@given(
    st.lists(st.integers(0, 10**18), min_size=1),
    st.sampled_from([" ", ",", ", ", "-", " – ", ";", "\n", " and "]),
)
def test_any_piles_survive_being_typed(heaps, between):
    assert list(Position.parse(between.join(map(str, heaps))).heaps) == heaps


@given(st.text() | st.text("0123456789 ,.-/;()and"))
def test_any_text_is_read_or_cleanly_refused(text):
    try:
        heaps = Position.parse(text).heaps
    except ValueError as error:
        assert "like" in str(error) or "too long" in str(error)
    else:
        assert heaps and min(heaps) >= 0
