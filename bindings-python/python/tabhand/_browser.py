"""A browser, and the ways to get one."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from tabhand._blocking import start
from tabhand._blocking_link import BlockingLink
from tabhand._cdp_session import BlockingTunnel
from tabhand._generated import functions
from tabhand._generated.commands import PageCommands
from tabhand._params import camel_case
from tabhand._transport import Endpoint, as_transport, is_session
from tabhand.types import ConnectKeywords, LaunchBrowseKeywords, LaunchKeywords

if TYPE_CHECKING:
    from typing_extensions import Self, Unpack


class Browser(PageCommands):
    """One browser, from `launch` or `connect`. After `close`, calls fail with `browser_gone`."""

    def __init__(self, kept: int, link: BlockingLink | None = None) -> None:
        self._kept = kept
        self._link = link

    def run(self, name: str, params: Mapping[str, Any] | None = None) -> Any:
        return start(name, params, self._kept)

    def isolated(self) -> Browser:
        """Another browser in the same Chrome, with its own cookies, storage, downloads and tabs.

        It keeps to the same hosts, and ends when the first browser of that Chrome is closed.
        """
        return Browser(self.run("isolated"))

    def close(self) -> None:
        """Ends a launched browser, or lets go of a connected one and leaves its pages as they are.

        Calls in progress fail with `browser_gone`. Closing twice is fine.
        """
        self.run("close")
        if self._link:
            self._link.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


def launch(**options: Unpack[LaunchKeywords]) -> Browser:
    """Starts a Chrome of its own. `tabhand.types.LaunchKeywords` lists the options."""
    return Browser(functions.launch(camel_case(options)))


def launch_browse(**options: Unpack[LaunchBrowseKeywords]) -> Browser:
    """Starts a browser through the `browse` CLI.

    What `browse` lacks fails with `unsupported`, and closing runs `browse stop --force`.
    `tabhand.types.LaunchBrowseKeywords` lists the options.
    """
    return Browser(functions.launch_browse(camel_case(options)))


def connect(endpoint: Endpoint, **options: Unpack[ConnectKeywords]) -> Browser:
    """Drives a browser, or a single page, that is already running.

    :param endpoint: A CDP address (`ws://…`, `http://host:port` or a port), a Playwright
        `CDPSession`, or a `Transport` of your own.
    """
    if isinstance(endpoint, str | int):
        return Browser(functions.connect(str(endpoint), camel_case(options)))
    transport = BlockingTunnel(endpoint) if is_session(endpoint) else as_transport(endpoint)
    link = BlockingLink(transport)
    try:
        link.open()
        return Browser(functions.connect_transport(link.port(), camel_case(options)), link)
    except BaseException:
        link.close()
        raise
