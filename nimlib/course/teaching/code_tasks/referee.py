"""Trying a student's function on a task's cases, smallest first."""

import dis
import linecache
import math
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import redirect_stdout
from copy import deepcopy
from itertools import islice
from numbers import Real
from time import monotonic
from traceback import extract_tb
from types import CodeType
from typing import Any, NamedTuple

from ...._watchdog import RunawayError
from ....notation import count
from ...student import Printout, call_student
from ..exercises.base import Feedback, Verdict

Function = Callable[..., Any]
_PATIENCE = 10  # seconds for all the cases together
_LONGEST_ANSWER = 100_000
_LONGEST_TEXT = 200
_IDLE_STEPS = ("RESUME", "NOP", "LOAD_CONST", "LOAD_SMALL", "LOAD_FAST", "STORE_FAST", "RETURN")

# Python's own words for a beginner's commonest errors do not say what to do.
_ADVICE: dict[type, str] = {
    IndexError: "That place is past the end. Places count from 0, and len says how many there are.",
    KeyError: "The dictionary does not hold that key.",
    NameError: "Check its spelling and capitals, and that this notebook has given it a value.",
    RecursionError: "It keeps calling itself. Each call must ask about something smaller.",
}


class Case(NamedTuple):
    arguments: tuple[Any, ...]
    right: Sequence[Any]  # any one of these will do


# What is wrong with an answer, as a sentence. Nothing if it is right.
Judge = Callable[[Any, Sequence[Any]], str]


class Result(NamedTuple):
    feedback: Feedback
    printed: str = ""  # by the case that failed


def try_cases(function: Function, name: str, cases: Iterable[Case], judge: Judge) -> Result:
    seconds, tried = 0.0, 0
    for arguments, right in cases:
        call, printout = call_text(name, arguments), Printout()
        began = monotonic()  # only now, so that the reference's time is not counted
        try:
            with redirect_stdout(printout):
                answer = call_student(_answer, function, deepcopy(arguments))
                fault = call_student(judge, answer, right)
        except ValueError as error:
            if isinstance(error.__cause__, NotImplementedError) and not tried:
                return _BLANK
            return _wrong(f"{call} {_failure(error, name)}", printout)
        if answer is None and (code := _idle_code(function)):
            return _CUT_SHORT if _has_lines_after_return(code) else _BLANK
        if fault:
            return _wrong(f"{call} {_outcome(answer, printout)} {fault}", printout)
        seconds += monotonic() - began
        if seconds > _PATIENCE:
            return _wrong(f"It is too slow: after {_PATIENCE} seconds it had only reached {call}.")
        tried += 1
    return Result(Feedback(Verdict.RIGHT, f"Your function passed {count(tried, 'test')}."))


def _failure(error: ValueError, name: str) -> str:
    """For a crash: the function's own line, Python's words, and what they mean."""
    if isinstance(error, RunawayError):
        return f"does not finish. {error}"
    cause = error.__cause__ or error
    lines = [frame.line for frame in extract_tb(cause.__traceback__) if frame.name == name]
    where = f' at the line "{_cut(lines[-1])}"' if lines and lines[-1] else ""
    return f"stops with an error{where}.\n{error}\n{_ADVICE.get(type(cause), '')}".strip()


def _outcome(answer: Any, printout: Printout) -> str:
    if answer is not None:
        return f"gives {written(answer)}."
    if printout.text:
        return "prints, but gives nothing back. Use return, not print, to hand over the answer."
    return "gives nothing back. Every way through the function must return an answer."


def _idle_code(function: Function) -> CodeType | None:
    """The function's code if it computes nothing. None for an attempt that forgets to return."""
    code = getattr(getattr(function, "__wrapped__", function), "__code__", None)
    is_idle = code and all(s.opname.startswith(_IDLE_STEPS) for s in dis.get_instructions(code))
    return code if is_idle else None


def _has_lines_after_return(code: CodeType) -> bool:
    """Python drops them as it compiles, so only the source can tell."""
    last = max(line or 0 for *_, line in code.co_lines())
    lines = linecache.getlines(code.co_filename)[last - 1 :]
    # A return, any blank lines or comments, and then a line with the same indent.
    return bool(re.match(r"([ \t]+)return\b.*\n(?:\s*(?:#.*)?\n)*+\1", "".join(lines)))


