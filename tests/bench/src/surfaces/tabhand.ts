// tabhand as a library, a command line and an MCP server, and `browse` through tabhand's contract.

import { peer } from "../places.js";
import { type Calls, type Setting, type Tool, thenRead } from "../tool.js";
import { command, mcpServer } from "./programs.js";

type Params = Record<string, string | number | boolean>;
type Run = (name: string, positionals?: Params, flags?: Params) => Promise<string>;

const load = () => import("../../../../bindings-node/lib/index.mjs");

/** The peers' reads have no budget, so tabhand's diff of a large change gets none either. */
function calls(run: Run): Calls {
  const click: Calls["click"] = ({ css }) => run("click", { selector: css }, { full: true });
  return {
    open: (url) => run("open", { url }),
    reload: () => run("reload"),
    back: () => run("back"),
    forward: () => run("forward"),
    newTab: (url) => run("tab new", { url }),
    switchTab: (index) => run("tab switch", { tab: String(index) }),
    url: () => run("get", { what: "url" }),
    title: () => run("get", { what: "title" }),
    text: ({ css }) => run("get", { what: "text", selector: css }),
    evaluate: (expression) => run("eval", { expression }),
    screenshot: (path) => run("screenshot", {}, { path }),
    viewport: (width, height) => run("viewport", { width, height }),
    waitFor: ({ css }) => run("wait", { type: "selector", arg: css }),
    click,
    clickAndWait: click,
    clickAt: ({ x, y }) => run("mouse click", { x, y }),
    hover: ({ css }) => run("hover", { selector: css }),
    hoverAt: ({ x, y }) => run("mouse hover", { x, y }),
    scroll: ({ css }, by) => run("scroll", { direction: "down", selector: css }, { by }),
    type: ({ css }, text) => run("type", { text }, { selector: css }),
    fill: ({ css }, value) => run("fill", { selector: css, value }),
    press: (key) => run("press", { key }),
    drag: (from, to) => run("drag", { from: from.css, to: to.css }),
    select: ({ css }, value) => run("select", { selector: css, value }),
    snapshot: () => run("snapshot", {}, { full: true, compact: true }),
    diff: () => run("diff"),
  };
}

function through(browser: { run(name: string, params: Params): Promise<unknown> }): Run {
  return async (name, positionals, flags) => {
    const result = (await browser.run(name, { ...positionals, ...flags })) as Partial<Params>;
    return String(result.text ?? result.result ?? result.title ?? result.url ?? "");
  };
}

export async function library(): Promise<Tool> {
  const browser = await (await load()).launch();
  return { ...calls(through(browser)), close: () => browser.close() };
}

export async function commandLine({ tabhand, cdp }: Setting): Promise<Tool> {
  const run: Run = (name, positionals = {}, flags = {}) =>
    command(tabhand, [
      ...(cdp && name !== "stop" ? ["--cdp", cdp] : []),
      ...name.split(" "),
      ...Object.values(positionals).map(String),
      ...Object.entries(flags).map(
        ([key, value]) => `--${key}${value === true ? "" : `=${value}`}`,
      ),
    ]);
  return { ...calls(run), close: () => run("stop") };
}

export async function mcp({ tabhand, cdp }: Setting): Promise<Tool> {
  const server = await mcpServer(tabhand, cdp ? ["mcp", "--cdp", cdp] : ["mcp"]);
  const run: Run = (name, positionals, flags) => {
    const params = { ...positionals, ...flags };
    if (name === "screenshot") return server.call(name, params);
    const moves = /^(open|reload|back|forward|tab|viewport)/.test(name);
    const tool = moves ? "navigate" : /^(get|wait|snapshot|diff)/.test(name) ? "read" : "act";
    return server.call(tool, { command: name, ...params });
  };
  return { ...calls(run), close: server.close };
}

export async function browse({ chrome, folder }: Setting): Promise<Tool> {
  const browser = await (await load()).launchBrowse({
    program: peer("browse/bin/run.js"),
    env: { CHROME_PATH: chrome, BROWSE_DAEMON_DIR: folder },
    checkTargets: false,
  });
  const run = through(browser);
  const shared = calls(run);
  const click: Calls["click"] = ({ css }) => run("click", { selector: css });
  return {
    ...shared,
    click,
    clickAndWait: undefined,
    diff: undefined,
    hover: shared.hoverAt,
    scroll: ({ x, y }, deltaY) => run("mouse scroll", { x, y, deltaX: 0, deltaY }),
    type: async (target, text) => (await click(target)) + (await run("type", { text })),
    drag: (from, to) => run("mouse drag", { fromX: from.x, fromY: from.y, toX: to.x, toY: to.y }),
    seeing: thenRead(shared.snapshot),
    close: () => browser.close(),
  };
}
