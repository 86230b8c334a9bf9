"""A session for asyncio."""

from __future__ import annotations

import asyncio
from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Any

from tabhand._aio_browser import Opening, isolated_in
from tabhand._awaiting import start
from tabhand._generated import aio_functions
from tabhand._generated.aio_commands import SessionCommands
from tabhand._params import camel_case
from tabhand._provider import Provider, hooks
from tabhand.types import SessionKeywords

if TYPE_CHECKING:
    from typing_extensions import Self, Unpack


class Session(SessionCommands):
    """As `tabhand.Session`. Its provider and hook run in the event loop of its first call."""

    def __init__(
        self,
        *,
        provider: Provider | None = None,
        on_close: Callable[[], object] | None = None,
        **options: Unpack[SessionKeywords],
    ) -> None:
        """Starts nothing, and options that are wrong fail the first call."""
        self._given = camel_case(options), hooks(provider, on_close)
        self._keeping = asyncio.Lock()
        self._kept = 0

    async def run(self, name: str, params: Mapping[str, Any] | None = None) -> Any:
        return await start(name, params, await self._number())

    def isolated(self) -> Opening:
        """A browser in its Chrome, with storage of its own. It ends when the session closes."""
        return isolated_in(self.run)

    async def _number(self) -> int:
        async with self._keeping:
            self._kept = self._kept or await aio_functions.new_session(*self._given)
            return self._kept

    async def close(self) -> None:
        """Closes its browser, as `tabhand.Session.close` does."""
        await self.run("close")

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await aio_functions.end_session(self._kept)
        self._kept = 0
