"""The transport interface, and what `connect` takes."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, Protocol, TypeAlias, TypeGuard

from tabhand._engine import Immediate, engine, next_number
from tabhand._error import describe
from tabhand._params import usage
from tabhand.types import HostTransport

CLOSE_WAIT_SECONDS = 5
"""How long `close` waits for a transport that doesn't finish closing."""


class Inbox(Protocol):
    """Where a transport puts what it receives. Any thread may call it."""

    def receive(self, frame: str | bytes) -> None:
        """Delivers one frame."""

    def closed(self, reason: str = ...) -> None:
        """Reports that the link has ended. Every waiting call fails with `browser_gone`."""


class Transport(Protocol):
    """Carries Chrome DevTools Protocol frames, each one JSON message, to a browser or a page.

    If a method raises, the connection ends. Under `tabhand.aio` the methods run in the event loop
    and may be coroutines. Otherwise `send` and `close` run in a background thread, unless the
    transport also has a `poll()` method. Then they all run in the thread that connected, which
    calls `poll` while it waits, to let frames arrive.
    """

    def start(self, inbox: Inbox, /) -> object:
        """Called once, first: from now on, put what arrives into `inbox`."""

    def send(self, frame: str, /) -> object:
        """Sends a frame, without waiting for its reply."""

    def close(self) -> object:
        """Called once, when tabhand is done with the link."""


class CdpSession(Protocol):
    """As much of a Playwright page's `CDPSession` as tabhand uses. It stays attached."""

    def send(self, method: str, params: Any = ...) -> Any: ...

    def on(self, event: Any, f: Any) -> Any: ...

    def remove_listener(self, event: Any, f: Any) -> Any: ...

    def detach(self) -> Any: ...


Endpoint: TypeAlias = str | int | CdpSession | Transport


def is_session(endpoint: object) -> TypeGuard[CdpSession]:
    return _has(endpoint, "send", "on", "remove_listener", "detach")


def as_transport(endpoint: Any) -> Transport:
    if not _has(endpoint, "start", "send", "close"):
        raise usage("connect: expected an address, a CDPSession or a transport")
    transport: Transport = endpoint
    return transport


def _has(candidate: object, *methods: str) -> bool:
    return all(callable(getattr(candidate, method, None)) for method in methods)


class Link:
    """The core's end of one transport, and that transport's inbox."""

    def __init__(self, enqueue: Callable[[str | None], None]) -> None:
        """`enqueue` is given each frame to send, and then `None` for the closing."""
        self._engine = engine()
        self._number = next_number()
        self._enqueue = enqueue
        self._ended: str | None = None
        self._closing = False

    def port(self) -> HostTransport:
        close = Immediate(lambda _: self.begin_closing())
        return {"link": self._number, "send": Immediate(self._send), "close": close}

    def receive(self, frame: str | bytes) -> None:
        if isinstance(frame, str):
            frame = frame.encode(errors="replace")
        if isinstance(frame, bytes | bytearray | memoryview):
            self._engine.core.receive(self._number, bytes(frame))
        else:
            self.closed("the transport gave `receive` a frame that is neither text nor bytes")

    def closed(self, reason: str = "the link closed") -> None:
        if self._ended is None:
            self._ended = str(reason).encode(errors="replace").decode()
        self._engine.core.closed(self._number, self._ended)

    def failed(self, error: BaseException) -> None:
        self.closed(f"the transport failed: {describe(error)}")

    def begin_closing(self) -> None:
        if not self._closing:
            self._closing = True
            self._enqueue(None)

    def _send(self, frame: str) -> None:
        if self._ended is None:
            self._enqueue(frame)
        else:
            # It may have ended before the core was listening.
            self.closed()
