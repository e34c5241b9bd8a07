"""Who has a kernel: pages made ahead of time, a cap, and seats given back.

Voilà's own pool starts a new kernel for each one it hands out, so a class arriving doubles the
load just as the lesson starts. Here a page is made ahead only for a seat that is empty.
"""

import asyncio
import logging
import os
import time
import uuid
from collections.abc import AsyncGenerator, Callable
from contextlib import aclosing, suppress
from dataclasses import dataclass, field
from itertools import count

from .pages import KernelDied, Pages

USUAL_CLASS = 30
ATTEMPTS = 3  # at getting a seat ready, before the lesson itself is blamed
# In seconds. Work is kept in the browser, so to lose a seat costs a pupil only a reload.
ASLEEP = 30 * 60  # a tablet that lost its connection can carry on without one for this long...
CLAIM = 10  # ...or for this long, if the room is full and somebody else wants the seat
NO_SHOW = 3 * 60  # for a page that was sent to connect to its kernel
QUIET = 5  # with nobody coming or going, before an empty seat is made ready again


@dataclass(eq=False)
class Seat:
    """One kernel, and the page that belongs to it."""

    notebook: str
    edition: int  # when the notebook was last saved
    kernel_id: str = field(default_factory=lambda: str(uuid.uuid4()))
    page: str | None = None  # set while the seat is ready and nobody has it
    last_seen: float | None = None  # set once its page has been sent
    browser: str | None = None  # who has it
    connections: set[Callable[[], None]] = field(default_factory=set)  # how to close each
    has_connected: bool = False

    def absence(self) -> float:
        """For how many seconds the seat's browser has been away."""
        if self.connections or self.last_seen is None:
            return 0
        return time.monotonic() - self.last_seen

    def is_claimable(self) -> bool:
        return self.has_connected and self.absence() > CLAIM


