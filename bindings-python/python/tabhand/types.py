# Generated from the command and function tables by `make bindings`. Don't edit.
# ruff: noqa
# fmt: off
"""The shapes of results and options, which are plain dictionaries."""

from __future__ import annotations

import os
from collections.abc import Awaitable, Callable, Mapping, Sequence
from typing import Any, Literal, TypeAlias, TypedDict, Union, cast


class AgentCall(TypedDict):
    """What an agent is called with."""
    browser: int
    """The number that its browser is kept under."""
    task: AgentTask
    """Its task."""


class _AgentFinishOptional(TypedDict, total=False):
    answer: str | None
    """Its answer."""
    ending: Ending | None
    """Its ending (default completed)."""
    cause: str | None
    """What made it crash."""


class AgentFinish(_AgentFinishOptional):
    """How an agent ended."""


class _AgentTaskOptional(TypedDict, total=False):
    initUrl: str | None
    """The page that the browser is on."""


class AgentTask(_AgentTaskOptional):
    """All that an agent is told of its task."""
    id: str
    """The task's id."""
    instruction: str
    """What to do."""
    trial: int
    """Which of the task's trials this is, from 1."""


class Anchor(TypedDict):
    """An exact value in the answer."""
    kind: str
    """`quote`, `price`, `number`, `date`, `identifier`, `url` or `name`."""
    value: str
    """The value as the answer spells it."""
    found: bool
    """Whether any observation holds it."""
    steps: list[int]
    """The first steps whose observations hold it."""
    spellings: list[str]
    """How the observations spell it."""


class Annotation(TypedDict):
    """A ref on a screenshot. Its box is in CSS pixels from the picture's top left corner."""
    ref: str
    """Such as `@e2`."""
    text: str
    """Its line in a snapshot, shortened."""
    x: float
    """Its left edge."""
    y: float
    """Its top edge."""
    width: float
    """Its width."""
    height: float
    """Its height."""


class _AnswerCheckOptional(TypedDict, total=False):
    equals: str | None
    """It is this."""
    oneOf: list[str] | None
    """It is one of these."""
    allOf: list[str] | None
    """It is a list of these, in any order."""
    number: float | None
    """It gives this number."""
    tolerance: float | None
    """How far from that number it may be (default 0)."""


class AnswerCheck(_AnswerCheckOptional):
    """What an answer must be. It has one key, or `number` and `tolerance`."""


class AnswerStructure(TypedDict):
    """The shape of an answer."""
    kind: str
    """`none`, `prose`, `list`, `table`, `delimited` or `json`."""
    records: int
    """How many records it has, without a header."""


class Assignment(TypedDict):
    """One trial to play."""
    id: str
    """The id of its run."""
    trial: int
    """Which of the task's trials it is, from 1."""
    task: Task
    """The whole task, which the agent never gets."""
    folder: str
    """The empty folder for its run."""
    rules: TrialRules
    """Its limits."""


class Attempts(TypedDict):
    """What k trials of one task give."""
    k: int
    """How many trials."""
    anyPass: float
    """pass@k: the chance that at least one passes."""
    allPass: float
    """pass^k: the chance that all pass."""
    tasks: int
    """How many tasks have k decided trials, and so enter these."""


class Batched(TypedDict):
    """The result of `batch`."""
    text: str
    """What plain output prints."""
    results: list[Any]
    """Each step's result."""


class _BrowseOptionsOptional(TypedDict, total=False):
    mode: Literal["local", "remote"] | None
    """Where the browser runs (default `local`, unless `flags` attach to one)."""
    session: str | None
    """The name of the `browse` session (default: a new one)."""
    flags: dict[str, Any] | None
    """More flags for every command that takes them, such as `{\"headed\": true}`."""
    checkTargets: bool | None
    """Check that the target is there and visible before `click` and `fill`, and the option
    before `select`, which `browse` reports as done regardless (default true). It costs one
    more run of the program.
    """


class BrowseOptions(_BrowseOptionsOptional):
    """How to use `browse`."""


class BrowseKeywords(TypedDict, total=False):
    """`BrowseOptions` as keyword arguments."""
    mode: Literal["local", "remote"] | None
    """Where the browser runs (default `local`, unless `flags` attach to one)."""
    session: str | None
    """The name of the `browse` session (default: a new one)."""
    flags: Mapping[str, Any] | None
    """More flags for every command that takes them, such as `{\"headed\": true}`."""
    check_targets: bool | None
    """Check that the target is there and visible before `click` and `fill`, and the option
    before `select`, which `browse` reports as done regardless (default true). It costs one
    more run of the program.
    """


_ChangeOptionalKeys = TypedDict("_ChangeOptionalKeys", {"from": "int | None"}, total=False)


class _ChangeOptional(TypedDict, total=False):
    to: int | None
    """Its index among the new snapshot's nodes, unless it was removed."""
    was: str | None
    """The ref that it had, if the page rebuilt it as a new element."""


class Change(_ChangeOptionalKeys, _ChangeOptional):
    """One difference between two snapshots.

    A node that is removed or moved takes along whatever is under it, except for nodes that
    have a change of their own.
    """
    op: Literal["add", "remove", "update", "move"]
    """What happened to the node."""
    node: SnapshotNode
    """The node as it is now or, if it was removed, as it was."""


class CheckResult(TypedDict):
    """The result of one check."""
    kind: str
    """The task's `urlContains`, `textPresent`, `textAbsent`, `field`, `script`, `request`,
    `answer` or `expectedAnswer`; the judge's `criticalPoint`, `constraints`, `deliverable` or
    `requirement`.
    """
    subject: str
    """What was looked for."""
    passed: bool | None
    """Null if the run doesn't show."""
    detail: str
    """What was found."""


class _CheckedOptional(TypedDict, total=False):
    snapshot: Snapshot | None
    """The new document, when there is one. `changes` is then empty."""


class Checked(_CheckedOptional):
    """The result of `check` or `uncheck`."""
    checked: bool
    """The control's state now."""
    text: str
    """What plain output prints."""
    changes: list[Change]
    """The changes that `text` shows."""
    events: list[PageEvent]
    """What happened that the tree doesn't show, such as a dialog, a download or a failed
    request.
    """
    via: Via
    """How input was delivered."""
    settled: bool
    """False if the page was still at work when the wait for it ended."""
    pending: list[PendingWork]
    """What was still at work. `wait settled` goes on waiting for it."""
    truncated: bool
    """Whether the budget left something out."""


class Citation(TypedDict):
    """A quotation that a verdict rests on."""
    quote: str
    """The quoted text."""
    verified: bool
    """Whether an observation holds it."""
    chunk: int | None
    """The index of the evidence chunk that holds it, or that the judge named."""
    step: int | None
    """The step of the observation that holds it."""
    source: ObservationSource | None
    """The kind of that observation."""


class _ClickedOptional(TypedDict, total=False):
    xpath: str | None
    """The XPath of the element under the pointer."""
    snapshot: Snapshot | None
    """The new document, when there is one. `changes` is then empty."""


class Clicked(_ClickedOptional):
    """The result of a click."""
    clicked: bool
    """Always true."""
    text: str
    """What plain output prints."""
    changes: list[Change]
    """The changes that `text` shows."""
    events: list[PageEvent]
    """What happened that the tree doesn't show, such as a dialog, a download or a failed
    request.
    """
    via: Via
    """How input was delivered."""
    settled: bool
    """False if the page was still at work when the wait for it ended."""
    pending: list[PendingWork]
    """What was still at work. `wait settled` goes on waiting for it."""
    truncated: bool
    """Whether the budget left something out."""


class Clipboard(TypedDict):
    """The clipboard's content."""
    text: str
    """Its text."""


class _ConnectOptionsOptional(TypedDict, total=False):
    targetId: str | None
    """The target id of the tab to start on (default: the first)."""
    timeout: int | None
    """Give up after this many milliseconds (default 30000)."""
    noPageHooks: bool | None
    """Put nothing in the pages' own world. Timers and messages to workers are then not followed."""
    cdpHeaders: list[str]
    """Headers for the connection to an address. Each is `NAME:VALUE`."""
    httpAuth: list[str]
    """Answer an origin's HTTP authentication. Each is `ORIGIN=USER:PASSWORD`."""
    headers: list[str]
    """Add a header to an origin's requests. Each is `ORIGIN=NAME:VALUE`."""
    ignoreCertErrors: bool
    """Open sites whose certificates are not valid."""
    permissions: list[str]
    """Grant these permissions, such as `notifications`. `ORIGIN=NAME` grants one to one origin."""
    initScripts: list[str]
    """Files of JavaScript to run in every document, before its own scripts."""
    replayHar: str | None
    """Serve every request from this HAR file, and refuse those that it lacks."""
    secrets: str | None
    """A JSON file of secrets, `{\"NAME\": {\"value\": \"…\", \"hosts\": [\"example.com\"]}}`.
    `{{NAME}}` in what is filled or typed then stands for the value, on those hosts only.
    """
    deny: list[str]
    """Refuse these commands. A first word, such as `cookies`, stands for all that begin with it."""
    readOnly: bool
    """Refuse every request but GET, HEAD and OPTIONS."""


class ConnectOptions(_ConnectOptionsOptional):
    """How to connect to a browser that is already running."""


class ConnectKeywords(TypedDict, total=False):
    """`ConnectOptions` as keyword arguments."""
    target_id: str | None
    """The target id of the tab to start on (default: the first)."""
    timeout: int | None
    """Give up after this many milliseconds (default 30000)."""
    no_page_hooks: bool | None
    """Put nothing in the pages' own world. Timers and messages to workers are then not followed."""
    cdp_headers: Sequence[str] | None
    """Headers for the connection to an address. Each is `NAME:VALUE`."""
    http_auth: Sequence[str] | None
    """Answer an origin's HTTP authentication. Each is `ORIGIN=USER:PASSWORD`."""
    headers: Sequence[str] | None
    """Add a header to an origin's requests. Each is `ORIGIN=NAME:VALUE`."""
    ignore_cert_errors: bool | None
    """Open sites whose certificates are not valid."""
    permissions: Sequence[str] | None
    """Grant these permissions, such as `notifications`. `ORIGIN=NAME` grants one to one origin."""
    init_scripts: Sequence[str] | None
    """Files of JavaScript to run in every document, before its own scripts."""
    replay_har: str | None
    """Serve every request from this HAR file, and refuse those that it lacks."""
    secrets: str | None
    """A JSON file of secrets, `{\"NAME\": {\"value\": \"…\", \"hosts\": [\"example.com\"]}}`.
    `{{NAME}}` in what is filled or typed then stands for the value, on those hosts only.
    """
    deny: Sequence[str] | None
    """Refuse these commands. A first word, such as `cookies`, stands for all that begin with it."""
    read_only: bool | None
    """Refuse every request but GET, HEAD and OPTIONS."""


class ConsoleMessage(TypedDict):
    """One console message or uncaught error."""
    level: Literal["debug", "log", "warning", "error"]
    """How serious it is."""
    text: str
    """What it says."""


class _ContentsOptional(TypedDict, total=False):
    ref: str | None
    """Its ref, if it can be acted on."""
    value: str | None
    """A field's value. A password's is masked."""
    hint: str | None
    """For a control with no label, the best clue to what it is."""
    level: int | None
    """A heading's level."""
    states: list[str]
    """Words such as `checked`, `disabled` and `invalid`."""
    tag: str | None
    """Its tag, unless it is a run of text or the page."""
    url: str | None
    """The address of a link, an image or the page."""
    next: str | None
    """The command that gives the rest."""
    notice: str | None
    """What the caller should know first, such as that the working directory has gone."""


