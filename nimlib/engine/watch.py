"""Stopping a student's function that would run for ever, with no thread or subprocess.

About fifty times a second we look at the clock and at memory. A timer signal gives us those looks
for free. Where there is none (Windows, a browser, any thread but the main one) we get them by
tracing the function, as a debugger does, which slows it.
"""

import _tracemalloc as tracemalloc  # the C half alone: the rest would load pickle on every page
import builtins
import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, redirect_stdout
from contextvars import ContextVar
from opcode import opmap
from time import monotonic
from types import FrameType
from typing import Any, NoReturn, TextIO, TypeVar

from . import limits

_T = TypeVar("_T")
_TICK = 0.02  # seconds
_FAST_GROWTH = 200_000  # bytes in a tick
_WORTH_WEIGHING = 4_000_000  # bytes
# `while True: pass`, on one line, jumps to itself. Python 3.11 does not count that as a new line.
_SPIN = bytes([opmap["JUMP_BACKWARD"], 1])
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


def expect_growth(size: int) -> None:
    """Do not count these bytes against the function: they are the engine's, and are limited."""
    if watch := _watch.get():
        watch.bytes_excused += size


class Stop(BaseException):
    """Not an Exception, so that `except Exception` lets it by."""

    def __del__(self) -> None:
        # If a bare `except:` has just thrown this away, the very next line gets another.
        watch = _watch.get()
        if watch and watch.verdict:
            watch.next_look = 0
            sys.settrace(watch.on_call)
            for frame in _watched_frames(sys._getframe(1)):
                frame.f_trace = watch.follow(frame)


class _Watch:
    def __init__(self, undo: ExitStack) -> None:
        self.clock = limits.Clock()
        self.next_look = monotonic() + _TICK
        self.verdict, self.recurses = "", False
        self.looks = self.bytes_held = self.printed = 0
        self.shares_tracemalloc = tracemalloc.is_tracing()
        self.bytes_excused = tracemalloc.get_traced_memory()[0]
        undo.callback(sys.settrace, sys.gettrace())
        self.undo = undo
        undo.callback(_watch.reset, _watch.set(self))
        undo.callback(self._stop_weighing)
        undo.enter_context(redirect_stdout(_Muffled(sys.stdout)))
        undo.callback(setattr, builtins, "input", input)
        builtins.input = _refuse_input
        if not self._start_timer(undo):
            sys.settrace(self.on_call)

    def run(self, call: Callable[[], _T], subject: Callable[[], str]) -> _T:
        if self.verdict:
            raise Stop
        try:
            result = _enter(call)
            if not self.verdict:
                return result
        except Stop:
            pass
        raise RunawayError(f"{subject()} {self.verdict}")

    def _start_timer(self, undo: ExitStack) -> bool:
        # In a browser, a timer would wait until Python was idle.
        if sys.platform == "emscripten" or not hasattr(signal, "setitimer"):
            return False
        try:
            handler = signal.signal(signal.SIGALRM, lambda _, frame: self._look(frame))
        except ValueError:  # not the main thread
            return False
        delay, interval = signal.setitimer(signal.ITIMER_REAL, _TICK, _TICK)

        @undo.callback
        def give_back() -> None:
            signal.setitimer(signal.ITIMER_REAL, 0)
            signal.signal(signal.SIGALRM, handler or signal.SIG_DFL)
            if delay:  # someone else's timer was running
                rest = self.clock.started + delay - monotonic()
                signal.setitimer(signal.ITIMER_REAL, max(rest, _TICK), interval)

        return True

    def on_call(self, frame: FrameType, event: str, _: object) -> Any:
        return frame.f_trace or self.follow(frame)  # a generator that is going on has one already

    def follow(self, frame: FrameType) -> Any:
        if frame.f_globals.get("__package__") == __package__:
            return None  # the engine's own loops end by themselves
        if sys.version_info < (3, 12) and _SPIN in frame.f_code.co_code:
            frame.f_trace_opcodes = True
        return self.on_line

    def on_line(self, frame: FrameType, event: str, _: object) -> Any:
        if monotonic() > self.next_look and event in ("line", "opcode"):
            self._look(frame)

    def _look(self, frame: FrameType | None) -> None:
        if frame is None or frame.f_globals is globals() or not any(_watched_frames(frame)):
            return
        if not self.verdict:
            self.verdict = self._too_long(frame) or self._too_much_memory()
            if self.verdict:
                self._hush_lost_stops()
        self.next_look = monotonic() + _TICK
        if self.verdict:
            if sys.getprofile() is None:
                # Raising ends our tracing, and a finalizer would swallow it. So begin again.
                self.undo.callback(sys.setprofile, None)
                sys.setprofile(lambda *_: sys.settrace(self.on_call))
            raise Stop

    def _hush_lost_stops(self) -> None:
        """A stop that lands in a finalizer is lost, and its report would catch the next one."""
        report = sys.unraisablehook
        self.undo.callback(setattr, sys, "unraisablehook", report)
        sys.unraisablehook = lambda lost: lost.exc_type is Stop or report(lost)

    def _too_long(self, frame: FrameType) -> str:
        if not self.clock.is_past(limits.CALL_SECONDS):
            return ""
        running = [frame.f_code for frame in _watched_frames(frame)]
        # A recursion is given longer. Once seen, it counts even while it is back at its top.
        self.recurses = self.recurses or len(set(running)) < len(running)
        if not self.recurses:
            return (
                f"was still running after {limits.CALL_SECONDS:g} seconds, so I stopped it. "
                "Look for a loop that never ends. If there is none, it is just too slow."
            )
        if not self.clock.is_past(limits.RECURSION_SECONDS):
            return ""
        return (
            f"was still running after {limits.RECURSION_SECONDS:g} seconds, so I stopped it. It "
            "calls itself, so it may be right but slow: @cache, from functools, makes it remember "
            "its answers. Or it may have a loop that never ends."
        )

    def _too_much_memory(self) -> str:
        # Weighing memory slows a function, so we only glance, unless it is growing fast.
        self.looks += 1
        before = self.bytes_held
        self.bytes_held = max(tracemalloc.get_traced_memory()[0] - self.bytes_excused, 0)
        if self.bytes_held > limits.CALL_BYTES:
            return (
                f"filled over {limits.CALL_BYTES // 10**6} MB of memory, so I stopped it. "
                "Look for something that grows and never ends."
            )
        if not tracemalloc.is_tracing() and self.looks % 4 == 1:
            self.bytes_excused = 0
            tracemalloc.start()
        elif self.bytes_held - before < _FAST_GROWTH and self.bytes_held < _WORTH_WEIGHING:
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


def _refuse_input(prompt: object = "") -> NoReturn:
    """Lab would keep its box open after the stop, and run no other cell until it was answered."""
    raise RuntimeError("input() cannot be used here, as nobody types a reply. Use the arguments.")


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
