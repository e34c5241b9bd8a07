"""The one widget. It shows any activity, and passes each use of a control to its handler."""

import json
from html import escape
from pathlib import Path
from typing import Any

import anywidget
import traitlets

from ..words.notation import dashed
from ..words.rules import rules_text
from .picture import picture
from .ui import Activity, Fields, Handler, Node


def _joined(*names: str) -> str:
    folder = Path(__file__).with_name("static")
    return "\n".join((folder / name).read_text(encoding="utf-8") for name in names)


class Screen(anywidget.AnyWidget):
    _esm = traitlets.Unicode(_joined("dom.js", "browser.js", "piles.js", "screen.js")).tag(
        sync=True
    )
    _css = traitlets.Unicode(_joined("base.css", "board.css")).tag(sync=True)
    _anywidget_id = traitlets.Unicode("nimlib.Screen").tag(sync=True)
    # As one string, which spares ipywidgets a slow search through the tree for binary data.
    view = traitlets.Unicode().tag(sync=True)

    def __init__(self, activity: Activity) -> None:
        self.activity = activity
        self._revision = 0
        super().__init__(view=self._next_view(activity.view()))
        self.on_msg(self._receive)

    def open(self) -> None:
        """Wait to be shown. Jupyter keeps every open widget for ever, and this one may never be."""

    @property
    def model_id(self) -> str:
        super().open()
        return str(super().model_id)

    def add_traits(self, **traits: Any) -> None:
        """anywidget would make a new class for each widget, to add the traits declared above."""

    def set_state(self, sync_data: Any) -> None:
        """The browser only ever sends choices. It may not write the state."""

    def _next_view(self, tree: Node, error: str = "") -> str:
        """JSON for screen.js, in which each handler has become a number to send back."""
        handlers: dict[str, Handler] = {}

        def action(handler: Handler) -> str:
            handlers[number := str(len(handlers) + 1)] = handler
            return number

        view = {"revision": self._revision + 1, "tree": tree, "error": error}
        text = json.dumps(view, default=action, check_circular=False, separators=(",", ":"))
        self._revision, self._tree, self._handlers = self._revision + 1, tree, handlers
        return text

    def _receive(self, _widget: Any, message: Any, _buffers: Any) -> None:
        match message:
            case {"revision": self._revision, "action": str(action), "fields": dict(fields)}:
                if action in self._handlers and all(map(_is_texts, fields.values())):
                    self._act(self._handlers[action], Fields(fields))

    def _act(self, handler: Handler, fields: Fields) -> None:
        # An exception in a widget's callback would vanish, so it is shown on the widget.
        effect, error = None, ""
        try:
            effect = handler(fields)
        except Exception as fault:
            error = _message(fault)
        try:
            self.view = self._next_view(self.activity.view(), error)
        except Exception as fault:
            self.view = self._next_view(self._tree, _message(fault))
        if effect:
            self.send(effect._asdict())

    def __repr__(self) -> str:
        return "\n".join(
            part if isinstance(part, str) else f"{dashed(part.heaps)}. {rules_text(part)}"
            for part in self.activity.preview()
        )

    def _repr_mimebundle_(self, **kwargs: Any) -> Any:
        """The live widget, and a picture for a notebook that has not been run."""
        bundle = super()._repr_mimebundle_(**kwargs)
        if bundle:
            parts = [
                escape(p) if isinstance(p, str) else picture(p) for p in self.activity.preview()
            ]
            parts.append("<em>To play, choose Run ▸ Run All Cells.</em>")
            bundle[0]["text/html"] = "".join(f"<p>{part}</p>" for part in parts)
            bundle[1]["nimlib"] = {}  # tells launcher/saving.py that the picture may stand in
        return bundle


def _is_texts(values: Any) -> bool:
    return isinstance(values, list) and all(isinstance(value, str) for value in values)


def _message(fault: Exception) -> str:
    if isinstance(fault, ValueError):
        return str(fault)
    return f"Something went wrong. {type(fault).__name__}: {fault}"