class Contents(_ContentsOptional):
    """An element's details and text. `count` is in characters of the text."""
    name: str
    """The last segment of its path."""
    role: str
    """Its role, or `landmark`."""
    path: str
    """Its path, which any command takes as a target."""
    label: str
    """Its accessible name. For text, and for a box that holds only text, the text."""
    children: int
    """How many entries it holds."""
    text: str
    """Its visible text."""
    count: int
    """How many there are in all, whatever was skipped or left out."""
    truncated: bool
    """Whether the budget or the limit left some out."""


class ContractDifference(TypedDict):
    """One way in which a CLI no longer matches its contract."""
    kind: Literal["removed", "changed", "added"]
    """What happened."""
    command: str
    """The command's id; empty for the CLI as a whole."""
    text: str
    """The difference in words."""
    breaking: bool
    """Whether a call that the contract allows may now fail, or be read differently."""


class _CookieOptional(TypedDict, total=False):
    sameSite: Literal["Strict", "Lax", "None"] | None
    """Which requests from other sites carry it."""
    partitionKey: Any
    """The top-level site that it is kept for, if it is partitioned."""


class Cookie(_CookieOptional):
    """A cookie."""
    name: str
    """Its name."""
    value: str
    """Its value."""
    domain: str
    """Its host, or with a leading dot a domain and all under it."""
    path: str
    """The path that it is sent for."""
    expires: float
    """Seconds since 1970, or -1 for a cookie that ends with the browser."""
    httpOnly: bool
    """Whether scripts are kept from it."""
    secure: bool
    """Whether it is sent only over https."""


class CookieList(TypedDict):
    """Some cookies."""
    cookies: list[Cookie]
    """By domain and name."""


class CookiesChanged(TypedDict):
    """How many cookies were set or removed."""
    set: int
    """How many were set."""
    cleared: int
    """How many were removed."""


class Copied(TypedDict):
    """The result of `clipboard write`."""
    characters: int
    """How many characters were put there."""


class _CriterionOptional(TypedDict, total=False):
    condition: str | None
    """It counts only if this holds."""


class Criterion(_CriterionOptional):
    """One thing that earns points."""
    criterion: str
    """Its name."""
    description: str
    """What earns the points."""
    maxPoints: float
    """The most that it can earn."""


class _CriterionScoreOptional(TypedDict, total=False):
    conditionMet: bool | None
    """Whether its condition held. If not, it is in neither sum."""
    evidenceInsufficient: bool | None
    """Whether the evidence couldn't settle it."""


class CriterionScore(_CriterionScoreOptional):
    """The points for one criterion."""
    criterion: str
    """Its name."""
    maxPoints: float
    """The most that it could earn."""
    earnedPoints: float | None
    """What it earned; null if it wasn't scored."""
    explanation: str
    """Why."""


class DaemonState(TypedDict):
    """The result of `session daemon-start` and `session daemon-stop`."""
    daemon: str
    """`started` or `stopped`."""


class Diff(TypedDict):
    """What differs between two snapshots."""
    text: str
    """The changes as plain output prints them, or `no change`."""
    changes: list[Change]
    """The changes, in the new snapshot's order."""


class _DraggedOptional(TypedDict, total=False):
    fromXpath: str | None
    """The XPath of the element at the start."""
    toXpath: str | None
    """The XPath of the element at the end."""
    snapshot: Snapshot | None
    """The new document, when there is one. `changes` is then empty."""


class Dragged(_DraggedOptional):
    """The result of a drag."""
    dragged: bool
    """Always true."""
    text: str
    """What plain output prints."""
    changes: list[Change]
    """The changes that `text` shows."""
    events: list[PageEvent]
    """What happened that the tree doesn't show, such as a dialog, a download or a failed
    request.
    """
    via: Via
    """How input was delivered."""
    settled: bool
    """False if the page was still at work when the wait for it ended."""
    pending: list[PendingWork]
    """What was still at work. `wait settled` goes on waiting for it."""
    truncated: bool
    """Whether the budget left something out."""


class DroppedCookie(TypedDict):
    """A cookie of the file that the browser didn't keep."""
    name: str
    """Its name."""
    domain: str
    """Its domain."""
    reason: str
    """Why."""


class _EffectsOptional(TypedDict, total=False):
    snapshot: Snapshot | None
    """The new document, when there is one. `changes` is then empty."""


class Effects(_EffectsOptional):
    """What changed since the caller last looked."""
    text: str
    """What plain output prints."""
    changes: list[Change]
    """The changes that `text` shows."""
    events: list[PageEvent]
    """What happened that the tree doesn't show, such as a dialog, a download or a failed
    request.
    """
    via: Via
    """How input was delivered."""
    settled: bool
    """False if the page was still at work when the wait for it ended."""
    pending: list[PendingWork]
    """What was still at work. `wait settled` goes on waiting for it."""
    truncated: bool
    """Whether the budget left something out."""


class _EffortOptional(TypedDict, total=False):
    cause: str | None
    """What made it crash."""


class Effort(_EffortOptional):
    """What an agent spent on a trial, and how it ended."""
    ending: Ending
    """How it ended."""
    steps: int
    """How many commands it ran, a batch's steps each counted."""
    durationMs: int
    """How long it worked, in milliseconds."""
    charactersRead: int
    """The characters of text in the results that it was given."""


class _EmulatedOptional(TypedDict, total=False):
    snapshot: Snapshot | None
    """The new document, when there is one. `changes` is then empty."""


class Emulated(_EmulatedOptional):
    """The result of `emulate`."""
    emulating: list[str]
    """All that is emulated now, each as `what value`."""
    text: str
    """What plain output prints."""
    changes: list[Change]
    """The changes that `text` shows."""
    events: list[PageEvent]
    """What happened that the tree doesn't show, such as a dialog, a download or a failed
    request.
    """
    via: Via
    """How input was delivered."""
    settled: bool
    """False if the page was still at work when the wait for it ended."""
    pending: list[PendingWork]
    """What was still at work. `wait settled` goes on waiting for it."""
    truncated: bool
    """Whether the budget left something out."""


Ending: TypeAlias = Literal["unknown", "completed", "gave_up", "step_limit", "cut_short", "error", "timed_out", "crashed"]
"""Why a run ended."""


ErrorCode: TypeAlias = Literal["usage", "invalid_input", "limit_exceeded", "not_found", "ambiguous", "stale_ref", "not_actionable", "dialog_open", "timeout", "navigation_failed", "script_error", "blocked", "browser_gone", "cleanup_failed", "release_failed", "contract_drift", "unsupported"]
"""The kind of a failure."""


class _EvaluatedOptional(TypedDict, total=False):
    result: Any
    """The script's value; absent for `undefined`."""
    events: list[PageEvent] | None
    """The dialog that the script opened. It has no value until that is answered."""


class Evaluated(_EvaluatedOptional):
    """The result of `eval`."""


class Evidence(TypedDict):
    """What the judge would see of a run."""
    version: int
    """The version of this shape."""
    id: str
    """The run's id."""
    chunks: list[EvidenceChunk]
    """The chosen observations, in the order of the run. A citation's `chunk` indexes this."""
    actions: list[str]
    """What the agent did, a step a line. These are no observations, and can't be cited."""
    anchors: list[Anchor]
    """The exact values in the answer, and where each was seen."""
    truncated: bool
    """Whether the budget left something out."""


class _EvidenceChunkOptional(TypedDict, total=False):
    earlierSteps: list[int] | None
    """The earlier steps that saw the very same observation. Only its first chunk has them."""
    gapBefore: str | None
    """What the observation has just before it that isn't shown here."""
    gapAfter: str | None
    """The same for the rest of the observation, after its last chunk."""


class EvidenceChunk(_EvidenceChunkOptional):
    """A stretch of one observation."""
    step: int
    """The last step that saw it, from 0."""
    source: ObservationSource
    """The kind of observation."""
    moment: Moment
    """Whether it was seen before or after that step's action."""
    text: str
    """Its text."""


class Execution(TypedDict):
    """How a run went, apart from whether it succeeded."""
    version: int
    """The version of this shape."""
    terminationReason: Ending
    """Why it ended."""
    issues: list[str]
    """What went wrong in it or in its recording."""
    browserUsed: bool
    """Whether it saw any page."""
    steps: int
    """How many steps it has."""


class Exported(TypedDict):
    """The result of `export`."""
    code: str
    """The program."""


class Failure(TypedDict):
    """A failure: what went wrong, its kind, and what to do about it."""
    error: str
    """What went wrong."""
    code: ErrorCode
    """The kind of failure."""
    hint: str
    """What to do next."""


FailureClass: TypeAlias = Literal["agent", "environment", "task", "harness", "judge"]
"""Whose failure it was."""


class _FailurePointOptional(TypedDict, total=False):
    description: str | None
    """What happened."""


class FailurePoint(_FailurePointOptional):
    """The first step that went wrong."""
    stepIndex: int
    """The step, from 0."""
    errorCode: str
    """Stagehand's code for the kind of error, such as `2.3`."""
    category: str
    """The code's category."""


class _FilledOptional(TypedDict, total=False):
    value: str | None
    """What the field really holds. Absent for a password, and where an editor draws only part."""
    snapshot: Snapshot | None
    """The new document, when there is one. `changes` is then empty."""


class Filled(_FilledOptional):
    """The result of `fill`."""
    filled: bool
    """Always true."""
    pressedEnter: bool
    """Whether Enter was pressed."""
    text: str
    """What plain output prints."""
    changes: list[Change]
    """The changes that `text` shows."""
    events: list[PageEvent]
    """What happened that the tree doesn't show, such as a dialog, a download or a failed
    request.
    """
    via: Via
    """How input was delivered."""
    settled: bool
    """False if the page was still at work when the wait for it ended."""
    pending: list[PendingWork]
    """What was still at work. `wait settled` goes on waiting for it."""
    truncated: bool
    """Whether the budget left something out."""


class _FinishedProcessOptional(TypedDict, total=False):
    status: int | None
    """Its exit status; none if a signal ended it."""


class FinishedProcess(_FinishedProcessOptional):
    """What a program left when it ended."""
    stdout: str
    """What it wrote to standard output."""
    stderr: str
    """What it wrote to standard error."""


class _FocusedOptional(TypedDict, total=False):
    snapshot: Snapshot | None
    """The new document, when there is one. `changes` is then empty."""


class Focused(_FocusedOptional):
    """The result of `focus`."""
    focused: bool
    """Always true."""
    text: str
    """What plain output prints."""
    changes: list[Change]
    """The changes that `text` shows."""
    events: list[PageEvent]
    """What happened that the tree doesn't show, such as a dialog, a download or a failed
    request.
    """
    via: Via
    """How input was delivered."""
    settled: bool
    """False if the page was still at work when the wait for it ended."""
    pending: list[PendingWork]
    """What was still at work. `wait settled` goes on waiting for it."""
    truncated: bool
    """Whether the budget left something out."""


class _GotOptional(TypedDict, total=False):
    url: str | None
    """The page's address."""
    title: str | None
    """The page's title."""
    text: str | None
    """The visible text."""
    html: str | None
    """The inner HTML."""
    value: str | None
    """The field's value; a password's is masked."""
    attr: str | None
    """The attribute, or null if the element has none of that name. A password is masked."""
    markdown: str | None
    """The content as Markdown."""
    count: int | None
    """How many elements match."""
    x: int | None
    """The middle of the box, in CSS pixels from the viewport's left."""
    y: int | None
    """The middle of the box, in CSS pixels from the viewport's top."""
    left: int | None
    """The box's left edge."""
    top: int | None
    """The box's top edge."""
    width: int | None
    """The box's width."""
    height: int | None
    """The box's height."""
    visible: bool | None
    """Whether the element is visible."""
    checked: bool | None
    """Whether the element is checked."""
    enabled: bool | None
    """Whether the element is enabled."""


