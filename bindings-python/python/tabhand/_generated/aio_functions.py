# Generated from the command and function tables by `make bindings`. Don't edit.
# ruff: noqa
# fmt: off
"""The library's functions, for asyncio."""

from __future__ import annotations

import os
from collections.abc import Awaitable, Callable, Mapping, Sequence
from typing import Any, Literal, TypeAlias, TypedDict, Union, cast

from tabhand import types
from tabhand._awaiting import start as _start
from tabhand._engine import engine as _engine

__all__ = [
    "compare_suites",
    "export_run",
    "version",
    "diff_snapshots",
    "summarize",
    "compare_verdicts",
    "parse_labels",
    "ungraded_verdict",
    "grade",
    "evidence",
    "batch_request",
]


def contract_load(
    path: str | os.PathLike[str],
) -> str:
    """Read a contract, a manifest or an installed package, and give the contract.

    :param path: The file, or the package's folder.
    """
    return cast("str", _engine().call("contract load", {"path": path}))


def compare_suites(
    before: Sequence[types.TrialVerdict],
    after: Sequence[types.TrialVerdict],
) -> types.SuiteComparison:
    """Pair two results of a suite by task, and say whether they differ beyond chance.

    :param before: The first result's verdicts.
    :param after: The second's.
    """
    return cast("types.SuiteComparison", _engine().call("compare suites", {"before": before, "after": after}))


def export_run(
    path: str | os.PathLike[str],
    *,
    to: Literal["playwright", "pytest", "node", "python", "sh"],
    origin: str | Sequence[str] | None = None,
    set: str | Sequence[str] | None = None,
    ignore: str | Sequence[str] | None = None,
) -> types.Exported:
    """Write a recorded run as a Playwright test, or as a tabhand script, with assertions from
    its effects.

    A masked password is read from an environment variable.

    :param path: The run's folder.
    :param to: What to write: a Playwright test in TypeScript or for pytest, or a script.
    :param origin: Go to another site: `OLD=NEW`.
    :param set: Enter another value: `NAME=VALUE`, by the field's name.
    :param ignore: Assert no text that holds this text or matches this `/regex/`.
    """
    return cast("types.Exported", _engine().call("export run", {"path": path, "to": to, "origin": origin, "set": set, "ignore": ignore}))


def list_tools(
) -> list[types.ToolDescription]:
    """Describe the tools."""
    return cast("list[types.ToolDescription]", _engine().call("list tools", {}))


def read_tasks(
    tasks: Any,
) -> list[types.Task]:
    """Read and check a suite's tasks.

    :param tasks: A task file's path, or the tasks.
    """
    return cast("list[types.Task]", _engine().call("read tasks", {"tasks": tasks}))


def parse_command(
    line: str,
) -> Any:
    """Read a command as the command line spells it, and give its name under `command`.

    :param line: Its words, quoted as for a shell.
    """
    return _engine().call("parse command", {"line": line})


async def launch(
    options: types.LaunchOptions,
) -> int:
    """Start a Chrome.

    :param options: How to start it.
    """
    return cast("int", await _start("launch", {"options": options}))


async def launch_browse(
    options: types.LaunchBrowseOptions,
) -> int:
    """Start a browser through the `browse` CLI.

    :param options: Where the CLI is, and how to use it.
    """
    return cast("int", await _start("launch browse", {"options": options}))


async def connect(
    address: str,
    options: types.ConnectOptions,
) -> int:
    """Drive the browser at a CDP address.

    :param address: A port, `host:port`, or an `http`, `https`, `ws` or `wss` URL.
    :param options: How to connect.
    """
    return cast("int", await _start("connect", {"address": address, "options": options}))


async def new_session(
    options: types.SessionOptions,
    hooks: types.HostHooks,
) -> int:
    """Make a session.

    :param options: Where its browsers come from, and how they are set up.
    :param hooks: The user's own code.
    """
    return cast("int", await _start("new session", {"options": options, "hooks": hooks}))


