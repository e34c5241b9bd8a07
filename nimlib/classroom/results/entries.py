"""What reading a class list gives: codes with their labels, and what could not be read."""

import re
from dataclasses import dataclass, field
from typing import NamedTuple

from ...course.teaching.progress import Progress
from .finding import Found

MAX_LABEL = 100
_MONTH = "(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)[a-z]{0,6}"
_DATE = (
    r"(?:\d{4}[-/.]\d\d?[-/.]\d\d?|\d\d?[-/.]\d\d?[-/.]\d{4}|\d\d?[/.]\d\d?[/.]\d\d"
    rf"|\d\d?[ -]{_MONTH}[ -]\d{{2,4}}|{_MONTH} \d\d?, \d{{4}})"
)
_ZONE = r"(?:Z|[+-]\d\d:?\d\d|\s(?:GMT|UTC|[A-Z]{1,2}[SDE]T\b)(?:[+-]\d\d?(?::\d\d)?)?)"
_TIME = rf"\d\d?:\d\d(?::\d\d(?:\.\d{{1,9}})?)?(?:\s?(?i:[AP]M)\b)?{_ZONE}?"
_WHEN = rf"(?:{_DATE}(?:(?:,?\s|T){_TIME})?|{_TIME}(?:,?\s{_DATE})?)"
TIMESTAMP = re.compile(rf"\[{_WHEN}\]|(?<![\w:]){_WHEN}(?!\w)(?:\s-\s)?")


@dataclass
class Entry:
    line: int
    place: int  # among the codes on its line
    label: str
    lesson: int
    progress: Progress
    doubt: str = ""  # why it has no label


class Unread(NamedTuple):
    line: int
    text: str
    reason: str


@dataclass
class Reading:
    entries: list[Entry] = field(default_factory=list)
    mistakes: list[Unread] = field(default_factory=list)
    codeless: list[Unread] = field(default_factory=list)
    headings: list[Unread] = field(default_factory=list)
    # Where else the names might be, in words by id, and the id of where they were taken from.
    name_sources: dict[str, str] = field(default_factory=dict)
    names_from: str = ""

    def add(self, line: int, label: str, code: Found, doubt: str = "") -> None:
        if isinstance(code.result, str):
            self.refuse(line, f"{label} {code.typed}", code.result)
        else:
            last = self.entries[-1] if self.entries else None
            place = last.place + 1 if last and last.line == line else 0
            doubt = "" if label else doubt
            self.entries.append(Entry(line, place, short(label), *code.result, doubt))

    def refuse(self, line: int, text: str, reason: str) -> None:
        self.mistakes.append(Unread(line, short(text), reason))

    def pass_over(self, line: int, text: str) -> None:
        self.codeless.append(Unread(line, short(text), "There is no hand-in code on this line."))


def short(text: str) -> str:
    text = " ".join(text.split())
    return text if len(text) <= MAX_LABEL else text[: MAX_LABEL - 1] + "…"
