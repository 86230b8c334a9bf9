"""Routing the core's messages to whoever waits for them, in a thread or in an event loop."""

from __future__ import annotations

import itertools
import json
import os
import threading
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple, Protocol

from tabhand._error import TabhandError, describe, from_json
from tabhand._native import Core
from tabhand._params import Function, encode, usage

next_number = itertools.count(1).__next__
"""A number that no call or link has had, in this process or in the one it was forked from."""


class Outcome(NamedTuple):
    """How a call ended."""

    kind: str
    text: str

    def unwrap(self) -> Any:
        if self.kind == "failed":
            raise from_json(json.loads(self.text))
        return json.loads(self.text)


@dataclass(frozen=True)
class Immediate:
    """A function of this package that only queues work, and so may run in the router."""

    function: Callable[[Any], None]

    def __call__(self, argument: Any = None) -> None:
        self.function(argument)


@dataclass(frozen=True)
class Invocation:
    """One call of a user's function."""

    core: Core
    functions: list[Function]
    index: int
    argument: Any
    question: int

    def begin(self) -> Any:
        function = self.functions[self.index]
        return function() if self.argument is None else function(self.argument)

    def succeed(self, result: object) -> None:
        if self.question:
            self.core.answer(self.question, False, encode("a callback", result, self.functions))

    def fail(self, error: BaseException) -> None:
        failure = error.to_json() if isinstance(error, TabhandError) else {"error": describe(error)}
        self.core.answer(self.question, True, json.dumps(failure))


class Waiter(Protocol):
    """Whoever made a call. The router calls these, so they must neither block nor raise."""

    def invoke(self, invocation: Invocation) -> None: ...

    def finish(self, outcome: Outcome) -> None: ...


class Engine:
    """The core, and the thread that routes its messages."""

    def __init__(self) -> None:
        self.core = Core()
        self.started = False
        self._calls: dict[int, tuple[Waiter, list[Function]]] = {}
        self._routing = threading.RLock()

    def call(self, name: str, params: Mapping[str, object]) -> Any:
        """Runs a synchronous function."""
        kind, _, text, _, _ = self.core.call(name, encode(name, params, []))
        return Outcome(kind, text).unwrap()

    def start(self, call: int, target: int, name: str, params: object, waiter: Waiter) -> None:
        """Starts a function or, with a `target`, one of that object's commands."""
        if not isinstance(name, str) or not name.isprintable():
            raise usage("a command's name must be a string")
        functions: list[Function] = []
        text = encode(name, params, functions)
        with self._routing:
            if not self.started:
                threading.Thread(target=self._listen, name="tabhand", daemon=True).start()
                self.started = True
            self.core.start(call, target, name, text)
            self._calls[call] = (waiter, functions)

    def route(self) -> None:
        """Hands on every message that has been posted so far."""
        with self._routing:
            for kind, call, text, index, question in self.core.take():
                if call not in self._calls:
                    continue
                waiter, functions = self._calls[call]
                if kind == "release":
                    del self._calls[call]
                elif kind != "invoke":
                    waiter.finish(Outcome(kind, text))
                elif isinstance(functions[index], Immediate):
                    functions[index](json.loads(text))
                else:
                    argument = json.loads(text)
                    waiter.invoke(Invocation(self.core, functions, index, argument, question))

    def _listen(self) -> None:
        while True:
            self.core.wait()
            self.route()


_engine = Engine()


def engine() -> Engine:
    return _engine


def _start_afresh() -> None:
    global _engine
    _engine = Engine()


# A forked child has none of its parent's threads, and no business with its browsers.
if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_start_afresh)
