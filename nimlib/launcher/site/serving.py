"""Serve a site that was just built, to this computer or to the classroom."""

import asyncio
import mimetypes
import webbrowser
from collections.abc import Mapping
from contextlib import suppress

from tornado.web import Application, RequestHandler

from ..network import EVERYWHERE, LOOPBACK
from ..sharing import QR_PATH, classroom_links, invitation, is_this_computer, qr_page
from .folder import ASSETS, is_for_teachers

USUAL_PORT = 8800
# Python's own table, because Windows' registry often calls a script plain text.
_TYPES = mimetypes.MimeTypes()


class _File(RequestHandler):
    def initialize(self, files: Mapping[str, bytes], share: bool) -> None:
        self.files, self.share = files, share

    def get(self, address: str) -> None:
        address = address or "index.html"
        asker = self.request.remote_ip, self.request.host
        if self.share and f"/{address}" == QR_PATH and is_this_computer(*asker):
            self.write(qr_page(classroom_links(self.settings["port"])))
        elif self.share and is_for_teachers(address):
            self._refuse(403, "The teacher's page is not shared with the class.")
        elif address not in self.files:
            self._refuse(404, "There is no such page.")
        else:
            kind = _TYPES.guess_type(address)[0] or "application/octet-stream"
            lasts = address.startswith(f"{ASSETS}/")
            self.set_header("Content-Type", kind)
            self.set_header("Cache-Control", "max-age=31536000, immutable" if lasts else "no-cache")
            self.write(self.files[address])

    head = get

    def _refuse(self, status: int, reason: str) -> None:
        self.set_status(status)
        self.write(
            '<!DOCTYPE html><html lang="en"><meta name="viewport" content="width=device-width">'
            '<title>Nim</title><body style="font: 20px system-ui; margin: 2em">'
            f'<p>{reason}</p><p><a href="/">Back to the start page</a></p>'
        )


def serve_site(files: Mapping[str, bytes], port: int, *, share: bool, browser: bool) -> None:
    async def serve() -> None:
        routes = [("/(.*)", _File, {"files": files, "share": share})]
        application = Application(
            routes, port=port, compress_response=True, log_function=lambda _: None
        )
        application.listen(port, EVERYWHERE if share else LOOPBACK)
        here = f"http://{LOOPBACK}:{port}"
        if share:
            print(invitation(classroom_links(port), port))
        print(f"Ready: {here}/  (Ctrl-C stops it)", flush=True)
        if browser:
            webbrowser.open(here + (QR_PATH if share else "/"))
        await asyncio.Event().wait()

    with suppress(KeyboardInterrupt):
        asyncio.run(serve())