# It names the editor, since Voilà and the site show this card but cannot change its code.
_BLANK = Result(
    Feedback(Verdict.NOT_TRIED, "In JupyterLab, write the function above and run its cell.")
)
_CUT_SHORT = Result(
    Feedback(
        Verdict.NOT_TRIED,
        'Delete the line "return None". It ends the function, so the lines after it never run.',
    )
)


def _wrong(reason: str, printout: Printout | None = None) -> Result:
    return Result(Feedback(Verdict.WRONG, reason), _cut(printout.text) if printout else "")


def _answer(function: Function, arguments: tuple[Any, ...]) -> Any:
    return plain(function(*arguments))


def plain(value: Any) -> Any:
    """With Python's own numbers and lists in place of NumPy's."""
    if type(value) in (list, tuple):
        return type(value)(map(plain, value))
    if isinstance(value, tuple) and hasattr(value, "_make"):
        return value._make(map(plain, value))
    return value.tolist() if hasattr(value, "tolist") else value


def call_text(name: str, arguments: Iterable[Any]) -> str:
    return f"{name}({', '.join(map(written, arguments))})"


def written(value: Any) -> str:
    """As a student would type it, and the same in every run."""
    if isinstance(value, Iterator):
        return "a generator"
    if callable(value):
        return getattr(value, "__name__", "a function")
    return _cut(repr(value))


def _cut(text: str) -> str:
    return text if len(text) <= _LONGEST_TEXT else text[:_LONGEST_TEXT] + "…"


def equal(answer: Any, right: Sequence[Any]) -> str:
    """For an answer in which 2.0 is as good as 2."""
    if isinstance(answer, Iterator):
        answer = plain(list(islice(answer, _LONGEST_ANSWER)))
    return "" if any(_close(answer, one) for one in right) else _wanted(right)


def exactly(answer: Any, right: Sequence[Any]) -> str:
    """For an answer that goes on to a board, which needs tuples and whole numbers."""
    for one in right:
        if _close(list(answer) if isinstance(answer, tuple) else answer, _as_list(one)):
            return _wrong_kind(answer, one)
    return _wanted(right)


def in_any_order(answer: Any, right: Sequence[Any], repeats: bool = False) -> str:
    """For a list of options."""
    if not isinstance(answer, list):
        return f"It should give a list, such as {written(right[0])}."
    wanted = right[0]
    for index, option in enumerate(answer):
        found = next((one for one in wanted if _as_list(one) == _as_list(option)), None)
        if found is None and isinstance(option, list):
            return "That is a list inside a list. Append each option by itself, as a tuple."
        if found is None:
            return f"{written(option)} should not be there."
        if fault := _wrong_kind(option, found, "Each option"):
            return fault
        if not repeats and option in answer[:index]:
            return f"{written(option)} should be there only once."
    return next((f"{written(one)} is missing." for one in wanted if one not in answer), "")


def _as_list(value: Any) -> Any:
    return list(value) if isinstance(value, tuple) else value


def _wanted(right: Sequence[Any]) -> str:
    if len(right) > 1:
        return f"One right answer is {written(right[0])}."
    return f"The right answer is {written(right[0])}."


def _close(answer: Any, right: Any) -> bool:
    if isinstance(right, list | tuple) and type(answer) is type(right):
        return len(answer) == len(right) and all(map(_close, answer, right))
    if isinstance(right, dict) and isinstance(answer, dict):
        return answer.keys() == right.keys() and all(_close(answer[k], right[k]) for k in right)
    is_rounded = isinstance(right, float) or (isinstance(answer, float) and type(right) is not int)
    if is_rounded and isinstance(right, Real) and isinstance(answer, Real):
        return math.isclose(answer, right, abs_tol=1e-9)
    return bool(answer == right)


def _wrong_kind(answer: Any, right: Any, subject: str = "It") -> str:
    """What a board would refuse in an answer that looks right."""
    if isinstance(right, list | tuple):
        if type(answer) is not type(right):
            return f"{subject} should be a {type(right).__name__}, like {written(right)}."
        return next(filter(None, map(_wrong_kind, answer, right)), "")
    if type(right) is int and type(answer) is not int:
        return f"It needs the whole number {right}, not {written(answer)}."
    return ""
