"""Grading options that can travel to another process."""

from __future__ import annotations

import inspect
import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import tabhand
from tabhand.types import Verdict

Run = str | os.PathLike[str] | Mapping[str, Any]
"""Whatever `tabhand.grade` takes: a path, a run file's content, or `{"files": …}`."""


class Evaluator:
    """`tabhand.grade` with its options fixed. It holds nothing else, so it can be pickled.

    A run that can't be read gives an ungraded verdict, so one broken run doesn't stop the rest.
    Without `api_key`, each process takes the judge's key from its own environment.
    """

    def __init__(self, **options: Any) -> None:
        # A misspelt option fails here, and not on every worker.
        inspect.signature(tabhand.grade).bind(None, **options)
        self._options = options

    def __call__(self, run: Run, task: Any = None) -> Verdict:
        """Grades `run`, with `task` in place of the evaluator's own if it is given."""
        try:
            return tabhand.grade(run, **self._with(task))
        except tabhand.TabhandError as error:
            return _ungraded(run, error)

    async def grade_async(self, run: Run, task: Any = None) -> Verdict:
        """The same, for asyncio."""
        try:
            return await tabhand.aio.grade(run, **self._with(task))
        except tabhand.TabhandError as error:
            return _ungraded(run, error)

    def _with(self, task: Any) -> dict[str, Any]:
        return self._options if task is None else {**self._options, "task": task}


def name_of(run: Run) -> str:
    """An id for a run whose own can't be read."""
    if isinstance(run, Mapping):
        return str(run.get("id", "run"))
    path = Path(run)
    return (path.stem if path.suffix in {".json", ".jsonl"} else path.name)[:200]


def _ungraded(run: Run, error: tabhand.TabhandError) -> Verdict:
    # Wrong options are no fault of the run's, and would leave every run ungraded.
    if error.code == "usage":
        raise error
    return tabhand.ungraded_verdict(name_of(run), error.to_json())
