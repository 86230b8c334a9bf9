"""Turning a method's arguments into the JSON that the core reads."""

from __future__ import annotations

import json
import os
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from tabhand._generated.errors import UsageError

Function = Callable[..., Any]


def usage(message: str) -> UsageError:
    return UsageError(message, "See its documentation.")


def camel_case(keywords: Mapping[str, object]) -> Any:
    """Keyword arguments under the names that JSON gives them."""

    def rename(keyword: str) -> str:
        first, *rest = keyword.split("_")
        return first + "".join(word.capitalize() for word in rest)

    return {rename(keyword): value for keyword, value in keywords.items() if value is not None}


def encode(name: str, value: object, functions: list[Function]) -> str:
    """`value` as JSON. Functions in it are added to `functions`, and written as their index."""

    def convert(part: object) -> object:
        if isinstance(part, os.PathLike):
            return os.fsdecode(part)
        if isinstance(part, Mapping):
            return dict(part)
        if isinstance(part, Sequence) and not isinstance(part, bytes | bytearray):
            return list(part)
        if callable(part):
            functions.append(part)
            return {"$function": len(functions) - 1}
        raise TypeError(f"a value of type {type(part).__name__} isn't JSON")

    try:
        return json.dumps(value, default=convert, allow_nan=False)
    except (TypeError, ValueError, RecursionError) as error:
        raise usage(f"{name}: {error}") from None
