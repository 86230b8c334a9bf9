"""Running a transport for the blocking API."""

from __future__ import annotations

import contextlib
import inspect
import queue
import threading
from collections.abc import Callable

from tabhand._blocking import add_pump
from tabhand._transport import CLOSE_WAIT_SECONDS, Link, Transport


class BlockingLink(Link):
    """One transport in use. Whatever it raises becomes the end of the connection."""

    def __init__(self, transport: Transport) -> None:
        self._outbox: queue.SimpleQueue[str | None] = queue.SimpleQueue()
        super().__init__(self._outbox.put)
        self._transport = transport
        self._poll: Callable[[], object] | None = getattr(transport, "poll", None)
        self._thread = threading.get_ident()
        self._flushing = False
        self._finished = threading.Event()

    def open(self) -> None:
        if self._poll:
            add_pump(self._pump)
        else:
            threading.Thread(target=self._carry, name="tabhand-transport", daemon=True).start()
        self._attempt(lambda: self._transport.start(self))

    def close(self) -> None:
        self.begin_closing()
        self._flush()
        if not self._poll:
            self._finished.wait(CLOSE_WAIT_SECONDS)

    def receive(self, frame: str | bytes) -> None:
        super().receive(frame)
        # An event may need an answer, such as letting a new frame run, while no call is waiting.
        self._flush()

    def _carry(self) -> None:
        while not self._finished.is_set():
            self._deliver(self._outbox.get())

    def _pump(self) -> bool:
        self._flush()
        if self._poll and not self._finished.is_set():
            self._attempt(self._poll)
        return not self._finished.is_set()

    def _flush(self) -> None:
        if not self._poll or self._flushing or threading.get_ident() != self._thread:
            return
        self._flushing = True
        try:
            self._engine.route()
            while not self._outbox.empty():
                self._deliver(self._outbox.get())
                self._engine.route()
        finally:
            self._flushing = False

    def _deliver(self, frame: str | None) -> None:
        if frame is not None:
            self._attempt(lambda: self._transport.send(frame))
            return
        with contextlib.suppress(Exception):
            self._transport.close()
        self._finished.set()

    def _attempt(self, action: Callable[[], object]) -> None:
        try:
            if inspect.iscoroutine(result := action()):
                result.close()
                raise TypeError("it is asynchronous, so give it to tabhand.aio.connect")
        except Exception as error:
            self.failed(error)
