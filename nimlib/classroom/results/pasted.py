"""Find the hand-in codes, and whose they are, in text from a spreadsheet, a form or a chat."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import NamedTuple

from ...play.codes import bare
from ...teaching.progress import HAND_IN_LENGTH, Progress
from ...words.notation import plain_text

MAX_LABEL = 100
_NO_CODE = "There is no hand-in code on this line."
# What is left of a code after a slip. It must not take in names, classes, dates or addresses.
_DAMAGED = re.compile(
    r"""(?<![A-Z0-9@])(?:
        [HPG]1[A-Z0-9]{1,3}(?:-[A-Z0-9]+)+
      | [HPG]1[A-Z0-9]{5,}+(?:-[A-Z0-9]+)*
      | (?:[HPG]1[A-Z0-9]{1,3}|H[IL](?=[A-Z0-9 ]{0,6}[0-9])[A-Z0-9]{2})
            (?:[ .-]{1,3}[A-Z0-9]{3,5}){2}
      | (?=[0-9-]{0,9}[A-Z])(?=[A-Z-]{0,13}[0-9])
            [A-Z0-9]{3,5}-[A-Z0-9]{3,5}-[A-Z0-9]{3,5}
      | (?=H|.1)(?=[0-9]{0,9}[A-Z])(?=(?:[A-Z]{0,12}[0-9]){2})[A-Z0-9]{11,13}
    )(?![A-Z0-9@])""",
    re.VERBOSE,
)
_LIKELY = re.compile(r"[HPG]1\w\w-\w{4}|H(?:\W*\w){9,13}$|.?1\w\w-\w+-")
_MONTH = "(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)[a-z]{0,6}"
_DATE = (
    r"(?:\d{4}[-/.]\d\d?[-/.]\d\d?|\d\d?[-/.]\d\d?[-/.]\d{4}|\d\d?/\d\d?/\d\d"
    rf"|\d\d?[ -]{_MONTH}[ -]\d{{4}})"
)
_ZONE = r"(?:Z|[+-]\d\d:?\d\d|\s(?:GMT|UTC)(?:[+-]\d\d?(?::\d\d)?)?)"
_TIME = rf"\d\d?:\d\d(?::\d\d(?:\.\d{{1,9}})?)?(?:\s?[AP]M\b)?{_ZONE}?"
_WHEN = rf"(?:{_DATE}(?:(?:,?\s|T){_TIME})?|{_TIME}(?:,?\s{_DATE})?)"
_TIMESTAMP = re.compile(rf"\[{_WHEN}\]|(?<![\w:]){_WHEN}(?!\w)(?:\s-\s)?", re.IGNORECASE)
_HEADING = re.compile(r"\b(?:codes?|names?|labels?|pupils?|students?|timestamp)\b", re.IGNORECASE)
_JOINERS = " \t:：,，、;|=-–—→"
_CODE = "\0"  # stands in for a code while the rest of its line is tidied


@dataclass(frozen=True)
class Entry:
    line: int
    label: str
    lesson: int
    progress: Progress


class Unread(NamedTuple):
    line: int
    text: str
    reason: str


@dataclass
class Reading:
    """Every line that holds anything but separators is in here somewhere."""

    entries: list[Entry] = field(default_factory=list)
    mistakes: list[Unread] = field(default_factory=list)
    codeless: list[Unread] = field(default_factory=list)
    heading: Unread | None = None


class _Found(NamedTuple):
    start: int
    end: int
    result: tuple[int, Progress] | str  # a lesson and its progress, or why the code is refused


def read_pasted(text: str) -> Reading:
    plain_text(text)  # only for its checks: it would also respell names
    text = text.encode(errors="replace").decode().replace(_CODE, " ").replace("\ufeff", "")
    reading = Reading()
    for number, line in enumerate(re.split(r"\r\n|[\r\n\u2028\u2029]", text), 1):
        found = _codes(line)
        if not found:
            if re.search(r"""[^\s,;|"]""", line):
                reading.codeless.append(Unread(number, _short(line.strip(_JOINERS)), _NO_CODE))
            continue
        for (start, end, result), label in zip(found, _labels(line, found), strict=True):
            if isinstance(result, str):
                typed = f"{label} {_short(line[start:end])}".strip()
                reading.mistakes.append(Unread(number, typed, result))
            else:
                reading.entries.append(Entry(number, label, *result))
    _take_heading(reading)
    _label_from_above(reading)
    return reading


def _take_heading(reading: Reading) -> None:
    lines = [entry.line for entry in reading.entries] + [m.line for m in reading.mistakes]
    first = min(lines, default=0)
    above = (unread for unread in reading.codeless if unread.line < first)
    reading.heading = next((unread for unread in above if _HEADING.search(unread.text)), None)
    if reading.heading:
        reading.codeless.remove(reading.heading)


