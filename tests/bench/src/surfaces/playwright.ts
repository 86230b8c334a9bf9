// Playwright's library.

import { chromium } from "playwright-core";
import { type Setting, silent, type Tool, thenRead } from "../tool.js";

export async function playwright({ chrome, cdp }: Setting): Promise<Tool> {
  const browser = await (cdp
    ? chromium.connectOverCDP(cdp)
    : chromium.launch({ executablePath: chrome }));
  const context = browser.contexts()[0] ?? (await browser.newContext());
  let page = context.pages()[0] ?? (await context.newPage());
  // Only the "ai" mode goes into frames. The plain one is quicker and shorter.
  const snapshot = () => page.ariaSnapshot({ mode: page.frames().length > 1 ? "ai" : "default" });
  return {
    open: (url) => silent(page.goto(url)),
    reload: () => silent(page.reload()),
    back: () => silent(page.goBack()),
    forward: () => silent(page.goForward()),
    async newTab(url) {
      page = await context.newPage();
      return silent(page.goto(url));
    },
    switchTab(index) {
      page = context.pages()[index];
      return silent(page.bringToFront());
    },
    url: async () => page.url(),
    title: () => page.title(),
    text: ({ css }) => page.innerText(css),
    evaluate: async (expression) => String(await page.evaluate(expression)),
    screenshot: (path) => silent(page.screenshot({ path })),
    viewport: (width, height) => silent(page.setViewportSize({ width, height })),
    waitFor: ({ css }) => silent(page.locator(css).waitFor()),
    click: ({ css }) => silent(page.click(css)),
    clickAndWait: ({ css }, awaited) =>
      silent(page.click(css).then(() => page.locator(awaited.css).waitFor())),
    clickAt: ({ x, y }) => silent(page.mouse.click(x, y)),
    hover: ({ css }) => silent(page.hover(css)),
    hoverAt: ({ x, y }) => silent(page.mouse.move(x, y)),
    scroll: ({ x, y }, down) => silent(page.mouse.move(x, y).then(() => page.mouse.wheel(0, down))),
    type: ({ css }, text) => silent(page.locator(css).pressSequentially(text)),
    fill: ({ css }, text) => silent(page.fill(css, text)),
    press: (key) => silent(page.keyboard.press(key)),
    drag: (from, to) => silent(page.dragAndDrop(from.css, to.css)),
    select: ({ css }, option) => silent(page.selectOption(css, option)),
    snapshot,
    seeing: thenRead(snapshot),
    close: () => browser.close(),
  };
}
