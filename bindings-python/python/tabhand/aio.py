"""tabhand for asyncio. Cancelling a task cancels its call. The errors are `tabhand`'s.

async with tabhand.aio.launch() as browser:
    print((await browser.open("localhost:8000"))["text"])
"""

from tabhand._aio_browser import Browser as Browser
from tabhand._aio_browser import connect as connect
from tabhand._aio_browser import launch as launch
from tabhand._aio_browser import launch_browse as launch_browse
from tabhand._aio_session import Session as Session
from tabhand._aio_suite import run_suite as run_suite
from tabhand._generated.aio_functions import *  # noqa: F403
from tabhand._tools import tools as tools
