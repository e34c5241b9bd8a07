"""`nimlib site`: build the site, write it, and perhaps serve it."""

from pathlib import Path

from ..network import choose_port
from .building import build_site
from .folder import SiteFolder
from .serving import USUAL_PORT, serve_site


def make_site(path: Path, port: int | None, *, serve: bool, share: bool, browser: bool) -> None:
    # Whatever can be refused is refused before the slow part.
    folder = SiteFolder(path)
    if serve or share:
        port = choose_port(port, USUAL_PORT)
    elif port:
        raise ValueError("--port needs --serve or --share.")
    files = build_site()
    folder.replace_site(files)
    print(f"Wrote the site to {path}. Put that folder on any web host.", flush=True)
    if port:
        serve_site(files, port, share=share, browser=browser)
