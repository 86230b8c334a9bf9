// One surface in a process of its own. Calls are timed here, so messages to it cost nothing.

import { surfaceNamed } from "./surfaces/index.js";
import type { Calls, Setting, Tool } from "./tool.js";

export interface Request {
  name: keyof Calls | "start" | "close";
  args: unknown[];
  /** Whether to read the action's effect too. */
  see: boolean;
}

export interface Timed {
  ms: number;
  text: string;
  /** When the call ended, by the clock that a page's `Date.now()` reads too. */
  ended: number;
}

export type Answer = Timed | { unsupported: true } | { error: string };

const start = await surfaceNamed(process.argv[2]).load();
let tool: Tool | undefined;

async function answer({ name, args, see }: Request): Promise<Answer> {
  const began = performance.now();
  let text = "";
  if (name === "start") {
    tool = await start(args[0] as Setting);
  } else if (name === "close") {
    await tool?.close();
  } else {
    const call = tool?.[name] as ((...args: unknown[]) => Promise<string>) | undefined;
    if (!call) return { unsupported: true };
    const action = () => call(...args);
    text = await (see && tool?.seeing ? tool.seeing(action) : action());
  }
  return { ms: performance.now() - began, text, ended: Date.now() };
}

process.on("message", async (request: Request) => {
  process.send?.(await answer(request).catch((error) => ({ error: String(error) })));
});
process.on("disconnect", () => process.exit());
process.send?.("ready");
