"""Where the names are in a table or a chat. Where there is a choice, the teacher makes it."""

import csv
import re
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from io import StringIO
from typing import NamedTuple

from .finding import TOKEN

_MONTH = "(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)[a-z]{0,6}"
_DATE = (
    r"(?:\d{4}[-/.]\d\d?[-/.]\d\d?|\d\d?[-/.]\d\d?[-/.]\d{4}|\d\d?[/.]\d\d?[/.]\d\d"
    rf"|\d\d?[ -]{_MONTH}[ -]\d{{2,4}}|{_MONTH} \d\d?, \d{{4}})"
)
_ZONE = r"(?:Z|[+-]\d\d:?\d\d|\s(?:GMT|UTC|[A-Z]{1,2}[SDE]T\b)(?:[+-]\d\d?(?::\d\d)?)?)"
_TIME = rf"\d\d?:\d\d(?::\d\d(?:\.\d{{1,9}})?)?(?:\s?(?i:[AP]M)\b)?{_ZONE}?"
_WHEN = rf"(?:{_DATE}(?:(?:,?\s|T){_TIME})?|{_TIME}(?:,?\s{_DATE})?)"
_TIMESTAMP = re.compile(rf"\[{_WHEN}\]|(?<![\w:]){_WHEN}(?!\w)(?:\s-\s)?")

_PUPIL = "(?:pupil|student|child|learner)"
_HEADING = re.compile(rf"\D*(?:name|\b{_PUPIL}|\bwho\b)\D*$|code|hand.?in", re.IGNORECASE)
# Whole headings that say what a column holds, in lower case and with no punctuation.
_WHOSE = f"(?:(?:what is |what s )?your |{_PUPIL}(?: ?s)? ?)?"
_WHOLE_NAME = f"{_WHOSE}(?:full ?)?names?|{_PUPIL}s?|who"
_PART_OF_NAME = f"{_WHOSE}(?:first|middle|last|given|family|fore|sur) ?names?"
_ID = f"{_WHOSE}id(?: number)?|{_PUPIL} (?:number|no)"
_ENOUGH_ALONE = f"{_ID}|e ?mail.*|number|nome?|nombre|naam|"


class Row(NamedTuple):
    line: int
    cells: list[str]

    @property
    def text(self) -> str:
        return ", ".join(filter(None, self.cells))

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""


def phrases(text: str) -> list[str]:
    """Its runs of words, any of which could be a name. A comma stays in "Núñez, José"."""
    parts = re.split(rf"{TOKEN.pattern}|[:：\t;|]|,(?=[^\s\d])", _TIMESTAMP.sub("", text))
    return [words for words in map(_tidy, parts) if any(map(str.isalnum, words))]


def _tidy(words: str) -> str:
    # A sign that touches the next word, as in =1+1, is part of the name.
    words = re.sub(r"""^(?:[\s,，、.!)\]”>]|(?:[-–—=→*•"'`]|\d+[.)])(?!\S))+""", "", words)
    return re.sub(r"""(?<!\S)["'`*]$""", "", words.rstrip("([“<")).rstrip(" ,，、=-–—→")


def is_only_codes(text: str) -> bool:
    return bool(TOKEN.search(text)) and not any(map(str.isalnum, _TIMESTAMP.sub("", text)))


def is_quoted(text: str, token: str, *, has_name: bool) -> bool:
    """As a chat shows someone else's message. Quotes beside nothing but a name do not count."""
    is_open = re.search(r"""["“„«‘「][^"”»’」]*$""", text.partition(token)[0][-200:])
    return text.lstrip().startswith(">") or bool(is_open and len(phrases(text)) > int(has_name))


def only_line(lines: Sequence[str]) -> str:
    """Whether names are "above", "below" or "beside" their codes, or "" if that is unclear."""
    # A letter for each line: c for codes alone, m for a message with a code, n for no code.
    shape = "".join("c" if is_only_codes(n) else "m" if TOKEN.search(n) else "n" for n in lines)
    if re.fullmatch("(nc)+", shape):
        return "above"
    # A line with a time on it heads the next message, so it does not name the one before.
    if re.fullmatch("(cn)+", shape) and not any(map(_TIMESTAMP.search, lines)):
        return "below"
    # As in "Ada⏎My code is …", unless they come from several senders, as in "Ada: …".
    coded = [_TIMESTAMP.sub("", line) for line in lines if TOKEN.search(line)]
    senders = {line.partition(":")[0] for line in coded if ":" in line}
    follow_words = len(re.findall("n[cm]", shape))
    return "" if 2 * follow_words > len(coded) > 1 and len(senders) < 2 else "beside"


