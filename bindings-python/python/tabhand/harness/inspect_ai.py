"""An Inspect AI scorer."""

from __future__ import annotations

from typing import Any

from inspect_ai.scorer import CORRECT, INCORRECT, Score, Scorer, Target, accuracy, scorer, stderr
from inspect_ai.solver import TaskState

from tabhand.harness._evaluator import Evaluator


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
        task = {"instruction": state.input_text, "expectedAnswer": target.text or None}
        task.update(state.metadata.get("task") or {})
        verdict = await evaluator.grade_async(run, None if "task" in options else task)
        explanation, metadata = verdict["explanation"], {"verdict": verdict}
        if verdict["outcomeSuccess"] is None:
            return Score.unscored(explanation=explanation, metadata=metadata)
        value = CORRECT if verdict["outcomeSuccess"] else INCORRECT
        return Score(value=value, explanation=explanation, metadata=metadata)

    return score
