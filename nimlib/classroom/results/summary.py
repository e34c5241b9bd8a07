"""What a class's codes add up to, lesson by lesson and as a spreadsheet."""

import csv
import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from io import StringIO

from ...syllabus import Notebook
from ...teaching.misconceptions import Misconception
from ...teaching.progress import MARK_WORDS, Mark
from ...words.notation import plain_text
from .pasted import Entry, Reading, Unread


@dataclass(frozen=True)
class LessonResults:
    number: int
    title: str
    exercises: Sequence[int]
    entries: Sequence[Entry]

    def marks(self, entry: Entry) -> list[Mark]:
        return [entry.progress.mark(self.number, exercise) for exercise in self.exercises]

    def solved(self, entry: Entry) -> int:
        return sum(mark >= Mark.SOLVED for mark in self.marks(entry))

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

    def repeated_labels(self) -> list[str]:
        labels = Counter(entry.label for entry in self.entries if entry.label)
        return [label for label, times in labels.items() if times > 1]


def beliefs(entry: Entry) -> list[Misconception]:
    return [belief for belief in Misconception if (entry.lesson, belief) in entry.progress.beliefs]


def by_lesson(entries: Iterable[Entry], course: Mapping[int, Notebook]) -> list[LessonResults]:
    groups: dict[int, list[Entry]] = {}
    for entry in entries:
        groups.setdefault(entry.lesson, []).append(entry)
    results = []
    for number, group in sorted(groups.items()):
        # The pupils' copy of a lesson may have exercises that this one lacks.
        exercises = {exercise for entry in group for _, exercise in entry.progress.marks}
        title = f"Lesson {number}"
        if notebook := course.get(number):
            title = notebook.title
            exercises.update(notebook.exercise_numbers)
        results.append(LessonResults(number, title, sorted(exercises), group))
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
            marks = dict(zip(lesson.exercises, lesson.marks(entry), strict=True))
            words = [MARK_WORDS[marks[n]] if n in marks else "" for n in exercises]
            held = "; ".join(belief.belief for belief in beliefs(entry))
            score = [lesson.number, lesson.solved(entry), len(marks)]
            writer.writerow([_as_text(entry.label), entry.line, *score, *words, held, ""])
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
