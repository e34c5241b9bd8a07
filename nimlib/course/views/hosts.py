"""Where an activity is shown: as a Jupyter widget, or as a plain session for another host."""

from __future__ import annotations

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import TYPE_CHECKING, Any, NamedTuple, cast

from .session import Session
from .ui import Activity

if TYPE_CHECKING:
    from .screen import Screen

_plain_sessions: ContextVar[list[Session] | None] = ContextVar("plain_sessions", default=None)


def show(activity: Activity, key: str | None = None) -> Screen:
    session = Session(activity, key)
    if (sessions := _plain_sessions.get()) is not None:
        sessions.append(session)
        return cast("Screen", session)
    from .screen import Screen

    return Screen(session)


@contextmanager
def without_widgets() -> Iterator[list[Session]]:
    """In this block, whatever would give a widget gives its Session, and adds it to the list."""
    sessions: list[Session] = []
    token = _plain_sessions.set(sessions)
    try:
        yield sessions
    finally:
        _plain_sessions.reset(token)


class CellRun(NamedTuple):
    cell: str
    run: str


def ipython_shell() -> Any:
    return sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None


def running_cell() -> CellRun | None:
    """Lab says which cell it is running, and may run it again. Other hosts run each cell once."""
    shell = ipython_shell()
    if _plain_sessions.get() is not None or not hasattr(shell, "get_parent"):
        return None
    request = shell.get_parent()
    cell = request.get("metadata", {}).get("cellId")
    return CellRun(cell, request["header"]["msg_id"]) if cell else None
