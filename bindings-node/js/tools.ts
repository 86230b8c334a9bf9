// A browser's commands as tools for a model: the same that the MCP server offers.

import type { Browser } from "./browser.js";
import { usage } from "./error.js";
import { listTools } from "./generated/internal.js";
import type { ToolDescription, ToolOutput } from "./generated/types.js";
import type { CallOptions } from "./params.js";
import type { Session } from "./session.js";

/** What a model may reach. By default that is web pages, and files in the working directory. */
export interface ToolOptions {
  /** Let it open `file:` and browser-internal URLs. */
  allowAnyUrl?: boolean | undefined;
  /** Let it read and write files outside the working directory. */
  allowAnyFile?: boolean | undefined;
}

/** A tool's name, description and JSON Schema, and the function that runs it. */
export interface Tool extends ToolDescription {
  /** Runs it with a model's arguments. A failure is an output with `isError`, for the model. */
  execute(input: Record<string, unknown>, options?: CallOptions): Promise<ToolOutput>;
}

/** The tools that drive `browser`. */
export function tools(browser: Browser | Session, options?: ToolOptions): Tool[] {
  if (typeof browser?.run !== "function") throw usage("tools: give a Browser or a Session");
  return listTools().map((tool) => ({
    ...tool,
    execute(input, call) {
      const params = { ...options, ...call, name: tool.name, arguments: input };
      return browser.run("call tool", params) as Promise<ToolOutput>;
    },
  }));
}
