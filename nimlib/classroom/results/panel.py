"""The teacher's results on screen: paste the codes, and see what to reteach."""

from collections.abc import Callable, Sequence
from functools import partial

from ...course.teaching.misconceptions import Misconception
from ...course.teaching.progress import MARK_WORDS, Mark
from ...course.views.progress import PIP_KEY, PIPS
from ...course.views.ui import (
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
    menu,
    says,
    submit,
    tools,
)
from ...notation import count, listed, plain_text
from .entries import MAX_LABEL, Entry, Reading, Unread
from .reading import lines_of, read_class_list
from .summary import LessonResults, as_csv, beliefs, by_lesson, repeats

_HONESTY = (
    "Codes are self-reported, not tamper-proof: a pupil can copy one or make one up. "
    "Use them to plan your teaching, not to grade."
)
_MOST_ROWS = 200
_MOST_LINES = 40
_MOST_ADVICE = 3


class ClassResults(Activity):
    """It keeps nothing, because pupils' names must never be stored in the browser."""

    def __init__(self) -> None:
        self.text = self.names_from = self.message = ""
        self.corrections: dict[tuple[int, int], str] = {}  # by line, and place among its codes
        self.is_correcting = False
        self.reading = Reading()
        self.results: list[LessonResults] = []

    def preview(self) -> Sequence[str]:
        return ["A box for your class's hand-in codes shows here.", _HONESTY]

    def _submit(self, fields: Fields) -> Effect | None:
        """Both buttons read the box, so that a download is never of an earlier list."""
        text, corrections = fields.text("codes"), len(self.corrections)
        try:
            plain_text(text)  # only for its check of the length: it would also respell names
        except ValueError as fault:  # caught here, or the last class's results would stay up
            self.reading, self.results, self.message = Reading(), [], str(fault)
            return None
        self._carry_choices_to(text)
        self._read()
        if lost := corrections - len(self.corrections):
            self.message += f" The list has changed, so I dropped {count(lost, 'corrected name')}."
        if fields.text("then") != "download" or not self.results:
            return None
        return download("nim-results.csv", "text/csv", as_csv(self.results, self.reading))

    def _carry_choices_to(self, text: str) -> None:
        """They outlast a mended code or a late pupil, but never reach another class's list."""
        old, new = lines_of(self.text.rstrip()), lines_of(text)
        same = {n for n, (a, b) in enumerate(zip(old, new, strict=False), 1) if a == b}
        if len(old) - len(same) > max(1, len(old) // 4) or not same:
            same, self.names_from = set(), ""
        self.corrections = {at: name for at, name in self.corrections.items() if at[0] in same}
        self.text = text

    def _read(self) -> None:
        self.reading = reading = read_class_list(self.text, self.names_from)
        self.results = by_lesson(reading.entries)
        for entry in reading.entries:
            if (entry.line, entry.place) in self.corrections:
                entry.label, entry.doubt = self.corrections[entry.line, entry.place], ""
        self.message = f"Read {count(len(reading.entries), 'code')}."
        doubtful = {entry.line for entry in reading.entries if entry.doubt}
        if unread := doubtful | {line for line, _, _ in reading.mistakes + reading.codeless}:
            self.message += f" {count(len(unread), 'line')} to check."
        elif not reading.entries:
            self.message = "Paste some hand-in codes first. They start with H1."

    def _take_names_from(self, source: str) -> None:
        self.names_from = source
        self._read()

    def _correct(self, entry: Entry, fields: Fields) -> None:
        entry.label, entry.doubt = fields.text("value")[:MAX_LABEL], ""
        self.corrections[entry.line, entry.place] = entry.label

    def _switch_correcting(self) -> None:
        self.is_correcting = not self.is_correcting

    def _who(self, entry: Entry) -> Node:
        line = f"Line\u00a0{entry.line}"
        if not self.is_correcting:
            # bdi keeps a right-to-left name from reordering what is beside it.
            return h("bdi", entry.label or line)
        return h(
            "input",
            on=partial(self._correct, entry),
            stamp=f"{entry.line}.{entry.place}",
            type="text",
            value=entry.label,
            placeholder=line,
            aria_label=f"Name on line {entry.line}",
            maxlength=MAX_LABEL,
            autocomplete="off",
            spellcheck="false",
        )

    def view(self) -> Node:
        reading = self.reading
        box = h("textarea", name="codes", rows=6, spellcheck="false", autocomplete="off")
        csv = h("button.nim-button", "Download CSV", type="submit", name="then", value="download")
        paste = field("Hand-in codes, with or without names", box)
        doubts = dict.fromkeys(entry.doubt for entry in reading.entries if entry.doubt)
        sources, chosen = reading.name_sources, reading.names_from
        edit = button("Edit names", self._switch_correcting, aria_pressed=self.is_correcting)
        all_read = self.results and not (reading.mistakes or reading.codeless or doubts)
        return h(
            "div.nim-results.nim-card",
            h("form", paste, tools(submit("Show results"), csv), on=self._submit),
            h("p.nim-quiet", _HONESTY),
            says(self.message, "right" if all_read else ""),
            len(sources) > 1 and tools(menu("Names from", sources, chosen, self._take_names_from)),
            _unread(reading.mistakes, "nim-notice.nim-error"),
            (_doubt(doubt, reading.entries) for doubt in doubts),
            _unread(reading.codeless, "nim-notice"),
            _unread(reading.headings, "nim-quiet"),
            (_lesson(lesson, self._who, edit) for lesson in self.results),
        )


def _doubt(doubt: str, entries: Sequence[Entry]) -> Node:
    lines = [*dict.fromkeys(entry.line for entry in entries if entry.doubt == doubt)]
    where = f"Line {lines[0]}" if len(lines) == 1 else f"Lines {listed(lines[:_MOST_LINES])}"
    return h("p.nim-notice", f"{where}: {doubt}")


def _unread(lines: Sequence[Unread], look: str) -> Child:
    words = [f"Line {line}: “{text}”. {reason}" for line, text, reason in lines[:_MOST_LINES]]
    if len(lines) > _MOST_LINES:
        words.append(f"And {len(lines) - _MOST_LINES:,} more like these.")
    return bool(words) and h(f"p.{look}", "\n".join(words))


def _lesson(lesson: LessonResults, who: Callable[[Entry], Node], edit: Node) -> Node:
    hidden = len(lesson.entries) - _MOST_ROWS
    twice = repeats(lesson)
    heads = ["Who", *map(str, lesson.exercises), "Solved", "Misconceptions"]
    rows: list[list[Child]] = [
        [who(entry), *_pupil(lesson, entry)] for entry in lesson.entries[:_MOST_ROWS]
    ]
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
        tools(edit),
        data_table("nim-list", heads, rows, f"Lesson {lesson.number}, exercise by exercise"),
        h("p.nim-quiet", PIP_KEY),
        bool(lesson.optional) and h("p.nim-quiet", _optional(lesson)),
        hidden > 0 and h("p.nim-quiet", f"{hidden:,} more are counted, and listed in the CSV."),
        bool(twice) and h("p.nim-quiet", twice),
        aria_label=title,
        style="padding-top: 0.8em; border-top: 2px solid var(--line)",
    )


