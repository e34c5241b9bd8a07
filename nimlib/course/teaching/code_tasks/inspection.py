"""What can be learned about a student's function without calling it."""

import dis
import inspect
import linecache
import re
from collections.abc import Iterator
from types import CodeType
from typing import Any

_IDLE_STEPS = ("RESUME", "NOP", "LOAD_CONST", "LOAD_SMALL", "LOAD_FAST", "STORE_FAST", "RETURN")


def _code(function: Any) -> CodeType | None:
    return getattr(inspect.unwrap(function), "__code__", None)


def is_idle(function: Any) -> bool:
    """Whether it computes nothing, unlike an attempt that forgets to return."""
    code = _code(function)
    if code is None:
        return False
    return all(step.opname.startswith(_IDLE_STEPS) for step in dis.get_instructions(code))


def cell_source(function: Any) -> str:
    """The whole of the cell that defined it, with any helpers and imports. Empty if unknown."""
    code = _code(function)
    return "".join(linecache.getlines(code.co_filename)) if code else ""


def parameters(function: Any) -> str:
    """As they stand between the brackets of its def. "..." if unknown."""
    code = _code(function)
    return ", ".join(code.co_varnames[: code.co_argcount]) if code else "..."


def _body(function: Any) -> str:
    """Its source without comments. Empty if unknown."""
    try:
        return re.sub(r"#.*", "", inspect.getsource(function))
    except (OSError, TypeError):
        return ""


def has_lines_after_return(function: Any) -> bool:
    """Python drops them as it compiles, so only the source can tell."""
    return bool(re.search(r"(?m)^( +|\t+)return None *\n(\s*\n)*\1\S", _body(function)))


def never_returns_an_answer(function: Any) -> bool:
    body = _body(function)
    return "def " in body and not re.search(r"\breturn\b(?! *(None)? *$)", body, re.MULTILINE)


def uses_result_of_append(function: Any) -> bool:
    return bool(re.search(r"(=|\breturn) *\w+\.append\(", _body(function)))


def functions_used(function: Any) -> dict[str, Any]:
    """The notebook's functions that it names, directly or through each other, by those names."""
    notebook = getattr(inspect.unwrap(function), "__globals__", {})
    found: dict[str, Any] = {}
    unread = [function]
    while unread:
        caller = inspect.unwrap(unread.pop())
        if not inspect.isfunction(caller) or caller.__globals__ is not notebook:
            continue
        for name in _global_names(caller.__code__):
            if name not in found and callable(notebook.get(name)):
                found[name] = notebook[name]
                unread.append(notebook[name])
    return found


def _global_names(code: CodeType) -> Iterator[str]:
    for step in dis.get_instructions(code):
        if step.opname == "LOAD_GLOBAL":
            yield step.argval
        elif isinstance(step.argval, CodeType):  # a comprehension or an inner function
            yield from _global_names(step.argval)
