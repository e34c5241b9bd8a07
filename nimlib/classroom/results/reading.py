"""A class list, pasted or saved, as codes and whose they are."""

from collections.abc import Container, Iterable, Sequence
from dataclasses import dataclass, field, replace
from itertools import zip_longest
from typing import NamedTuple

from ...notation import letter
from . import layouts
from .finding import TOKEN, ClassList, Code
from .layouts import Row, is_only_codes, is_quoted, names_beside, phrases

MAX_LABEL = 100
MAX_LIST = 2_000_000
NAME = "Name"  # the heading of names that come from no column
_LINES = {
    "beside": "The same line as the code",
    "above": "The line above the code",
    "below": "The line below the code",
}
_CODELESS = "There is no code on this line."
_QUOTED = "This code is quoted in a message or a comment, so it is not counted."


@dataclass
class Entry:
    line: int
    name: dict[str, str]  # its parts, by their columns' headings
    ids: dict[str, str] = field(default_factory=dict)  # which tell apart pupils of one name
    code: Code = Code("")
    place: tuple[int, int] = (0, 0)  # its line, and which of that line's entries it is

    @property
    def label(self) -> str:
        return " ".join(filter(None, self.name.values()))


class Unread(NamedTuple):
    line: int
    text: str
    reason: str

    def __str__(self) -> str:
        return f"Line {self.line}: “{self.text}”. {self.reason}"


