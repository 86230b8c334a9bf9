"""Running a set of tasks with an agent that is a function."""

from __future__ import annotations

import inspect
import json
import os
from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING, Any

from tabhand._browser import Browser
from tabhand._engine import Immediate
from tabhand._error import describe
from tabhand._generated import functions
from tabhand._params import camel_case, usage
from tabhand.types import (
    AgentCall,
    AgentFinish,
    AgentTask,
    Ending,
    HostAgent,
    JudgeRequest,
    SuiteKeywords,
    SuiteResult,
    TrialVerdict,
)

if TYPE_CHECKING:
    from typing_extensions import Unpack

Tasks = str | os.PathLike[str] | Sequence[Mapping[str, Any]]
"""A task file's path, or the tasks."""
Agent = Callable[[Browser, AgentTask], object]
Setup = Callable[[AgentTask], object]
Judge = str | Callable[[JudgeRequest], Any]


class Ended(Exception):
    """Raised by one of this package's own agents, to end its trial in a way of its choosing."""

    def __init__(self, ending: Ending) -> None:
        self.ending: Ending = ending


def run_suite(
    tasks: Tasks,
    agent: Agent,
    *,
    setup: Setup | None = None,
    judge: Judge | None = None,
    on_trial: Callable[[TrialVerdict], object] | None = None,
    **options: Unpack[SuiteKeywords],
) -> SuiteResult:
    """Runs each task in a fresh browser and grades it. With the same `out`, it resumes.

    `tabhand.types.SuiteKeywords` lists the options.

    :param agent: Called in a thread for each trial, with a browser that is on the task's page. It
        gives its answer, and anything but text is stored as JSON.
    :param setup: Runs before each trial. If it raises twice, that trial is ungraded.
    :param judge: `rules` (the default), `PROVIDER/MODEL`, or a function that gives a model's reply.
    :param on_trial: Hears of each trial as it ends.
    """
    hooks: Any = {"agent": pass_on(agent, setup), "judge": judge, "onTrial": on_trial}
    return functions.run_suite(tasks, camel_case(options), hooks)


def pass_on(agent: Agent, setup: Setup | None) -> HostAgent:
    """The agent as the core calls it. A thread can't be stopped, but its browser's calls fail."""
    check_agent(agent)
    if inspect.iscoroutinefunction(agent):
        raise usage("run_suite: for an async agent, use tabhand.aio.run_suite")

    def prepare(task: AgentTask) -> None:
        if setup:
            setup(task)

    def work(call: AgentCall) -> AgentFinish:
        try:
            return answered(agent(Browser(call["browser"]), call["task"]))
        except (Exception, SystemExit) as error:
            return crashed(error)

    return {"setup": prepare, "work": work, "stop": Immediate(lambda _: None)}


def check_agent(agent: object) -> None:
    if not callable(agent):
        raise usage("run_suite: agent must be a function")


def answered(answer: object) -> AgentFinish:
    return {"answer": answer if answer is None or isinstance(answer, str) else json.dumps(answer)}


def crashed(error: BaseException) -> AgentFinish:
    if isinstance(error, Ended):
        return {"ending": error.ending}
    return {"ending": "crashed", "cause": f"It raised {describe(error)}"}
