"""Build a site for a test, and serve it on loopback."""

import shutil
import subprocess
import sys
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import nbformat
from nbformat.v4 import new_code_cell, new_notebook

from nimlib.course import syllabus
from tests.servers import Server, free_port, module_command, serve

COMMAND = [*module_command("nimlib.launcher"), "site"]


@dataclass
class Site(Server):
    folder: Path

    def address(self, name):
        return f"{self.url}{name}.html"


def copy_of_course(folder, *names):
    """The start page and these notebooks, since a few build faster than all."""
    folder.mkdir(parents=True, exist_ok=True)
    for name in ("00_start_here", *names):
        shutil.copy(syllabus.packaged_folder() / f"{name}.ipynb", folder)
    return folder


def run_site(*args, cwd=None, env=None):
    command = [*COMMAND, *map(str, args)]
    return subprocess.run(command, cwd=cwd, env=env, capture_output=True, text=True, timeout=900)


def build(folder, course=None):
    built = run_site(folder, cwd=course)
    assert built.returncode == 0, built.stderr
    return folder


@contextmanager
def hosted(folder, port=None):
    """Python's own file server, which adds no header, two folders above the site."""
    port, root = port or free_port(), folder.parents[1]
    command = [sys.executable, "-m", "http.server", "--bind", "127.0.0.1", port]
    with serve(command, port, root, f"/{folder.relative_to(root).as_posix()}/") as server:
        yield Site(server.url, server.process, server.log, folder)


@contextmanager
def served(folder, flag, course=None):
    """`nimlib site FOLDER --serve` or `--share`, once it says that it is ready."""
    port = free_port()
    with serve([*COMMAND, folder, flag, "--port", port, "--no-browser"], port, course) as server:
        server.wait_for_output("Ready")
        yield Site(server.url, server.process, server.log, folder)


def write_lesson(path, *cells, **metadata):
    """Cells given as text are code."""
    cells = [new_code_cell(cell) if isinstance(cell, str) else cell for cell in cells]
    nbformat.write(new_notebook(cells=cells, metadata=metadata), path)
    return path


def contents(folder):
    files = filter(Path.is_file, folder.rglob("*"))
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}
