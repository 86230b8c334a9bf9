"""The suite as an Inspect AI task. Serve `site/` on port 8000, then:

pip install 'tabhand[inspect]'
inspect eval inspect_task.py --model openai/MODEL
"""

import json
from pathlib import Path

from inspect_ai import Task, task
from inspect_ai.dataset import Sample
from tabhand.harness.inspect_ai import browser_solver, run_scorer


@task
def tea_shop(tasks: str = "tasks.jsonl") -> Task:
    rows = [json.loads(line) for line in Path(tasks).read_text().splitlines()]
    samples = [Sample(row["instruction"], id=row["id"], metadata={"task": row}) for row in rows]
    return Task(samples, solver=browser_solver(max_steps=30), scorer=run_scorer())
