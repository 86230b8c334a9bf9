// `tabhand/ai`: a browser's tools for the AI SDK.

import { dynamicTool, jsonSchema, type ToolSet } from "ai";
import type { ToolOutput } from "./generated/types.js";
import { type Browser, tools as plainTools, type Session, type ToolOptions } from "./index.js";

/** The tools that drive `browser`, for `generateText`, `streamText` and agents. */
export function tools(browser: Browser | Session, options?: ToolOptions): ToolSet {
  const entries = plainTools(browser, options).map((tool) => [
    tool.name,
    dynamicTool({
      description: tool.description,
      inputSchema: jsonSchema(tool.inputSchema),
      execute: (input, { abortSignal }) =>
        tool.execute(input as Record<string, unknown>, { signal: abortSignal }),
      toModelOutput({ output }) {
        const { text, images, isError } = output as ToolOutput;
        if (images.length === 0) return { type: isError ? "error-text" : "text", value: text };
        const pictures = images.map(({ data, mimeType }) => ({
          type: "image-data" as const,
          data,
          mediaType: mimeType,
        }));
        return { type: "content", value: text ? [{ type: "text", text }, ...pictures] : pictures };
      },
    }),
  ]);
  return Object.fromEntries(entries);
}
