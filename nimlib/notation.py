"""Piles and states as text: reading what people type, and writing what they read."""

import re
from collections.abc import Iterable
from numbers import Real
from typing import Any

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
    """1 coin, or 2 coins."""
    return f"1 {noun}" if number == 1 else f"{number:,} {noun}s"


def dashed(heaps: Iterable[int], *, zeros: bool = False) -> str:
    """The piles still in play, as the course writes them: 3-4-5. With `zeros`, all of them."""
    return "-".join(str(heap) for heap in heaps if heap or zeros) or "nothing"


def letter(number: int) -> str:
    """A to Z, then AA, AB..."""
    rest, last = divmod(number, 26)
    return (letter(rest - 1) if rest else "") + chr(ord("A") + last)


def listed(items: Iterable[object], joiner: str = "and") -> str:
    """1, 2 and 3."""
    *others, last = [str(item) for item in items]
    return f"{', '.join(others)} {joiner} {last}" if others else last


def amounts(take: tuple[int, ...]) -> str:
    """Allowed takes: "1, 3 or 4", or "1 to 5" for a longer unbroken run."""
    if len(take) > 3 and take[-1] - take[0] == len(take) - 1:
        return f"{take[0]} to {take[-1]}"
    return listed(take, "or")


def quoted(value: object) -> str:
    """A value quoted in a message, cut short if it is long."""
    try:
        text = repr(value)
    except (ValueError, RecursionError):  # thousands of digits, or of brackets
        return f"(a huge {type(value).__name__})"
    return text if len(text) <= 40 else text[:37] + "..."


def function_name(function: object) -> str:
    """A name that is the same in every run."""
    return getattr(function, "__name__", None) or without_addresses(repr(function))


def without_addresses(text: str) -> str:
    """Python's addresses, as in <function f at 0x7f3a>, change from run to run."""
    return re.sub(r" at 0x\w+", "", text)


def natural_order(state: object) -> tuple[int, Any]:
    """A key that sorts any states, in the same way in every run."""
    if isinstance(state, tuple):
        return 2, tuple(map(natural_order, state))
    if isinstance(state, int | Real):
        return 0, state
    if isinstance(state, frozenset):
        return 3, sorted(map(natural_order, state))
    return 1, state if isinstance(state, str) else steady_repr(state)


def steady_repr(state: object) -> str:
    """repr, but the same in every run: with a set's members in order, and with no address."""
    if type(state) is frozenset and state:
        members = ", ".join(map(steady_repr, sorted(state, key=natural_order)))
        return "frozenset({" + members + "})"
    if type(state) is tuple:
        items = ", ".join(map(steady_repr, state))
        return f"({items},)" if len(state) == 1 else f"({items})"
    kind, attributes = type(state), getattr(state, "__dict__", None)
    if attributes and kind.__repr__ is object.__repr__ and kind.__eq__ is not object.__eq__:
        fields = ", ".join(f"{name}={steady_repr(value)}" for name, value in attributes.items())
        return f"{kind.__name__}({fields})"
    return repr(state)
