"""The few building blocks that every activity is described with. screen.js draws them."""

from abc import ABC, abstractmethod
from base64 import b64encode
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from ...nim import Position


class Effect(NamedTuple):
    """Something for the browser to do once: one of EFFECTS in effects.js."""

    effect: str
    value: Any = None


class Fields(dict[str, list[str]]):
    """What a form sent: each name with its values."""

    def text(self, name: str) -> str:
        return "".join(self.get(name, [])[:1])

    def choices(self, name: str, among: int) -> list[int]:
        """Which of `among` numbered options were chosen."""
        return [index for index in range(among) if str(index) in self.get(name, [])]


Handler = Callable[[Fields], Effect | None]


class Node(NamedTuple):
    """A tuple, so that JSON can be made of a whole tree at once."""

    tag: str
    attrs: dict[str, Any]
    children: list["Node | str"]
    handler: Handler | None = None


Child = Node | str | None | bool | Iterable["Child"]


class Activity(ABC):
    """Something to do on screen: plain Python that can describe itself, with no widget in it."""

    # Attributes that outlive the kernel: activities, or values that JSON gives back as they are.
    kept: tuple[str, ...] = ()
    # The browser keeps `facts` up to date with the progress facts that start with any of these.
    fact_prefixes: Sequence[str] = ()
    facts: Any = ()  # set it to None to hear from the browser even if it has none
    preview_note = ""  # shown under the preview, in HTML only

    @abstractmethod
    def view(self) -> Node: ...

    @abstractmethod
    def preview(self) -> Sequence[str | Position]:
        """What a notebook that has not been run shows instead."""

    def save(self) -> dict[str, Any]:
        """All that the learner has done, for JSON. This is a stored format: see docs/formats.md."""
        values = {name: getattr(self, name) for name in self.kept}
        return {name: v.save() if isinstance(v, Activity) else v for name, v in values.items()}

    def restore(self, saved: dict[str, Any]) -> None:
        """Become what `save` described, whatever has happened since."""
        for name in self.kept:
            if isinstance(part := getattr(self, name), Activity):
                part.restore(saved[name])
            else:
                setattr(self, name, saved[name])

    def open_code(self, code: str) -> None:
        """Take a code that arrived by a link."""
        raise ValueError("That link cannot be opened on this page.")


def h(name: str, /, *children: Child, on: Handler | None = None, **attrs: Any) -> Node:
    """An element: h("p.nim-says", "Hello", aria_live="polite"). Strings are always plain text."""
    tag, _, classes = name.partition(".")
    if attrs:
        attrs = {key.replace("_", "-"): value for key, value in attrs.items() if value is not None}
    if classes:
        attrs["class"] = classes.replace(".", " ").strip()
    return Node(tag, attrs, _flat(children), on)


def _flat(children: Iterable[Child]) -> list[Node | str]:
    flat: list[Node | str] = []
    for child in children:
        if isinstance(child, (Node, str)):
            if child:
                flat.append(child)
        elif child and child is not True:
            flat += _flat(child)
    return flat


def flag(value: bool) -> str:
    return "true" if value else "false"


def button(
    label: Child,
    press: Callable[[], Effect | None],
    *,
    enabled: bool = True,
    look: str = "nim-button",
    **attrs: Any,
) -> Node:
    """aria-disabled rather than disabled, which would throw the keyboard's focus away."""
    attrs.setdefault("key", label if isinstance(label, str) else None)
    on: Handler | None = (lambda _: press()) if enabled else None
    return h(
        f"button.{look}", label, on=on, type="button", aria_disabled=flag(not enabled), **attrs
    )


MAIN = "nim-button.nim-main"


def submit(label: str, **attrs: Any) -> Node:
    return h(f"button.{MAIN}", label, type="submit", **attrs)


def tools(*controls: Child) -> Node:
    return h("div.nim-tools", controls)


def field(label: str, control: Node) -> Node:
    control.attrs["aria-label"] = label  # or a select's name would take in its options
    return h("label.nim-field", h("span", label), control, key=label)


def text_box(label: str, name: str, value: str = "", **attrs: Any) -> Node:
    attrs |= {"type": "text", "autocomplete": "off", "spellcheck": "false"}
    return field(label, h("input", name=name, value=value, **attrs))


def menu(
    label: str,
    options: Mapping[str, str] | Iterable[str],
    value: str,
    choose: Callable[[str], Effect | None] | None = None,
    name: str | None = None,
) -> Node:
    """A drop-down that either acts at once (`choose`) or is sent with its form (`name`).

    `options` gives each id its label. Names that are their own ids may come as a list.
    """
    offered = options if isinstance(options, Mapping) else {name: name for name in options}

    def on(fields: Fields) -> Effect | None:
        return choose(fields.text("value")) if choose and fields.text("value") in offered else None

    items = [h("option", words, value=option, key=option) for option, words in offered.items()]
    return field(label, h("select", items, on=on if choose else None, name=name, value=value))


def choices(label: str, options: Sequence[Child], *, many: bool, lines: bool = False) -> Node:
    """Tick boxes or radio buttons, sent as the field "choice"."""
    kind = "checkbox" if many else "radio"
    boxes = (
        h("label.nim-choice", h("input", type=kind, name="choice", value=str(index)), option)
        for index, option in enumerate(options)
    )
    return h("fieldset.nim-choices" + ".nim-lines" * lines, boxes, aria_label=label)


def says(text: str, mood: str = "", *, key: str = "says") -> Node:
    """A lasting live region, which takes no room while it is empty."""
    return h(f"p.nim-says.{mood and 'nim-' + mood}", text, aria_live="polite", key=key)


def dots(how_many: int) -> Node:
    return h("span.nim-dots", [h("i") for _ in range(how_many)], aria_hidden="true")


def chip_list(label: str, traps: Sequence[str]) -> Node:
    chips = [h("span.nim-chip.nim-trap", text) for text in traps]
    return h("div.nim-chips.nim-tools", h("span", label), chips or h("span", "none yet"))


def data_table(
    look: str, heads: Iterable[Child], rows: Iterable[Sequence[Child]], caption: str
) -> Node:
    """A table whose first row and first column are headings, scrolling sideways if it must."""
    head = h("thead", h("tr", (h("th", text, scope="col") for text in heads)))
    body = (h("tr", h("th", row[0], scope="row"), (h("td", c) for c in row[1:])) for row in rows)
    whole = h(f"table.{look}", h("caption", caption), head, h("tbody", body))
    return h("div.nim-scroll", whole, tabindex=0, role="group", aria_label=caption)


def download(name: str, media_type: str, content: bytes) -> Effect:
    value = {"name": name, "type": media_type, "base64": b64encode(content).decode()}
    return Effect("download", value)
