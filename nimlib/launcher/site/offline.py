"""What lets a site be kept on a device: its icon, its manifest and its service worker."""

import json
from base64 import b64encode
from hashlib import sha256
from io import BytesIO
from urllib.parse import quote

from matplotlib.figure import Figure
from matplotlib.patches import Circle

from .folder import Files, is_for_teachers

COLOUR = "#14554f"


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


def add_service_worker(files: Files, script: str) -> None:
    """It lists every other file with its checksum, so it changes whenever one of them does."""
    listed = [
        {
            "address": quote(address),
            "integrity": "sha256-" + b64encode(sha256(content).digest()).decode(),
            "optional": is_for_teachers(address),
        }
        for address, content in files.items()
    ]
    version = sha256(json.dumps(listed).encode()).hexdigest()[:12]
    heading = f"const VERSION = {json.dumps(version)};\nconst FILES = {json.dumps(listed)};\n"
    files["offline.js"] = (heading + script).encode()
