"""Every address that `nimlib present` answers. Voilà's file tree and contents API are left out."""

import asyncio
from contextlib import aclosing
from typing import Any
from urllib.parse import quote

from jupyter_server.base.handlers import APIHandler
from tornado import web
from tornado.httputil import HTTPServerRequest
from voila.tornado.kernel_websocket_handler import VoilaKernelWebsocketHandler

from .access import Access
from .room import Room, Seat

KERNEL_ID = r"(?P<kernel_id>\w+-\w+-\w+-\w+-\w+)"
VOILA_ASSETS = (
    "/voila/templates/",
    "/voila/static/",
    "/voila/api/themes/",
    "/voila/labextensions/",
)
THEMES = ("dark", "JupyterLab Dark")
GOING_AWAY = 1001  # how a browser closes the web sockets of a tab that is closing

# Voilà says goodbye only once it has loaded, so reloading a slow page would fill the room.
GOODBYE = """<script>addEventListener("pagehide", (event) => event.persisted ||
navigator.sendBeacon("/voila/api/shutdown/{}?_xsrf={}"))</script>"""

NOTICE = """<!doctype html><html lang="en"><meta charset="utf-8"><title>{0}</title>
<meta name="viewport" content="width=device-width"><meta name="color-scheme" content="light dark">
<link rel="icon" href="data:,">
<main style="font: 1.4rem/1.5 system-ui; max-width: 30em; margin: 15vh auto; padding: 1em">
<h1>{0}</h1><p>{1}</p></main></html>"""
BACK = '<a href="/">Go to the lesson</a>.'
NOTICES = {
    403: ("You need the whole link", "Ask your teacher for it, and type all of it."),
    404: ("That page is not open in this room", BACK),
    500: ("That page could not be opened", f"Its notebook may be damaged. {BACK}"),
    503: (
        "The room is full",
        'Close any other tabs of the course, or tell your teacher. Then <a href="">try again</a>.',
    ),
}


class Site(web.Application):
    def __init__(self, room: Room, access: Access) -> None:
        self.room, self.access = room, access
        stock = room.pages.app.init_handlers()
        routes: list[Any] = [
            (r"/(?:voila/?|voila/tree/?)?", Entrance),
            (r"/voila/render/(.*\.ipynb)", Lesson),
            (r"/voila/(?:render|files)/(.*)", Picture, {"path": str(room.pages.folder)}),
            (rf"/api/kernels/{KERNEL_ID}/channels", Channels),
            (rf"/voila/api/shutdown/{KERNEL_ID}", Goodbye),
            *(route for route in stock if route[0] == f"/api/kernels/{KERNEL_ID}"),
            *(route for route in stock if route[0].startswith(VOILA_ASSETS)),
        ]
        super().__init__(
            routes,
            **room.pages.settings,
            default_handler_class=Refusal,
            default_handler_args={"status": 404},
            static_immutable_cache=["/voila/labextensions/"],  # their names hold a hash
            log_function=lambda handler: None,
        )

    def find_handler(self, request: HTTPServerRequest, **kwargs: Any) -> Any:
        # Checked before routing, because Voilà's handlers for files ask for no token.
        if not self.access.admits(request):
            return self.get_handler_delegate(request, Refusal, {"status": 403})
        return super().find_handler(request, **kwargs)


class Page(web.RequestHandler):
    application: Site

    def set_default_headers(self) -> None:
        self.set_header("Cache-Control", "no-store")  # a page is good for one kernel only
        self.set_header("Content-Security-Policy", "frame-ancestors 'self'")
        self.set_header("Referrer-Policy", "same-origin")  # the address may hold the token

    def prepare(self) -> None:
        access = self.application.access
        if access.token:
            self.set_cookie(access.cookie, access.token, httponly=True, samesite="Lax")

    def write_error(self, status_code: int, **kwargs: Any) -> None:
        self.finish(NOTICE.format(*NOTICES.get(status_code, ("That did not work", BACK))))


class Refusal(Page):
    def initialize(self, status: int) -> None:
        self.status = status

    def prepare(self) -> None:
        raise web.HTTPError(self.status)


class Entrance(Page):
    def get(self) -> None:
        query = f"?{self.request.query}" if self.request.query else ""
        self.redirect(f"/voila/render/{quote(self.application.room.lesson)}{query}")


class Lesson(Page):
    seat: Seat | None = None
    left = False

    async def get(self, name: str) -> None:
        room = self.application.room
        if name not in self.application.access.notebooks():
            raise web.HTTPError(404)
        theme = "dark" if self.get_query_argument("theme", None) in THEMES else None
        self.seat = room.take(name, theme)
        if self.seat is None:
            await asyncio.sleep(1)  # a reload can overtake the old page's goodbye
            self.seat = None if self.left else room.take(name, theme)
        if self.seat is None:
            self.set_status(503)  # not raised, which would drop the cookie
            self.write_error(503)
            return
        # Reading the token also sets its cookie, without which a goodbye is refused.
        goodbye = GOODBYE.format(self.seat.kernel_id, quote(self.xsrf_token))
        async with aclosing(room.serve(self.seat, theme)) as pieces:
            async for html in pieces:
                if goodbye and "<head>" in html:
                    html, goodbye = html.replace("<head>", f"<head>{goodbye}", 1), ""
                self.write(html)
                self.flush()

    def on_connection_close(self) -> None:
        self.left = True
        if self.seat is not None:
            self.application.room.release(self.seat.kernel_id)


class Picture(web.StaticFileHandler):
    application: Site

    async def get(self, path: str, include_body: bool = True) -> None:
        if not self.application.access.shows_picture(path):
            raise web.HTTPError(404)
        await super().get(path, include_body)


class Channels(VoilaKernelWebsocketHandler):
    async def open(self, kernel_id: str) -> None:
        self.application.room.count_connection(kernel_id, +1)
        await super().open(kernel_id)

    def on_close(self) -> None:
        self.application.room.count_connection(self.kernel_id, -1)
        super().on_close()
        # A connection that merely drops may be a tablet asleep, which will want its game back.
        if self.close_code == GOING_AWAY:
            self.application.room.release(self.kernel_id)


class Goodbye(APIHandler):
    application: Site

    @web.authenticated
    def post(self, kernel_id: str) -> None:
        self.application.room.release(kernel_id)
        self.set_status(204)