def _optional(lesson: LessonResults) -> str:
    return f"Optional, and counted only for those who tried: {listed(sorted(lesson.optional))}."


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
    asked = (n for n in lesson.exercises if n not in lesson.optional)
    if skipped := [n for n in asked if 2 * lesson.tally(n)[Mark.NOT_TRIED] > everyone]:
        lines.append(f"Most of the class did not try exercise {listed(skipped, 'or')}.")
    return lines or ["None. Every answer given was right first time."]


def _misconception_advice(lesson: LessonResults) -> list[str]:
    def line(belief: Misconception, held: int) -> str:
        where = "Reteach with" if belief.lesson <= lesson.number else "It comes up again in"
        share = f"{held} of {len(lesson.entries)}"
        return f"“{belief.belief}” ({share}). {belief.remedy} {where} lesson {belief.lesson}."

    return [line(*found) for found in lesson.misconceptions()[:_MOST_ADVICE]] or ["None showed."]


def _pupil(lesson: LessonResults, entry: Entry) -> list[Child]:
    marks = lesson.marks(entry)
    pips = {
        n: h("span.nim-pips", PIPS[mark], role="img", aria_label=MARK_WORDS[mark])
        for n, mark in marks.items()
    }
    score = f"{lesson.solved(entry)}\u00a0of\u00a0{lesson.out_of(entry)}"
    held = "\n".join(belief.belief for belief in beliefs(entry))
    return [
        *map(pips.get, lesson.exercises),
        score,
        h("p.nim-quiet", held, style="min-width: 14em"),
    ]
