"""Read a chat, or a list that was typed: a name stands beside its code, or on the next line."""

import re
from collections import Counter
from itertools import pairwise
from typing import NamedTuple

from ...course.play.codes import bare
from .entries import TIMESTAMP, Reading
from .finding import Scanned, has_words, scan

_SOURCES = {
    "beside": "The same line as the code",
    "above": "The line above the code",
    "below": "The line below the code",
}
_STEPS = {"above": -1, "below": 1}
_JOINERS = " \t:：,，、;|=-–—→"
_SENDER = re.compile(r"([^:：]+)[:：]")
_EITHER_SIDE = "I cannot tell which line holds the name for this code, so it has none."
_SHARED_LINE = "I cannot tell whose each code on this line is. Give each pupil a line."
_FIELDS = "I cannot tell which of these words is the name. Leave only the name and the code."
_QUOTED = "This code is quoted in a message, so it may not be the sender's."
_REPEATED = (
    "This repeats another line's code inside a message, so it is not counted. "
    "If it is the sender's own, leave only their name and the code."
)


class _Line(NamedTuple):
    number: int
    text: str
    scanned: Scanned


def read_lines(text: str, names_from: str = "") -> Reading:
    numbered = enumerate(text.split("\n"), 1)
    timeless = ((number, line, TIMESTAMP.sub("", line)) for number, line in numbered)
    lines = [_Line(n, line, scan(rest)) for n, line, rest in timeless if has_words(rest)]
    reading = Reading()
    alone = [place for place, line in enumerate(lines) if line.scanned.is_only_codes]
    neighbours: dict[int, int] = {}
    coded = [place for place, line in enumerate(lines) if line.scanned.codes]
    if 0 < len(coded) < len(lines):
        likeliest = "" if _may_be_messages(lines, coded) else _only_reading(lines, alone)
        reading.name_sources = _SOURCES if likeliest else {"": "No line"} | _SOURCES
        reading.names_from = names_from if names_from in _SOURCES else likeliest
        names = {place for place, line in enumerate(lines) if not line.scanned.codes}
        step = _STEPS.get(reading.names_from, 0)
        neighbours = {place: place + step for place in coded if place + step in names}
    used = set(neighbours.values())
    sent = Counter(bare(code.typed[:100]) for line in lines for code in line.scanned.codes)
    for place, (number, whole, scanned) in enumerate(lines):
        if not scanned.codes and place not in used:
            reading.pass_over(number, whole)
        for index, (code, label) in enumerate(zip(scanned.codes, labels(scanned), strict=True)):
            before, after = scanned.gaps[index : index + 2]
            said = before[sender.end() :] if (sender := _SENDER.match(before)) else ""
            quoted = _is_quoted(before, after, has_words(said))
            inside = quoted or (has_words(said) and has_words(after))
            if inside and sent[bare(code.typed[:100])] > 1:
                reading.refuse(number, whole, _REPEATED)
            elif quoted:
                reading.add(number, "", code, _QUOTED)
            elif place in neighbours:
                reading.add(number, _tidy(lines[neighbours[place]].scanned.gaps[0]), code)
            elif reading.name_sources and not reading.names_from:
                reading.add(number, "", code, _EITHER_SIDE)
            elif (field := _SENDER.match(said)) and any(map(str.istitle, field[1].split()[:-1])):
                reading.add(number, "", code, _FIELDS)  # as in "Name: Ada Code: …"
            elif _has_two_readings(scanned):
                reading.add(number, "", code, _SHARED_LINE)
            else:
                reading.add(number, label, code, _EITHER_SIDE if reading.name_sources else "")
    return reading


def _is_quoted(before: str, after: str, has_preamble: bool) -> bool:
    """As a chat shows a reply or a reaction."""
    if before.lstrip().startswith(">"):
        return True
    is_open = re.search(r"""["“„«‘「][^"”»’」]{0,200}$""", before)
    return bool(is_open and (has_preamble or has_words(after) or len(before.split()) > 3))


def _may_be_messages(lines: list[_Line], coded: list[int]) -> bool:
    """As in "Ada⏎My code is …": each code has a free line above, and no sender of its own."""
    openings = [lines[place].scanned.gaps[0] for place in coded]
    senders = {found and found[1] for found in map(_SENDER.match, openings)}
    return (
        len(coded) > 1
        and all(place and place - 1 not in coded for place in coded)
        and any(map(has_words, openings))
        and (None in senders or len(senders) == 1)
    )


def _has_two_readings(scanned: Scanned) -> bool:
    """Words between two codes may be another pupil's name, or only a remark."""
    first, *between = scanned.gaps[:-1]
    words = [_tidy(gap) for gap in between if not _SENDER.match(gap)]
    if _SENDER.match(first):
        return any(map(str.istitle, words))
    return _tidy(first).istitle() and any(map(str.islower, words))


def _only_reading(lines: list[_Line], alone: list[int]) -> str:
    """Names and codes must take turns, and a line to spare at each end leaves two readings."""
    take_turns = all(second - first == 2 for first, second in pairwise(alone))
    above, below = 0 not in alone, len(lines) - 1 not in alone
    if not take_turns or above == below or sum(bool(n.scanned.codes) for n in lines) > len(alone):
        return "beside"
    return "above" if above else "below"


def labels(scanned: Scanned) -> list[str]:
    """For each code: its sender, or the words before it, or after it if none start the line."""
    gaps = [*map(_tidy, scanned.gaps)]
    if not gaps[0]:
        return gaps[1:] if any(gaps[1:-1]) else gaps[-1:] * len(scanned.codes)
    found: list[str] = []
    sender = None
    for raw, gap in zip(scanned.gaps[:-1], gaps, strict=False):
        sender = _SENDER.match(raw) or sender
        found.append(_tidy(sender[1]) if sender else gap or found[-1])
    return found


def _tidy(words: str) -> str:
    # A sign that touches the next word, as in =1+1, is part of the label.
    words = re.sub(r"""^(?:[\s:：,，、;|.!)\]”>]|(?:[-–—=→*•"'`]|\d+[.)])(?!\S))+""", "", words)
    return re.sub(r"""(?<!\S)["'`*]$""", "", words.rstrip("([“<")).rstrip(_JOINERS)
