"""Contracts, and the `browse` back end on the real CLI."""

import asyncio
import json
import os
import subprocess
from pathlib import Path

import pytest
import tabhand
from tabhand import Contract

ROOT = Path(__file__).parents[2]
BROWSE = ROOT / "tests/contract/node_modules/browse"
COMMITTED = (ROOT / "contract/browse.json").read_text()
PAGE = "data:text/html,<title>Basket</title><input aria-label=Coupon>"


@pytest.fixture
def manifest():
    return json.loads((BROWSE / "oclif.manifest.json").read_text(encoding="utf-8"))


def test_a_manifest_becomes_a_contract_and_a_call_an_argv(manifest):
    call = {"command": "mouse:hover", "args": (1.0, -2.5), "mode": "local", "env": os.environ}
    assert Contract.from_manifest(manifest).argv(call) == ["mouse:hover", "1", "-2.5", "--local"]
    assert Contract.from_manifest(manifest, topic_separator=" ").argv(call)[:2] == [
        "mouse",
        "hover",
    ]
    whole = Contract.from_manifest(manifest, package_json=(BROWSE / "package.json").read_bytes())
    assert whole.generate() == Contract.load(BROWSE).generate() == COMMITTED
    assert Contract(whole.to_json()).generate() == COMMITTED


def test_a_generated_module_carries_its_contract():
    module = {}
    exec(Contract(COMMITTED).generate("py"), module)
    typed = Contract[module["Call"]](module["CONTRACT"])
    assert typed.argv({"command": "stop", "session": "é"}) == ["stop", "--session", "é"]


def test_queries_lint_and_drift(manifest):
    contract = Contract(COMMITTED)
    assert (len(contract.commands()), len(contract.modeless_commands())) == (69, 37)
    assert contract.accepts_flag("open", "local") and not contract.accepts_flag("stop", "local")
    assert contract.lint(["key", "a", "-sx"])["flags"] == {"session": "x"}
    with pytest.raises(tabhand.InvalidInputError) as refusal:
        contract.lint(["pages"])
    assert "`tab list`" in refusal.value.hint
    contract.check(manifest)
    contract.check(contract)
    del manifest["commands"]["stop"]["flags"]["force"]
    assert [(it["kind"], it["breaking"]) for it in contract.drift(manifest)] == [("removed", True)]
    with pytest.raises(tabhand.ContractDriftError, match="--force"):
        contract.check(manifest)


@pytest.fixture
def browse_options(tmp_path_factory):
    folder = tmp_path_factory.mktemp("b")
    session = f"py{os.getpid()}"
    keys = {name: "" for name in os.environ if name.endswith("_API_KEY")}
    folders = dict.fromkeys(["BROWSE_DAEMON_DIR", "XDG_CACHE_HOME", "XDG_CONFIG_HOME"], folder)
    yield {"program": BROWSE / "bin/run.js", "session": session, "env": keys | folders}
    assert f"--session {session}" not in subprocess.check_output(
        ["ps", "-Aww", "-o", "command="], text=True
    )


def test_browse_has_the_methods_of_a_browser(browse_options):
    with tabhand.launch_browse(**browse_options, check_targets=False) as browser:
        assert browser.open(PAGE)["title"] == "Basket"
        browser.fill("input", "-é")
        assert browser.get("value", "input") == {"value": "-é"}
        assert browser.screenshot().startswith(b"\x89PNG")
        with pytest.raises(tabhand.UnsupportedError):
            browser.diff()


def test_browse_under_asyncio(browse_options):
    async def title():
        async with tabhand.aio.launch_browse(**browse_options) as browser:
            return (await browser.open(PAGE))["title"]

    assert asyncio.run(title()) == "Basket"
