"""Calling code that a student wrote."""

from collections.abc import Callable
from typing import TypeVar

from ..engine.watch import RunawayError, watched

_T = TypeVar("_T")


def call_student(function: Callable[..., _T], *arguments: object) -> _T:
    """Call a student's function, turning any failure, or an endless loop, into one plain error."""
    try:
        return watched(lambda: function(*arguments))
    except RunawayError:
        raise
    except (Exception, SystemExit, KeyboardInterrupt) as error:
        raise ValueError(f"{type(error).__name__}: {error}"[:300].removesuffix(": ")) from error
