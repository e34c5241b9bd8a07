"""Run the notebooks and save their outputs for nbval to compare with: `make refresh`.

Name notebooks on the command line to refresh only those.
"""

import sys
from pathlib import Path

import nbformat
from nbclient import NotebookClient

FOLDER = Path(__file__).parents[1] / "notebooks"
LIVE_WIDGET = "application/vnd.jupyter.widget-view+json"


def refresh(path):
    notebook = nbformat.read(path, as_version=4)
    resources = {"metadata": {"path": path.parent}}
    client = NotebookClient(
        notebook, resources=resources, record_timing=False, coalesce_streams=True
    )
    # So that what a slider first draws is saved in its cell, where nbval looks for it.
    client.comm_open_handlers.clear()
    client.execute()
    # Saved, any live widget would open as "model not found", a stock slider included.
    for cell in notebook.cells:
        for output in cell.get("outputs", []):
            output.get("data", {}).pop(LIVE_WIDGET, None)
    settings = {"nimlib": notebook.metadata.nimlib} if "nimlib" in notebook.metadata else {}
    notebook.metadata = {
        "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
        "language_info": {"name": "python"},
        **settings,
        "title": notebook.cells[0].source.splitlines()[0].lstrip("# "),
        "voila": {"template": "nimlib"},
    }
    nbformat.write(notebook, path)


if __name__ == "__main__":
    for path in [Path(name) for name in sys.argv[1:]] or sorted(FOLDER.glob("*.ipynb")):
        refresh(path.resolve())
        print("Refreshed", path.name)
