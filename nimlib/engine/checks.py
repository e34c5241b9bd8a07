"""Numbers and booleans as they are handed to us: Python's or NumPy's."""

import operator
from collections.abc import Iterable, Mapping
from itertools import islice
from typing import Any

from .limits import LIST_ITEMS
from .messages import quoted


def is_boolean(value: object) -> bool:
    return isinstance(value, bool) or (
        getattr(value, "shape", None) == () and getattr(value, "dtype", None) == "bool"
    )


def is_whole(value: object) -> bool:
    """Whether this is an integer. True, 1.0 and an array are not."""
    return hasattr(value, "__index__") and not (is_boolean(value) or isinstance(value, Iterable))


def boolean(value: object, name: str) -> bool:
    if not is_boolean(value):
        raise TypeError(f"{name} must be True or False, not {quoted(value)}.")
    return bool(value)


def whole(value: Any, name: str) -> int:
    if type(value) is not int and not is_whole(value):
        raise TypeError(f"{name} must be a whole number, not {quoted(value)}.")
    if value < 0:
        raise ValueError(f"{name} cannot be negative, and {value} is.")
    return operator.index(value)


def whole_numbers(values: Iterable[int], what: str) -> tuple[int, ...]:
    if isinstance(values, str | bytes | Mapping) or not isinstance(values, Iterable):
        raise TypeError(f"Give the {what}s as a list, like [1, 2, 3], not {quoted(values)}.")
    name = f"A {what}"
    numbers = tuple(whole(value, name) for value in islice(values, LIST_ITEMS + 1))
    if len(numbers) > LIST_ITEMS:
        raise ValueError(f"That is too many {what}s. The most is {LIST_ITEMS:,}.")
    return numbers
