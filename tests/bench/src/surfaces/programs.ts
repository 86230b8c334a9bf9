// Running a command-line tool, and calling an MCP server through the official client.

import { execFile } from "node:child_process";

/** Where a program runs, if not with this process's own folder and environment. */
interface Place {
  cwd?: string;
  env?: Record<string, string>;
}

export function command(program: string, args: string[], place: Place = {}): Promise<string> {
  return new Promise((done, fail) => {
    const child = execFile(
      program,
      args,
      { ...place, maxBuffer: 1 << 28 },
      (error, stdout, stderr) =>
        error ? fail(new Error(stderr || stdout || error.message)) : done(stdout.trimEnd()),
    );
    child.stdin?.end();
  });
}

export interface Server {
  /** The text of a tool's result. Pictures don't count. */
  call(name: string, args?: Record<string, unknown>): Promise<string>;
  close(): Promise<void>;
}

export async function mcpServer(
  program: string,
  args: string[],
  place: Place = {},
): Promise<Server> {
  const { Client } = await import("@modelcontextprotocol/sdk/client/index.js");
  const { StdioClientTransport } = await import("@modelcontextprotocol/sdk/client/stdio.js");
  const client = new Client({ name: "bench", version: "1" });
  const env = process.env as Record<string, string>;
  await client.connect(
    new StdioClientTransport({ command: program, args, env, ...place, stderr: "ignore" }),
  );
  return {
    async call(name, args = {}) {
      const result = await client.callTool({ name, arguments: args });
      const text = (result.content as { text?: string }[])
        .flatMap((it) => it.text ?? [])
        .join("\n");
      if (result.isError) throw new Error(text);
      return text;
    },
    close: () => client.close(),
  };
}
