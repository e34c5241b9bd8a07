"""The little that the engine's error messages need in order to name things."""

import re
from collections.abc import Iterable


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