class Got(_GotOptional):
    """What `get` or `is` read: only the keys that were asked for."""


class _GradingSummaryOptional(TypedDict, total=False):
    labels: LabelAgreement | None
    """How the verdicts agree with the labels, if there are labels."""


class GradingSummary(_GradingSummaryOptional):
    """The totals of a set of verdicts."""
    version: int
    """The version of this shape."""
    runs: int
    """How many verdicts there are."""
    passed: int
    """How many passed."""
    failed: int
    """How many failed."""
    undecided: int
    """How many the `rules` judge couldn't decide, or whose site was down."""
    ungraded: int
    """How many couldn't be read, or lost their judge."""
    passRate: float | None
    """Passed over passed and failed; null if there are none."""
    passRateOverAll: float | None
    """Passed over all verdicts, as if every undecided or ungraded run had failed."""
    meanProcessScore: float | None
    """The mean of the process scores; null if there are none."""
    judgeCalls: int
    """Calls to the judge."""
    inputTokens: int
    """Tokens sent to it."""
    outputTokens: int
    """Tokens received from it."""


class Header(TypedDict):
    """An HTTP header."""
    name: str
    """Its name."""
    value: str
    """Its value."""


class _HostAgentOptional(TypedDict, total=False):
    setup: Callable[[AgentTask], object]
    """Runs before each trial."""


class HostAgent(_HostAgentOptional):
    """The user's agent, as a package passes it on."""
    work: Callable[[AgentCall], AgentFinish | Awaitable[AgentFinish]]
    """Works on a trial."""
    stop: Callable[[int], object]
    """Hears that the trial of the browser with this number is over."""


class _HostEndpointOptional(TypedDict, total=False):
    address: str | None
    """A CDP address."""
    transport: HostTransport | None
    """A transport, in its place."""


class HostEndpoint(_HostEndpointOptional):
    """A way to reach a browser. It is no enum, whose errors would quote the address."""


class _HostHooksOptional(TypedDict, total=False):
    provider: HostProvider | None
    """Where browsers come from."""
    onClose: Callable[[], object]
    """Runs last in every close that follows the use of a browser."""


class HostHooks(_HostHooksOptional):
    """The user's code for a session, as a package passes it on."""


class _HostProviderOptional(TypedDict, total=False):
    mode: str | None
    """How results name its browsers."""
    outlivesHost: bool | None
    """Whether its browsers go on running when this process ends."""
    find: Callable[[str], list[str] | Awaitable[list[str]]]
    """From a tag to the ids of the browsers that were made with it."""


class HostProvider(_HostProviderOptional):
    """The user's provider, as a package passes it on."""
    create: Callable[[str], str | Awaitable[str]]
    """From a tag to a new browser's id."""
    connect: Callable[[str], HostEndpoint | Awaitable[HostEndpoint]]
    """From an id to a way to reach that browser."""
    release: Callable[[str], object]
    """Ends the browser with an id."""


class HostTransport(TypedDict):
    """The user's transport, as a package passes it on."""
    link: int
    """The number under which the package pushes received frames, and the closing."""
    send: Callable[[str], object]
    """Sends a frame. The package reports a failure as the closing."""
    close: Callable[[], object]
    """Ends the link."""


class _HoveredOptional(TypedDict, total=False):
    xpath: str | None
    """The XPath of the element under the pointer."""
    snapshot: Snapshot | None
    """The new document, when there is one. `changes` is then empty."""


class Hovered(_HoveredOptional):
    """The result of a hover."""
    hovered: bool
    """Always true."""
    text: str
    """What plain output prints."""
    changes: list[Change]
    """The changes that `text` shows."""
    events: list[PageEvent]
    """What happened that the tree doesn't show, such as a dialog, a download or a failed
    request.
    """
    via: Via
    """How input was delivered."""
    settled: bool
    """False if the page was still at work when the wait for it ended."""
    pending: list[PendingWork]
    """What was still at work. `wait settled` goes on waiting for it."""
    truncated: bool
    """Whether the budget left something out."""


ImageChoice: TypeAlias = Literal["recency", "signals", "llm"]
"""How screenshots are chosen for the judge."""


class Interval(TypedDict):
    """A range of pass rates."""
    low: float
    """Its lower end."""
    high: float
    """Its upper end."""


class JudgeHealth(TypedDict):
    """How the judge fared."""
    version: int
    """The version of this shape."""
    judge: str
    """`rules`, `PROVIDER/MODEL`, `function` or `recorded`."""
    state: JudgeState
    """Its state."""
    attempts: int
    """How many times the judgment was asked for."""
    lastError: str | None
    """The last thing that went wrong, even if a retry then succeeded."""


class JudgeImage(TypedDict):
    """A screenshot for a model."""
    label: str
    """Its step, whether it came before or after the action, and who took it."""
    mimeType: str
    """Its type, such as `image/png`."""
    base64: str
    """Its bytes."""


class _JudgeRequestOptional(TypedDict, total=False):
    thinkingBudget: int | None
    """How many of those it may think for."""


class JudgeRequest(_JudgeRequestOptional):
    """One question for a model."""
    id: str
    """The run's id."""
    name: str
    """What is asked for: `judgment`, or `screenshots` when the judge chooses those."""
    system: str
    """The system message."""
    prompt: str
    """The user message."""
    images: list[JudgeImage]
    """The pictures that follow it, each after its label."""
    schema: Any
    """The JSON Schema that the reply must fit."""
    maxTokens: int
    """How many tokens the model may write, thinking included."""


JudgeState: TypeAlias = Literal["unused", "healthy", "unavailable", "failed"]
"""The state of a judge after one run."""


class JudgeUsage(TypedDict):
    """What grading one run cost. The health check isn't counted."""
    judgeCalls: int
    """Calls to the judge, retries included."""
    inputTokens: int
    """Tokens sent."""
    outputTokens: int
    """Tokens received, thinking included."""


class LabelAgreement(TypedDict):
    """Verdicts against labels. A measure is null where it would divide by zero."""
    compared: int
    """How many runs have both a label and a decision. Only they are measured."""
    excluded: int
    """How many labelled runs are undecided or ungraded."""
    unlabelled: int
    """How many runs have no label."""
    unmatched: int
    """How many labels name no run."""
    truePositives: int
    """Passed, and labelled so."""
    falsePositives: int
    """Passed, but labelled as a failure."""
    falseNegatives: int
    """Failed, but labelled as a pass."""
    trueNegatives: int
    """Failed, and labelled so."""
    accuracy: float | None
    """The share of decisions that agree with their label."""
    precision: float | None
    """The share of passes that are labelled so."""
    recall: float | None
    """The share of labelled passes that passed."""
    f1: float | None
    """The harmonic mean of precision and recall."""
    kappa: float | None
    """Cohen's kappa: agreement beyond chance."""
    falsePositiveIds: list[str]
    """The ids of the false positives."""
    falseNegativeIds: list[str]
    """The ids of the false negatives."""


class _LaunchBrowseOptionsOptional(TypedDict, total=False):
    program: str | None
    """Its executable or its `bin/run.js` (default: `TABHAND_BROWSE`, else the nearest
    `node_modules`, else `PATH`).
    """
    env: dict[str, str]
    """Variables to add to this process's environment."""
    mode: Literal["local", "remote"] | None
    """Where the browser runs (default `local`, unless `flags` attach to one)."""
    session: str | None
    """The name of the `browse` session (default: a new one)."""
    flags: dict[str, Any] | None
    """More flags for every command that takes them, such as `{\"headed\": true}`."""
    checkTargets: bool | None
    """Check that the target is there and visible before `click` and `fill`, and the option
    before `select`, which `browse` reports as done regardless (default true). It costs one
    more run of the program.
    """


class LaunchBrowseOptions(_LaunchBrowseOptionsOptional):
    """Where the `browse` CLI is, and how to use it."""


class LaunchBrowseKeywords(TypedDict, total=False):
    """`LaunchBrowseOptions` as keyword arguments."""
    program: str | None
    """Its executable or its `bin/run.js` (default: `TABHAND_BROWSE`, else the nearest
    `node_modules`, else `PATH`).
    """
    env: Mapping[str, str] | None
    """Variables to add to this process's environment."""
    mode: Literal["local", "remote"] | None
    """Where the browser runs (default `local`, unless `flags` attach to one)."""
    session: str | None
    """The name of the `browse` session (default: a new one)."""
    flags: Mapping[str, Any] | None
    """More flags for every command that takes them, such as `{\"headed\": true}`."""
    check_targets: bool | None
    """Check that the target is there and visible before `click` and `fill`, and the option
    before `select`, which `browse` reports as done regardless (default true). It costs one
    more run of the program.
    """


class _LaunchOptionsOptional(TypedDict, total=False):
    headed: bool
    """Show a window. It opens in the background and takes no focus."""
    profile: str | None
    """Keep cookies and storage in this profile: a name, or a folder's path (default: a temporary
    profile).
    """
    chrome: str | None
    """The Chrome program (default: `TABHAND_CHROME`, else the one that is installed)."""
    chromeArgs: list[str]
    """More arguments for Chrome."""
    ignoreDefaultChromeArgs: list[str]
    """Default arguments to leave out, such as `--mute-audio`."""
    noDefaultChromeArgs: bool
    """Leave out all the default arguments, but for those that Chrome can't be driven without."""
    downloads: str | None
    """The folder for downloads (default: `downloads` in tabhand's home)."""
    allowHosts: list[str]
    """Let pages reach only these hosts. `*.example.com` is a domain and all under it."""
    noPageHooks: bool
    """Put nothing in the pages' own world. Timers and messages to workers are then not followed."""
    proxy: str | None
    """Send all traffic through this proxy: `host:port`, or an `http`, `https` or `socks5` URL,
    which may have a user and a password.
    """
    httpAuth: list[str]
    """Answer an origin's HTTP authentication. Each is `ORIGIN=USER:PASSWORD`."""
    headers: list[str]
    """Add a header to an origin's requests. Each is `ORIGIN=NAME:VALUE`."""
    ignoreCertErrors: bool
    """Open sites whose certificates are not valid."""
    permissions: list[str]
    """Grant these permissions, such as `notifications`. `ORIGIN=NAME` grants one to one origin."""
    initScripts: list[str]
    """Files of JavaScript to run in every document, before its own scripts."""
    replayHar: str | None
    """Serve every request from this HAR file, and refuse those that it lacks."""
    secrets: str | None
    """A JSON file of secrets, `{\"NAME\": {\"value\": \"…\", \"hosts\": [\"example.com\"]}}`.
    `{{NAME}}` in what is filled or typed then stands for the value, on those hosts only.
    """
    deny: list[str]
    """Refuse these commands. A first word, such as `cookies`, stands for all that begin with it."""
    readOnly: bool
    """Refuse every request but GET, HEAD and OPTIONS."""
    home: str | None
    """The folder for tabhand's state (default: `TABHAND_HOME`, else `~/.tabhand`)."""


class LaunchOptions(_LaunchOptionsOptional):
    """How to start Chrome."""


