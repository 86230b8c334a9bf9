"""For Inspect AI: a browser's tools, a solver that records its run, and a scorer."""

from __future__ import annotations

import os
from collections.abc import Awaitable
from typing import Any

from inspect_ai.model import ContentImage, ContentText
from inspect_ai.scorer import CORRECT, INCORRECT, Score, Scorer, Target, accuracy, scorer, stderr
from inspect_ai.solver import Generate, Solver, TaskState, solver
from inspect_ai.tool import Tool, ToolDef, ToolError, ToolParams, ToolResult
from inspect_ai.util import LimitExceededError

import tabhand
from tabhand import aio
from tabhand._aio_suite import pass_on
from tabhand._generated import aio_functions, functions
from tabhand._suite import Ended, Setup
from tabhand.harness._assignment import assign
from tabhand.harness._evaluator import Evaluator
from tabhand.types import AgentTask, ToolOutput


def browser_tools(browser: aio.Browser | aio.Session, **options: bool) -> list[Tool]:
    """The tools that drive `browser`. `options` are those of `tabhand.tools`."""
    return [_adapt(tool) for tool in tabhand.tools(browser, **options)]


def _adapt(tool: tabhand.Tool[Awaitable[ToolOutput]]) -> Tool:
    async def execute(**kwargs: Any) -> ToolResult:
        output = await tool.execute(kwargs)
        if output["isError"]:
            raise ToolError(output["text"])
        if not output["images"]:
            return output["text"]
        text = [ContentText(text=output["text"])] if output["text"] else []
        urls = [f"data:{it['mimeType']};base64,{it['data']}" for it in output["images"]]
        return [*text, *(ContentImage(image=url) for url in urls)]

    properties = {
        name: _parameter(name, it) for name, it in tool.input_schema["properties"].items()
    }
    parameters = ToolParams.model_validate(
        {**tool.input_schema, "properties": properties, "additionalProperties": True}
    )
    return ToolDef(execute, tool.name, tool.description, parameters, parallel=False).as_tool()


def _parameter(name: str, schema: dict[str, Any]) -> dict[str, Any]:
    """Inspect wants a description of each parameter, and `anyOf` for one of several types."""
    if isinstance(schema.get("items", {}).get("type"), list):
        # A batch's step. Inspect would close the object to the keys that it lists.
        schema = {**schema, "items": {"type": "object", "additionalProperties": True}}
    if not isinstance(schema["type"], list):
        return {**schema, "description": name}
    choices = [{**schema, "type": it} if it == "array" else {"type": it} for it in schema["type"]]
    return {"anyOf": choices, "description": name}


@solver
def browser_solver(
    *,
    runs: str | os.PathLike[str] = "runs",
    key: str = "run",
    task_timeout: float | None = None,
    max_steps: int | None = None,
    state: str | os.PathLike[str] | None = None,
    screenshots: bool = False,
    setup: Setup | None = None,
    **session_options: Any,
) -> Solver:
    """Lets the model work in a fresh browser, and records the run in a new folder of `runs`.

    The browser starts on the `initUrl` of the sample's metadata's `task`. The model's last message
    is the answer, and the run's path goes into the store under `key`, where `run_scorer` finds it.
    """
    rules = {
        "taskTimeout": task_timeout,
        "maxSteps": max_steps,
        "state": state,
        "screenshots": screenshots,
    }

    async def solve(state: TaskState, generate: Generate) -> TaskState:
        given = {"id": str(state.sample_id), "instruction": state.input_text}
        [task] = functions.read_tasks([{**given, **(state.metadata.get("task") or {})}])
        trial = assign(task, state.epoch, runs, **rules)
        raised: list[Exception] = []

        async def agent(browser: aio.Browser, _: AgentTask) -> str:
            state.tools = [*state.tools, *browser_tools(browser)]
            try:
                return (await generate(state)).output.completion
            except Exception as error:
                raised.append(error)
                raise Ended(
                    "step_limit" if isinstance(error, LimitExceededError) else "error"
                ) from error

        async with aio.Session(**session_options) as session:
            await aio_functions.play_trial(await session._number(), trial, pass_on(agent, setup))
        state.store.set(key, trial["folder"])
        # Inspect has its own ways with a limit, and with a provider that fails.
        if raised:
            raise raised[0]
        return state

    return solve


@scorer(metrics=[accuracy(), stderr()])
def run_scorer(key: str = "run", **options: Any) -> Scorer:
    """Scores the run that a sample names under `key`, in its store or else its metadata.

    The sample's input is the instruction, its target the expected answer, and its metadata's `task`
    adds checks or a rubric. A run with no decision is unscored, so it enters no metric. `options`
    are those of `tabhand.grade`.
    """
    evaluator = Evaluator(**options)

    async def score(state: TaskState, target: Target) -> Score:
        run = state.store.get(key) or state.metadata.get(key)
        if not run:
            return Score.unscored(explanation=f"The sample's store and metadata have no {key!r}.")
        verdicts = []
        # Several targets mean any of them.
        for expected in [""] if "task" in options else target.target or [""]:
            task = {"instruction": state.input_text, "expectedAnswer": expected or None}
            task.update(state.metadata.get("task") or {})
            verdicts.append(await evaluator.grade_async(run, None if "task" in options else task))
            if verdicts[-1]["outcomeSuccess"]:
                break
        verdict = max(verdicts, key=lambda it: [False, None, True].index(it["outcomeSuccess"]))
        explanation, metadata = verdict["explanation"], {"verdict": verdict}
        if verdict["outcomeSuccess"] is None:
            return Score.unscored(explanation=explanation, metadata=metadata)
        value = CORRECT if verdict["outcomeSuccess"] else INCORRECT
        return Score(value=value, explanation=explanation, metadata=metadata)

    return score
