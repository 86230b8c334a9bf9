"""Grading across the machines of a Ray cluster."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

import ray
from ray.exceptions import WorkerCrashedError

import tabhand
from tabhand.harness._evaluator import Evaluator, Run, name_of
from tabhand.types import Verdict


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
