"""Piles and moves in words: reading what people type, and writing what they read."""

import re
from collections.abc import Iterable

from ..engine.messages import amounts as amounts
from ..engine.messages import letter as letter
from ..engine.messages import listed as listed
from ..engine.messages import quoted as quoted

MAX_TEXT = 100_000
_MAX_DIGITS = 100

_PLAIN = str.maketrans(
    {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)}  # full-width forms
    | {ord(dash): ord("-") for dash in "‐‑‒–—―−﹣ー"}
    | {ord(comma): ord(",") for comma in "、،"}
    | dict.fromkeys(map(ord, "\u00ad\u200b\u200c\u200d\u200e\u200f\u2060\ufeff"))  # invisible
)


def plain_text(text: str) -> str:
    """Undo what keyboards and chat apps do to text. Not NFKC, which would read 3² as 32."""
    if not isinstance(text, str):
        raise TypeError(f'I need text such as "3 4 5", not {quoted(text)}.')
    if len(text) > MAX_TEXT:
        raise ValueError(f"That text is too long. I can read {MAX_TEXT:,} characters at most.")
    return text.translate(_PLAIN)


def read_numbers(text: str, what: str = "piles", example: str = "3 4 5") -> list[int]:
    """Whole numbers as people type them: 3 4 5, 3-4-5, (3, 4 and 5), one to a line..."""
    text = plain_text(text).strip().removesuffix(".")
    if fraction := re.search(r"(?<!\d)\d*[./⁄]\d+|[¼-¾⅐-⅞]", text):
        raise ValueError(f"{quoted(fraction[0])} is a fraction. Use whole numbers, like {example}.")
    # A dash joins two numbers (3-4, 3 - 4). Touching only the next one, it is a minus sign.
    if negative := re.search(r"(?<!\d)-\d+|^[(\[{]?-\s+\d+", text):
        raise ValueError(
            f"{quoted(negative[0])} is negative. Use numbers from 0 up, like {example}."
        )
    if re.search(r"\d[,\s]0\d\d(?!\d)", text):
        raise ValueError("Write big numbers with no comma or space inside them, like 1000.")
    words = re.sub(r"""\band\b|[-,;&()\[\]{}"'“”‘’]""", " ", text, flags=re.IGNORECASE).split()
    if not words:
        raise ValueError(f"Type the {what} as numbers first, like {example}.")
    for word in words:
        if not word.isdecimal():
            raise ValueError(
                f"I cannot read {quoted(word)} as a number. Use digits, like {example}."
            )
        if len(word) > _MAX_DIGITS:
            raise ValueError(
                f"{quoted(word)} is too long. I can read {_MAX_DIGITS} digits at most."
            )
    return [int(word) for word in words]


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def ordinal(number: int) -> str:
    ending = {1: "st", 2: "nd", 3: "rd"}.get(0 if 10 < number % 100 < 14 else number % 10, "th")
    return f"{number}{ending}"


def dashed(heaps: Iterable[int], *, zeros: bool = False) -> str:
    """The piles still in play, as the course writes them: 3-4-5. With `zeros`, all of them."""
    return "-".join(str(heap) for heap in heaps if heap or zeros) or "nothing"
