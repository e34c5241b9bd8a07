"""Notebooks as an author would write them."""

import json

from nimlib.course.syllabus import Notebook


def write_lesson(
    path, *sources, title="My lesson", opening="Lesson(2)", lab_only="raise SystemExit"
):
    def cell(kind, source, *tags):
        return {"cell_type": kind, "source": source, "metadata": {"tags": tags}}

    first = f"from nimlib import *\nfrom nimlib.course import *\nlesson = {opening}"
    cells = [cell("markdown", f"# {title}"), *(cell("code", code) for code in (first, *sources))]
    path.write_text(json.dumps({"cells": [*cells, cell("code", lab_only, "lab-only")]}))
    return Notebook(path)
