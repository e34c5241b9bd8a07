"""Copies of the fifteen notebooks of version 1 are in people's folders, and must go on working."""

import ast
import json
from pathlib import Path

import pytest

from nimlib.views.screen import Screen

FIXTURE = Path(__file__).parent / "fixtures" / "notebooks_v1.json"
RELEASED = json.loads(FIXTURE.read_text(encoding="utf-8"))  # each notebook's code cells


@pytest.fixture(scope="module")
def copies(tmp_path_factory):
    folder = tmp_path_factory.mktemp("nim-course")
    for name, sources in RELEASED.items():
        cells = [{"cell_type": "code", "metadata": {}, "source": source} for source in sources]
        (folder / name).write_text(json.dumps({"cells": cells, "metadata": {}}), encoding="utf-8")
    return folder


@pytest.mark.parametrize("name", RELEASED)
def test_every_cell_of_a_released_notebook_still_shows_its_widget(copies, monkeypatch, name):
    monkeypatch.chdir(copies)
    names = {}
    for source in RELEASED[name]:
        *body, last = ast.parse(source).body
        exec(compile(ast.Module(body, []), name, "exec"), names)
        shown = eval(compile(ast.Expression(last.value), name, "eval"), names)
        assert isinstance(shown, Screen), source
        assert shown._repr_mimebundle_()[0]["text/plain"], source
