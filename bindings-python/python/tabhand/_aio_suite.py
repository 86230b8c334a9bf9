"""Running a set of tasks with an agent that is a coroutine function."""

from __future__ import annotations

import asyncio
from collections.abc import Awaitable, Callable
from typing import TYPE_CHECKING, Any

from tabhand._aio_browser import Browser
from tabhand._awaiting import settle
from tabhand._generated import aio_functions
from tabhand._params import camel_case
from tabhand._suite import Judge, Setup, Tasks, answered, check_agent, crashed
from tabhand.types import (
    AgentCall,
    AgentFinish,
    AgentTask,
    HostAgent,
    SuiteKeywords,
    SuiteResult,
    TrialVerdict,
)

if TYPE_CHECKING:
    from typing_extensions import Unpack

Agent = Callable[[Browser, AgentTask], Awaitable[object]]


async def run_suite(
    tasks: Tasks,
    agent: Agent,
    *,
    setup: Setup | None = None,
    judge: Judge | None = None,
    on_trial: Callable[[TrialVerdict], object] | None = None,
    **options: Unpack[SuiteKeywords],
) -> SuiteResult:
    """As `tabhand.run_suite`. An agent whose time or steps run out is cancelled."""
    hooks: Any = {"agent": pass_on(agent, setup), "judge": judge, "onTrial": on_trial}
    return await aio_functions.run_suite(tasks, camel_case(options), hooks)


def pass_on(agent: Agent, setup: Setup | None) -> HostAgent:
    """The agent as the core calls it."""
    check_agent(agent)
    working: dict[int, asyncio.Task[Any] | None] = {}

    async def prepare(task: AgentTask) -> None:
        if setup:
            await settle(setup(task))

    async def work(call: AgentCall) -> AgentFinish:
        working[call["browser"]] = asyncio.current_task()
        try:
            return answered(await agent(Browser(call["browser"]), call["task"]))
        except (Exception, SystemExit) as error:
            return crashed(error)
        finally:
            del working[call["browser"]]

    def stop(browser: int) -> None:
        if task := working.get(browser):
            task.cancel()

    return {"setup": prepare, "work": work, "stop": stop}
