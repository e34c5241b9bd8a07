"""An activity in conversation with one browser, whichever host carries the messages.

The browser sends {id, action, fields} for a control, {id, open} for a code from a link, and
{id, facts} or {id, work} when its storage differs from the view. Each is answered with a view.
"""

import json
from collections import Counter, deque
from collections.abc import Callable
from functools import partial
from typing import Any
from zlib import crc32

from ..student import contained
from .picture import caption
from .ui import Activity, Effect, Fields, Handler, Node

_as_json = partial(json.dumps, check_circular=False, separators=(",", ":"))


def fingerprint(text: str) -> str:
    return f"{crc32(text.encode(errors='replace')):08x}"


class Session:
    def __init__(self, activity: Activity, key: str | None = None) -> None:
        """With a `key`, the browser keeps the activity's work under that name."""
        self.activity, self.key = activity, key
        self._untouched = _as_json(activity.save()) if key else ""
        self._heard: deque[str] = deque(maxlen=50)
        self._revision, self._error, self._view = 0, "", ""

    def __repr__(self) -> str:
        return "\n".join(p if isinstance(p, str) else caption(p) for p in self.activity.preview())

    @property
    def view(self) -> str:
        """JSON for screen.js."""
        if not self._view:
            with contained():
                self._draw(self.activity.view())
        return self._view

    @contained()
    def receive(self, message: Any) -> Effect | None:
        """Act on a message, unless it is malformed or was heard before. Then `view` is new."""
        act = self.view and self._meaning(message)
        if not act:
            return None
        effect, before = None, self._state
        # An exception in a host's callback would vanish, so it is shown on the screen.
        if message["id"] not in self._heard:
            self._heard.append(message["id"])
            try:
                effect = act()
            except Exception as fault:
                self._error = _told(fault)
        try:
            self._draw(self.activity.view())
        except Exception as fault:
            # What cannot be shown has not happened, or taps would act on an unseen board.
            effect, self._error = None, _told(fault)
            self.activity.restore(json.loads(before))
            self._draw(self.activity.view())
        return effect

    def _meaning(self, message: Any) -> Callable[[], Effect | None] | None:
        match message:
            case {"id": str(), "action": str(action), "fields": dict(fields)} if all(
                map(_is_texts, fields.values())
            ):
                return partial(self._use, action, Fields(fields))
            case {"id": str(), "open": str(code)}:
                return partial(self._open, code)
            case {"id": str(), "facts": facts} if _is_texts(facts):
                return partial(setattr, self.activity, "facts", facts)
            case {"id": str(), "work": str() | None as work} if self.key:
                return partial(self._restore, work)
        return None

    def _use(self, action: str, fields: Fields) -> Effect | None:
        self._error = ""
        return self._handlers[action](fields) if action in self._handlers else None

    def _open(self, code: str) -> None:
        self._error = ""
        try:
            self.activity.open_code(code)
        except ValueError as fault:
            raise ValueError(
                f"That link did not work, and nothing here has changed. Ask for it again. ({fault})"
            ) from fault

    def _restore(self, work: str | None) -> None:
        """Work that is damaged, or that no longer fits the activity, gives a fresh start."""
        self._error = ""
        try:
            if work and work[:8] == fingerprint(work[8:]):
                self.activity.restore(json.loads(work[8:]))
                self.activity.view()
                return
        except Exception:
            pass
        self.activity.restore(json.loads(self._untouched))

    def _draw(self, tree: Node) -> None:
        handlers: dict[str, Handler] = {}
        state = _as_json(self.activity.save())
        is_kept = self.key and state != self._untouched
        view = {
            "revision": self._revision + 1,
            "heard": list(self._heard)[-8:],
            "tree": _named(tree, "", handlers),
            "error": self._error,
            "key": self.key,
            "work": fingerprint(state) + state if is_kept else None,  # with a check against damage
            "factPrefixes": self.activity.fact_prefixes,
            "facts": self.activity.facts,
        }
        self._view = _as_json(view)
        self._revision, self._state, self._handlers = self._revision + 1, state, handlers


def _named(node: Node, path: str, handlers: dict[str, Handler]) -> list[Any]:
    """The tree, with each handler named by its place in it.

    So a tap still counts if the screen changed as it was made, as long as its control is there.
    A `stamp` is part of the place: what was aimed at an earlier board or problem is ignored.
    """
    path += str(node.attrs.get("stamp", ""))
    seen: Counter[str] = Counter()
    children: list[Any] = []
    for child in node.children:
        if isinstance(child, str):
            children.append(child)
            continue
        kind = child.attrs.get("key") or child.tag + child.attrs.get("class", "").partition(" ")[0]
        seen[kind] += 1
        children.append(_named(child, f"{path}/{kind}#{seen[kind]}", handlers))
    action = None
    if node.handler:
        handlers[action := fingerprint(path)] = node.handler
    return [node.tag, node.attrs, children, action]


def _is_texts(values: Any) -> bool:
    return isinstance(values, list) and all(isinstance(value, str) for value in values)


def _told(fault: Exception) -> str:
    if isinstance(fault, ValueError):
        return str(fault)
    return f"Something went wrong. {type(fault).__name__}: {fault}"
