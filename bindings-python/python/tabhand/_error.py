"""The root of the exception hierarchy."""

from __future__ import annotations

from tabhand.types import ErrorCode, Failure


class TabhandError(Exception):
    """A failure: what went wrong, its kind, and what to do about it."""

    code: ErrorCode = "script_error"
    """The kind of failure. Each has a subclass."""

    def __init__(self, message: str, hint: str = "") -> None:
        super().__init__(message)
        self.message = message
        """What went wrong."""
        self.hint = hint
        """What to do next."""

    def to_json(self) -> Failure:
        """The failure as `tabhand --json` prints it."""
        return {"error": self.message, "code": self.code, "hint": self.hint}


def from_json(failure: Failure) -> TabhandError:
    kinds = TabhandError.__subclasses__()
    kind = next(kind for kind in kinds if kind.code == failure["code"])
    return kind(failure["error"], failure["hint"])


def describe(error: BaseException) -> str:
    """An exception on one line, in text that UTF-8 can hold."""
    return f"{type(error).__name__}: {error}".encode(errors="replace").decode()
