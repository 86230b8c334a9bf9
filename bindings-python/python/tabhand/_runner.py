"""What the generated command methods stand on."""

from __future__ import annotations

import base64
from abc import ABC, abstractmethod
from collections.abc import Mapping
from typing import Any


class Runner(ABC):
    """Something that runs commands."""

    @abstractmethod
    def run(self, name: str, params: Mapping[str, Any] | None = None) -> Any:
        """Runs a command by name, such as `"tab new"`, with camelCase parameters.

        It gives what `tabhand --json` prints.
        """


class AsyncRunner(ABC):
    """Something that runs commands, for asyncio."""

    @abstractmethod
    async def run(self, name: str, params: Mapping[str, Any] | None = None) -> Any:
        """Runs a command by name, such as `"tab new"`, with camelCase parameters.

        It gives what `tabhand --json` prints.
        """


def picture(result: Mapping[str, str]) -> bytes:
    if "saved" in result:
        with open(result["saved"], "rb") as file:
            return file.read()
    return base64.b64decode(result["base64"])
