"""Calling a student's function from an activity, where it must not hang or flood the page."""

import builtins
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stdout
from io import TextIOBase
from typing import NoReturn, TypeVar

from .._guards import error_text
from .._watchdog import RunawayError, Stop, watched

_T = TypeVar("_T")
PRINTED_LINES = 100
_LINE_LENGTH = 80


def call_student(function: Callable[..., _T], *arguments: object) -> _T:
    """Call a student's function, turning any failure, or an endless loop, into a ValueError."""
    try:
        with contained():
            return watched(lambda: function(*arguments))
    except (RunawayError, Stop):
        raise
    except BaseException as error:  # any that escaped a widget's handler would hang the kernel
        raise ValueError(error_text(error)[:300]) from error


class Printout(TextIOBase):
    """A stream that keeps only the start of what is printed."""

    text = ""
    _room = PRINTED_LINES * _LINE_LENGTH

    def write(self, text: str) -> int:
        if self._room > 0:
            self.text += text[: self._room]
            self._room -= max(len(text), _LINE_LENGTH * text.count("\n"))
            if self._room <= 0:
                self.text += "\n(The rest of what it prints is not shown.)\n"
        return len(text)


@contextmanager
def contained() -> Iterator[None]:
    """In this block input() is refused, and only the start of what is printed is passed on."""
    real_input, builtins.input = builtins.input, _refuse_input
    printout = Printout()
    try:
        with redirect_stdout(printout):
            yield
    finally:
        builtins.input = real_input
        sys.stdout.write(printout.text)


def _refuse_input(prompt: object = "") -> NoReturn:
    """Lab would keep its box open after a stop, and run no other cell until it was answered."""
    raise RuntimeError("input() cannot be used here, as nobody types a reply. Use the arguments.")