def _label_from_above(reading: Reading) -> None:
    """Some chats put the sender on the line before. Trust that only if it holds for every code."""
    above = {unread.line + 1: unread for unread in reading.codeless}
    entries = reading.entries
    if len(entries) > 1 and all(not entry.label and entry.line in above for entry in entries):
        reading.entries = [replace(e, label=_tidy(above[e.line].text)) for e in entries]
        used = {entry.line - 1 for entry in entries}
        reading.codeless = [unread for unread in reading.codeless if unread.line not in used]


@lru_cache(maxsize=4096)
def _folded(character: str) -> str:
    """Always one character, so that places in the folded line are places in the line."""
    plain = plain_text(character).upper() or "-"
    return " " if plain.isspace() and plain != "\t" else plain if len(plain) == 1 else "Ä"


def _codes(line: str) -> list[_Found]:
    folded = "".join(map(_folded, line))
    sound = list(_sound_codes(folded))
    damaged = [found for gap in _around(sound, len(line)) for found in _damaged_codes(folded, *gap)]
    if sound:  # then something a little like a code is more likely to be a pupil's number
        damaged = [found for found in damaged if _LIKELY.match(folded[found.start : found.end])]
    return sorted(sound + damaged, key=lambda found: found.start)


def _around(found: Sequence[_Found], length: int) -> list[tuple[int, int]]:
    """Where each stretch before, between and after the codes starts and ends."""
    edges = [0, *(edge for code in found for edge in (code.start, code.end)), length]
    return list(zip(edges[::2], edges[1::2], strict=True))


def _sound_codes(folded: str) -> Iterator[_Found]:
    """The checksum, not the punctuation, tells a code from a name such as Hilary."""
    places = [place for place, character in enumerate(folded) if character.isalnum()]
    symbols, done = "".join(folded[place] for place in places), 0
    for opening in re.finditer("H[1IL]", symbols):
        first, after = opening.start(), opening.start() + HAND_IN_LENGTH
        if first < done or after > len(symbols):
            continue
        end = places[after - 1] + 1
        runs_on = re.match("(?!H[1IL])[A-Z0-9]", folded[end : end + 2])
        if not runs_on and not isinstance(result := _read(symbols[first:after]), str):
            yield _Found(places[first], end, result)
            done = after


def _damaged_codes(folded: str, start: int, end: int) -> Iterator[_Found]:
    for match in _DAMAGED.finditer(folded[start:end]):
        yield _Found(start + match.start(), start + match.end(), _read(match[0]))


def _read(code: str) -> tuple[int, Progress] | str:
    try:
        return Progress.from_hand_in(code)
    except ValueError as fault:
        symbols = bare(code)
        if symbols.startswith("H") and len(symbols) != HAND_IN_LENGTH:
            return f"A hand-in code has {HAND_IN_LENGTH} characters, and this has {len(symbols)}."
        return str(fault)


def _labels(line: str, found: Sequence[_Found]) -> list[str]:
    """A label for each code: the words before it, or after it if the line starts with a code."""
    marked = _CODE.join(line[start:end] for start, end in _around(found, len(line)))
    first, *between, last = map(_tidy, _gaps(marked))
    if not any(between):
        return [_short(", ".join(filter(None, [first, last])))] * len(found)
    if not first:
        return [*between, last]
    labels = [first]
    for gap in between:
        labels.append(gap or labels[-1])
    labels[-1] = _short(", ".join(filter(None, [labels[-1], last])))
    return labels


def _gaps(marked: str) -> list[str]:
    """What lies around the codes, without a spreadsheet's quotes or what joins it to a code."""
    # Only a separator that touches a code is one. Any other comma belongs to a name.
    touching = re.search(rf'([\t,;|]) ?"? ?{_CODE}|{_CODE} ?"? ?([\t,;|])', marked)
    mark = re.escape(touching[1] or touching[2]) if touching else "\t"
    cell = rf'(?:^|{mark})(?: ?"((?:[^"]|"")*+)" ?(?={mark}|$)|([^{mark}]*))'
    cells = (quoted.replace('""', '"') or plain for quoted, plain in re.findall(cell, marked))
    joined = re.sub(rf"""[(\["“'`*<]{_CODE}[)\]"”'`*>]""", _CODE, "\t".join(cells))
    first, *others = joined.split(_CODE)
    # A sign that touches the next word, as in =1+1, is part of the label.
    others = [re.sub(r"^(?:[\s:：,，、;|.!]|[-–—=→](?!\S))+", "", gap) for gap in others]
    return [gap.rstrip(_JOINERS) for gap in [first, *others]]


def _tidy(gap: str) -> str:
    cells = (" ".join(cell.split()) for cell in _TIMESTAMP.sub("", gap).split("\t"))
    return _short(", ".join(filter(None, cells)).rstrip(_JOINERS).lstrip(",; "))


def _short(text: str) -> str:
    text = " ".join(text.split())
    return text if len(text) <= MAX_LABEL else text[: MAX_LABEL - 1] + "…"
