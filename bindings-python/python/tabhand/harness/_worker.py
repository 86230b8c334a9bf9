"""Playing a suite's trials in a worker process, which keeps its Chrome while they keep coming."""

from __future__ import annotations

import tempfile
import threading
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import tabhand
from tabhand._generated import functions
from tabhand._suite import Agent, Setup, pass_on
from tabhand.types import Assignment, Effort

# Nothing tells a worker that a suite has ended.
_IDLE_SECONDS = 5


@dataclass(frozen=True)
class Job:
    """What all of a suite's trials share."""

    agent: Agent
    setup: Setup | None
    session_options: dict[str, Any]
    login: bytes | None


class _Chrome:
    def __init__(self) -> None:
        self.lock = threading.Lock()
        self.session: tabhand.Session | None = None
        self.options: dict[str, Any] = {}
        self.trials = 0

    def session_for(self, options: dict[str, Any]) -> tabhand.Session:
        if self.session is None or options != self.options:
            self.close()
            self.session, self.options = tabhand.Session(**options), options
        return self.session

    def close_if_idle_since(self, trials: int) -> None:
        with self.lock:
            if self.trials == trials:
                self.close()

    def close(self) -> None:
        session, self.session = self.session, None
        if session:
            session.__exit__()


_chrome = _Chrome()


def play(job: Job, given: Assignment) -> tuple[Effort | tabhand.TabhandError, dict[str, bytes]]:
    """Gives the agent's effort, or why there is none, and the files of the run."""
    with _chrome.lock, tempfile.TemporaryDirectory() as scratch:
        folder, login = Path(scratch, "run"), Path(scratch, "login.json")
        login.write_bytes(job.login or b"")
        rules = given["rules"].copy()
        rules["state"] = str(login) if job.login else None
        assignment: Assignment = {**given, "folder": str(folder), "rules": rules}
        outcome: Effort | tabhand.TabhandError
        try:
            session = _chrome.session_for(job.session_options)._number()
            outcome = functions.play_trial(session, assignment, pass_on(job.agent, job.setup))
        except tabhand.TabhandError as error:
            outcome = error
            _chrome.close()
        _chrome.trials += 1
        timer = threading.Timer(_IDLE_SECONDS, _chrome.close_if_idle_since, [_chrome.trials])
        timer.daemon = True
        timer.start()
        files = (it for it in folder.rglob("*") if it.is_file())
        return outcome, {it.relative_to(folder).as_posix(): it.read_bytes() for it in files}
