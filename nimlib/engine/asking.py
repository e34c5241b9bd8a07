"""Calling a student's function, and naming whatever is wrong with it or with its options."""

from collections.abc import Callable, Hashable, Iterator
from itertools import chain, islice
from traceback import TracebackException
from typing import Any, TypeVar

from . import limits
from .messages import quoted
from .watch import RunawayError, Stop, watched

_T = TypeVar("_T")


def ask(
    function: Callable[[Any], Any], name: str, state: object, use: Callable[[Iterator[Any]], _T]
) -> _T:
    """use() the options that a student's function gives for a state, or name its fault."""
    return guarded(lambda: use(options_in(function(state))), lambda: f"At {quoted(state)}, {name}")


def guarded(call: Callable[[], _T], subject: Callable[[], str]) -> _T:
    """call(), with any fault in it turned into a ValueError or TypeError about subject()."""
    try:
        return watched(call, subject)
    except (RunawayError, limits.TooBigError, Stop, KeyboardInterrupt):
        raise
    except _NoOptions as fault:
        raise TypeError(
            f"{subject()} {fault}. It must give a list of all the options, or an empty list when "
            "there are none."
        ) from None
    except _EndlessOptions:
        raise ValueError(
            f"{subject()} gave over {limits.OPTIONS:,} options. They may be endless, or the game "
            "is too big."
        ) from None
    except BaseException as error:
        raise ValueError(f"{subject()} failed. {_told(error)}") from error


def call_student(function: Callable[..., _T], *arguments: object) -> _T:
    """Call a student's function, turning any failure, or an endless loop, into one plain error."""
    try:
        return watched(lambda: function(*arguments))
    except (RunawayError, Stop):
        raise
    except BaseException as error:  # any that escaped a widget's handler would hang the kernel
        raise ValueError(_told(error)[:300]) from error


def _told(error: BaseException) -> str:
    if isinstance(error, SystemExit) and not isinstance(error.code, str):
        return "SystemExit: exit() and quit() end a whole program, so they cannot be used here."
    words = TracebackException(type(error), error, None, limit=0)  # even if its __str__ fails
    return f"{type(error).__name__}: {words}".removesuffix(": ")


class _NoOptions(Exception):
    pass


class _EndlessOptions(Exception):
    pass


def options_in(given: Any) -> Iterator[Hashable]:
    """What a student's function returned, one option at a time, up to the limit."""
    if isinstance(given, str | bytes) or not hasattr(given, "__iter__"):
        raise _NoOptions("returned nothing" if given is None else f"returned {quoted(given)}")
    options = iter(given)
    return chain(islice(options, limits.OPTIONS), map(_one_too_many, options))


def _one_too_many(option: object) -> Hashable:
    raise _EndlessOptions
