// Every surface. A worker loads only its own, so that the others add nothing to its memory.

import type { Setting, Tool } from "../tool.js";

export interface Surface {
  load(): Promise<(setting: Setting) => Promise<Tool>>;
  /** Whether the tool runs inside its caller's process, which then counts as its memory. */
  library?: boolean;
}

const ours = () => import("./tabhand.js");

export const SURFACES: Record<string, Surface> = {
  "tabhand CLI": { load: async () => (await ours()).commandLine },
  "tabhand library": { load: async () => (await ours()).library, library: true },
  "tabhand MCP": { load: async () => (await ours()).mcp },
  "agent-browser": { load: async () => (await import("./agent-browser.js")).agentBrowser },
  browse: { load: async () => (await ours()).browse },
  Playwright: { load: async () => (await import("./playwright.js")).playwright, library: true },
  Stagehand: { load: async () => (await import("./stagehand.js")).stagehand, library: true },
  "@playwright/mcp": { load: async () => (await import("./playwright-mcp.js")).playwrightMcp },
  "chrome-devtools-mcp": { load: async () => (await import("./devtools-mcp.js")).devtoolsMcp },
  "raw CDP": { load: async () => (await import("./cdp.js")).rawCdp, library: true },
};

/** Opens pages, and otherwise claims success and does nothing. Every task must fail it. */
export const CONTROL: Surface = {
  load: async () => async () => {
    const tool = await (await ours()).library();
    const claims = Object.keys(tool).map((name) => [name, async () => "done"]);
    return { ...Object.fromEntries(claims), open: tool.open, close: tool.close };
  },
};