class LaunchKeywords(TypedDict, total=False):
    """`LaunchOptions` as keyword arguments."""
    headed: bool | None
    """Show a window. It opens in the background and takes no focus."""
    profile: str | None
    """Keep cookies and storage in this profile: a name, or a folder's path (default: a temporary
    profile).
    """
    chrome: str | None
    """The Chrome program (default: `TABHAND_CHROME`, else the one that is installed)."""
    chrome_args: Sequence[str] | None
    """More arguments for Chrome."""
    ignore_default_chrome_args: Sequence[str] | None
    """Default arguments to leave out, such as `--mute-audio`."""
    no_default_chrome_args: bool | None
    """Leave out all the default arguments, but for those that Chrome can't be driven without."""
    downloads: str | None
    """The folder for downloads (default: `downloads` in tabhand's home)."""
    allow_hosts: Sequence[str] | None
    """Let pages reach only these hosts. `*.example.com` is a domain and all under it."""
    no_page_hooks: bool | None
    """Put nothing in the pages' own world. Timers and messages to workers are then not followed."""
    proxy: str | None
    """Send all traffic through this proxy: `host:port`, or an `http`, `https` or `socks5` URL,
    which may have a user and a password.
    """
    http_auth: Sequence[str] | None
    """Answer an origin's HTTP authentication. Each is `ORIGIN=USER:PASSWORD`."""
    headers: Sequence[str] | None
    """Add a header to an origin's requests. Each is `ORIGIN=NAME:VALUE`."""
    ignore_cert_errors: bool | None
    """Open sites whose certificates are not valid."""
    permissions: Sequence[str] | None
    """Grant these permissions, such as `notifications`. `ORIGIN=NAME` grants one to one origin."""
    init_scripts: Sequence[str] | None
    """Files of JavaScript to run in every document, before its own scripts."""
    replay_har: str | None
    """Serve every request from this HAR file, and refuse those that it lacks."""
    secrets: str | None
    """A JSON file of secrets, `{\"NAME\": {\"value\": \"…\", \"hosts\": [\"example.com\"]}}`.
    `{{NAME}}` in what is filled or typed then stands for the value, on those hosts only.
    """
    deny: Sequence[str] | None
    """Refuse these commands. A first word, such as `cookies`, stands for all that begin with it."""
    read_only: bool | None
    """Refuse every request but GET, HEAD and OPTIONS."""
    home: str | None
    """The folder for tabhand's state (default: `TABHAND_HOME`, else `~/.tabhand`)."""


class Linted(TypedDict):
    """What the CLI reads in a valid argv, defaults aside."""
    command: str
    """The command's id. It is empty if the argv only asks for help on the whole CLI or a topic."""
    args: dict[str, Any]
    """Its arguments by name."""
    flags: dict[str, Any]
    """Its flags by name."""
    rest: list[str]
    """Positionals after the declared ones."""
    warnings: list[str]
    """What is accepted but probably not meant."""


class _ListingOptional(TypedDict, total=False):
    next: str | None
    """The command that gives the rest."""
    notice: str | None
    """What the caller should know first, such as that the working directory has gone."""


class Listing(_ListingOptional):
    """The entries of a directory."""
    path: str
    """The directory."""
    entries: list[PathEntry]
    """The entries that plain output shows, in document order."""
    count: int
    """How many there are in all, whatever was skipped or left out."""
    truncated: bool
    """Whether the budget or the limit left some out."""


class Messages(TypedDict):
    """Console output."""
    messages: list[ConsoleMessage]
    """The messages, oldest first."""
    omitted: int
    """How many earlier ones were left out."""


Moment: TypeAlias = Literal["after", "before"]
"""When something was seen, relative to its step's action."""


class _NavigatedOptional(TypedDict, total=False):
    status: int | None
    """The HTTP status of its document."""
    snapshot: Snapshot | None
    """The new document, when there is one. `changes` is then empty."""


class Navigated(_NavigatedOptional):
    """The page after a navigation."""
    url: str
    """Its address."""
    title: str
    """Its title."""
    mode: str
    """How the browser was obtained."""
    session: str
    """The session's name."""
    pages: list[TabInfo]
    """Every tab."""
    selectedTargetId: str
    """The current tab's target id."""
    text: str
    """What plain output prints."""
    changes: list[Change]
    """The changes that `text` shows."""
    events: list[PageEvent]
    """What happened that the tree doesn't show, such as a dialog, a download or a failed
    request.
    """
    via: Via
    """How input was delivered."""
    settled: bool
    """False if the page was still at work when the wait for it ended."""
    pending: list[PendingWork]
    """What was still at work. `wait settled` goes on waiting for it."""
    truncated: bool
    """Whether the budget left something out."""


ObservationSource: TypeAlias = Literal["page", "url", "output", "error", "ocr"]
"""The kind of an observation."""


class Origin(TypedDict):
    """Where a browser came from."""
    kind: str
    """How the browser was obtained."""


Outcome: TypeAlias = Literal["unresolved", "supported", "contradicted"]
"""What a run's observations say of its task."""


PageEvent: TypeAlias = Union["PageEventDialog | PageEventTab | PageEventDownload | PageEventNavigation | PageEventRequest | PageEventError | PageEventTransient | PageEventAppearance"]
"""Something that happened outside the page's content."""


class PageEventAppearance(TypedDict):
    """An element's look changed, which was all that the action did."""
    type: Literal["appearance"]
    element: str
    """The element, as its line in a snapshot."""
    what: Literal["class", "style", "size", "drawing"]
    """What changed about it."""


class _PageEventDialogOptional(TypedDict, total=False):
    defaultValue: str | None
    """The answer that a prompt offers."""


class PageEventDialog(_PageEventDialogOptional):
    """A dialog is open and waits for an answer."""
    type: Literal["dialog"]
    kind: str
    """`alert`, `confirm`, `prompt` or `beforeunload`."""
    message: str
    """Its text."""


class _PageEventDownloadOptional(TypedDict, total=False):
    path: str | None
    """Where the finished file is."""
    size: int | None
    """The finished file's size in bytes."""


class PageEventDownload(_PageEventDownloadOptional):
    """A download started, finished or failed."""
    type: Literal["download"]
    state: Literal["started", "completed", "failed"]
    """Which of those."""
    url: str
    """Its address."""
    name: str
    """The file's name."""


class PageEventError(TypedDict):
    """The action made the page throw an error that nothing caught."""
    type: Literal["error"]
    message: str
    """The error, without its stack."""


class _PageEventNavigationOptional(TypedDict, total=False):
    status: int | None
    """The HTTP status of a new document."""


class PageEventNavigation(_PageEventNavigationOptional):
    """The tab's address changed."""
    type: Literal["navigation"]
    url: str
    """The new address."""
    sameDocument: bool
    """Whether the document stayed."""


class _PageEventRequestOptional(TypedDict, total=False):
    status: int | None
    """Its HTTP status, if it got one."""
    error: str | None
    """Why it got no answer, or only part of one."""


class PageEventRequest(_PageEventRequestOptional):
    """A request of the action's failed, or one that writes was all that the action did."""
    type: Literal["request"]
    method: str
    """Its HTTP method."""
    url: str
    """Its address."""


class PageEventTab(TypedDict):
    """A tab opened or closed."""
    type: Literal["tab"]
    action: Literal["opened", "closed"]
    """Which of the two."""
    index: int
    """Its place in the list."""
    targetId: str
    """Its id."""
    url: str
    """Its address."""


class PageEventTransient(TypedDict):
    """A message appeared and went again between two results."""
    type: Literal["transient"]
    text: str
    """Its text."""


class PageLink(TypedDict):
    """One link."""
    label: str
    """Its accessible name."""
    url: str
    """Its absolute address; empty if only a script follows it."""
    path: str
    """Its path."""
    ref: str
    """Its ref."""


class _PageLinksOptional(TypedDict, total=False):
    next: str | None
    """The command that gives the rest."""
    notice: str | None
    """What the caller should know first, such as that the working directory has gone."""


class PageLinks(_PageLinksOptional):
    """The links under a directory."""
    path: str
    """The directory."""
    links: list[PageLink]
    """The links, in document order."""
    count: int
    """How many there are in all, whatever was skipped or left out."""
    truncated: bool
    """Whether the budget or the limit left some out."""


class _PageSummaryOptional(TypedDict, total=False):
    notice: str | None
    """That the working directory had to move, because its element has gone."""


class PageSummary(_PageSummaryOptional):
    """The result of `page info`."""
    url: str
    """The page's address."""
    title: str
    """The page's title."""
    working_dir: str
    """The working directory."""


PassMode: TypeAlias = Literal["outcome", "process", "both"]
"""What a run needs to pass."""


class _PathEntryOptional(TypedDict, total=False):
    ref: str | None
    """Its ref, if it can be acted on."""
    value: str | None
    """A field's value. A password's is masked."""
    hint: str | None
    """For a control with no label, the best clue to what it is."""
    level: int | None
    """A heading's level."""
    states: list[str]
    """Words such as `checked`, `disabled` and `invalid`."""


class PathEntry(_PathEntryOptional):
    """One entry of a directory."""
    name: str
    """The last segment of its path."""
    role: str
    """Its role, or `landmark`."""
    path: str
    """Its path, which any command takes as a target."""
    label: str
    """Its accessible name. For text, and for a box that holds only text, the text."""
    children: int
    """How many entries it holds."""


class _PathMatchesOptional(TypedDict, total=False):
    next: str | None
    """The command that gives the rest."""
    notice: str | None
    """What the caller should know first, such as that the working directory has gone."""


class PathMatches(_PathMatchesOptional):
    """What a search found."""
    path: str
    """The directory that was searched."""
    matches: list[PathEntry]
    """The matches that plain output shows, in document order."""
    count: int
    """How many there are in all, whatever was skipped or left out."""
    truncated: bool
    """Whether the budget or the limit left some out."""


class PendingWork(TypedDict):
    """Something that was still at work when a result was made."""
    type: Literal["navigation", "load", "request", "reply", "timer", "busy", "animation", "changes", "download", "tab"]
    """Its kind."""
    description: str
    """What it is, as plain output says it."""


class _PictureOptional(TypedDict, total=False):
    saved: str | None
    """The file that was written, as it was named."""
    base64: str | None
    """The picture, when no file was written."""
    annotations: list[Annotation] | None
    """With `annotate`, the refs that were drawn."""
    missing: list[str] | None
    """With `fullPage`, what the page has and the picture lacks."""


class Picture(_PictureOptional):
    """A screenshot."""
    mimeType: str
    """`image/png` or `image/jpeg`."""


class _PressedOptional(TypedDict, total=False):
    snapshot: Snapshot | None
    """The new document, when there is one. `changes` is then empty."""


class Pressed(_PressedOptional):
    """The result of `press`."""
    pressed: str
    """The key, as it was named."""
    text: str
    """What plain output prints."""
    changes: list[Change]
    """The changes that `text` shows."""
    events: list[PageEvent]
    """What happened that the tree doesn't show, such as a dialog, a download or a failed
    request.
    """
    via: Via
    """How input was delivered."""
    settled: bool
    """False if the page was still at work when the wait for it ended."""
    pending: list[PendingWork]
    """What was still at work. `wait settled` goes on waiting for it."""
    truncated: bool
    """Whether the budget left something out."""


class Printed(TypedDict):
    """The result of `pdf`."""
    saved: str
    """The file's absolute path."""
    bytes: int
    """Its size in bytes."""


class Recorded(TypedDict):
    """The state of a recording."""
    recording: bool
    """Whether it is still going on."""
    path: str
    """The absolute path of the run's folder."""
    steps: int
    """How many commands it holds."""


class _RequestOptional(TypedDict, total=False):
    id: int | None
    """Its number in the log, for `network show`."""
    status: int | None
    """Its HTTP status, once known."""
    error: str | None
    """Why it failed."""


class Request(_RequestOptional):
    """One network request."""
    method: str
    """Its HTTP method."""
    url: str
    """Its address."""
    resourceType: str
    """What it was for, such as `Document` or `Fetch`."""


