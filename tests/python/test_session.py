"""`Session`, blocking and under asyncio."""

import asyncio
import os
import signal
import subprocess

import pytest
import tabhand

MARK = "self.used ? 'old' : (self.used = 'new')"


class Provider:
    """Starts a Chromium for each browser, and logs what it is asked."""

    mode = "mine"
    outlives_host = True

    def __init__(self, chrome, folder):
        self.chrome, self.folder = chrome, folder
        self.log, self.running, self.refuses = [], {}, False

    def create(self, tag):
        self.log.append("create")
        flags = ["--headless", "--no-sandbox", "--remote-debugging-port=0", "--no-first-run"]
        flags += ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
        command = [self.chrome, *flags, f"--user-data-dir={self.folder / tag}", "about:blank"]
        process = subprocess.Popen(
            command, stderr=subprocess.PIPE, text=True, start_new_session=True
        )
        address = next(line.split()[-1] for line in process.stderr if "ws://" in line)
        self.running[tag] = process, address
        return tag

    def connect(self, id):
        return self.running[id][1]

    def release(self, id):
        self.log.append("release")
        if self.refuses:
            raise OSError("not now")
        process, _ = self.running.pop(id)
        os.killpg(process.pid, signal.SIGKILL)
        process.stderr.close()
        return process.wait()


@pytest.fixture
def provider(chrome, tmp_path):
    provider = Provider(chrome, tmp_path)
    yield provider
    provider.refuses = False
    for id in list(provider.running):
        provider.release(id)


def test_it_launches_lazily_and_afresh_after_a_close(home):
    with tabhand.Session(name="shop", allow_hosts=["localhost"]) as session:
        assert session.status()["browserConnected"] is False
        assert [session.eval(MARK)["result"] for _ in range(2)] == ["new", "old"]
        session.close()
        assert session.eval(MARK)["result"] == "new"
        with pytest.raises(tabhand.BlockedError):
            session.open("127.0.0.1")
    assert not list((home / "tmp").iterdir())
    assert session.status()["session"] == "shop"


def test_a_failed_release_is_stored_for_the_next_session_of_that_name(provider):
    session = tabhand.Session(provider=provider, on_close=lambda: provider.log.append("hook"))
    assert session.open("about:blank")["mode"] == "mine"
    provider.refuses = True
    with pytest.raises(tabhand.ReleaseFailedError, match="not now"):
        session.close()
    provider.refuses = False
    with tabhand.Session(provider=provider) as successor:
        assert successor.status()["suspect"] == list(provider.running)
    assert (provider.log, provider.running) == (["create", "release", "hook", "release"], {})


def test_under_asyncio_the_provider_and_the_hook_may_be_coroutines(provider):
    class Awaiting:
        def __getattr__(self, name):
            method = getattr(provider, name)
            return (lambda it: asyncio.to_thread(method, it)) if callable(method) else method

    async def hook():
        raise ValueError("the hook failed")

    async def main():
        async with tabhand.aio.Session(provider=Awaiting(), on_close=hook) as session:
            marks = await asyncio.gather(*(session.eval(MARK) for _ in range(3)))
            assert [mark["result"] for mark in marks] == ["new", "old", "old"]
            with pytest.raises(tabhand.TabhandError, match="the hook failed"):
                await session.close()

    asyncio.run(main())
    assert provider.log == ["create", "release"]


@pytest.mark.parametrize(
    "options",
    [{"heded": True}, {"local": True, "remote": True}, {"provider": object()}, {"on_close": 1}],
)
def test_wrong_options_are_usage_errors(options):
    with pytest.raises(tabhand.UsageError):
        tabhand.Session(**options)
