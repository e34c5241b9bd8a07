"""Find the hand-in codes in a line or a cell, however they were copied."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from ...course.play.codes import bare
from ...course.teaching.progress import HAND_IN_LENGTH, Progress
from ...notation import MAX_TEXT, plain_text

# What is left of a code after a slip. It must not take in names, classes, dates or addresses.
_DAMAGED = re.compile(
    r"""(?<![A-Z0-9@])(?:
        [HPG]1[A-Z0-9]{1,3}(?:-[A-Z0-9]+)+
      | [HPG]1[A-Z0-9]{1,3}(?:[ ][A-Z0-9]{3,5}){2}
      | [HPG]1(?=[0-9]{0,9}[A-Z])[A-Z0-9]{8,}+
      | (?=[0-9-]{0,9}[A-Z])(?=[A-Z-]{0,13}[0-9])[A-Z0-9]{3,4}-[A-Z0-9]{4}-[A-Z0-9]{4}
    )(?![A-Z0-9@])""",
    re.VERBOSE,
)


class Found(NamedTuple):
    typed: str
    result: tuple[int, Progress] | str  # a lesson and its progress, or why the code is refused


class Scanned(NamedTuple):
    codes: list[Found]
    gaps: list[str]  # what stands before, between and after them

    @property
    def is_only_codes(self) -> bool:
        return bool(self.codes) and not any(map(has_words, self.gaps))


def has_words(text: str) -> bool:
    return any(map(str.isalnum, text))


def scan(text: str) -> Scanned:
    folded = "".join(map(_folded, text))
    spans, done = [], 0
    for start, end in [*_sound_codes(folded), (len(text), len(text))]:
        damaged = _DAMAGED.finditer(folded[done:start])
        spans += [*((done + m.start(), done + m.end()) for m in damaged), (start, end)]
        done = end
    starts = [0, *(end for _, end in spans)]
    return Scanned(
        [Found(text[start:end], _read(folded[start:end])) for start, end in spans[:-1]],
        [text[start:end] for start, (end, _) in zip(starts, spans, strict=False)],
    )


@lru_cache(maxsize=4096)
def _folded(character: str) -> str:
    """Always one character, so that places in the folded text are places in the text."""
    plain = plain_text(character).upper() or "-"
    return " " if plain.isspace() else plain if len(plain) == 1 else "Ä"


def _sound_codes(folded: str) -> Iterator[tuple[int, int]]:
    """The checksum, not the punctuation, tells a code from a name such as Hilary."""
    places = [place for place, character in enumerate(folded) if character.isalnum()]
    symbols, done = "".join(folded[place] for place in places), 0
    for opening in re.finditer("H[1IL]", symbols):
        first, after = opening.start(), opening.start() + HAND_IN_LENGTH
        if first < done or after > len(symbols):
            continue
        end = places[after - 1] + 1
        runs_on = re.match("(?!H[1IL])[A-Z0-9]", folded[end : end + 2])
        if not runs_on and not isinstance(_read(symbols[first:after]), str):
            yield places[first], end
            done = after


def _read(code: str) -> tuple[int, Progress] | str:
    symbols = bare(code[:MAX_TEXT])
    if symbols.startswith("H") and len(symbols) != HAND_IN_LENGTH:
        return f"A hand-in code has {HAND_IN_LENGTH} characters, and this has {len(symbols)}."
    try:
        return Progress.from_hand_in(symbols)
    except ValueError as fault:
        return str(fault)