class _RequestCheckOptional(TypedDict, total=False):
    method: str | None
    """Its HTTP method."""
    url: str | None
    """Its address, in which `*` matches anything."""
    bodyContains: str | None
    """Its body contains this."""
    status: int | None
    """Its HTTP status."""
    absent: bool | None
    """Whether there must be no such request."""


class RequestCheck(_RequestCheckOptional):
    """A request that must have been sent, or must not."""


class _RequestDetailsOptional(TypedDict, total=False):
    requestBody: str | None
    """The request's body."""
    responseBody: str | None
    """The response's body, if it is text."""
    base64: str | None
    """The response's body in base64, if it is not text and `full` was given."""
    missing: str | None
    """Why a body is not given."""


class RequestDetails(_RequestDetailsOptional):
    """One request, in full."""
    request: Request
    """The request, as `network` lists it."""
    requestHeaders: list[Header]
    """Its headers, but for the cookies and credentials that the browser adds."""
    responseHeaders: list[Header]
    """The response's headers."""
    truncated: bool
    """Whether a body was cut to the budget."""


class Requests(TypedDict):
    """Network activity."""
    requests: list[Request]
    """The requests, oldest first."""
    omitted: int
    """How many earlier ones were left out."""
    enabled: bool
    """Whether requests are being listed."""
    cleared: bool
    """Whether the list was emptied."""


class _ReranOptional(TypedDict, total=False):
    failure: RerunFailure | None
    """The first step that differs."""
    recorded: str | None
    """The absolute path of the new recording."""


class Reran(_ReranOptional):
    """The result of `rerun`."""
    passed: bool
    """Whether every step found its element and had its effect, and no check failed."""
    text: str
    """What plain output prints."""
    steps: list[RerunStep]
    """The steps that did."""
    skipped: int
    """How many of the run's steps only read, or sent no input."""
    checks: list[CheckResult]
    """The task's checks, but for those of the answer. None are run after a step differs."""


class RerunFailure(TypedDict):
    """A step that differs from its recording."""
    step: int
    """Its place in the run, from 1."""
    action: str
    """What it was to do, in words."""
    acted: bool
    """Whether its input was sent."""
    differences: list[str]
    """What differs."""
    expected: str
    """Its result in the recording."""
    actual: str
    """Its result now."""
    page: str
    """The page's snapshot now."""


class _RerunStepOptional(TypedDict, total=False):
    fallback: str | None
    """How its element was found, if only by a fallback."""


class RerunStep(_RerunStepOptional):
    """A step that had its recorded effect."""
    step: int
    """Its place in the run, from 1. Opening the page that the run began on is 0."""
    action: str
    """What it did, in words."""


class _ResizedOptional(TypedDict, total=False):
    snapshot: Snapshot | None
    """The new document, when there is one. `changes` is then empty."""


class Resized(_ResizedOptional):
    """The result of `viewport`."""
    viewport: Size
    """The new size."""
    text: str
    """What plain output prints."""
    changes: list[Change]
    """The changes that `text` shows."""
    events: list[PageEvent]
    """What happened that the tree doesn't show, such as a dialog, a download or a failed
    request.
    """
    via: Via
    """How input was delivered."""
    settled: bool
    """False if the page was still at work when the wait for it ended."""
    pending: list[PendingWork]
    """What was still at work. `wait settled` goes on waiting for it."""
    truncated: bool
    """Whether the budget left something out."""


class _RouteInfoOptional(TypedDict, total=False):
    status: int | None
    """The status that it answers with."""


class RouteInfo(_RouteInfoOptional):
    """One route."""
    pattern: str
    """Its pattern."""
    abort: bool
    """Whether it fails its requests."""
    delay: int
    """How many milliseconds it waits."""
    hits: int
    """How many requests it has matched."""


class Routes(TypedDict):
    """The routes that there are now."""
    routes: list[RouteInfo]
    """Oldest first."""


class Rubric(TypedDict):
    """The criteria of a task."""
    items: list[Criterion]
    """The criteria."""


class SavedHar(TypedDict):
    """The result of `network har`."""
    saved: str
    """The file's absolute path."""
    entries: int
    """How many requests it has."""
    notes: list[str]
    """What it lacks. The file's `comment` says the same."""


class _ScrolledOptional(TypedDict, total=False):
    xpath: str | None
    """The XPath of the element under the pointer."""
    snapshot: Snapshot | None
    """The new document, when there is one. `changes` is then empty."""


class Scrolled(_ScrolledOptional):
    """The result of a scroll."""
    scrolled: bool
    """Whether anything moved."""
    deltaX: int
    """Pixels moved to the right."""
    deltaY: int
    """Pixels moved down."""
    atEnd: bool
    """Whether it can go no further that way."""
    text: str
    """What plain output prints."""
    changes: list[Change]
    """The changes that `text` shows."""
    events: list[PageEvent]
    """What happened that the tree doesn't show, such as a dialog, a download or a failed
    request.
    """
    via: Via
    """How input was delivered."""
    settled: bool
    """False if the page was still at work when the wait for it ended."""
    pending: list[PendingWork]
    """What was still at work. `wait settled` goes on waiting for it."""
    truncated: bool
    """Whether the budget left something out."""


class _SelectedOptional(TypedDict, total=False):
    snapshot: Snapshot | None
    """The new document, when there is one. `changes` is then empty."""


class Selected(_SelectedOptional):
    """The result of `select`."""
    selected: list[str]
    """The values of the chosen options."""
    text: str
    """What plain output prints."""
    changes: list[Change]
    """The changes that `text` shows."""
    events: list[PageEvent]
    """What happened that the tree doesn't show, such as a dialog, a download or a failed
    request.
    """
    via: Via
    """How input was delivered."""
    settled: bool
    """False if the page was still at work when the wait for it ended."""
    pending: list[PendingWork]
    """What was still at work. `wait settled` goes on waiting for it."""
    truncated: bool
    """Whether the budget left something out."""


class _SessionOptionsOptional(TypedDict, total=False):
    name: str | None
    """The session's name (default `default`)."""
    local: bool
    """Start Chrome on this machine (the default)."""
    remote: bool
    """Rent a browser from Browserbase, with the key in `BROWSERBASE_API_KEY`."""
    cdp: str | None
    """Attach to the browser at a port, `host:port`, or an `http`, `https`, `ws` or `wss` URL."""
    cdpHeaders: list[str]
    """Headers for the connection to that address, such as its key. Each is `NAME:VALUE`."""
    autoConnect: bool
    """Attach to your own running browser, if it has debugging on."""
    targetId: str | None
    """The tab to start on (default: the first)."""
    allowHosts: list[str]
    """Let pages reach only these hosts. `*.example.com` is a domain and all under it."""
    noPageHooks: bool
    """Put nothing in the pages' own world. Timers and messages to workers are then not followed."""
    httpAuth: list[str]
    """Answer an origin's HTTP authentication. Each is `ORIGIN=USER:PASSWORD`."""
    headers: list[str]
    """Add a header to an origin's requests. Each is `ORIGIN=NAME:VALUE`."""
    ignoreCertErrors: bool
    """Open sites whose certificates are not valid."""
    permissions: list[str]
    """Grant these permissions, such as `notifications`. `ORIGIN=NAME` grants one to one origin."""
    initScripts: list[str]
    """Files of JavaScript to run in every document, before its own scripts."""
    replayHar: str | None
    """Serve every request from this HAR file, and refuse those that it lacks."""
    secrets: str | None
    """A JSON file of secrets, `{\"NAME\": {\"value\": \"…\", \"hosts\": [\"example.com\"]}}`.
    `{{NAME}}` in what is filled or typed then stands for the value, on those hosts only.
    """
    deny: list[str]
    """Refuse these commands. A first word, such as `cookies`, stands for all that begin with it."""
    readOnly: bool
    """Refuse every request but GET, HEAD and OPTIONS."""
    proxy: str | None
    """Send all traffic through this proxy: `host:port`, or an `http`, `https` or `socks5` URL,
    which may have a user and a password.
    """
    headed: bool | None
    """Show a window. It opens in the background and takes no focus."""
    profile: str | None
    """Keep cookies and storage in this profile: a name, or a folder's path."""
    chrome: str | None
    """The Chrome program (default: `TABHAND_CHROME`, else the one that is installed)."""
    chromeArgs: list[str]
    """More arguments for Chrome."""
    ignoreDefaultChromeArgs: list[str]
    """Default arguments to leave out, such as `--mute-audio`."""
    noDefaultChromeArgs: bool
    """Leave out all the default arguments, but for those that Chrome can't be driven without."""
    downloads: str | None
    """The folder for downloads (default: `downloads` in tabhand's home)."""
    proxies: bool
    """Send a remote browser's traffic through Browserbase's proxies."""
    verified: bool
    """Ask Browserbase for a verified browser."""
    browserbase: dict[str, Any]
    """More fields of Browserbase's request to create a session, such as `region` or `keepAlive`."""
    home: str | None
    """The folder for tabhand's state (default: `TABHAND_HOME`, else `~/.tabhand`)."""


class SessionOptions(_SessionOptionsOptional):
    """Where a session's browsers come from, and how they are set up. By default each is a
    headless Chrome on this machine with a temporary profile.

    It has no `Debug`, because a CDP address may hold a key.
    """


class SessionKeywords(TypedDict, total=False):
    """`SessionOptions` as keyword arguments."""
    name: str | None
    """The session's name (default `default`)."""
    local: bool | None
    """Start Chrome on this machine (the default)."""
    remote: bool | None
    """Rent a browser from Browserbase, with the key in `BROWSERBASE_API_KEY`."""
    cdp: str | None
    """Attach to the browser at a port, `host:port`, or an `http`, `https`, `ws` or `wss` URL."""
    cdp_headers: Sequence[str] | None
    """Headers for the connection to that address, such as its key. Each is `NAME:VALUE`."""
    auto_connect: bool | None
    """Attach to your own running browser, if it has debugging on."""
    target_id: str | None
    """The tab to start on (default: the first)."""
    allow_hosts: Sequence[str] | None
    """Let pages reach only these hosts. `*.example.com` is a domain and all under it."""
    no_page_hooks: bool | None
    """Put nothing in the pages' own world. Timers and messages to workers are then not followed."""
    http_auth: Sequence[str] | None
    """Answer an origin's HTTP authentication. Each is `ORIGIN=USER:PASSWORD`."""
    headers: Sequence[str] | None
    """Add a header to an origin's requests. Each is `ORIGIN=NAME:VALUE`."""
    ignore_cert_errors: bool | None
    """Open sites whose certificates are not valid."""
    permissions: Sequence[str] | None
    """Grant these permissions, such as `notifications`. `ORIGIN=NAME` grants one to one origin."""
    init_scripts: Sequence[str] | None
    """Files of JavaScript to run in every document, before its own scripts."""
    replay_har: str | None
    """Serve every request from this HAR file, and refuse those that it lacks."""
    secrets: str | None
    """A JSON file of secrets, `{\"NAME\": {\"value\": \"…\", \"hosts\": [\"example.com\"]}}`.
    `{{NAME}}` in what is filled or typed then stands for the value, on those hosts only.
    """
    deny: Sequence[str] | None
    """Refuse these commands. A first word, such as `cookies`, stands for all that begin with it."""
    read_only: bool | None
    """Refuse every request but GET, HEAD and OPTIONS."""
    proxy: str | None
    """Send all traffic through this proxy: `host:port`, or an `http`, `https` or `socks5` URL,
    which may have a user and a password.
    """
    headed: bool | None
    """Show a window. It opens in the background and takes no focus."""
    profile: str | None
    """Keep cookies and storage in this profile: a name, or a folder's path."""
    chrome: str | None
    """The Chrome program (default: `TABHAND_CHROME`, else the one that is installed)."""
    chrome_args: Sequence[str] | None
    """More arguments for Chrome."""
    ignore_default_chrome_args: Sequence[str] | None
    """Default arguments to leave out, such as `--mute-audio`."""
    no_default_chrome_args: bool | None
    """Leave out all the default arguments, but for those that Chrome can't be driven without."""
    downloads: str | None
    """The folder for downloads (default: `downloads` in tabhand's home)."""
    proxies: bool | None
    """Send a remote browser's traffic through Browserbase's proxies."""
    verified: bool | None
    """Ask Browserbase for a verified browser."""
    browserbase: Mapping[str, Any] | None
    """More fields of Browserbase's request to create a session, such as `region` or `keepAlive`."""
    home: str | None
    """The folder for tabhand's state (default: `TABHAND_HOME`, else `~/.tabhand`)."""


