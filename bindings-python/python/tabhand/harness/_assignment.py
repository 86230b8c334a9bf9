"""What the adapters that play one trial at a time share."""

from __future__ import annotations

import os
import tempfile
from typing import Any

from tabhand.types import Assignment


def assign(task: Any, trial: int, runs: str | os.PathLike[str], **rules: Any) -> Assignment:
    """A trial of `task` under `rules`, with a new folder in `runs`."""
    os.makedirs(runs, exist_ok=True)
    name = "".join(it if it.isalnum() else "-" for it in task["id"][:40])
    folder = tempfile.mkdtemp(prefix=f"{name}-", dir=os.path.abspath(runs))
    given: Any = rules
    return {
        "id": os.path.basename(folder),
        "trial": trial,
        "task": task,
        "folder": folder,
        "rules": given,
    }
