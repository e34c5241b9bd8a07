"""The teacher's results on screen: paste the codes, and see what to reteach."""

from collections.abc import Sequence

from ... import syllabus
from ...teaching.misconceptions import Misconception
from ...teaching.progress import MARK_WORDS, Mark
from ...views.progress import PIP_KEY, PIPS
from ...views.ui import (
    Activity,
    Child,
    Effect,
    Fields,
    Node,
    button,
    data_table,
    download,
    field,
    h,
    says,
    submit,
    tools,
)
from ...words.notation import count, listed
from .pasted import Entry, Reading, Unread, read_pasted
from .summary import LessonResults, as_csv, beliefs, by_lesson

_HONESTY = (
    "Codes are self-reported, not tamper-proof: a pupil can copy one or make one up. "
    "Use them to plan your teaching, not to grade."
)
_MOST_ROWS = 200
_MOST_LINES = 40
_MOST_ADVICE = 3


class ClassResults(Activity):
    def __init__(self) -> None:
        self.reading = Reading()
        self.results: list[LessonResults] = []
        self.message = ""

    def preview(self) -> Sequence[str]:
        return ["A box for your class's hand-in codes shows here.", _HONESTY]

    def _read(self, fields: Fields) -> None:
        try:
            reading = read_pasted(fields.text("codes"))
        except ValueError as fault:  # caught here, or the last class's results would stay up
            self.reading, self.results, self.message = Reading(), [], str(fault)
            return
        self.reading, self.results = reading, by_lesson(reading.entries, syllabus.lessons())
        self.message = f"Read {count(len(reading.entries), 'code')}."
        if unread := {line for line, _, _ in reading.mistakes + reading.codeless}:
            self.message += f" {count(len(unread), 'line')} to check."
        elif not reading.entries:
            self.message = "Paste some hand-in codes first. They start with H1."

    def _download(self) -> Effect:
        return download("nim-results.csv", "text/csv", as_csv(self.results, self.reading))

    def view(self) -> Node:
        reading = self.reading
        box = h("textarea", name="codes", rows=6, spellcheck="false", autocomplete="off")
        csv = button("Download CSV", self._download, enabled=bool(self.results))
        paste = field("Hand-in codes, with or without names", box)
        all_read = self.results and not reading.mistakes and not reading.codeless
        heading = reading.heading
        return h(
            "div.nim-results.nim-card",
            h("form", paste, tools(submit("Show results"), csv), on=self._read),
            h("p.nim-quiet", _HONESTY),
            says(self.message, "right" if all_read else ""),
            _unread(reading.mistakes, "wrong"),
            _unread(reading.codeless, ""),
            heading and h("p.nim-quiet", f"Line {heading.line} is a heading: {heading.text}"),
            map(_lesson, self.results),
        )


def _unread(lines: Sequence[Unread], mood: str) -> Child:
    words = [f"Line {line}: “{text}”. {reason}" for line, text, reason in lines[:_MOST_LINES]]
    if len(lines) > _MOST_LINES:
        words.append(f"And {len(lines) - _MOST_LINES:,} more like these.")
    return bool(words) and h(f"p.nim-notice.{mood and 'nim-error'}", "\n".join(words))


def _lesson(lesson: LessonResults) -> Node:
    hidden = len(lesson.entries) - _MOST_ROWS
    twice = lesson.repeated_labels()[:_MOST_LINES]
    heads = ["Who", *map(str, lesson.exercises), "Solved", "Misconceptions"]
    rows = [_pupil(lesson, entry) for entry in lesson.entries[:_MOST_ROWS]]
    tallies = map(lesson.tally, lesson.exercises)
    rows.append(
        ["Solved\u00a0by", *(str(t[Mark.SOLVED] + t[Mark.FIRST_TIME]) for t in tallies), "", ""]
    )
    title = f"{lesson.title} · {count(len(lesson.entries), 'code')}"
    return h(
        "section.nim-stack",
        h("p.nim-heading", title, role="heading", aria_level=3),
        _advice("Exercises to go over", _exercise_advice(lesson)),
        _advice("Commonest misconceptions", _misconception_advice(lesson)),
        data_table("nim-list", heads, rows, f"Lesson {lesson.number}, exercise by exercise"),
        h("p.nim-quiet", PIP_KEY),
        hidden > 0 and h("p.nim-quiet", f"{hidden:,} more are counted, and listed in the CSV."),
        bool(twice) and h("p.nim-quiet", f"More than one code is counted for {listed(twice)}."),
        aria_label=title,
        style="padding-top: 0.8em; border-top: 2px solid var(--line)",
    )


def _advice(heading: str, lines: Sequence[str]) -> Node:
    return h("div", h("p", h("strong", heading)), h("ul", (h("li", line) for line in lines)))


def _exercise_advice(lesson: LessonResults) -> list[str]:
    lines = []
    for exercise in lesson.weakest()[:_MOST_ADVICE]:
        tally = lesson.tally(exercise)
        lines.append(
            f"Exercise {exercise}: {tally[Mark.TRIED]} still stuck, {tally[Mark.SOLVED]} solved it "
            f"after a slip or the solution, {tally[Mark.FIRST_TIME]} right first time."
        )
    everyone = len(lesson.entries)
    if skipped := [n for n in lesson.exercises if 2 * lesson.tally(n)[Mark.NOT_TRIED] > everyone]:
        lines.append(f"Most of the class did not try exercise {listed(skipped, 'or')}.")
    return lines or ["None. Every answer given was right first time."]


def _misconception_advice(lesson: LessonResults) -> list[str]:
    def line(belief: Misconception, held: int) -> str:
        where = "Reteach with" if belief.lesson <= lesson.number else "It comes up again in"
        share = f"{held} of {len(lesson.entries)}"
        return f"“{belief.belief}” ({share}). {belief.remedy} {where} lesson {belief.lesson}."

    return [line(*found) for found in lesson.misconceptions()[:_MOST_ADVICE]] or ["None showed."]


def _pupil(lesson: LessonResults, entry: Entry) -> list[Child]:
    # bdi keeps a right-to-left name from reordering what is beside it.
    who = h("bdi", entry.label or f"Line\u00a0{entry.line}")
    pips = (
        h("span.nim-pips", PIPS[mark], role="img", aria_label=MARK_WORDS[mark])
        for mark in lesson.marks(entry)
    )
    score = f"{lesson.solved(entry)}\u00a0of\u00a0{len(lesson.exercises)}"
    held = "\n".join(belief.belief for belief in beliefs(entry))
    return [who, *pips, score, h("p.nim-quiet", held, style="min-width: 14em")]
