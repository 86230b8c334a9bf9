// @playwright/mcp, with its 500 ms wait after each action set to 0.

import { readFileSync } from "node:fs";
import { peer } from "../places.js";
import type { Setting, Tool } from "../tool.js";
import { mcpServer } from "./programs.js";

export async function playwrightMcp({ chrome }: Setting): Promise<Tool> {
  const { call, close } = await mcpServer(process.execPath, [
    peer("@playwright/mcp/cli.js"),
    ...["--headless", "--isolated", "--no-sandbox", "--executable-path", chrome],
    ...["--caps", "vision", "--codegen", "none", "--timeout-settle", "0"],
  ]);
  const evaluate = (code: string) => call("browser_evaluate", { function: `() => ${code}` });
  const snapshot = () => call("browser_snapshot");
  const hoverAt: Tool["hoverAt"] = ({ x, y }) => call("browser_mouse_move_xy", { x, y });
  return {
    open: (url) => call("browser_navigate", { url }),
    back: () => call("browser_navigate_back"),
    newTab: (url) => call("browser_tabs", { action: "new", url }),
    switchTab: (index) => call("browser_tabs", { action: "select", index }),
    url: () => call("browser_tabs", { action: "list" }),
    title: () => call("browser_tabs", { action: "list" }),
    text: ({ css }) => call("browser_snapshot", { target: css }),
    evaluate,
    screenshot: (filename) => call("browser_take_screenshot", { filename, scale: "css" }),
    viewport: (width, height) => call("browser_resize", { width, height }),
    waitFor: ({ name }) => call("browser_wait_for", { text: name }),
    click: ({ css }) => call("browser_click", { target: css }),
    clickAt: ({ x, y }) => call("browser_mouse_click_xy", { x, y }),
    hover: ({ css }) => call("browser_hover", { target: css }),
    hoverAt,
    scroll: async (target, deltaY) =>
      (await hoverAt(target)) + (await call("browser_mouse_wheel", { deltaX: 0, deltaY })),
    type: ({ css }, text) => call("browser_type", { target: css, text, slowly: true }),
    press: (key) => call("browser_press_key", { key }),
    drag: (from, to) => call("browser_drag", { startTarget: from.css, endTarget: to.css }),
    select: ({ css }, option) => call("browser_select_option", { target: css, values: [option] }),
    snapshot,
    // Most actions save a snapshot to a file, and reading that is cheaper than taking another.
    async seeing(action) {
      const told = await action();
      const [, file] = told.match(/\[Snapshot\]\((.*)\)/) ?? [];
      return `${told}\n${file ? readFileSync(file, "utf8") : await snapshot()}`;
    },
    close,
  };
}
