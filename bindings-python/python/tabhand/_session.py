"""A session, which owns browsers over time."""

from __future__ import annotations

import functools
import threading
from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Any

from tabhand._blocking import start
from tabhand._browser import Browser
from tabhand._generated import functions
from tabhand._generated.commands import SessionCommands
from tabhand._params import camel_case
from tabhand._provider import Provider, hooks
from tabhand.types import SessionKeywords

if TYPE_CHECKING:
    from typing_extensions import Self, Unpack


class Session(SessionCommands):
    """Runs commands on a browser that it opens when needed, and afresh after each `close`."""

    def __init__(
        self,
        *,
        provider: Provider | None = None,
        on_close: Callable[[], object] | None = None,
        **options: Unpack[SessionKeywords],
    ) -> None:
        """Starts nothing. `tabhand.types.SessionKeywords` lists the options.

        :param provider: Where browsers come from, in place of a launched Chrome.
        :param on_close: Runs last in every close that follows the use of a browser.
        """
        given = camel_case(options), hooks(provider, on_close)
        self._keep = functools.partial(functions.new_session, *given)
        self._keeping = threading.Lock()
        self._kept = self._keep()

    def run(self, name: str, params: Mapping[str, Any] | None = None) -> Any:
        return start(name, params, self._number())

    def isolated(self) -> Browser:
        """A browser in its Chrome, with storage of its own. It ends when the session closes."""
        return Browser(self.run("isolated"))

    def _number(self) -> int:
        with self._keeping:
            self._kept = self._kept or self._keep()
            return self._kept

    def close(self) -> None:
        """Ends a launched browser, releases a remote one, or lets go of an attached one.

        Calls in progress fail with `browser_gone`, and the next gets a fresh browser.
        """
        self.run("close")

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        functions.end_session(self._kept)
        self._kept = 0
