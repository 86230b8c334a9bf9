"""Running a suite, and grading, across the machines of a Ray cluster."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any

import ray
from ray.exceptions import WorkerCrashedError

import tabhand
from tabhand._generated import functions
from tabhand._params import camel_case
from tabhand._suite import Agent, Judge, Setup, Tasks, check_agent
from tabhand.harness._evaluator import Evaluator, Run, name_of
from tabhand.harness._worker import Job, play
from tabhand.types import (
    Assignment,
    Effort,
    SessionKeywords,
    SuiteKeywords,
    SuiteResult,
    TrialVerdict,
    Verdict,
)

if TYPE_CHECKING:
    from typing_extensions import Unpack

# A worker, and its Chrome with it, is replaced after this many trials.
_TRIALS_PER_WORKER = 200


def run_suite(
    tasks: Tasks,
    agent: Agent,
    *,
    setup: Setup | None = None,
    judge: Judge | None = None,
    on_trial: Callable[[TrialVerdict], object] | None = None,
    remote_options: Mapping[str, Any] | None = None,
    **options: Unpack[SuiteKeywords],
) -> SuiteResult:
    """As `tabhand.run_suite`, with each trial a Ray task and a Chrome for each worker.

    Runs come back through Ray and are graded here, so no disk is shared. A trial whose worker or
    node dies is tried once more. `remote_options`, such as `num_cpus`, go to Ray.
    """
    check_agent(agent)
    session = {key: it for key, it in options.items() if key in SessionKeywords.__annotations__}
    state = options.get("state")
    login = Path(state).read_bytes() if state and Path(state).is_file() else None
    job = ray.put(Job(agent, setup, session, login))
    remote = ray.remote(max_calls=_TRIALS_PER_WORKER, max_retries=0)(play)
    remote = remote.options(**(remote_options or {}))
    running: set[Any] = set()

    def play_there(assignment: Assignment) -> Effort:
        running.add(started := remote.remote(job, assignment))
        try:
            outcome, files = ray.get(started)
        finally:
            running.discard(started)
        for name, content in files.items():
            path = Path(assignment["folder"], name)
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content)
        if isinstance(outcome, tabhand.TabhandError):
            raise outcome
        effort: Effort = outcome
        return effort

    hooks: Any = {"play": play_there, "judge": judge, "onTrial": on_trial}
    try:
        return functions.run_suite(tasks, camel_case(options), hooks)
    finally:
        for started in list(running):
            ray.cancel(started)


def grade_runs(
    runs: Iterable[Run],
    evaluator: Evaluator | None = None,
    *,
    concurrency: int = 64,
    **remote_options: Any,
) -> list[Verdict]:
    """Grades each run as a Ray task, at most `concurrency` at once, and keeps their order.

    A path is read on the worker, so every machine must see it. A run whose worker dies on each of
    Ray's attempts is ungraded. `remote_options`, such as `num_cpus`, go to Ray.
    """
    if concurrency < 1:
        raise ValueError("concurrency must be at least 1")
    grade = ray.remote(_grade).options(**remote_options)
    shared = ray.put(evaluator or Evaluator())
    started: list[tuple[str, Any]] = []
    running: list[Any] = []
    for run in runs:
        if len(running) >= concurrency:
            _, running = ray.wait(running)
        running.append(grade.remote(shared, run))
        started.append((name_of(run), running[-1]))
    return [_collect(name, result) for name, result in started]


def _grade(evaluator: Evaluator, run: Run) -> Verdict:
    return evaluator(run)


def _collect(name: str, result: Any) -> Verdict:
    try:
        verdict: Verdict = ray.get(result)
    except WorkerCrashedError:
        lost = tabhand.TabhandError("the worker that was grading it died", "Grade it again.")
        return tabhand.ungraded_verdict(name, lost.to_json())
    return verdict