async def call_tool(
    object: int,
    *,
    name: str | None = None,
    arguments: Mapping[str, Any] | None = None,
    allow_any_url: bool | None = None,
    allow_any_file: bool | None = None,
) -> types.ToolOutput:
    """Call a tool.

    :param object: The number that its browser or session is kept under.
    :param name: Its name (default: that of the tool which runs the arguments' `command`).
    :param arguments: What the model gave it.
    :param allow_any_url: Let the model open `file:` and browser-internal URLs.
    :param allow_any_file: Let the model read and write files outside the working directory.
    """
    return cast("types.ToolOutput", await _start("call tool", {"object": object, "name": name, "arguments": arguments, "allowAnyUrl": allow_any_url, "allowAnyFile": allow_any_file}))


async def run_suite(
    tasks: Any,
    options: types.SuiteOptions,
    hooks: types.SuiteHooks,
) -> types.SuiteResult:
    """Run a set of tasks with an agent, and grade each trial.

    :param tasks: A task file's path, or the tasks.
    :param options: How to run them.
    :param hooks: The user's own code.
    """
    return cast("types.SuiteResult", await _start("run suite", {"tasks": tasks, "options": options, "hooks": hooks}))


async def play_trial(
    session: int,
    assignment: types.Assignment,
    agent: types.HostAgent,
) -> types.Effort:
    """Play one trial in a fresh browser of a session, and leave its run in the assignment's
    folder.

    :param session: The number that the session is kept under.
    :param assignment: The trial.
    :param agent: The user's agent.
    """
    return cast("types.Effort", await _start("play trial", {"session": session, "assignment": assignment, "agent": agent}))


def version(
) -> str:
    """Give tabhand's version."""
    return cast("str", _engine().call("version", {}))


def diff_snapshots(
    before: types.Snapshot,
    after: types.Snapshot,
) -> types.Diff:
    """Say what changed between two snapshots, with no browser.

    :param before: The earlier snapshot.
    :param after: The later snapshot.
    """
    return cast("types.Diff", _engine().call("diff snapshots", {"before": before, "after": after}))


def summarize(
    verdicts: Sequence[types.Verdict],
    *,
    labels: Mapping[str, bool] | None = None,
) -> types.GradingSummary:
    """Add up verdicts, and measure them against labels.

    :param verdicts: The verdicts.
    :param labels: Whether each run, by its id, really succeeded.
    """
    return cast("types.GradingSummary", _engine().call("summarize", {"verdicts": verdicts, "labels": labels}))


def compare_verdicts(
    before: Sequence[types.Verdict],
    after: Sequence[types.Verdict],
    *,
    labels: Mapping[str, bool] | None = None,
) -> types.VerdictComparison:
    """Compare two sets of verdicts on the same runs, with McNemar's exact test.

    :param before: The first set.
    :param after: The second set.
    :param labels: With labels, the sets are compared on agreeing with them, not on passing.
    """
    return cast("types.VerdictComparison", _engine().call("compare verdicts", {"before": before, "after": after, "labels": labels}))


def parse_labels(
    text: str,
) -> dict[str, bool]:
    """Read the text of a label file: JSON Lines or CSV, with `id` and `label`.

    :param text: The file's text.
    """
    return cast("dict[str, bool]", _engine().call("parse labels", {"text": text}))


def ungraded_verdict(
    id: str,
    failure: types.Failure,
) -> types.Verdict:
    """Give the ungraded verdict for a run that couldn't be read, so that totals count it.

    :param id: The run's id.
    :param failure: What went wrong.
    """
    return cast("types.Verdict", _engine().call("ungraded verdict", {"id": id, "failure": failure}))


def contract_from_manifest(
    manifest: Any,
    *,
    package_json: Any | None = None,
    topic_separator: Literal[":", " "] | None = None,
) -> str:
    """Read an oclif manifest, and give its contract.

    :param manifest: The manifest, or its text.
    :param package_json: The CLI's `package.json`, or its text.
    :param topic_separator: What separates the words of a command.
    """
    return cast("str", _engine().call("contract from manifest", {"manifest": manifest, "packageJson": package_json, "topicSeparator": topic_separator}))


