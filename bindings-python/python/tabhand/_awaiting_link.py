"""Running a transport in an asyncio event loop."""

from __future__ import annotations

import asyncio
import contextlib
from collections.abc import Callable

from tabhand._awaiting import Loop, settle
from tabhand._transport import CLOSE_WAIT_SECONDS, Link, Transport


class AwaitingLink(Link):
    """One transport in use. Whatever it raises becomes the end of the connection."""

    def __init__(self, transport: Transport) -> None:
        super().__init__(self._queue)
        self._transport = transport
        self._loop = Loop()
        self._started = asyncio.Event()
        self._finished = asyncio.Event()

    def open(self) -> None:
        """Frames wait, in order, until `start` is done, so the core's deadline covers it too."""
        self._loop.spawn(self._start)

    async def close(self) -> None:
        self.begin_closing()
        with contextlib.suppress(asyncio.TimeoutError):
            await asyncio.wait_for(self._finished.wait(), CLOSE_WAIT_SECONDS)

    def _queue(self, frame: str | None) -> None:
        if not self._loop.spawn(lambda: self._deliver(frame)):
            self.closed("its event loop is closed")

    async def _start(self) -> None:
        await self._attempt(lambda: self._transport.start(self))
        self._started.set()

    async def _deliver(self, frame: str | None) -> None:
        await self._started.wait()
        if frame is None:
            await self._attempt(self._transport.close)
            self._finished.set()
        elif self._ended is None:
            await self._attempt(lambda: self._transport.send(frame))

    async def _attempt(self, action: Callable[[], object]) -> None:
        try:
            await settle(action())
        except Exception as error:
            self.failed(error)