class Reading:
    def __init__(self, text: str = "", names_from: Sequence[str] = ()) -> None:
        """`names_from` is the teacher's choice among the `name_sources`."""
        self.entries: list[Entry] = []
        self.absent: list[Entry] = []  # a table's pupils who sent no sound code
        self.mistakes: list[Unread] = []
        self.codeless: list[Unread] = []
        self.headings: list[Unread] = []
        self.name_sources: dict[str, str] = {}  # where the names might be, in words by id
        self.names_from = names_from
        self._list = ClassList(text)
        rows = layouts.as_table(self._list.text)
        self.is_table, self._has_words = bool(rows), bool(phrases(self._list.text))
        if rows:
            self._read_table(rows)
        else:
            self._read_lines()
        self.is_all_named = {bool(entry.code.name) for entry in self.entries} == {True}
        if self.is_all_named:
            self.names_from = [each for each in names_from if each in self.name_sources]
            self.codeless = self.codeless if self.headings else []  # or it is only the chat

    def is_unclear(self, entry: Entry) -> bool:
        """In a list of nothing but codes, there is no name to ask about."""
        return self._has_words and not entry.label

    def _unread(self, line: int, text: str, reason: str) -> Unread:
        return Unread(line, _short(self._list.as_typed(text)), reason)

    def _add(self, entry: Entry, token: str, quoted_in: str) -> None:
        code = self._list.codes[token]
        if code.fault:
            self.mistakes.append(self._unread(entry.line, f"{entry.label} {token}", code.fault))
        elif quoted_in and not code.name:
            self.mistakes.append(self._unread(entry.line, quoted_in, _QUOTED))
        else:
            last_line, last = self.entries[-1].place if self.entries else (0, 0)
            place = entry.line, last + 1 if last_line == entry.line else 0
            self.entries.append(replace(entry, code=code, place=place))

    def _read_line(self, number: int, line: str, names: Iterable[str]) -> None:
        for token, name in zip_longest(TOKEN.findall(line), names, fillvalue=""):
            entry = Entry(number, {NAME: self._list.codes[token].name or _short(name)})
            self._add(entry, token, line if is_quoted(line, token, has_name=True) else "")

    def _read_lines(self) -> None:
        """A chat, or a list that was typed."""
        numbered = enumerate(self._list.text.split("\n"), 1)
        lines = [(n, line) for n, line in numbered if TOKEN.search(line) or phrases(line)]
        chosen = next((where for where in self.names_from if where in _LINES), "")
        where = chosen or layouts.only_line([line for _, line in lines])
        step = {"above": -1, "below": 1}.get(where, 0)
        free = {index for index, (_, line) in enumerate(lines) if not TOKEN.search(line)}
        for index, (number, line) in enumerate(lines):
            names = names_beside(line, is_chosen=bool(chosen)) if where else []
            if index + step in free:
                names = [" ".join(phrases(lines[index + step][1]))] * len(TOKEN.findall(line))
            if index not in free:
                self._read_line(number, line, names)
            elif index - step in free or not 0 <= index - step < len(lines):
                self.codeless.append(self._unread(number, line, _CODELESS))
        is_unsettled = not chosen and any(map(self.is_unclear, self.entries))
        self.name_sources, self.names_from = _LINES, [] if is_unsettled else [where]

    def _read_table(self, rows: Sequence[Row]) -> None:
        """A spreadsheet, or a form's answers."""
        heading, samples = layouts.heading_of(rows), layouts.samples_of(rows)
        columns = {letter(n): n for n in samples}
        chosen = [columns[each] for each in self.names_from if each in columns]
        names, ids = (chosen, []) if chosen else layouts.pupils_columns(heading, samples)
        self.names_from = [letter(n) for n in names]
        for each, n in columns.items():
            title = _short(self._list.as_typed(heading.cell(n) or samples[n]))
            self.name_sources[each] = f"Column {each} ({title[:40]})"
        for row in rows:
            if row.line <= heading.line or row.cells == heading.cells:
                self.headings.append(self._unread(row.line, row.text, "This is a heading."))
                continue
            pupil = Entry(row.line, _cells(row, names, heading), _cells(row, ids, heading))
            codes = [self._list.codes[token] for token in TOKEN.findall(row.text)]
            if heading.line and pupil.label and all(code.fault for code in codes):
                self.absent.append(replace(pupil, place=(row.line, 0)))
            if not codes:
                self.codeless.append(self._unread(row.line, row.text, _CODELESS))
            elif len(row.cells) == 1:
                self._read_line(row.line, row.text, names_beside(row.text))
            else:
                self._read_row(row, pupil, samples.keys(), is_chosen=bool(chosen))

    def _read_row(self, row: Row, pupil: Entry, others: Container[int], is_chosen: bool) -> None:
        """`others` are the columns that are not for codes."""
        carried = {self._list.codes[token].name for token in TOKEN.findall(row.text)}
        has_own = any(map(is_only_codes, row.cells))
        for column, cell in enumerate(row.cells):
            if column not in others and not TOKEN.search(cell) and any(map(str.isdigit, cell)):
                self.mistakes.append(self._unread(row.line, cell, "This is not a code."))
            is_comment = has_own and not is_only_codes(cell)
            for token in TOKEN.findall(cell):
                entry, name = pupil, self._list.codes[token].name
                quoted = is_comment or is_quoted(cell, token, has_name=False)
                # One Copy may give several players, and the row cannot be about them all.
                if name and (quoted or len(carried) > 1):
                    entry = Entry(row.line, {NAME: name})
                elif name and not (is_chosen and pupil.label) and not _is_in(name, pupil.label):
                    entry = Entry(row.line, {NAME: name}, pupil.ids)
                self._add(entry, token, quoted_in=cell if quoted else "")


def _is_in(name: str, fuller: str) -> bool:
    """As Ada is in Okoro Ada. The row then agrees with the code, and tells two Adas apart."""
    return {*name.casefold().split()} <= {*fuller.casefold().replace(",", " ").split()}


def _cells(row: Row, columns: Sequence[int], heading: Row) -> dict[str, str]:
    cells: dict[str, str] = {}
    for column in columns:
        title, text = _short(heading.cell(column)) or NAME, row.cell(column)
        title = f"{title} {letter(column)}" if title in cells else title
        cells[title] = "" if TOKEN.search(text) else _short(text).removesuffix(":")
    return cells


def _short(text: str) -> str:
    text = " ".join(text.split())
    return text if len(text) <= MAX_LABEL else text[: MAX_LABEL - 1] + "…"
