"""Stopping a student's function that would run for ever, with no thread or subprocess.

About fifty times a second we look at the clock and at memory. A timer signal gives us those looks
for free. Where there is none (Windows, a browser, any thread but the main one) we get them by
tracing the function, as a debugger does, which slows it.
"""

import signal
import sys
import tracemalloc
from collections.abc import Callable, Iterator
from contextlib import ExitStack, redirect_stdout
from contextvars import ContextVar
from time import monotonic
from types import FrameType
from typing import Any, TextIO, TypeVar

from . import limits

_T = TypeVar("_T")
_TICK = 0.02  # seconds
_FAST_GROWTH = 200_000  # bytes in a tick
_watch: ContextVar["_Watch | None"] = ContextVar("watch", default=None)


class RunawayError(ValueError):
    """A function was stopped, because it took too much time or memory."""


def watched(call: Callable[[], _T], subject: Callable[[], str] = lambda: "The function") -> _T:
    """call(), or a RunawayError about subject(). Nested calls share the outermost's allowance."""
    if watch := _watch.get():
        return watch.run(call, subject)
    with ExitStack() as undo:
        watch = _Watch(undo)
        return watch.run(call, subject)


class _Stop(BaseException):
    """Not an Exception, so that `except Exception` lets it by."""

    def __del__(self) -> None:
        # If a bare `except:` has just thrown this away, the very next line gets another.
        if watch := _watch.get():
            sys.settrace(watch.trace)
            for frame in _watched_frames(sys._getframe(1)):
                frame.f_trace = watch.trace


class _Watch:
    def __init__(self, undo: ExitStack) -> None:
        self.started = monotonic()
        self.next_look = self.started + _TICK
        self.verdict = ""
        self.looks = self.bytes_held = self.printed = 0
        self.shares_tracemalloc = tracemalloc.is_tracing()
        self.bytes_before = tracemalloc.get_traced_memory()[0]
        undo.callback(sys.settrace, sys.gettrace())
        undo.callback(_watch.reset, _watch.set(self))
        undo.callback(self._stop_weighing)
        undo.enter_context(redirect_stdout(_Muffled(sys.stdout)))
        try:
            self._start_timer(undo)
        except (AttributeError, ValueError, OSError):
            sys.settrace(self.trace)

    def run(self, call: Callable[[], _T], subject: Callable[[], str]) -> _T:
        if self.verdict:
            raise _Stop
        try:
            result = _enter(call)
            if not self.verdict:
                return result
        except _Stop:
            pass
        raise RunawayError(f"{subject()} {self.verdict}")

    def _start_timer(self, undo: ExitStack) -> None:
        if sys.platform == "emscripten":  # its timers wait until Python is idle
            raise OSError
        handler = signal.signal(signal.SIGALRM, lambda _, frame: self._look(frame))
        undo.callback(lambda: delay and signal.setitimer(signal.ITIMER_REAL, rest(), interval))
        undo.callback(signal.signal, signal.SIGALRM, handler or signal.SIG_DFL)
        undo.callback(signal.setitimer, signal.ITIMER_REAL, 0)
        delay, interval = signal.setitimer(signal.ITIMER_REAL, _TICK, _TICK)

        def rest() -> float:  # of a timer that someone else had set
            return max(self.started + delay - monotonic(), _TICK)

    def trace(self, frame: FrameType, event: str, _: object) -> Any:
        if monotonic() > self.next_look and event != "exception":
            self._look(frame)
        # The engine's own loops end by themselves, so only its calls are looked at.
        return None if frame.f_globals.get("__package__") == __package__ else self.trace

    def _look(self, frame: FrameType | None) -> None:
        if frame is None or frame.f_globals is globals() or not any(_watched_frames(frame)):
            return
        self.verdict = self.verdict or self._too_long(frame) or self._too_much_memory()
        if self.verdict:
            self.next_look = 0
            raise _Stop
        self.next_look = monotonic() + _TICK

    def _too_long(self, frame: FrameType) -> str:
        seconds = monotonic() - self.started
        if seconds < limits.CALL_SECONDS:
            return ""
        running = [frame.f_code for frame in _watched_frames(frame)]
        if len(set(running)) == len(running):
            return (
                f"was still running after {limits.CALL_SECONDS:g} seconds, so I stopped it. "
                "Look for a loop that never ends."
            )
        if seconds < limits.RECURSION_SECONDS:
            return ""
        return (
            f"was still calling itself after {limits.RECURSION_SECONDS:g} seconds, so I stopped "
            "it. It may be right but slow: functools.cache makes it remember its answers. Or it "
            "may have a loop that never ends."
        )

    def _too_much_memory(self) -> str:
        # Weighing memory slows a function, so we only glance, unless it is growing fast.
        self.looks += 1
        before, self.bytes_held = self.bytes_held, tracemalloc.get_traced_memory()[0]
        if self.bytes_held - self.bytes_before > limits.CALL_BYTES:
            return (
                f"filled over {limits.CALL_BYTES // 10**6} MB of memory, so I stopped it. "
                "Look for something that grows and never ends."
            )
        if not tracemalloc.is_tracing() and self.looks % 4 == 1:
            tracemalloc.start()
        elif self.bytes_held - before < _FAST_GROWTH and self.bytes_held < 20 * _FAST_GROWTH:
            self._stop_weighing()
        return ""

    def _stop_weighing(self) -> None:
        if not self.shares_tracemalloc:
            tracemalloc.stop()


def _enter(call: Callable[[], _T]) -> _T:
    """Only what runs inside this may be stopped."""
    return call()


def _watched_frames(frame: FrameType | None) -> Iterator[FrameType]:
    """The calls in progress inside the outermost _enter, apart from this file's."""
    frames: list[FrameType] = []
    while frame:
        if frame.f_code is _enter.__code__:
            yield from frames
            frames = []
        elif frame.f_globals is not globals():
            frames.append(frame)
        frame = frame.f_back


class _Muffled:
    """Standard output, showing only the start of what a watched function prints."""

    def __init__(self, stream: TextIO) -> None:
        self.stream = stream

    def write(self, text: str) -> int:
        watch, most = _watch.get(), 80 * limits.PRINTED_LINES
        if watch is None:
            return self.stream.write(text)
        if watch.printed < most:
            self.stream.write(text[:most])
            watch.printed += max(len(text), 80 * text.count("\n"))
            if watch.printed >= most:
                self.stream.write("\n(The rest of what it prints is not shown.)\n")
        return len(text)

    def __getattr__(self, name: str) -> Any:
        return getattr(self.stream, name)