def contract_generate(
    contract: Any,
    lang: Literal["json", "ts", "py"] | None = None,
) -> str:
    """Write a contract as a file.

    :param contract: The contract, or the text of a generated file.
    :param lang: The file's language (default json).
    """
    return cast("str", _engine().call("contract generate", {"contract": contract, "lang": lang}))


def contract_argv(
    contract: str,
    call: Any,
) -> list[str]:
    """Build an argv.

    :param contract: The contract.
    :param call: The call.
    """
    return cast("list[str]", _engine().call("contract argv", {"contract": contract, "call": call}))


def contract_lint(
    contract: str,
    argv: Sequence[str],
    *,
    env: Mapping[str, str] | None = None,
) -> types.Linted:
    """Check an argv.

    :param contract: The contract.
    :param argv: The argv, without a program name.
    :param env: The environment that the CLI will run in.
    """
    return cast("types.Linted", _engine().call("contract lint", {"contract": contract, "argv": argv, "env": env}))


def contract_drift(
    contract: str,
    current: Any,
) -> list[types.ContractDifference]:
    """Compare a contract with a newer one.

    :param contract: The contract.
    :param current: The newer contract or a manifest, or the text of either.
    """
    return cast("list[types.ContractDifference]", _engine().call("contract drift", {"contract": contract, "current": current}))


def contract_check(
    contract: str,
    current: Any,
) -> None:
    """Compare a contract with a newer one.

    :param contract: The contract.
    :param current: The newer contract or a manifest, or the text of either.
    """
    return cast("None", _engine().call("contract check", {"contract": contract, "current": current}))


def contract_accepts(
    contract: str,
    command: str,
    flag: str,
) -> bool:
    """Tell whether a command takes a flag.

    :param contract: The contract.
    :param command: The command.
    :param flag: The flag.
    """
    return cast("bool", _engine().call("contract accepts", {"contract": contract, "command": command, "flag": flag}))


def contract_commands(
    contract: str,
    modeless: bool,
) -> list[str]:
    """List a contract's commands.

    :param contract: The contract.
    :param modeless: List only those that take no mode.
    """
    return cast("list[str]", _engine().call("contract commands", {"contract": contract, "modeless": modeless}))


async def grade(
    run: Any,
    *,
    task: Any | None = None,
    budget: int | None = None,
    ocr: bool | Callable[[str], str | Awaitable[str]] | None = None,
    judge: str | Callable[[types.JudgeRequest], object] | None = None,
    reply: Any | None = None,
    base_url: str | None = None,
    api_key: str | None = None,
    images: types.ImageChoice | None = None,
    max_images: int | None = None,
    thinking_budget: int | None = None,
    max_tokens: int | None = None,
    timeout: int | None = None,
    pass_mode: types.PassMode | None = None,
    checklist: bool | None = None,
    relaxed: bool | None = None,
) -> types.Verdict:
    """Grade a recorded run. A judge that fails gives an ungraded verdict, not an error.

    :param run: The path of a run's folder or file; a run file's content; or `{files: {NAME:
    CONTENT}}`.
    :param task: A task to lay over the run's own: an object, an instruction, or a task file's
    path.
    :param budget: How many characters of evidence the judge sees (default 80000).
    :param ocr: Read the text in screenshots: true for Tesseract, or a function from base64 to
    text.
    :param judge: `rules` (the default), `openai/MODEL`, `google/MODEL`, `anthropic/MODEL`, or
    a function that gives a model's reply to a request.
    :param reply: A recorded reply to use in place of a call: a line of a batch's output, a
    provider's response, or a verdict's `judgeReply`.
    :param base_url: The address of a server that speaks the provider's protocol.
    :param api_key: The provider's key (default: from the environment).
    :param images: How screenshots are chosen (default recency).
    :param max_images: How many screenshots the judge sees (default 4).
    :param thinking_budget: How many tokens the judge may think for.
    :param max_tokens: How many tokens the judge may write, besides its thinking budget
    (default 8192).
    :param timeout: How many milliseconds one attempt may take (default 60000).
    :param pass_mode: What a run needs to pass (default outcome).
    :param checklist: Split the task into requirements, and judge each on its own.
    :param relaxed: Pass an unresolved run if no check failed and its process score is at
    least 0.8.
    """
    return cast("types.Verdict", await _start("grade", {"run": run, "task": task, "budget": budget, "ocr": ocr, "judge": judge, "reply": reply, "baseUrl": base_url, "apiKey": api_key, "images": images, "maxImages": max_images, "thinkingBudget": thinking_budget, "maxTokens": max_tokens, "timeout": timeout, "passMode": pass_mode, "checklist": checklist, "relaxed": relaxed}))


