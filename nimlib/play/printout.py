"""Somewhere for a student's function to print, when it is called many times."""

from io import TextIOBase

_MOST_KEPT = 1000


class Printout(TextIOBase):
    """Keeps only the start of what is printed."""

    text = ""

    def write(self, text: str) -> int:
        self.text += text[: _MOST_KEPT - len(self.text)]
        return len(text)
