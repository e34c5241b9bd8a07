"""Calling code that a student wrote."""

from collections.abc import Callable
from typing import Any, TypeVar

_T = TypeVar("_T")


def call_student(function: Callable[[Any], _T], argument: object) -> _T:
    """Call a student's function, turning whatever goes wrong into one plain error."""
    try:
        return function(argument)
    except (Exception, SystemExit, KeyboardInterrupt) as error:
        raise ValueError(f"{type(error).__name__}: {error}"[:300].removesuffix(": ")) from error