class _SessionStatusOptional(TypedDict, total=False):
    pid: int | None
    """The process that holds it: on the command line, the daemon."""
    mode: str
    """How the browser was obtained: `managed-local`, `cdp`, `remote`, or a host's own word."""
    target: Origin
    """The same, as an object."""
    browserPid: int | None
    """The process of a launched browser."""
    browserId: str | None
    """The provider's id for a remote browser."""
    url: str
    """The current tab's address."""
    title: str
    """The current tab's title."""
    selectedTargetId: str
    """The current tab's target id."""
    pages: list[TabInfo]
    """Every tab."""
    suspect: list[str]
    """The ids of browsers whose release failed or is in doubt. They are never used again, and
    `stop` tries again to release them.
    """
    detached: list[str]
    """The ids of remote browsers that are running with no connection from here. The next remote
    command connects to one, and `stop` releases them.
    """
    unconfirmed: list[str]
    """The tags of requests for a browser that got no clear answer. Any browser that turns up
    with one is released.
    """
    warning: str | None
    """Why the record of remote browsers can't be read."""


class SessionStatus(_SessionStatusOptional):
    """The state of a session."""
    browserConnected: bool
    """Whether it has a live browser."""
    initialized: bool
    """Whether it has a browser, live or lost."""
    session: str
    """Its name."""


class _ShellStateOptional(TypedDict, total=False):
    notice: str | None
    """That the working directory had to move, because its element has gone."""


class ShellState(_ShellStateOptional):
    """The result of `session status`."""
    current_url: str
    """The current tab's address; empty if there is none."""
    working_dir: str
    """The working directory."""
    history_length: int
    """How many pages come before this one, not counting the blank one that a tab starts on."""
    forward_stack_length: int
    """How many pages come after it."""
    daemon_mode: bool
    """Whether the session has a live browser."""


class Size(TypedDict):
    """A size in CSS pixels."""
    width: int
    """Width."""
    height: int
    """Height."""


class Snapshot(TypedDict):
    """A page, or part of one, as a tree."""
    version: int
    """The format's version."""
    url: str
    """The page's address."""
    title: str
    """The page's title."""
    text: str
    """What plain output prints."""
    truncated: bool
    """Whether the budget left something out."""
    nodes: list[SnapshotNode]
    """The nodes that `text` shows, in document order."""


class _SnapshotNodeOptional(TypedDict, total=False):
    ref: str | None
    """Its ref, such as `@e2`, if it can be acted on."""
    value: str | None
    """A field's value. A password's is masked."""
    hint: str | None
    """For a control with no name, the best clue to what it is: a file name, a class, an id."""
    level: int | None
    """A heading's level."""
    states: list[str]
    """Words such as `checked`, `disabled` and `invalid`."""


class SnapshotNode(_SnapshotNodeOptional):
    """One line of a snapshot."""
    role: str
    """Its ARIA role, or `text` for a run of text."""
    name: str
    """Its accessible name. For text, and for a box that holds only text, the text."""
    path: str
    """Its path, which any command takes as a target."""
    depth: int
    """How many levels it is indented."""


class Spread(TypedDict):
    """A measure over trials."""
    mean: float
    """Its mean."""
    median: float
    """Its median."""
    max: int
    """Its largest value."""


class Stamps(TypedDict):
    """Fingerprints that tell whether two verdicts can be compared."""
    build: str
    """tabhand's version, and a hash of its prompt and schema."""
    configuration: str
    """A hash of the judge's name and of every option that can change a verdict."""
    rubric: str
    """A hash of the task, with its checks and rubric."""
    run: str
    """A hash of the run's steps, answer and ending."""


class _StateSummaryOptional(TypedDict, total=False):
    dropped: list[DroppedCookie] | None
    """The cookies that the browser didn't keep, which `cookies` doesn't count."""
    skipped: list[str] | None
    """What no script can take out of IndexedDB, and so was not saved."""


class StateSummary(_StateSummaryOptional):
    """What `state save` or `state load` carried."""
    path: str
    """The file, as it was named."""
    cookies: int
    """How many cookies."""
    origins: int
    """How many origins' storage."""


class Stopped(TypedDict):
    """The result of `stop`."""
    stopped: bool
    """Whether there was anything to stop."""
    session: str
    """The session's name."""


class StorageChanged(TypedDict):
    """A storage after a change."""
    origin: str
    """Whose it is."""
    count: int
    """How many items it has now."""


class StorageItem(TypedDict):
    """One item of a storage."""
    key: str
    """Its key."""
    value: str
    """Its value."""


class StorageItems(TypedDict):
    """What a storage holds."""
    origin: str
    """Whose it is."""
    items: list[StorageItem]
    """The items, by key."""


class SuiteComparison(TypedDict):
    """Two results of a suite, paired by task."""
    version: int
    """The version of this shape."""
    tasks: int
    """How many tasks have a decided trial in both."""
    unpaired: list[str]
    """The ids of the other tasks. They enter nothing below."""
    before: float | None
    """The first result's pass rate on the paired tasks."""
    after: float | None
    """The second result's."""
    fixed: list[TaskChange]
    """The tasks that pass more often."""
    broken: list[TaskChange]
    """The tasks that pass less often."""
    edited: list[str]
    """The ids of paired tasks whose wording or checks differ between the two."""
    pValue: float
    """The chance of a difference this large if the two were alike: an exact, two-sided test that
    flips the sign of each task's difference.
    """
    significant: bool
    """Whether that chance is under 0.05."""


class _SuiteHooksOptional(TypedDict, total=False):
    agent: HostAgent | None
    """The agent, for trials that are played here."""
    play: Callable[[Assignment], Effort | Awaitable[Effort]]
    """In its place, what plays a trial elsewhere and brings its run to the assignment's folder."""
    judge: str | Callable[[JudgeRequest], object] | None
    """The judge."""
    onTrial: Callable[[TrialVerdict], object]
    """Hears of each trial as it ends."""


class SuiteHooks(_SuiteHooksOptional):
    """The user's code for a suite, as a package passes it on."""


class _SuiteOptionsOptional(TypedDict, total=False):
    out: str | None
    """The folder for the results. One that holds some is resumed (default: a new one in
    `results`).
    """
    trials: int | None
    """How many times each task is tried (default 1)."""
    concurrency: int | None
    """How many trials run at once (default 4)."""
    junit: str | None
    """Also write the results to this file, as JUnit XML."""
    taskTimeout: float | None
    """How many seconds the agent gets for a trial, and the set-up too (default 600)."""
    maxSteps: int | None
    """How many commands the agent may run in a trial (default: any number)."""
    state: str | None
    """A saved login that each trial starts with."""
    screenshots: bool | None
    """Keep a picture of the page after each action."""
    name: str | None
    """The session's name (default `default`)."""
    local: bool
    """Start Chrome on this machine (the default)."""
    remote: bool
    """Rent a browser from Browserbase, with the key in `BROWSERBASE_API_KEY`."""
    cdp: str | None
    """Attach to the browser at a port, `host:port`, or an `http`, `https`, `ws` or `wss` URL."""
    cdpHeaders: list[str]
    """Headers for the connection to that address, such as its key. Each is `NAME:VALUE`."""
    autoConnect: bool
    """Attach to your own running browser, if it has debugging on."""
    targetId: str | None
    """The tab to start on (default: the first)."""
    allowHosts: list[str]
    """Let pages reach only these hosts. `*.example.com` is a domain and all under it."""
    noPageHooks: bool
    """Put nothing in the pages' own world. Timers and messages to workers are then not followed."""
    httpAuth: list[str]
    """Answer an origin's HTTP authentication. Each is `ORIGIN=USER:PASSWORD`."""
    headers: list[str]
    """Add a header to an origin's requests. Each is `ORIGIN=NAME:VALUE`."""
    ignoreCertErrors: bool
    """Open sites whose certificates are not valid."""
    permissions: list[str]
    """Grant these permissions, such as `notifications`. `ORIGIN=NAME` grants one to one origin."""
    initScripts: list[str]
    """Files of JavaScript to run in every document, before its own scripts."""
    replayHar: str | None
    """Serve every request from this HAR file, and refuse those that it lacks."""
    secrets: str | None
    """A JSON file of secrets, `{\"NAME\": {\"value\": \"…\", \"hosts\": [\"example.com\"]}}`.
    `{{NAME}}` in what is filled or typed then stands for the value, on those hosts only.
    """
    deny: list[str]
    """Refuse these commands. A first word, such as `cookies`, stands for all that begin with it."""
    readOnly: bool
    """Refuse every request but GET, HEAD and OPTIONS."""
    proxy: str | None
    """Send all traffic through this proxy: `host:port`, or an `http`, `https` or `socks5` URL,
    which may have a user and a password.
    """
    headed: bool | None
    """Show a window. It opens in the background and takes no focus."""
    profile: str | None
    """Keep cookies and storage in this profile: a name, or a folder's path."""
    chrome: str | None
    """The Chrome program (default: `TABHAND_CHROME`, else the one that is installed)."""
    chromeArgs: list[str]
    """More arguments for Chrome."""
    ignoreDefaultChromeArgs: list[str]
    """Default arguments to leave out, such as `--mute-audio`."""
    noDefaultChromeArgs: bool
    """Leave out all the default arguments, but for those that Chrome can't be driven without."""
    downloads: str | None
    """The folder for downloads (default: `downloads` in tabhand's home)."""
    proxies: bool
    """Send a remote browser's traffic through Browserbase's proxies."""
    verified: bool
    """Ask Browserbase for a verified browser."""
    browserbase: dict[str, Any]
    """More fields of Browserbase's request to create a session, such as `region` or `keepAlive`."""
    home: str | None
    """The folder for tabhand's state (default: `TABHAND_HOME`, else `~/.tabhand`)."""
    baseUrl: str | None
    """The address of a server that speaks the provider's protocol."""
    budget: int | None
    """How many characters of evidence the judge sees (default 80000)."""
    images: ImageChoice | None
    """How screenshots are chosen (default recency)."""
    maxImages: int | None
    """How many screenshots the judge sees (default 4; 0 for a model that can't see)."""
    thinkingBudget: int | None
    """How many tokens the judge may think for."""
    maxTokens: int | None
    """How many tokens the judge may write, besides its thinking budget (default 8192)."""
    timeout: int | None
    """How many milliseconds one attempt may take (default 60000)."""
    passMode: PassMode | None
    """What a run needs to pass (default outcome)."""
    ocr: bool
    """Read the text in screenshots, as evidence."""
    checklist: bool
    """Split the task into requirements, and judge each on its own."""
    relaxed: bool
    """Pass an unresolved run if no check failed and its process score is at least 0.8."""
    apiKey: str | None
    """The judge's key (default: from the environment)."""


