"""Waiting for a call by blocking the thread."""

from __future__ import annotations

import atexit
import contextvars
import inspect
import queue
import threading
import warnings
from collections.abc import Awaitable, Callable
from typing import Any

from tabhand._engine import Invocation, Outcome, engine, next_number
from tabhand._error import TabhandError

_POLL_SECONDS = 0.002
# Windows delivers Ctrl-C only between waits.
_SIGNAL_SECONDS = 0.1


class _Pumps(threading.local):
    def __init__(self) -> None:
        self.all: list[Callable[[], bool]] = []


_pumps = _Pumps()


def add_pump(pump: Callable[[], bool]) -> None:
    """Has this thread call `pump` whenever it waits for tabhand, until that returns false."""
    _pumps.all.append(pump)


def run_pumps() -> None:
    for pump in list(_pumps.all):
        if not pump() and pump in _pumps.all:
            _pumps.all.remove(pump)


def start(name: str, params: object, target: int = 0) -> Any:
    """Runs a function or a command. Ctrl-C cancels it."""
    call, waiter, owner = next_number(), _Waiter(), engine()
    try:
        owner.start(call, target, name, params, waiter)
        outcome = waiter.wait()
    except BaseException:
        owner.core.cancel(call)
        raise
    return outcome.unwrap()


class _Waiter:
    def __init__(self) -> None:
        self._news: queue.SimpleQueue[Invocation | Outcome] = queue.SimpleQueue()
        self._context = contextvars.copy_context()
        self._finished = False

    def invoke(self, invocation: Invocation) -> None:
        if not invocation.question and not self._finished:
            self._news.put(invocation)
            return
        # In a thread of its own, so that several run at once and a slow one can time out.
        run = self._context.copy().run
        try:
            threading.Thread(target=run, args=(_answer, invocation), daemon=True).start()
        except RuntimeError as error:
            invocation.fail(error)

    def finish(self, outcome: Outcome) -> None:
        self._finished = True
        self._news.put(outcome)

    def wait(self) -> Outcome:
        while True:
            try:
                news = self._news.get(timeout=_POLL_SECONDS if _pumps.all else _SIGNAL_SECONDS)
            except queue.Empty:
                run_pumps()
                continue
            if isinstance(news, Outcome):
                return news
            _answer(news)


def _answer(invocation: Invocation) -> None:
    try:
        result = invocation.begin()
        invocation.succeed(_await(result) if inspect.isawaitable(result) else result)
    except BaseException as error:
        invocation.fail(error)
        if isinstance(error, KeyboardInterrupt):
            raise


def _await(awaitable: Awaitable[object]) -> object:
    import asyncio  # Slow to import, and rarely needed here.

    async def wait() -> object:
        return await awaitable

    return asyncio.run(wait())


@atexit.register
def _close_all() -> None:
    if engine().started:
        _pumps.all.clear()
        try:
            start("close all", {})
        except TabhandError as error:
            warnings.warn(f"tabhand: {error}", stacklevel=1)
