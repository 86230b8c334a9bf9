// One surface in a process of its own. Calls are timed here, so messages to it cost nothing.

import { CONTROL, SURFACES } from "./surfaces/index.js";
import type { Calls, Setting, Tool } from "./tool.js";

export interface Request {
  name: keyof Calls | "start" | "close";
  args: unknown[];
  /** Whether to read the action's effect too. */
  see: boolean;
}

export type Answer = { ms: number; text: string } | { unsupported: true } | { error: string };

const start = await (SURFACES[process.argv[2]] ?? CONTROL).load();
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
  return { ms: performance.now() - began, text };
}

process.on("message", async (request: Request) => {
  process.send?.(await answer(request).catch((error) => ({ error: String(error) })));
});
process.on("disconnect", () => process.exit());
process.send?.("ready");
