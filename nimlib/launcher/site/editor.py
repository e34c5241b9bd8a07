"""The files and settings that let a page's code be edited."""

import posixpath
import re
from collections.abc import Mapping
from typing import Any

from nbformat import NotebookNode, from_dict

from . import npm
from .folder import Files

PRISM = npm.Package(
    "prism-code-editor",
    "5.4.0",
    "sha512-8y4SdQxwHa/lnxIbFf2w8N2D1OwxcskDRw774ov4XEEa1e5alqqrAZk08YXgaxisc1RuJdFbCTI+4tU3Plljqw==",
)
_IMPORT = re.compile(r'^(import (?:.+ from )?)"(.+)";', re.MULTILINE)


def add_editor(files: Files, script: str, style: str, ours: Mapping[str, str]) -> dict[str, Any]:
    """`ours` has the addresses of the site's own modules, by the names that `script` imports."""
    package = PRISM.files()
    addresses = dict(ours)

    def add_module(name: str, source: str) -> str:
        """With all that it imports, under their addresses on the site."""

        def relink(statement: re.Match[str]) -> str:
            other = posixpath.normpath(posixpath.join(posixpath.dirname(name), statement[2]))
            if other not in addresses:
                code = package[other.replace(PRISM.name, "dist", 1)].decode()
                addresses[other] = add_module(other, re.sub("//# sourceMappingURL.*", "", code))
            return f'{statement[1]}"./{posixpath.basename(addresses[other])}";'

        return files.add_asset(f"editor-{posixpath.basename(name)}", _IMPORT.sub(relink, source))

    main = add_module("main.js", script)
    files.add_licence(f"{PRISM.name} {PRISM.version}", package["LICENSE"].decode())
    return {
        "script": main,
        "modules": [main, *(address for name, address in addresses.items() if name not in ours)],
        "style": files.add_asset("editor.css", f"{package['dist/layout.css'].decode()}\n{style}"),
    }


def without_outputs(node: NotebookNode) -> NotebookNode:
    """What the page puts the pupil's code into, to be downloaded."""
    blank: NotebookNode = from_dict(node)
    for cell in blank.cells:
        if cell.cell_type == "code":
            cell.update(outputs=[], execution_count=None)
    return blank
