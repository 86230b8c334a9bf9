// Stagehand's own driver. Nothing here calls a model.

import { Stagehand } from "@browserbasehq/stagehand";
import { type Setting, silent, type Tool, thenRead } from "../tool.js";

export async function stagehand({ chrome }: Setting): Promise<Tool> {
  const driver = new Stagehand({
    env: "LOCAL",
    localBrowserLaunchOptions: { headless: true, executablePath: chrome },
    disableAPI: true,
    disablePino: true,
    verbose: 0,
  });
  await driver.init();
  const { context } = driver;
  let page = await context.awaitActivePage();
  const snapshot = async () => (await page.snapshot()).formattedTree;
  return {
    open: (url) => silent(page.goto(url)),
    reload: () => silent(page.reload({ waitUntil: "domcontentloaded" })),
    back: () => silent(page.goBack({ waitUntil: "domcontentloaded" })),
    forward: () => silent(page.goForward({ waitUntil: "domcontentloaded" })),
    async newTab(url) {
      page = await context.newPage();
      return silent(page.goto(url));
    },
    async switchTab(index) {
      page = context.pages()[index];
      context.setActivePage(page);
      return "";
    },
    url: async () => page.url(),
    title: () => page.title(),
    text: ({ css }) => page.locator(css).innerText(),
    evaluate: async (expression) => String(await page.evaluate(expression)),
    screenshot: (path) => silent(page.screenshot({ path })),
    viewport: (width, height) => silent(page.setViewportSize(width, height)),
    waitFor: ({ css }) => silent(page.waitForSelector(css)),
    click: ({ css }) => silent(page.locator(css).click()),
    clickAt: ({ x, y }) => silent(page.click(x, y)),
    hover: ({ css }) => silent(page.locator(css).hover()),
    hoverAt: ({ x, y }) => silent(page.hover(x, y)),
    scroll: ({ x, y }, down) => silent(page.scroll(x, y, 0, down)),
    // Without a delay it inserts the text with no key events.
    type: ({ css }, text) => silent(page.locator(css).type(text, { delay: 1 })),
    press: (key) => silent(page.keyPress(key)),
    drag: (from, to) => silent(page.dragAndDrop(from.x, from.y, to.x, to.y, { steps: 5 })),
    select: ({ css }, option) => silent(page.locator(css).selectOption(option)),
    snapshot,
    seeing: thenRead(snapshot),
    close: () => driver.close(),
  };
}
