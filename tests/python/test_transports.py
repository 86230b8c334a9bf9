"""Transports that the user supplies, Playwright's pages among them."""

import asyncio
import threading

import pytest
import tabhand
from playwright.async_api import async_playwright
from playwright.sync_api import sync_playwright

COUPON = 'role=textbox[name="Coupon"]'


class Scripted:
    def __init__(self, on_start=None, on_send=None):
        self.on_start, self.on_send = on_start, on_send
        self.closed = threading.Event()

    def start(self, inbox):
        self.inbox = inbox
        return self.on_start and self.on_start(inbox)

    def send(self, frame):
        return self.on_send and self.on_send(self.inbox)

    def close(self):
        self.closed.set()
        raise OSError("it can't even close")


class Polled(Scripted):
    def poll(self):
        pass


def unplug(_):
    raise OSError("unplugged")


def connect_in_a_loop(transport, **options):
    async def main():
        try:
            await tabhand.aio.connect(transport, **options)
        finally:
            await asyncio.to_thread(transport.closed.wait, 60)

    asyncio.run(main())


WAYS = [(Scripted, tabhand.connect), (Polled, tabhand.connect), (Scripted, connect_in_a_loop)]


@pytest.mark.parametrize(("kind", "connect"), WAYS)
@pytest.mark.parametrize(
    ("behaviour", "message"),
    [
        ({"on_start": unplug}, "unplugged"),
        ({"on_send": unplug}, "unplugged"),
        ({"on_start": lambda inbox: inbox.closed("hung up")}, "hung up"),
        ({"on_send": lambda inbox: inbox.receive("<html>")}, "unreadable"),
        ({"on_send": lambda inbox: inbox.receive({"id": 1})}, "neither text nor bytes"),
    ],
)
def test_a_transport_that_fails_is_an_ordinary_error(kind, connect, behaviour, message):
    transport = kind(**behaviour)
    with pytest.raises(tabhand.BrowserGoneError, match=message):
        connect(transport)
    assert transport.closed.is_set()


@pytest.mark.parametrize(("kind", "connect"), WAYS)
def test_a_transport_that_never_answers_times_out(kind, connect):
    with pytest.raises(tabhand.TimeoutError):
        connect(kind(), timeout=50)


def test_a_page_is_borrowed_from_sync_playwright(chrome, site):
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=chrome).new_page()
        with tabhand.connect(page.context.new_cdp_session(page)) as browser:
            # The new cross-site frame must be let run, though no tabhand call is waiting.
            page.goto(f"{site}/tests/vectors/framed.html")
            assert "Appliqué: été" in browser.fill(COUPON, "été", press_enter=True)["text"]
        page.reload()
        page.frames[1].click("form button")
        assert page.frames[1].text_content("#note") == "Appliqué: "


def test_a_page_is_borrowed_from_async_playwright(chrome, site):
    async def main():
        async with async_playwright() as playwright:
            page = await (await playwright.chromium.launch(executable_path=chrome)).new_page()
            await page.goto(f"{site}/tests/vectors/framed.html")
            async with tabhand.aio.connect(await page.context.new_cdp_session(page)) as browser:
                await browser.fill(COUPON, "été")
            await page.frames[1].click("form button")
            assert await page.frames[1].text_content("#note") == "Appliqué: été"

    asyncio.run(main())