class Room:
    def __init__(self, pages: Pages, lesson: str, class_size: int | None) -> None:
        self.pages = pages
        self.lesson = lesson
        self.expected = class_size + 1 if class_size else 0  # and the teacher
        pupils = class_size or USUAL_CLASS
        self.capacity = pupils + 1 + max(2, pupils // 10)  # and a few second tabs
        self.seats: dict[str, Seat] = {}
        self._last_change = time.monotonic()
        self._closed = False
        self._stopping: set[asyncio.Task[None]] = set()

    def take(self, notebook: str, theme: str | None, browser: str, leaving: str) -> Seat | None:
        """A seat to pass to `serve`; None if the room is full. `leaving` is the page linked from.

        A tablet says goodbye to its old page only once the new one arrives. So in a full room, a
        browser that has a seat changes it for the new one.
        """
        self._last_change = time.monotonic()
        ready = [seat for seat in self.seats.values() if seat.page is not None]
        for seat in ready:
            if (seat.notebook, seat.edition, theme) == (notebook, self._edition(notebook), None):
                seat.browser = browser
                return seat
        if len(self.seats) >= self.capacity:
            own = [seat for seat in self.seats.values() if seat.browser == browser]
            own.sort(key=lambda seat: (seat.notebook != leaving, seat.notebook != notebook))
            absent = filter(Seat.is_claimable, self.seats.values())
            spare = ready or own or sorted(absent, key=Seat.absence, reverse=True)
            if not spare:
                return None
            self.release(spare[0].kernel_id)
        return None if self._closed else self._add(notebook, browser)

    async def serve(self, seat: Seat, theme: str | None) -> AsyncGenerator[str]:
        """The seat's page: at once if it is ready, and otherwise as it is made."""
        if seat.page is None:
            async with aclosing(self._render(seat, theme)) as pieces:
                async for html in pieces:
                    yield html
            seat.last_seen = time.monotonic()
        else:
            page, seat.page, seat.last_seen = seat.page, None, time.monotonic()
            yield page

    def connect(self, kernel_id: str, close: Callable[[], None]) -> None:
        if seat := self.seats.get(kernel_id):
            seat.connections.add(close)
            seat.last_seen, seat.has_connected = time.monotonic(), True

    def disconnect(self, kernel_id: str, close: Callable[[], None]) -> None:
        if seat := self.seats.get(kernel_id):
            seat.connections.discard(close)
            seat.last_seen = time.monotonic()

    def release(self, kernel_id: str) -> None:
        """Free a seat now, and stop its kernel soon."""
        seat = self.seats.pop(kernel_id, None)
        if seat is None:
            return
        self._last_change = time.monotonic()
        for close in seat.connections:  # so that a tab which is still open offers a reload
            close()
        # While its page is being made, the kernel is `_render`'s to stop.
        if seat.page is not None or seat.last_seen is not None:
            self._stop(kernel_id)

    async def warm_up(self, report: Callable[[int], None]) -> None:
        """Return when every expected seat has a finished page, or the room has closed.

        `report` is told how many are finished, as each one is.
        """
        finished = count(1)

        async def worker() -> None:
            while len(self.seats) < self.expected and not self._closed:
                await self._prepare()
                if not self._closed:
                    report(next(finished))

        await asyncio.gather(*(worker() for _ in range(min(os.cpu_count() or 1, 8))))

    async def look_after(self) -> None:
        """Until the room closes, free abandoned seats and get empty ones ready, one at a time."""
        broken = None
        while not self._closed:
            await asyncio.sleep(1)
            for seat in list(self.seats.values()):
                if await self._is_abandoned(seat):
                    self.release(seat.kernel_id)
            quiet = time.monotonic() - self._last_change > QUIET
            edition = self._edition(self.lesson)
            if quiet and len(self.seats) < self.expected and edition != broken:
                try:
                    await self._prepare()
                except Exception:  # visitors see the error; try again when the lesson is saved
                    broken = edition

    async def close(self) -> None:
        self._closed = True
        self.seats.clear()
        async with self.pages.starting:
            for kernel_id in self.pages.kernels.list_kernel_ids():
                self._stop(kernel_id)
            while self._stopping:
                await asyncio.wait(self._stopping)

    def _edition(self, notebook: str) -> int:
        try:
            return (self.pages.folder / notebook).stat().st_mtime_ns
        except OSError:
            return 0

    def _add(self, notebook: str, browser: str | None = None) -> Seat:
        seat = Seat(notebook, self._edition(notebook), browser=browser)
        self.seats[seat.kernel_id] = seat
        return seat

    async def _prepare(self) -> None:
        for attempt in range(1, ATTEMPTS + 1):
            seat = self._add(self.lesson)
            try:
                seat.page = "".join([html async for html in self._render(seat, None)])
                return
            except KernelDied as death:
                if self._closed:
                    return
                if attempt == ATTEMPTS:
                    raise
                logging.error("%s Trying again.", death)

    async def _render(self, seat: Seat, theme: str | None) -> AsyncGenerator[str]:
        finished = False
        try:
            async with aclosing(self.pages.render(seat.notebook, seat.kernel_id, theme)) as pieces:
                async for html in pieces:
                    if seat.kernel_id not in self.seats:
                        break
                    yield html
            finished = seat.kernel_id in self.seats
        finally:
            if not finished:
                self.seats.pop(seat.kernel_id, None)
                self._stop(seat.kernel_id)

    def _stop(self, kernel_id: str) -> None:
        async def stop() -> None:
            with suppress(Exception):  # it may have died, or never started
                await self.pages.kernels.shutdown_kernel(kernel_id, now=True)

        task = asyncio.create_task(stop())
        self._stopping.add(task)
        task.add_done_callback(self._stopping.discard)

    async def _is_abandoned(self, seat: Seat) -> bool:
        if seat.page is None and seat.last_seen is None:
            return False  # still being made
        kernels = self.pages.kernels
        if seat.kernel_id not in kernels or not await kernels.get_kernel(seat.kernel_id).is_alive():
            return True
        if seat.page is not None:
            return seat.edition != self._edition(seat.notebook)
        return seat.absence() > (ASLEEP if seat.has_connected else NO_SHOW)