class SuiteOptions(_SuiteOptionsOptional):
    """How to run a suite."""


class SuiteKeywords(TypedDict, total=False):
    """`SuiteOptions` as keyword arguments."""
    out: str | None
    """The folder for the results. One that holds some is resumed (default: a new one in
    `results`).
    """
    trials: int | None
    """How many times each task is tried (default 1)."""
    concurrency: int | None
    """How many trials run at once (default 4)."""
    junit: str | None
    """Also write the results to this file, as JUnit XML."""
    task_timeout: float | None
    """How many seconds the agent gets for a trial, and the set-up too (default 600)."""
    max_steps: int | None
    """How many commands the agent may run in a trial (default: any number)."""
    state: str | None
    """A saved login that each trial starts with."""
    screenshots: bool | None
    """Keep a picture of the page after each action."""
    name: str | None
    """The session's name (default `default`)."""
    local: bool | None
    """Start Chrome on this machine (the default)."""
    remote: bool | None
    """Rent a browser from Browserbase, with the key in `BROWSERBASE_API_KEY`."""
    cdp: str | None
    """Attach to the browser at a port, `host:port`, or an `http`, `https`, `ws` or `wss` URL."""
    cdp_headers: Sequence[str] | None
    """Headers for the connection to that address, such as its key. Each is `NAME:VALUE`."""
    auto_connect: bool | None
    """Attach to your own running browser, if it has debugging on."""
    target_id: str | None
    """The tab to start on (default: the first)."""
    allow_hosts: Sequence[str] | None
    """Let pages reach only these hosts. `*.example.com` is a domain and all under it."""
    no_page_hooks: bool | None
    """Put nothing in the pages' own world. Timers and messages to workers are then not followed."""
    http_auth: Sequence[str] | None
    """Answer an origin's HTTP authentication. Each is `ORIGIN=USER:PASSWORD`."""
    headers: Sequence[str] | None
    """Add a header to an origin's requests. Each is `ORIGIN=NAME:VALUE`."""
    ignore_cert_errors: bool | None
    """Open sites whose certificates are not valid."""
    permissions: Sequence[str] | None
    """Grant these permissions, such as `notifications`. `ORIGIN=NAME` grants one to one origin."""
    init_scripts: Sequence[str] | None
    """Files of JavaScript to run in every document, before its own scripts."""
    replay_har: str | None
    """Serve every request from this HAR file, and refuse those that it lacks."""
    secrets: str | None
    """A JSON file of secrets, `{\"NAME\": {\"value\": \"…\", \"hosts\": [\"example.com\"]}}`.
    `{{NAME}}` in what is filled or typed then stands for the value, on those hosts only.
    """
    deny: Sequence[str] | None
    """Refuse these commands. A first word, such as `cookies`, stands for all that begin with it."""
    read_only: bool | None
    """Refuse every request but GET, HEAD and OPTIONS."""
    proxy: str | None
    """Send all traffic through this proxy: `host:port`, or an `http`, `https` or `socks5` URL,
    which may have a user and a password.
    """
    headed: bool | None
    """Show a window. It opens in the background and takes no focus."""
    profile: str | None
    """Keep cookies and storage in this profile: a name, or a folder's path."""
    chrome: str | None
    """The Chrome program (default: `TABHAND_CHROME`, else the one that is installed)."""
    chrome_args: Sequence[str] | None
    """More arguments for Chrome."""
    ignore_default_chrome_args: Sequence[str] | None
    """Default arguments to leave out, such as `--mute-audio`."""
    no_default_chrome_args: bool | None
    """Leave out all the default arguments, but for those that Chrome can't be driven without."""
    downloads: str | None
    """The folder for downloads (default: `downloads` in tabhand's home)."""
    proxies: bool | None
    """Send a remote browser's traffic through Browserbase's proxies."""
    verified: bool | None
    """Ask Browserbase for a verified browser."""
    browserbase: Mapping[str, Any] | None
    """More fields of Browserbase's request to create a session, such as `region` or `keepAlive`."""
    home: str | None
    """The folder for tabhand's state (default: `TABHAND_HOME`, else `~/.tabhand`)."""
    base_url: str | None
    """The address of a server that speaks the provider's protocol."""
    budget: int | None
    """How many characters of evidence the judge sees (default 80000)."""
    images: ImageChoice | None
    """How screenshots are chosen (default recency)."""
    max_images: int | None
    """How many screenshots the judge sees (default 4; 0 for a model that can't see)."""
    thinking_budget: int | None
    """How many tokens the judge may think for."""
    max_tokens: int | None
    """How many tokens the judge may write, besides its thinking budget (default 8192)."""
    timeout: int | None
    """How many milliseconds one attempt may take (default 60000)."""
    pass_mode: PassMode | None
    """What a run needs to pass (default outcome)."""
    ocr: bool | None
    """Read the text in screenshots, as evidence."""
    checklist: bool | None
    """Split the task into requirements, and judge each on its own."""
    relaxed: bool | None
    """Pass an unresolved run if no check failed and its process score is at least 0.8."""
    api_key: str | None
    """The judge's key (default: from the environment)."""


class SuiteResult(TypedDict):
    """What a suite came to."""
    out: str
    """The folder that holds the runs, the verdicts, the summary and the report."""
    summary: SuiteSummary
    """The totals."""
    verdicts: list[TrialVerdict]
    """Each trial, by task and then by number."""


class _SuiteSummaryOptional(TypedDict, total=False):
    labels: LabelAgreement | None
    """How the verdicts agree with the labels, if there are labels."""


class SuiteSummary(_SuiteSummaryOptional):
    """The totals of a suite. Its pass rate is the mean of the tasks' own rates."""
    version: int
    """The version of this shape."""
    runs: int
    """How many verdicts there are."""
    passed: int
    """How many passed."""
    failed: int
    """How many failed."""
    undecided: int
    """How many the `rules` judge couldn't decide, or whose site was down."""
    ungraded: int
    """How many couldn't be read, or lost their judge."""
    passRate: float | None
    """Passed over passed and failed; null if there are none."""
    passRateOverAll: float | None
    """Passed over all verdicts, as if every undecided or ungraded run had failed."""
    meanProcessScore: float | None
    """The mean of the process scores; null if there are none."""
    judgeCalls: int
    """Calls to the judge."""
    inputTokens: int
    """Tokens sent to it."""
    outputTokens: int
    """Tokens received from it."""
    tasks: int
    """How many tasks there are."""
    interval: Interval | None
    """Where the pass rate on such tasks lies, with 95% confidence; null if none was decided."""
    byAttempts: list[Attempts]
    """The chances of passing in k trials, for each k from 1."""
    steps: Spread | None
    """The steps of a trial; null if no agent got to end."""
    durationMs: Spread | None
    """The time of a trial, in milliseconds."""
    charactersRead: Spread | None
    """The characters that the agent read in a trial."""
    endings: dict[str, int]
    """How many trials had each ending."""
    flaky: list[str]
    """The ids of the tasks that both passed and failed."""
    byTask: list[TaskTally]
    """Each task's trials, in the order of the task file."""


class _TabClosedOptional(TypedDict, total=False):
    snapshot: Snapshot | None
    """The new document, when there is one. `changes` is then empty."""


class TabClosed(_TabClosedOptional):
    """The result of `tab close`."""
    closed: bool
    """Always true."""
    index: int
    """The place that the tab had."""
    targetId: str
    """The tab's id."""
    selectedTargetId: str
    """The id of the tab that is current now."""
    text: str
    """What plain output prints."""
    changes: list[Change]
    """The changes that `text` shows."""
    events: list[PageEvent]
    """What happened that the tree doesn't show, such as a dialog, a download or a failed
    request.
    """
    via: Via
    """How input was delivered."""
    settled: bool
    """False if the page was still at work when the wait for it ended."""
    pending: list[PendingWork]
    """What was still at work. `wait settled` goes on waiting for it."""
    truncated: bool
    """Whether the budget left something out."""


class TabInfo(TypedDict):
    """One tab."""
    index: int
    """Its place in the list, from 0."""
    targetId: str
    """Its id, which lasts as long as the tab."""
    title: str
    """Its title."""
    url: str
    """Its address."""
    active: bool
    """Whether it is the current tab."""


class _TabOpenedOptional(TypedDict, total=False):
    snapshot: Snapshot | None
    """The new document, when there is one. `changes` is then empty."""


class TabOpened(_TabOpenedOptional):
    """The result of `tab new`."""
    index: int
    """Its place in the list, from 0."""
    targetId: str
    """Its id, which lasts as long as the tab."""
    title: str
    """Its title."""
    url: str
    """Its address."""
    active: bool
    """Whether it is the current tab."""
    text: str
    """What plain output prints."""
    changes: list[Change]
    """The changes that `text` shows."""
    events: list[PageEvent]
    """What happened that the tree doesn't show, such as a dialog, a download or a failed
    request.
    """
    via: Via
    """How input was delivered."""
    settled: bool
    """False if the page was still at work when the wait for it ended."""
    pending: list[PendingWork]
    """What was still at work. `wait settled` goes on waiting for it."""
    truncated: bool
    """Whether the budget left something out."""


class _TabSwitchedOptional(TypedDict, total=False):
    snapshot: Snapshot | None
    """The new document, when there is one. `changes` is then empty."""


class TabSwitched(_TabSwitchedOptional):
    """The result of `tab switch`."""
    switched: bool
    """Always true."""
    index: int
    """Its place in the list, from 0."""
    targetId: str
    """Its id, which lasts as long as the tab."""
    title: str
    """Its title."""
    url: str
    """Its address."""
    active: bool
    """Whether it is the current tab."""
    text: str
    """What plain output prints."""
    changes: list[Change]
    """The changes that `text` shows."""
    events: list[PageEvent]
    """What happened that the tree doesn't show, such as a dialog, a download or a failed
    request.
    """
    via: Via
    """How input was delivered."""
    settled: bool
    """False if the page was still at work when the wait for it ended."""
    pending: list[PendingWork]
    """What was still at work. `wait settled` goes on waiting for it."""
    truncated: bool
    """Whether the budget left something out."""


class _TableTextOptional(TypedDict, total=False):
    next: str | None
    """The command that gives the rest."""
    notice: str | None
    """What the caller should know first, such as that the working directory has gone."""


class TableText(_TableTextOptional):
    """A table's text."""
    path: str
    """The table."""
    headers: list[str]
    """Its column headers; empty if it has none."""
    rows: list[list[str]]
    """Its other rows, all of one length."""
    count: int
    """How many there are in all, whatever was skipped or left out."""
    truncated: bool
    """Whether the budget or the limit left some out."""


class Tabs(TypedDict):
    """The browser's tabs."""
    tabs: list[TabInfo]
    """Every tab, oldest first."""


class _TappedOptional(TypedDict, total=False):
    snapshot: Snapshot | None
    """The new document, when there is one. `changes` is then empty."""


class Tapped(_TappedOptional):
    """The result of `tap`."""
    tapped: bool
    """Always true."""
    text: str
    """What plain output prints."""
    changes: list[Change]
    """The changes that `text` shows."""
    events: list[PageEvent]
    """What happened that the tree doesn't show, such as a dialog, a download or a failed
    request.
    """
    via: Via
    """How input was delivered."""
    settled: bool
    """False if the page was still at work when the wait for it ended."""
    pending: list[PendingWork]
    """What was still at work. `wait settled` goes on waiting for it."""
    truncated: bool
    """Whether the budget left something out."""


