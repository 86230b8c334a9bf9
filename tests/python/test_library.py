"""How the installed wheel behaves, blocking and under asyncio."""

import asyncio
import os
import pickle
import signal
import subprocess
import sys
import threading
import typing

import pytest
import tabhand

AN_HOUR = 3_600_000


@pytest.fixture
def browser():
    with tabhand.launch() as browser:
        yield browser


def script(code):
    command = [sys.executable, "-c", f"import tabhand\n{code}"]
    return subprocess.run(command, capture_output=True, text=True, timeout=120, check=True)


def test_wrong_arguments_are_usage_errors(browser):
    loop = []
    loop.append(loop)
    for call in [
        lambda: browser.click(5),
        lambda: browser.click(None),
        lambda: browser.click(b"a"),
        lambda: browser.click(object()),
        lambda: browser.click("a", timeout=float("nan")),
        lambda: browser.click("a", timeout=2**80),
        lambda: browser.batch(loop),
        lambda: browser.run(5),
        lambda: browser.run("\ud800"),
        lambda: browser.run("diff", []),
        lambda: tabhand.connect(None),
        lambda: tabhand.launch(heded=True),
    ]:
        with pytest.raises(tabhand.UsageError):
            call()
    assert browser.eval("1 + 1") == {"result": 2}


def test_a_closed_browser_is_gone_and_its_error_survives_pickling(browser):
    browser.close()
    with pytest.raises(tabhand.TabhandError) as caught:
        browser.snapshot()
    copy = pickle.loads(pickle.dumps(caught.value))
    assert isinstance(copy, tabhand.BrowserGoneError)
    assert (copy.code, copy.hint) == ("browser_gone", caught.value.hint)


def test_a_screenshot_is_bytes_and_may_go_to_a_path_too(browser, tmp_path):
    assert browser.screenshot().startswith(b"\x89PNG")
    assert browser.screenshot(path=tmp_path / "é.png") == (tmp_path / "é.png").read_bytes()


def test_other_threads_run_while_one_waits(browser):
    threading.Timer(0.2, browser.close).start()
    with pytest.raises(tabhand.BrowserGoneError):
        browser.wait("text", "never", timeout=AN_HOUR)


def test_ctrl_c_cancels_the_call_and_leaves_the_browser_usable(browser):
    previous = signal.signal(signal.SIGINT, signal.default_int_handler)
    with pytest.raises(KeyboardInterrupt):
        threading.Timer(0.2, os.kill, (os.getpid(), signal.SIGINT)).start()
        browser.wait("text", "never", timeout=AN_HOUR)
    signal.signal(signal.SIGINT, previous)
    assert browser.eval("1 + 1") == {"result": 2}


def test_asyncio_cancels_a_call_and_keeps_the_order_of_the_rest():
    async def main():
        async with tabhand.aio.launch() as browser:
            with pytest.raises(asyncio.TimeoutError):
                await asyncio.wait_for(browser.wait("text", "never", timeout=AN_HOUR), 0.2)
            await asyncio.gather(*(browser.eval(f"(self.n ??= []).push({n})") for n in range(20)))
            assert await browser.eval("n") == {"result": list(range(20))}
        with pytest.raises(tabhand.BrowserGoneError):
            await browser.diff()

    asyncio.run(main())


@pytest.mark.parametrize("ending", ["browser.close()", ""])
def test_a_script_ends_by_itself_and_leaves_no_profile(home, ending):
    assert script(f"browser = tabhand.launch()\n{ending}").stderr == ""
    assert list((home / "tmp").iterdir()) == []


def test_a_forked_child_has_its_own_browsers_and_spares_its_parents():
    code = """import os, sys
with tabhand.launch() as browser:
    if not os.fork():
        print(tabhand.launch().eval("'child'")["result"])
        sys.exit()
    os.wait()
    print(browser.eval("'parent'")["result"])"""
    assert script(code).stdout.split() == ["child", "parent"]


def test_result_types_can_be_inspected():
    assert "from" in tabhand.types.Change.__optional_keys__
    assert typing.get_type_hints(tabhand.Browser.fill)["return"] is tabhand.types.Filled
    for shape in filter(typing.is_typeddict, vars(tabhand.types).values()):
        assert typing.get_type_hints(shape).keys() == shape.__annotations__.keys()
