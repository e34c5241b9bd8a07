"""A slow network and a slow processor. Chromium's own throttle does not slow a worker's."""

import asyncio
import threading
import time
from contextlib import contextmanager, suppress
from itertools import count, takewhile
from urllib.parse import urlsplit

import psutil

from tests.servers import free_port


class Wire:
    """Relays a server on loopback, counting what it sends, at a given speed if there is one."""

    def __init__(self, server, megabits=None, delay=0.0):
        self.server, self.megabits, self.delay = server, megabits, delay
        self.port, self.target = free_port(), urlsplit(server.url).port
        self.received, self._free_at = 0, 0.0

    def address(self, name):
        return self.server.address(name).replace(f":{self.target}/", f":{self.port}/")

    def __enter__(self):
        self._listening = threading.Event()
        self._thread = threading.Thread(target=asyncio.run, args=[self._serve()], daemon=True)
        self._thread.start()
        assert self._listening.wait(30)
        return self

    def __exit__(self, *_):
        self._loop.call_soon_threadsafe(self._done.set)
        self._thread.join()

    async def _serve(self):
        self._loop, self._done = asyncio.get_running_loop(), asyncio.Event()
        listener = await asyncio.start_server(self._connect, "127.0.0.1", self.port)
        self._listening.set()
        await self._done.wait()
        listener.close()

    async def _connect(self, from_browser, to_browser):
        with suppress(OSError, asyncio.CancelledError):
            from_server, to_server = await asyncio.open_connection("127.0.0.1", self.target)
            await asyncio.gather(
                self._pipe(from_browser, to_server, self._ask),
                self._pipe(from_server, to_browser, self._answer),
            )

    async def _pipe(self, reader, writer, travel):
        try:
            while chunk := await reader.read(65536):
                await travel(chunk)
                writer.write(chunk)
                await writer.drain()
        finally:
            writer.close()

    async def _ask(self, _chunk):
        await asyncio.sleep(self.delay)

    async def _answer(self, chunk):
        self.received += len(chunk)
        if self.megabits:  # every connection shares it
            now = time.monotonic()
            self._free_at = max(now, self._free_at) + 8 * len(chunk) / (self.megabits * 1e6)
            await asyncio.sleep(self._free_at - now)


def _renderers(chromium):
    for process in chromium.children(recursive=True):
        with suppress(psutil.Error):
            if "--type=renderer" in " ".join(process.cmdline()):
                yield process


@contextmanager
def slowed(browser, times):
    """Let the pages of this browser run for only a part of every fiftieth of a second."""
    processes = browser.new_browser_cdp_session().send("SystemInfo.getProcessInfo")["processInfo"]
    chromium = psutil.Process(next(each["id"] for each in processes if each["type"] == "browser"))
    done = threading.Event()

    def hold_back():
        pages = []
        for turn in takewhile(lambda _: not done.is_set(), count()):
            for process in pages:
                with suppress(psutil.Error):
                    process.suspend()
            resume_at = time.monotonic() + 0.02 * (times - 1) / times
            stopped, pages = pages, pages if turn % 5 else [*_renderers(chromium)]
            time.sleep(max(0, resume_at - time.monotonic()))
            for process in stopped:
                with suppress(psutil.Error):
                    process.resume()
            time.sleep(0.02 / times)

    (thread := threading.Thread(target=hold_back)).start()
    try:
        yield
    finally:
        done.set()
        thread.join()
