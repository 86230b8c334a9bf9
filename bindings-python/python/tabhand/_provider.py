"""The user's own code for a session, and how it is passed to the core."""

from __future__ import annotations

import inspect
from collections.abc import Awaitable, Callable
from typing import Any, Protocol

from tabhand._params import usage


class Provider(Protocol):
    """A source of browsers of your own. Ids are shown and may be stored, so they hold no secret.

    It may also have `find(tag)`, which gives the ids of the browsers made with a tag;
    `outlives_host`, true if its browsers go on running without this process, so that they are
    recorded and rejoined; and `mode`, its name in results.
    """

    def create(self, tag: str, /) -> str | Awaitable[str]:
        """Makes one browser, and gives its id. No two calls share a tag."""

    def connect(self, id: str, /) -> str | int | Awaitable[str | int]:
        """Gives the browser's CDP address."""

    def release(self, id: str, /) -> object:
        """Ends the browser, and raises unless it is known to be over. It may be called again."""


def hooks(provider: Provider | None, on_close: Callable[[], object] | None) -> Any:
    """The two as the core takes them."""
    if on_close is not None and not callable(on_close):
        raise usage("Session: on_close must be callable")
    return {
        "provider": None if provider is None else _pass_on(provider),
        "onClose": None if on_close is None else _then(on_close, lambda _: None),
    }


def _pass_on(provider: Provider) -> dict[str, object]:
    for method in ("create", "connect", "release"):
        if not callable(getattr(provider, method, None)):
            raise usage(f"a provider needs `{method}`")
    return {
        "mode": getattr(provider, "mode", None),
        "outlivesHost": getattr(provider, "outlives_host", None),
        "create": provider.create,
        "connect": _then(provider.connect, lambda address: {"address": str(address)}),
        "release": _then(provider.release, lambda _: None),
        "find": getattr(provider, "find", None),
    }


def _then(function: Callable[..., object], convert: Callable[[object], object]) -> object:
    """`function` with its result converted, whether or not that has to be awaited."""

    async def later(result: Awaitable[object]) -> object:
        return convert(await result)

    def call(*arguments: object) -> object:
        result = function(*arguments)
        return later(result) if inspect.isawaitable(result) else convert(result)

    return call
