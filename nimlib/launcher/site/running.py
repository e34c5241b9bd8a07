"""Run the notebooks in a real kernel, for their results and to see where their activities are."""

import ast
import json
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Any, NamedTuple

import nbformat
from ipykernel.kernelspec import get_kernel_dict
from jupyter_client.kernelspec import KernelSpec
from jupyter_client.manager import AsyncKernelManager
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError, CellTimeoutError, DeadKernelError
from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_notebook, new_output

from ...course.syllabus import Notebook
from ...course.syllabus.statements import Statement, needed
from ...notation import without_addresses
from ..replies import hear_replies

CELL_SECONDS = 300
_WIDGET = "application/vnd.jupyter.widget-view+json"
_FORGET = """\
import pathlib, nimlib.course.syllabus.running
nimlib.course.syllabus.running.forget_modules(pathlib.Path.cwd());"""
_CONTROLS_NOTE = (
    '<p class="nim-code-note">To move its controls, open the notebook in JupyterLab.</p>'
)


class Executed(NamedTuple):
    notebook: Notebook
    node: NotebookNode
    activities: dict[int, list[str]]  # by cell, the type of each output that is one

    def program(self) -> dict[str, Any]:
        """For worker.py: the statements that the activities need, and how many each cell shows."""
        statements = self.notebook.statements(in_lab=False)
        results = [
            each
            for each in statements
            if each.is_last and "execute_result" in self.activities.get(each.cell, [])
        ]
        displays = [
            each
            for each in statements
            if "display_data" in self.activities.get(each.cell, [])
            and _may_display(each, statements)
        ]
        cells = groupby(needed(statements, results + displays), key=lambda each: each.cell)
        return {
            "name": self.notebook.path.stem,
            "cells": [
                [cell, "\n".join(each.source for each in part), self.activities.get(cell, [])]
                for cell, part in cells
            ],
        }


def _may_display(statement: Statement, statements: Sequence[Statement]) -> bool:
    """It calls display(), perhaps through a function of the notebook's."""
    functions = [s for s in needed(statements, [statement]) if isinstance(s.node, ast.FunctionDef)]
    return any("display" in each.reads for each in [statement, *functions])


class _ThisPython(AsyncKernelManager):
    """Whatever kernel a notebook names, this Python is the one that has nimlib."""

    @property
    def kernel_spec(self) -> KernelSpec:
        return KernelSpec(**get_kernel_dict(extra_arguments=["--log-level=ERROR"]))


def execute(notebooks: Sequence[Notebook]) -> list[Executed]:
    """One kernel serves them all, since starting it takes longer than most lessons do."""
    nodes = [_read(notebook) for notebook in notebooks]
    hear_replies()
    client = NotebookClient(
        new_notebook(), kernel_manager_class=_ThisPython, timeout=CELL_SECONDS, record_timing=False
    )
    client.reset_execution_trackers()
    folder = notebooks[0].path.parent
    with client.setup_kernel(cwd=str(folder)):
        return [_execute(client, *pair) for pair in zip(notebooks, nodes, strict=True)]


def _read(notebook: Notebook) -> NotebookNode:
    notebook.cells()  # which says so if it is damaged
    try:
        node: NotebookNode = nbformat.read(notebook.path, as_version=4)
    except nbformat.ValidationError as fault:
        raise ValueError(f"{notebook.path.name} is damaged: {fault.message}") from fault
    node.metadata.pop("widgets", None)
    return node


def _execute(client: NotebookClient, notebook: Notebook, node: NotebookNode) -> Executed:
    _aside(client, "%reset -f")
    client.nb = node
    client.reset_execution_trackers()
    activities: dict[int, list[str]] = {}
    views: list[tuple[str, str]] = []
    for index, cell in enumerate(node.cells):
        if cell.cell_type != "code" or "lab-only" in cell.metadata.get("tags", []):
            continue
        where = f"Cell {index + 1} of {notebook.path.name}"
        try:
            client.execute_cell(cell, index)
        except CellExecutionError as fault:
            reason = " ".join(f"{fault.ename}: {fault.evalue}".split())
            raise ValueError(f"{where} does not run. {reason}") from None
        except CellTimeoutError:
            raise ValueError(f"{where} did not finish in {CELL_SECONDS} seconds.") from None
        except DeadKernelError:
            raise ValueError(f"{where} stopped Python.") from None
        if shown := [output.output_type for output in cell.outputs if _is_activity(output)]:
            activities[index] = shown
            models = (o.data[_WIDGET]["model_id"] for o in cell.outputs if _is_activity(o))
            views += [(where, client.widget_state[model]["view"]) for model in models]
        cell.outputs = [new for old in cell.outputs for new in _for_page(old, client.widget_state)]
    executed = Executed(notebook, node, activities)
    _rehearse(client, executed.program(), views)
    return executed


def _aside(client: NotebookClient, code: str) -> str:
    """What this prints in the kernel. The author's own modules are forgotten first."""
    client.nb = new_notebook(cells=[cell := new_code_cell(f"{_FORGET}\n{code}")])
    client.execute_cell(cell, 0)
    return "".join(output.text for output in cell.outputs if output.get("name") == "stdout")


def _rehearse(
    client: NotebookClient, program: dict[str, Any], views: list[tuple[str, str]]
) -> None:
    """The browser runs only some statements, so check that those alone show the same things."""
    code = f"from nimlib.launcher.site.worker import rehearse\nrehearse({program!r})"
    again = json.loads(_aside(client, code).splitlines()[-1])
    for (where, view), other in zip(views, again, strict=False):
        if without_addresses(view) != without_addresses(other):
            raise ValueError(
                f"{where} would show something else on the site. If it is drawn by chance, call "
                "random.seed(1) first. If not, give its values to it by name, in its own cell."
            )


def _is_activity(output: NotebookNode) -> bool:
    return _WIDGET in output.get("data", {}) and "nimlib" in output.metadata


def _for_page(output: NotebookNode, widgets: dict[str, Any]) -> Iterator[NotebookNode]:
    if _is_activity(output):
        yield new_output("display_data", {"text/html": ""}, metadata={"nimlib": {}})
    elif _WIDGET in output.get("data", {}):
        yield from _stills(output.data[_WIDGET]["model_id"], widgets)
        yield new_output("display_data", {"text/html": _CONTROLS_NOTE})
    elif output.get("name") != "stderr":  # warnings are about this computer, and name its folders
        yield output


def _stills(model: str, widgets: dict[str, Any]) -> Iterator[NotebookNode]:
    """What a stock widget, such as `interact`, was showing."""
    state = widgets.get(model.removeprefix("IPY_MODEL_"), {})
    yield from map(nbformat.from_dict, state.get("outputs", []))
    for child in state.get("children", []):
        yield from _stills(child, widgets)
