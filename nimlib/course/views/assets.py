"""The front end that every host serves. anywidget takes one module, so the files are joined."""

import re
from pathlib import Path

_FOLDER = Path(__file__).with_name("static")


def _joined(ending: str, first: str) -> str:
    paths = sorted(_FOLDER.glob(f"*.{ending}"), key=lambda path: (path.stem != first, path.stem))
    return "\n".join(path.read_text(encoding="utf-8") for path in paths)


SCRIPT = re.sub(r"^import .*\n", "", _joined("js", first="dom"), flags=re.MULTILINE)
STYLE = _joined("css", first="base")
