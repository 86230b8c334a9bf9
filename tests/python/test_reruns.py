"""Reruns and exports, from Python."""

import tabhand


def page(words):
    return f"<input aria-label=Name><button onclick=\"textContent = '{words}'\">Go</button>"


def test_a_run_is_done_again_and_exported(tmp_path):
    run = str(tmp_path / "run")
    with tabhand.launch() as browser:
        browser.route_add("http://shop.test/", body=page("Done"))
        browser.record_start(run)
        browser.open("http://shop.test/")
        browser.fill("input", "Ada")
        browser.click("button")
        browser.record_stop()
        assert browser.rerun(run, set="Name=Bo")["passed"]
        assert browser.get("value", "input")["value"] == "Bo"
        browser.route_add("http://shop.test/", body=page("Failed"))
        assert browser.rerun(run, patience=300)["failure"]["step"] == 3
    code = tabhand.export_run(run, to="pytest")["code"]
    assert 'page.get_by_role("textbox", name="Name").fill("Ada")' in code
