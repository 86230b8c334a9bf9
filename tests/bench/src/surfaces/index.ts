// Every surface. A worker loads only its own, so that the others add nothing to its memory.

import type { Setting, Tool } from "../tool.js";

export interface Surface {
  load(): Promise<(setting: Setting) => Promise<Tool>>;
  /** Whether the tool runs inside its caller's process, which then counts as its memory. */
  library?: boolean;
  /** Whether it needs the npm package to have been built. */
  packaged?: boolean;
  /** Whether its adapter takes `Setting.cdp`. */
  attaches?: boolean;
}

export const FLOOR = "floor";

const ours = () => import("./tabhand.js");

export const SURFACES: Record<string, Surface> = {
  "tabhand CLI": { load: async () => (await ours()).commandLine, attaches: true },
  "tabhand library": { load: async () => (await ours()).library, library: true, packaged: true },
  "tabhand MCP": { load: async () => (await ours()).mcp, attaches: true },
  "agent-browser": {
    load: async () => (await import("./agent-browser.js")).agentBrowser,
    attaches: true,
  },
  browse: { load: async () => (await ours()).browse, packaged: true },
  Playwright: {
    load: async () => (await import("./playwright.js")).playwright,
    library: true,
    attaches: true,
  },
  Stagehand: { load: async () => (await import("./stagehand.js")).stagehand, library: true },
  "@playwright/mcp": { load: async () => (await import("./playwright-mcp.js")).playwrightMcp },
  "chrome-devtools-mcp": { load: async () => (await import("./devtools-mcp.js")).devtoolsMcp },
  [FLOOR]: { load: async () => (await import("./floor.js")).floor, library: true, attaches: true },
};

/** Opens pages, and otherwise claims success and does nothing. Every task but `open` must fail it. */
const CONTROL: Surface = {
  attaches: true,
  load: async () => async (setting) => {
    const tool = await (await import("./floor.js")).floor(setting);
    const claims = Object.keys(tool).map((name) => [name, async () => "done"]);
    const open = async (url: string) => `${await tool.open?.(url)}done`;
    return { ...Object.fromEntries(claims), open, close: tool.close };
  },
};

export function surfaceNamed(name: string): Surface {
  return SURFACES[name] ?? CONTROL;
}

export function isTabhand(name: string): boolean {
  return name.startsWith("tabhand");
}

export function isPeer(name: string): boolean {
  return name in SURFACES && name !== FLOOR && !isTabhand(name);
}
