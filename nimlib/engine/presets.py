"""The named games. The last seven are the modes of Jandee R. Bonifacio's MisNim+."""

import math

from .messages import listed, quoted
from .position import Position

PRESETS = {
    "classic": Position([3, 4, 5]),
    "misere": Position([3, 4, 5], misere=True),
    "bigger": Position([3, 4, 5, 6]),
    "fifteen": Position([15], take=[1, 2, 3]),
    "easy": Position([1, 3, 5, 7], misere=True),
    "standard": Position([1, 3, 5, 7], misere=True, splits=1),
    "challenge": Position([1, 3, 5, 7], misere=True, splits=2),
    "infinite": Position([1, 3, 5, 7], misere=True, splits=math.inf),
    "standard+": Position([1, 3, 5, 7, 9], misere=True, splits=1),
    "challenge+": Position([1, 3, 5, 7, 9], misere=True, splits=2),
    "infinite+": Position([1, 3, 5, 7, 9], misere=True, splits=math.inf),
}


def preset(name: str) -> Position:
    """The starting position of a named game, such as "classic" or "Standard+"."""
    if not isinstance(name, str):
        raise TypeError(f'A preset is named by text, like "classic", not {quoted(name)}.')
    key = "".join(name.lower().split()).replace("è", "e")
    if key not in PRESETS:
        raise ValueError(f"There is no preset {quoted(name)}. Choose {listed(PRESETS, 'or')}.")
    return PRESETS[key]
