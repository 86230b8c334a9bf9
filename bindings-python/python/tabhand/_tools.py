"""A browser's commands as tools for a model: the same that the MCP server offers."""

from __future__ import annotations

from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Generic, TypeVar, overload

from tabhand._generated import functions
from tabhand.types import ToolOutput

if TYPE_CHECKING:
    from tabhand._generated import aio_commands, commands

Output = TypeVar("Output")


@dataclass(frozen=True)
class Tool(Generic[Output]):
    """A tool's name, description and JSON Schema, and the function that runs it."""

    name: str
    description: str
    input_schema: Mapping[str, Any]
    read_only: bool
    execute: Callable[[Mapping[str, Any]], Output]
    """Takes a model's arguments. A failure is an output with `isError`, for the model to read."""


@overload
def tools(
    browser: commands.PageCommands, *, allow_any_url: bool = False, allow_any_file: bool = False
) -> list[Tool[ToolOutput]]: ...


@overload
def tools(
    browser: aio_commands.PageCommands, *, allow_any_url: bool = False, allow_any_file: bool = False
) -> list[Tool[Awaitable[ToolOutput]]]: ...


def tools(
    browser: Any, *, allow_any_url: bool = False, allow_any_file: bool = False
) -> list[Tool[Any]]:
    """The tools that drive a browser or a session. For one of `tabhand.aio`, they are awaited.

    :param allow_any_url: Let the model open `file:` and browser-internal URLs.
    :param allow_any_file: Let it read and write files outside the working directory.
    """
    run, reach = browser.run, {"allowAnyUrl": allow_any_url, "allowAnyFile": allow_any_file}

    def caller(name: str) -> Callable[[Mapping[str, Any]], Any]:
        return lambda arguments: run("call tool", {"name": name, "arguments": arguments, **reach})

    return [
        Tool(it["name"], it["description"], it["inputSchema"], it["readOnly"], caller(it["name"]))
        for it in functions.list_tools()
    ]
