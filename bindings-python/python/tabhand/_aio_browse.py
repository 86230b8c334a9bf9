"""A browser behind Browserbase's `browse` CLI, for asyncio."""

from __future__ import annotations

from typing import TYPE_CHECKING

from tabhand._aio_browser import Browser, Opening
from tabhand._generated import aio_functions
from tabhand._params import camel_case
from tabhand.types import LaunchBrowseKeywords

if TYPE_CHECKING:
    from typing_extensions import Unpack


def launch_browse(**options: Unpack[LaunchBrowseKeywords]) -> Opening:
    """Starts a browser through the `browse` CLI.

    What `browse` lacks fails with `unsupported`, and closing runs `browse stop --force`.
    `tabhand.types.LaunchBrowseKeywords` lists the options.
    """

    async def launch() -> Browser:
        return Browser(await aio_functions.launch_browse(camel_case(options)))

    return Opening(launch())
