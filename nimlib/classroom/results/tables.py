"""Read a spreadsheet or a form's answers: every code in a row belongs to the name in one column."""

import csv
import re
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from functools import cache
from io import StringIO
from typing import NamedTuple

from ...notation import letter
from .entries import TIMESTAMP, Reading, Unread, short
from .finding import Scanned, has_words, scan
from .lines import labels

# Only hints: in another language the cells decide, and the heading is listed as having no code.
_NAME = re.compile(r"\b(?:names?|nome?|nombre|naam)\b", re.IGNORECASE)
_PERSON = re.compile(r"(?:\b|_)(?:pupil|student|child|learner|who)s?(?:\b|_)|name", re.IGNORECASE)
_OTHERS = re.compile(r"class|teacher|partner|school|group|team|parent|lesson", re.IGNORECASE)
_REMARKS = re.compile(r"\?|comment|feedback|note", re.IGNORECASE)
_CODE = re.compile(r"code|hand.?in", re.IGNORECASE)
_TWO_NAMES = "A second code for one lesson follows what may be another name, so it has none."
_IN_A_COMMENT = "This code is inside a comment, so it is not counted."


class Row(NamedTuple):
    line: int
    cells: list[str]
    scanned: list[Scanned]

    def cell(self, column: int) -> str:
        return "".join(self.cells[column : column + 1])

    @property
    def text(self) -> str:
        return ", ".join(filter(None, self.cells))

    @property
    def has_code(self) -> bool:
        return any(cell.codes for cell in self.scanned)


def as_table(text: str) -> list[Row]:
    """Its rows, if a separator gives at least half of the codes a cell to themselves."""
    scanned = cache(scan)

    def split(separator: str) -> list[Row]:
        # A quote that is never closed would swallow the pupils below it.
        for quote in ('"', None):
            reader = csv.reader(
                StringIO(text), delimiter=separator, quotechar=quote, strict=True,
                skipinitialspace=True,
            )  # fmt: skip
            rows, line = [], 1
            with suppress(csv.Error):
                for cells in reader:
                    if any(map(has_words, cells := [cell.strip() for cell in cells])):
                        rows.append(Row(line, cells, [*map(scanned, cells)]))
                    line = reader.line_num + 1
                return rows
        return []

    def neatness(rows: list[Row]) -> int:
        cells = (cell for row in rows if _is_tabular(row) for cell in row.scanned)
        return sum(len(cell.codes) for cell in cells if cell.is_only_codes)

    rows = max((split(mark) for mark in "\t;,|" if mark in text), key=neatness, default=[])
    codes = sum(len(cell.codes) for row in rows for cell in row.scanned)
    return rows if 0 < codes <= 2 * neatness(rows) else []


def _is_tabular(row: Row) -> bool:
    """Not a chat's indented line, nor its "Ada: hi, " before a code."""
    filled = [cell for cell in row.cells if cell]
    return len(filled) > 1 and not re.match(r"[^,:]*[^\d,:]: ", TIMESTAMP.sub("", row.text))


def read_table(rows: Sequence[Row], names_from: str = "") -> Reading:
    coded = [row for row in rows if row.has_code and len(row.cells) > 1]
    with_codes = Counter(n for row in coded for n, c in enumerate(row.scanned) if c.is_only_codes)
    ((code_column, _),) = with_codes.most_common(1)
    # A code put in the wrong box once does not make that box a column of codes.
    code_columns = {
        n for n in with_codes if 2 * with_codes[n] >= sum(bool(r.cell(n)) for r in coded)
    }
    filled = {n for row in coded for n, cell in enumerate(row.cells) if cell}
    first = next(place for place, row in enumerate(rows) if row.has_code)
    heading = next((row for row in rows[:first] if _is_heading(row, code_column)), Row(0, [], []))
    columns = {letter(n): n for n in sorted(filled - code_columns - {code_column})}

    def likelihood(name: str) -> tuple[float, ...]:
        column, title = columns[name], heading.cell(columns[name])
        values = [value for row in coded if (value := row.cell(column))]
        words = [TIMESTAMP.sub("", value) for value in values]

        def mostly(pattern: str) -> bool:
            return 2 * sum(bool(re.search(pattern, each)) for each in words) > len(words)

        return (
            mostly(r"\w") and (bool(_PERSON.search(title)) or not _REMARKS.search(title)),
            not _OTHERS.search(title),
            bool(_NAME.search(title)),
            mostly(r"[^\W\d]{2}"),
            bool(_PERSON.search(title)),
            not mostly("^[a-z][^@]*$"),
            column < code_column,
            not mostly("@"),
            not mostly(r"\d"),
            2 * len(set(values)) > len(values),
        )

    reading = Reading()
    for name, column in columns.items():
        sample = heading.cell(column) or next(filter(None, (row.cell(column) for row in coded)))
        reading.name_sources[name] = f"Column {name} ({short(sample)[:40]})"
    likeliest = max(columns, key=likelihood, default="")
    if likeliest and not likelihood(likeliest)[0]:  # nothing but dates and remarks
        likeliest, reading.name_sources = "", {"": "No column"} | reading.name_sources
    reading.names_from = names_from if names_from in columns else likeliest
    for row in rows:
        if row.line <= heading.line:
            reading.headings.append(Unread(row.line, short(row.text), "This is a heading."))
        elif row.has_code:
            _read_row(row, columns.get(reading.names_from), code_columns, reading)
        else:
            reading.pass_over(row.line, row.text)
    return reading


def _is_heading(row: Row, code_column: int) -> bool:
    """Not a pupil who sent nothing, or who is marked as absent."""
    others = (cell for n, cell in enumerate(row.cells) if n != code_column)
    says_who = any(_PERSON.search(cell) and not re.search(r"\d", cell) for cell in others)
    title = row.cell(code_column)
    return bool(title and (says_who or _CODE.match(title)))


def _read_row(row: Row, name_column: int | None, code_columns: set[int], reading: Reading) -> None:
    name = "" if name_column is None else row.cell(name_column)
    names = row.scanned[name_column] if name_column is not None and name else None
    doubt = "I cannot tell which column holds the names."
    if name_column is not None:
        doubt = f"Column {letter(name_column)} holds no name for this code."
    has_own = any(cell.is_only_codes for cell in row.scanned)
    lessons: set[int] = set()
    has_rival = False  # as where two lists stand side by side
    for column, cell in enumerate(row.scanned):
        if lessons and not cell.codes and column != name_column:
            has_rival |= row.cells[column].istitle()
        if not cell.codes and column in code_columns and re.search(r"\d", row.cells[column]):
            reading.refuse(row.line, f"{name} {row.cells[column]}", "This is not a hand-in code.")
        for code, beside in zip(cell.codes, labels(cell), strict=True):
            if has_own and not cell.is_only_codes and column not in code_columns:
                reading.refuse(row.line, f"{name} {row.cells[column]}", _IN_A_COMMENT)
            elif has_rival and code.result[0] in lessons:
                reading.add(row.line, "", code, _TWO_NAMES)
            elif len(row.cells) == 1:
                reading.add(row.line, beside, code, doubt)
            else:
                reading.add(row.line, "" if names and names.codes else name, code, doubt)
        lessons |= {code.result[0] for code in cell.codes if not isinstance(code.result, str)}
