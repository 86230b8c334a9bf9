"""Waiting for a call in an asyncio event loop."""

from __future__ import annotations

import asyncio
import contextvars
import inspect
from collections.abc import Callable, Coroutine
from typing import Any

from tabhand._engine import Invocation, Outcome, engine, next_number

# The loop holds its tasks only weakly.
_tasks: set[asyncio.Task[None]] = set()


async def start(name: str, params: object, target: int = 0) -> Any:
    """Runs a function or a command. Cancelling the task cancels it."""
    call, waiter, owner = next_number(), _Waiter(), engine()
    try:
        owner.start(call, target, name, params, waiter)
        outcome = await waiter.outcome
    except BaseException:
        waiter.abandon()
        owner.core.cancel(call)
        raise
    return outcome.unwrap()


async def settle(result: object) -> object:
    """What a function gave, whether or not it is a coroutine function."""
    return await result if inspect.isawaitable(result) else result


class Loop:
    """The running event loop, for other threads to start tasks in."""

    def __init__(self) -> None:
        self._loop = asyncio.get_running_loop()
        self._context = contextvars.copy_context()
        self.tasks: set[asyncio.Task[None]] = set()

    def spawn(self, work: Callable[[], Coroutine[Any, Any, None]]) -> bool:
        """Starts `work` after whatever was spawned before. False if the loop has closed."""
        return self.soon(lambda: self._hold(self._loop.create_task(work())))

    def soon(self, action: Callable[[], None]) -> bool:
        try:
            self._loop.call_soon_threadsafe(action, context=self._context)
        except RuntimeError:
            return False
        return True

    def _hold(self, task: asyncio.Task[None]) -> None:
        for tasks in (_tasks, self.tasks):
            tasks.add(task)
            task.add_done_callback(tasks.discard)


class _Waiter:
    def __init__(self) -> None:
        self._loop = Loop()
        self.outcome: asyncio.Future[Outcome] = asyncio.get_running_loop().create_future()

    def invoke(self, invocation: Invocation) -> None:
        if not self._loop.spawn(lambda: _answer(invocation)):
            invocation.fail(RuntimeError("the event loop is closed"))

    def finish(self, outcome: Outcome) -> None:
        self._loop.soon(lambda: None if self.outcome.done() else self.outcome.set_result(outcome))

    def abandon(self) -> None:
        for task in list(self._loop.tasks):
            task.cancel()


async def _answer(invocation: Invocation) -> None:
    try:
        invocation.succeed(await settle(invocation.begin()))
    except BaseException as error:
        invocation.fail(error)
        if not isinstance(error, Exception):
            raise
