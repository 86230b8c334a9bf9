"""A Gymnasium environment: actions are commands, and the reward is the verdict."""

from __future__ import annotations

import json
import os
import queue
import threading
from collections.abc import Mapping
from concurrent.futures import Future
from typing import Any

import gymnasium
from gymnasium import spaces

import tabhand
from tabhand._generated import functions
from tabhand._suite import Ended, Setup, Tasks, pass_on
from tabhand.harness._assignment import assign
from tabhand.harness._evaluator import Evaluator
from tabhand.types import AgentTask, Assignment, Effort

_DAY = 86_400


class AnyText(spaces.Text):
    """Any string. Its samples are short and plain."""

    def __init__(self) -> None:
        super().__init__(max_length=20)

    def contains(self, x: Any) -> bool:
        return isinstance(x, str)


class _Episode:
    """A suite's trial, played in a thread whose agent only hands its browser over and waits."""

    def __init__(self, session: tabhand.Session, trial: Assignment, setup: Setup | None) -> None:
        self.folder = trial["folder"]
        self._answer: Future[str] = Future()
        self._effort: Future[Effort] = Future()
        begun: queue.SimpleQueue[tabhand.Browser | None] = queue.SimpleQueue()

        def agent(browser: tabhand.Browser, _: AgentTask) -> str:
            begun.put(browser)
            return self._answer.result()

        def play() -> None:
            try:
                number, passed = session._number(), pass_on(agent, setup)
                self._effort.set_result(functions.play_trial(number, trial, passed))
            except Exception as error:
                self._effort.set_exception(error)
            begun.put(None)

        threading.Thread(target=play, daemon=True).start()
        browser = begun.get()
        if browser is None:
            raise self._effort.exception() or RuntimeError("the episode didn't begin")
        self.browser = browser

    def is_over(self) -> bool:
        return self._effort.done()

    def end(self, answer: str | Ended) -> BaseException | None:
        """Waits for the run to be written, and gives the browser's failure if there was one."""
        if isinstance(answer, Ended):
            self._answer.set_exception(answer)
        else:
            self._answer.set_result(answer)
        return self._effort.exception()


class BrowserEnv(gymnasium.Env[str, str]):
    """Each episode is one trial of a task, in a fresh browser.

    An action is a command as the command line spells it (`click @e3`) or as a batch's step
    (`{"command": "click", "selector": "@e3"}`), and `answer TEXT` ends the episode. An observation
    is the command's result or its error. The last reward is 1 if the run passes, and all others 0.
    """

    def __init__(
        self,
        tasks: Tasks,
        *,
        max_steps: int = 30,
        runs: str | os.PathLike[str] = "runs",
        evaluator: Evaluator | None = None,
        setup: Setup | None = None,
        state: str | os.PathLike[str] | None = None,
        screenshots: bool = False,
        allow_any_url: bool = False,
        **session_options: Any,
    ) -> None:
        """Starts nothing. `runs` is where the episodes are recorded."""
        self.action_space, self.observation_space = AnyText(), AnyText()
        self._tasks = {str(task.get("id")): task for task in functions.read_tasks(tasks)}
        self._session = tabhand.Session(**session_options)
        self._evaluator, self._setup = evaluator or Evaluator(), setup
        self._rules = {"taskTimeout": _DAY, "state": state, "screenshots": screenshots}
        self._runs, self._max_steps, self._allow_any_url = runs, max_steps, allow_any_url
        self._episode: _Episode | None = None
        self._steps = 0

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[str, dict[str, Any]]:
        """Begins the task `options["taskId"]`, or else one at random, and shows it and its page."""
        super().reset(seed=seed)
        self._abandon()
        ids = list(self._tasks)
        task_id = (options or {}).get("taskId") or ids[self.np_random.integers(len(ids))]
        if task_id not in self._tasks:
            raise ValueError(f"no task has the id {task_id!r}")
        task = self._tasks[task_id]
        trial = assign(task, 1, self._runs, **self._rules)
        self._episode, self._steps = _Episode(self._session, trial, self._setup), 0
        page = self._episode.browser.snapshot()["text"]
        instruction = task.get("instruction")
        return f"Task: {instruction}\n\n{page}", {"taskId": task_id, "instruction": instruction}

    def step(self, action: str) -> tuple[str, float, bool, bool, dict[str, Any]]:
        """Runs one action. The last step's info has the `verdict`, and the `run`'s folder."""
        episode = self._episode
        if episode is None:
            raise gymnasium.error.ResetNeeded("call reset before step")
        if isinstance(action, Mapping):
            action = json.dumps(dict(action))
        word, *rest = action.split(maxsplit=1) or [""]
        if word == "answer":
            return self._finish(episode, "", "".join(rest))
        observation = self._run(episode.browser, action)
        self._steps += 1
        if self._steps >= self._max_steps or episode.is_over():
            return self._finish(episode, observation, Ended("step_limit"))
        return observation, 0.0, False, False, {}

    def close(self) -> None:
        self._abandon()
        self._session.close()

    def _run(self, browser: tabhand.Browser, action: str) -> str:
        try:
            is_json = action.lstrip().startswith("{")
            command = json.loads(action) if is_json else functions.parse_command(action)
        except (ValueError, tabhand.TabhandError) as error:
            return f"usage: {error}"
        call = {"arguments": command, "allowAnyUrl": self._allow_any_url}
        return str(browser.run("call tool", call)["text"])

    def _finish(
        self, episode: _Episode, observation: str, answer: str | Ended
    ) -> tuple[str, float, bool, bool, dict[str, Any]]:
        self._episode = None
        failure = episode.end(answer)
        if isinstance(failure, tabhand.TabhandError):
            verdict = tabhand.ungraded_verdict(os.path.basename(episode.folder), failure.to_json())
        else:
            verdict = self._evaluator(episode.folder)
        terminated = isinstance(answer, str) and failure is None
        info = {"verdict": verdict, "run": episode.folder}
        return (
            observation,
            float(verdict["outcomeSuccess"] is True),
            terminated,
            not terminated,
            info,
        )

    def _abandon(self) -> None:
        episode, self._episode = self._episode, None
        if episode:
            episode.end(Ended("gave_up"))
