// Usage: node borrow.mjs
// Playwright opens a page, lends it to tabhand for two actions, and then carries on with it.

import { chromium } from "playwright-core";
import { connect } from "tabhand";

const owner = await chromium.launch({ executablePath: process.env.TABHAND_CHROME });
const page = await owner.newPage();
await page.setContent(`<label>Name <input id="who"></label> <p id="note" role="status"></p>
  <button onclick="note.append('Hello, ', who.value)">Greet</button>`);

const browser = await connect(await page.context().newCDPSession(page));
await browser.fill('role=textbox[name="Name"]', "Ada");
console.log((await browser.click("text=Greet")).text);
await browser.close();

await page.getByLabel("Name").fill("Grace");
console.log("Playwright reads:", await page.getByRole("status").textContent());
await owner.close();
