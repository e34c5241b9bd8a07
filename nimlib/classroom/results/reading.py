"""A class list, pasted or saved, as codes and whose they are."""

import re

from .entries import Reading
from .lines import read_lines
from .tables import as_table, read_table


def lines_of(text: str) -> list[str]:
    text = text.encode(errors="replace").decode().replace("\ufeff", "").replace("\0", " ")
    return re.split(r"\r*\n|[\r\u2028\u2029]", text)


def read_class_list(text: str, names_from: str = "") -> Reading:
    """`names_from` is one of the reading's `name_sources`, in place of the likeliest."""
    text = "\n".join(lines_of(text))
    rows = as_table(text)
    return read_table(rows, names_from) if rows else read_lines(text, names_from)
