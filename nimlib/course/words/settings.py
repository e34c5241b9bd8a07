"""A game's takes and splits, as people type them."""

import math
import re

from ...notation import plain_text, read_numbers

_NO_LIMIT = ("any", "all", "no limit", "unlimited", "infinite", "inf", "∞")
_MOST_IN_A_RANGE = 1000


def read_takes(text: str) -> list[int] | None:
    text = " ".join(plain_text(text).lower().split()).replace(" or ", " ")
    if text in ("", *_NO_LIMIT):
        return None
    numbers = read_numbers(text.replace(" to ", " "), "takes", example="1 2 3")
    if " to " in text and len(numbers) == 2 and numbers[0] <= numbers[1] <= _MOST_IN_A_RANGE:
        return list(range(numbers[0], numbers[1] + 1))
    if " to " in text:
        raise ValueError(f'Write a run of takes like "1 to 3", up to {_MOST_IN_A_RANGE:,} at most.')
    if "-" in text and len(numbers) == 2 and numbers[1] > numbers[0] + 1:
        low, high = numbers
        raise ValueError(f'That could mean two things. Write "{low} to {high}" or "{low}, {high}".')
    return numbers


def read_splits(text: str) -> float | list[float]:
    text = " ".join(plain_text(text).lower().split())
    if text in ("", "none"):
        return 0
    splits: list[float] = []
    for part in re.split(rf"(?<!\w)({'|'.join(_NO_LIMIT)})(?!\w)", text):
        if part in _NO_LIMIT:
            splits.append(math.inf)
        elif part.strip(" ,;()") not in ("", "and"):
            splits += read_numbers(part, "splits", example="2")
    return splits[0] if len(splits) == 1 else splits
