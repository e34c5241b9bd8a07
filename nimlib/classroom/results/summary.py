"""What a class's codes add up to, lesson by lesson and as a spreadsheet."""

import csv
import re
from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from io import StringIO

from ...course.syllabus import outline_of
from ...course.teaching.misconceptions import Misconception
from ...course.teaching.progress import MARK_WORDS, Mark
from ...notation import listed, plain_text
from .entries import Entry, Reading, Unread

_MOST_REPEATS = 40


@dataclass(frozen=True)
class LessonResults:
    number: int
    title: str
    exercises: Sequence[int]
    entries: Sequence[Entry]
    optional: Collection[int] = ()

    def marks(self, entry: Entry) -> dict[int, Mark]:
        """An optional exercise shows only for those who tried it."""
        marks = {n: entry.progress.mark(self.number, n) for n in self.exercises}
        return {n: mark for n, mark in marks.items() if mark or n not in self.optional}

    def solved(self, entry: Entry) -> int:
        return sum(mark >= Mark.SOLVED for mark in self.marks(entry).values())

    def out_of(self, entry: Entry) -> int:
        """As on the pupil's screen, an optional exercise counts only once it is solved."""
        marks = self.marks(entry).items()
        return sum(mark >= Mark.SOLVED or n not in self.optional for n, mark in marks)

    def tally(self, exercise: int) -> Counter[Mark]:
        return Counter(entry.progress.mark(self.number, exercise) for entry in self.entries)

    def weakest(self) -> list[int]:
        """The exercises that tripped anyone: most still stuck first, then most who slipped."""
        tallies = {exercise: self.tally(exercise) for exercise in self.exercises}
        trouble = {n: (tally[Mark.TRIED], tally[Mark.SOLVED]) for n, tally in tallies.items()}
        return sorted(
            (n for n in trouble if any(trouble[n])), key=trouble.__getitem__, reverse=True
        )

    def misconceptions(self) -> list[tuple[Misconception, int]]:
        """Commonest first, with how many codes show each."""
        return Counter(belief for entry in self.entries for belief in beliefs(entry)).most_common()


def repeats(lesson: LessonResults) -> str:
    labels = [entry.label for entry in lesson.entries if entry.label]
    times = Counter(label.casefold() for label in labels)
    twice = [label for label in labels if times.pop(label.casefold(), 0) > 1]
    return f"More than one code is counted for {listed(twice[:_MOST_REPEATS])}." if twice else ""


def beliefs(entry: Entry) -> list[Misconception]:
    return [belief for belief in Misconception if (entry.lesson, belief) in entry.progress.beliefs]


def by_lesson(entries: Iterable[Entry]) -> list[LessonResults]:
    groups: dict[int, list[Entry]] = {}
    for entry in entries:
        groups.setdefault(entry.lesson, []).append(entry)
    results = []
    for number, group in sorted(groups.items()):
        tried = {exercise for entry in group for _, exercise in entry.progress.marks}
        known = outline_of(number)
        title, asked = (known.title, {*known.exercises}) if known else (f"Lesson {number}", tried)
        # A task that needs Lab, or one that only some pupils' copies have, is not asked of all.
        results.append(LessonResults(number, title, sorted(asked | tried), group, tried - asked))
    return results


def as_csv(results: Sequence[LessonResults], reading: Reading) -> bytes:
    """A row for each code, then a row for each line that could not be read."""
    exercises = sorted({exercise for lesson in results for exercise in lesson.exercises})
    heads = ["Label", "Line", "Lesson", "Solved", "Out of", *(f"Exercise {n}" for n in exercises)]
    file = StringIO()
    # All quoted, because where Excel splits at semicolons one in a label would start a new cell.
    writer = csv.writer(file, quoting=csv.QUOTE_ALL)
    writer.writerow([*heads, "Misconceptions", "Problem"])
    for lesson in results:
        for entry in lesson.entries:
            marks = lesson.marks(entry)
            words = [MARK_WORDS[marks[n]] if n in marks else "" for n in exercises]
            held = "; ".join(belief.belief for belief in beliefs(entry))
            score = [lesson.number, lesson.solved(entry), lesson.out_of(entry)]
            writer.writerow([_as_text(entry.label), entry.line, *score, *words, held, entry.doubt])
    unread: list[Unread] = sorted(reading.mistakes + reading.codeless)
    for line, text, reason in unread:
        writer.writerow([_as_text(text), line, *[""] * (len(heads) - 1), reason])
    return file.getvalue().encode("utf-8-sig")  # without the mark, Excel garbles accents


def _as_text(label: str) -> str:
    """An apostrophe stops a spreadsheet from running =1+1, or turning 007 and 3-4 into numbers."""
    plain = plain_text(label).strip()
    formula = plain.startswith(("=", "+", "-", "@"))
    number = re.fullmatch(r"\d[\d\s.,:/%eE+-]*", plain) and not re.fullmatch(r"[1-9]\d{,9}", plain)
    return f"'{label}" if formula or number else label
