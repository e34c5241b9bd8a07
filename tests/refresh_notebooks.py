"""Run the notebooks and save their outputs for nbval to compare with: `make refresh`.

Name notebooks on the command line to refresh only those.
"""

import sys
from pathlib import Path

import nbformat
from nbclient import NotebookClient

from nimlib.launcher.saving import keep_pictures

FOLDER = Path(__file__).parents[1] / "notebooks"


def refresh(path):
    notebook = nbformat.read(path, as_version=4)
    resources = {"metadata": {"path": path.parent}}
    NotebookClient(notebook, resources=resources, record_timing=False).execute()
    keep_pictures(notebook)
    notebook.metadata = {
        "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
        "language_info": {"name": "python"},
        "title": notebook.cells[0].source.splitlines()[0].lstrip("# "),
        "voila": {"template": "nimlib"},
    }
    nbformat.write(notebook, path)


if __name__ == "__main__":
    for path in [Path(name) for name in sys.argv[1:]] or sorted(FOLDER.glob("*.ipynb")):
        refresh(path.resolve())
        print("Refreshed", path.name)
