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

_makes_widgets = ContextVar("makes_widgets", default=True)


def show(activity: Activity, key: str | None = None) -> Screen:
    session = Session(activity, key)
    if not _makes_widgets.get():
        return cast("Screen", session)
    from .screen import Screen

    return Screen(session)


@contextmanager
def without_widgets() -> Iterator[None]:
    """In this block, whatever would give a widget gives its Session."""
    token = _makes_widgets.set(False)
    try:
        yield
    finally:
        _makes_widgets.reset(token)


class CellRun(NamedTuple):
    cell: str
    run: str


def running_cell() -> CellRun | None:
    """Lab says which cell it is running, and may run it again. Other hosts run each cell once."""
    shell: Any = sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None
    if not _makes_widgets.get() or not hasattr(shell, "get_parent"):
        return None
    request = shell.get_parent()
    cell = request.get("metadata", {}).get("cellId")
    return CellRun(cell, request["header"]["msg_id"]) if cell else None
