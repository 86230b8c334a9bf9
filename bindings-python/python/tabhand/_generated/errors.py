# Generated from the command and function tables by `make bindings`. Don't edit.
# ruff: noqa
# fmt: off
"""An exception for each error code."""

from tabhand._error import TabhandError

__all__ = [
    "UsageError",
    "InvalidInputError",
    "LimitExceededError",
    "NotFoundError",
    "AmbiguousError",
    "StaleRefError",
    "NotActionableError",
    "DialogOpenError",
    "TimeoutError",
    "NavigationFailedError",
    "ScriptError",
    "BlockedError",
    "BrowserGoneError",
    "CleanupFailedError",
    "ReleaseFailedError",
    "ContractDriftError",
    "UnsupportedError",
]


class UsageError(TabhandError):
    """A failure with the code `usage`. See `tabhand --help`."""

    code = "usage"


class InvalidInputError(TabhandError):
    """A failure with the code `invalid_input`. Correct the value and try again."""

    code = "invalid_input"


class LimitExceededError(TabhandError):
    """A failure with the code `limit_exceeded`. Send less at a time."""

    code = "limit_exceeded"


class NotFoundError(TabhandError):
    """A failure with the code `not_found`. Run `snapshot` to see what is there."""

    code = "not_found"


class AmbiguousError(TabhandError):
    """A failure with the code `ambiguous`. Name one of the candidates."""

    code = "ambiguous"


class StaleRefError(TabhandError):
    """A failure with the code `stale_ref`. Run `snapshot` for current refs."""

    code = "stale_ref"


class NotActionableError(TabhandError):
    """A failure with the code `not_actionable`. Run `snapshot` to see the state of the page."""

    code = "not_actionable"


class DialogOpenError(TabhandError):
    """A failure with the code `dialog_open`. Answer it with `dialog accept` or `dialog dismiss`."""

    code = "dialog_open"


class TimeoutError(TabhandError):
    """A failure with the code `timeout`. Check the page with `diff`, or allow longer with
    `--timeout`.
    """

    code = "timeout"


class NavigationFailedError(TabhandError):
    """A failure with the code `navigation_failed`. Check the address, and that its server is
    running.
    """

    code = "navigation_failed"


class ScriptError(TabhandError):
    """A failure with the code `script_error`. Correct the script and try again."""

    code = "script_error"


class BlockedError(TabhandError):
    """A failure with the code `blocked`. A policy of this session refuses that."""

    code = "blocked"


class BrowserGoneError(TabhandError):
    """A failure with the code `browser_gone`. Open a page to start again."""

    code = "browser_gone"


class CleanupFailedError(TabhandError):
    """A failure with the code `cleanup_failed`. Run `tabhand doctor` to see what is left."""

    code = "cleanup_failed"


class ReleaseFailedError(TabhandError):
    """A failure with the code `release_failed`. Run `tabhand stop` to try the release again."""

    code = "release_failed"


class ContractDriftError(TabhandError):
    """A failure with the code `contract_drift`. Generate the contract again."""

    code = "contract_drift"


class UnsupportedError(TabhandError):
    """A failure with the code `unsupported`. This back end can't do that."""

    code = "unsupported"
