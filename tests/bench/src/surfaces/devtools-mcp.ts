// chrome-devtools-mcp. It names an element only by its uid in the last snapshot.

import { peer } from "../places.js";
import type { Setting, Target, Tool } from "../tool.js";
import { mcpServer } from "./programs.js";

export async function devtoolsMcp({ chrome, folder }: Setting): Promise<Tool> {
  const server = await mcpServer(process.execPath, [
    peer(".bin/chrome-devtools-mcp"),
    ...["--headless", "--isolated", "--executablePath", chrome, "--filesystemRoot", folder],
    ...["--experimentalVision", "--no-page-id-routing"],
    ...["--no-usage-statistics", "--no-performance-crux"],
  ]);
  let [tree, includeSnapshot] = ["", false];
  const call = async (name: string, args?: Record<string, unknown>) => {
    const text = await server.call(name, args);
    if (text.includes("RootWebArea")) tree = text;
    return text;
  };
  const act = (name: string, args: object) => call(name, { ...args, includeSnapshot });
  const uid = ({ name }: Target) => {
    const line = tree.split("\n").find((it) => it.includes(`"${name}"`) && !/StaticText/.test(it));
    const inner = line ?? tree.split("\n").find((it) => it.includes(`"${name}`));
    if (!inner) throw new Error(`its snapshot has no ${name}`);
    return inner.match(/uid=(\S+)/)?.[1];
  };
  const evaluate = (code: string) =>
    call("evaluate_script", { function: `() => ${code}`, waitForStableDom: false });
  const snapshot = () => call("take_snapshot");
  return {
    open: (url) => call("navigate_page", { url }),
    reload: () => call("navigate_page", { type: "reload" }),
    back: () => call("navigate_page", { type: "back" }),
    forward: () => call("navigate_page", { type: "forward" }),
    newTab: (url) => call("new_page", { url }),
    switchTab: (index) => call("select_page", { pageId: index + 1, bringToFront: true }),
    url: () => call("list_pages"),
    title: () => evaluate("document.title"),
    text: ({ css }) => evaluate(`document.querySelector(${JSON.stringify(css)}).innerText`),
    evaluate,
    screenshot: (filePath) => call("take_screenshot", { filePath }),
    viewport: (width, height) => call("emulate", { viewport: `${width}x${height}x1` }),
    waitFor: ({ name }) => call("wait_for", { text: [name] }),
    click: (target) => act("click", { uid: uid(target) }),
    clickAt: ({ x, y }) => act("click_at", { x, y }),
    hover: (target) => act("hover", { uid: uid(target) }),
    type: async (target, text) =>
      (await call("click", { uid: uid(target) })) + (await call("type_text", { text })),
    press: (key) => act("press_key", { key }),
    drag: (from, to) => act("drag", { from_uid: uid(from), to_uid: uid(to) }),
    select: (target, value) => act("fill", { uid: uid(target), value }),
    snapshot,
    async seeing(action) {
      includeSnapshot = true;
      const told = await action().finally(() => {
        includeSnapshot = false;
      });
      return told.includes("RootWebArea") ? told : `${told}\n${await snapshot()}`;
    },
    close: server.close,
  };
}