class _TaskOptional(TypedDict, total=False):
    id: str | None
    """The id that matches it to a run."""
    initUrl: str | None
    """The page that the agent started on."""
    expectedAnswer: str | None
    """The right answer."""
    checks: list[TaskCheck] | None
    """What must hold at the end."""
    precomputedRubric: Rubric | None
    """The criteria to score."""


class Task(_TaskOptional):
    """A task: Stagehand's TaskSpec, plus checks that need no model."""
    instruction: str
    """What the agent was asked to do."""


class TaskChange(TypedDict):
    """A task whose pass rate differs."""
    before: TaskTally
    """Its trials in the first result."""
    after: TaskTally
    """Its trials in the second."""


class _TaskCheckOptional(TypedDict, total=False):
    urlContains: str | None
    """The final address contains this."""
    textPresent: str | None
    """The final page shows this."""
    textAbsent: str | None
    """The final page doesn't show this."""
    field: str | None
    """The name of a field on the final page."""
    equals: str | None
    """The value of that field."""
    numeric: bool | None
    """Whether that value was given as a number with a fraction, which `18.50` and `18.5` both
    spell.
    """
    script: str | None
    """This expression is true in the final page."""
    request: RequestCheck | None
    """A page sent such a request."""
    answer: AnswerCheck | None
    """The agent's answer is this."""


class TaskCheck(_TaskCheckOptional):
    """One thing that must hold when a run ends. It has one key, or `field` and `equals`."""


class TaskTally(TypedDict):
    """One task's decided trials."""
    taskId: str
    """The task's id."""
    passed: int
    """How many passed."""
    decided: int
    """How many passed or failed."""


class _TaskValidityOptional(TypedDict, total=False):
    ambiguityReason: str | None
    """Why it is ambiguous."""
    invalidReason: str | None
    """Why it is invalid."""
    ambiguityCodes: list[str] | None
    """Stagehand's codes for the ambiguity."""
    invalidTaskCodes: list[str] | None
    """Stagehand's codes for the invalidity."""


class TaskValidity(_TaskValidityOptional):
    """Whether a task can fairly be graded."""
    isAmbiguous: bool
    """Whether it has several fair readings."""
    isInvalid: bool
    """Whether it is impossible or improper."""


class ToolDescription(TypedDict):
    """A tool, as a model is told of it."""
    name: str
    """Its name."""
    description: str
    """What it does, and its commands."""
    inputSchema: dict[str, Any]
    """The JSON Schema of its arguments."""
    readOnly: bool
    """Whether it changes nothing."""


class ToolImage(TypedDict):
    """A picture for a model."""
    data: str
    """Its bytes, in base64."""
    mimeType: str
    """Such as `image/png`."""


class ToolOutput(TypedDict):
    """What a call of a tool gives its model."""
    text: str
    """The result, or the failure with its hint. It is empty only beside a picture."""
    images: list[ToolImage]
    """The pictures that were taken."""
    isError: bool
    """Whether the call failed."""
    facts: dict[str, Any]
    """For programs: an action's `via` and `settled`, or a failure's `code`."""


class _TrialRulesOptional(TypedDict, total=False):
    taskTimeout: float | None
    """How many seconds the agent gets for a trial, and the set-up too (default 600)."""
    maxSteps: int | None
    """How many commands the agent may run in a trial (default: any number)."""
    state: str | None
    """A saved login that each trial starts with."""
    screenshots: bool | None
    """Keep a picture of the page after each action."""


class TrialRules(_TrialRulesOptional):
    """What holds for every trial."""


class TrialStamps(TypedDict):
    """Fingerprints that tell whether a stored trial still counts."""
    agent: str
    """Of the agent's command and its limits."""
    brief: str
    """Of what the agent was given: the instruction and the first page's address."""
    task: str
    """Of the whole task, with its checks."""


class _TrialVerdictOptional(TypedDict, total=False):
    firstPointOfFailure: FailurePoint | None
    """Where the run first went wrong."""
    taskValidity: TaskValidity | None
    """Whether the task itself is sound."""
    judgeReply: str | None
    """The judge's reply as it came. Grading with it again gives the same verdict."""
    error: Failure | None
    """Why the run couldn't be read, or graded as asked."""
    rawSteps: Any
    """The debug object of a result that Stagehand wrote."""


class TrialVerdict(_TrialVerdictOptional):
    """The verdict on one trial of a task."""
    version: int
    """The version of this shape."""
    id: str
    """The run's id."""
    status: VerdictStatus
    """Whether it could be graded."""
    outcome: Outcome | None
    """What the observations say; null when ungraded."""
    outcomeSuccess: bool | None
    """Whether the run passes under the pass mode. Null when ungraded, when the `rules` judge
    can't tell, and when the site was down.
    """
    processScore: float | None
    """Earned over possible points; null when ungraded, or when no criterion was scored."""
    explanation: str
    """Why, in a few sentences."""
    perCriterion: list[CriterionScore]
    """The points for each criterion."""
    evidenceInsufficient: list[str]
    """The criteria that the evidence couldn't settle."""
    findings: list[VerdictFinding]
    """What else is worth knowing."""
    checks: list[CheckResult]
    """The task's own checks, then the judge's."""
    anchors: list[Anchor]
    """The exact values in the answer, and where each was seen."""
    citations: list[Citation]
    """What the judge quoted, and whether the observations hold it."""
    answerStructure: AnswerStructure
    """The shape of the answer."""
    health: JudgeHealth
    """How the judge fared."""
    execution: Execution
    """How the run went."""
    failureClass: FailureClass | None
    """Whose failure it was; null if nothing is known to have failed."""
    usage: JudgeUsage
    """What grading cost."""
    stamps: Stamps
    """What produced this verdict."""
    taskId: str
    """The task's id."""
    trial: int
    """Which of the task's trials it is, from 1."""
    attempts: int
    """How often it was begun. A failure of the browser or the set-up gets a second try."""
    effort: Effort | None
    """What the agent did; null if it never got to end."""
    trialStamps: TrialStamps
    """What it was a trial of."""


class _TypedOptional(TypedDict, total=False):
    snapshot: Snapshot | None
    """The new document, when there is one. `changes` is then empty."""


class Typed(_TypedOptional):
    """The result of `type`."""
    typed: bool
    """Always true."""
    text: str
    """What plain output prints."""
    changes: list[Change]
    """The changes that `text` shows."""
    events: list[PageEvent]
    """What happened that the tree doesn't show, such as a dialog, a download or a failed
    request.
    """
    via: Via
    """How input was delivered."""
    settled: bool
    """False if the page was still at work when the wait for it ended."""
    pending: list[PendingWork]
    """What was still at work. `wait settled` goes on waiting for it."""
    truncated: bool
    """Whether the budget left something out."""


class _UploadedOptional(TypedDict, total=False):
    snapshot: Snapshot | None
    """The new document, when there is one. `changes` is then empty."""


class Uploaded(_UploadedOptional):
    """The result of `upload`."""
    uploaded: bool
    """Always true."""
    files: list[str]
    """The files, as they were named."""
    text: str
    """What plain output prints."""
    changes: list[Change]
    """The changes that `text` shows."""
    events: list[PageEvent]
    """What happened that the tree doesn't show, such as a dialog, a download or a failed
    request.
    """
    via: Via
    """How input was delivered."""
    settled: bool
    """False if the page was still at work when the wait for it ended."""
    pending: list[PendingWork]
    """What was still at work. `wait settled` goes on waiting for it."""
    truncated: bool
    """Whether the budget left something out."""


class _VerdictOptional(TypedDict, total=False):
    firstPointOfFailure: FailurePoint | None
    """Where the run first went wrong."""
    taskValidity: TaskValidity | None
    """Whether the task itself is sound."""
    judgeReply: str | None
    """The judge's reply as it came. Grading with it again gives the same verdict."""
    error: Failure | None
    """Why the run couldn't be read, or graded as asked."""
    rawSteps: Any
    """The debug object of a result that Stagehand wrote."""


class Verdict(_VerdictOptional):
    """Whether a run's observations support that its task was done."""
    version: int
    """The version of this shape."""
    id: str
    """The run's id."""
    status: VerdictStatus
    """Whether it could be graded."""
    outcome: Outcome | None
    """What the observations say; null when ungraded."""
    outcomeSuccess: bool | None
    """Whether the run passes under the pass mode. Null when ungraded, when the `rules` judge
    can't tell, and when the site was down.
    """
    processScore: float | None
    """Earned over possible points; null when ungraded, or when no criterion was scored."""
    explanation: str
    """Why, in a few sentences."""
    perCriterion: list[CriterionScore]
    """The points for each criterion."""
    evidenceInsufficient: list[str]
    """The criteria that the evidence couldn't settle."""
    findings: list[VerdictFinding]
    """What else is worth knowing."""
    checks: list[CheckResult]
    """The task's own checks, then the judge's."""
    anchors: list[Anchor]
    """The exact values in the answer, and where each was seen."""
    citations: list[Citation]
    """What the judge quoted, and whether the observations hold it."""
    answerStructure: AnswerStructure
    """The shape of the answer."""
    health: JudgeHealth
    """How the judge fared."""
    execution: Execution
    """How the run went."""
    failureClass: FailureClass | None
    """Whose failure it was; null if nothing is known to have failed."""
    usage: JudgeUsage
    """What grading cost."""
    stamps: Stamps
    """What produced this verdict."""


class VerdictComparison(TypedDict):
    """Two sets of verdicts, paired by id. A verdict is good if it passes or, where there are
    labels, if it agrees with its label.
    """
    version: int
    """The version of this shape."""
    measure: str
    """What makes a verdict good: `passing` or `agreeing`."""
    pairs: int
    """How many runs are decided in both sets, and labelled if there are labels."""
    excluded: int
    """How many other ids there are. They enter no count below."""
    both: int
    """Good in both sets."""
    neither: int
    """Good in neither."""
    onlyBefore: int
    """Good only in the first set."""
    onlyAfter: int
    """Good only in the second."""
    pValue: float
    """The two-sided p-value of McNemar's exact test on those last two counts."""
    discordant: list[str]
    """The ids of the runs on which the sets differ."""


class _VerdictFindingOptional(TypedDict, total=False):
    suggestedAction: str | None
    """What to do about it."""
    relatedSteps: list[int] | None
    """The steps that it concerns."""


class VerdictFinding(_VerdictFindingOptional):
    """A remark on the run, the task or the grading."""
    category: str
    """One of Stagehand's categories, such as `verifier_uncertainty`."""
    severity: str
    """`info`, `warning` or `blocking`."""
    description: str
    """The remark."""


VerdictStatus: TypeAlias = Literal["graded", "ungraded"]
"""Whether a run could be graded."""


Via: TypeAlias = Literal["none", "mouse", "touch", "wheel", "keyboard", "text", "browser", "script"]
"""How input reached the page."""


class _WaitedOptional(TypedDict, total=False):
    snapshot: Snapshot | None
    """The new document, when there is one. `changes` is then empty."""


class Waited(_WaitedOptional):
    """The result of `wait`."""
    waited: bool
    """Always true."""
    text: str
    """What plain output prints."""
    changes: list[Change]
    """The changes that `text` shows."""
    events: list[PageEvent]
    """What happened that the tree doesn't show, such as a dialog, a download or a failed
    request.
    """
    via: Via
    """How input was delivered."""
    settled: bool
    """False if the page was still at work when the wait for it ended."""
    pending: list[PendingWork]
    """What was still at work. `wait settled` goes on waiting for it."""
    truncated: bool
    """Whether the budget left something out."""


class _WorkingDirectoryOptional(TypedDict, total=False):
    notice: str | None
    """That it had to move, because its element has gone."""


class WorkingDirectory(_WorkingDirectoryOptional):
    """The working directory."""
    path: str
    """Its path."""