def names_beside(line: str, *, is_chosen: bool = False) -> list[str]:
    """A name for each code if the line leaves no choice, or if the teacher says to look there."""
    found, gaps = phrases(line), TOKEN.split(_TIMESTAMP.sub("", line))
    names = ["".join(phrases(gap)[:1]) for gap in (gaps[:-1] if phrases(gaps[0]) else gaps[1:])]
    is_list = names == found and all(re.search("[,;]", gap) for gap in gaps[1:-1])
    if is_list and not any(map(str.islower, names)):  # as in "Ada …, Ben …", but not "…, and …"
        return names
    if len(found) == 1 or (is_chosen and re.search("[:：]", gaps[0])):
        return found[:1] * len(names)
    return names if is_chosen else []


def as_table(text: str) -> list[Row]:
    """Its rows, if some separator puts at least half of the codes in a table."""
    tables = (_split(text, separator) for separator in "\t;,|" if separator in text)
    rows = max(tables, key=_codes_in_table, default=[])
    return rows if 0 < len(TOKEN.findall(text)) <= 2 * _codes_in_table(rows) else []


def _split(text: str, separator: str) -> list[Row]:
    # A quote that is never closed would swallow the pupils below it.
    for quote in ('"', None):
        reader = csv.reader(
            StringIO(text), delimiter=separator, quotechar=quote, strict=True, skipinitialspace=True
        )
        rows, line = [], 1
        with suppress(csv.Error):
            for cells in reader:
                rows.append(Row(line, [cell.strip() for cell in cells]))
                line = reader.line_num + 1
            return [row for row in rows if TOKEN.search(row.text) or phrases(row.text)]
    return []


def _codes_in_table(rows: Sequence[Row]) -> int:
    width, cells = len(heading_of(rows).cells), []
    for row in rows:
        # Not a chat's indented line, nor its "Ada: hi, " before a code.
        is_message = re.match(r"[^,:]*[^\d,:]: ", _TIMESTAMP.sub("", row.text))
        if len(row.cells) == width:
            cells += row.cells
        elif len([*filter(None, row.cells)]) > 1 and not is_message:
            cells += filter(is_only_codes, row.cells)
    return len(TOKEN.findall("".join(cells)))


def heading_of(rows: Sequence[Row]) -> Row:
    """Not a title, nor a pupil such as Student 1 who sent nothing. With none, an empty row."""
    for row in rows:
        if TOKEN.search(row.text):
            break
        titles = [*filter(None, row.cells)]
        if len(titles) > 1 and any(map(_HEADING.match, titles)):
            return row
    return Row(0, [])


def samples_of(rows: Sequence[Row]) -> dict[int, str]:
    """The first cell of each column that is not for codes. One in the wrong box changes nothing."""
    coded = (row for row in rows if TOKEN.search(row.text) and len(row.cells) > 1)
    cells = [(n, cell) for row in coded for n, cell in enumerate(row.cells) if cell]
    filled, codes = Counter(n for n, _ in cells), Counter(n for n, c in cells if TOKEN.search(c))
    first = dict(reversed(cells))
    return {n: first[n] for n in sorted(first) if 2 * codes[n] < filled[n]}


def pupils_columns(heading: Row, samples: dict[int, str]) -> tuple[list[int], list[int]]:
    """The name's columns and the ID's, if the headings leave no choice."""
    wordy = (n for n in samples if phrases(samples[n]))
    titles = {n: " ".join(re.findall(r"[^\W_]+", heading.cell(n).lower())) for n in wordy}

    def titled(pattern: str) -> list[int]:
        return [n for n in titles if re.fullmatch(pattern, titles[n])]

    names = titled(f"{_WHOLE_NAME}|{_PART_OF_NAME}") if len(titled(_WHOLE_NAME)) < 2 else []
    if len(titles) == 1:
        names += titled(_ENOUGH_ALONE)
    # Under a plain ID, a form numbers its answers 1, 2, 3 and so on.
    return names, [n for n in titled(_ID) if titles[n] != "id" or len(samples[n]) > 3]
