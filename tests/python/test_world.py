"""The page's world and the guards, from Python."""

import json

import pytest
import tabhand


def test_commands_reach_the_page_and_a_recording_serves_it_again(tmp_path):
    har = str(tmp_path / "job.har")
    with tabhand.launch() as browser:
        browser.route_add("http://shop.test/", body="<p>Routed<script>seen = Date.now()</script>")
        browser.emulate(device="Pixel 7", time="1970-01-01T00:00:07Z")
        browser.open("http://shop.test/")
        browser.storage_set("a", "1")
        seen = browser.eval("[seen, localStorage.a, navigator.maxTouchPoints > 0]")["result"]
        assert seen == [7000, "1", True]
        browser.network_har(path=har)
        browser.pdf(str(tmp_path / "page.pdf"))
        assert (tmp_path / "page.pdf").read_bytes().startswith(b"%PDF")
    with tabhand.launch(replay_har=har) as browser:
        assert "Routed" in browser.open("http://shop.test/")["text"]


def test_guards_hold(tmp_path):
    secrets = tmp_path / "secrets.json"
    secrets.write_text(json.dumps({"WORD": {"value": "hunter22", "hosts": ["shop.test"]}}))
    with tabhand.launch(secrets=str(secrets), deny=["click"]) as browser:
        browser.open("data:text/html,<input>")
        for call in [
            lambda: browser.fill("input", "{{WORD}}"),
            lambda: browser.click("input"),
            lambda: browser.eval("1"),
        ]:
            with pytest.raises(tabhand.TabhandError) as raised:
                call()
            assert raised.value.code == "blocked"
