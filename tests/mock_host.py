"""A web host on loopback, with the habits of real ones."""

import mimetypes
import re
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread
from urllib.parse import unquote, urlsplit

from nimlib.launcher.site.folder import Files
from nimlib.launcher.site.offline import with_service_worker

# The teacher's files are known by their names, so the site's own path must not count.
PATH = "/teachers/nim/"


class Host(ThreadingHTTPServer):
    """Serves `files`, which a test may change as it goes."""

    request_queue_size = 128  # a service worker asks for the whole site at once

    def __init__(self, files, headers, fallback):
        super().__init__(("127.0.0.1", 0), _Request)
        self.files, self.fallback, self.asked = dict(files), fallback, []
        self.headers = {"Cache-Control": "no-cache", **headers}
        self.url = f"http://127.0.0.1:{self.server_port}{PATH}"

    def address(self, name):
        return f"{self.url}{name}.html"

    def name_of(self, asset):
        return next(name for name in self.files if name.startswith(f"files/{asset}."))

    def handle_error(self, request, client_address):
        """A browser hangs up when it leaves a page."""


class _Request(BaseHTTPRequestHandler):
    def do_GET(self):
        host = self.server
        asked = unquote(urlsplit(self.path).path).removeprefix(PATH) or "index.html"
        host.asked.append(asked)
        names = (asked, f"{asked}.html", host.fallback)
        name = next((name for name in names if name in host.files), None)
        body = host.files.get(name, b"Not found")
        self.send_response(200 if name else 404)
        kind = mimetypes.guess_type(name or "404.html")[0] or "application/octet-stream"
        for header in {"Content-Type": kind, "Content-Length": len(body), **host.headers}.items():
            self.send_header(*header)
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass


@contextmanager
def mock_host(files, headers=None, fallback=None):
    """`fallback` is the page that is sent for an unknown address, in place of a 404."""
    with Host(files, headers or {}, fallback) as host:
        Thread(target=host.serve_forever, args=[0.05], daemon=True).start()
        try:
            yield host
        finally:
            host.shutdown()


def edition(files, word):
    """Another build, with this word in every page's heading and a new script."""
    script = next(name for name in files if name.startswith("files/host."))
    renamed = f"files/host.{word.lower()}.js"
    changed = Files({renamed: files[script]})
    for name, content in files.items():
        if name.endswith(".html"):
            content = content.replace(b"</h1>", f" {word}</h1>".encode())
            content = content.replace(script.encode(), renamed.encode())
            content = content.replace(b'data-edition="', f'data-edition="{word}'.encode())
        if name not in (script, "offline.js"):
            changed[name] = content
    return with_service_worker(changed)


def meddled_with(files):
    """As a host serves them that adds a script, shortens links and refuses unknown extensions."""
    served = {name: content for name, content in files.items() if not name.endswith(".ipynb")}
    for name in served:
        if name.endswith(".html"):
            page = re.sub(rb'href="(\w+)\.html"', rb"href='%s\1'" % PATH.encode(), served[name])
            served[name] = page.replace(b"</body>", b'<script src="/beacon.js"></script></body>')
    return served
