"""A browser behind Browserbase's `browse` CLI."""

from __future__ import annotations

from typing import TYPE_CHECKING

from tabhand._browser import Browser
from tabhand._generated import functions
from tabhand._params import camel_case
from tabhand.types import LaunchBrowseKeywords

if TYPE_CHECKING:
    from typing_extensions import Unpack


def launch_browse(**options: Unpack[LaunchBrowseKeywords]) -> Browser:
    """Starts a browser through the `browse` CLI.

    What `browse` lacks fails with `unsupported`, and closing runs `browse stop --force`.
    `tabhand.types.LaunchBrowseKeywords` lists the options.
    """
    return Browser(functions.launch_browse(camel_case(options)))
