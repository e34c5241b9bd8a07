"""What lets a site be kept on a device: its icon, its manifest and its service worker."""

import json
from base64 import b64encode
from hashlib import sha256
from io import BytesIO
from pathlib import Path
from urllib.parse import quote

from matplotlib.figure import Figure
from matplotlib.patches import Circle

from .folder import ASSETS, LINKED, Files, is_for_teachers

COLOUR = "#14554f"
_SCRIPT = Path(__file__).with_name("static") / "offline.js"


def add_home_screen(files: Files) -> str:
    """Gives the small icon's address."""
    icons = {size: files.add_asset("icon.png", _icon(size)) for size in (192, 512)}
    manifest = {
        "name": "Nim",
        "start_url": "index.html",
        "display": "standalone",
        "theme_color": COLOUR,
        "background_color": COLOUR,
        "icons": [
            {"src": src, "sizes": f"{size}x{size}", "type": "image/png", "purpose": "any maskable"}
            for size, src in icons.items()
        ],
    }
    files["manifest.json"] = json.dumps(manifest).encode()
    return icons[192]


def _icon(size: int) -> bytes:
    """Rows of one, two and three coins."""
    figure = Figure((1, 1), facecolor=COLOUR)
    for row in range(3):
        for coin in range(row + 1):
            centre = (0.5 + 0.21 * (coin - row / 2), 0.71 - 0.185 * row)
            figure.add_artist(Circle(centre, 0.088, fc="#ffc93c", ec="#d9950b", lw=1.2))
    figure.savefig(picture := BytesIO(), format="png", dpi=size, metadata={"Software": None})
    return picture.getvalue()


def with_service_worker(site: Files) -> Files:
    """It lists what a device keeps, with a check for each file, so it changes when they do."""
    files = Files(site)
    listed: list[dict[str, object]] = []
    for address, content in site.items():
        if is_for_teachers(address) or address.startswith(f"{LINKED}/"):
            continue
        digest = sha256(content)
        if address.endswith(".html"):
            # Hosts edit pages, so a checksum would fail. A stamp at the end shows which edition
            # a page is from, and that it was not cut short.
            stamp = f"nim-stamp-{digest.hexdigest()[:12]}"
            start, close, end = content.rpartition(b"</body>")
            files[address] = start + f'<div hidden id="{stamp}"></div>'.encode() + close + end
            listed.append({"address": quote(address), "stamp": stamp})
        else:
            integrity = f"sha256-{b64encode(digest.digest()).decode()}"
            # Lessons work without the rest, which a host may refuse or, if icons, compress.
            optional = not address.startswith(f"{ASSETS}/") or address.endswith(".png")
            listed.append({"address": quote(address), "integrity": integrity, "optional": optional})
    version = sha256(json.dumps(listed).encode()).hexdigest()[:12]
    heading = f"const VERSION = {json.dumps(version)};\nconst FILES = {json.dumps(listed)};\n"
    files["offline.js"] = heading.encode() + _SCRIPT.read_bytes()
    return files
