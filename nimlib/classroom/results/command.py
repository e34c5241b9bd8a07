"""`nimlib results`: the teacher's CSV, from a saved class list."""

import sys
from pathlib import Path

from bs4 import UnicodeDammit

from ...course.syllabus import FIRST_FOR_AUTHORS, outline_of
from ...notation import listed
from .entries import Reading
from .reading import read_class_list
from .summary import as_csv, by_lesson, repeats

_MOST_BYTES = 2_000_000
_SAVE_AGAIN = "In your spreadsheet, save it as CSV UTF-8."


def print_results(path: Path, names_from: str = "") -> None:
    """The CSV goes to standard output, and what to check goes beside it, to standard error."""
    reading = _read(path, names_from)
    results = by_lesson(reading.entries)
    if reading.name_sources:
        _say(f"Names from: {reading.name_sources[reading.names_from]}. --names chooses another.")
    doubts = [(entry.line, "", entry.doubt) for entry in reading.entries if entry.doubt]
    for line, text, reason in sorted(
        [*reading.headings, *reading.mistakes, *reading.codeless, *doubts]
    ):
        _say(f"Line {line}: “{text}”. {reason}" if text else f"Line {line}: {reason}")
    if not results:
        raise ValueError(f"{path} holds no hand-in code that I can read. They start with H1.")
    for lesson in results:
        if lesson.number >= FIRST_FOR_AUTHORS:
            _say(_whose(lesson.number))
        if twice := repeats(lesson):
            _say(f"{lesson.title}: {twice}")
    sys.stdout.buffer.write(as_csv(results, reading))


def _whose(number: int) -> str:
    """A code holds only a number, and which lesson that is depends on the folder."""
    known = outline_of(number)
    found = f"is read as {known.file}" if known else "is not here, so only what was tried counts"
    return f"Lesson {number} {found}. For a lesson of your own, run this in its folder."


def _read(path: Path, names_from: str) -> Reading:
    try:
        with path.open("rb") as file:
            content = file.read(_MOST_BYTES + 1)
    except OSError as fault:
        raise ValueError(f"I cannot read {path}: {fault.strerror}.") from fault
    if len(content) > _MOST_BYTES:
        raise ValueError(f"{path} is over 2 MB. Keep only the names and the codes.")
    decoded = UnicodeDammit(content, user_encodings=["utf-8", "windows-1252"])
    text = decoded.unicode_markup or ""
    if "\0" in text:
        raise ValueError(f"{path} is not a text file. {_SAVE_AGAIN}")
    if content and not str(decoded.original_encoding).startswith("utf"):
        _say(f"Read as {decoded.original_encoding}. If a name looks wrong: {_SAVE_AGAIN}")
    reading = read_class_list(text)
    if not names_from:
        return reading
    wanted = names_from.strip().casefold()
    for source, words in reading.name_sources.items():
        if wanted == source.casefold() or words.casefold().endswith(f"({wanted[:40]})"):
            return read_class_list(text, source)
    offered = (
        listed((f"{id_} for “{words}”" for id_, words in reading.name_sources.items() if id_), "or")
        if reading.name_sources
        else ""
    )
    advice = f"Give {offered}." if offered else "This list has only one reading: leave out --names."
    raise ValueError(f"There are no names in {names_from!r}. {advice}")


def _say(text: str) -> None:
    print(text, file=sys.stderr)
