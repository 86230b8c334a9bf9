"""A browser for asyncio, and the ways to get one."""

from __future__ import annotations

from collections.abc import Awaitable, Callable, Coroutine, Generator, Mapping
from typing import TYPE_CHECKING, Any

from tabhand._awaiting import start
from tabhand._awaiting_link import AwaitingLink
from tabhand._cdp_session import AwaitingTunnel
from tabhand._generated import aio_functions
from tabhand._generated.aio_commands import PageCommands
from tabhand._params import camel_case
from tabhand._transport import Endpoint, as_transport, is_session
from tabhand.types import ConnectKeywords, LaunchBrowseKeywords, LaunchKeywords

if TYPE_CHECKING:
    from typing_extensions import Self, Unpack


class Browser(PageCommands):
    """One browser, from `launch` or `connect`. After `close`, calls fail with `browser_gone`."""

    def __init__(self, kept: int, link: AwaitingLink | None = None) -> None:
        self._kept = kept
        self._link = link

    async def run(self, name: str, params: Mapping[str, Any] | None = None) -> Any:
        return await start(name, params, self._kept)

    def isolated(self) -> Opening:
        """Another browser in the same Chrome, with its own cookies, storage, downloads and tabs.

        It keeps to the same hosts, and ends when the first browser of that Chrome is closed.
        """
        return isolated_in(self.run)

    async def close(self) -> None:
        """Ends a launched browser, or lets go of a connected one and leaves its pages as they are.

        Calls in progress fail with `browser_gone`. Closing twice is fine.
        """
        await self.run("close")
        if self._link:
            await self._link.close()

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.close()


class Opening(Coroutine[Any, Any, Browser]):
    """A browser to come. Await it, or use it in `async with`."""

    def __init__(self, opening: Coroutine[Any, Any, Browser]) -> None:
        self._opening = opening

    def __await__(self) -> Generator[Any, None, Browser]:
        return self._opening.__await__()

    def send(self, value: Any, /) -> Any:
        return self._opening.send(value)

    def throw(self, *error: Any) -> Any:
        return self._opening.throw(*error)

    def close(self) -> None:
        self._opening.close()

    async def __aenter__(self) -> Browser:
        self._browser = await self._opening
        return self._browser

    async def __aexit__(self, *_: object) -> None:
        await self._browser.close()


def launch(**options: Unpack[LaunchKeywords]) -> Opening:
    """Starts a Chrome of its own. `tabhand.types.LaunchKeywords` lists the options."""
    return Opening(_launch(aio_functions.launch, camel_case(options)))


def launch_browse(**options: Unpack[LaunchBrowseKeywords]) -> Opening:
    """Starts a browser through the `browse` CLI.

    What `browse` lacks fails with `unsupported`, and closing runs `browse stop --force`.
    `tabhand.types.LaunchBrowseKeywords` lists the options.
    """
    return Opening(_launch(aio_functions.launch_browse, camel_case(options)))


def connect(endpoint: Endpoint, **options: Unpack[ConnectKeywords]) -> Opening:
    """Drives a browser, or a single page, that is already running.

    :param endpoint: A CDP address (`ws://…`, `http://host:port` or a port), a Playwright
        `CDPSession`, or a `Transport` of your own.
    """
    return Opening(_connect(endpoint, camel_case(options)))


def isolated_in(run: Callable[[str], Awaitable[int]]) -> Opening:
    """An isolated browser from whatever has the method `run`."""
    return Opening(_launch(run, "isolated"))


async def _launch(launcher: Callable[[Any], Awaitable[int]], options: Any) -> Browser:
    return Browser(await launcher(options))


async def _connect(endpoint: Endpoint, options: Any) -> Browser:
    if isinstance(endpoint, str | int):
        return Browser(await aio_functions.connect(str(endpoint), options))
    transport = AwaitingTunnel(endpoint) if is_session(endpoint) else as_transport(endpoint)
    link = AwaitingLink(transport)
    try:
        link.open()
        return Browser(await aio_functions.connect_transport(link.port(), options), link)
    except BaseException:
        link.begin_closing()
        raise