async def evidence(
    run: Any,
    *,
    task: Any | None = None,
    budget: int | None = None,
    ocr: bool | Callable[[str], str | Awaitable[str]] | None = None,
) -> types.Evidence:
    """Give what a judge would see of a run's observations.

    :param run: The path of a run's folder or file; a run file's content; or `{files: {NAME:
    CONTENT}}`.
    :param task: A task to lay over the run's own: an object, an instruction, or a task file's
    path.
    :param budget: How many characters of evidence the judge sees (default 80000).
    :param ocr: Read the text in screenshots: true for Tesseract, or a function from base64 to
    text.
    """
    return cast("types.Evidence", await _start("evidence", {"run": run, "task": task, "budget": budget, "ocr": ocr}))


async def batch_request(
    run: Any,
    *,
    task: Any | None = None,
    budget: int | None = None,
    ocr: bool | Callable[[str], str | Awaitable[str]] | None = None,
    judge: str | None = None,
    images: types.ImageChoice | None = None,
    max_images: int | None = None,
    thinking_budget: int | None = None,
    max_tokens: int | None = None,
    checklist: bool | None = None,
) -> Any:
    """Give a run's line for a file of requests in OpenAI's batch format.

    :param run: The path of a run's folder or file; a run file's content; or `{files: {NAME:
    CONTENT}}`.
    :param task: A task to lay over the run's own: an object, an instruction, or a task file's
    path.
    :param budget: How many characters of evidence the judge sees (default 80000).
    :param ocr: Read the text in screenshots: true for Tesseract, or a function from base64 to
    text.
    :param judge: The model to name in the request, as `openai/MODEL`.
    :param images: How screenshots are chosen (default recency).
    :param max_images: How many screenshots the judge sees (default 4).
    :param thinking_budget: How many tokens the judge may think for.
    :param max_tokens: How many tokens the judge may write, besides its thinking budget
    (default 8192).
    :param checklist: Split the task into requirements, and judge each on its own.
    """
    return await _start("batch request", {"run": run, "task": task, "budget": budget, "ocr": ocr, "judge": judge, "images": images, "maxImages": max_images, "thinkingBudget": thinking_budget, "maxTokens": max_tokens, "checklist": checklist})


async def connect_transport(
    transport: types.HostTransport,
    options: types.ConnectOptions,
) -> int:
    """Drive the browser, or the single page, at the far end of the caller's transport.

    :param transport: The transport.
    :param options: How to connect.
    """
    return cast("int", await _start("connect transport", {"transport": transport, "options": options}))


async def browse_with(
    run: Callable[[Sequence[str]], types.FinishedProcess | Awaitable[types.FinishedProcess]],
    options: types.BrowseOptions,
) -> int:
    """Drive a browser through a `browse` CLI that the caller's function runs.

    :param run: Runs `browse` with these arguments.
    :param options: How to use it.
    """
    return cast("int", await _start("browse with", {"run": run, "options": options}))


async def end_session(
    session: int,
) -> None:
    """Close a session, and if that works, let go of it.

    :param session: The number that it is kept under.
    """
    return cast("None", await _start("end session", {"session": session}))


async def close_all(
) -> None:
    """Close every browser and session, because the program is ending."""
    return cast("None", await _start("close all", {}))
