"""Playwright opens a page, lends it to tabhand for two actions, and then carries on with it."""

import os

import tabhand
from playwright.sync_api import sync_playwright

PAGE = """<label>Name <input id="who"></label> <p id="note" role="status"></p>
<button onclick="note.append('Hello, ', who.value)">Greet</button>"""

with sync_playwright() as playwright:
    owner = playwright.chromium.launch(executable_path=os.environ.get("TABHAND_CHROME"))
    page = owner.new_page()
    page.set_content(PAGE)

    with tabhand.connect(page.context.new_cdp_session(page)) as browser:
        browser.fill('role=textbox[name="Name"]', "Ada")
        print(browser.click("text=Greet")["text"])

    page.get_by_label("Name").fill("Grace")
    print("Playwright reads:", page.get_by_role("status").text_content())
