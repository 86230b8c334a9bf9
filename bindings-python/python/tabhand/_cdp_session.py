"""Borrowing a page through a Playwright `CDPSession`.

Such a session can't address the sessions of cross-site frames. So it only carries a tunnel: a
second session on the same page, whose frames pass through as they are. Ending the tunnel undoes
whatever tabhand switched on, and leaves Playwright's own sessions alone.
"""

from __future__ import annotations

import inspect
from collections.abc import Callable
from typing import Any

from tabhand._transport import CdpSession, Inbox


class _Tunnel:
    def __init__(self, session: CdpSession) -> None:
        self._session = session
        self._id = ""
        self._listeners: dict[str, Callable[[Any], None]] = {}

    def send(self, frame: str) -> object:
        params = {"sessionId": self._id, "message": frame}
        return self._session.send("Target.sendMessageToTarget", params)

    def close(self) -> object:
        for event, listener in self._listeners.items():
            self._session.remove_listener(event, listener)
        return self._session.send("Target.detachFromTarget", {"sessionId": self._id})

    def _describe(self) -> Any:
        return self._session.send("Target.getTargetInfo")

    def _attach(self, described: Any) -> Any:
        params = {"targetId": described["targetInfo"]["targetId"], "flatten": False}
        return self._session.send("Target.attachToTarget", params)

    def _listen(self, attached: Any, inbox: Inbox) -> None:
        def received(event: Any) -> None:
            if event["sessionId"] == self._id:
                inbox.receive(event["message"])

        def detached(event: Any) -> None:
            if event["sessionId"] == self._id:
                inbox.closed("the page closed")

        self._id = attached["sessionId"]
        self._listeners = {
            "Target.receivedMessageFromTarget": received,
            "Target.detachedFromTarget": detached,
            "close": lambda _: inbox.closed("the page's CDP session closed"),
        }
        for event, listener in self._listeners.items():
            self._session.on(event, listener)


class BlockingTunnel(_Tunnel):
    """For Playwright's sync API."""

    def start(self, inbox: Inbox) -> None:
        if inspect.iscoroutinefunction(self._session.send):
            raise TypeError("the session is asynchronous, so give it to tabhand.aio.connect")
        self._listen(self._attach(self._describe()), inbox)

    def poll(self) -> None:
        # Playwright delivers events only during a call, and the browser answers this one itself.
        self._describe()


class AwaitingTunnel(_Tunnel):
    """For Playwright's async API."""

    async def start(self, inbox: Inbox) -> None:
        self._listen(await self._attach(await self._describe()), inbox)
