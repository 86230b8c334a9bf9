"""Contracts of oclif command lines."""

from __future__ import annotations

import json
import os
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any, Generic, Literal, TypeAlias, TypedDict

from tabhand._generated import functions
from tabhand.types import ContractDifference, Linted

JsonSource: TypeAlias = str | bytes | Mapping[str, Any]
"""A JSON file, as its text, its bytes or its parsed value."""

_Word: TypeAlias = str | int | float


class _OptionalKeys(TypedDict, total=False):
    args: Mapping[str, _Word | Sequence[_Word] | None] | Sequence[_Word]
    """Its arguments, by name or in order."""
    flags: Mapping[str, bool | _Word | Sequence[_Word] | None]
    """Its flags by name, without dashes."""
    rest: Sequence[_Word]
    """Positionals after the declared ones, for a command that isn't strict."""
    mode: Literal["local", "remote"] | None
    """Becomes `--local` or `--remote`, if the command declares that as a boolean."""
    session: str | None
    """Becomes `--session`, if the command declares that as an option."""
    env: Mapping[str, str]
    """The environment that the CLI will run in, whose variables may set flags (default: none)."""


class ContractCall(_OptionalKeys):
    """One use of a command. `contract generate --lang py` writes a stricter type for one CLI."""

    command: str
    """The command's id or alias, its words separated by colons or spaces."""


if TYPE_CHECKING:
    from typing_extensions import Self, TypeVar

    _Call = TypeVar("_Call", default=ContractCall)
else:
    from typing import TypeVar

    _Call = TypeVar("_Call")


def _plain(source: object) -> Any:
    if isinstance(source, Contract):
        return source.generate()
    return source.decode(errors="replace") if isinstance(source, bytes) else source


class Contract(Generic[_Call]):
    """The commands, arguments and flags of one oclif CLI."""

    def __init__(self, contract: JsonSource) -> None:
        """Takes what `generate`, `to_json` or `tabhand contract generate` gave."""
        self._json = functions.contract_generate(_plain(contract))

    @classmethod
    def from_manifest(
        cls,
        manifest: JsonSource,
        *,
        package_json: JsonSource | None = None,
        topic_separator: Literal[":", " "] | None = None,
    ) -> Self:
        """The contract of an `oclif.manifest.json`.

        :param package_json: The CLI's `package.json`, which gives its separator and help flags.
        :param topic_separator: What separates the words of a command. If that is unknown, an argv
            starts with the id.
        """
        return cls(
            functions.contract_from_manifest(
                _plain(manifest), package_json=_plain(package_json), topic_separator=topic_separator
            )
        )

    @classmethod
    def load(cls, path: str | os.PathLike[str]) -> Self:
        """Reads a contract file, a manifest file or an installed package's folder."""
        return cls(functions.contract_load(path))

    def argv(self, call: _Call) -> list[str]:
        """The arguments, without a program name, that oclif reads back as exactly `call`."""
        return functions.contract_argv(self._json, call)

    def lint(self, argv: Sequence[str], *, env: Mapping[str, str] | None = None) -> Linted:
        """What the CLI reads in `argv`, which has no program name. Raises if it would refuse."""
        return functions.contract_lint(self._json, argv, env=env)

    def drift(self, current: JsonSource | Contract[Any]) -> list[ContractDifference]:
        """How `current`, a manifest or a newer contract, differs. What breaks callers is first."""
        return functions.contract_drift(self._json, _plain(current))

    def check(self, current: JsonSource | Contract[Any]) -> None:
        """Raises `ContractDriftError`, listing every difference, unless `current` has none."""
        functions.contract_check(self._json, _plain(current))

    def accepts_flag(self, command: str, flag: str) -> bool:
        """Whether `command` exists and takes `flag`, given as `name`, `--name` or `-n`."""
        return functions.contract_accepts(self._json, command, flag)

    def commands(self) -> list[str]:
        """Every command's id, sorted."""
        return functions.contract_commands(self._json, False)

    def modeless_commands(self) -> list[str]:
        """The commands that declare neither `--local` nor `--remote` as a boolean."""
        return functions.contract_commands(self._json, True)

    def generate(self, lang: Literal["json", "ts", "py"] = "json") -> str:
        """The contract as a file: JSON, or a typed TypeScript or Python module."""
        return functions.contract_generate(self._json, lang)

    def to_json(self) -> dict[str, Any]:
        """The contract as data."""
        data: dict[str, Any] = json.loads(self._json)
        return data
