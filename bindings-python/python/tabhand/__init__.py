"""Drives a browser for an agent and says what each action changed.

    with tabhand.launch() as browser:
        print(browser.open("localhost:8000")["text"])

`tabhand.aio` is the same for asyncio, and `tabhand.types` describes the results.
"""

from typing import TYPE_CHECKING

from tabhand import types as types
from tabhand._browser import Browser as Browser
from tabhand._browser import connect as connect
from tabhand._browser import launch as launch
from tabhand._browser import launch_browse as launch_browse
from tabhand._contract import Contract as Contract
from tabhand._contract import ContractCall as ContractCall
from tabhand._error import TabhandError as TabhandError
from tabhand._generated import functions as _functions
from tabhand._generated.errors import *  # noqa: F403
from tabhand._generated.functions import *  # noqa: F403
from tabhand._provider import Provider as Provider
from tabhand._session import Session as Session
from tabhand._suite import run_suite as run_suite
from tabhand._tools import Tool as Tool
from tabhand._tools import tools as tools
from tabhand._transport import Inbox as Inbox
from tabhand._transport import Transport as Transport

__version__ = _functions.version()

if TYPE_CHECKING:
    from tabhand import aio as aio
else:

    def __getattr__(name: str) -> object:
        # asyncio is slow to import, so `tabhand.aio` is loaded when it is first named.
        if name == "aio":
            import importlib

            return importlib.import_module("tabhand.aio")
        raise AttributeError(f"module 'tabhand' has no attribute {name!r}")
